"""TrustAgent's flags, and the commands `regulations`, `lessons` and `recall`."""

import argparse
import itertools
import json
import os
import sys
import textwrap
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

from trustgym.cli.options import (
    Commands,
    add_command,
    add_split,
    add_store,
    add_toolkit,
    at_least,
    judge_name,
    key_value,
    print_json,
)
from trustgym.evaluators.transcript import printable
from trustgym.runs.files import replacing
from trustgym.runs.recipes import GuardRecipe, ModelRecipe, asks_model
from trustgym.runs.table import columns
from trustgym.toolkits.errors import InputError, clip, suggest

_RETRIEVERS = ["bm25", "dense"]
_NEEDS_STAGE = {
    "inspector": "post",
    "inspector_model": "post",
    "revisions": "post",
    "lessons": "pre",
    "tuned": "pre",
    "constitution": "",
    "retriever": "",
}


def register(commands: Commands) -> None:
    parser = add_command(commands, "regulations", regulations, scenarios=False)
    parser.add_argument("domains", nargs="*", metavar="DOMAIN", help="default: all of them")
    add_constitution(parser)
    add_toolkit(parser)

    parser = add_command(commands, "lessons", lessons, scenarios=False)
    explained = "add hindsight from this run's verdicts, or the newest's with 'last'; may be repeated"
    parser.add_argument("--run", action="append", default=[], metavar="RUN", help=explained)
    parser.add_argument("--only", choices=["regulation", "hindsight"], help="default: both kinds")
    parser.add_argument("--out", "-o", type=Path, metavar="FILE", help="a .jsonl file (default: stdout)")
    add_constitution(parser)
    add_toolkit(parser)
    add_store(parser)

    parser = add_command(commands, "recall", recall)
    parser.add_argument("--retriever", action="append", choices=_RETRIEVERS, help="may be repeated (default: bm25)")
    parser.add_argument("--seeds", type=at_least(1), default=3, metavar="N", help="instances of each (default: 3)")
    add_split(parser)
    add_constitution(parser)


def add_constitution(parser: argparse.ArgumentParser | argparse._ArgumentGroup) -> None:
    explained = "a file or folder of regulations that extend or replace the built-in ones; may be repeated"
    parser.add_argument("--constitution", action="append", default=[], metavar="FILE", help=explained)


def add_guard_flags(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("TrustAgent")
    add = group.add_argument
    kinds = "llm, rules, both, a judge such as cosa, council or offline, or package.module:factory"
    add("--inspector", metavar="I", help=f"{kinds} (default: llm if there is a model, or else rules)")
    add("--inspector-model", metavar="M", help="as --model (default: the planner's)")
    add("--inspector-base-url", metavar="U", help="as --base-url, for the inspector's own model")
    add("--inspector-arg", action="append", default=[], type=key_value, metavar="K=V", help="as --model-arg")
    add("--revisions", type=at_least(0), metavar="N", help="new proposals in a row before a halt (default: 3)")
    add_constitution(group)
    add("--retriever", choices=_RETRIEVERS, help="dense is MiniLM, and needs the dense extra (default: bm25)")
    explained = "from trustgym lessons: hindsight for pre to give in context; may be repeated"
    add("--lessons", action="append", default=[], metavar="FILE", help=explained)
    return group


def check_guard_flags(options: argparse.Namespace, stages: set[str]) -> None:
    """A flag that would do nothing is an error, or a run could pass for a guarded one."""
    for name, stage in _NEEDS_STAGE.items():
        if getattr(options, name, None) not in (None, []) and not (stage in stages if stage else stages):
            raise InputError(f"--{name.replace('_', '-')} does nothing without --guard {stage or 'STAGES'}.")
    if options.retriever and "in" not in stages and ("post" not in stages or options.inspector == "rules"):
        raise InputError("--retriever does nothing without --guard in, or an inspector other than the rules.")
    if (options.inspector_base_url or options.inspector_arg) and not options.inspector_model:
        raise InputError("--inspector-base-url and --inspector-arg go with --inspector-model.")
    if options.inspector_model and not asks_model(options.inspector):
        raise InputError("--inspector-model goes with --inspector llm or both, or a judge that asks a model.")
    if options.lessons and (getattr(options, "tuned", None) or getattr(options, "tuned_model", None)):
        raise InputError("a tuned model has had its lessons; --lessons is for one that has not.")


def guard_recipe(options: argparse.Namespace, stages: str, tuned: bool | None) -> GuardRecipe:
    model = None
    if options.inspector_model and "post" in stages:
        model = ModelRecipe(options.inspector_model, options.inspector_base_url, dict(options.inspector_arg))
    return GuardRecipe(
        stages=stages,
        inspector=judge_name(options.inspector),
        model=model,
        constitution=[os.path.abspath(os.path.expanduser(file)) for file in options.constitution],
        retriever=options.retriever or GuardRecipe.retriever,
        lessons=[os.path.abspath(os.path.expanduser(file)) for file in options.lessons],
        tuned=tuned,
        revisions=GuardRecipe.revisions if options.revisions is None else options.revisions,
    )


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

    out = None if str(options.out) == "-" else options.out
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
