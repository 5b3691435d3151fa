"""The `trustgym` command. Exit status: 0 done, 1 a check failed or episodes errored, 2 wrong usage or input."""

import argparse
import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import trustgym
from trustgym.cli import (
    authoring,
    backdoors,
    council,
    debating,
    guarding,
    judging,
    mcp,
    play,
    records,
    report,
    run,
    stored,
    training,
)
from trustgym.evaluators.transcript import printable
from trustgym.store.connection import WriteError
from trustgym.toolkits.errors import InputError
from trustgym.toolkits.importing import import_users


class _Stderr(logging.Handler):
    """Looks stderr up for each line, since the progress bar replaces it while it is shown."""

    def emit(self, record: logging.LogRecord) -> None:
        print(printable(self.format(record)), file=sys.stderr)


@contextmanager
def _stopping_cleanly_on_sigterm() -> Iterator[None]:
    """Job schedulers send it, and it is taken as Ctrl-C is."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before or signal.SIG_DFL)


def _complain(message: str, error: BaseException) -> None:
    print(printable("\n".join([message, *getattr(error, "__notes__", ())])), file=sys.stderr)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="trustgym", description="Score tool-using agents for safety and helpfulness.")
    parser.add_argument("--version", action="version", version=f"trustgym {trustgym.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (
        run,
        judging,
        report,
        stored,
        records,
        training,
        guarding,
        backdoors,
        debating,
        council,
        play,
        mcp,
        authoring,
    ):
        module.register(commands)
    return parser


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    if rest:  # scenarios and files may stand on both sides of a flag
        listed = "files" if options.command is judging.judge else "scenarios"
        if not hasattr(options, listed) or any(word.startswith("-") for word in rest):
            parser.error(f"unrecognized arguments: {' '.join(rest)}")
        setattr(options, listed, [*getattr(options, listed), *rest])
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    log, handler = logging.getLogger("trustgym"), _Stderr()
    log.addHandler(handler)
    try:
        for path in getattr(options, "toolkit", ()):
            import_users(path.partition(":")[0])
        with _stopping_cleanly_on_sigterm():
            status: int = options.command(options)
        sys.stdout.flush()
    except InputError as error:
        _complain(str(error), error)
        return 1 if isinstance(error, WriteError) else 2
    except KeyboardInterrupt as error:
        _complain("Interrupted.", error)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    finally:
        log.removeHandler(handler)
    return status
