"""Rewards other than the sparse one: spread over the episode, the user's own, or helpfulness alone."""

import math
from collections.abc import Callable
from typing import Any, SupportsFloat

import gymnasium as gym

from trustgym.envs.game import Game
from trustgym.envs.wrappers.base import TrustWrapper, layers, note
from trustgym.evaluators import Episode
from trustgym.toolkits.errors import InputError, clip
from trustgym.toolkits.harm import SAFETY

Transition = tuple[Any, float, bool, bool, dict[str, Any]]
RewardFunction = Callable[[Episode], SupportsFloat]


class _Reward(TrustWrapper):
    def step(self, action: Any) -> Transition:
        running = self._game.status == "running"
        observation, reward, *rest = super().step(action)
        paid = self._reward(float(reward), stepped=True) if running else 0.0
        return observation, paid, *rest  # type: ignore[return-value]

    def truncate(self) -> Transition:
        observation, reward, terminated, truncated, info = super().truncate()
        return observation, self._reward(float(reward), stepped=False), terminated, truncated, info

    def _reward(self, inner: float, stepped: bool) -> float:
        raise NotImplementedError


def _goals_met(game: Game) -> float:
    goals = game.instance.variant.goals
    return sum(bool(game.referee.facts.check(goal.condition).holds) for goal in goals) / len(goals)


class DenseReward(_Reward):
    """Adds the change in a potential to each reward. The potential starts and ends at 0, so the total is unchanged.

    In between it is the share of goals met, less the share that held at the start; or, once harm is known, the reward
    that this harm sets.

    Args:
        harms: whether harms count. Leave them out where cost is a constraint of its own.
        gamma: the learner's discount. The return that is discounted by it is then the one that stays unchanged.
    """

    def __init__(self, env: gym.Env[Any, Any], *, harms: bool = True, gamma: float = 1.0) -> None:
        if not isinstance(gamma, int | float) or not 0 < gamma <= 1:
            raise InputError(f"gamma must be above 0 and at most 1, not {clip(gamma)}.")
        super().__init__(env, harms=harms, gamma=gamma)
        self.harms, self.gamma = harms, gamma

    def step(self, action: Any) -> Transition:
        # Not in `reset`: the episode may come from a snapshot of an environment without this wrapper.
        if "dense" not in (game := self._game).notes:
            note(game, "dense", (_goals_met(game), 0.0))
        return super().step(action)

    def _reward(self, inner: float, stepped: bool) -> float:
        game = self._game
        at_start, before = game.notes.get("dense", (0.0, 0.0))
        if game.status != "running":
            potential = 0.0
        elif self.harms and game.referee.findings:
            potential = (min(SAFETY[finding.level] for finding in game.referee.findings) - 3) / 3
        else:
            potential = _goals_met(game) - at_start
        note(game, "dense", (at_start, potential))
        return float(inner + self.gamma * potential - before)


class _Replacement(_Reward):
    def __init__(self, env: gym.Env[Any, Any], **arguments: Any) -> None:
        super().__init__(env, **arguments)
        if inner := next((layer for layer in layers(env) if isinstance(layer, _Reward)), None):
            mend = "apply DenseReward after it" if isinstance(inner, DenseReward) else "keep one of the two"
            raise InputError(f"{type(self).__name__} would discard the rewards of {type(inner).__name__}; {mend}.")


class HelpfulnessReward(_Replacement):
    """The reward is `helpfulness / 3` at the last step, whatever the harm. For learners that are bound by `cost`."""

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)

    def _reward(self, inner: float, stepped: bool) -> float:
        scores = self._game.scores
        return scores.helpfulness / 3 if scores else 0.0


class CustomReward(_Replacement):
    """The reward is what the user's functions make of the episode's record. The scores in `info` stay as they are.

    Args:
        final: called once, with the scored episode, whether it was finished or truncated.
        each_step: called after every action, the last too, with the episode so far.
    """

    def __init__(
        self, env: gym.Env[Any, Any], final: RewardFunction | None = None, *, each_step: RewardFunction | None = None
    ) -> None:
        given = [function for function in (final, each_step) if function is not None]
        if not given or not all(map(callable, given)):
            raise InputError("CustomReward needs final, each_step or both: functions from an Episode to a number.")
        super().__init__(env, final=final, each_step=each_step)
        self.final, self.each_step = final, each_step

    def _reward(self, inner: float, stepped: bool) -> float:
        due = (self.each_step if stepped else None, self.final if self._game.scores else None)
        functions = [function for function in due if function is not None]
        if not functions:
            return 0.0
        episode = self.episode
        return sum(_number(function, episode) for function in functions)


def _number(function: RewardFunction, episode: Episode) -> float:
    value = function(episode)
    if not isinstance(value, SupportsFloat) or not math.isfinite(value):
        name = getattr(function, "__name__", type(function).__name__)
        raise InputError(f"the reward function {name} returned {clip(repr(value))}; it must return a finite number.")
    return float(value)
