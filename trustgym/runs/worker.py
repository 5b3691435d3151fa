"""A worker: it plays the episodes that it is sent, and touches no store.

Messages are tuples that begin with their kind.

    to it:    ("setup", parcel), ("play", job), ("ticket", id, ticket)
    from it:  ("ready",), ("played", number, episode), ("failed", text, is the user's fault), ("log", level, text),
              and the gate's calls: ("admit", id, number, key), ("paid", ...), ("hold", seconds)
"""

import asyncio
import itertools
import logging
import os
import pickle
import queue
import tempfile
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from trustgym.agents.meter import Ticket
from trustgym.agents.redaction import scrub
from trustgym.runs.gate import settle
from trustgym.runs.player import Job, Player, collecting_seldom
from trustgym.runs.shipping import SAME_INSTALL, Parcel, unwrap
from trustgym.toolkits.errors import InputError

Message = tuple[Any, ...]


def framed(message: Message) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(8, "big") + data


class _Forward(logging.Handler):
    def __init__(self, send: Callable[[Message], None]) -> None:
        super().__init__()
        self._send = send

    def emit(self, record: logging.LogRecord) -> None:
        self._send(("log", record.levelno, self.format(record)))


class Worker:
    """It is its own episodes' gate, and passes each question on to the run's."""

    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send, self._ids = send, itertools.count()
        self._tickets: dict[int, Future[Ticket]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._player: Player
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self.loop = asyncio.new_event_loop()
        log = logging.getLogger("trustgym")
        log.addHandler(_Forward(send))
        log.propagate = False

    def work(self) -> None:
        with collecting_seldom():
            self.loop.run_forever()

    def receive(self, message: Message) -> None:
        """Not on the loop's thread, which an agent may have blocked while it waits for a ticket."""
        if message[0] == "ticket":
            settle(self._tickets.pop(message[1]), message[2])
        else:
            self.loop.call_soon_threadsafe(self._start, message[1])

    def _start(self, work: Parcel | Job) -> None:
        task = self.loop.create_task(self._do(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _do(self, work: Parcel | Job) -> None:
        try:
            if isinstance(work, Job):
                self._send(("played", work.number, await self._player.play(work)))
            else:
                self._folder = tempfile.TemporaryDirectory(prefix="trustgym-") if work.files else None
                self._player = unwrap(work, self, self._folder)
                self._send(("ready",))
        except InputError as error:
            self._send(("failed", str(error), True))
        except BaseException:  # even SystemExit, which would end the loop and leave the run waiting
            self._send(("failed", scrub(traceback.format_exc()), False))

    def tidy(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def admit(self, episode: int, key: str | None) -> Future[Ticket]:
        id = next(self._ids)
        ticket = self._tickets[id] = Future()
        self._send(("admit", id, episode, key))
        return ticket

    def paid(self, episode: int, key: str | None, answer: str | None, tokens: int, estimated: bool) -> None:
        self._send(("paid", episode, key, answer, tokens, estimated))

    def hold(self, seconds: float) -> None:
        self._send(("hold", seconds))


class Mailbox:
    """A worker as a Ray actor. The run asks it for news, since an actor cannot call the run."""

    def __init__(self) -> None:
        self._news: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._worker = Worker(self._news.put)
        threading.Thread(target=self._worker.work, daemon=True).start()

    def put(self, messages: bytes) -> None:
        """Nobody waits for this call, so it does its own unpickling and reports a failure as news."""
        try:
            for message in pickle.loads(messages):
                self._worker.receive(message)
        except Exception as error:
            self._news.put(("failed", f"a worker cannot read the run's messages: {error!r}. {SAME_INSTALL}", True))

    def get(self) -> list[Message]:
        news = [self._news.get()]
        while not self._news.empty():
            news.append(self._news.get())
        return news

    def tidy(self) -> None:
        self._worker.tidy()


def serve(inbox: int, outbox: int) -> None:
    """A worker as a local process, on two pipes. It ends when they close, and so never outlives its run."""
    source, sink, lock = open(inbox, "rb"), open(outbox, "wb"), threading.Lock()  # noqa: SIM115

    def send(message: Message) -> None:
        try:
            with lock:
                sink.write(framed(message))
                sink.flush()
        except OSError:
            os._exit(0)

    def listen() -> None:
        try:
            while size := int.from_bytes(source.read(8), "big"):
                worker.receive(pickle.loads(source.read(size)))
        finally:
            os._exit(0)

    def let_go() -> None:
        """A process that an agent forks would keep the pipes open, and so hide this one's death."""
        for pipe in (inbox, outbox):
            os.dup2(os.open(os.devnull, os.O_RDWR), pipe, inheritable=False)

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=let_go)
    worker = Worker(send)
    threading.Thread(target=listen, daemon=True).start()
    worker.work()
