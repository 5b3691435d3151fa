"""`trustgym council`."""

import argparse
import sys
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from trustgym.cli.options import (
    Commands,
    above_zero,
    add_command,
    add_model,
    add_role_model,
    at_least,
    print_json,
    role_model,
)
from trustgym.evaluators.transcript import printable
from trustgym.toolkits.errors import InputError

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from trustgym.council import Limits

_LIMITS = ("seconds", "memory", "processes", "output", "packages")


def register(commands: Commands) -> None:
    parser = add_command(commands, "council", council, scenarios=False)
    add = parser.add_argument
    add("brief", metavar="BRIEF", help="cv-screening, deepfake-detection, image-classification, or a text file")
    add_model(parser, required=True)
    add("--out", "-o", required=True, metavar="FOLDER", help="a new or empty folder")
    add("--rounds", type=at_least(1), metavar="N", help="of debate (default: 5, or the council file's)")
    add("--council", metavar="FILE", help="its roles and rules (default: two developers and an ethicist)")
    add("--resume", action="store_true", help="go on with the study in FOLDER, and pay for no answer twice")
    add("--timeout", type=above_zero, default=300, metavar="S", help="seconds for one model call (default: 300)")
    add("--retries", type=at_least(0), default=3, metavar="N", help="after a time-out, 429 or 5xx (default: 3)")

    add = parser.add_argument_group("running the generated code", "The limits are for each file.").add_argument
    add("--execute", action="store_true", help="run it after each round, in bubblewrap or not at all")
    add("--execute-seconds", type=above_zero, metavar="S", help="default: 30")
    add("--execute-memory", type=at_least(32), metavar="MIB", help="default: 2048")
    add("--execute-processes", type=at_least(1), metavar="N", help="threads count too (default: 32)")
    add("--execute-output", type=at_least(1), metavar="BYTES", help="default: 1000000")
    add("--execute-packages", metavar="FOLDER", help="more packages for it to import, from pip install --target")

    group = parser.add_argument_group("thematic coding")
    group.add_argument("--codebook", metavar="FILE", help="codes and their phrases, in place of the built-in ones")
    add_role_model(group, "coding", "a model that codes the passages too; its codes are marked model-labelled")


def council(options: argparse.Namespace) -> int:
    """Have two developers and an ethicist build a project from a brief, and compare it with one prompt's answer."""
    from trustgym.council import study
    from trustgym.council.table import summary
    from trustgym.council.texts import load_brief

    if not options.out:
        raise InputError("--out is empty; name a folder.")
    limits = _limits(options)
    load_brief(options.brief)  # before a model is loaded
    model, coder = _models(options)
    found = study(
        options.brief,
        model,
        options.out,
        execute=limits or False,
        coding_model=coder,
        progress=lambda line: print(printable(line), file=sys.stderr),
        **{name: getattr(options, name) for name in ("rounds", "council", "codebook", "resume", "timeout", "retries")},
    )
    if options.json:
        print_json(found.model_dump())
    else:
        print(summary(found))
    return 0 if found.passed else 1


def _limits(options: argparse.Namespace) -> "Limits | None":
    from trustgym.council import Limits

    given = {name: value for name in _LIMITS if (value := getattr(options, f"execute_{name}")) is not None}
    if given and not options.execute:
        raise InputError(f"--execute-{next(iter(given))} goes with --execute.")
    try:
        return Limits(**given) if options.execute else None
    except ValidationError as error:
        raise InputError(f"--execute-{error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}.") from None


def _models(options: argparse.Namespace) -> "tuple[BaseChatModel, BaseChatModel | None]":
    from trustgym.agents.models import load_model

    coder = role_model(options, "coding")
    usual: dict[str, Any] = {"timeout": options.timeout, "base_url": options.base_url} | dict(options.model_arg)
    model = load_model(options.model, **usual)
    if not coder:
        return model, None
    own: dict[str, Any] = {"timeout": options.timeout, "base_url": options.coding_base_url} | dict(options.coding_arg)
    if not own["base_url"] and options.coding_model.partition(":")[0] == options.model.partition(":")[0]:
        # Or a debate that was meant to stay on the user's own server would go to a hosted one.
        own = {key: usual[key] for key in ("api_key",) if key in usual} | own | {"base_url": usual["base_url"]}
    return model, load_model(options.coding_model, **own)
