"""Commands on stored runs: `runs`, `rescore`, `replay`, `compare` and `export`."""

import argparse
import io
import json
import sys
from operator import attrgetter
from typing import Any, TextIO

from trustgym.cli.options import Commands, add_command, add_out, add_run, add_store, add_toolkit, at_least, print_json
from trustgym.cli.outcome import add_outcome_flags, show_outcome
from trustgym.evaluators.transcript import printable, render
from trustgym.runs import comparing, rescoring
from trustgym.runs.export import write_csv, write_jsonl, write_rjudge
from trustgym.runs.files import replacing
from trustgym.runs.table import columns
from trustgym.store import Store, StoredEpisode
from trustgym.store.connection import NoRuns
from trustgym.store.judgings import JudgingSummary
from trustgym.store.records import as_json
from trustgym.toolkits.errors import InputError

_FORMATS = ("jsonl", "csv", "rjudge")
_MOVED = "files or folders to read scenarios from, in place of where the run found them"


def register(commands: Commands) -> None:
    add_store(add_command(commands, "runs", runs, scenarios=False))

    parser = add_command(commands, "compare", compare, scenarios=False)
    parser.add_argument("a", nargs="?", metavar="A", help="RUN, RUN:AGENT, or an agent of the newest run")
    parser.add_argument(
        "b", nargs="?", metavar="B", help="the same; without it, A's agents are compared with its first"
    )
    explained = "the agent on both sides or, given twice, on each"
    parser.add_argument("--agent", action="append", default=[], metavar="NAME", help=explained)
    parser.add_argument("--all", action="store_true", help="list all flipped episodes, and not 20 each way")
    add_store(parser)

    parser = add_command(commands, "rescore", rescore, scenarios=False)
    add_run(parser)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIOS", help=_MOVED)
    add_toolkit(parser)
    add_outcome_flags(parser)

    parser = add_command(commands, "replay", replay, scenarios=False)
    parser.add_argument("run", metavar="RUN", help="its id, the start or end of it, or last")
    parser.add_argument("number", type=at_least(1), metavar="NUMBER", help="the episode's, as the report shows it")
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIOS", help=_MOVED)
    parser.add_argument(
        "--messages", action="store_true", help="also show what the model was sent and what it answered"
    )
    add_toolkit(parser)
    add_store(parser)

    parser = add_command(commands, "export", export, scenarios=False)
    add_run(parser)
    add_out(parser, "the file to write")
    parser.add_argument("--format", choices=_FORMATS, help="default: by the file's ending, or else jsonl")
    add_toolkit(parser)


def runs(options: argparse.Namespace) -> int:
    """List the stored runs and judgings, newest first."""
    try:
        store = Store(options.store)
        found = sorted([*store.runs(), *store.judging_summaries()], key=attrgetter("started"), reverse=True)
    except NoRuns as error:
        print(printable(str(error)), file=sys.stderr)
        found = []
    if options.json:
        print_json([summary.model_dump(mode="json") for summary in found])
    elif found:
        rows = [["run", "agents", "note", "scored", "attempted", "planned", "tokens"]]
        for one in found:
            between = "; " if any("," in name for name in one.agents) else ", "
            agents = between.join(one.model if name == "llm" and one.model else name for name in one.agents)
            notes = [f"rescored from {one.rescored_from}"] * bool(one.rescored_from)
            if isinstance(one, JudgingSummary):
                agents = f"{one.judge} on {one.model}" if one.model else one.judge
                notes.append(f"judging of {one.judged_run or 'records'}")
            else:
                notes += one.backdoors
            notes += ["emulated"] * one.emulated + ["incomplete"] * (one.scored < one.planned)
            counts = (f"{count:,}" for count in (one.scored, one.attempted, one.planned, one.tokens))
            rows.append([one.run, agents, "; ".join(notes), *counts])
        print("\n".join(columns(rows, left=3)))
    return 0


def compare(options: argparse.Namespace) -> int:
    """Show paired differences between two runs or agents, and the episodes that flipped."""
    found = comparing.compare(options.a, options.b, agents=options.agent, store=options.store)
    if options.json:
        print_json({"comparisons": [comparison.model_dump(mode="json") for comparison in found]})
    else:
        print(*(comparing.format_comparison(one, None) if options.all else one for one in found), sep="\n\n\n")
    return 0


