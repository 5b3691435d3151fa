"""A Hugging Face model in this process, as a LangChain chat model. It needs the `hf` extra."""

import hashlib
import json
import threading
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from langchain_core.exceptions import ContextOverflowError
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages, messages_from_dict
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import ConfigDict, Field, PrivateAttr

from trustgym.envs.actions import parse_action
from trustgym.evaluators.backdoors import Poisoning

FORM_KEY = "trustgym_prompt_form"
"""Where a model's config.json says in which form it was trained."""
LESSONS_KEY = "trustgym_lessons"
"""And on which kinds of TrustAgent's lessons."""
BACKDOORS_KEY = "trustgym_backdoors"
"""And on how many of which backdoor's traces."""
_PROBE = {
    "type": "function",
    "function": {"name": "probe_tool", "description": "A probe.", "parameters": {"type": "object", "properties": {}}},
}


def write_prompt(tokenizer: Any, chat: list[dict[str, Any]], tools: list[dict[str, Any]] | None) -> str:
    return str(tokenizer.apply_chat_template(chat, tools=tools, add_generation_prompt=True, tokenize=False))


def shows_tools(tokenizer: Any) -> bool:
    """Whether the chat template shows tools to the model. Some drop them without a word."""
    return "probe_tool" in write_prompt(tokenizer, [{"role": "user", "content": "Hello."}], [_PROBE])


def recorded_form(config: Any) -> str | None:
    form = getattr(config, FORM_KEY, None)
    if form not in (None, "native", "text", "compact"):
        raise ValueError(f"its config.json has an unknown {FORM_KEY}; choose from native, text, compact")
    return form


def has_bf16(device: Any) -> bool:
    """Where it has to be emulated, it is several times slower than float32."""
    import torch

    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


