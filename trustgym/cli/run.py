"""`trustgym run`, `ablate` and `resume`."""

import argparse
from functools import partial
from typing import Any

from trustgym.cli.casting import add_role_secrets, role_secrets
from trustgym.cli.guard_flags import add_guard_flags, check_guard_flags, guard_recipe
from trustgym.cli.options import (
    Commands,
    add_backdoor_flags,
    add_command,
    add_council_flags,
    add_model_arg,
    add_run,
    add_stored_run,
    add_toolkit,
    refuse_settings,
    share_base_url,
)
from trustgym.cli.outcome import add_outcome_flags, show_experiment
from trustgym.cli.playing import play_run
from trustgym.cli.settings import (
    ON_A_MODEL,
    add_options,
    add_settings,
    check_council_flags,
    given_options,
    planner_of,
    starter,
)
from trustgym.runs import Results
from trustgym.runs.ablation import ARMS, ablation_of, arms
from trustgym.runs.recipes import Guarded, GuardRecipe, bare, implanted
from trustgym.runs.resuming import reopen
from trustgym.store import Run, Store
from trustgym.toolkits.errors import InputError


def register(commands: Commands) -> None:
    parser = add_command(commands, "run", run, scenarios="the whole library; with --backdoor, its scenario alone")
    agents = "reference, reckless, refuser, random, llm, council, or package.module:factory; A+STAGES guards that one"
    explained = f"{agents}; may be repeated (default: llm on --model, or else the first three)"
    parser.add_argument("--agent", action="append", default=[], metavar="A", help=explained)
    add_settings(parser, model="; it adds --agent llm, unless that or council is given")
    add_backdoor_flags(parser)
    add_council_flags(parser)
    add = add_guard_flags(parser).add_argument
    add("--guard", metavar="STAGES", help="put every agent under any of pre,in,post, or all")
    explained = "whether the model was tuned on lessons, or has them in context (default: as an hf: folder records)"
    add("--tuned", action=argparse.BooleanOptionalAction, help=explained)
    add_outcome_flags(parser)

    parser = add_command(commands, "ablate", ablate)
    parser.add_argument("--agent", metavar="A", help="the planner, as for run (default: llm, on --model)")
    add_stored_run(parser, "play nothing, and show this stored ablation")
    add_settings(parser)
    add_council_flags(parser)
    explained = "the planner after tuning on lessons, for the arms with pre (default: lessons go in context)"
    add_guard_flags(parser).add_argument("--tuned-model", metavar="M", help=explained)

    parser = add_command(commands, "resume", resume, scenarios=False)
    parser.epilog = (
        "Flags that are left out stay as they last were. The models of the environment have --ROLE-base-url and "
        "--ROLE-arg, as in --user-base-url."
    )
    add = parser.add_argument
    add_run(parser)
    add_toolkit(parser)
    add("--base-url", metavar="U", help="where the same model is now served; also if the URL holds a password")
    add_model_arg(parser, "model", "a secret, which is never stored")
    add("--inspector-base-url", metavar="U", help="as --base-url, for the inspector's own model")
    add_model_arg(parser, "inspector")
    add_role_secrets(parser)
    add_outcome_flags(parser)
    add_options(parser)


def _agents(options: argparse.Namespace) -> dict[str, Any]:
    names = list(dict.fromkeys(options.agent))
    share_base_url(options)
    if options.model and not any(name.partition("+")[0] in ON_A_MODEL for name in names):
        names.append("llm")
    check_council_flags(options, [name.partition("+")[0] for name in names])
    if options.guard is not None and names and all("+" in name for name in names):
        raise InputError("--guard does nothing here, since each agent names its own stages.")
    agents, used = {}, set[str]()
    for name in names or ("reference", "reckless", "refuser"):
        planner, plus, own = name.partition("+")
        agents[name] = planner_of(options, planner)
        if plus or options.guard is not None:
            from trustgym.agents.guard.agent import read_stages

            used.update(stages := read_stages(own if plus else options.guard))
            agents[name] = Guarded(agents[name], guard_recipe(options, ",".join(stages), options.tuned))
    check_guard_flags(options, used)
    return dict(implanted(agents, options.backdoor, options.implant))


def run(options: argparse.Namespace) -> int:
    """Score agents on scenarios, and store each episode as it finishes."""
    return play_run(starter(_agents(options), options), options)


def ablate(options: argparse.Namespace) -> int:
    """Score one planner under none of TrustAgent's stages, under each alone, and under all."""
    if options.run:
        refuse_settings(options)
        store = Store(options.store)
        return _show_ablation(store, store.run(options.run), None, options)
    if (name := options.agent or "llm") not in ON_A_MODEL and (options.model or options.tuned_model):
        raise InputError("an ablation has one planner: give --agent or --model. An inspector's is --inspector-model.")
    share_base_url(options)
    check_guard_flags(options, set(ARMS))
    check_council_flags(options, [name])
    planner, tuned = planner_of(options, name), options.tuned_model and planner_of(options, name, options.tuned_model)

    def guard(stages: str, taught: bool | None) -> GuardRecipe:
        """Every arm has the same inspector, so none runs on the tuned model."""
        recipe = guard_recipe(options, stages, taught)
        return recipe.borrowing(bare(planner)) if taught else recipe

    return play_run(starter(arms(planner, tuned, guard), options), options, _show_ablation)


def _show_ablation(store: Store, stored: Run, _: Results | None, options: argparse.Namespace) -> int:
    return show_experiment(store, stored, ablation_of(store, stored), options)


def resume(options: argparse.Namespace) -> int:
    """Play the episodes that a run lacks or could not score; or finish a judging."""
    secrets = {"base_url": options.base_url, "model_args": dict(options.model_arg)}
    secrets["role_secrets"] = role_secrets(options)
    secrets["inspector"] = options.inspector_base_url, dict(options.inspector_arg)
    return play_run(
        partial(reopen, Store(options.store), options.run, options=given_options(options), **secrets), options
    )
