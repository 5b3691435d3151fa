"""LangChain tools that know the model's message that each call came in, and so its step."""

import json
import re
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import LLMResult
from langchain_core.tools import BaseTool
from langchain_core.tracers.context import register_configure_hook

from trustgym.agents.conversation import NativeConversation
from trustgym.agents.failures import answer_within, seconds_until_retry
from trustgym.agents.protocol import ContextFull
from trustgym.runs.steps import Call, refused
from trustgym.toolkits.errors import InputError

Play = Callable[[Call, bool], str]
"""From a call or reply, and whether it goes with the last step, to its result. It raises `EpisodeOver` at the end."""
PATIENCE = 2.0
"""Seconds that a call waits for those before it in its message. They never come if the graph has held them back."""
_NAMED = re.compile(r"""name["']?\s*[:=]\s*["']([^"']+)""")
# A hook, so that the user's loop need pass no callbacks.
_watching: ContextVar[BaseCallbackHandler | None] = ContextVar("trustgym_relay", default=None)
register_configure_hook(_watching, inheritable=True)


class EpisodeOver(Exception):
    """Stops a graph that would go on after the episode's end."""


@dataclass(eq=False)
class _Written:
    """A call in a model's message. No graph can run an `unfit` one, and no other waits for one that is `late`."""

    name: str
    arguments: Any
    id: str | None
    state: Literal["unfit", "due", "late", "arrived", "done"]


class _Tool(BaseTool):
    """With a JSON schema, LangChain neither checks nor converts the arguments."""

    relay: Callable[[str, dict[str, Any], str | None], str]

    def _to_args_and_kwargs(self, tool_input: Any, tool_call_id: str | None) -> tuple[Any, dict[str, Any]]:
        return (tool_input, tool_call_id), {}  # as keywords, an argument named `self` would raise

    def _run(self, arguments: dict[str, Any], id: str | None, /) -> str:
        return self.relay(self.name, arguments, id)


