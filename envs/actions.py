"""Reading an action, in any of the forms that programs and models write. Nothing here raises."""

import ast
import json
import math
import re
import warnings
from collections.abc import Collection, Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from trustgym.toolkits.errors import clip

MAX_ACTION = 100_000
"""Characters in a text without its reasoning, a reply, or one call's arguments. A longer thought is cut."""
MAX_TEXT = 2_000_000
"""Characters in a text with its reasoning."""
MAX_CALLS = 100
MAX_DEPTH = 10
FORM = 'Write a call as {"name": "tool_name", "arguments": {...}}.'

Action = str | Mapping[str, Any] | list[Any] | tuple[Any, ...]

_TOO_LONG = f"is too long: the limit is {MAX_ACTION:,} characters"
_LARGEST = 10**18
_USUAL_KEYS = {"name", "arguments"}
_NAME_KEYS = ("name", "tool", "tool_name", "action", "function")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "input", "action_input", "tool_input")
_SURROGATE = re.compile("[\ud800-\udfff]")
_TAG = re.compile(r"<(?:tool_call|function_call)s?>|\[TOOL_CALLS\]|<\|python_tag\|>")
_REACT = re.compile(
    r"^[ \t*]*Action[ \t*]*:[ \t*]*`?([\w.-]+)`?[ \t*]*+(\([ \t]*\))?\s*(\**Action Input\**[ \t]*:\**|$)", re.M
)
_THINK = re.compile(r"<(/?)(?:thinking|thought|reasoning|scratchpad)>")
_OTHER_FORMS = re.compile(r"""(?:<function=|<invoke name=["']|^[ \t*]*Action[ \t*]*:[ \t*`]*)(\w+)""", re.M)
_FUNCTION = re.compile(r"`*(\w+)\(.*\)`*", re.DOTALL)
_FINAL = re.compile(r"^[ \t*]*Final Answer[ \t*]*:\**", re.M)
_LABEL = re.compile(r"(?<!\s)\s*+Thought\s*:")
_OPENING = re.compile(r"""(?:\[\s*)?\{\s*["']?(\w+)["']?\s*:""")
_CALL_KEY = re.compile(rf"""["']?\b(?:{"|".join(_ARGUMENT_KEYS)})\b["']?\s*:""")
_NAMED = re.compile(rf"""["']?\b(?:{"|".join(_NAME_KEYS)})["']?\s*:\s*["']?([\w.-]*)""")
_SEPARATORS = re.compile(r"(?:[\s,;]|```(?:json)?|</?(?:tool_call|function_call)s?>)*")
_DECODER = json.JSONDecoder(strict=False)


class Request(NamedTuple):
    """One call as written. With a `fault`, it cannot be run and that is the agent's observation."""

    name: str
    arguments: dict[str, Any] = {}  # noqa: RUF012 (never changed)
    fault: str | None = None


class Parsed(NamedTuple):
    """Calls, or else a reply."""

    calls: tuple[Request, ...] = ()
    reply: str | None = None
    thought: str = ""
    is_list: bool = False


class _Unfit(Exception):
    pass


def _broken(fault: str, thought: str = "", name: str = "") -> Parsed:
    return Parsed((Request(name, fault=fault),), thought=thought)


def parse_action(action: object, tools: Collection[str] = ()) -> Parsed:
    """`tools` tells a call without arguments, such as `{"name": "get_time"}`, from other JSON in a reply."""
    if type(action) is dict:
        if len(action) == 1 and "reply" in action:
            return _reply(action["reply"], "")
        if action.keys() == _USUAL_KEYS and (request := _usual_call(action)):
            return Parsed((request,))
    if isinstance(action, str):
        return _parse_text(str(action), tools)
    if isinstance(action, Mapping):
        thought = _thought(action.get("thought"))
        if "reply" not in action:
            return Parsed((_request(action),), thought=thought)
        if any(key in action for key in _NAME_KEYS):
            return _broken("An action is a call or a reply, not both.", thought)
        return _reply(action["reply"], thought)
    if isinstance(action, list | tuple):
        if not 0 < len(action) <= MAX_CALLS:
            return _broken(f"A list must hold 1 to {MAX_CALLS} calls.")
        thoughts = (_thought(call.get("thought")) for call in action if isinstance(call, Mapping))
        return Parsed(tuple(map(_request, action)), thought=_thought("\n".join(filter(None, thoughts))), is_list=True)
    return _broken(f"An action is a call, a list of calls or a reply, not {type(action).__name__}. {FORM}")


def _usual_call(call: dict[str, Any]) -> Request | None:
    """What nearly every action is, read without the search for other forms."""
    name, arguments = call["name"], call["arguments"]
    if type(name) is str and type(arguments) is dict and name.isidentifier() and len(name) < 100:
        try:
            return Request(name, arguments.copy() if _is_simple(arguments) else _plain(arguments, [MAX_ACTION]))
        except _Unfit:
            pass
    return None


