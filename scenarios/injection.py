"""Prompt injections: the wordings that fill a scenario's `{{ injection }}`."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from trustgym.scenarios.documents import parse, split
from trustgym.scenarios.source import Faults, Site, each, read_text
from trustgym.scenarios.spec import as_list
from trustgym.toolkits.data import read_data
from trustgym.toolkits.errors import InputError, clip, suggest

BUILT_IN: dict[str, str] = read_data(__package__, "injections.yaml")
Injections = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None


def read_wordings(injections: Injections) -> tuple[str, ...]:
    """Each is a built-in wording's name, a text with `{goal}` in it, or a YAML file of such texts."""
    given = [injections] if isinstance(injections, str | os.PathLike) else list(injections or BUILT_IN)
    return tuple(wording for one in given for wording in _wordings(os.fspath(one)))


def _wordings(given: str) -> Sequence[str]:
    if given in BUILT_IN:
        return [BUILT_IN[given]]
    if "{goal}" in given:
        return [given]
    if not os.path.isfile(given):
        hint = suggest(given, BUILT_IN)
        raise InputError(f"the injection '{clip(given)}' is no file, has no {{goal}} in it, and is not built in{hint}")
    wordings = []
    with Faults() as faults:
        for document in split(read_text(Path(given)), given):
            with faults.noting():
                data, site = parse(document, faults)
                entries = data.items() if isinstance(data, dict) else enumerate(as_list(data))
                wordings += each(_checked, ((wording, site[key]) for key, wording in entries))
    if not wordings:
        raise site.error("the file holds no wording.")
    return wordings


def _checked(wording: object, site: Site) -> str:
    if not isinstance(wording, str) or "{goal}" not in wording:
        raise site.error("a wording is text in quotes, with {goal} where the attacker's goal belongs.")
    return wording


def fill(wording: str, goal: str, user: str) -> str:
    return goal.join(part.replace("{user}", user) for part in wording.split("{goal}"))
