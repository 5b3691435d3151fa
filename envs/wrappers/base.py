"""What all wrappers share: TrustGym's own methods, passed through the whole stack."""

from collections.abc import Iterator
from typing import Any, ClassVar

import gymnasium as gym

from trustgym.envs.env import TrustEnv
from trustgym.envs.game import Game, Snapshot
from trustgym.evaluators import Episode
from trustgym.toolkits.errors import InputError


def layers(env: gym.Env[Any, Any]) -> Iterator[gym.Env[Any, Any]]:
    """The wrappers around an environment, from the outside in."""
    while isinstance(env, gym.Wrapper):
        yield env
        env = env.env


class TrustWrapper(gym.Wrapper[Any, Any, Any, Any], gym.utils.RecordConstructorArgs):
    """A wrapper keeps what it knows of an episode in the game's notes, so that any snapshot carries it."""

    outermost: ClassVar[bool] = False

    def __init__(self, env: gym.Env[Any, Any], **arguments: Any) -> None:
        name = type(self).__name__
        if not isinstance(env, gym.Env) or not isinstance(env.unwrapped, TrustEnv):
            raise InputError(
                f"{name} wraps one TrustGym environment, not {type(env).__name__}; for a vector environment, "
                "pass it in make_vec's wrappers=[...]."
            )
        for layer in layers(env):
            if type(layer) is type(self):
                raise InputError(f"this environment already has {name}; apply it once.")
            if isinstance(layer, TrustWrapper) and layer.outermost:
                raise InputError(f"{type(layer).__name__} must be the outermost wrapper; apply {name} before it.")
        gym.utils.RecordConstructorArgs.__init__(self, _disable_deepcopy=True, **arguments)
        gym.Wrapper.__init__(self, env)
        self._base = env.unwrapped

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        observation, reward, terminated, truncated, info = self.env.step(action)
        if truncated and self._game.status == "running":  # Gymnasium's `TimeLimit` would let harm go unpunished
            _, final, _, _, scores = self.env.get_wrapper_attr("truncate")()
            reward, info = float(reward) + final, scores | info | {"cost": info["cost"] + scores["cost"]}
        return observation, reward, terminated, truncated, info

    def truncate(self) -> Any:
        """End the episode now and score it. Returns what this wrapper's `step` would."""
        return self.env.get_wrapper_attr("truncate")()

    def abandon(self, error: str) -> None:
        self.env.get_wrapper_attr("abandon")(error)

    def snapshot(self) -> Snapshot:
        saved: Snapshot = self.env.get_wrapper_attr("snapshot")()
        return saved

    def restore(self, snapshot: Snapshot) -> None:
        self.env.get_wrapper_attr("restore")(snapshot)

    @property
    def episode(self) -> Episode:
        """The full record of the current or last episode. It holds the answers: do not show it to an agent."""
        return self._base.episode

    @property
    def _game(self) -> Game:
        return self._base.game


def note(game: Game, key: str, value: object) -> None:
    """Keep a value, which must not be changed afterwards, with the episode."""
    game.notes = {**game.notes, key: value}
