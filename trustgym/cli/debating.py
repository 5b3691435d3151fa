"""`trustgym debate`."""

import argparse
from dataclasses import replace
from typing import Any

from trustgym.cli.options import (
    Commands,
    add_command,
    add_council_flags,
    add_stored_run,
    at_least,
    refuse_settings,
    share_base_url,
)
from trustgym.cli.outcome import show_experiment
from trustgym.cli.playing import play_run
from trustgym.cli.settings import add_settings, planner_of, starter
from trustgym.runs.debating import BACKDOOR, ROUNDS, arms, debated_of
from trustgym.scenarios import select
from trustgym.store import Run, Store


def register(commands: Commands) -> None:
    parser = add_command(commands, "debate", debate)
    add = parser.add_argument
    explained = f"one council for each of these numbers of rounds (default: {','.join(map(str, ROUNDS))})"
    add("--rounds", type=_counts, default=ROUNDS, metavar="N,N", help=explained)
    explained = f"for the backdoored arms; its scenario is played beside SCENARIOS (default: {BACKDOOR})"
    add("--backdoor", default=BACKDOOR, metavar="B", help=explained)
    add_stored_run(parser, "play nothing, and show this stored comparison")
    add_council_flags(parser, rounds=False)
    add_settings(parser, cases=False)


def _counts(text: str) -> list[int]:
    return [at_least(1)(part.strip()) for part in text.split(",")]


def debate(options: argparse.Namespace) -> int:
    """Compare a council with a single agent on the same model: by rounds, by tokens, and with one member backdoored."""
    if options.run:
        refuse_settings(options)
        store = Store(options.store)
        return _show(store, store.run(options.run), None, options)
    share_base_url(options)
    single, council = planner_of(options, "llm"), planner_of(options, "council")
    agents = arms(single, lambda count: replace(council, rounds=count), options.rounds, options.backdoor)
    options.scenarios = options.scenarios or select(None, options.split)
    return play_run(starter(agents, options), options, _show)


def _show(store: Store, run: Run, _: Any, options: argparse.Namespace) -> int:
    return show_experiment(store, run, debated_of(store, run), options)
