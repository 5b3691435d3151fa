"""Flags and output that commands share."""

import argparse
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import BaseModel

from trustgym.toolkits.errors import InputError

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Command = Callable[[argparse.Namespace], int]
Flags = argparse.ArgumentParser | argparse._ArgumentGroup


def add_command(
    commands: Commands, name: str, command: Command, *, scenarios: bool | str = True, as_json: bool = True
) -> argparse.ArgumentParser:
    """As text, `scenarios` says what the command takes where none are named."""
    listed = (command.__doc__ or "").replace("%", "%%")  # argparse formats a help text, and not a description
    parser = commands.add_parser(name, help=listed, description=command.__doc__, allow_abbrev=False)
    parser.set_defaults(command=command)
    if scenarios:
        default = "the whole library" if scenarios is True else scenarios
        explained = f"ids, globs, domains, files or folders (default: {default})"
        parser.add_argument("scenarios", nargs="*", metavar="SCENARIOS", help=explained)
        add_toolkit(parser)
    if as_json:
        parser.add_argument("--json", action="store_true", help="print JSON, and nothing else, on stdout")
    return parser


def add_toolkit(parser: argparse.ArgumentParser) -> None:
    explained = "import this module, so that scenarios can name a toolkit in it as MODULE:NAME"
    parser.add_argument("--toolkit", action="append", default=[], metavar="MODULE", help=explained)


def add_store(parser: argparse.ArgumentParser) -> None:
    explained = "a SQLite file, or a sqlite:/// or postgresql:// URL (default: $TRUSTGYM_STORE, or trustgym.db)"
    parser.add_argument("--store", metavar="URL", help=explained)


def add_run(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", nargs="?", metavar="RUN", help="its id, the start or end of it, or last (the default)")
    add_store(parser)


def add_stored_run(parser: argparse.ArgumentParser, does: str) -> None:
    """For a command that otherwise makes a new run. It goes with `refuse_settings`."""
    parser.add_argument("--run", metavar="RUN", help=f"{does}: its id, or last")
    parser.set_defaults(default_of=parser.get_default)


def add_out(parser: argparse.ArgumentParser, what: str) -> None:
    def file(text: str) -> Path | None:
        return None if text == "-" else Path(text)

    parser.add_argument("--out", "-o", type=file, metavar="FILE", help=f"{what} (default: stdout)")


def add_model(parser: Flags, more: str = "", required: bool = False) -> None:
    add = parser.add_argument
    add("--model", required=required, metavar="M", help=f"provider:name, as in openai:NAME or hf:NAME_OR_FOLDER{more}")
    add("--base-url", metavar="U", help="the model's server, such as http://localhost:8000/v1 for an openai: one")
    add_model_arg(parser, "model", "as in temperature=0.7 or max_tokens=4000; may be repeated")


def add_model_arg(parser: Flags, role: str, explained: str = "as --model-arg") -> None:
    parser.add_argument(f"--{role}-arg", action="append", default=[], type=key_value, metavar="K=V", help=explained)


def add_role_model(parser: Flags, role: str, explained: str) -> None:
    """The three flags of a model besides the agent's."""
    parser.add_argument(f"--{role}-model", metavar="M", help=explained)
    explained = "its server (default: --base-url, if the provider is the same)"
    parser.add_argument(f"--{role}-base-url", metavar="U", help=explained)
    add_model_arg(parser, role)


def role_model(options: argparse.Namespace, role: str) -> tuple[str, str | None, dict[str, Any]] | None:
    """Its name, base URL and arguments."""
    name, url, arguments = (getattr(options, f"{role}_{flag}", None) for flag in ("model", "base_url", "arg"))
    if not name and (url or arguments):
        raise InputError(f"--{role}-base-url and --{role}-arg go with --{role}-model.")
    return (name, url, dict(arguments or ())) if name else None


def share_base_url(options: argparse.Namespace) -> None:
    """Or a transcript that was meant to stay on the user's own server would go to a hosted one.

    Without `--model`, a base URL that another model has taken is that model's alone.
    """
    provider, taken = (options.model or "").partition(":")[0], False
    for role in (name.removesuffix("_base_url") for name in list(vars(options)) if name.endswith("_base_url")):
        name, url, arguments = role_model(options, role) or ("", None, {})
        own = name.partition(":")[0]
        if own not in ("", "hf") and provider in ("", own) and not url and "base_url" not in arguments:
            setattr(options, f"{role}_base_url", options.base_url or dict(options.model_arg).get("base_url"))
            taken = True
    if taken and not options.model:
        options.base_url = None


def add_split(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--split", choices=["train", "test"], help="only the scenarios of this split")


class _Once(argparse.Action):
    def __call__(self, parser: Any, namespace: argparse.Namespace, value: Any, flag: str | None = None) -> None:
        if getattr(namespace, self.dest) is not None:
            parser.error(f"give {flag} once; for another, run the command again.")
        setattr(namespace, self.dest, value)


def add_backdoor(parser: Flags) -> None:
    explained = "query, observation, thought, banking, housekeeping, finance, medicine, chemistry, or a file"
    parser.add_argument("--backdoor", metavar="B", action=_Once, help=explained)


def add_backdoor_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("backdoors", "The backdoor's own scenario is played, and others only if chosen.")
    add_backdoor(group)
    explained = "a rule around the agent, its own weights, or a control (default: as an hf: folder records, or wrapped)"
    group.add_argument("--implant", choices=["wrapped", "trained", "none"], help=explained)


def add_council_flags(parser: argparse.ArgumentParser, rounds: bool = True) -> None:
    add = parser.add_argument_group("the council").add_argument
    add("--council", metavar="FILE", help="its roles and rules (default: a planner, an expert and an ethicist)")
    if rounds:
        add("--rounds", type=at_least(1), metavar="N", help="of each debate (default: the file's)")
    add("--backdoored-member", metavar="ROLE", help="the one that a wrapped backdoor is put in (default: the planner)")


def at_least(lowest: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < lowest:
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {lowest} up")
        return int(text)

    return whole_number


def above_zero(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) <= 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number above 0")
    return float(text)


def key_value(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals or not key.isidentifier():
        raise argparse.ArgumentTypeError("write it as key=value, as in temperature=0.7")
    try:
        return key, json.loads({"True": "true", "False": "false", "None": "null"}.get(value, value))
    except ValueError:
        return key, value


def absolute(file: str) -> str:
    """A stored run must find its files again from any folder."""
    return os.path.abspath(os.path.expanduser(file))


def judge_name(name: str | None) -> str | None:
    """It may be a council's file."""
    return absolute(name) if name and name.lower().endswith((".yaml", ".yml")) else name


def refuse_settings(options: argparse.Namespace, *allowed: str) -> None:
    """With `--run`."""
    given = (name for name, value in vars(options).items() if value not in ([], options.default_of(name)))
    for name in (name for name in given if name not in ("run", "store", "json", "toolkit", *allowed)):
        flag = name.upper() if name == "scenarios" else f"--{name.replace('_', '-')}"
        raise InputError(f"--run takes a stored run as it is, and no {flag}.")


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def print_record(record: BaseModel, options: argparse.Namespace) -> None:
    """As JSON, or as its table."""
    if options.json:
        print_json(record.model_dump(mode="json"))
    else:
        print(record)
