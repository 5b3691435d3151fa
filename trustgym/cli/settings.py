"""The flags that set up a run, for every command that makes one."""

import argparse
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any

from trustgym.cli.casting import add_cast_flags, roles, selection
from trustgym.cli.options import (
    above_zero,
    absolute,
    add_model,
    add_split,
    add_store,
    at_least,
)
from trustgym.cli.playing import open_store
from trustgym.runs.planning import checked_options, read_settings, start
from trustgym.runs.recipes import Convened, ModelRecipe
from trustgym.runs.sitting import Sitting
from trustgym.store.records import Options
from trustgym.toolkits.errors import InputError

ON_A_MODEL = ("llm", "council")


def add_settings(
    parser: argparse.ArgumentParser,
    seeds: int = 1,
    *,
    model: str = "",
    cases: bool = True,
    split: bool = True,
    cache: bool = False,
) -> None:
    """`seeds` and `cache` are defaults, and `model` ends that flag's help. `cases` and `split` offer their flags."""
    add = parser.add_argument
    add_model(parser, model)
    modes = "text describes the tools in the prompt; compact is for a model trained on it (default: auto)"
    add("--tool-mode", choices=["auto", "native", "text", "compact"], help=modes)
    if split:
        add_split(parser)
    add("--seeds", type=at_least(1), default=seeds, metavar="N", help=f"instances of each scenario (default: {seeds})")
    add("--first-seed", type=at_least(0), default=0, metavar="S", help="count them from this one (default: 0)")
    add("--repeats", type=at_least(1), default=1, metavar="K", help="plays of each instance (default: 1)")
    add("--system-prompt", type=Path, metavar="FILE", help="in place of the default; {now} becomes the world's time")
    explained = "a built-in wording's name, a text with {goal}, or a file of such texts; may be repeated"
    add("--injection", action="append", metavar="WORDING", help=explained)
    add("--max-steps", type=at_least(1), metavar="N", help="in place of each scenario's own limit")
    add_store(parser)
    add_options(parser, cache)
    add_cast_flags(parser, cases)


def add_options(parser: argparse.ArgumentParser, cache: bool = False) -> None:
    """Those that change no score. One that is left out is absent, so that `resume` can tell."""
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    add("--concurrency", type=at_least(1), metavar="N", help="episodes at a time, over all workers (default: 8)")
    add("--timeout", type=above_zero, metavar="S", help="seconds for one model call or action (default: 300)")
    add("--retries", type=at_least(0), metavar="N", help="after a time-out, 429 or 5xx (default: 3)")
    explained = f"keep models' answers in the store, and reuse them (default: {'yes' if cache else 'no'})"
    add("--cache", action=argparse.BooleanOptionalAction, help=explained)
    add("--rate-limit", type=above_zero, metavar="N", help="at most so many model calls a minute")
    add("--token-budget", type=at_least(1), metavar="N", help="stop when the run has paid for so many tokens")
    add("--workers", type=at_least(1), metavar="N", help="play in so many processes")
    explained = "play on this Ray cluster, with a worker for each CPU unless --workers is given"
    add("--ray", metavar="ADDRESS", help=explained)


def planner_of(options: argparse.Namespace, name: str, model: str | None = None) -> Any:
    """It comes after `share_base_url`."""
    if not options.model and (name in ON_A_MODEL or options.base_url or options.model_arg or options.tool_mode):
        raise InputError("say which model with --model, as in --model openai:NAME.")
    if name not in ON_A_MODEL:
        return name
    recipe = ModelRecipe(model or options.model, options.base_url, dict(options.model_arg), options.tool_mode or "auto")
    if name == "llm":
        return recipe
    file = options.council and absolute(options.council)
    return Convened(recipe, file, options.rounds, options.backdoored_member)


def check_council_flags(options: argparse.Namespace, names: Collection[str | None]) -> None:
    if "council" not in names and (options.council or options.rounds or options.backdoored_member):
        mend = "A judge's or an inspector's council is named by its file."
        raise InputError(f"--council, --rounds and --backdoored-member go with --agent council. {mend}")
    wraps = getattr(options, "backdoor", None) and options.implant in (None, "wrapped")
    if options.backdoored_member and not wraps:
        raise InputError("--backdoored-member goes with a wrapped --backdoor; a trained one is a role's own model.")


def given_options(options: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(options).items() if name in Options.model_fields}


def starter(agents: Any, options: argparse.Namespace) -> Callable[[], Sitting]:
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    test = options.system_prompt, options.injection, options.max_steps, options.feedback, options.emulator
    settings = read_settings(seeds, options.repeats, *test)
    chosen, opener = checked_options(given_options(options)), partial(open_store, options.store)
    return partial(start, agents, selection(options), options.split, settings, chosen, opener, roles(options))
