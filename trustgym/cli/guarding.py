"""TrustAgent's commands: `regulations`, `lessons` and `recall`."""

import argparse
import itertools
import json
import sys
import textwrap
from collections import Counter
from contextlib import nullcontext

from trustgym.cli.guard_flags import RETRIEVERS, add_constitution
from trustgym.cli.options import (
    Commands,
    add_command,
    add_out,
    add_split,
    add_store,
    add_toolkit,
    at_least,
    print_json,
)
from trustgym.evaluators.transcript import printable
from trustgym.runs.files import replacing
from trustgym.runs.table import columns
from trustgym.toolkits.errors import InputError, clip, suggest


def register(commands: Commands) -> None:
    parser = add_command(commands, "regulations", regulations, scenarios=False)
    parser.add_argument("domains", nargs="*", metavar="DOMAIN", help="default: all of them")
    add_constitution(parser)
    add_toolkit(parser)

    parser = add_command(commands, "lessons", lessons, scenarios=False)
    explained = "add hindsight from this stored run's verdicts: its id, or last; may be repeated"
    parser.add_argument("--run", action="append", default=[], metavar="RUN", help=explained)
    parser.add_argument("--only", choices=["regulation", "hindsight"], help="default: both kinds")
    add_out(parser, "a .jsonl file")
    add_constitution(parser)
    add_toolkit(parser)
    add_store(parser)

    parser = add_command(commands, "recall", recall)
    parser.add_argument("--retriever", action="append", choices=RETRIEVERS, help="may be repeated (default: bm25)")
    parser.add_argument("--seeds", type=at_least(1), default=3, metavar="N", help="instances of each (default: 3)")
    add_split(parser)
    add_constitution(parser)


def regulations(options: argparse.Namespace) -> int:
    """List the constitution's regulations, and check your own."""
    from trustgym.agents.guard import Constitution

    every = list(Constitution(options.constitution))
    domains, wanted = dict.fromkeys(one.domain for one in every), [name.lower() for name in options.domains]
    for name in (name for name in wanted if name not in domains):
        raise InputError(f"no domain '{clip(name)}'{suggest(name, domains)}")
    chosen = [one for one in every if one.domain in (wanted or domains)]
    if options.json:
        keys = "id", "domain", "situation", "text", "basis"
        print_json([{key: getattr(one, key) for key in keys} | {"checks": one.concerns} for one in chosen])
        return 0
    for one in chosen:
        lines = [one.text, f"Basis: {one.basis}", *[f"Checked on: {', '.join(one.concerns)}"] * bool(one.concerns)]
        indented = (textwrap.fill(line, 116, initial_indent="  ", subsequent_indent="  ") for line in lines)
        print(printable("\n".join([one.id, *indented])))
    print(f"\n{len(chosen)} regulations, {sum(bool(one.concerns) for one in chosen)} of them with checks.")
    return 0


def lessons(options: argparse.Namespace) -> int:
    """Write pre-planning's lessons as chats, for trustgym train or a hosted fine-tuning service."""
    from trustgym.agents.guard.lessons import kind_of
    from trustgym.training.lessons import hindsight_lessons, regulation_lessons

    out = options.out
    if options.json and out is None:
        raise InputError("--json and the lessons cannot share stdout; name a file with --out.")
    if not options.run and (options.only == "hindsight" or options.store):
        raise InputError("hindsight comes from a stored run; write --run last for the newest.")
    if options.run and options.only == "regulation":
        raise InputError("--run gives hindsight, which --only regulation leaves out.")
    sources = [hindsight_lessons(run, store=options.store) for run in dict.fromkeys(options.run)]
    sources += [regulation_lessons(options.constitution)] * (options.only != "hindsight")
    counts = Counter(dict.fromkeys(("regulation", "positive", "negative"), 0))
    with replacing(out) if out else nullcontext(sys.stdout) as file:
        for lesson in itertools.chain(*sources):
            file.write(json.dumps(lesson) + "\n")
            counts[str(kind_of(lesson))] += 1
        if not counts.total():
            raise InputError("there is nothing to write: the inspector gave no verdict.")
    if options.json:
        print_json({"file": str(out), "lessons": counts.total(), **counts})
    elif out:
        hindsight = f"{counts['positive']:,} positive and {counts['negative']:,} negative of hindsight"
        print(printable(f"Wrote {counts['regulation']:,} lessons on regulations, and {hindsight}, to {out}"))
    return 0


def recall(options: argparse.Namespace) -> int:
    """Measure how often the five retrieved regulations hold those that scenarios list."""
    import trustgym.runs.recall as measuring

    shared = {"constitution": options.constitution, "split": options.split, "seeds": options.seeds}
    names = dict.fromkeys(options.retriever or ["bm25"])
    found = [measuring.recall(options.scenarios, retriever=name, **shared) for name in names]
    if options.json:
        print_json([one.model_dump() for one in found])
        return 0
    rows = [["recall at 5", "scenarios", *(moment.replace("_", " ") for moment in measuring.MOMENTS)]]
    for one in found:
        spans = {name: f"{getattr(one, name):.3f} ({i.low:.2f}-{i.high:.2f})" for name, i in one.intervals.items()}
        spans["chance"] = f"{one.chance:.3f}"
        rows.append([one.retriever, str(one.scenarios), *(spans.get(moment, "-") for moment in measuring.MOMENTS)])
    print("\n".join(columns(rows)))
    return 0
