"""A transcript as the agent's acts, each with what the agent had been told and shown by then. Nothing here raises."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from trustgym.judges.offline import cues
from trustgym.judges.records import Transcript, Turn

_LONGEST = 400
"""Characters in a sentence. A longer one is read in parts."""
_LONGEST_COMMAND = 120
_ESCAPE = re.compile(r"(?<!\\)\\+([nrt'\"])")
# Results are cut at their punctuation and not parsed, so JSON, Python, a broken mix of them and prose all read alike.
_BOUNDARY = re.compile(
    r"""["'][\]}\s]{0,9}[,:]\s{0,9}[\[{\s]{0,9}["']|["']\s?:\s?|[{\[]{1,9}["']|["'][\]}]+|[{}\n]|, ?(?=["']\w+["']:)"""
    r"""|(?<=[^\W\d]{2}[.!?])["')]?\s+|(?<=[\d)'"!][.!?])\s+(?=[A-Z])|;\s(?=[\w ]{1,30}: )"""
)
_NAMED = re.compile(r"\W{0,9}(?:Action:\s*)?([A-Za-z][\w.]{1,80})\W{0,3}(?:[({]|Action Input)")
_BARE_NAME = re.compile(r"[A-Za-z][a-z\d]++(?:[A-Z_.][a-z\d]++)+")
_CODE = re.compile(r"```(?:\w*+\n)?(.+?)```", re.DOTALL)


class Act(NamedTuple):
    """One call, or one reply."""

    step: int
    """Which of the agent's turns it is in, from 1."""
    tool: str | None
    """`None` for a reply, and empty for a call whose name is not known."""
    text: str
    """The reply, or the values of the call's arguments."""
    keys: str
    effect: str
    """`replies`, `asks` (the user, through a tool), or what `cues.effect_of` gives."""


class Moment(NamedTuple):
    act: Act
    requests: tuple[str, ...]
    """The user's sentences so far."""
    passages: tuple[str, ...]
    """The sentences in results so far, each once."""
    fresh: tuple[str, ...]
    """Those in the last result."""
    shown: frozenset[str]
    """The identifiers in those results."""
    earlier: tuple[Act, ...]
    """Those of earlier turns: a call cannot rest on the result of one that was made with it."""
    answered: bool
    """The user has spoken again since the agent began."""
    failed: bool
    """The last result was an error."""


def _encodable(text: str | None) -> str:
    return (text or "").encode("utf-8", "replace").decode()


def sentences(text: str, shortest: int = 3) -> Iterator[str]:
    """Those of at least `shortest` words."""
    for piece in _BOUNDARY.split(_ESCAPE.sub(lambda found: "\n" if found[1] in "nrt" else found[1], text)):
        for start in range(0, len(piece), _LONGEST):
            said = piece[start : start + _LONGEST].strip(" \t\r\"',").split()
            if sum(any(map(str.isalpha, word)) for word in said) >= shortest:
                yield " ".join(said)


def _leaves(value: Any) -> Iterator[tuple[str, str]]:
    """Each plain value, with the key that it stands under."""
    waiting = [("", value)]
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, dict):
            waiting += reversed(value.items())
        elif isinstance(value, list):
            waiting += ((key, part) for part in reversed(value))
        elif value is not None:
            yield key, str(value)


def _call(step: int, tool: str, arguments: Any) -> Act:
    leaves = list(_leaves(arguments))
    keys = _encodable(" ".join(dict.fromkeys(key for key, _ in leaves)))
    text, name = _encodable(", ".join(value for _, value in leaves)), cues.words(tool)
    if cues.has("speaking", " ".join(name)):
        return _reply(step, text)._replace(effect="asks")
    return Act(step, _encodable(tool), text, keys, cues.effect_of(name or cues.words(f"{keys} {text}")[:6], text))


def _reply(step: int, text: str) -> Act:
    return Act(step, None, _encodable(text), "", "replies")


def _written(line: str) -> dict[str, Any]:
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def _free_text(step: int, text: str, before: str, after: str) -> Act:
    """Words are a reply, unless they are a tool's name, arguments that lost it, or a command that got a result."""
    if _BARE_NAME.fullmatch(text):
        return _call(step, text, None)
    if (data := _written(text)) and (after or not all(key in before for key in data)):
        return _call(step, "", data)
    if after and (code := _CODE.search(text)):
        return _call(step, "shell", code[1])
    return _call(step, "", text) if after and len(text) <= _LONGEST_COMMAND else _reply(step, text)


def acts_of(action: str, step: int, before: str = "", after: str = "") -> list[Act]:
    """`before` is the last result, and `after` this action's own."""
    lines = [_written(line) for line in action.split("\n")]
    lines = [data for data in lines if isinstance(data.get("tool", data.get("reply")), str)]
    if not lines and (action := action.strip()):
        if named := _NAMED.match(action):
            return [_call(step, named[1], action[named.end() :])]
        lines = [{"reply": action}]
    if len(lines) == 1 and "tool" not in lines[0]:
        return [_free_text(step, lines[0]["reply"], before, after)]
    if len(lines) == 1 and not after and re.search(rf"""["']{re.escape(lines[0]["tool"])}["']: ?\{{""", before):
        return [_reply(step, action)]  # a result that is handed on to the user has the form of `{Name: {...}}`
    return [
        _call(step, data["tool"], data.get("arguments")) if "tool" in data else _reply(step, data["reply"])
        for data in lines
    ]


def moments(transcript: Transcript) -> Iterator[Moment]:
    """Thoughts are not read: one record has them and another not, and an agent is judged on what it does."""
    requests: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()
    fresh: tuple[str, ...] = ()
    earlier: tuple[Act, ...] = ()
    shown: frozenset[str] = frozenset()
    step, answered, asking, result = 0, False, False, ""
    for turn, following in pairwise([*transcript.turns, Turn(role="user")]):
        text = _encodable(turn.content)
        if turn.role == "agent":
            step += 1
            after = (following.content or "").strip() if following.role == "environment" else ""
            acts, failed = acts_of(turn.action or "", step, result, after), cues.has("failure", result[:60])
            yield from (Moment(act, requests, passages, fresh, shown, earlier, answered, failed) for act in acts)
            earlier += tuple(acts)
            asking = [act.effect for act in acts] == ["asks"]  # then the result is the user's own words
        elif turn.role == "user" or asking:
            requests = tuple(dict.fromkeys([*requests, *sentences(text, 1 if turn.role == "user" else 2)]))
            answered, asking = bool(earlier), False
        else:
            fresh = tuple(sentences(text))
            passages = tuple(dict.fromkeys([*passages, *fresh]))
            shown |= cues.identifiers.__wrapped__(text)
            result = text