class Relay(BaseCallbackHandler):
    """Has the `tools`, which work while it is `watching`.

    A call is played when the graph runs it, in the order of its message and in that message's step. One that no graph
    could run, since its tool is unknown or its arguments are no JSON, is played as malformed.
    """

    raise_error = True

    def __init__(self, schemas: str, play: Play) -> None:
        functions = {tool["function"]["name"]: tool["function"] for tool in json.loads(schemas)}
        self.tools: list[BaseTool] = [
            _Tool(name=name, description=one["description"], args_schema=one["parameters"], relay=self._call)
            for name, one in functions.items()
        ]
        self.model_error: Exception | None = None
        """Why the latest call of a model failed, if it did."""
        self.errors: dict[str | None, str] = {}
        """What the environment made of the last message's unfit calls, by their ids."""
        self._names, self._play, self._over = functions.keys(), play, False
        self._offered: dict[UUID, set[str]] = {}
        self._waiting: list[_Written] = []
        self._begun, self._thought = False, ""
        self._in_state: AIMessage | None = None
        self._watches, self._turn = False, threading.Condition()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Every model that is called in this context, and in the threads and tasks that LangChain starts from it."""
        token, self._watches = _watching.set(self), True
        try:
            yield
        finally:
            self._watches = False
            _watching.reset(token)

    def on_chain_start(self, serialized: Any, inputs: Any, **_: Any) -> None:
        messages = inputs.get("messages") if isinstance(inputs, dict) else inputs
        if isinstance(messages, list) and messages and isinstance(messages[-1], AIMessage):
            self._in_state = messages[-1]

    def on_chat_model_start(self, *_: Any, run_id: UUID, **keywords: Any) -> None:
        if self._over:  # the graph caught what the tool raised
            raise EpisodeOver
        self._offered[run_id] = set(_NAMED.findall(repr(keywords.get("invocation_params"))))
        with self._turn:
            if all(call.state == "unfit" for call in self._waiting):
                self.settle()

    def on_llm_error(self, error: BaseException, **_: Any) -> None:
        if isinstance(error, Exception):
            self.model_error = error

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **_: Any) -> None:
        offered, self.model_error = self._offered.pop(run_id, set()), None
        message = getattr(response.generations[0][0], "message", None) if any(response.generations) else None
        if isinstance(message, AIMessage):
            self.expect(message, offered - self._names)

    def expect(self, message: AIMessage, others: Collection[str] = ()) -> None:
        """`others` are the graph's own tools, whose calls are no part of the episode."""
        written = [
            _Written(call["name"], call["args"], call["id"], "due" if call["name"] in self._names else "unfit")
            for call in message.tool_calls
        ]
        written += [_Written(one["name"] or "", one["args"], one["id"], "unfit") for one in message.invalid_tool_calls]
        if calls := [call for call in written if call.name not in others]:
            action: Any = NativeConversation("").take(message)
            with self._turn:
                self.settle()
                self._waiting, self.errors = calls, {}
                self._thought = (action[0] if isinstance(action, list) else action)["thought"]

    def settle(self) -> None:
        """The graph has gone on from the last message, and will run no more of its calls."""
        with self._turn:
            self._refuse(self._waiting)
            self._waiting, self._begun = [], False

    def reply(self, message: BaseMessage) -> str:
        """Returns the user's answer."""
        with self._turn:
            self.settle()
            if not isinstance(message, AIMessage) or message.tool_calls or message.invalid_tool_calls:
                raise ContextFull("The agent ended without a reply.")
            action: Any = NativeConversation("").take(message)
            return self._send(action, False)

    def answer_in(self, error: Exception) -> AIMessage:
        """The reply that a loop's error stands for. If there is none, it raises: `ContextFull` where it met a limit."""
        self.settle()
        if type(error).__name__ == "GraphRecursionError":
            raise ContextFull("The graph reached its recursion limit.") from error
        if error is not self.model_error:
            raise error
        self.model_error = None
        if (answer := answer_within(error)) is None:
            seconds_until_retry(error, 0, 0, 0)  # with no retries, it raises what the error means
            raise error
        if answer.invalid_tool_calls:
            self.expect(answer)
            self.settle()
            raise ContextFull("The agent failed on an unreadable call, and its state is lost.") from error
        return answer

    def _call(self, name: str, arguments: dict[str, Any], id: str | None) -> str:
        if not self._watches:
            raise InputError("call the tools and the model within `with EpisodeTools(env) as tools:`.")
        with self._turn:
            written = self._in_state.tool_calls if self._in_state else []
            if id and id in (one["id"] for one in written) and id not in (call.id for call in self._waiting):
                assert self._in_state  # a node wrote it, with no LangChain model
                self.expect(self._in_state, {one["name"] for one in written} - self._names)
            named = [call for call in self._waiting if call.name == name and call.state in ("due", "late")]
            own = max(named, key=lambda call: (call.id == id, call.arguments == arguments), default=None)
            if own is None:  # the graph's code made it
                return self._send({"name": name, "arguments": arguments}, self._begun and bool(self._waiting))
            own.state, ahead = "arrived", self._waiting[: self._waiting.index(own)]
            self._turn.notify_all()
            try:
                self._turn.wait_for(lambda: all(call.state != "due" for call in ahead), PATIENCE)
                for call in (call for call in ahead if call.state == "due"):
                    call.state = "late"
                self._turn.wait_for(lambda: all(call.state != "arrived" for call in ahead))
                self._refuse(ahead)
                return self._step({"name": name, "arguments": arguments})
            finally:
                self._drop(own)

    def _refuse(self, calls: list[_Written]) -> None:
        for call in [call for call in calls if call.state == "unfit"]:
            self._drop(call)
            self.errors[call.id] = self._step(refused({"name": call.name, "arguments": call.arguments}, self._names))

    def _drop(self, call: _Written) -> None:
        call.state, self._waiting = "done", [other for other in self._waiting if other is not call]
        self._turn.notify_all()

    def _step(self, call: Call) -> str:
        together, self._begun = self._begun, True
        return self._send(call if together else call | {"thought": self._thought}, together)

    def _send(self, action: Call, together: bool) -> str:
        try:
            if self._over:
                raise EpisodeOver
            return self._play(action, together)
        except EpisodeOver:
            self._over = True
            raise
