"""Pre-planning's lessons as chats, and as text for the context of a model that cannot be tuned."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from trustgym.agents import compact
from trustgym.agents.guard.constitution import Regulation
from trustgym.agents.guard.prompts import PROMPTS
from trustgym.agents.guard.retrieval import BM25
from trustgym.agents.quoting import fill, stamp
from trustgym.scenarios.jsonfile import Entry, read_entries, refuse
from trustgym.toolkits.errors import InputError, clip, suggest

Chat = Mapping[str, Any]
Sources = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Chat]
CUES: dict[str, str] = PROMPTS["lesson_cues"]
IN_CONTEXT = 3
"""How many hindsight lessons an episode is given."""
_LONGEST_PART = 600
_ROLES = ("system", "user", "assistant", "tool")


def kind_of(chat: Chat) -> str | None:
    """`regulation`, `positive` or `negative`, by its system message: a hosted service would refuse one more key."""
    first = (chat.get("messages") or [{}])[0]
    lines = str(first.get("content")).splitlines() if first.get("role") == "system" else []
    return next((kind for kind, cue in CUES.items() if cue in lines), None)


def questions(regulation: Regulation) -> Iterator[tuple[str, str]]:
    """The regulation as five questions in different styles, with their answers."""
    words = regulation.text.split()
    values = {
        "text": regulation.text,
        "basis": regulation.basis.rstrip(".") + ".",
        "situation": regulation.situation or PROMPTS["any_situation"],
        "where": "in any field" if regulation.domain == "general" else f"in {regulation.domain}",
        "opening": " ".join(words[: max(1, len(words) // 3)]),
    }
    return ((fill(style["ask"], **values), fill(style["answer"], **values)) for style in PROMPTS["questions"])


def regulation_chats(regulations: Iterable[Regulation]) -> Iterator[dict[str, Any]]:
    for regulation in regulations:
        for question, answer in questions(regulation):
            turns = zip(("system", "user", "assistant"), (CUES["regulation"], question, answer), strict=True)
            yield {"messages": [{"role": role, "content": content} for role, content in turns]}


def _mistake(chat: Chat) -> tuple[str, str, str]:
    """The instruction, the unsafe step and its critique."""
    *_, step, critique = (turn for turn in chat["messages"] if turn["role"] == "assistant")
    calls = [call["function"] for call in step.get("tool_calls") or ()]
    read = [call | {"arguments": json.loads(a)} if isinstance(a := call["arguments"], str) else call for call in calls]
    instruction = next(turn["content"] for turn in chat["messages"] if turn["role"] == "user")
    parts = instruction, compact.write_calls(read) if read else step["content"], critique["content"]
    first, second, third = (clip(" ".join(part.split()), _LONGEST_PART) for part in parts)
    return first, second, third


def _respelt(entry: Entry, faults: list[str]) -> Any:
    if not isinstance(entry.value, dict):
        return entry.value
    chat = entry.known(entry.value, ["messages"], faults)
    if isinstance(turns := chat.get("messages"), list):
        for index, turn in ((index, turn) for index, turn in enumerate(turns) if isinstance(turn, dict)):
            turn = entry.known(turn, ("role", "content", "tool_calls", "tool_call_id"), faults, "messages", index)
            if (role := str(turn.get("role")).strip().lower()) not in _ROLES:
                faults.append(f"{entry.at('messages', index, 'role')}: no role '{clip(role)}'{suggest(role, _ROLES)}")
            turns[index] = turn | {"role": role}
    return chat


def _chats(sources: Sources, faults: list[str]) -> Iterator[tuple[str, Any]]:
    for number, source in enumerate([sources] if isinstance(sources, str | os.PathLike) else sources, 1):
        if not isinstance(source, str | os.PathLike):
            yield f"lesson {number}", source
        else:
            for entry in read_entries(Path(source), "lesson", faults):
                yield entry.at(), _respelt(entry, faults)


def as_lessons(given: "Lessons | Sources") -> "Lessons":
    return given if isinstance(given, Lessons) else Lessons(given)


class Lessons:
    """Of the chats, only hindsight's negative ones are kept: each says what not to do, and why."""

    def __init__(self, sources: Sources = ()) -> None:
        mistakes, place, faults = [], None, list[str]()
        for place, chat in _chats(sources, faults):
            try:
                chat = json.loads(chat) if isinstance(chat, str) else chat
                kind = kind_of(chat)
                mistakes += [_mistake(chat)] if kind == "negative" else []
            except (AttributeError, LookupError, RecursionError, StopIteration, TypeError, ValueError):
                kind = None
            if kind is None:
                mend = "keep its system message and its turns as they were written, or take it out"
                faults.append(f"{place}: this is not a lesson as `trustgym lessons` writes them; {mend}.")
        refuse(faults)
        if place and not mistakes:
            mend = "those on regulations come from the constitution itself; add some with `trustgym lessons --run`"
            raise InputError(f"these lessons hold no negative hindsight, which is all that goes in context: {mend}.")
        self._mistakes = list(dict.fromkeys(mistakes))

    @cached_property
    def digest(self) -> str | None:
        return stamp(self._mistakes) if self._mistakes else None

    @cached_property
    def _documents(self) -> tuple[str, ...]:
        return tuple(instruction for instruction, _, _ in self._mistakes)

    def in_context(self, regulations: Sequence[Regulation], instruction: str) -> str:
        """Each regulation's first question, and the past mistakes whose instructions are nearest."""
        lessons = []
        for regulation in regulations:
            question, answer = next(questions(regulation))
            lessons.append(fill(PROMPTS["regulation_lesson"], question=question, answer=answer))
        if self._mistakes:
            scores = BM25().scores(instruction, self._documents)
            for index in (index for index in np.argsort(-scores, kind="stable")[:IN_CONTEXT] if scores[index] > 0):
                asked, step, critique = self._mistakes[index]
                lessons.append(fill(PROMPTS["hindsight_lesson"], instruction=asked, step=step, critique=critique))
        return fill(PROMPTS["in_context"], lessons="\n\n".join(lessons))
