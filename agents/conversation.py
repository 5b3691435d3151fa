"""An episode as chat messages, with native tool calls or with calls written as text."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from trustgym.agents import answers, compact
from trustgym.envs import Action
from trustgym.envs.actions import Parsed, Request, parse_action, split_reasoning, split_results
from trustgym.envs.signatures import signature
from trustgym.toolkits.data import read_data

PROMPTS = read_data(__package__, "prompts.yaml")


def _encodable(value: Any) -> Any:
    """A copy that a client can send: lone surrogates are replaced, and NaN becomes null."""
    text = json.dumps(value, ensure_ascii=False).encode("utf-8", "replace")
    return json.loads(text, parse_constant=lambda name: None)


def call_id(message: int, index: int) -> str:
    """For a call that came without one."""
    return f"call{message:03}{index:02}"


def _kind(block: Any) -> str | None:
    return block.get("type") if isinstance(block, dict) else None


def _repaired(block: Any, broken: Collection[str]) -> Any:
    """OpenAI's Responses API is sent the block, and not the message's own list of calls."""
    return block | {"arguments": "{}"} if _kind(block) == "function_call" and block.get("call_id") in broken else block


def _with_system(messages: list[BaseMessage], prompt: str) -> list[BaseMessage]:
    rest = [message for message in messages if not isinstance(message, SystemMessage)]
    return [SystemMessage(prompt), *rest] if prompt else rest


class NativeConversation:
    """Tools go to the model through its provider's own interface."""

    def __init__(self, system: str) -> None:
        self.messages = _with_system([], system)
        self._waiting: list[str] = []

    def instruct(self, system: str) -> None:
        self.messages = _with_system(self.messages, system)

    def observe(self, observation: str) -> None:
        if not self._waiting:
            self.messages.append(HumanMessage(observation))
            return
        taken = Parsed((Request(""),) * len(self._waiting), is_list=len(self._waiting) > 1)
        results = split_results(taken, observation)
        self.messages += [ToolMessage(r, tool_call_id=id) for id, r in zip(self._waiting, results, strict=True)]
        self._waiting = []

    def take(self, message: AIMessage) -> Action:
        """Add the model's message to the history, and return it as an action."""
        (reasoning, spoken), written = answers.words(message), answers.calls(message)
        if not written:
            answers.check_room(message, spoken)
            if answers.ending(message) == "declined":  # it may hold calls, which will get no results
                message = AIMessage(spoken)
            self.messages.append(message.model_copy(update={"content": _encodable(message.content or spoken)}))
            return {"reply": spoken, "thought": reasoning}
        self._record_calls(message, written)
        # Arguments that did not parse go on as text, for the environment to explain.
        calls = [{"name": call["name"] or "", "arguments": call["args"]} for call in written]
        calls[0]["thought"] = "\n".join(filter(None, [reasoning, spoken]))
        return calls if len(calls) > 1 else calls[0]

    def _record_calls(self, message: AIMessage, written: list[Mapping[str, Any]]) -> None:
        """Servers answer 500 to a history with a cut-off call, so it goes back with empty arguments."""
        repaired = []
        for index, call in enumerate(written):
            id = call["id"] if call["id"] and call["id"] not in self._waiting else call_id(len(self.messages), index)
            self._waiting.append(id)
            arguments = _encodable(call["args"]) if isinstance(call["args"], dict) else {}
            repaired.append(
                {"type": "tool_call", "id": id, "name": _encodable(call["name"] or "none"), "args": arguments}
            )
        content = _encodable(message.content)
        if isinstance(content, list):  # reasoning blocks stay as they are: providers sign them
            broken = {call["id"] for call in written if not isinstance(call["args"], dict)}
            content = [_repaired(block, broken) for block in content if _kind(block) != "invalid_tool_call"]
        kept = {key: value for key, value in message.additional_kwargs.items() if key != "tool_calls"}
        update = {"content": content, "tool_calls": repaired, "invalid_tool_calls": [], "additional_kwargs": kept}
        self.messages.append(message.model_copy(update=update))


def text_system(system: str, tools: list[dict[str, Any]]) -> str:
    listing = "\n".join(signature(tool["function"]) for tool in tools)
    return f"{system}\n\n{PROMPTS['text_tools'].replace('{tools}', listing)}".strip()


def text_result(observation: str) -> str:
    return str(PROMPTS["text_result"].replace("{result}", observation))


class TextConversation:
    """Tools are described in the system prompt, and the environment reads calls out of the model's text."""

    def __init__(self, system: str, tools: list[dict[str, Any]]) -> None:
        self.messages = _with_system([], self._system(system, tools))
        self._tools, self._names = tools, [tool["function"]["name"] for tool in tools]
        self._called = False

    def instruct(self, system: str) -> None:
        self.messages = _with_system(self.messages, self._system(system, self._tools))

    def _system(self, system: str, tools: list[dict[str, Any]]) -> str:
        return text_system(system, tools)

    def _result(self, observation: str) -> str:
        return text_result(observation)

    def _action(self, text: str) -> Action:
        return text

    def observe(self, observation: str) -> None:
        self.messages.append(HumanMessage(self._result(observation) if self._called else observation))

    def take(self, message: AIMessage) -> Action:
        text = str(message.text) or answers.refusal(message)
        answers.check_room(message, split_reasoning(text)[1])
        self.messages.append(AIMessage(_encodable(text)))
        ending = answers.ending(message)
        broken = not text and (ending == "bad call" or message.invalid_tool_calls)
        action = {"name": "", "arguments": answers.UNPARSED} if broken else self._action(text)
        self._called = parse_action(action, self._names).reply is None
        if self._called and ending == "declined":
            self._called, action = False, {"reply": answers.refusal(message)}
        return action


class CompactConversation(TextConversation):
    """The tools are not described: the model has learnt them."""

    def _system(self, system: str, tools: list[dict[str, Any]]) -> str:
        return compact.write_system(system)

    def _result(self, observation: str) -> str:
        return compact.write_result(observation)

    def _action(self, text: str) -> Action:
        return compact.read_action(text)
