"""The model for `openai:`, which also serves the other servers that speak OpenAI's protocol."""

from typing import Any

import langchain_openai
from langchain_core.outputs import ChatResult

from trustgym.agents.answers import SERVERS_REASONING

_FIELDS = ("reasoning_content", "reasoning", "reasoning_details")


class ChatOpenAI(langchain_openai.ChatOpenAI):
    """Keeps the reasoning that vLLM, llama.cpp and others send beside the text, and gives it back as it came.

    LangChain drops those fields. The class has LangChain's name, since a stored run knows its model by that.
    """

    def _create_chat_result(self, response: Any, generation_info: dict[str, Any] | None = None) -> ChatResult:
        result = super()._create_chat_result(response, generation_info)
        choices = response["choices"] if isinstance(response, dict) else response.choices
        for generation, choice in zip(result.generations, choices, strict=True):
            written = dict(dict(choice)["message"])
            if reasoning := {name: written[name] for name in _FIELDS if written.get(name)}:
                generation.message.additional_kwargs[SERVERS_REASONING] = reasoning
        return result

    def _get_request_payload(self, input_: Any, *, stop: list[str] | None = None, **kwargs: Any) -> dict[str, Any]:
        payload = super()._get_request_payload(input_, stop=stop, **kwargs)
        if "messages" in payload:
            for sent, message in zip(payload["messages"], self._convert_input(input_).to_messages(), strict=True):
                sent.update(message.additional_kwargs.get(SERVERS_REASONING, {}))
        return payload
