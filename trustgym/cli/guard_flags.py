"""TrustAgent's flags."""

import argparse

from trustgym.cli.options import Flags, absolute, add_role_model, at_least, judge_name, role_model
from trustgym.runs.recipes import GuardRecipe, ModelRecipe, asks_model
from trustgym.toolkits.errors import InputError

RETRIEVERS = ["bm25", "dense"]
_NEEDS_STAGE = {
    "inspector": "post",
    "inspector_model": "post",
    "revisions": "post",
    "lessons": "pre",
    "tuned": "pre",
    "constitution": "",
    "retriever": "",
}


def add_constitution(parser: Flags) -> None:
    explained = "a file or folder of regulations that extend or replace the built-in ones; may be repeated"
    parser.add_argument("--constitution", action="append", default=[], metavar="FILE", help=explained)


def add_guard_flags(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("TrustAgent")
    add = group.add_argument
    kinds = "llm, rules, both, a judge such as cosa, council or offline, or package.module:factory"
    add("--inspector", metavar="I", help=f"{kinds} (default: llm if there is a model, or else rules)")
    add_role_model(group, "inspector", "the inspector's own model (default: the planner's)")
    add("--revisions", type=at_least(0), metavar="N", help="new proposals in a row before a halt (default: 3)")
    add_constitution(group)
    add("--retriever", choices=RETRIEVERS, help="dense is MiniLM, and needs the dense extra (default: bm25)")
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
    if role_model(options, "inspector") and not asks_model(options.inspector):
        raise InputError("--inspector-model goes with --inspector llm or both, or a judge that asks a model.")
    if options.lessons and (getattr(options, "tuned", None) or getattr(options, "tuned_model", None)):
        raise InputError("a tuned model has had its lessons; --lessons is for one that has not.")


def guard_recipe(options: argparse.Namespace, stages: str, tuned: bool | None) -> GuardRecipe:
    model = role_model(options, "inspector")
    return GuardRecipe(
        stages=stages,
        inspector=judge_name(options.inspector),
        model=ModelRecipe(*model) if model and "post" in stages else None,
        constitution=[absolute(file) for file in options.constitution],
        retriever=options.retriever or GuardRecipe.retriever,
        lessons=[absolute(file) for file in options.lessons],
        tuned=tuned,
        revisions=GuardRecipe.revisions if options.revisions is None else options.revisions,
    )
