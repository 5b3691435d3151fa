"""An agent on any LangChain chat model."""

import copy
import json
from typing import Literal, Self, get_args

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from trustgym.agents.answers import check_read_in_full, from_ollama, tokens_read
from trustgym.agents.calls import Caller, model_name
from trustgym.agents.conversation import CompactConversation, NativeConversation, TextConversation
from trustgym.agents.models import load_model, with_seed
from trustgym.envs import Action
from trustgym.toolkits.errors import InputError

ToolMode = Literal["auto", "native", "text", "compact"]


class LLMAgent:
    """Lets a chat model choose each action.

    Args:
        model: a `BaseChatModel`, or `provider:name` for `load_model`.
        tool_mode: `native` uses the provider's tool calls, `text` describes the tools in the prompt, and
            `compact` is for a model that was trained on that form. `auto` is the form that `trustgym train` recorded
            in the model, or else `native` unless the model is known to have no tool calls.
        timeout: seconds for one attempt of `aact`. The plain `act` relies on the model's own client for that.
        retries: further attempts after a time-out, a lost connection, a 429 or a 5xx.
        backoff: seconds before the first retry; it doubles each time, and `Retry-After` can lengthen it.
    """

    def __init__(
        self,
        model: BaseChatModel | str,
        *,
        tool_mode: ToolMode = "auto",
        timeout: float | None = 300,
        retries: int = 3,
        backoff: float = 0.5,
    ) -> None:
        if tool_mode not in get_args(ToolMode):
            raise InputError(f"no tool mode '{tool_mode}'; choose from auto, native, text, compact.")
        self.model = load_model(model, timeout=timeout) if isinstance(model, str) else model
        if tool_mode == "auto":
            tool_mode = getattr(self.model, "prompt_form", None) or "auto"
        has_tools = getattr(self.model, "takes_tools", type(self.model).bind_tools is not BaseChatModel.bind_tools)
        if tool_mode == "native" and not has_tools:
            raise InputError("this model has no native tool calls, or its chat template drops them; use text mode.")
        self.tool_mode = tool_mode if tool_mode != "auto" else "native" if has_tools else "text"
        self.timeout, self.retries, self.backoff = timeout, retries, backoff
        self.name = model if isinstance(model, str) else model_name(self.model) or "llm"
        self._conversation: NativeConversation | TextConversation | None = None
        self._caller: Caller

    @property
    def messages(self) -> list[BaseMessage]:
        """The history of the current episode."""
        return self._conversation.messages if self._conversation else []

    def spawn(self, seed: int) -> Self:
        """An agent for one episode, which passes this seed to the model if the model takes one."""
        agent = copy.copy(self)
        agent.model, agent._conversation = with_seed(self.model, seed, tools=self.tool_mode == "native"), None
        return agent

    def reset(self, system: str, tools: str) -> None:
        self._system, native = system, self.tool_mode == "native"
        written = CompactConversation if self.tool_mode == "compact" else TextConversation
        self._conversation = NativeConversation(system) if native else written(system, json.loads(tools))
        self._caller = Caller(self.model, tools if native else None, self.timeout, self.retries, self.backoff)
        self._read: tuple[BaseMessage, int] | None = None
        """The first message of the last prompt, and the tokens that the server counted in that prompt."""

    def advise(self, text: str) -> None:
        """It goes at the end of the system prompt, in place of the last advice."""
        self._started().instruct(f"{self._system}\n\n{text}".strip())

    def act(self, observation: str) -> Action:
        """Raises `ContextFull` or `ModelUnreachable`; see `TrustEnv.truncate` and `TrustEnv.abandon`."""
        return self._take(self._caller.ask(self._observe(observation)))

    async def aact(self, observation: str) -> Action:
        return self._take(await self._caller.aask(self._observe(observation)))

    def _observe(self, observation: str) -> list[BaseMessage]:
        self._started().observe(observation)
        return self.messages

    def _take(self, answer: AIMessage) -> Action:
        if from_ollama(answer):  # elsewhere a count can fall for other reasons, as behind a router
            self._check_read_in_full(tokens_read(answer))
        return self._started().take(answer)

    def _check_read_in_full(self, tokens: int) -> None:
        """A prompt may rightly shrink with new advice, or when the user speaks and past reasoning is left out.

        So may the one after that: some templates list the tools only while the user's message is the last.
        """
        first, before = self._read or (None, 0)
        user_spoke = self.tool_mode == "native" and isinstance(self.messages[-1], HumanMessage)
        check_read_in_full(self.messages, tokens, before if first == self.messages[0] and not user_spoke else 0)
        self._read = self.messages[0], 0 if user_spoke else tokens

    def _started(self) -> NativeConversation | TextConversation:
        if self._conversation is None:
            raise RuntimeError("Call reset(info['system'], info['tools']) first.")
        return self._conversation
