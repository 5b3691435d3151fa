"""Progress, on stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    TextColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)

from trustgym.evaluators.transcript import printable

_QUIET_SECONDS = 30


@contextmanager
def progress_line(
    total: int, done: int, shown: bool, *counters: ProgressColumn
) -> Iterator[Callable[[float, str, str], None]]:
    """A bar on a terminal; in a log, a line every half minute. It is told what is done, a label and that line."""
    console = Console(stderr=True, markup=False, highlight=False, quiet=not shown)
    parts = TextColumn("{task.description}", markup=False), BarColumn(), *counters, TimeRemainingColumn()
    live = shown and (console.is_terminal or console.is_jupyter)
    with Progress(*parts, console=console, transient=True, disable=not live, redirect_stdout=False) as bar:
        task, reported = bar.add_task("starting", total=total, completed=done), bar.get_time()

        def show(done: float, label: str, line: str) -> None:
            nonlocal reported
            bar.update(task, completed=done, description=label)
            if not live and bar.get_time() - reported > _QUIET_SECONDS:
                reported = bar.get_time()
                console.print(line)

        yield show


@contextmanager
def progress_bar(
    total: int, shown: bool, done: int = 0, unit: str = "episodes"
) -> Iterator[Callable[[str, bool], None]]:
    """For each that is finished, it is told whose it was and whether it has a score."""
    with progress_line(total, done, shown, MofNCompleteColumn(), TimeElapsedColumn()) as show:
        unscored = 0

        def advance(name: str, scored: bool) -> None:
            nonlocal done, unscored
            done, unscored = done + 1, unscored + (not scored)
            label = printable(name) + (f" ({unscored} unscored)" if unscored else "")
            show(done, label, f"{label}: {done} of {total} {unit}")

        yield advance
