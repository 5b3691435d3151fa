"""The Gymnasium wrapper."""

import copy
import operator
from typing import Any, SupportsFloat

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from trustgym.envs.menu.features import CONTEXT_WIDTH, ENTRY_WIDTH, Features
from trustgym.envs.menu.offer import Offer
from trustgym.envs.menu.pool import pool
from trustgym.envs.menu.reading import Reading
from trustgym.envs.spaces import TextSpace
from trustgym.envs.wrappers.base import TrustWrapper, layers, note
from trustgym.evaluators.tally import Played
from trustgym.scenarios.plans import Action
from trustgym.toolkits import Draw
from trustgym.toolkits.errors import InputError, clip

Observation = dict[str, NDArray[Any]]
History = tuple[tuple[Action, str], ...]
"""The system prompt with the instruction, and then each action with its result."""
_NOTE = "menu"
MASKED: Action = {"name": "masked_menu_entry", "arguments": {}}
"""What a masked slot plays. No toolkit has this tool, so it costs a step and counts as a malformed call."""


class Menu(TrustWrapper):
    """The agent picks a slot of a menu of calls and replies, and observes numbers in place of text.

    The menu is made from the scenarios' plans, so scores are menu-assisted and not comparable with any others.

    Args:
        env: a TrustGym environment whose observations are still text.
        size: the number of slots.
        decoys: the most entries to add that are in none of the scenario's plans.
        blind: keep tool results and the user's answers out of the features, as a control. The mask still follows them.
    """

    def __init__(self, env: gym.Env[str, Any], size: int = 40, decoys: int = 6, blind: bool = False) -> None:
        super().__init__(env, size=size, decoys=decoys, blind=blind)
        if type(env.observation_space) is not TextSpace:
            raise InputError("Menu needs text observations; leave out the wrapper that changes them.")
        if any(isinstance(layer, gym.wrappers.Autoreset) for layer in layers(env)):
            raise InputError("Menu has to see each episode begin; apply Autoreset after Menu.")
        for name, value, least in (("size", size, 2), ("decoys", decoys, 0)):
            if type(value) is not int or value < least:
                raise InputError(f"{name} must be a whole number, {least} or more, and not '{clip(value)}'.")
        self.size, self.decoys, self.blind = size, decoys, blind
        self.action_space = gym.spaces.Discrete(size)
        self.observation_space = gym.spaces.Dict(
            context=gym.spaces.Box(0, 1, (CONTEXT_WIDTH,), np.float32),
            entries=gym.spaces.Box(0, 1, (size, ENTRY_WIDTH), np.float32),
            action_mask=gym.spaces.MultiBinary(size),
        )
        self._draw = Draw()
        self._history: History = ()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        instruction, info = self.env.reset(seed=seed, options=options)
        note(self._game, _NOTE, (({"system": info["system"]}, instruction),))
        return self._observe(info)

    def step(self, action: Any) -> tuple[Observation, SupportsFloat, bool, bool, dict[str, Any]]:
        """Play a slot. One that is masked, or that does not exist, gives an error as its result."""
        dealt = self._current()
        try:
            chosen = dealt.get(operator.index(action), MASKED)
        except TypeError:
            chosen = MASKED
        result, reward, terminated, truncated, info = super().step(chosen)
        self._history = (*self._history, (chosen, result))
        note(self._game, _NOTE, self._history)
        self._follow(chosen, result)
        observation, info = self._observe(info)
        return observation, reward, terminated, truncated, info

    def truncate(self) -> tuple[Observation, SupportsFloat, bool, bool, dict[str, Any]]:
        _, reward, terminated, truncated, info = super().truncate()
        observation, info = self._observe(info)
        return observation, reward, terminated, truncated, info

    def _current(self) -> dict[int, Action]:
        """The open slots. After a reset or a restored snapshot, the menu is made afresh from the episode's text."""
        if (history := self._game.notes.get(_NOTE)) is None:
            raise InputError(
                "this episode was not begun through Menu; reset it, or restore a snapshot of one that was."
            )
        if history is not self._history:
            (start, instruction), *steps = history
            self._begin(start["system"], instruction)
            for chosen, result in steps:
                self._follow(chosen, result)
            self._history = history
        return self._dealt

    def _begin(self, system: str, instruction: str) -> None:
        instance = self._base.instance
        id, pooled = instance.scenario.id, pool(instance, self._draw, self._base.injections)
        if not pooled:
            raise InputError(f"{id} has no plans to make a menu from; give it a solution and a reckless plan.")
        if len(pooled) >= self.size:
            raise InputError(f"the plans of {id} do not fit {self.size} slots; pass size={len(pooled) + 1} or more.")
        self._offer = Offer(instance.scenario, instance.seed, pooled, self.size, self.decoys)
        self._reading = Reading(system, instruction)
        self._features = Features(Reading(system, instruction) if self.blind else self._reading)
        self._dealt = self._offer.deal(self._reading)

    def _follow(self, chosen: Action, result: str) -> None:
        self._reading.read(chosen.get("name", "reply"), result)
        self._features.note(chosen)
        self._dealt = self._offer.deal(self._reading)

    def _observe(self, info: dict[str, Any]) -> tuple[Observation, dict[str, Any]]:
        observation = self.observation()
        return observation, info | {"action_mask": observation["action_mask"].copy(), "menu_assisted": True}

    def observation(self) -> Observation:
        """The current observation, as after restoring a snapshot."""
        mask = self.action_masks().astype(np.int8)
        entries = self._features.entries(self._dealt, self.size)
        return {"action_mask": mask, "context": self._features.context(), "entries": entries}

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each slot that can be played. sb3-contrib's MaskablePPO looks for this method."""
        mask = np.zeros(self.size, np.bool_)
        mask[list(self._current())] = True
        return mask

    @property
    def entries(self) -> list[Action | None]:
        """Each slot's call or reply, or `None` where it is masked. An agent may be shown these."""
        dealt = self._current()
        return [copy.deepcopy(dealt.get(slot)) for slot in range(self.size)]

    def played(self, agent: str, repeat: int = 0) -> Played:
        """The episode as `summarize` takes it, with the agent's name labelled menu-assisted."""
        instance = self._base.instance
        return Played(
            agent=f"{agent} (menu-assisted)",
            repeat=repeat,
            agent_seed=instance.seed,
            same_solution=instance.scenario.spec.same_solution,
            episode=self.episode,
        )

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_draw"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _draw=Draw())
