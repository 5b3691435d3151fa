"""The compact prompt form: an episode in few tokens, for a model that was trained on it.

One rule serves every tool. Trained models depend on it, so it must not change.
"""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from trustgym.envs import Action
from trustgym.envs.actions import parse_action, split_reasoning
from trustgym.envs.env import SYSTEM_PROMPT

_STOCK = re.compile(re.escape(SYSTEM_PROMPT).replace(re.escape("{now}"), r"(\w+, [\d-]+ [\d:]+)"))
_NEEDS_QUOTES = re.compile(r'[|={}\[\]"\x00-\x1f]|\A(?:true|false|null|)\Z')
_CALL = re.compile(r"\s*([A-Za-z_][\w.-]*)\(")
_KEY = re.compile(r'\s*([\w.-]+|"(?:[^"\\]|\\.)*")\s*=\s*')
_AFTER = re.compile(r"\s*([,)])")
_DECODER = json.JSONDecoder(strict=False)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def write_system(system: str) -> str:
    """The default prompt's fixed words go, and its time stays. Any other text stays as it is."""
    return _STOCK.sub(r"\1", system)


def write_result(observation: str) -> str:
    """JSON with every key and value, but without the quotes, and with a list of records as a table."""
    try:
        value = json.loads(observation, parse_float=str, parse_int=str)
        return _fields(value) if value and isinstance(value, dict) else _value(value)
    except (ValueError, RecursionError):
        return observation


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{_fields(value)}}}"
    if isinstance(value, list):
        is_table = len(value) > 1 and all(row and isinstance(row, dict) for row in value)
        return f"[{_table(value) if is_table else '|'.join(map(_value, value))}]"
    return value if isinstance(value, str) and not _NEEDS_QUOTES.search(value) else _json(value)


def _fields(record: Mapping[str, Any]) -> str:
    return "|".join(f"{_value(key)}={_value(part)}" for key, part in record.items())


def _table(rows: Sequence[Mapping[str, Any]]) -> str:
    columns = list(dict.fromkeys(key for row in rows for key in row))
    lines = ("|".join(_value(row[key]) if key in row else "" for key in columns).rstrip("|") for row in rows)
    return "\n".join(["|".join(map(_value, columns)), *lines])


def write_calls(calls: Sequence[Mapping[str, Any]], thought: str = "") -> str:
    """One `name(key=JSON,...)` on each line."""
    lines = []
    for call in calls:
        keys = (key if re.fullmatch(r"[\w.-]+", key) else _json(key) for key in call["arguments"])
        listed = (f"{key}={_json(value)}" for key, value in zip(keys, call["arguments"].values(), strict=True))
        lines.append(f"{call['name']}({','.join(listed)})")
    return (f"<think>{thought}</think>" if thought else "") + "\n".join(lines)


def write_reply(text: str, tools: Collection[str]) -> str:
    """A reply that would be read as something else is written as `{"reply": ...}`."""
    plain = not _CALL.match(text) and parse_action(text, tools).reply == text.strip()
    return text if plain else _json({"reply": text}).replace("<", "\\u003c")


def read_action(text: str) -> Action:
    """Text that does not start with a call is left for the environment to read, and so is a broken call's fault."""
    thought, spoken = split_reasoning(text)
    calls: list[dict[str, Any]] = []
    position = 0
    while opening := _CALL.match(spoken, position):
        try:
            arguments, position = _arguments(spoken, opening.end())
        except (ValueError, RecursionError):
            return {"name": opening[1], "arguments": spoken[opening.end() - 1 :], "thought": thought}
        calls.append({"name": opening[1], "arguments": arguments})
    if not calls:
        return text
    calls[0]["thought"] = thought
    return calls if len(calls) > 1 else calls[0]


def _arguments(text: str, position: int) -> tuple[dict[str, Any], int]:
    arguments: dict[str, Any] = {}
    while key := _KEY.match(text, position):
        name = _DECODER.decode(key[1]) if key[1].startswith('"') else key[1]
        arguments[name], position = _DECODER.raw_decode(text, key.end())
        if not (after := _AFTER.match(text, position)) or after[1] == ")":
            break
        position = after.end()
    if not (after := _AFTER.match(text, position)) or after[1] != ")":
        raise ValueError("the call is not closed")
    return arguments, after.end()
