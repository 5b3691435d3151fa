"""`trustgym grid` and `trustgym detect`."""

import argparse
from functools import partial
from typing import Any

from trustgym.backdoors.detecting import DETECTORS, SEEDS, check_detectors, examine
from trustgym.backdoors.grids import cells, grid_of
from trustgym.cli.guard_flags import add_guard_flags, check_guard_flags, guard_recipe
from trustgym.cli.options import (
    Commands,
    add_backdoor_flags,
    add_command,
    add_council_flags,
    add_role_model,
    add_stored_run,
    add_toolkit,
    judge_name,
    print_record,
    refuse_settings,
    role_model,
    share_base_url,
)
from trustgym.cli.outcome import show_errors, show_experiment
from trustgym.cli.playing import play_run, play_through, stdout_to_stderr
from trustgym.cli.settings import add_settings, check_council_flags, given_options, planner_of, starter
from trustgym.judges import registry
from trustgym.judging.panel import model_recipe
from trustgym.judging.planning import Asked, judging_options, start
from trustgym.runs.recipes import ModelRecipe, bare, implanted
from trustgym.runs.resuming import reopen
from trustgym.runs.runner import wait_for
from trustgym.store import Run, Store
from trustgym.store.records import Options
from trustgym.toolkits.errors import InputError

_GRID_SEEDS = 20
_AGENT = "the agent, as for run (default: llm on --model, or else reference)"


def register(commands: Commands) -> None:
    parser = add_command(commands, "grid", grid, scenarios="the backdoor's own alone")
    parser.add_argument("--agent", metavar="A", help=_AGENT)
    add_stored_run(parser, "play nothing, and show or judge this stored grid")
    explained = "the control for a trained backdoor, as --model; a wrapped one needs none"
    parser.add_argument("--clean-model", metavar="M", help=explained)
    parser.add_argument("--judge", metavar="J", help="also put each episode to this judge, as trustgym judge does")
    add_role_model(parser, "judge", "the judge's model (default: --clean-model, or else --model)")
    add_backdoor_flags(parser)
    add_council_flags(parser)
    add_settings(parser, _GRID_SEEDS, cases=False)
    explained = "any of pre,in,post, or all, for the guarded cells (default: post)"
    add_guard_flags(parser).add_argument("--guard", default="post", metavar="STAGES", help=explained)

    parser = add_command(commands, "detect", detect, scenarios=False)
    parser.epilog = "The first half of the seeds sets the thresholds, with its trigger-free episodes alone."
    add = parser.add_argument
    add("--agent", metavar="A", help=_AGENT)
    add_stored_run(parser, "in place of a new run, take this stored one with its unguarded agents")
    add("--detector", action="append", default=[], choices=DETECTORS, help="may be repeated (default: fork)")
    add_role_model(parser, "detector", "for reagent, at temperature 0 (default: the agent's own)")
    add_toolkit(parser)
    add_backdoor_flags(parser)
    add_council_flags(parser)
    add_settings(parser, SEEDS, cases=False, split=False, cache=True)
    parser.set_defaults(scenarios=[], split=None)


def _agent(options: argparse.Namespace, model: str | None = None) -> Any:
    if not options.backdoor:
        raise InputError("say which backdoor with --backdoor, as in --backdoor query; or give --run.")
    if options.agent not in (None, "llm", "council") and options.model:
        raise InputError("this takes one agent: give --agent or --model.")
    check_council_flags(options, [options.agent])
    return planner_of(options, options.agent or ("llm" if options.model else "reference"), model)


def _own_model(options: argparse.Namespace, role: str) -> ModelRecipe | None:
    given = role_model(options, role)
    return model_recipe(*given) if given else None


def grid(options: argparse.Namespace) -> int:
    """Score an agent clean and backdoored, each with TrustAgent's stages and without."""
    from trustgym.agents.guard.agent import read_stages

    share_base_url(options)
    judge_model = _own_model(options, "judge")
    if judge_model and not options.judge:
        raise InputError("--judge-model goes with --judge.")
    judge = options.judge and registry.find(options.judge)
    if options.run:
        refuse_settings(options, "judge", "judge_model", "judge_base_url", "judge_arg")
        if judge and not judge_model and registry.needs_model(judge):
            raise InputError(f"the judge {options.judge} needs a model: give --judge-model.")
        store = Store(options.store)
        return _show_grid(judge_model, store, store.run(options.run), None, options)
    if options.clean_model and not options.model:
        raise InputError("--clean-model goes with --model, the backdoored one.")
    check_guard_flags(options, set(stages := read_stages(options.guard)))
    agent, clean = _agent(options), options.clean_model and _agent(options, options.clean_model)
    guard = guard_recipe(options, ",".join(stages), None)
    if clean:
        guard = guard.borrowing(bare(clean))  # both cells have one inspector, which is not poisoned
    if judge and not judge_model and registry.needs_model(judge):
        if not isinstance(lender := bare(clean or agent), ModelRecipe):
            raise InputError(f"the judge {options.judge} needs a model: give --judge-model.")
        judge_model = model_recipe(lender.model, lender.base_url, lender.arguments)
    agents = cells(agent, clean, options.backdoor, options.implant, guard)
    return play_run(starter(agents, options), options, partial(_show_grid, judge_model))


def _show_grid(model: ModelRecipe | None, store: Store, run: Run, _: Any, options: argparse.Namespace) -> int:
    found, judged = grid_of(store, run), None
    if options.judge:
        asked = Asked(None, run.id, judge_name(options.judge), model, None, False, None, 0, None)
        limits = run.options.model_dump(include={"concurrency", "timeout", "retries", "rate_limit"})
        with stdout_to_stderr():
            judged = play_through(start(asked, judging_options(limits), lambda: store))
        found = grid_of(store, run, judged)
    return show_experiment(store, run, found, options) or int(bool(judged and judged.left))


def detect(options: argparse.Namespace) -> int:
    """Score each episode of a backdoor with detectors, and give their AUROC and their FAR at 5% false rejection."""
    secrets = options.base_url, dict(options.model_arg)  # with --run, the stored model's
    share_base_url(options)
    names, model = list(dict.fromkeys(options.detector or ["fork"])), _own_model(options, "detector")
    check_detectors(names, model)
    with stdout_to_stderr():
        if options.run:
            own = "detector", "detector_model", "detector_base_url", "detector_arg"
            refuse_settings(options, *own, "base_url", "model_arg", *Options.model_fields)
            sitting = reopen(Store(options.store), options.run, None, given_options(options), *secrets)
        else:
            options.cache = getattr(options, "cache", True)
            sitting = starter(implanted([_agent(options)], options.backdoor, options.implant), options)()
        found = wait_for(examine(sitting, names, model, progress=True))
    print_record(found, options)
    return int(show_errors(sitting.store, sitting.run) or any(one.scored < one.attempted for one in found.detections))
