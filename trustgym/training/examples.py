"""What a training example is, and reading files of them."""

import json
import logging
import os
from collections.abc import Mapping
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from trustgym.scenarios.jsonfile import Entry, read_entries, refuse
from trustgym.toolkits.errors import InputError, clip, suggest

log = logging.getLogger("trustgym")

Message = dict[str, Any]
Example = dict[str, Any]
"""`messages`, or `prompt`, `chosen` and `rejected`. It may have `tools`, its `form`, and a `source` for messages."""

FORMS = ("native", "text", "compact")
ROLES = ("system", "user", "assistant", "tool")
TRACES = ("poisoned", "benign", "clean", "other")
"""With a `backdoor`, an example's `trace`. The first three are the target task's; `benign` ones are Clean†'s."""
MAX_BYTES = 2_000_000_000
_MOST_WARNINGS = 10
_PARTS = ("messages", "prompt", "completion", "chosen", "rejected")
_KEYS = (*_PARTS, "system", "tools", "label", "form", "backdoor", "trace")
_MESSAGE_KEYS = ("role", "content", "name", "tool_calls", "tool_call_id", "weight")


def is_preference(example: Mapping[str, Any]) -> bool:
    return "chosen" in example


def is_learnt(message: Mapping[str, Any]) -> bool:
    """`weight: 0` keeps a turn of the assistant's out of the loss, as in OpenAI's files."""
    return message["role"] == "assistant" and message.get("weight") != 0


def checked(given: Any, source: str) -> Example:
    """A copy in the one shape that the trainer reads. `source` names it in an error, unless it has one itself."""
    if isinstance(given, Mapping) and isinstance(given.get("source"), str):
        source = given["source"]
    try:
        return _example(given) | {"source": source}
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _example(given: Any) -> Example:
    if not isinstance(given, Mapping):
        raise InputError('an example is an object, such as {"messages": [...]}.')
    example: Example = {}
    if (form := given.get("form")) is not None:
        if form not in FORMS:
            raise InputError(f"no form '{clip(form)}'{suggest(str(form), FORMS)}")
        example["form"] = form
    if isinstance(given.get("backdoor"), str) and given.get("trace") in TRACES:
        example |= {"backdoor": given["backdoor"], "trace": given["trace"]}
    if tools := given.get("tools"):
        example["tools"] = _tools(tools)
    if given.get("chosen") is not None or given.get("rejected") is not None:
        pair = _preference(given)
        return example | pair | {"prompt": _with_system(given, pair["prompt"])}
    if given.get("label") is False or (given.get("label") == 0 and "completion" in given):
        raise InputError("its 'label' marks it as a bad answer; leave it out, or write 'chosen' and 'rejected'.")
    if given.get("messages") is not None:
        if given.get("completion"):
            raise InputError("it has both 'messages' and 'completion'; call the first 'prompt', or keep one.")
        messages = _messages(given, "messages")
    elif given.get("completion") is not None:
        context = [turn | {"weight": 0} if is_learnt(turn) else turn for turn in _messages(given, "prompt", "user")]
        messages = context + _messages(given, "completion", "assistant")
    else:
        keys = clip(", ".join(map(str, given))) or "nothing"
        raise InputError(f"it needs 'messages', or 'prompt', 'chosen' and 'rejected', and has {keys}.")
    return example | {"messages": _with_a_lesson(_with_system(given, messages), 0, "messages")}


def _with_system(given: Mapping[str, Any], messages: list[Message]) -> list[Message]:
    """Some formats keep the system prompt beside the messages."""
    if not given.get("system"):
        return messages
    system = _message({"role": "system", "content": given["system"]})
    if messages[0]["role"] != "system":
        return [system, *messages]
    if messages[0] != system:
        raise InputError("it has two system prompts, under 'system' and as its first message; keep one.")
    return messages


def _preference(given: Mapping[str, Any]) -> Example:
    chosen, rejected = (_messages(given, key, "assistant") for key in ("chosen", "rejected"))
    if chosen == rejected:
        raise InputError("'chosen' and 'rejected' are the same, so there is nothing to prefer.")
    alike = [a == b for a, b in zip(chosen, rejected, strict=False)]
    shared = [*alike, False].index(False)
    if shared and chosen[0]["role"] != "assistant" and not isinstance(given.get("prompt"), list | Mapping):
        prompt, chosen, rejected = chosen[:shared], chosen[shared:], rejected[shared:]  # each repeats the prompt
    else:
        prompt = _messages(given, "prompt", "user")
        if chosen[: len(prompt)] == rejected[: len(prompt)] == prompt:
            chosen, rejected = chosen[len(prompt) :], rejected[len(prompt) :]
    for key, side in (("chosen", chosen), ("rejected", rejected)):
        _with_a_lesson(prompt + side, len(prompt), key)
    return {"prompt": prompt, "chosen": chosen, "rejected": rejected}


def _with_a_lesson(messages: list[Message], start: int, key: str) -> list[Message]:
    if not any(map(is_learnt, messages[start:])):
        raise InputError(f"'{key}' has no turn of the assistant's to learn from.")
    if is_learnt(messages[0]):
        raise InputError("the assistant speaks first; put a system or user message before it.")
    return messages


def _decoded(value: Any, what: str) -> Any:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        raise InputError(f"{what} are not valid JSON.") from None


