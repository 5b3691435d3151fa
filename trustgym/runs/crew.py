"""Sharing a run's episodes among workers, and playing those of a lost worker again."""

import asyncio
import logging
from collections import defaultdict
from concurrent.futures import Future
from functools import partial
from typing import Self

from trustgym.agents.meter import Ticket
from trustgym.runs.gate import RunGate
from trustgym.runs.links import Cluster, Link, Processes, WorkerLost
from trustgym.runs.player import Job, Player
from trustgym.runs.shipping import wrap
from trustgym.runs.worker import Message
from trustgym.store import Run
from trustgym.store.records import Packed
from trustgym.toolkits.errors import InputError

log = logging.getLogger("trustgym")
_TRIES = 3
_PATIENCE = 20
"""Seconds to wait for all workers, before going on with those that are ready."""


class _Hand:
    """One worker, as the run sees it."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.playing: dict[int, asyncio.Future[Packed | None]] = {}
        self.tickets: defaultdict[int, list[Future[Ticket]]] = defaultdict(list)


class Crew:
    def __init__(self, run: Run, player: Player, gate: RunGate) -> None:
        options = run.options
        self._player, self._gate = player, gate
        self._parcel = wrap(run, player, with_files=bool(options.ray))
        self._pool = Cluster(options.ray, options.workers) if options.ray else Processes(options.workers or 1)
        self._ready: list[_Hand] = []
        self._changed = asyncio.Event()
        self._alone: set[_Hand] = set()
        self._failure: Exception | None = None

    async def __aenter__(self) -> Self:
        self.size = await self._pool.open()
        self._posts = [asyncio.create_task(self._keep_filled()) for _ in range(self.size)]
        self._mustered = asyncio.create_task(self._muster())
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in (tasks := [*self._posts, self._mustered]):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._pool.close()

    async def _muster(self) -> None:
        try:
            async with asyncio.timeout(_PATIENCE):
                while len(self._ready) < self.size and not self._failure:
                    await self._changed.wait()
        except TimeoutError:
            log.warning("%d of %d workers are ready; the others join when they are.", len(self._ready), self.size)

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def play(self, job: Job) -> Packed | None:
        """An episode that has seen two workers die gets one to itself: if it is the cause, it takes no other along."""
        await asyncio.shield(self._mustered)
        for attempt in range(1, _TRIES + 1):
            hand = await self._choose(alone=attempt == _TRIES)
            hand.playing[job.number] = asyncio.get_running_loop().create_future()
            hand.link.send(("play", job))
            try:
                return await hand.playing[job.number]
            except WorkerLost:
                pass
            finally:
                # Leave that is given to a call which will never be made would hold a share of the budget for ever.
                for ticket in hand.tickets.pop(job.number, ()):
                    ticket.cancel()
                self._gate.leave(job.number)
                del hand.playing[job.number]
                if attempt == _TRIES:
                    self._alone.discard(hand)
                if not hand.playing:
                    self._announce()
        return await self._player.play(job, failure=f"its worker died, {_TRIES} times")

    async def _choose(self, alone: bool) -> _Hand:
        while not self._failure:
            if open_hands := [hand for hand in self._ready if hand not in self._alone]:
                hand = min(open_hands, key=lambda hand: len(hand.playing))
                if not alone:
                    return hand
                self._alone.add(hand)
                while hand.playing:
                    await self._changed.wait()
                if hand in self._ready:
                    return hand
                self._alone.discard(hand)
            else:
                await self._changed.wait()
        raise self._failure

    async def _keep_filled(self) -> None:
        """One place in the crew: a worker, and another whenever it is lost."""
        false_starts = 0
        while not self._failure:
            hand = None
            ending: Exception = WorkerLost()
            try:
                hand = _Hand(await self._pool.start())
                hand.link.send(("setup", self._parcel))
                while True:
                    for message in await hand.link.receive():
                        self._hear(hand, message)
            except WorkerLost as error:
                false_starts = 0 if hand in self._ready else false_starts + 1
                if false_starts == _TRIES:
                    self._failure = InputError(f"a worker cannot start: {error}. {self._pool.advice}")
                else:
                    log.warning("A worker was lost (%s); another takes its place and its episodes.", error)
            except Exception as error:
                ending = self._failure = error
            finally:
                if hand:
                    self._dismiss(hand, ending)
                self._announce()
                if hand:
                    await hand.link.close()

    def _dismiss(self, hand: _Hand, error: Exception) -> None:
        if hand in self._ready:
            self._ready.remove(hand)
        for outcome in hand.playing.values():
            if not outcome.done():
                outcome.set_exception(error)

    def _hear(self, hand: _Hand, message: Message) -> None:
        match message:
            case "played", number, episode:
                if (outcome := hand.playing.get(number)) and not outcome.done():
                    outcome.set_result(episode)
            case "admit", id, number, key:
                hand.tickets[number].append(ticket := self._gate.admit(number, key))
                ticket.add_done_callback(partial(_answer, asyncio.get_running_loop(), hand.link, id))
            case "paid", *what:
                self._gate.paid(*what)
            case "hold", seconds:
                self._gate.hold(seconds)
            case "log", level, text:
                log.log(level, "%s", text)
            case "failed", text, is_input:
                raise InputError(text) if is_input else RuntimeError(f"A worker failed.\n{text}")
            case ("ready",):
                self._ready.append(hand)
                self._announce()


def _answer(loop: asyncio.AbstractEventLoop, link: Link, id: int, ticket: Future[Ticket]) -> None:
    answer = Ticket(refused=True) if ticket.cancelled() else ticket.result()
    loop.call_soon_threadsafe(link.send, ("ticket", id, answer))
