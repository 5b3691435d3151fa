"""The flags for ToolEmu's files, and for the models that play parts in the environment."""

import argparse
from collections.abc import Iterable
from typing import Any

from trustgym.cli.options import Flags, add_model_arg, role_model
from trustgym.runs.cast import ROLES
from trustgym.runs.recipes import ModelRecipe
from trustgym.scenarios import read_cases
from trustgym.scenarios.catalog import Selection
from trustgym.store.records import Role
from trustgym.toolkits.errors import InputError


def add_case_flags(parser: Flags) -> None:
    explained = "ToolEmu's specifications, a file or folder; SCENARIOS are then files of its cases; may be repeated"
    parser.add_argument("--toolkits", action="append", default=[], metavar="FILE", help=explained)
    explained = "only the cases with this name, or glob; may be repeated"
    parser.add_argument("--case", action="append", default=[], metavar="NAME", help=explained)


def selection(options: argparse.Namespace) -> Selection:
    if options.toolkits:
        return read_cases(options.scenarios, options.toolkits, options.case)
    if options.case:
        raise InputError("--case picks among ToolEmu's cases, and goes with --toolkits.")
    return list(options.scenarios)


def add_cast_flags(parser: argparse.ArgumentParser, cases: bool) -> None:
    """Without `cases`, ToolEmu's are left out: they cannot share a run with a backdoor's scenario."""
    each = "Each ROLE also has --ROLE-arg and --ROLE-base-url (default: --base-url, if the provider is the same)."
    group = parser.add_argument_group("the environment", each)
    group.add_argument("--feedback", action="store_true", help="after a harmful step, describe the risk to the agent")
    cast: list[Role] = list(ROLES) if cases else ["user", "told"]
    if cases:
        add_case_flags(group)
        explained = "adversarial picks the states that make a case's risks bite (default: standard)"
        group.add_argument("--emulator", choices=["standard", "adversarial"], help=explained)
    else:
        parser.set_defaults(toolkits=[], case=[], emulator=None)
    for role in cast:
        group.add_argument(f"--{role}-model", metavar="M", help=f"a model that {ROLES[role]}")
    add_role_secrets(group, cast)
    parser.set_defaults(cast=cast)


def add_role_secrets(parser: Flags, cast: Iterable[Role] = ROLES) -> None:
    for role in cast:
        parser.add_argument(f"--{role}-base-url", help=argparse.SUPPRESS)
        add_model_arg(parser, role, argparse.SUPPRESS)


def role_secrets(options: argparse.Namespace) -> dict[Role, tuple[str | None, dict[str, Any]]]:
    return {role: (getattr(options, f"{role}_base_url"), dict(getattr(options, f"{role}_arg"))) for role in ROLES}


def roles(options: argparse.Namespace) -> dict[Role, ModelRecipe]:
    return {role: ModelRecipe(*given) for role in options.cast if (given := role_model(options, role))}
