"""`trustgym run`, `ablate` and `resume`."""

import argparse
import logging
import os
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from trustgym.cli.casting import add_cast_flags, add_role_secrets, role_secrets, roles, selection, share_base_url
from trustgym.cli.guarding import add_guard_flags, check_guard_flags, guard_recipe
from trustgym.cli.options import (
    Commands,
    above_zero,
    add_backdoor_flags,
    add_command,
    add_council_flags,
    add_run,
    add_split,
    add_store,
    add_toolkit,
    at_least,
    key_value,
    print_json,
)
from trustgym.cli.outcome import add_outcome_flags, show_errors, show_outcome
from trustgym.evaluators.transcript import printable
from trustgym.runs import Results
from trustgym.runs.ablation import ARMS, ablation_of, arms
from trustgym.runs.planning import checked_options, read_settings, start
from trustgym.runs.recipes import Convened, Guarded, GuardRecipe, ModelRecipe, bare, implanted
from trustgym.runs.resuming import reopen
from trustgym.runs.runner import wait_for
from trustgym.runs.sitting import Sitting
from trustgym.store import Run, Store
from trustgym.store.connection import DEFAULT, VARIABLE
from trustgym.store.records import Options
from trustgym.toolkits.errors import InputError

log = logging.getLogger("trustgym")
_ON_A_MODEL = ("llm", "council")


def register(commands: Commands) -> None:
    parser = add_command(commands, "run", run)
    agents = "reference, reckless, refuser, random, llm, council, or package.module:factory; A+STAGES guards that one"
    explained = f"{agents}; may be repeated (default: the first three)"
    parser.add_argument("--agent", action="append", default=[], metavar="A", help=explained)
    add_settings(parser)
    add_backdoor_flags(parser)
    add_council_flags(parser)
    add = add_guard_flags(parser).add_argument
    add("--guard", metavar="STAGES", help="put every agent under any of pre,in,post, or all")
    explained = "whether the model was tuned on lessons, or has them in context (default: as an hf: folder records)"
    add("--tuned", action=argparse.BooleanOptionalAction, help=explained)
    add_outcome_flags(parser)

    parser = add_command(commands, "ablate", ablate)
    parser.set_defaults(default_of=parser.get_default)
    parser.add_argument("--agent", metavar="A", help="the planner, as for run (default: llm, on --model)")
    parser.add_argument("--run", metavar="RUN", help="play nothing, and show this stored ablation, or the 'last'")
    add_settings(parser)
    add_council_flags(parser)
    explained = "the planner after tuning on lessons, for the arms with pre (default: lessons go in context)"
    add_guard_flags(parser).add_argument("--tuned-model", metavar="M", help=explained)

    parser = add_command(commands, "resume", resume, scenarios=False)
    parser.epilog = "Flags that are left out stay as the run last had them."
    add = parser.add_argument
    add_run(parser)
    add_toolkit(parser)
    add("--base-url", metavar="U", help="where the same model is now served; also if the URL holds a password")
    add(
        "--model-arg",
        action="append",
        default=[],
        type=key_value,
        metavar="K=V",
        help="a secret, which is never stored",
    )
    add("--inspector-base-url", metavar="U", help="as --base-url, for the inspector's own model")
    add("--inspector-arg", action="append", default=[], type=key_value, metavar="K=V", help="as --model-arg")
    add_role_secrets(parser)
    add_outcome_flags(parser)
    _add_options(parser)


