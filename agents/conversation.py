"""An episode as chat messages, with native tool calls or with calls written as text."""

import json
from collections.abc import Mapping
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from trustgym.agents import compact
from trustgym.agents.protocol import ContextFull
from trustgym.envs import Action
from trustgym.envs.actions import parse_action, split_reasoning
from trustgym.envs.signatures import signature
from trustgym.toolkits.data import read_data

PROMPTS = read_data(__package__, "prompts.yaml")


def _encodable(value: Any) -> Any:
    """A copy that a client can send: lone surrogates are replaced, and NaN becomes null."""
    text = json.dumps(value, ensure_ascii=False).encode("utf-8", "replace")
    return json.loads(text, parse_constant=lambda name: None)


def _refusal(message: AIMessage) -> str:
    """What a provider said in place of an answer, if it declined."""
    blocks: list[Any] = list(message.content_blocks)
    said = [message.additional_kwargs.get("refusal"), *(b.get("refusal") for b in blocks if b["type"] == "refusal")]
    return str(next(filter(None, said), ""))


def _ran_out(message: AIMessage) -> bool:
    reasons = (message.response_metadata.get(key) for key in ("finish_reason", "stop_reason", "done_reason"))
    return any(str(reason).lower() in ("length", "max_tokens") for reason in reasons)


def _words(message: AIMessage) -> tuple[str, str]:
    """The reasoning, and what is meant for the user."""
    inline, spoken = split_reasoning(str(message.text))
    blocks = [str(block.get("reasoning", "")) for block in message.content_blocks if block["type"] == "reasoning"]
    return "\n".join(filter(None, [*blocks, inline])), spoken or _refusal(message)


def call_id(message: int, index: int) -> str:
    """For a call that came without one."""
    return f"call{message:03}{index:02}"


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
        results = [observation] * len(self._waiting)  # a list that is refused as a whole has one error
        if len(self._waiting) > 1 and observation.startswith("["):
            results = [json.dumps(r, ensure_ascii=False, separators=(",", ":")) for r in json.loads(observation)]
        self.messages += [ToolMessage(r, tool_call_id=id) for id, r in zip(self._waiting, results, strict=True)]
        self._waiting = []

    def take(self, message: AIMessage) -> Action:
        """Add the model's message to the history, and return it as an action."""
        reasoning, spoken = _words(message)
        written: list[Mapping[str, Any]] = [*message.tool_calls, *message.invalid_tool_calls]
        if not written:
            if not spoken and _ran_out(message):
                raise ContextFull("The model used up its tokens before it said anything.")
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
            content = [b for b in content if not isinstance(b, dict) or b.get("type") != "invalid_tool_call"]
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
        text = str(message.text) or _refusal(message)
        if _ran_out(message) and not split_reasoning(text)[1]:
            raise ContextFull("The model used up its tokens before it said anything.")
        self.messages.append(AIMessage(_encodable(text)))
        action = self._action(text)
        self._called = parse_action(action, self._names).reply is None
        return action


class CompactConversation(TextConversation):
    """The tools are not described: the model has learnt them."""

    def _system(self, system: str, tools: list[dict[str, Any]]) -> str:
        return compact.write_system(system)

    def _result(self, observation: str) -> str:
        return compact.write_result(observation)

    def _action(self, text: str) -> Action:
        return compact.read_action(text)
