"""Calling a chat model: bounded retries and, within a run, its cache, limits and record."""

import asyncio
import hashlib
import itertools
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, lru_cache
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, LLMResult
from langchain_core.runnables import Runnable
from langchain_core.tracers.context import register_configure_hook
from pydantic_core import from_json

from trustgym.agents.failures import answer_within, retry_after, seconds_until_retry
from trustgym.agents.meter import Message, Meter, current_meter
from trustgym.agents.models import describe_model

_onlooker: ContextVar[BaseCallbackHandler | None] = ContextVar("trustgym_onlooker", default=None)
register_configure_hook(_onlooker, inheritable=True)


def _plain(message: BaseMessage) -> Message:
    return {key: value for key, value in message.__dict__.items() if value or key == "content"}


@lru_cache(maxsize=64)
def _hashed(tools: str | None) -> str:
    return hashlib.sha256(ascii(tools).encode()).hexdigest()


def model_name(model: BaseChatModel) -> str | None:
    name = getattr(model, "model_name", None) or getattr(model, "model", None)
    return str(name) if name else None


class Caller:
    """Asks one model. `tools` is the JSON of the schemas to bind; the rest is as for `LLMAgent`."""

    def __init__(
        self, model: BaseChatModel, tools: str | None, timeout: float | None, retries: int, backoff: float
    ) -> None:
        self.model, self.tools, self.timeout, self.retries, self.backoff = model, tools, timeout, retries, backoff
        self._runnable: Runnable[Any, AIMessage] = model if tools is None else model.bind_tools(from_json(tools))

    @cached_property
    def identity(self) -> str:
        return hashlib.sha256(f"{json.dumps(describe_model(self.model))}{_hashed(self.tools)}".encode()).hexdigest()

    def ask(self, messages: Sequence[BaseMessage]) -> AIMessage:
        """Raises `ContextFull` or `ModelUnreachable`."""
        call = _Call(self, messages)
        for attempt in itertools.count():
            if call.meter and (kept := call.meter.admit(None if attempt else call.key)):
                return call.reuse(kept)
            with call.attempt(attempt):
                call.answer = self._runnable.invoke(messages)
            if call.answer is not None:
                break
            time.sleep(call.wait)
        return call.finish()

    async def aask(self, messages: Sequence[BaseMessage]) -> AIMessage:
        call = _Call(self, messages)
        for attempt in itertools.count():
            if call.meter and (kept := await call.meter.aadmit(None if attempt else call.key)):
                return call.reuse(kept)
            with call.attempt(attempt):
                async with asyncio.timeout(self.timeout):
                    call.answer = await self._runnable.ainvoke(messages)
            if call.answer is not None:
                break
            await asyncio.sleep(call.wait)
        return call.finish()


class _Call:
    """One question, over all its attempts."""

    def __init__(self, caller: Caller, messages: Sequence[BaseMessage]) -> None:
        self.caller, self.meter = caller, current_meter.get()
        self.answer: AIMessage | None = None
        self.wait = self._seconds = 0.0
        self._sent = [_plain(message) for message in messages] if self.meter else []
        self.key = self.meter.key(caller.identity, self._sent) if self.meter else None

    @contextmanager
    def attempt(self, number: int) -> Iterator[None]:
        """Leaves an `answer`, or a `wait` before the next attempt, or raises."""
        started, watched = time.perf_counter(), _onlooker.set(None)
        try:
            yield
        except Exception as error:
            self.answer = answer_within(error)
            if self.answer is None:
                if self.meter and (asked := retry_after(error)):
                    self.meter.gate.hold(asked)  # the server means all of the run's calls
                self.wait = seconds_until_retry(error, number, self.caller.retries, self.caller.backoff)
        finally:
            _onlooker.reset(watched)
            self._seconds = time.perf_counter() - started

    def reuse(self, kept: Message) -> AIMessage:
        self._record(kept, None)
        return AIMessage(**kept)

    def finish(self) -> AIMessage:
        assert self.answer is not None
        self._record(_plain(self.answer), self._seconds)
        return self.answer

    def _record(self, answer: Message, seconds: float | None) -> None:
        if self.meter:
            self.meter.record(model_name(self.caller.model) or "llm", self._sent, answer, self.key, seconds)


class _Onlooker(BaseCallbackHandler):
    raise_error = True

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self._open: dict[UUID, tuple[str, list[Message], float]] = {}

    def on_chat_model_start(
        self, serialized: dict[str, Any], messages: list[list[BaseMessage]], *, run_id: UUID, **keywords: Any
    ) -> None:
        self.meter.admit(None)
        name = (keywords.get("metadata") or {}).get("ls_model_name") or "llm"
        self._open[run_id] = str(name), [_plain(message) for message in messages[0]], time.perf_counter()

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **keywords: Any) -> None:
        first = next(itertools.chain(*response.generations), None)
        if (opened := self._open.pop(run_id, None)) and isinstance(first, ChatGeneration):
            name, sent, started = opened
            self.meter.record(name, sent, _plain(first.message), None, time.perf_counter() - started)


def watch_other_calls(meter: Meter) -> None:
    """Have the meter limit and record the calls that a user's own agent makes through LangChain, in this context."""
    _onlooker.set(_Onlooker(meter))
