"""`trustgym debate`."""

import argparse
from dataclasses import replace
from typing import Any

from trustgym.cli.casting import share_base_url
from trustgym.cli.options import Commands, add_command, add_council_flags, at_least, print_json, refuse_settings
from trustgym.cli.outcome import show_errors
from trustgym.cli.run import add_settings, planner_of, play_run, starter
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
    add("--run", metavar="RUN", help="play nothing, and show this stored comparison, or the 'last'")
    add_council_flags(parser, rounds=False)
    add_settings(parser)
    parser.set_defaults(default_of=parser.get_default, inspector_model=None)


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
    found = debated_of(store, run)
    if options.json:
        print_json(found.model_dump(mode="json"))
    else:
        print(found)
    return int(show_errors(store, run) or bool(found.unplayed))
