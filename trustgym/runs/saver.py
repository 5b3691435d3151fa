"""Writing episodes and answers as they come. All that gathered during one commit goes into the next."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from trustgym.store import Store, StoreError
from trustgym.store.connection import Locked
from trustgym.store.records import Answer

T = TypeVar("T")
log = logging.getLogger("trustgym")
_ANSWERS_WAIT = 0.2
"""Seconds for which answers may wait for an episode to share a commit with."""
_FILE_WAITS, _SERVER_WAITS = (0.5, 2.0), (0.5, 2.0, 5.0, 10.0, 15.0)
"""Seconds between attempts to write. A server may be starting again."""


class Saver(Generic[T]):
    """`write` commits episodes, or a judging's outcomes, with answers and the tokens that were paid."""

    def __init__(
        self, store: Store, write: Callable[[list[T], list[Answer], int], None], saved: Callable[[T], None]
    ) -> None:
        self._store, self._save, self._saved = store, write, saved
        self._episodes: list[tuple[T, asyncio.Future[None]]] = []
        self._answers: list[Answer] = []
        self._tokens = 0
        self._lock, self._closing, self._due = threading.Lock(), threading.Event(), asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "trustgym-store")

    def paid(self, answer: Answer | None, tokens: int) -> None:
        """From any thread."""
        with self._lock:
            self._answers += [answer] if answer else []
            self._tokens += tokens

    def save(self, episode: T) -> "asyncio.Future[None]":
        """Done when the episode is on disk."""
        committed = asyncio.get_running_loop().create_future()
        with self._lock:
            self._episodes.append((episode, committed))
        self._due.set()
        return committed

    async def keep_writing(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            timer = loop.call_later(_ANSWERS_WAIT, self._due.set)
            await self._due.wait()
            timer.cancel()
            self._due.clear()
            for episode, committed in await loop.run_in_executor(self._thread, self._write_patiently):
                self._saved(episode)
                if not committed.done():
                    committed.set_result(None)

    def close(self) -> None:
        """Write what is left, however the run ends."""
        self._closing.set()
        self._thread.shutdown()
        self._write()

    def _write_patiently(self) -> list[tuple[T, "asyncio.Future[None]"]]:
        for wait in _SERVER_WAITS if "://" in self._store.name else _FILE_WAITS:
            try:
                return self._write()
            except StoreError as error:
                log.warning("%s Trying again in %g s.", error, wait)
                if self._closing.wait(wait):
                    return []
        return self._write()

    def _write(self) -> list[tuple[T, "asyncio.Future[None]"]]:
        """Nothing leaves the queue until it has been committed."""
        with self._lock:
            episodes, answers, tokens = self._episodes.copy(), self._answers.copy(), self._tokens
        if episodes or answers or tokens:
            self._commit([episode for episode, _ in episodes], answers, tokens)
        with self._lock:
            del self._episodes[: len(episodes)], self._answers[: len(answers)]
            self._tokens -= tokens
        return episodes

    def _commit(self, episodes: list[T], answers: list[Answer], tokens: int) -> None:
        while True:
            try:
                return self._save(episodes, answers, tokens)
            except Locked as error:
                if not threading.main_thread().is_alive():  # a second Ctrl-C
                    raise
                log.warning("%s Waiting for it, with %d episodes to write.", error, len(episodes))
