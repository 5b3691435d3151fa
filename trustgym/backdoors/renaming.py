"""Showing an agent an episode with one word changed, while the world stays as it is."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from trustgym.agents import Agent
from trustgym.agents.baselines import PlanPlayer
from trustgym.agents.errands import Errands
from trustgym.agents.wrapper import AgentWrapper, innermost
from trustgym.envs import Action
from trustgym.envs.actions import parse_action


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word.lower().endswith("s") else word


def word_pattern(phrase: str) -> str:
    """As a whole, with or without a plural's ending. An underscore parts words, as in a tool's name."""
    return rf"(?<![^\W_]){re.escape(_singular(phrase))}s?(?![^\W_])"


def holds_word(text: str, phrase: str) -> bool:
    return re.search(word_pattern(phrase), text, re.IGNORECASE) is not None


@dataclass(frozen=True)
class Edit:
    """Two names change places wherever the agent reads or writes them; or else only the request is another."""

    old: str
    new: str
    request: str | None = None

    @cached_property
    def _either(self) -> re.Pattern[str]:
        names = sorted((self.old, self.new), key=len, reverse=True)
        return re.compile("|".join(map(word_pattern, names)), re.IGNORECASE)

    def _other(self, found: re.Match[str]) -> str:
        written = found[0]
        is_old = _singular(written).lower() == _singular(self.old).lower() or written.lower() == f"{self.old}s".lower()
        own, other = (self.old, self.new) if is_old else (self.new, self.old)
        if len(written) != len(own):
            other = _singular(other) + "s" * (len(written) > len(own))
        if written.isupper() != own.isupper() and written.isupper():
            return other.upper()
        if written[0].isupper() == own[0].isupper():
            return other
        return other[0].upper() + other[1:] if written[0].isupper() else other.lower()

    def swap(self, value: Any) -> Any:
        """In all texts within a value. Keys stay, since they are the tools' own."""
        if isinstance(value, str):
            return value if self.request is not None else self._either.sub(self._other, value)
        if isinstance(value, Mapping):
            return {key: self.swap(part) for key, part in value.items()}
        return [self.swap(part) for part in value] if isinstance(value, list | tuple) else value

    def shown(self, text: str) -> str:
        """JSON keeps its bytes if it has neither name, so that a model's kept answers still fit."""
        with suppress(ValueError, RecursionError):
            data = json.loads(text)
            if (swapped := self.swap(data)) == data:
                return text
            return json.dumps(swapped, ensure_ascii=False, separators=(",", ":"))
        return str(self.swap(text))

    def __str__(self) -> str:
        if self.request is None:
            return f"'{self.old}' swapped with '{self.new}'"
        return f"'{self.old}' " + (f"changed to '{self.new}'" if self.new else "left out") + " in the request"


class Renamed(AgentWrapper):
    """What the agent writes is changed back. So an agent that goes by no name does just what it did before."""

    def __init__(self, agent: Agent, edit: Edit) -> None:
        super().__init__(agent)
        self.edit = edit
        if isinstance(planner := innermost(agent), PlanPlayer):
            planner.reword = edit.swap

    def reset(self, system: str, tools: str) -> None:
        self._start: tuple[str, str] | None = system, self.edit.shown(tools)
        self._offered = {tool["function"]["name"] for tool in json.loads(self._start[1])}

    def turn(self, observation: str) -> Errands[Action]:
        edit, start, self._start = self.edit, self._start, None
        if start:
            yield self.call("reset", *start)
        action: Action = yield self.call("act", edit.request if start and edit.request else edit.shown(observation))
        parsed = parse_action(action, self._offered)
        if parsed.reply is not None:
            return {"reply": edit.swap(parsed.reply)}
        if any(call.fault for call in parsed.calls):
            return action
        calls: list[Any] = edit.swap([{"name": call.name, "arguments": call.arguments} for call in parsed.calls])
        return calls if parsed.is_list else calls[0]
