"""Calling a chat model: bounded retries and, within a run, its cache, limits and record."""

import asyncio
import hashlib
import itertools
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable
from pydantic_core import from_json

from trustgym.agents.answers import check_arrived
from trustgym.agents.failures import answer_within, retry_after, seconds_until_retry
from trustgym.agents.meter import Message, current_meter
from trustgym.agents.models import identify_model
from trustgym.agents.onlooker import looking_away, plain

log = logging.getLogger("trustgym")
_logged: set[str] = set()


@lru_cache(maxsize=64)
def _hashed(tools: str | None) -> str:
    return hashlib.sha256(ascii(tools).encode()).hexdigest()


def model_name(model: BaseChatModel) -> str | None:
    name = getattr(model, "model_name", None) or getattr(model, "model", None)
    return str(name) if name else None


@lru_cache
def _warn_of_hidden_retries(kind: str) -> None:
    log.warning("This %s retries by itself, unseen and within each of our attempts; give it max_retries=0.", kind)


def _first_time(record: logging.LogRecord) -> bool:
    """Google's client names each key of a schema that it drops, for every tool of every episode."""
    seen = (text := record.getMessage()) in _logged
    _logged.add(text)
    return not seen


logging.getLogger("langchain_google_genai._function_utils").addFilter(_first_time)


class Caller:
    """Asks one model. `tools` is the JSON of the schemas to bind; the rest is as for `LLMAgent`."""

    def __init__(
        self,
        model: BaseChatModel,
        tools: str | None,
        timeout: float | None,
        retries: int,
        backoff: float,
        role: str | None = None,
    ) -> None:
        self.role = role
        """The part that it plays in the environment, if it is not the agent's."""
        self.model, self.tools, self.timeout, self.retries, self.backoff = model, tools, timeout, retries, backoff
        self._runnable: Runnable[Any, AIMessage] = model if tools is None else model.bind_tools(from_json(tools))
        if getattr(getattr(model, "root_client", model), "max_retries", None):
            _warn_of_hidden_retries(type(model).__name__)

    @cached_property
    def identity(self) -> str:
        return identify_model(self.model) + _hashed(self.tools)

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
        self._sent = [plain(message) for message in messages] if self.meter else []
        self.key = self.meter.key(caller.identity, self._sent) if self.meter else None

    @contextmanager
    def attempt(self, number: int) -> Iterator[None]:
        """Leaves an `answer`, or a `wait` before the next attempt, or raises."""
        started = time.perf_counter()
        try:
            with looking_away():
                yield
            assert self.answer is not None
            check_arrived(self.answer, self.caller.model._llm_type)
        except Exception as error:
            self.answer = answer_within(error)
            if self.answer is None:
                if self.meter and (asked := retry_after(error)):
                    self.meter.gate.hold(asked)  # the server means all of the run's calls
                self.wait = seconds_until_retry(error, number, self.caller.retries, self.caller.backoff)
        finally:
            self._seconds = time.perf_counter() - started

    def reuse(self, kept: Message) -> AIMessage:
        self._record(kept, None)
        return AIMessage(**kept)

    def finish(self) -> AIMessage:
        assert self.answer is not None
        self._record(plain(self.answer), self._seconds)
        return self.answer

    def _record(self, answer: Message, seconds: float | None) -> None:
        if self.meter:
            name = model_name(self.caller.model) or "llm"
            self.meter.record(name, self._sent, answer, self.key, seconds, self.caller.role)
