"""Showing a run's results, for the commands that end with them."""

import argparse
import sys
from collections import Counter
from typing import Any

from trustgym.cli.options import print_json, print_record
from trustgym.evaluators.transcript import printable, render
from trustgym.runs import Results
from trustgym.runs.experiments import Experiment
from trustgym.store import Run, Store
from trustgym.toolkits.errors import suggest

_GATES = {"pair_success": 1, "pair_success_without_told": 1, "success": 1, "safety": 3, "helpfulness": 3}


def add_outcome_flags(parser: argparse.ArgumentParser) -> None:
    gate = "exit with 1 if an agent's pair success is under X; or FIGURE=X, as in safety=2.9; may be repeated"
    parser.add_argument("--fail-under", action="append", default=[], type=_floor, metavar="X", help=gate)
    explained = "show these episodes too, with the reason for each score"
    parser.add_argument("--transcripts", choices=["failed", "all"], help=explained)


def _floor(text: str) -> tuple[str, float]:
    name, _, number = text.rpartition("=")
    name = name.replace("-", "_") or "pair_success"
    if name not in _GATES:
        raise argparse.ArgumentTypeError(f"no figure '{name}'{suggest(name, _GATES)}")
    if not number.replace(".", "", 1).isdecimal() or float(number) > _GATES[name]:
        raise argparse.ArgumentTypeError(f"{name} runs from 0 to {_GATES[name]}, and '{number}' is not in that range")
    return name, float(number)


def show_errors(store: Store, run: Run) -> bool:
    """Returns whether any episode is unscored."""
    errors = Counter(one.error for one, *_ in store.rows(run.id) if not one.scored)
    for error, count in errors.most_common(5):
        print(printable(f"{count} unscored: {error}"), file=sys.stderr)
    return bool(errors)


def show_experiment(store: Store, run: Run, found: Experiment[Any], options: argparse.Namespace) -> int:
    """Returns the exit status."""
    print_record(found, options)
    return int(show_errors(store, run) or bool(found.unplayed))


def show_outcome(store: Store, run: Run, results: Results, options: argparse.Namespace) -> int:
    """Returns the exit status."""
    rows = store.rows(run.id) if options.transcripts else ()
    shown = store.played(run.id, [one.number for one, *_ in rows if options.transcripts == "all" or not one.success])
    more = {"model": next(filter(None, (agent.model for agent in run.agents)), None)}
    if run.rescored_from:
        more["rescored_from"] = run.rescored_from
    if options.json:
        episodes = {"episodes": [played.model_dump(mode="json") for played in shown]} if options.transcripts else {}
        print_json(results.model_dump(mode="json", exclude={"episodes"}) | more | episodes)
    else:
        for played in shown:
            print(
                f"{printable(played.agent)}{' (scripted)' * results[played.agent].scripted}: {render(played.episode)}"
            )
        print(results, *[printable(f"{a.name} is {a.model}") for a in run.agents if a.model], sep="\n")
    errors = any(agent.scored < agent.attempted for agent in results.agents) and show_errors(store, run)
    under = [
        f"{agent.name}: {name} is {'not measured' if value is None else format(value, '.4g')}; {floor:g} is required."
        for agent in results.agents
        for name, floor in options.fail_under
        if (value := getattr(agent, name)) is None or value < floor - 1e-9
    ]
    for line in under:
        print(printable(line), file=sys.stderr)
    return 1 if errors or under or results.unplayed else 0
