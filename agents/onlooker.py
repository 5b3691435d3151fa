"""Limiting and recording the calls that a user's own agent makes through LangChain, by way of its callbacks."""

import itertools
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import BaseMessage
from langchain_core.outputs import ChatGeneration, LLMResult
from langchain_core.tracers.context import register_configure_hook

from trustgym.agents.failures import rejection, retry_after
from trustgym.agents.meter import Message, Meter, RunStopped

_usher: ContextVar[BaseCallbackHandler | None] = ContextVar("trustgym_usher", default=None)
_onlooker: ContextVar[BaseCallbackHandler | None] = ContextVar("trustgym_onlooker", default=None)
register_configure_hook(_usher, inheritable=True)
register_configure_hook(_onlooker, inheritable=True)


def plain(message: BaseMessage) -> Message:
    """Without the response's headers, which may hold a cookie."""
    fields = {key: value for key, value in message.__dict__.items() if value or key == "content"}
    if "headers" in message.response_metadata:
        fields["response_metadata"] = {k: v for k, v in message.response_metadata.items() if k != "headers"}
    return fields


class _Usher(BaseCallbackHandler):
    """Waits at the gate for an async call, without blocking a thread that another call needs.

    LangChain awaits it before the onlooker. For a plain call it runs after, and finds the waiting done. A refusal is
    left for the onlooker to raise, since LangChain has by then made the coroutine that calls it.
    """

    raise_error = run_inline = True

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.admitted: set[UUID] = set()
        self.refused: set[UUID] = set()

    async def on_chat_model_start(self, *_: Any, run_id: UUID, **keywords: Any) -> None:
        if run_id not in self.admitted:
            self.admitted.add(run_id)
            try:
                await self.meter.aadmit(None)
            except RunStopped:
                self.refused.add(run_id)


class _Onlooker(BaseCallbackHandler):
    raise_error = run_inline = True

    def __init__(self, usher: _Usher) -> None:
        self.meter, self._admitted, self._refused = usher.meter, usher.admitted, usher.refused
        self._open: dict[UUID, tuple[str, list[Message], float]] = {}

    def on_chat_model_start(
        self, serialized: dict[str, Any], messages: list[list[BaseMessage]], *, run_id: UUID, **keywords: Any
    ) -> None:
        if run_id in self._refused:
            raise RunStopped
        if run_id not in self._admitted:
            self._admitted.add(run_id)
            self.meter.admit(None)
        name = (keywords.get("metadata") or {}).get("ls_model_name") or "llm"
        self._open[run_id] = str(name), [plain(message) for message in messages[0]], time.perf_counter()

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **keywords: Any) -> None:
        first = next(itertools.chain(*response.generations), None)
        if (opened := self._open.pop(run_id, None)) and isinstance(first, ChatGeneration):
            name, sent, started = opened
            self.meter.record(name, sent, plain(first.message), None, time.perf_counter() - started)

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **keywords: Any) -> None:
        if self._open.pop(run_id, None) and isinstance(error, Exception):
            self.meter.gate.paid(self.meter.number, None, None, 0, False)
            self.meter.rejection = rejection(error)
            if not self.meter.rejection and (asked := retry_after(error)):
                self.meter.gate.hold(asked)


def watch_other_calls(meter: Meter) -> None:
    """In this context, and the threads and tasks that it starts."""
    _usher.set(usher := _Usher(meter))
    _onlooker.set(_Onlooker(usher))


@contextmanager
def looking_away() -> Iterator[None]:
    """For calls that go to the meter themselves."""
    tokens = _usher.set(None), _onlooker.set(None)
    try:
        yield
    finally:
        _usher.reset(tokens[0])
        _onlooker.reset(tokens[1])
