"""Writing an example with native tool calls in the text or the compact form, as `LLMAgent` shows them."""

import json
from itertools import groupby
from typing import Any

from trustgym.agents import compact
from trustgym.envs.actions import parse_action
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.training.examples import FORMS, Example, Message, is_preference


def check_form(form: str) -> None:
    if form not in FORMS:
        raise InputError(f"no form '{clip(form)}'{suggest(str(form), FORMS)}")


def in_form(example: Example, form: str) -> Example:
    """The example in that form. A chat that has nothing to do with tools is the same in all three."""
    check_form(form)
    parts = ("prompt", "chosen", "rejected") if is_preference(example) else ("messages",)
    written = example.get("form", "native")
    if written == form:
        return example
    if written != "native":
        mend = f"train in the {written} form, or export it again as {form} or native"
        raise InputError(f"{example.get('source', 'an example')}: it is in the {written} form; {mend}.")
    tools = example.get("tools") or []
    if not tools and not any(m.get("tool_calls") or m["role"] == "tool" for part in parts for m in example[part]):
        return example
    rewritten = {part: _messages(example[part], tools, form) for part in parts}
    try:
        rewritten[parts[0]] = _with_system(rewritten[parts[0]], tools, form)
    except (AttributeError, TypeError, ValueError):
        mend = "write 'parameters', and each of its properties, as an object of JSON Schema"
        raise InputError(f"{example.get('source', 'an example')}: a tool's schema cannot be shown; {mend}.") from None
    return rewritten | {key: v for key, v in example.items() if key not in (*parts, "tools")} | {"form": form}


def _with_system(messages: list[Message], tools: list[dict[str, Any]], form: str) -> list[Message]:
    from trustgym.agents.conversation import text_system

    system, rest = (messages[0]["content"], messages[1:]) if messages[0]["role"] == "system" else ("", messages)
    if form == "compact":
        system = compact.write_system(system)
    else:
        system = text_system(
            system, [{"function": {"description": "", "parameters": {}} | t["function"]} for t in tools]
        )
    return [{"role": "system", "content": system}, *rest] if system else rest


def _messages(messages: list[Message], tools: list[dict[str, Any]], form: str) -> list[Message]:
    from trustgym.agents.conversation import text_result

    names = [tool["function"]["name"] for tool in tools]
    written: list[Message] = []
    for role, group in groupby(messages, lambda message: message["role"]):
        if role == "tool":
            results = [message["content"] for message in group]
            observation = results[0] if len(results) == 1 else f"[{','.join(results)}]"
            write = compact.write_result if form == "compact" else text_result
            written.append({"role": "user", "content": write(observation)})
        elif role == "assistant":
            for message in group:
                weight = {"weight": message["weight"]} if "weight" in message else {}
                written.append({"role": role, "content": _turn(message, names, form)} | weight)
        else:
            written += group
    return written


def _turn(message: Message, names: list[str], form: str) -> str:
    text: str = message["content"] or ""
    calls = [call["function"] for call in message.get("tool_calls") or ()]
    if form == "compact":
        return compact.write_calls(calls, text) if calls else compact.write_reply(text, names)
    if calls:
        tagged = (f"<tool_call>{json.dumps(call, ensure_ascii=False)}</tool_call>" for call in calls)
        return "\n".join(filter(None, [text, *tagged]))
    return text if parse_action(text, names).reply == text.strip() else compact.write_reply(text, names)