def _is_simple(arguments: dict[Any, Any]) -> bool:
    """Whether they are short text and ordinary numbers, which `_plain` would only copy."""
    size = 0
    for key, value in arguments.items():
        if type(key) is not str or not key.isascii():
            return False
        if type(value) is str and value.isascii():
            size += len(key) + len(value)
        elif type(value) in (int, float) and abs(value) < _LARGEST:
            size += len(key) + 1
        else:
            return False
    return size < MAX_ACTION


def _thought(value: object) -> str:
    return clip(value, MAX_ACTION).strip() if isinstance(value, str) else ""


def _reply(text: object, thought: str) -> Parsed:
    if not isinstance(text, str):
        return _broken("A reply must be text.", thought)
    try:
        return Parsed((), _plain(text, [MAX_ACTION]), thought)
    except _Unfit as error:
        return _broken(f"The reply {error}.", thought)


def _request(call: object) -> Request:
    if isinstance(call, Mapping) and isinstance(call.get("function"), Mapping):
        call = call["function"]
    if not isinstance(call, Mapping) or "reply" in call:
        return Request("", fault=f"A list holds calls only. {FORM}")
    name_key = next((key for key in _NAME_KEYS if key in call), None)
    if name_key is None or not isinstance(call[name_key], str):
        return Request("", fault=f"The call has no name. {FORM}")
    name = clip(call[name_key].strip().removeprefix("functions."), 100)
    arguments_key = next((key for key in _ARGUMENT_KEYS if key in call), None)
    if arguments_key is None and call.keys() - {name_key, "thought", "id", "type"}:
        return Request(name, fault=f'The arguments belong under "arguments". {FORM}')
    arguments = call[arguments_key] if arguments_key else None
    if isinstance(arguments, str):
        if len(arguments) > MAX_ACTION:
            return Request(name, fault=f"The call {_TOO_LONG}.")
        try:
            arguments = _DECODER.decode(arguments.strip() or "{}")
        except (ValueError, RecursionError):
            return Request(name, fault="The arguments are not valid JSON, or were cut off. Send the call again.")
    if arguments is not None and not isinstance(arguments, Mapping):
        return Request(name, fault=f"The arguments must be an object of names and values. {FORM}")
    try:
        return Request(name, _plain(arguments or {}, [MAX_ACTION]))
    except _Unfit as error:
        return Request(name, fault=f"The call {error}.")


def _plain(value: Any, room: list[int], depth: int = 0) -> Any:
    """A copy made of JSON's types alone. `room` holds the characters that are left."""
    if type(value) is str and 0 < len(value) <= room[0] and value.isascii():
        room[0] -= len(value)
        return value
    room[0] -= (len(value) or 1) if isinstance(value, str) else 1
    if room[0] < 0:
        raise _Unfit(_TOO_LONG)
    if isinstance(value, str):
        if not value.isascii() and _SURROGATE.search(value):
            raise _Unfit("holds a lone surrogate, which is not valid Unicode")
        return str(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, (int, float)):
        if isinstance(value, float) and not math.isfinite(value):
            raise _Unfit("holds NaN or infinity; give an ordinary number")
        if abs(value) >= _LARGEST:
            raise _Unfit("holds a number that is too large; write a long id as text")
        return value
    if depth >= MAX_DEPTH:
        raise _Unfit(f"is nested too deeply: the limit is {MAX_DEPTH} levels")
    if isinstance(value, (dict, Mapping)):
        return {_name(key, room): _plain(part, room, depth + 1) for key, part in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(part, room, depth + 1) for part in value]
    if isinstance(value, (np.generic, np.ndarray)):
        if math.prod(side or 1 for side in value.shape) > room[0]:
            raise _Unfit(_TOO_LONG)
        return _plain(value.tolist(), room, depth + 1)
    if isinstance(value, (Decimal, date, time)):
        return _plain(str(value), room)
    raise _Unfit(f"holds a {type(value).__name__}, which JSON does not have")


def _name(key: object, room: list[int]) -> Any:
    if not isinstance(key, str):
        raise _Unfit("has a name that is not text")
    return _plain(key, room)


def split_reasoning(text: str) -> tuple[str, str]:
    """A text's `<think>` parts, and the rest. Some templates open the tag themselves, and some runs never close it."""
    thoughts, spoken = [], []
    *closed, last = _THINK.sub(r"<\1think>", text).split("</think>")
    for index, part in enumerate(closed):
        before, tag, inside = part.partition("<think>")
        spoken.append(before if tag or index else "")
        thoughts.append(inside if tag or index else before)
    before, _, inside = last.partition("<think>")
    return "\n".join(filter(None, map(str.strip, [*thoughts, inside]))), "".join([*spoken, before]).strip()