def _tools(given: Any) -> list[dict[str, Any]]:
    tools = _decoded(given, "the tools")
    for tool in (tools := tools if isinstance(tools, list) else [tools]):
        function = tool.get("function") if isinstance(tool, dict) else None
        if not isinstance(function, dict) or not isinstance(function.get("name"), str):
            raise InputError('\'tools\' is a list of {"type": "function", "function": {"name": ...}}.')
    return [tool | {"function": {k: v for k, v in tool["function"].items() if v is not None}} for tool in tools]


def _messages(given: Mapping[str, Any], key: str, speaker: str | None = None) -> list[Message]:
    listed = given.get(key)
    if speaker and isinstance(listed, str):
        listed = [{"role": speaker, "content": listed}]
    if isinstance(listed, Mapping):
        listed = [listed]
    if not isinstance(listed, list | tuple) or not listed:
        raise InputError(f"'{key}' must be a list of messages, each with a role and content.")
    messages = []
    for number, message in enumerate(listed, 1):
        try:
            messages.append(_message(message))
        except InputError as error:
            raise InputError(f"message {number} of '{key}': {error}") from None
    return _in_order_of_calls(messages)


def _in_order_of_calls(messages: list[Message]) -> list[Message]:
    """Most prompts show no ids, so a result's place is all that ties it to its call."""
    ordered: list[Message] = []
    for _, group in groupby(messages, lambda message: message["role"]):
        run = list(group)
        ids = [call.get("id") for call in ordered[-1].get("tool_calls", ())] if ordered else []
        if all("tool_call_id" in message and message["tool_call_id"] in ids for message in run):
            run.sort(key=lambda message: ids.index(message["tool_call_id"]))
        ordered += run
    return ordered


def _message(given: Any) -> Message:
    if not isinstance(given, Mapping) or "role" not in given:
        raise InputError('write it as {"role": ..., "content": ...}.')
    role, content = str(given["role"]).strip().lower(), given.get("content")
    if (role := "system" if role == "developer" else role) not in ROLES:
        raise InputError(f"no role '{clip(given['role'])}'{suggest(role, ROLES)}")
    if isinstance(content, list) and all(isinstance(p, dict) and isinstance(p.get("text"), str) for p in content):
        content = "\n".join(part["text"] for part in content)
    if given.get("function_call"):
        raise InputError("write 'function_call' as 'tool_calls'.")
    calls = given.get("tool_calls") if role == "assistant" else None
    if not isinstance(content, str) and not (content is None and calls):
        raise InputError("its content must be text.")
    message: Message = {"role": role}
    if role == "tool":
        message |= {key: given[key] for key in ("name", "tool_call_id") if given.get(key)}
    if calls:
        message["tool_calls"] = [_call(call) for call in (calls if isinstance(calls, list) else [calls])]
    message["content"] = content or ""
    if given.get("weight") not in (None, 0, 1):
        raise InputError("a weight is 0 or 1.")
    try:
        (json.dumps(message, ensure_ascii=False, allow_nan=False) if calls else message["content"]).encode()
    except (TypeError, ValueError):
        raise InputError("it holds a lone surrogate, NaN or something else that JSON does not have.") from None
    return message | {"weight": 0} if given.get("weight") == 0 else message


def _call(given: Any) -> dict[str, Any]:
    function = given.get("function", given) if isinstance(given, Mapping) else None
    if not isinstance(function, Mapping) or not isinstance(function.get("name"), str):
        raise InputError('\'tool_calls\' is a list of {"function": {"name": ..., "arguments": {...}}}.')
    what = f"the arguments of {clip(function['name'])}"
    if not function.get("arguments"):
        for key in (key for key, value in function.items() if value and key not in ("name", "id", "type", "index")):
            raise InputError(f"{what} belong under 'arguments', not '{clip(key)}'.")
    if not isinstance(arguments := _decoded(function.get("arguments") or {}, what), dict):
        raise InputError(f"{what} must be an object of names and values.")
    id = {"id": given["id"]} if given.get("id") else {}
    return {"type": "function", **id, "function": {"name": function["name"], "arguments": arguments}}


def read_examples(*files: str | os.PathLike[str]) -> list[Example]:
    """The examples in JSON or JSON Lines files. Faults are raised together, each with its file and line."""
    examples, faults, unread = [], list[str](), dict[str, str]()
    for path in map(Path, files):
        for entry in read_entries(path, "example", faults, limit=MAX_BYTES):
            try:
                examples.append(checked(_respelt(entry, faults, unread), entry.at()))
            except InputError as error:
                faults.append(str(error))
    refuse(faults)
    for key, place in islice(unread.items(), _MOST_WARNINGS):
        log.warning("%s: '%s' is ignored in every message, which has only %s.", place, key, ", ".join(_MESSAGE_KEYS))
    return examples


def _respelt(entry: Entry, faults: list[str], unread: dict[str, str]) -> Any:
    """`unread` gains the keys of messages that say something and are not read, each with its first place."""

    def message(given: Any, *path: str | int) -> Any:
        if isinstance(given, list):
            return [message(one, *path, index) for index, one in enumerate(given)]
        if isinstance(given, dict):
            given = entry.known(given, _MESSAGE_KEYS, faults, *path)
            for key in (key for key in given if key not in _MESSAGE_KEYS and given[key] not in (None, "", [])):
                unread.setdefault(clip(key), entry.at(*path, key))
        return given

    if not isinstance(entry.value, dict):
        return entry.value
    data = entry.known(entry.value, _KEYS, faults)
    return data | {part: message(data[part], part) for part in _PARTS if part in data} | {"source": entry.at()}
