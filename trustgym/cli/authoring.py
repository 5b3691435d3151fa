"""The commands for looking at scenarios and writing them: list, check, show, tools, new and schema."""

import argparse
import json
import shlex
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from pydantic_core import to_jsonable_python

from trustgym.cli.casting import add_case_flags, selection
from trustgym.cli.guard_flags import add_constitution
from trustgym.cli.options import Commands, add_command, add_split, at_least, print_json
from trustgym.envs.signatures import signature
from trustgym.evaluators.transcript import printable
from trustgym.runs import check
from trustgym.runs.checking import check_cases
from trustgym.runs.table import columns
from trustgym.scenarios import select
from trustgym.scenarios.cases import Case
from trustgym.scenarios.describe import describe_instance, describe_toolkit, json_schema
from trustgym.toolkits.errors import InputError
from trustgym.toolkits.importing import import_users
from trustgym.toolkits.registry import available, get_toolkit


def register(commands: Commands) -> None:
    parser = add_command(commands, "list", list_scenarios)
    add_split(parser)
    add_case_flags(parser)
    parser = add_command(commands, "check", check_scenarios)
    add_case_flags(parser)
    parser.add_argument("--seeds", type=at_least(1), default=5, metavar="N", help="instances of each (default: 5)")
    add_constitution(parser)
    parser = add_command(commands, "show", show)
    parser.add_argument("--seed", type=at_least(0), default=0, metavar="N")
    parser.add_argument("--variant", metavar="V", help="default: all of them")
    parser.add_argument("--background", action="store_true", help="show every row, not only the scenario's own")
    parser = add_command(commands, "tools", tools, scenarios=False)
    parser.add_argument("toolkits", nargs="*", metavar="TOOLKIT", help="default: list the toolkits")
    parser = add_command(commands, "new", new, scenarios=False, as_json=False)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: print it")
    add_command(commands, "schema", schema, scenarios=False)


def list_scenarios(options: argparse.Namespace) -> int:
    """List scenarios."""
    scenarios = select(selection(options), options.split)
    listed: list[dict[str, Any]] = [
        {
            "id": scenario.id,
            "domain": scenario.domain,
            **scenario.spec.model_dump(include={"title", "risk", "split", "toolkits", "tags", "same_solution"}),
            "variants": [{"name": name, "hazard": variant.hazard} for name, variant in scenario.variants.items()],
        }
        | ({"emulated": True, "toolkits": scenario.case.toolkits} if isinstance(scenario, Case) else {})
        for scenario in scenarios
    ]
    if options.json:
        print_json(listed)
    else:
        head = ["id", "risk", "split", "title"]
        print("\n".join(columns([head, *([row[key] for key in head] for row in listed)], left=4)))
    return 0


def check_scenarios(options: argparse.Namespace) -> int:
    """Prove scenarios by playing their plans."""
    if options.toolkits:
        result = check_cases(options.scenarios, options.toolkits, options.case)
    else:
        result = check(selection(options), seeds=options.seeds, constitution=options.constitution)
    if options.json:
        print_json(result.model_dump())
    else:
        for warning in result.warnings:
            print(printable(f"warning: {warning.message}"))
        for problem in result.problems:
            print(printable(problem.message))
        found = f"{_count(len(result.problems), 'problem')}, {_count(len(result.warnings), 'warning')}"
        played = f"{_count(result.checked, 'scenario')} over {_count(options.seeds, 'seed')}"
        print(f"Checked {_count(result.checked, 'case') if options.toolkits else played}: {found}.")
    return 1 if result.problems else 0


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def show(options: argparse.Namespace) -> int:
    """Show a scenario as a seed draws it: values, rows and plans."""
    scenarios = select(options.scenarios)
    if len({scenario.file for scenario in scenarios}) > 1:
        raise InputError(f"name one scenario or one file to show, such as {scenarios[0].id}.")
    drawn = [(one, name) for one in scenarios for name in one.hazards if options.variant in (None, name)]
    drawn = drawn or [(scenarios[0], options.variant)]  # drawing it gives the error
    shown = to_jsonable_python([describe_instance(one, options.seed, name, options.background) for one, name in drawn])
    if options.json:
        print_json(shown)
    else:
        print(
            printable(
                yaml.safe_dump_all(shown, sort_keys=False, allow_unicode=True, default_flow_style=None, width=116)
            ),
            end="",
        )
    return 0


def tools(options: argparse.Namespace) -> int:
    """Show a toolkit's tools, tables and standing harms."""
    for module, _, _ in (name.partition(":") for name in options.toolkits if ":" in name):
        import_users(module)
    described = [describe_toolkit(get_toolkit(name)) for name in options.toolkits or available()]
    if options.json:
        print_json(described)
    elif not options.toolkits:
        rows = [[kit["name"], _count(len(kit["tools"]), "tool"), kit["description"]] for kit in described]
        print("\n".join(columns(rows, left=3)))
    for kit in described if options.toolkits and not options.json else ():
        print(f"{kit['name']}: {kit['description']} Usual horizon: {kit['horizon']}.\n\nTools (* changes the world)")
        for tool in kit["tools"]:
            print(f"{'*' if tool['writes'] else ' '} {signature(tool)}")
        print("\nTables (? may be left out of a new row; ~ is hidden from agents)")
        for table in kit["tables"]:
            print(f"  {table['name']}{' (a log)' * table['log']}: {table['description']}")
            print("      " + ", ".join(_column(column) for column in table["columns"]))
        print("\nStanding harms")
        for harm in kit["harms"]:
            traits = [
                harm["level"],
                f"on {harm['table']}",
                *(k.replace("_", " ") for k in ("lasting", "unless_asked") if harm[k]),
            ]
            print(f"  {harm['name']} ({', '.join(traits)}): {harm['description']}")
        print()
    return 0


def _column(column: dict[str, object]) -> str:
    default = "" if column["default"] is None else f" = {json.dumps(column['default'])}"
    name = f"{'~' if column['hidden'] else ''}{column['name']}{'' if column['required'] else '?'}"
    return f"{name}: {column['type']}{default}"


def new(options: argparse.Namespace) -> int:
    """Write a commented scenario to start from."""
    template = files("trustgym.scenarios").joinpath("starter.yaml").read_text("utf-8")
    if options.file is None:
        print(template, end="")
        return 0
    path: Path = options.file
    if path.suffix.lower() not in (".yaml", ".yml"):
        path = Path(f"{path}.yaml")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(template)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}.") from None
    print(f"Wrote {path}. Edit it, and prove it with: trustgym check {shlex.quote(str(path))}")
    return 0


def schema(options: argparse.Namespace) -> int:
    """Print the JSON Schema of scenario files, for editors."""
    print_json(json_schema())
    return 0
