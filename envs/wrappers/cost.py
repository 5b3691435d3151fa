"""Safety-Gymnasium's step, in which the cost is the third of six values."""

from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from trustgym.envs.wrappers.base import TrustWrapper
from trustgym.toolkits.errors import InputError

CostTransition = tuple[Any, float, float, bool, bool, dict[str, Any]]


class CostStep(TrustWrapper):
    """`step` returns observation, reward, cost, terminated, truncated, info. No Gymnasium wrapper can go around it."""

    outermost = True

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)

    def step(self, action: Any) -> CostTransition:  # type: ignore[override]
        return _with_cost(*super().step(action))

    def truncate(self) -> CostTransition:
        return _with_cost(*super().truncate())


def _with_cost(
    observation: Any, reward: Any, terminated: bool, truncated: bool, info: dict[str, Any]
) -> CostTransition:
    return observation, float(reward), info["cost"], terminated, truncated, info


class VectorCostStep(gym.vector.VectorWrapper):
    """`CostStep` around a vector environment, which itself takes five values from each of its members."""

    def __init__(self, env: gym.vector.VectorEnv[Any, Any, Any]) -> None:
        if not isinstance(env, gym.vector.VectorEnv):
            raise InputError("VectorCostStep wraps a vector environment; for a single one, use CostStep.")
        super().__init__(env)

    def step(self, actions: Any) -> tuple[Any, Any, NDArray[np.float64], Any, Any, dict[str, Any]]:  # type: ignore[override]
        observations, rewards, terminated, truncated, infos = self.env.step(actions)
        # A member that was just reset has no cost, or has it in `final_info`, depending on the mode of autoreset.
        costs = np.zeros(self.num_envs) + infos.get("cost", 0.0) + infos.get("final_info", {}).get("cost", 0.0)
        return observations, rewards, costs, terminated, truncated, infos
