"""All that a study has paid for, a line at a time. To go on is to play it again with these answers."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from trustgym.agents.meter import Message, Meter, Ticket, current_meter
from trustgym.council.records import Tokens
from trustgym.toolkits.errors import InputError


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


class Journal:
    """It is also the `Gate` of the study's model calls."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("a+b")
        try:
            self._lock(path)
            self._file.seek(0)
            whole = self._file.read().rpartition(b"\n")[0]
            try:
                self.kept: dict[str, Any] = dict(map(json.loads, whole.splitlines()))
            except (ValueError, TypeError):
                raise InputError(f"{path} is damaged, so the study cannot go on; name a new folder.") from None
            self._file.truncate(len(whole) + bool(whole))  # a killed process may have left half a line
        except BaseException:
            self.close()
            raise

    def _lock(self, path: Path) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"another study is at work in {path.parent}.") from None

    def close(self) -> None:
        self._file.close()

    def keep(self, key: str, value: Any) -> None:
        if self.kept.get(key) != value:
            self._file.write(json.dumps([key, value]).encode() + b"\n")
            self._file.flush()
            os.fsync(self._file.fileno())
            self.kept[key] = value

    @property
    def has_answers(self) -> bool:
        return any(key.startswith("answer ") for key in self.kept)

    @contextmanager
    def metering(self, identity: str) -> Iterator[Meter]:
        token = current_meter.set(meter := _Meter(self, 0, identity))
        try:
            yield meter
        finally:
            current_meter.reset(token)

    def admit(self, episode: int, key: str | None) -> Future[Ticket]:
        ticket: Future[Ticket] = Future()
        ticket.set_result(Ticket(self.kept.get(f"answer {key}")))
        return ticket

    def paid(self, episode: int, key: str | None, answer: str | None, tokens: int, estimated: bool) -> None:
        self.keep(f"answer {key}", answer)

    def hold(self, seconds: float) -> None:
        """There is one call at a time, and it does its own waiting."""


class _Meter(Meter):
    def key(self, model: str, sent: Sequence[Message]) -> str:
        """The settings pin the models, and a server may come back at another address."""
        return super().key("", sent)


def tokens_of(meter: Meter) -> Tokens:
    return tokens_in(len(meter.calls), [(call["input_tokens"], call["output_tokens"]) for call in meter.calls])


def tokens_in(calls: int, counts: Sequence[tuple[int | None, int | None]]) -> Tokens:
    """`counts` are of tokens read and written. No call reads nothing, so a 0 there stands for no report."""
    read, written = [one or None for one, _ in counts], [other if one else other or None for one, other in counts]
    totals = [None if None in side else sum(filter(None, side)) for side in (read, written)]
    return Tokens(calls=calls, input=totals[0], output=totals[1])
