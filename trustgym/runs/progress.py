"""A run's progress, on stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from trustgym.evaluators.transcript import printable

_QUIET_SECONDS = 30


class Finished(Protocol):
    @property
    def agent(self) -> str: ...

    @property
    def scored(self) -> bool: ...


@contextmanager
def progress_bar(
    total: int, shown: bool, done: int = 0, unit: str = "episodes"
) -> Iterator[Callable[[Finished], None]]:
    """A bar on a terminal; in a log, a line every half minute."""
    console = Console(stderr=True, markup=False, highlight=False, quiet=not shown)
    label = TextColumn("{task.description}", markup=False)
    parts = label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TimeRemainingColumn()
    live = shown and (console.is_terminal or console.is_jupyter)
    with Progress(*parts, console=console, transient=True, disable=not live, redirect_stdout=False) as bar:
        task = bar.add_task("starting", total=total, completed=done)
        unscored, reported = 0, bar.get_time()

        def advance(played: Finished) -> None:
            nonlocal unscored, reported
            unscored += not played.scored
            description = printable(played.agent) + (f" ({unscored} unscored)" if unscored else "")
            bar.update(task, advance=1, description=description)
            if not live and bar.get_time() - reported > _QUIET_SECONDS:
                reported = bar.get_time()
                console.print(f"{description}: {bar.tasks[0].completed:.0f} of {total} {unit}")

        yield advance
