"""Calling agents' methods, which may be plain or `async`, from code that is written once for both."""

import asyncio
import concurrent.futures
import contextvars
import inspect
import threading
from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeVar

from trustgym.agents.meter import within

T = TypeVar("T")


class Errand(NamedTuple):
    """A call of `owner.method`, or of `owner.amethod` where that is wanted and is there."""

    owner: Any
    method: str
    arguments: tuple[Any, ...]
    quick: bool = False
    """It never waits, and so needs no thread."""
    timeout: float | None = None
    """It holds only where the errand is awaited."""

    def run(self) -> Any:
        result = getattr(self.owner, self.method)(*self.arguments)
        if inspect.iscoroutine(result):
            result.close()
            raise AsyncOnly(f"{type(self.owner).__name__}.{self.method} is async, so await aact in place of act.")
        return result

    async def arun(self) -> Any:
        method = getattr(self.owner, f"a{self.method}", None) or getattr(self.owner, self.method)
        direct = self.quick or getattr(self.owner, "scripted", False) or inspect.iscoroutinefunction(method)
        async with within(self.timeout):
            result = method(*self.arguments) if direct else await in_thread(method, self.arguments)
            return await result if inspect.isawaitable(result) else result


class AsyncOnly(TypeError):
    pass


Errands = Generator[Errand, Any, T]
"""Yields each errand, and is sent its result or thrown its error."""


def run(errands: Errands[T]) -> T:
    go_on: Callable[[Any], Errand] = errands.send
    outcome = None
    while True:
        try:
            errand = go_on(outcome)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        try:
            go_on, outcome = errands.send, errand.run()
        except Exception as error:
            go_on, outcome = errands.throw, error


async def arun(errands: Errands[T]) -> T:
    go_on: Callable[[Any], Errand] = errands.send
    outcome = None
    while True:
        try:
            errand = go_on(outcome)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        try:
            go_on, outcome = errands.send, await errand.arun()
        except Exception as error:
            go_on, outcome = errands.throw, error


def in_thread(function: Callable[..., Any], arguments: tuple[Any, ...]) -> "asyncio.Future[Any]":
    """Unlike a pool's thread, a daemon that hangs does not keep the process from ending."""
    future: concurrent.futures.Future[Any] = concurrent.futures.Future()

    def work() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(function(*arguments))
            except BaseException as error:  # a future cannot hold StopIteration, and SystemExit would end the loop
                plain = isinstance(error, Exception) and not isinstance(error, StopIteration)
                future.set_exception(error if plain else RuntimeError(repr(error)))

    threading.Thread(target=contextvars.copy_context().run, args=(work,), daemon=True).start()
    return asyncio.wrap_future(future)
