"""Calling a chat model: bounded retries and, within a run, its cache, limits and record."""

import asyncio
import hashlib
import itertools
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable
from pydantic_core import from_json

from trustgym.agents.failures import answer_within, retry_after, seconds_until_retry
from trustgym.agents.meter import Message, current_meter
from trustgym.agents.models import identify_model
from trustgym.agents.onlooker import looking_away, plain
from trustgym.agents.protocol import ContextFull

_LONGEST_TOKEN = 8
"""Characters, on average over a prompt. Prose has about four, and JSON fewer."""
_SMALLEST_CONTEXT = 500
"""Tokens. A lower count is no context's size: the server does not count, or leaves out what it had cached."""
_RUN = re.compile(r"(.)\1+", re.DOTALL)
"""One token can hold a long indent or rule."""


@lru_cache(maxsize=64)
def _hashed(tools: str | None) -> str:
    return hashlib.sha256(ascii(tools).encode()).hexdigest()


def model_name(model: BaseChatModel) -> str | None:
    name = getattr(model, "model_name", None) or getattr(model, "model", None)
    return str(name) if name else None


def check_read_in_full(messages: Sequence[BaseMessage], tokens: int, before: int = 0) -> None:
    """Some servers cut a prompt to their context without a word, and only their count of tokens shows it."""
    if tokens < _SMALLEST_CONTEXT:
        return
    if tokens <= before:
        raise ContextFull(
            f"the server counted {before:,} tokens and then {tokens:,} in a longer chat, so it has cut it"
        )
    sent = sum(len(_RUN.sub(r"\1", str(message.text))) for message in messages)
    if sent > _LONGEST_TOKEN * tokens:
        raise ContextFull(f"the server counted {tokens:,} tokens in {sent:,} characters, so it has cut the prompt")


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
