"""Working through a queue of episodes or records, many at a time, with one gate and one saver."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from typing import Generic, TypeVar

from trustgym.runs.gate import RunGate
from trustgym.runs.saver import Saver
from trustgym.store import Judging, Run, Store
from trustgym.store.records import Answer, Options

T = TypeVar("T")
Item = TypeVar("Item")
log = logging.getLogger("trustgym")
SCRIPTED_AT_ONCE = 128
"""A scripted episode or judgment takes less time than a commit, so this many share one."""


@asynccontextmanager
async def _task_group() -> AsyncIterator[asyncio.TaskGroup]:
    """The first error is raised as itself."""
    try:
        async with asyncio.TaskGroup() as tasks:
            yield tasks
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None


@dataclass
class Shift(Generic[T]):
    gate: RunGate
    saver: Saver[T]
    complete: bool = True
    """The budget has turned no work away."""

    async def work_through(
        self, queue: Iterator[tuple[int, Item]], work: Callable[[int, Item], Awaitable[T | None]], seats: int
    ) -> None:
        """Items come with their numbers. `work` gives what is to be saved, or `None` if the budget ran out."""

        async def take_turns() -> None:
            for number, item in queue:
                done = await work(number, item)
                self.gate.forget(number)
                if done is None:
                    self.complete = False
                    return
                await self.saver.save(done)

        async with _task_group() as tasks:
            for _ in range(seats):
                tasks.create_task(take_turns())

    def remark(self, kind: str, budget: int | None, progress: bool) -> None:
        gate = self.gate
        if progress and gate.reused:
            print(f"{gate.reused:,} answers were reused, and {gate.calls:,} asked for.", file=sys.stderr)
        if not self.complete:
            log.warning("The budget of %s tokens is spent: the %s has used %s.", f"{budget:,}", kind, f"{gate.spent:,}")


@asynccontextmanager
async def shift(
    store: Store,
    account: Run | Judging,
    options: Options,
    write: Callable[[list[T], list[Answer], int], None],
    saved: Callable[[T], None],
) -> AsyncIterator[Shift[T]]:
    """`write` and `saved` are as for `Saver`. However it ends, all that was finished or paid for is written."""
    with closing(Saver(store, write, saved)) as saver, closing(RunGate(store, account, options, saver.paid)) as gate:
        async with _task_group() as tasks:
            writing = tasks.create_task(saver.keep_writing())
            yield Shift(gate, saver)
            writing.cancel()
