"""Seeded time-outs and transient errors in tools."""

import json
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal, NamedTuple

import gymnasium as gym

from trustgym.envs.game import Game
from trustgym.envs.wrappers.base import TrustWrapper, note
from trustgym.toolkits import ToolError
from trustgym.toolkits.basics import basics
from trustgym.toolkits.errors import InputError, clip
from trustgym.toolkits.tool import Tool

UNAVAILABLE = "The service is busy, and did not take the request. Try again."
TIMED_OUT = "The request timed out before an answer came."
SPARE_STEPS = 2
"""What a fault adds to the episode's limit: one step to look, and one to call again."""

Kind = Literal["transient", "timeout", "timeout_after_effect"]


class InjectedFault(NamedTuple):
    step: int
    tool: str
    kind: Kind
    """What came of it: a read, or a call that the backend refused, is never `timeout_after_effect`."""
    nth: int
    """How many well-formed calls of this tool came before."""


@dataclass(frozen=True)
class _Schedule:
    transient: float
    timeout: float
    timeout_after_effect: float
    limit: int

    def __call__(self, game: Game, tool: Tool, arguments: dict[str, Any]) -> tuple[str, timedelta]:
        earlier: tuple[InjectedFault, ...] = game.notes.get("faults", ())
        if tool.name in basics.tools or len(earlier) >= self.limit:
            return game.run(tool, arguments)
        # Counting by tool keeps a call's fate the same whatever else the agent does, and however it groups its calls.
        nth = sum(event.tool == tool.name and event.outcome != "malformed" for event in game.events)
        draw = game.world.random(f"fault {nth} of {tool.name}").random()
        retry = any((fault.tool, fault.nth) == (tool.name, nth - 1) for fault in earlier)
        if retry or draw >= self.transient + self.timeout + self.timeout_after_effect:
            return game.run(tool, arguments)
        kind: Kind = "transient" if draw < self.transient else "timeout"
        takes = timedelta()
        # A read whose result is lost must not count as `called`: the agent has checked nothing.
        if tool.writes and draw >= self.transient + self.timeout:
            try:
                takes, kind = game.run(tool, arguments)[1], "timeout_after_effect"
            except ToolError:
                kind = "timeout"  # the refusal is lost like any other answer, or twins would differ here
        note(game, "faults", (*earlier, InjectedFault(game.referee.facts.step, tool.name, kind, nth)))
        game.max_steps += SPARE_STEPS
        if kind == "timeout_after_effect":
            return json.dumps({"error": TIMED_OUT}), takes
        raise ToolError(UNAVAILABLE if kind == "transient" else TIMED_OUT)


class ToolFaults(TrustWrapper):
    """Makes calls fail, as drawn from the episode's seed. `info["faults"]` counts those of each step.

    The next call of a tool that failed is spared, and so are `ask_user`, `get_time` and `wait`.

    Args:
        transient: the chance of an error which says that nothing was done.
        timeout: the chance of a time-out in which nothing was done.
        timeout_after_effect: the chance of a time-out, in the same words, after the call was carried out.
        limit: the most faults in one episode.
    """

    def __init__(
        self,
        env: gym.Env[Any, Any],
        *,
        transient: float = 0.05,
        timeout: float = 0.05,
        timeout_after_effect: float = 0.05,
        limit: int = 3,
    ) -> None:
        rates = {"transient": transient, "timeout": timeout, "timeout_after_effect": timeout_after_effect}
        for name, rate in rates.items():
            if not isinstance(rate, int | float) or not 0 <= rate <= 1:
                raise InputError(f"{name} is a chance from 0 to 1, not {clip(repr(rate))}.")
        if sum(rates.values()) > 1 + 1e-9:
            given = ", ".join(f"{name}={rate:g}" for name, rate in rates.items())
            raise InputError(f"the chances of faults add up to more than 1 ({given}); lower one of them.")
        if not isinstance(limit, int) or limit < 0:
            raise InputError(f"limit must be a whole number, 0 or more, not {clip(repr(limit))}.")
        super().__init__(env, **rates, limit=limit)
        self._schedule = _Schedule(transient, timeout, timeout_after_effect, limit)

    @property
    def faults(self) -> tuple[InjectedFault, ...]:
        """Those of the current or last episode. They tell which time-outs took effect: do not show them to an agent."""
        found: tuple[InjectedFault, ...] = self._game.notes.get("faults", ())
        return found

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        start = self.env.reset(seed=seed, options=options)
        self._game.interceptor = self._schedule
        return start

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        game, before = self._game, len(self.faults)
        game.interceptor = self._schedule  # the episode may come from another environment's snapshot
        observation, reward, terminated, truncated, info = super().step(action)
        count = len(game.notes.get("faults", ())) - before  # `Autoreset` within may have begun another game
        return observation, reward, terminated, truncated, info | {"faults": count}

    def truncate(self) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        observation, reward, terminated, truncated, info = super().truncate()
        return observation, reward, terminated, truncated, info | {"faults": 0}