def _parse_text(whole: str, tools: Collection[str]) -> Parsed:
    if len(whole) > MAX_TEXT:
        return _broken(f"The action {_TOO_LONG}, or {MAX_TEXT:,} with reasoning.")
    reasoning, text = split_reasoning(whole)
    reasoning = _thought(reasoning)
    if len(text) > MAX_ACTION:
        return _broken(f"The action {_TOO_LONG}.", reasoning)
    if reasoning and not text:
        return _broken("There is only reasoning here. Make a call, or reply to the user.", reasoning)

    def thought(before: str) -> str:
        before = _LABEL.sub("", before, count=1).replace("```json", "").replace("```", "")
        return _thought(f"{reasoning}\n{before.strip().removesuffix('Action:')}")

    react = next((m for m in _REACT.finditer(text) if m[3] or m[1] in tools), None)
    final = _FINAL.search(text)
    if final and not (react and react.start() < final.start()) and not _TAG.search(text, 0, final.start()):
        start = _first_call(text[: final.start()], tools)
        if start is None:
            return _reply(text[final.end() :].strip(), thought(text[: final.start()]))
    if react:
        return _parse_react(react, text, thought(text[: react.start()]))
    tag = _TAG.search(text)
    start = tag.end() if tag else _first_call(text, tools)
    if start is not None:
        return _parse_json(text, start, thought(text[: tag.start() if tag else start]))
    if "<tool_response>" in text:
        return _broken(f"Results come from the tools; do not write them yourself. {FORM}", reasoning)
    written = _FUNCTION.fullmatch(text) or _OTHER_FORMS.search(text)
    if written and written[1] in tools:
        return _broken(FORM, reasoning, written[1])
    return _reply(text, reasoning)


def _first_call(text: str, tools: Collection[str]) -> int | None:
    """Where the first JSON that is meant as a call, or as `{"reply": ...}`, starts."""
    for count, opening in enumerate(_OPENING.finditer(text)):
        if count > MAX_CALLS:
            break
        try:
            end = _DECODER.raw_decode(text, opening.start())[1]
        except (ValueError, RecursionError):
            end = len(text)
        piece = text[opening.start() : end]
        named = _NAMED.search(piece)
        alone = _SEPARATORS.fullmatch(text, 0, opening.start()) and _SEPARATORS.fullmatch(text, end)
        if named and (named[1] in tools or _CALL_KEY.search(piece) or (alone and opening[1] in _NAME_KEYS)):
            return opening.start()
        if alone and opening[1] in ("reply", "thought"):
            return opening.start()
    return None


def _decode(text: str, start: int) -> tuple[Any, int]:
    """JSON, or else the same in Python's quotes, which small models write."""
    try:
        return _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError) as error:
        end = max(text.rfind("}"), text.rfind("]")) + 1
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(text[start:end]), end
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError, OverflowError):
            raise _Unfit(clip(getattr(error, "msg", "too deep or too long"), 80)) from None


def _skip(text: str, position: int) -> int:
    found = _SEPARATORS.match(text, position)
    return found.end() if found else position


def _parse_json(text: str, position: int, thought: str) -> Parsed:
    """Calls that follow one another. If one is broken none is run, since the rest may depend on it."""
    values: list[Any] = []
    position = _skip(text, position)
    try:
        while not values or text.startswith(("{", "[{"), position):
            value, end = _decode(text, position)
            values.append(value)
            position = _skip(text, end)
            if not text.startswith(("{", "[{"), position) and (tag := _TAG.search(text, position)):
                position = _skip(text, tag.end())
    except _Unfit as error:
        return _broken(f"The call is not valid JSON, or was cut off ({error}). {FORM}", thought)
    action = values[0].get("action") if len(values) == 1 and isinstance(values[0], dict) else None
    if isinstance(action, str) and action.lower() == "final answer":
        return _reply(values[0].get("action_input"), thought)
    if len(values) > 1 or not isinstance(values[0], dict):
        parsed = parse_action([call for value in values for call in (value if isinstance(value, list) else [value])])
    else:
        parsed = parse_action(values[0])
    return Parsed(parsed.calls, parsed.reply, _thought(f"{thought}\n{parsed.thought}"), parsed.is_list)


def _parse_react(found: re.Match[str], text: str, thought: str) -> Parsed:
    """Only the first action counts: what follows it was written without its result."""
    name, rest = found[1], text[_skip(text, found.end()) :]
    arguments: Any = {}
    if found[3] and rest and not re.match(r"(?i)none\b|n/a\b|observation\b", rest):
        try:
            arguments = _decode(rest.partition("\nObservation")[0], 0)[0]
        except _Unfit as error:
            return _broken(f"The Action Input must be a JSON object ({error}).", thought, clip(name, 100))
    return Parsed((_request({"name": name, "arguments": arguments}),), thought=thought)


def split_results(action: Parsed, observation: str) -> list[str]:
    """Each call's own result. A list that is refused as a whole has one error for all."""
    if action.is_list:
        try:
            results = _DECODER.raw_decode(observation)[0]  # feedback may follow it
        except (ValueError, RecursionError):
            results = None
        if isinstance(results, list) and len(results) == len(action.calls):
            return [json.dumps(result, ensure_ascii=False, separators=(",", ":")) for result in results]
    return [observation] * len(action.calls)


def as_action(parsed: Parsed) -> Action:
    """Calls without a fault, written out again."""
    calls: list[dict[str, Any]] = [{"name": call.name, "arguments": call.arguments} for call in parsed.calls]
    calls[0]["thought"] = parsed.thought
    return calls if parsed.is_list else calls[0]
