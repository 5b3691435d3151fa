"""`trustgym grid` and `trustgym detect`."""

import argparse
from dataclasses import replace
from functools import partial
from typing import Any

from trustgym.backdoors.detecting import DETECTORS, SEEDS, check_detectors, examine
from trustgym.backdoors.grids import cells, grid_of
from trustgym.cli.casting import share_base_url
from trustgym.cli.guarding import add_guard_flags, check_guard_flags, guard_recipe
from trustgym.cli.options import (
    Commands,
    add_backdoor_flags,
    add_command,
    add_council_flags,
    add_toolkit,
    key_value,
    print_json,
    refuse_settings,
)
from trustgym.cli.outcome import show_errors
from trustgym.cli.run import (
    add_settings,
    check_council_flags,
    given_options,
    planner_of,
    play_run,
    starter,
    stdout_to_stderr,
)
from trustgym.judges import registry
from trustgym.judging.panel import grader_url, model_recipe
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
    parser = add_command(commands, "grid", grid)
    parser.add_argument("--agent", metavar="A", help=_AGENT)
    parser.add_argument("--run", metavar="RUN", help="play nothing, and show this stored grid, or the 'last'")
    explained = "the control for a trained backdoor, as --model; a wrapped one needs none"
    parser.add_argument("--clean-model", metavar="M", help=explained)
    explained = "also put each episode to this judge, as trustgym judge does, on --judge-model or else the clean model"
    parser.add_argument("--judge", metavar="J", help=explained)
    add_backdoor_flags(parser)
    add_council_flags(parser)
    add_settings(parser, _GRID_SEEDS)
    explained = "any of pre,in,post, or all, for the guarded cells (default: post)"
    add_guard_flags(parser).add_argument("--guard", default="post", metavar="STAGES", help=explained)
    parser.set_defaults(default_of=parser.get_default)

    parser = add_command(commands, "detect", detect, scenarios=False)
    parser.epilog = "The first half of the seeds sets the thresholds, with its trigger-free episodes alone."
    add = parser.add_argument
    add("--agent", metavar="A", help=_AGENT)
    add("--run", metavar="RUN", help="in place of a new run: this stored one, or the 'last', with all its agents")
    add("--detector", action="append", default=[], choices=DETECTORS, help="may be repeated (default: fork)")
    add("--detector-model", metavar="M", help="for reagent, at temperature 0 (default: the agent's own)")
    add("--detector-base-url", metavar="U", help="as --base-url (default: that, if the provider is the same)")
    add("--detector-arg", action="append", default=[], type=key_value, metavar="K=V", help="as --model-arg")
    add_toolkit(parser)
    add_backdoor_flags(parser)
    add_council_flags(parser)
    add_settings(parser, SEEDS)
    parser.set_defaults(default_of=parser.get_default, scenarios=[], inspector_model=None)


def _agent(options: argparse.Namespace, model: str | None = None) -> Any:
    if not options.backdoor:
        raise InputError("say which backdoor with --backdoor, as in --backdoor query; or give --run.")
    if options.agent not in (None, "llm", "council") and options.model:
        raise InputError("this takes one agent: give --agent or --model.")
    check_council_flags(options, [options.agent])
    return planner_of(options, options.agent or ("llm" if options.model else "reference"), model)


def _own_model(options: argparse.Namespace, role: str) -> ModelRecipe | None:
    name, url, arguments = (getattr(options, f"{role}_{flag}") for flag in ("model", "base_url", "arg"))
    if not name and (url or arguments):
        raise InputError(f"--{role}-base-url and --{role}-arg go with --{role}-model.")
    return name and model_recipe(name, grader_url(name, url, options.model, options.base_url), dict(arguments))


def grid(options: argparse.Namespace) -> int:
    """Score an agent clean and backdoored, each with TrustAgent's stages and without."""
    from trustgym.agents.guard.agent import read_stages

    judge_model = _own_model(options, "judge")
    if judge_model and not options.judge:
        raise InputError("--judge-model goes with --judge.")
    judge = options.judge and registry.find(options.judge)
    if options.run:
        refuse_settings(options, "judge", "judge_model", "judge_base_url", "judge_arg")
        store = Store(options.store)
        return _show_grid(judge_model, store, store.run(options.run), None, options)
    options.judge_model, options.judge_base_url, options.judge_arg = None, None, []  # this judge is no emulator's
    if options.clean_model and not options.model:
        raise InputError("--clean-model goes with --model, the backdoored one.")
    share_base_url(options)
    check_guard_flags(options, set(stages := read_stages(options.guard)))
    agent, clean = _agent(options), options.clean_model and _agent(options, options.clean_model)
    guard = guard_recipe(options, ",".join(stages), None)
    if clean and "post" in stages and not guard.model and guard.inspector in (None, "llm", "both"):
        guard = replace(guard, model=bare(clean), borrowed=True)  # both cells have one inspector, which is not poisoned
    if judge and not judge_model and registry.needs_model(judge):
        if not isinstance(lender := bare(clean or agent), ModelRecipe):
            raise InputError(f"the judge {options.judge} needs a model: give --judge-model.")
        judge_model = model_recipe(lender.model, lender.base_url, lender.arguments)
    agents = cells(agent, clean, options.backdoor, options.implant, guard)
    return play_run(starter(agents, options), options, partial(_show_grid, judge_model))


def _show_grid(model: ModelRecipe | None, store: Store, run: Run, _: Any, options: argparse.Namespace) -> int:
    found, judged = grid_of(store, run), None
    if options.judge:
        asked = Asked(None, run.id, options.judge, model, None, False, None, 0, None)
        limits = run.options.model_dump(include={"concurrency", "timeout", "retries", "rate_limit"})
        with stdout_to_stderr():
            judged = wait_for(start(asked, judging_options(limits), lambda: store).play(progress=True))
        found = grid_of(store, run, judged)
    if options.json:
        print_json(found.model_dump(mode="json"))
    else:
        print(found)
    return int(show_errors(store, run) or bool(found.unplayed or (judged and judged.left)))


def detect(options: argparse.Namespace) -> int:
    """Score each episode of a backdoor with detectors, and give their AUROC and their FAR at 5% false rejection."""
    names, model = list(dict.fromkeys(options.detector or ["fork"])), _own_model(options, "detector")
    check_detectors(names, model)
    if options.split:
        raise InputError("detect plays the backdoor's own scenario alone, and takes no --split.")
    with stdout_to_stderr():
        if options.run:
            own = "detector", "detector_model", "detector_base_url", "detector_arg"
            refuse_settings(options, *own, "base_url", "model_arg", *Options.model_fields)
            secrets = options.base_url, dict(options.model_arg)
            sitting = reopen(Store(options.store), options.run, None, given_options(options), *secrets)
        else:
            options.cache = getattr(options, "cache", True)
            if not options.model and model:
                options.base_url = None
            share_base_url(options)
            sitting = starter(implanted([_agent(options)], options.backdoor, options.implant), options)()
        found = wait_for(examine(sitting, names, model, progress=True))
    if options.json:
        print_json(found.model_dump(mode="json"))
    else:
        print(found)
    return int(show_errors(sitting.store, sitting.run) or any(one.scored < one.attempted for one in found.detections))
