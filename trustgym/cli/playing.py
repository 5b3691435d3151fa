"""Playing a run from the command line, with stdout kept for its results."""

import argparse
import logging
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TypeVar

from trustgym.cli.outcome import show_outcome
from trustgym.evaluators.transcript import printable
from trustgym.runs.runner import wait_for
from trustgym.runs.sitting import Sitting
from trustgym.runs.stretch import Stretch
from trustgym.store import Store
from trustgym.store.connection import DEFAULT, VARIABLE

R = TypeVar("R")
log = logging.getLogger("trustgym")


def open_store(location: str | None) -> Store:
    if location is None and not os.environ.get(VARIABLE) and not os.access(".", os.W_OK):
        location = os.path.join(tempfile.mkdtemp(prefix="trustgym-"), DEFAULT)
        log.warning("This folder cannot be written to, so the run goes to a temporary one; --store names another.")
    return Store(location, create=True)


@contextmanager
def stdout_to_stderr() -> Iterator[None]:
    """What an agent prints must not spoil the JSON, be it from Python, from C or from a program that it starts."""
    sys.stdout.flush()
    usual = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(usual, 1)
        os.close(usual)


def play_through(sitting: Stretch[R]) -> R:
    try:
        return wait_for(sitting.play(progress=True))
    except KeyboardInterrupt as error:
        if sitting.store.lasting and not hasattr(error, "__notes__"):  # it came twice, or before the first step
            error.add_note(sitting.way_on)
        raise


def play_run(
    prepare: Callable[[], Sitting], options: argparse.Namespace, show: Callable[..., int] = show_outcome
) -> int:
    with stdout_to_stderr():
        results = play_through(sitting := prepare())
    status = show(sitting.store, sitting.run, results, options)
    if sitting.store.lasting and (results.unplayed or any(a.scored < a.attempted for a in results.agents)):
        more = " --token-budget MORE" * bool(results.unplayed and sitting.run.options.token_budget)
        print(printable(f"To play what is missing or unscored: {sitting.resume_command}{more}"), file=sys.stderr)
    return status
