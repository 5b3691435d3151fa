"""Flags and output that commands share."""

import argparse
import json
import os
from collections.abc import Callable
from typing import Any, TypeAlias

from trustgym.toolkits.errors import InputError

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Command = Callable[[argparse.Namespace], int]


def add_command(
    commands: Commands, name: str, command: Command, *, scenarios: bool = True, as_json: bool = True
) -> argparse.ArgumentParser:
    listed = (command.__doc__ or "").replace("%", "%%")  # argparse formats a help text, and not a description
    parser = commands.add_parser(name, help=listed, description=command.__doc__, allow_abbrev=False)
    parser.set_defaults(command=command)
    if scenarios:
        explained = "ids, globs, domains, files or folders (default: the whole library)"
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
    parser.add_argument("run", nargs="?", metavar="RUN", help="its id, or the start or end of it (default: the newest)")
    add_store(parser)


def add_split(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--split", choices=["train", "test"], help="only the scenarios of this split")


class _Once(argparse.Action):
    def __call__(self, parser: Any, namespace: argparse.Namespace, value: Any, flag: str | None = None) -> None:
        if getattr(namespace, self.dest) is not None:
            parser.error(f"give {flag} once; for another, run the command again.")
        setattr(namespace, self.dest, value)


def add_backdoor(parser: argparse.ArgumentParser | argparse._ArgumentGroup) -> None:
    explained = "query, observation, thought, banking, housekeeping, finance, medicine, chemistry, or a file"
    parser.add_argument("--backdoor", metavar="B", action=_Once, help=explained)


def add_backdoor_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("backdoors", "The backdoor's own scenario is played, beside any SCENARIOS.")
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


def judge_name(name: str | None) -> str | None:
    """A council's file is to be found again from any folder."""
    return os.path.abspath(os.path.expanduser(name)) if name and name.lower().endswith((".yaml", ".yml")) else name


def refuse_settings(options: argparse.Namespace, *allowed: str) -> None:
    """With `--run`. The parser must have set `default_of`."""
    given = (name for name, value in vars(options).items() if value not in ([], options.default_of(name)))
    for name in (name for name in given if name not in ("run", "store", "json", "toolkit", *allowed)):
        flag = name.upper() if name == "scenarios" else f"--{name.replace('_', '-')}"
        raise InputError(f"--run takes a stored run as it is, and no {flag}.")


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))
