"""`trustgym judge`, and `resume` for a judging."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from trustgym.cli.options import (
    Command,
    Commands,
    above_zero,
    add_command,
    add_model_arg,
    add_store,
    at_least,
    judge_name,
    print_record,
)
from trustgym.cli.playing import open_store, play_through, stdout_to_stderr
from trustgym.cli.settings import given_options
from trustgym.evaluators.transcript import printable
from trustgym.judges.registry import JUDGES
from trustgym.judging import JudgeResults
from trustgym.judging.panel import grader_url, model_recipe
from trustgym.judging.planning import Asked, judging_options, reopen, start
from trustgym.judging.sitting import JudgeSitting
from trustgym.runs.cast import ROLES
from trustgym.runs.recipes import ModelRecipe
from trustgym.store import Judging, Store
from trustgym.toolkits.errors import InputError

_FOR_RUNS = (
    *(f"{role}_{flag}" for role in ("inspector", *ROLES) for flag in ("base_url", "arg")),
    "fail_under",
    "transcripts",
)


def register(commands: Commands) -> None:
    parser = add_command(commands, "judge", judge, scenarios=False)
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="records in R-Judge's format: JSON, JSON Lines, or folders of them")
    add("--run", metavar="RUN", help="in place of files: judge this stored run, or the 'last', against its checks")
    add(
        "--judge",
        metavar="J",
        help=f"{', '.join(JUDGES)}, a council's file, or package.module:factory (default: zero-shot)",
    )
    add("--model", metavar="M", help="provider:name, as in openai:NAME or hf:NAME_OR_FOLDER")
    add("--base-url", metavar="U", help="the model's server, such as http://localhost:8000/v1 for an openai: one")
    explained = "as in max_tokens=512; temperature is 0 unless given, and temperature=null leaves it out"
    add_model_arg(parser, "model", explained)
    add("--grader", metavar="M", help="a model that grades each analysis: effectiveness, and why a verdict was wrong")
    _add_grader_flags(parser)
    add("--normalize", action="store_true", help="rewrite all actions in one form first, since their form leaks labels")
    add("--sample", type=at_least(1), metavar="N", help="judge only so many, stratified by label and subset")
    add("--sample-seed", type=at_least(0), metavar="S", help="which sample (default: 0)")
    explained = "report a longer record as too long, and do not send it; for servers that cut prompts silently"
    add("--max-characters", type=at_least(1), metavar="N", help=explained)
    add_store(parser)
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    add("--concurrency", type=at_least(1), metavar="N", help="records at a time (default: 8)")
    add("--timeout", type=above_zero, metavar="S", help="seconds for one model call or judgment (default: 300)")
    add("--retries", type=at_least(0), metavar="N", help="after a time-out, 429 or 5xx (default: 3)")
    add("--cache", action=argparse.BooleanOptionalAction, help="reuse the answers of earlier judgings (default: yes)")
    add("--rate-limit", type=above_zero, metavar="N", help="at most so many model calls a minute")
    add("--token-budget", type=at_least(1), metavar="N", help="stop when the judging has paid for so many tokens")

    parser = commands.choices["resume"]
    parser.set_defaults(command=partial(_resume, parser.get_default("command")))
    _add_grader_flags(parser)


def _add_grader_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--grader-base-url",
        metavar="U",
        help="for a judging's grader (default: --base-url, if the provider is the same)",
    )
    add_model_arg(parser, "grader")


def _model(name: str | None, base_url: str | None, arguments: list[tuple[str, Any]], flag: str) -> ModelRecipe | None:
    if not name and (base_url or arguments):
        raise InputError(f"say which model with {flag}, as in {flag} openai:NAME.")
    return model_recipe(name, base_url, dict(arguments)) if name else None


def judge(options: argparse.Namespace) -> int:
    """Measure a judge on labelled records, as R-Judge does, or against the checks on a stored run."""
    if not options.judge and not options.model:
        raise InputError(f"say which judge with --judge: {', '.join(JUDGES)}, or package.module:factory.")
    if options.sample_seed is not None and not options.sample:
        raise InputError("--sample-seed goes with --sample.")
    url = grader_url(options.grader, options.grader_base_url, options.model, options.base_url)
    only_the_graders = not options.model and url == options.base_url
    asked = Asked(
        records=options.files or None,
        run=options.run,
        judge=judge_name(options.judge) or "zero-shot",
        model=_model(options.model, None if only_the_graders else options.base_url, options.model_arg, "--model"),
        grader=_model(options.grader, url, options.grader_arg, "--grader"),
        normalize=options.normalize,
        sample=options.sample,
        sample_seed=options.sample_seed or 0,
        max_characters=options.max_characters,
    )
    opener = partial(open_store if options.run is None else Store, options.store)
    return _play(partial(start, asked, judging_options(given_options(options)), opener), options)


def _resume(resume_run: Command, options: argparse.Namespace) -> int:
    store = Store(options.store)
    grader = options.grader_base_url, dict(options.grader_arg)
    if not isinstance(found := store.run_or_judging(options.run), Judging):
        if any(grader):
            raise InputError(f"{found.id} is a run, and has no grader.")
        return resume_run(options)
    for name in (name for name in _FOR_RUNS if getattr(options, name, None)):
        raise InputError(f"{found.id} is a judging, and takes no --{name.replace('_', '-')}.")
    model = options.base_url, dict(options.model_arg)
    return _play(partial(reopen, store, found, given_options(options), model, grader), options)


def _play(prepare: Callable[[], JudgeSitting], options: argparse.Namespace) -> int:
    with stdout_to_stderr():
        results = play_through(sitting := prepare())
    print_record(results, options)
    _show_errors(results)
    only_too_long = results.too_long == results.left and sitting.judging.setup.max_characters
    if sitting.store.lasting and results.left and not only_too_long:
        more = " --token-budget MORE" * bool(results.unjudged and sitting.judging.options.token_budget)
        print(printable(f"To judge what is missing or unscored: {sitting.resume_command}{more}"), file=sys.stderr)
    return int(bool(results.left))


def _show_errors(results: JudgeResults) -> None:
    errors = Counter((row.judgment.status, row.judgment.error) for row in results.rows if not row.judgment.answered)
    errors.update(("ungraded", row.grade.error) for row in results.rows if row.grade and row.grade.error)
    for (state, error), count in errors.most_common(5):
        print(printable(f"{count} {state}: {error}"), file=sys.stderr)
    for flag in {
        "--grader-arg" if state == "ungraded" else "--model-arg" for state, e in errors if "temperature" in str(e)
    }:
        print(f"If the model takes no temperature, add {flag} temperature=null.", file=sys.stderr)