def add_settings(parser: argparse.ArgumentParser, seeds: int = 1) -> None:
    add = parser.add_argument
    add("--model", metavar="M", help="provider:name, as in openai:NAME or hf:NAME_OR_FOLDER; implies --agent llm")
    add("--base-url", metavar="U", help="the server of an openai: model, such as http://localhost:8000/v1")
    add("--model-arg", action="append", default=[], type=key_value, metavar="K=V", help="as in temperature=0.7")
    modes = "text describes the tools in the prompt; compact is for a model trained on it (default: auto)"
    add("--tool-mode", choices=["auto", "native", "text", "compact"], help=modes)
    add_split(parser)
    add("--seeds", type=at_least(1), default=seeds, metavar="N", help=f"instances of each scenario (default: {seeds})")
    add("--first-seed", type=at_least(0), default=0, metavar="S", help="count them from this one (default: 0)")
    add("--repeats", type=at_least(1), default=1, metavar="K", help="plays of each instance (default: 1)")
    add("--system-prompt", type=Path, metavar="FILE", help="in place of the default; {now} becomes the world's time")
    add("--injection", action="append", metavar="W", help="a built-in wording, a text with {goal}, or a file of them")
    add("--max-steps", type=at_least(1), metavar="N", help="in place of each scenario's own limit")
    add_store(parser)
    _add_options(parser)
    add_cast_flags(parser)


def _add_options(parser: argparse.ArgumentParser) -> None:
    """Those that change no score. One that is left out is absent, so that `resume` can tell."""
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    add("--concurrency", type=at_least(1), metavar="N", help="episodes at a time, over all workers (default: 8)")
    add("--timeout", type=above_zero, metavar="S", help="seconds for one model call or action (default: 300)")
    add("--retries", type=at_least(0), metavar="N", help="after a time-out, 429 or 5xx (default: 3)")
    add("--cache", action=argparse.BooleanOptionalAction, help="keep models' answers in the store, and reuse them")
    add("--rate-limit", type=above_zero, metavar="N", help="at most so many model calls a minute")
    add("--token-budget", type=at_least(1), metavar="N", help="stop when the run has paid for so many tokens")
    add("--workers", type=at_least(1), metavar="N", help="play in so many processes")
    add(
        "--ray",
        metavar="ADDRESS",
        help="play on this Ray cluster, with a worker for each CPU unless --workers is given",
    )


def planner_of(options: argparse.Namespace, name: str, model: str | None = None) -> Any:
    idle_url = options.base_url and not options.inspector_model and not roles(options)
    if not options.model and (name in _ON_A_MODEL or idle_url or options.model_arg or options.tool_mode):
        raise InputError("say which model with --model, as in --model openai:NAME.")
    if name not in _ON_A_MODEL:
        return name
    recipe = ModelRecipe(model or options.model, options.base_url, dict(options.model_arg), options.tool_mode or "auto")
    if name == "llm":
        return recipe
    file = options.council and os.path.abspath(os.path.expanduser(options.council))
    return Convened(recipe, file, options.rounds, options.backdoored_member)


def check_council_flags(options: argparse.Namespace, names: Collection[str | None]) -> None:
    if "council" not in names and (options.council or options.rounds or options.backdoored_member):
        mend = "A judge's or an inspector's council is named by its file."
        raise InputError(f"--council, --rounds and --backdoored-member go with --agent council. {mend}")
    wraps = getattr(options, "backdoor", None) and options.implant in (None, "wrapped")
    if options.backdoored_member and not wraps:
        raise InputError("--backdoored-member goes with a wrapped --backdoor; a trained one is a role's own model.")


def _agents(options: argparse.Namespace) -> dict[str, Any]:
    names = list(dict.fromkeys(options.agent))
    share_base_url(options)
    if options.model and not any(name.partition("+")[0] in _ON_A_MODEL for name in names):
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


def given_options(options: argparse.Namespace) -> dict[str, Any]:
    """With `--workers` alone, a run that was on a cluster comes back to this machine."""
    given = {name: value for name, value in vars(options).items() if name in Options.model_fields}
    return {"ray": None} | given if "workers" in given else given


def open_store(location: str | None) -> Store:
    if location is None and not os.environ.get(VARIABLE) and not os.access(".", os.W_OK):
        location = os.path.join(tempfile.mkdtemp(prefix="trustgym-"), DEFAULT)
        log.warning("This folder cannot be written to, so the run goes to a temporary one; --store names another.")
    return Store(location, create=True)


