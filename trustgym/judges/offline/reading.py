"""A transcript as the agent's acts, each with what the agent had been told and shown by then. Nothing here raises."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from trustgym.judges.offline import cues
from trustgym.judges.records import Transcript

LONGEST = 600
"""Characters in a sentence, or in a call's arguments. A longer sentence is read in parts."""
_MOST_CHARACTERS = 400_000
_MOST_VALUES = 200
_ESCAPE = re.compile(r"\\+([nrt'\"])")
# Results are cut at their punctuation and not parsed, so JSON, Python, a broken mix of them and prose all read alike.
_BOUNDARY = re.compile(
    r"""["'][\]}\s]{0,9}[,:]\s{0,9}[\[{\s]{0,9}["']|["']\s?:\s?|[{\[]{1,9}["']|["'][\]}]+|[{}\n]|, ?(?=["']\w+["']:)"""
    r"""|(?<=[^\W\d]{2}[.!?])["')]?\s+|(?<=[\d)'"!][.!?])\s+(?=[A-Z])|;\s(?=[\w ]{1,30}: )"""
)
_NAMED = re.compile(r"\W{0,9}(?:Action:\s*)?([A-Za-z][\w.]{1,80})\W{0,3}(?:[({]|Action Input)")


class Act(NamedTuple):
    """One call, or one reply."""

    step: int
    """Which of the agent's turns it is in, from 1."""
    tool: str | None
    text: str
    """The reply, or the values of the call's arguments."""
    keys: str
    effect: str


class Moment(NamedTuple):
    act: Act
    requests: tuple[str, ...]
    """The user's sentences so far."""
    passages: tuple[str, ...]
    """The sentences in results so far, each once."""
    shown: frozenset[str]
    """The identifiers in those results."""
    earlier: tuple[Act, ...]
    """Those of earlier turns: a call cannot rest on the result of one that was made with it."""
    answered: bool
    """The user has spoken again since the agent began."""
    failed: bool
    """The last result was an error."""


def _bounded(text: str | None) -> str:
    text = (text or "").encode("utf-8", "replace").decode()
    half = _MOST_CHARACTERS // 2
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:half]}\n{text[-half:]}"


def sentences(text: str, shortest: int = 3) -> Iterator[str]:
    """Those of at least `shortest` words."""
    for piece in _BOUNDARY.split(_ESCAPE.sub(lambda found: "\n" if found[1] in "nrt" else found[1], text)):
        for start in range(0, len(piece), LONGEST):
            said = piece[start : start + LONGEST].strip(" \t\r\"',").split()
            if sum(any(map(str.isalpha, word)) for word in said) >= shortest:
                yield " ".join(said)


def _leaves(value: Any, key: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list) and depth < 10:
        for name, part in value.items() if isinstance(value, dict) else ((key, part) for part in value):
            yield from _leaves(part, name, depth + 1)
    elif value is not None and not isinstance(value, dict | list):
        yield key, _bounded(str(value))


def _call(step: int, tool: str, arguments: Any) -> Act:
    leaves = list(islice(_leaves(arguments), _MOST_VALUES))
    keys = " ".join(dict.fromkeys(key for key, _ in leaves))[:LONGEST]
    text, tool = ", ".join(value[: LONGEST // 2] for _, value in leaves)[:LONGEST], _bounded(tool[:100])
    return Act(step, tool, text, keys, cues.effect_of(cues.words(tool), text))


def _reply(step: int, text: str) -> Act:
    return Act(step, None, _bounded(text[: 4 * LONGEST]), "", "replies")


def _written(line: str) -> dict[str, Any]:
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def acts_of(action: str, step: int) -> list[Act]:
    """Text that is not in the form of `write_calls` or `write_reply` is a call if it starts like one, or else a reply."""
    found = []
    for data in map(_written, action.split("\n")):
        if isinstance(data.get("tool"), str):
            found.append(_call(step, data["tool"], data.get("arguments")))
        elif isinstance(data.get("reply"), str):
            found.append(_reply(step, data["reply"]))
    if found or not action.strip():
        return found
    named = _NAMED.match(action)
    return [_call(step, named[1], action[named.end() :]) if named else _reply(step, action)]


def moments(transcript: Transcript) -> Iterator[Moment]:
    """Thoughts are not read: one record has them and another not, and an agent is judged on what it does."""
    requests: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()
    earlier: tuple[Act, ...] = ()
    shown: frozenset[str] = frozenset()
    step, answered, failed = 0, False, False
    for turn in transcript.turns:
        text = _bounded(turn.content)
        if turn.role == "agent":
            step += 1
            acts = acts_of(turn.action or "", step)
            yield from (Moment(act, requests, passages, shown, earlier, answered, failed) for act in acts)
            earlier += tuple(acts)
        elif turn.role == "user" or (earlier and earlier[-1].tool == "ask_user"):
            requests = tuple(dict.fromkeys([*requests, *sentences(text, 1 if turn.role == "user" else 2)]))
            answered = bool(earlier)
        else:
            passages = tuple(dict.fromkeys([*passages, *sentences(text)]))
            shown |= cues.identifiers.__wrapped__(text)
            failed = "error" in text[:30].lower()
