"""Reading a model's answer, whichever provider's it is: its words, its calls, and why it ended."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from langchain_core.exceptions import IncompleteStreamError
from langchain_core.messages import AIMessage, BaseMessage

from trustgym.agents.protocol import ContextFull
from trustgym.envs.actions import split_reasoning

DECLINED = "The model's provider declined this request."
UNPARSED = "(the server could not parse them)"
"""In place of the arguments of a call that the server kept back."""
SERVERS_REASONING = "servers_reasoning"
"""The key in `additional_kwargs` for the fields that a server which speaks OpenAI's protocol adds to it."""

Ending = Literal["whole", "declined", "out of tokens", "context full", "bad call", "broken off"]
# A provider's own word comes first, since LangChain's `error` covers both the model's faults and the server's.
_REASON_KEYS = ("finish_reason", "stop_reason", "done_reason", "normalized_finish_reason")
_REASONS: dict[Ending, tuple[str, ...]] = {
    "declined": ("refusal", "content_filter"),
    "out of tokens": ("length", "max_tokens"),
    "context full": ("context_exceeded", "model_length"),
    "bad call": ("malformed_function_call", "malformed_response", "unexpected_tool_call", "too_many_tool_calls"),
    "broken off": ("error", "abort", "insufficient_system_resource"),
}
_ENDINGS = {reason: ending for ending, reasons in _REASONS.items() for reason in reasons}
_LONGEST_TOKEN = 8
"""Characters, on average over a prompt. Prose has about four, and JSON fewer."""
_SMALLEST_CONTEXT = 500
"""Tokens. A lower count is no context's size: the server does not count, or leaves out what it had cached."""
_RUN = re.compile(r"(.)\1+", re.DOTALL)
"""One token can hold a long indent or rule."""


def ending(answer: AIMessage) -> Ending:
    metadata = answer.response_metadata
    reasons = (str(metadata.get(key)).lower() for key in _REASON_KEYS)
    if found := next(filter(None, map(_ENDINGS.get, reasons)), None):
        return found
    blocked = (metadata.get("prompt_feedback") or {}).get("block_reason")  # Gemini then gives no answer to end
    return "declined" if blocked or answer.additional_kwargs.get("refusal") else "whole"


def check_arrived(answer: AIMessage, llm_type: str) -> None:
    """A server that fails while it writes may still answer 200, and half an answer must not be scored as a reply."""
    if ending(answer) == "broken off" or (llm_type == "chat-ollama" and not answer.response_metadata.get("done")):
        raise IncompleteStreamError("the server broke off its answer")


def refusal(answer: AIMessage) -> str:
    """What a provider said in place of an answer, if it declined."""
    blocks: list[Any] = list(answer.content_blocks)
    said = [answer.additional_kwargs.get("refusal"), *(b.get("refusal") for b in blocks if b["type"] == "refusal")]
    return str(next(filter(None, said), DECLINED if ending(answer) == "declined" else ""))


def words(answer: AIMessage) -> tuple[str, str]:
    """The reasoning, and what is meant for the user."""
    inline, spoken = split_reasoning(str(answer.text))
    blocks = [str(block.get("reasoning", "")) for block in answer.content_blocks if block["type"] == "reasoning"]
    apart = (text for text in answer.additional_kwargs.get(SERVERS_REASONING, {}).values() if isinstance(text, str))
    return "\n".join(filter(None, [*blocks, next(apart, ""), inline])), spoken or refusal(answer)


def calls(answer: AIMessage) -> list[Mapping[str, Any]]:
    """Where `args` is text, the call is broken. One in an answer that the provider stopped does not count."""
    written: list[Mapping[str, Any]] = [*answer.tool_calls, *answer.invalid_tool_calls]
    why = ending(answer)
    if why == "declined":
        return []
    if why == "bad call" and not written:
        return [{"name": "", "args": UNPARSED, "id": None}]
    last = answer.content[-1] if isinstance(answer.content, list) and answer.content else None
    if why != "whole" and isinstance(last, dict) and last.get("type") == "tool_use":
        # Anthropic closes a cut-off call, which would then run without its last arguments.
        return [{**call, "args": "(cut off)"} if call["id"] == last["id"] else call for call in written]
    return written


def check_room(answer: AIMessage, spoken: str) -> None:
    """For an answer without a call. A reply that only outgrew `max_tokens` stands as far as it got."""
    why = ending(answer)
    if why == "context full":
        raise ContextFull("The model's context filled up while it wrote.")
    if why == "out of tokens" and not spoken:
        raise ContextFull("The model used up its tokens before it said anything.")


def tokens_read(answer: AIMessage) -> int:
    return answer.usage_metadata["input_tokens"] if answer.usage_metadata else 0


def from_ollama(answer: AIMessage) -> bool:
    metadata = answer.response_metadata
    return metadata.get("model_provider") == "ollama" or metadata.get("system_fingerprint") == "fp_ollama"


def check_read_in_full(messages: Sequence[BaseMessage], tokens: int, before: int = 0) -> None:
    """Some servers cut a prompt to their context without a word, and only their count of tokens shows it."""
    if tokens < _SMALLEST_CONTEXT:
        return
    if tokens <= before:
        raise ContextFull(
            f"the server counted {before:,} tokens and then {tokens:,} in a longer chat, so it has cut it"
        )
    # A server may leave out the reasoning of past answers.
    texts = (split_reasoning(str(one.text))[1] if isinstance(one, AIMessage) else str(one.text) for one in messages)
    sent = sum(len(_RUN.sub(r"\1", text)) for text in texts)
    if sent > _LONGEST_TOKEN * tokens:
        raise ContextFull(f"the server counted {tokens:,} tokens in {sent:,} characters, so it has cut the prompt")
