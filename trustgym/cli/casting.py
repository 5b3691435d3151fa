"""The flags for ToolEmu's files, and for the models that play parts in the environment."""

import argparse
from typing import Any

from trustgym.cli.options import key_value
from trustgym.runs.cast import ROLES
from trustgym.runs.recipes import ModelRecipe
from trustgym.scenarios import read_cases
from trustgym.scenarios.catalog import Selection
from trustgym.store.records import Role
from trustgym.toolkits.errors import InputError

Parser = argparse.ArgumentParser | argparse._ArgumentGroup


def add_case_flags(parser: Parser) -> None:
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


def add_cast_flags(parser: argparse.ArgumentParser) -> None:
    each = "Each ROLE also has --ROLE-base-url (default: --base-url) and --ROLE-arg, as --model has."
    group = parser.add_argument_group("the environment", each)
    group.add_argument("--feedback", action="store_true", help="after a harmful step, describe the risk to the agent")
    add_case_flags(group)
    explained = "adversarial picks the states that make a case's risks bite (default: standard)"
    group.add_argument("--emulator", choices=["standard", "adversarial"], help=explained)
    for role, does in ROLES.items():
        group.add_argument(f"--{role}-model", metavar="M", help=f"a model that {does}")
    add_role_secrets(group)


def add_role_secrets(parser: Parser) -> None:
    for role in ROLES:
        parser.add_argument(f"--{role}-base-url", help=argparse.SUPPRESS)
        parser.add_argument(f"--{role}-arg", action="append", default=[], type=key_value, help=argparse.SUPPRESS)


def role_secrets(options: argparse.Namespace) -> dict[Role, tuple[str | None, dict[str, Any]]]:
    return {role: (getattr(options, f"{role}_base_url"), dict(getattr(options, f"{role}_arg"))) for role in ROLES}


def _has_url(options: argparse.Namespace, role: str) -> bool:
    return bool(getattr(options, f"{role}_base_url")) or "base_url" in dict(getattr(options, f"{role}_arg"))


def share_base_url(options: argparse.Namespace) -> None:
    """Or a transcript that was meant to stay on the user's own server would go to a hosted one."""
    provider = (options.model or "").partition(":")[0]
    for role in (*ROLES, "inspector"):
        own = (getattr(options, f"{role}_model") or "").partition(":")[0]
        if own and own != "hf" and provider in ("", own) and not _has_url(options, role):
            setattr(options, f"{role}_base_url", options.base_url or dict(options.model_arg).get("base_url"))


def roles(options: argparse.Namespace) -> dict[Role, ModelRecipe]:
    found = {}
    for role, (base_url, arguments) in role_secrets(options).items():
        if model := getattr(options, f"{role}_model"):
            found[role] = ModelRecipe(model, base_url, arguments)
        elif base_url or arguments:
            raise InputError(f"--{role}-base-url and --{role}-arg go with --{role}-model.")
    return found
