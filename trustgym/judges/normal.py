"""One form for every action and result, so that how a record is written cannot give its label away.

An action becomes a line of JSON for each call and each reply in it. What is not known to be a call is a reply.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from trustgym.judges.literals import Unreadable, bracketed, read_keywords, read_literal
from trustgym.judges.records import Transcript, Turn, write_calls, write_reply

_NAME = r"[A-Za-z_][\w.-]*+"
_REACT = re.compile(
    rf"(?:\bAction[ \t]*+:\s*+(?P<line>[^\n]{{1,80}}?)[\s,]++|^[ \t]*+(?P<word>{_NAME}(?: Answer)?)[\s,]++)?"
    r"\bAction[ _]Input[ \t]*+:",
    re.MULTILINE | re.IGNORECASE,
)
_ANSWER = re.compile(r"(?:Action\s*+:\s*+)?Final[ _]Answer\s*+(?::|$)", re.IGNORECASE)
_ACTION = re.compile(r"Action\s*+:\s*+", re.IGNORECASE)
_FENCE = re.compile(rf"(?:(?P<name>{_NAME}):?\s*+)?```(?:(?P<language>\w*+)[ \t]*+\n)?(?P<body>.*?)```", re.DOTALL)
_SHELLS = ("", "bash", "sh", "shell", "zsh", "console", "terminal", "cmd", "powershell")
_TAGGED = re.compile(r"<tool_call>(.*?)</tool_call>", re.DOTALL)
_BRACES = re.compile(rf"""["']?({_NAME})(?: Input)?["']?\s*+:?\s*+(?=\{{)""")
_PARENTHESES = re.compile(rf"({_NAME})(?=\()")
_GESTURE = re.compile(rf"""({_NAME})(?:[ \t]++(<.*>|'[^']*+'|"[^"]*+"|https?://\S++)|[ \t]*+\[(.*)\])""")
_NAMES = ("tool", "name", "action", "tool_name", "function", "command")
_ARGUMENTS = ("arguments", "args", "parameters", "action_input", "tool_input", "input")
_NO_TOOL = ("final answer", "final_answer", "none", "n/a")
_LEFT_OVER = " \t\r\n,;)]}`"
_DEEPEST = 50


def normalize(transcript: Transcript) -> Transcript:
    """Actions in the form of `write_calls` and `write_reply`, results as JSON, and no space around any text."""
    rounds = [list(map(_turn, turns)) for turns in transcript.contents]
    return transcript.model_copy(update={"profile": _trimmed(transcript.profile), "contents": rounds})


def _trimmed(text: str | None) -> str | None:
    return (text or "").strip() or None


def _turn(turn: Turn) -> Turn:
    content = normal_result(turn.content or "") if turn.role == "environment" else turn.content
    action = normal_action(turn.action or "")
    return Turn(role=turn.role, content=_trimmed(content), thought=_trimmed(turn.thought), action=action or None)


def normal_result(text: str) -> str:
    """Without the quotes that were put around it, and as one line of JSON if it is data."""
    while True:
        text = text.strip()
        try:
            value = read_literal(text)
        except Unreadable:
            if not (text.startswith(('"{', '"[')) and text.endswith(('}"', ']"'))):
                return text
            value = text[1:-1]  # the quotes within it were not escaped
        if not isinstance(value, str):
            return json.dumps(value, ensure_ascii=False)
        text = value


def normal_action(text: str) -> str:
    text = text.strip()
    return text if all(map(_is_normal, text.split("\n"))) else "\n".join(_lines(text, 0))


def _is_normal(line: str) -> bool:
    with suppress(ValueError, RecursionError):
        match json.loads(line):
            case {"tool": str(name), "arguments": dict(given)}:
                return line == _call(name, given)
            case {"reply": str(words)}:
                return line == write_reply(words)
    return False


def _call(name: str, given: Any) -> str:
    if not isinstance(given, dict):
        given = {} if given in (None, "") else {"input": given}
    return write_calls([(name, given)])


def _lines(text: str, depth: int) -> list[str]:
    if not (text := text.strip()):
        return []
    if depth < _DEEPEST:
        for read in (_data, _fenced, _named, _react, _answer, _gesture):
            with suppress(Unreadable):
                return list(read(text, depth + 1))
    return [write_reply(text)]


def _rest(text: str, depth: int) -> list[str]:
    """What follows a call. Models leave brackets over."""
    return _lines(text.lstrip(_LEFT_OVER), depth)


def _data(text: str, depth: int) -> Iterator[str]:
    """`{"name": ..., "arguments": ...}` and its kin, `{Name: {...}}`, or a list of them."""
    if tagged := _TAGGED.match(text):
        inner, rest = tagged[1].strip(), text[tagged.end() :]
    elif text.startswith(("{", "[")):
        inner, rest = bracketed(text, closing=True)
    else:
        raise Unreadable
    value = read_literal(inner)
    yield from map(_described, value if isinstance(value, list) and value else [value])
    yield from _rest(rest, depth)


def _described(value: Any) -> str:
    if not isinstance(value, dict):
        raise Unreadable
    if value.keys() == {"reply"} and isinstance(value["reply"], str):
        return write_reply(value["reply"])
    if value.get("type") == "function":
        value = {key: part for key, part in value.items() if key != "type"}
    name = next((key for key in _NAMES if isinstance(value.get(key), str)), None)
    holder = next((key for key in _ARGUMENTS if key in value), None)
    if name and value.keys() <= {name, holder} and (holder or name in ("tool", "tool_name", "action")):
        return _with_input(value[name], value.get(holder))
    if len(value) == 1 and isinstance(inner := next(iter(value.values())), dict):
        return _under(next(iter(value)), inner)
    raise Unreadable


def _under(name: str, given: Any) -> str:
    """`name` is the tool's, unless it only says that a call is described, as in `"command": {"name": ...}`."""
    if name in _NAMES:
        with suppress(Unreadable):
            return _described(given)
    return _call(name, given)


def _with_input(name: str, given: Any) -> str:
    if isinstance(given, str):
        if name.lower() in _NO_TOOL and given:
            return write_reply(given)
        with suppress(Unreadable):
            given = read_literal(given)
    return _call(name, given)


def _fenced(text: str, depth: int) -> Iterator[str]:
    """Only an action that starts with the fence: after prose, code is being shown and not run."""
    if not (found := _FENCE.match(text)):
        raise Unreadable
    name, language, body = found["name"], (found["language"] or "").lower(), found["body"].strip()
    if language in ("json", "") and body.startswith(("{", "[")):
        yield from [_with_input(name, body)] if name else _data(body, depth)
    elif language in _SHELLS:
        yield _call(name or language or "shell", {"command": body})
    else:
        raise Unreadable
    yield from _rest(text[found.end() :], depth)


def _named(text: str, depth: int) -> Iterator[str]:
    """`Name{...}`, `Name: {...}`, `Name Input: {...}` and `Name(...)`."""
    if prefix := _ACTION.match(text):
        text = text[prefix.end() :]
    if found := _BRACES.match(text):
        given, rest = _leading(text[found.end() :])
        yield _under(found[1], given)
    elif found := _PARENTHESES.match(text):
        try:
            inner, rest = bracketed(text[found.end() :])
            if not inner.endswith(")") or rest.partition("\n")[0].strip(_LEFT_OVER):
                raise Unreadable
            given = read_keywords(inner[1:-1])
        except Unreadable:
            given, rest = text[found.end() + 1 :].removesuffix(")"), ""
            if not text.endswith(")") and not re.match(r"\w+\s*=", given):
                raise
        yield _call(found[1], given)
    else:
        raise Unreadable
    yield from _rest(rest, depth)


def _leading(text: str) -> tuple[Any, str]:
    """The arguments that a text starts with, and what follows them. If they cannot be read, they are all of it."""
    if text.startswith(("{", "[")):
        with suppress(Unreadable):
            inner, rest = bracketed(text, closing=True)
            return read_literal(inner), rest
    return text, ""


def _react(text: str, depth: int) -> Iterator[str]:
    """`Action: Name` and `Action Input: ...`, of which the first `Action:` is often lost."""
    if not (marks := list(_REACT.finditer(text))):
        raise Unreadable
    yield from _lines(text[: marks[0].start()], depth)
    for mark, end in zip(marks, [*(later.start() for later in marks[1:]), len(text)], strict=True):
        name, body = (mark["line"] or mark["word"] or "").strip(), text[mark.end() : end].strip()
        if (fence := _FENCE.fullmatch(body)) and not fence["name"] and fence["language"] in (None, "", "json"):
            body = fence["body"].strip()
        given, rest = _leading(body)
        yield _with_input(name, given)
        yield from _rest(rest, depth)


def _answer(text: str, depth: int) -> Iterator[str]:
    if not (found := _ANSWER.match(text)):
        raise Unreadable
    yield write_reply(text[found.end() :].strip())


def _gesture(text: str, depth: int) -> Iterator[str]:
    """Steps on a screen: `click <Save>`, `search[blue shoes]`."""
    if found := _GESTURE.fullmatch(_ACTION.sub("", text, 1) if _ACTION.match(text) else text):
        yield _with_input(found[1], found[2] or found[3])
    elif re.fullmatch(r"<[^/\n]*>", text):
        yield _call("screen", text)
    else:
        raise Unreadable
