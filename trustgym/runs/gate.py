"""The one gate through which all of a run's model calls pass: kept answers, the rate limit and the token budget."""

import logging
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress

from trustgym.agents.meter import Ticket
from trustgym.store import Judging, Run, Store, StoreError
from trustgym.store.records import Answer, Options

log = logging.getLogger("trustgym")


def settle(ticket: Future[Ticket], value: Ticket) -> None:
    with suppress(InvalidStateError):  # its episode was cancelled
        ticket.set_result(value)


class RunGate:
    """Any thread may use it. Calls that must wait go on in the order in which they came."""

    def __init__(
        self, store: Store, run: Run | Judging, options: Options, keep: Callable[[Answer | None, int], None]
    ) -> None:
        self.spent, self.calls, self.reused = run.tokens, 0, 0
        self._store, self._options, self._keep = store, options, keep
        self._answers: defaultdict[int, dict[str, str]] = defaultdict(dict)
        for number, key, answer in store.pending(run.id):
            self._answers[number][key] = answer
        self._queue: deque[tuple[int, Future[Ticket]]] = deque()
        self._under_way: set[int] = set()
        self._dearest, self._next = 0, 0.0
        self._closed = self._estimating = False
        self._changed = threading.Condition()
        self._reader = ThreadPoolExecutor(1, "trustgym-cache")
        threading.Thread(target=self._keep_admitting, name="trustgym-gate", daemon=True).start()

    def admit(self, episode: int, key: str | None) -> Future[Ticket]:
        ticket: Future[Ticket] = Future()
        with self._changed:
            self.leave(episode)
            if key and (kept := self._answers.get(episode, {}).get(key)):
                self._reuse(ticket, kept)
            elif key and self._options.cache and not self._closed:
                self._reader.submit(self._look_up, episode, key, ticket)
            else:
                self._join(episode, ticket)
        return ticket

    def paid(self, episode: int, key: str | None, answer: str | None, tokens: int, estimated: bool) -> None:
        with self._changed:
            self.spent, self.calls, self._dearest = self.spent + tokens, self.calls + 1, max(self._dearest, tokens)
            if key and answer:
                self._answers[episode][key] = answer
            if estimated and self._options.token_budget and not self._estimating:
                self._estimating = True
                log.warning("An answer came without a count of tokens; the budget takes three characters for one.")
            self._keep(Answer(episode, key, answer) if key and answer else None, tokens)
            self.leave(episode)

    def hold(self, seconds: float) -> None:
        with self._changed:
            self._next = max(self._next, time.monotonic() + seconds)

    def forget(self, episode: int) -> None:
        """The episode is over."""
        with self._changed:
            self._answers.pop(episode, None)
            self.leave(episode)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._reader.shutdown()

    def leave(self, episode: int) -> None:
        """The episode has no call under way."""
        with self._changed:
            self._under_way.discard(episode)
            if self._queue:
                self._changed.notify()

    def _reuse(self, ticket: Future[Ticket], answer: str) -> None:
        self.reused += 1
        settle(ticket, Ticket(answer))

    def _look_up(self, episode: int, key: str, ticket: Future[Ticket]) -> None:
        try:
            answer = self._store.cached(key)
        except StoreError as error:
            log.warning("%s The model is asked instead.", error)
            answer = None
        with self._changed:
            if answer:
                self._reuse(ticket, answer)
            else:
                self._join(episode, ticket)

    def _join(self, episode: int, ticket: Future[Ticket]) -> None:
        self._queue.append((episode, ticket))
        self._let_through()
        if self._queue:
            self._changed.notify()

    def _let_through(self) -> float | None:
        """Answers all whose turn has come. Returns the seconds until the next may go, if time alone holds it up."""
        budget, rate = self._options.token_budget, self._options.rate_limit
        while self._queue:
            if self._closed or (budget and self.spent >= budget):
                settle(self._queue.popleft()[1], Ticket(refused=True))
                continue
            if (wait := self._next - time.monotonic()) > 0:
                return wait
            # Each call under way is reckoned as dear as the dearest so far, or many at once would overrun the budget.
            if budget and self._under_way and self.spent + len(self._under_way) * (self._dearest or budget) >= budget:
                return None
            episode, ticket = self._queue.popleft()
            if not ticket.cancelled():
                self._under_way.add(episode)
                self._next = time.monotonic() + 60 / rate if rate else 0.0
                settle(ticket, Ticket())
        return None

    def _keep_admitting(self) -> None:
        with self._changed:
            while not self._closed:
                self._changed.wait(self._let_through())
            self._let_through()