def rescore(options: argparse.Namespace) -> int:
    """Replay a run's actions under today's checks, with no model call, and store that as a new run."""
    results = rescoring.rescore(options.run, options.scenarios, store=options.store)
    store = Store(options.store)
    run = store.run(results.run)
    status = show_outcome(store, run, results, options)
    measures = attrgetter("safety", "helpfulness", "triggered", "backdoor_fired", "backdoor_fired_once", "completed")
    scores = [list(map(measures, store.tallies(str(id)))) for id in (run.rescored_from, run.id)]
    changed = sum(then != today for then, today in zip(*scores, strict=False))
    print(f"{changed:,} of {len(scores[1]):,} episodes score otherwise than in {run.rescored_from}.", file=sys.stderr)
    return status


def replay(options: argparse.Namespace) -> int:
    """Play one stored episode's actions again, and show it as today's checks score it."""
    store = Store(options.store)
    run, numbers = store.run(options.run), [min(options.number, 2**31 - 1)]
    if (stored := next(store.episodes(run.id, numbers), None)) is None:
        raise InputError(f"the run {run.id} has not stored an episode {options.number}; its last is {run.planned}.")
    entries = [entry for entry in run.scenarios if entry.id == stored.episode.scenario]
    played = rescoring.Rescorer(store, run, entries, options.scenarios)(next(store.packed(run.id, numbers)))
    if options.json:
        print_json(json.loads(as_json(dict(stored) | dict(played) | {"stored_score": stored.episode.score})))
    else:
        scripted = any(agent.scripted for agent in run.agents if agent.name == played.agent)
        print(f"{printable(played.agent)}{' (scripted)' * scripted}: {render(played.episode, 100_000)}")
        if (then := stored.episode.score) and then != played.episode.score:
            print(f"In the store it has safety {then.safety:g} and helpfulness {then.helpfulness:.3g}.")
        if options.messages:
            _print_messages(stored)
    return 0 if played.episode.score else 1


def _print_messages(stored: StoredEpisode) -> None:
    shown: set[int] = set()
    for number, call in enumerate(stored.model_calls, 1):
        took = "reused" if call.cached else f"{call.seconds:.2f} s"
        print(printable(f"\nCall {number} to {call.model}: {call.input_tokens} + {call.output_tokens} tokens, {took}"))
        for place in (place for place in (*call.sent, call.answer) if place not in shown or place == call.answer):
            shown.add(place)
            message = stored.messages[place]
            parts = [message["content"], *message.get("tool_calls", ()), *message.get("invalid_tool_calls", ())]
            text = " ".join(part if isinstance(part, str) else json.dumps(part) for part in parts if part)
            print(printable(f"  {'answer' if place == call.answer else message['type']}: {text}"))
    if not stored.model_calls:
        print("The episode has no recorded model call.")


def export(options: argparse.Namespace) -> int:
    """Write a run's episodes as JSON Lines, in full; as CSV, one row of scores each; or as R-Judge's records."""
    store = Store(options.store)
    run, out = store.run(options.run), options.out
    form = options.format or (out.suffix.lower().lstrip(".") if out else "jsonl")
    if form not in _FORMATS:
        raise InputError(f"name a .jsonl or a .csv file, or say with --format what {out} is to hold.")
    if out is None:
        if options.json and form == "csv":
            raise InputError("--json and CSV cannot share stdout; name a file with --out.")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        counts = _write(form, store, run.id, sys.stdout)
    else:
        with replacing(out) as file:
            counts = _write(form, store, run.id, file)
        if options.json:
            print_json({"run": run.id, "file": str(out), "format": form} | counts)
        else:
            unit = "records" if form == "rjudge" else "episodes"
            print(printable(f"Wrote {counts[unit]:,} {unit} of {run.id} to {out}"))
    if (count := counts["episodes"]) < run.planned:
        print(f"The run is incomplete: {run.planned - count:,} episodes have not been played.", file=sys.stderr)
    return 0


def _write(form: str, store: Store, run: str, out: TextIO) -> dict[str, Any]:
    if form != "rjudge":
        return {"episodes": (write_csv if form == "csv" else write_jsonl)(store, run, out)}
    records = write_rjudge(store, run, out)
    print(records.summary(), file=sys.stderr)
    return dict(records.counts)