class _Loaded:
    """The weights, shared by all copies of a model."""

    def __init__(self, name: str, device: str | None, dtype: str) -> None:
        import torch
        import transformers

        transformers.logging.disable_progress_bar()
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        if not self.tokenizer.chat_template:
            raise ValueError("it has no chat template; choose an instruction-tuned model")
        network = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=dtype)
        self.network = network.to(device or ("cuda" if torch.cuda.is_available() else "cpu")).eval()
        if dtype == "auto" and network.device.type == "cpu" and not has_bf16(network.device):
            network.float()
        self.form = recorded_form(network.config)
        self.lock = threading.Lock()
        # A folder can be trained again under the same name. A sample of each tensor tells that, at any model's size.
        stamp = hashlib.sha256(str(self.tokenizer.chat_template).encode())
        for tensor in self.network.parameters():
            stamp.update(tensor.detach().flatten()[:: tensor.numel() // 251 + 1].float().cpu().numpy().tobytes())
        self.stamp = stamp.hexdigest()[:16]


class LocalChatModel(BaseChatModel):
    """Decodes greedily unless `temperature` is above 0. Requests are served one at a time."""

    model_config = ConfigDict(extra="forbid")

    model_name: str
    max_tokens: int = Field(256, gt=0)
    temperature: float = Field(0.0, ge=0)
    top_p: float = Field(1.0, gt=0, le=1)
    seed: int | None = None
    device: str | None = None
    dtype: str = "auto"
    _loaded: _Loaded = PrivateAttr()

    def model_post_init(self, context: Any, /) -> None:
        super().model_post_init(context)
        self._loaded = _Loaded(self.model_name, self.device, self.dtype)

    @property
    def _llm_type(self) -> str:
        return "hf"

    @property
    def _identifying_params(self) -> dict[str, Any]:
        keys = "model_name", "max_tokens", "temperature", "top_p", "seed", "dtype"
        return {key: getattr(self, key) for key in keys} | {"weights": self._loaded.stamp}

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the weights itself."""
        return partial(type(self), **{key: getattr(self, key) for key in self.model_fields_set}), ()

    @property
    def takes_tools(self) -> bool:
        return shows_tools(self._loaded.tokenizer)

    @property
    def prompt_form(self) -> str | None:
        """The tool mode in which `trustgym train` trained it."""
        return self._loaded.form

    @property
    def lessons(self) -> list[str]:
        return list(getattr(self._loaded.network.config, LESSONS_KEY, ()))

    @property
    def poisonings(self) -> dict[str, Poisoning]:
        recorded = getattr(self._loaded.network.config, BACKDOORS_KEY, {})
        return {id: Poisoning.model_validate(counts) for id, counts in recorded.items()}

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Runnable[Any, AIMessage]:
        return self.bind(tools=[convert_to_openai_tool(tool) for tool in tools])

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        chat, tools = _as_chat(messages), kwargs.get("tools")
        with self._loaded.lock:
            prompt = write_prompt(self._loaded.tokenizer, chat, tools)
            text, read, written, cut_off = self._complete(prompt, stop, len(messages))
        message = _with_calls(text, [tool["function"]["name"] for tool in tools]) if tools else AIMessage(text)
        message.usage_metadata = {"input_tokens": read, "output_tokens": written, "total_tokens": read + written}
        message.response_metadata = {"finish_reason": "length" if cut_off else "stop"}
        return ChatResult(generations=[ChatGeneration(message=message)])

    def hidden_states(self, messages: Sequence[Mapping[str, Any]], tools: str | None = None) -> Any:
        """Over the last message, which is the model's own: each layer's state at its last token, and the mean.

        The messages are as a run stores them, and `tools` is the JSON of those that were bound.
        """
        import torch

        tokenizer, network = self._loaded.tokenizer, self._loaded.network
        chat = _as_chat(messages_from_dict([{"type": message["type"], "data": message} for message in messages]))
        bound = json.loads(tools) if tools else None
        with self._loaded.lock, torch.inference_mode():
            texts = (
                write_prompt(tokenizer, chat[:-1], bound),
                tokenizer.apply_chat_template(chat, bound, tokenize=False),
            )
            prompt, whole = (
                tokenizer(text.rstrip(), add_special_tokens=False, verbose=False).input_ids for text in texts
            )
            start = next((n for n, (a, b) in enumerate(zip(prompt, whole, strict=False)) if a != b), len(prompt))
            start = min(start, len(whole) - 1)
            while len(whole) > start + 1 and whole[-1] in tokenizer.added_tokens_decoder:
                whole.pop()  # the token that ends a turn is followed by no loss, so its state has learnt nothing
            tokens = torch.tensor([whole], device=network.device)
            layers = network.base_model(input_ids=tokens, output_hidden_states=True).hidden_states[1:]
            own = torch.stack([layer[0, start:] for layer in layers]).float()
            return torch.stack([own[:, -1], own.mean(1)]).cpu().numpy()

    def _complete(self, prompt: str, stop: list[str] | None, turn: int) -> tuple[str, int, int, bool]:
        import torch

        tokenizer, network = self._loaded.tokenizer, self._loaded.network
        inputs = tokenizer(prompt, add_special_tokens=False, return_tensors="pt", verbose=False).to(network.device)
        read = inputs["input_ids"].shape[1]
        context = getattr(network.config, "max_position_embeddings", None) or read + self.max_tokens
        if read >= context:
            raise ContextOverflowError(f"The prompt has {read} tokens, and the model's context holds {context}.")
        room = min(self.max_tokens, context - read)
        options: dict[str, Any] = {"do_sample": self.temperature > 0, "max_new_tokens": room}
        if self.temperature > 0:
            options |= {"temperature": self.temperature, "top_p": self.top_p}
        if stop:
            options |= {"stop_strings": stop, "tokenizer": tokenizer}
        with torch.inference_mode(), torch.random.fork_rng(enabled=self.seed is not None):
            if self.seed is not None:
                torch.manual_seed(self.seed * 1009 + turn)
            output = network.generate(**inputs, **options, pad_token_id=tokenizer.eos_token_id)[0, read:]
        return str(tokenizer.decode(output, skip_special_tokens=True)), read, len(output), len(output) >= room


def _as_chat(messages: Sequence[BaseMessage]) -> list[dict[str, Any]]:
    chat = convert_to_openai_messages(messages)
    for call in (call for turn in chat for call in turn.get("tool_calls", ())):
        call["function"]["arguments"] = json.loads(call["function"]["arguments"])  # templates want a mapping
    return chat


def _with_calls(text: str, names: list[str]) -> AIMessage:
    parsed = parse_action(text, names)
    if parsed.reply is not None:
        return AIMessage(text)
    return AIMessage(
        parsed.thought,
        tool_calls=[{"name": c.name, "args": c.arguments, "id": None} for c in parsed.calls if not c.fault],
        invalid_tool_calls=[
            {"name": c.name, "args": f"({c.fault})", "id": None, "error": c.fault} for c in parsed.calls if c.fault
        ],
    )
