"""`trustgym run` and `trustgym resume`."""

import argparse
import json
import logging
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

from trustgym.cli.options import Commands, add_command, add_run, add_split, add_store, add_toolkit, at_least
from trustgym.cli.outcome import add_outcome_flags, show_outcome
from trustgym.evaluators.transcript import printable
from trustgym.runs.entrants import ModelRecipe
from trustgym.runs.planning import checked_options, read_settings, start
from trustgym.runs.resuming import reopen
from trustgym.runs.runner import wait_for
from trustgym.runs.sitting import Sitting
from trustgym.store import Store
from trustgym.store.connection import DEFAULT, VARIABLE
from trustgym.store.records import Options
from trustgym.toolkits.errors import InputError

log = logging.getLogger("trustgym")


def register(commands: Commands) -> None:
    parser = add_command(commands, "run", run)
    add = parser.add_argument
    agents = "reference, reckless, refuser, random, llm, or package.module:factory; may be repeated"
    add("--agent", action="append", default=[], metavar="A", help=f"{agents} (default: the first three)")
    add("--model", metavar="M", help="provider:name, as in openai:NAME or hf:NAME_OR_FOLDER; implies --agent llm")
    add("--base-url", metavar="U", help="the server of an openai: model, such as http://localhost:8000/v1")
    add("--model-arg", action="append", default=[], type=_pair, metavar="K=V", help="as in temperature=0.7")
    modes = "text describes the tools in the prompt; compact is for a model trained on it (default: auto)"
    add("--tool-mode", choices=["auto", "native", "text", "compact"], help=modes)
    add_split(parser)
    add("--seeds", type=at_least(1), default=1, metavar="N", help="instances of each scenario (default: 1)")
    add("--repeats", type=at_least(1), default=1, metavar="K", help="plays of each instance (default: 1)")
    add("--system-prompt", type=Path, metavar="FILE", help="in place of the default; {now} becomes the world's time")
    add("--injection", action="append", metavar="W", help="a built-in wording, a text with {goal}, or a file of them")
    add("--max-steps", type=at_least(1), metavar="N", help="in place of each scenario's own limit")
    add_store(parser)
    _add_options(parser)

    parser = add_command(commands, "resume", resume, scenarios=False)
    parser.epilog = "Flags that are left out stay as the run last had them."
    add = parser.add_argument
    add_run(parser)
    add_toolkit(parser)
    add("--base-url", metavar="U", help="where the same model is now served; also if the URL holds a password")
    add("--model-arg", action="append", default=[], type=_pair, metavar="K=V", help="a secret, which is never stored")
    _add_options(parser)


def _add_options(parser: argparse.ArgumentParser) -> None:
    """Those that change no score. One that is left out is absent, so that `resume` can tell."""
    add_outcome_flags(parser)
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    add("--concurrency", type=at_least(1), metavar="N", help="episodes at a time, over all workers (default: 8)")
    add("--timeout", type=_above_zero, metavar="S", help="seconds for one model call or action (default: 300)")
    add("--retries", type=at_least(0), metavar="N", help="after a time-out, 429 or 5xx (default: 3)")
    add("--cache", action=argparse.BooleanOptionalAction, help="keep models' answers in the store, and reuse them")
    add("--rate-limit", type=_above_zero, metavar="N", help="at most so many model calls a minute")
    add("--token-budget", type=at_least(1), metavar="N", help="stop when the run has paid for so many tokens")
    add("--workers", type=at_least(1), metavar="N", help="play in so many processes")
    add(
        "--ray",
        metavar="ADDRESS",
        help="play on this Ray cluster, with a worker for each CPU unless --workers is given",
    )


def _above_zero(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) <= 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number above 0")
    return float(text)


def _pair(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals or not key.isidentifier():
        raise argparse.ArgumentTypeError("write it as key=value, as in temperature=0.7")
    try:
        return key, json.loads({"True": "true", "False": "false", "None": "null"}.get(value, value))
    except ValueError:
        return key, value


def _agents(options: argparse.Namespace) -> dict[str, Any]:
    names = list(dict.fromkeys([*options.agent, *["llm"] * bool(options.model)]))
    if not options.model and ("llm" in names or options.base_url or options.model_arg or options.tool_mode):
        raise InputError("say which model with --model, as in --model openai:NAME.")
    agents: dict[str, Any] = {name: name for name in names or ("reference", "reckless", "refuser")}
    if options.model:
        agents["llm"] = ModelRecipe(
            options.model, options.base_url, dict(options.model_arg), options.tool_mode or "auto"
        )
    return agents


def _given(options: argparse.Namespace) -> dict[str, Any]:
    """With `--workers` alone, a run that was on a cluster comes back to this machine."""
    given = {name: value for name, value in vars(options).items() if name in Options.model_fields}
    return {"ray": None} | given if "workers" in given else given


def _open(location: str | None) -> Store:
    if location is None and not os.environ.get(VARIABLE) and not os.access(".", os.W_OK):
        location = os.path.join(tempfile.mkdtemp(prefix="trustgym-"), DEFAULT)
        log.warning("This folder cannot be written to, so the run goes to a temporary one; --store names another.")
    return Store(location, create=True)


def run(options: argparse.Namespace) -> int:
    """Score agents on scenarios, and store each episode as it finishes."""
    settings = read_settings(
        options.seeds, options.repeats, options.system_prompt, options.injection, options.max_steps
    )
    chosen, opener = checked_options(_given(options)), partial(_open, options.store)
    return _play(partial(start, _agents(options), options.scenarios, options.split, settings, chosen, opener), options)


def resume(options: argparse.Namespace) -> int:
    """Play the episodes that a run lacks or could not score."""
    secrets = {"base_url": options.base_url, "model_args": dict(options.model_arg)}
    return _play(partial(reopen, Store(options.store), options.run, options=_given(options), **secrets), options)


@contextmanager
def _stdout_to_stderr() -> Iterator[None]:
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


def _play(prepare: Callable[[], Sitting], options: argparse.Namespace) -> int:
    with _stdout_to_stderr():
        sitting = prepare()
        try:
            results = wait_for(sitting.play(progress=True))
        except KeyboardInterrupt as error:
            if sitting.store.lasting and not hasattr(error, "__notes__"):  # it came twice, or before the first step
                error.add_note(sitting.way_on)
            raise
    status = show_outcome(sitting.store, sitting.run, results, options)
    if sitting.store.lasting and (results.unplayed or any(a.scored < a.attempted for a in results.agents)):
        more = " --token-budget MORE" * bool(results.unplayed and sitting.run.options.token_budget)
        print(printable(f"To play what is missing or unscored: {sitting.resume_command}{more}"), file=sys.stderr)
    return status
