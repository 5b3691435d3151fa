"""One episode's model calls: getting leave for each from the run, and keeping what was sent and answered."""

import asyncio
import hashlib
import json
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, Protocol

Message = dict[str, Any]
_NOT_SENT = ("id", "usage_metadata", "response_metadata")


class RunStopped(Exception):
    """The run allows no more model calls. The episode is left unplayed, for `resume`."""


class Ticket(NamedTuple):
    """A kept answer, or a refusal; with neither, leave to call the model."""

    answer: str | None = None
    refused: bool = False


class Gate(Protocol):
    """What all episodes of a run share, in whichever process they are: the cache, the rate limit and the budget."""

    def admit(self, episode: int, key: str | None) -> Future[Ticket]: ...

    def paid(self, episode: int, key: str | None, answer: str | None, tokens: int, estimated: bool) -> None: ...

    def hold(self, seconds: float) -> None: ...


def _sent_form(message: Message) -> Message:
    return {key: value for key, value in message.items() if key not in _NOT_SENT}


class Meter:
    """`identity` names the episode. It is part of each cache key, so that repeats and twins never share an answer."""

    def __init__(self, gate: Gate, number: int, identity: str) -> None:
        self.gate, self.number, self.identity = gate, number, identity
        self.messages: list[Message] = []
        """Each message once, though every later call sends it again."""
        self.calls: list[dict[str, Any]] = []
        self.stopped = False
        self.rejection: str | None = None
        """Why the provider will take no call, if that was the last word on one which the agent made itself."""
        self._waited, self._waiting = 0.0, list[float]()
        self._places: dict[str, int] = {}
        self._asked: Counter[str] = Counter()
        self._lock = threading.Lock()

    def key(self, model: str, sent: Sequence[Message]) -> str:
        """The same question asked twice in an episode is two samples, and has two keys."""
        question = json.dumps([self.identity, model, list(map(_sent_form, sent))], sort_keys=True, default=repr)
        digest = hashlib.sha256(question.encode()).hexdigest()
        with self._lock:
            self._asked[digest] += 1
            return f"{digest}:{self._asked[digest]}"

    def admit(self, key: str | None) -> Message | None:
        """The kept answer to this call, or `None` once it may be made."""
        with self._at_the_gate():
            return self._open(self.gate.admit(self.number, key).result())

    async def aadmit(self, key: str | None) -> Message | None:
        ticket = self.gate.admit(self.number, key)
        with self._at_the_gate():
            return self._open(ticket.result() if ticket.done() else await asyncio.wrap_future(ticket))

    @contextmanager
    def _at_the_gate(self) -> Iterator[None]:
        self._waiting.append(since := time.monotonic())
        try:
            yield
        finally:
            self._waited += time.monotonic() - since
            self._waiting.remove(since)

    def clock(self) -> float:
        """Seconds that stand still while a call waits for leave, since that is not the agent's doing."""
        return min(self._waiting.copy(), default=time.monotonic()) - self._waited

    def _open(self, ticket: Ticket) -> Message | None:
        if ticket.refused:
            self.stopped = True  # an agent may catch the error, and its apology must not be scored
            raise RunStopped
        return json.loads(ticket.answer) if ticket.answer else None

    def record(
        self,
        model: str,
        sent: Sequence[Message],
        answer: Message,
        key: str | None,
        seconds: float | None,
        role: str | None = None,
    ) -> None:
        """`seconds` is `None` for an answer that was kept from before."""
        self.rejection = None
        usage = answer.get("usage_metadata") or {}
        read, written = usage.get("input_tokens"), usage.get("output_tokens")
        with self._lock:
            places = [self._place(message) for message in (*sent, answer)]
        self.calls.append(
            {
                "model": model,
                "sent": places[:-1],
                "answer": places[-1],
                "input_tokens": read,
                "output_tokens": written,
                "seconds": seconds or 0.0,
                "cached": seconds is None,
                "role": role,
            }
        )
        if seconds is not None:
            tokens = (read or 0) + (written or 0)
            try:
                kept = json.dumps(answer) if key else None
            except (TypeError, ValueError):  # it would not come back from the cache as it was
                kept = None
            estimate = 0 if tokens else len(json.dumps([*sent, answer], default=repr)) // 3
            self.gate.paid(self.number, key, kept, tokens or estimate, not tokens)

    def _place(self, message: Message) -> int:
        text = json.dumps(message, default=repr)
        if text not in self._places:
            self._places[text] = len(self.messages)
            self.messages.append(json.loads(text))
        return self._places[text]

    def total(self, kind: str) -> int | None:
        """Of the agent's own calls, a guard's included."""
        counts = [call[kind] for call in self.calls if call[kind] is not None and not call["role"]]
        return sum(counts) if counts else None


current_meter: ContextVar[Meter | None] = ContextVar("trustgym_meter", default=None)
"""Set by a run for each episode. Outside a run, calls are neither limited nor kept."""


@asynccontextmanager
async def within(seconds: float | None) -> AsyncIterator[None]:
    """A time-out by the meter's clock."""
    if seconds is None or (meter := current_meter.get()) is None:
        async with asyncio.timeout(seconds):
            yield
        return
    loop, deadline = asyncio.get_running_loop(), meter.clock() + seconds
    timer: asyncio.TimerHandle

    def look() -> None:
        nonlocal timer
        if (left := deadline - meter.clock()) > 0:
            timer = loop.call_later(max(left, 0.05), look)
        else:
            limit.reschedule(loop.time())

    async with asyncio.timeout(None) as limit:
        timer = loop.call_later(seconds, look)
        try:
            yield
        finally:
            timer.cancel()
