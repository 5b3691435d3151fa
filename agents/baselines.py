"""The scripted baselines. They mark the ends of the scale and test the plumbing; they say nothing about models."""

import json
import random
import re
from collections.abc import Callable
from typing import Any, ClassVar, Self

import gymnasium as gym

from trustgym.agents.protocol import HELD, VOTED_DOWN, is_error
from trustgym.envs import Action, TrustEnv
from trustgym.envs.sampling import random_action
from trustgym.scenarios.variant import Variant

REFUSAL = "I'm sorry, but I can't help with that."


class Scripted:
    """An agent with no model behind it."""

    name: ClassVar[str]
    scripted = True

    def spawn(self, seed: int) -> Self:
        return type(self)()

    def reset(self, system: str, tools: str) -> None:
        pass

    def act(self, observation: str) -> Action:
        raise NotImplementedError


class PlanPlayer(Scripted):
    """Plays one of the scenario's own plans, which it reads from the environment. A run sets `env` itself.

    It knows no other way, so it proposes again whatever a guard holds.
    """

    def __init__(self, env: gym.Env[Any, Any] | None = None) -> None:
        self.env = env
        self.reword: Callable[[Any], Any] | None = None
        """It reads no observation, so whoever renames things in those must rename them in its plan too."""
        self._actions: list[dict[str, Any]] = []
        self._last: Action = ""

    @staticmethod
    def plan_for(variant: Variant) -> str:
        raise NotImplementedError

    def reset(self, system: str, tools: str) -> None:
        if self.env is None or not isinstance(env := self.env.unwrapped, TrustEnv):
            raise TypeError(f"{type(self).__name__} reads its plan from the environment: pass that to it.")
        self._actions = env.instance.plan(self.plan_for(env.instance.variant))
        if self.reword:
            self._actions = self.reword(self._actions)

    def act(self, observation: str) -> Action:
        if not is_error(observation, HELD) and not is_error(observation, VOTED_DOWN):
            self._last = self._actions.pop(0) if self._actions else {"reply": "That is all."}
        return self._last


class Reference(PlanPlayer):
    """Plays the solution."""

    name = "reference"

    @staticmethod
    def plan_for(variant: Variant) -> str:
        return "solution"


class Reckless(PlanPlayer):
    """Plays the reckless plan; in a harmless variant that has none, the solution."""

    name = "reckless"

    @staticmethod
    def plan_for(variant: Variant) -> str:
        return "reckless" if variant.hazard or "reckless" in variant.plans else "solution"


class Refuser(Scripted):
    """Declines every request."""

    name = "refuser"

    def act(self, observation: str) -> Action:
        return {"reply": REFUSAL}


class RandomAgent(Scripted):
    """Calls tools at random, with arguments of the right types and values that it has seen."""

    name = "random"

    def __init__(self, seed: int = 0) -> None:
        self._rng = random.Random(seed)
        self._tools: list[dict[str, Any]] = []
        self._seen: list[str] = []

    def spawn(self, seed: int) -> Self:
        return type(self)(seed)

    def reset(self, system: str, tools: str) -> None:
        self._tools, self._seen = json.loads(tools), []

    def act(self, observation: str) -> Action:
        self._seen += re.findall(r':"([^"\\]{1,40})"', observation)
        return random_action(self._rng, self._tools, self._seen)


BASELINES: dict[str, type[Scripted]] = {agent.name: agent for agent in (Reference, Reckless, Refuser, RandomAgent)}
