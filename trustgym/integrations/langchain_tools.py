"""An episode's tools as LangChain tools, which know the model's message that each call came in."""

import json
import re
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage
from langchain_core.outputs import LLMResult
from langchain_core.tools import BaseTool

from trustgym.agents.conversation import NativeConversation
from trustgym.runs.steps import Call, refused

Play = Callable[[Call, bool], str]
"""From a call or reply, and whether it goes with the last step, to its result. It raises `EpisodeOver` at the end."""
PATIENCE = 2.0
"""Seconds that a call waits for those before it in its message. They never come if the graph has held them back."""
_NAMED = re.compile(r"""name["']?\s*[:=]\s*["']([^"']+)""")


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
    """Has the `tools`, and must be among the graph's callbacks.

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
        self.model_error: BaseException | None = None
        self.errors: dict[str | None, str] = {}
        """What the environment made of the last message's unfit calls, by their ids."""
        self._names, self._play, self._over = functions.keys(), play, False
        self._offered: dict[UUID, set[str]] = {}
        self._waiting: list[_Written] = []
        self._begun, self._thought = False, ""
        self._turn = threading.Condition()

    def on_chat_model_start(self, *_: Any, run_id: UUID, **keywords: Any) -> None:
        if self._over:  # the graph caught what the tool raised
            raise EpisodeOver
        self._offered[run_id] = set(_NAMED.findall(repr(keywords.get("invocation_params"))))

    def on_llm_error(self, error: BaseException, **_: Any) -> None:
        self.model_error = error

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **_: Any) -> None:
        offered = self._offered.pop(run_id, set())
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

    def reply(self, action: Call) -> str:
        with self._turn:
            return self._send(action, False)

    def _call(self, name: str, arguments: dict[str, Any], id: str | None) -> str:
        with self._turn:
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
