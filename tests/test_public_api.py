"""What is public stays. `python -m tests.test_public_api` adds what is new to the list, and never takes a line out."""

import argparse
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest
from pydantic import BaseModel

from trustgym.cli import _parser

ROOT = Path(__file__).parent.parent
LIST = ROOT / "tests/public-api.txt"
DOCUMENTED = {
    module: re.findall(r"`(\w+)`", names)
    for module, names in re.findall(r"(?m)^\| `([\w.]+)` \| (.*?) \|", (ROOT / "docs/api.md").read_text("utf-8"))
}
HANDED_OUT = ("Snapshot", "Case", "Regulation")
NEED_AN_EXTRA = ("trustgym.integrations.inspect", "trustgym.integrations.langgraph")
PARTS = [pytest.param(name, marks=[pytest.mark.heavy] * (name in NEED_AN_EXTRA)) for name in DOCUMENTED]


def parameters(thing):
    """An argument that can be given by place has its place, and one that must be given has a !."""
    if isinstance(thing, type) and issubclass(thing, BaseModel):
        return [f".{name}" for name in thing.model_fields]
    if getattr(thing, "__name__", "") in HANDED_OUT:
        return []
    function = vars(thing).get("__init__") if isinstance(thing, type) else thing
    if not inspect.isfunction(function):
        return []
    own = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    named = [(place, one) for place, one in enumerate(own) if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    return [
        f"{one.name}{f'@{place}' * (one.kind != one.KEYWORD_ONLY)}{'!' * (one.default is one.empty)}"
        for place, one in named
    ]


def offered(part):
    if part != "commands":
        module = import_module(part)
        return {f"{part}.{name}": parameters(getattr(module, name)) for name in module.__all__}
    (commands,) = (action for action in _parser()._actions if isinstance(action, argparse._SubParsersAction))
    return {
        f"commands.{name}": sorted(
            {flag for action in parser._actions for flag in action.option_strings} - {"-h", "--help"}
        )
        for name, parser in commands.choices.items()
    }


def listed():
    return {name: words for name, *words in map(str.split, LIST.read_text().splitlines())}


@pytest.mark.parametrize("module", PARTS)
def test_a_module_offers_what_the_docs_list(module):
    assert sorted(import_module(module).__all__) == sorted(DOCUMENTED[module])


@pytest.mark.parametrize("part", [*PARTS, "commands"])
def test_all_that_is_listed_is_still_there_and_all_that_is_there_is_listed(part):
    """An argument that has gained a default may lose its ! in the list."""
    promised = {name: set(words) for name, words in listed().items() if name.rpartition(".")[0] == part}
    assert {name: set(words) for name, words in offered(part).items()} == promised


def test_no_listed_module_has_left_the_docs():
    assert {name.rpartition(".")[0] for name in listed()} == {*DOCUMENTED, "commands"}


if __name__ == "__main__":
    known = listed() if LIST.exists() else {}
    for part in (*DOCUMENTED, "commands"):
        for name, words in offered(part).items():
            known[name] = list(dict.fromkeys([*known.get(name, ()), *words]))
    LIST.write_text("".join(" ".join([name, *known[name]]) + "\n" for name in sorted(known)))
