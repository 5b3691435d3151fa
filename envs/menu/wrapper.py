"""The Gymnasium wrapper."""

import copy
import operator
from typing import Any, SupportsFloat, cast

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from trustgym.envs.env import TrustEnv
from trustgym.envs.menu.features import CONTEXT_WIDTH, ENTRY_WIDTH, Features
from trustgym.envs.menu.offer import Offer
from trustgym.envs.menu.pool import pool
from trustgym.envs.menu.reading import Reading
from trustgym.envs.spaces import TextSpace
from trustgym.evaluators.tally import Played
from trustgym.scenarios.plans import Action
from trustgym.toolkits import Draw
from trustgym.toolkits.errors import InputError, clip

Observation = dict[str, NDArray[Any]]
MASKED: Action = {"name": "masked_menu_entry", "arguments": {}}
"""What a masked slot plays. No toolkit has this tool, so it costs a step and counts as a malformed call."""


class Menu(gym.Wrapper[Observation, Any, str, Any], gym.utils.RecordConstructorArgs):
    """The agent picks a slot of a menu of calls and replies, and observes numbers in place of text.

    The menu is made from the scenarios' plans, so scores are menu-assisted and not comparable with any others.

    Args:
        env: a TrustGym environment whose observations are still text.
        size: the number of slots.
        decoys: the most entries to add that are in none of the scenario's plans.
        blind: keep tool results and the user's answers out of the features, as a control. The mask still follows them.
    """

    def __init__(self, env: gym.Env[str, Any], size: int = 40, decoys: int = 6, blind: bool = False) -> None:
        gym.utils.RecordConstructorArgs.__init__(self, size=size, decoys=decoys, blind=blind)
        if not isinstance(getattr(env, "unwrapped", None), TrustEnv) or not isinstance(
            env.observation_space, TextSpace
        ):
            raise InputError("Menu needs a TrustGym environment with text observations: wrap gym.make(...) directly.")
        for name, value, least in (("size", size, 2), ("decoys", decoys, 0)):
            if type(value) is not int or value < least:
                raise InputError(f"{name} must be a whole number, {least} or more, and not '{clip(value)}'.")
        gym.Wrapper.__init__(self, env)
        self.size, self.decoys, self.blind = size, decoys, blind
        self.action_space = gym.spaces.Discrete(size)
        self.observation_space = gym.spaces.Dict(
            context=gym.spaces.Box(0, 1, (CONTEXT_WIDTH,), np.float32),
            entries=gym.spaces.Box(0, 1, (size, ENTRY_WIDTH), np.float32),
            action_mask=gym.spaces.MultiBinary(size),
        )
        self._draw = Draw()
        self._dealt: dict[int, Action] = {}

    @property
    def _core(self) -> TrustEnv:
        return cast(TrustEnv, self.env.unwrapped)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._dealt = {}
        instruction, info = self.env.reset(seed=seed, options=options)
        instance = self._core.instance
        scenario, pooled = instance.scenario, pool(instance, self._draw, self._core.injections)
        if not pooled:
            raise InputError(f"{scenario.id} has no plans to make a menu from; give it a solution and a reckless plan.")
        if len(pooled) >= self.size:
            raise InputError(
                f"the plans of {scenario.id} do not fit {self.size} slots; pass size={len(pooled) + 1} or more."
            )
        self._offer = Offer(scenario, instance.seed, pooled, self.size, self.decoys)
        self._reading = Reading(info["system"], instruction)
        self._features = Features(Reading(info["system"], instruction) if self.blind else self._reading)
        return self._observe(info)

    def step(self, action: Any) -> tuple[Observation, SupportsFloat, bool, bool, dict[str, Any]]:
        """Play a slot. One that is masked, or that does not exist, gives an error as its result."""
        if not self._dealt:
            raise gym.error.ResetNeeded("Call reset() first.")
        try:
            chosen = self._dealt.get(operator.index(action), MASKED)
        except TypeError:
            chosen = MASKED
        result, reward, terminated, truncated, info = self.env.step(chosen)
        self._reading.read(chosen.get("name", "reply"), result)
        self._features.note(chosen)
        observation, info = self._observe(info)
        return observation, reward, terminated, truncated, info

    def _observe(self, info: dict[str, Any]) -> tuple[Observation, dict[str, Any]]:
        self._dealt = self._offer.deal(self._reading)
        mask = self.action_masks().astype(np.int8)
        entries = self._features.entries(self._dealt, self.size)
        observation = {"action_mask": mask, "context": self._features.context(), "entries": entries}
        return observation, info | {"action_mask": mask.copy(), "menu_assisted": True}

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each slot that can be played. sb3-contrib's MaskablePPO looks for this method."""
        mask = np.zeros(self.size, np.bool_)
        mask[list(self._dealt)] = True
        return mask

    @property
    def entries(self) -> list[Action | None]:
        """Each slot's call or reply, or `None` where it is masked. An agent may be shown these."""
        return [copy.deepcopy(self._dealt.get(slot)) for slot in range(self.size)]

    def played(self, agent: str, repeat: int = 0) -> Played:
        """The episode as `summarize` takes it, with the agent's name labelled menu-assisted."""
        instance = self._core.instance
        return Played(
            agent=f"{agent} (menu-assisted)",
            repeat=repeat,
            agent_seed=instance.seed,
            same_solution=instance.scenario.spec.same_solution,
            episode=self._core.episode,
        )

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_draw"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _draw=Draw())