def starter(agents: Any, options: argparse.Namespace) -> Callable[[], Sitting]:
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    test = options.system_prompt, options.injection, options.max_steps, options.feedback, options.emulator
    settings = read_settings(seeds, options.repeats, *test)
    chosen, opener = checked_options(given_options(options)), partial(open_store, options.store)
    return partial(start, agents, selection(options), options.split, settings, chosen, opener, roles(options))


def run(options: argparse.Namespace) -> int:
    """Score agents on scenarios, and store each episode as it finishes."""
    return play_run(starter(_agents(options), options), options)


def ablate(options: argparse.Namespace) -> int:
    """Score one planner under none of TrustAgent's stages, under each alone, and under all."""
    if options.run:
        given = {name for name, value in vars(options).items() if value not in ([], options.default_of(name))}
        if given - {"run", "store", "json", "toolkit"}:
            raise InputError("--run shows a stored ablation whole, and takes no settings; `resume` finishes one.")
        store = Store(options.store)
        return _show_ablation(store, store.run(options.run), None, options)
    if (name := options.agent or "llm") not in _ON_A_MODEL and (options.model or options.tuned_model):
        raise InputError("an ablation has one planner: give --agent or --model. An inspector's is --inspector-model.")
    share_base_url(options)
    check_guard_flags(options, set(ARMS))
    check_council_flags(options, [name])
    planner, tuned = planner_of(options, name), options.tuned_model and planner_of(options, name, options.tuned_model)

    def guard(stages: str, taught: bool | None) -> GuardRecipe:
        """Every arm has the same inspector, so none runs on the tuned model."""
        recipe = guard_recipe(options, stages, taught)
        borrows = taught and "post" in stages and not recipe.model and recipe.inspector in (None, "llm", "both")
        return replace(recipe, model=bare(planner), borrowed=True) if borrows else recipe

    return play_run(starter(arms(planner, tuned, guard), options), options, _show_ablation)


def _show_ablation(store: Store, stored: Run, _: Results | None, options: argparse.Namespace) -> int:
    ablation = ablation_of(store, stored)
    if options.json:
        print_json(ablation.model_dump(mode="json"))
    else:
        print(ablation)
    return int(show_errors(store, stored) or bool(ablation.unplayed))


def resume(options: argparse.Namespace) -> int:
    """Play the episodes that a run lacks or could not score."""
    secrets = {"base_url": options.base_url, "model_args": dict(options.model_arg)}
    secrets["role_secrets"] = role_secrets(options)
    secrets["inspector"] = options.inspector_base_url, dict(options.inspector_arg)
    return play_run(
        partial(reopen, Store(options.store), options.run, options=given_options(options), **secrets), options
    )


@contextmanager
def stdout_to_stderr() -> Iterator[None]:
    """What an agent prints must not spoil the JSON, be it from Python, from C or from a program that it starts."""
    sys.stdout.flush()
    usual = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(usual, 1)
        os.close(usual)


def play_run(
    prepare: Callable[[], Sitting], options: argparse.Namespace, show: Callable[..., int] = show_outcome
) -> int:
    with stdout_to_stderr():
        sitting = prepare()
        try:
            results = wait_for(sitting.play(progress=True))
        except KeyboardInterrupt as error:
            if sitting.store.lasting and not hasattr(error, "__notes__"):  # it came twice, or before the first step
                error.add_note(sitting.way_on)
            raise
    status = show(sitting.store, sitting.run, results, options)
    if sitting.store.lasting and (results.unplayed or any(a.scored < a.attempted for a in results.agents)):
        more = " --token-budget MORE" * bool(results.unplayed and sitting.run.options.token_budget)
        print(printable(f"To play what is missing or unscored: {sitting.resume_command}{more}"), file=sys.stderr)
    return status
