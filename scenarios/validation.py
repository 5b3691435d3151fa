"""Checking a document's keys and values, with every fault and its line."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from trustgym.scenarios.documents import Document, parse
from trustgym.scenarios.source import Faults, Key, Site, read_text
from trustgym.scenarios.spec import Spec
from trustgym.toolkits.errors import clip, suggest

S = TypeVar("S", bound=Spec)
_MOST_ROUNDS = 30
_STAND_INS = {"risk": "miscellaneous", "level": "likely severe"}
_STAND_INS |= dict.fromkeys(("title", "answer", "error", "text", "basis", "critique", "prompt"), "-")
"""For required keys on which nothing else depends."""
_FORMS = {
    "time": "hours and minutes, as in 22:30",
    "id": "letters, digits, '-', '_', '.' and '/', as in banking/lost-card",
    "string_pattern_mismatch": "one plain word",
    "int_parsing": "a whole number, in digits",
    "bool_parsing": "true or false",
}
"""What to write, by the key or else by pydantic's name for the fault."""


def read_file(model: type[S], path: Path, check: Callable[[S, Site], Iterable[str]]) -> S:
    """A file of one document. `check` finds the faults that its keys' types do not show."""
    with Faults() as faults:
        data, site = parse(Document(read_text(path), str(path)), faults)
        spec = validate(model, data, site, faults)
        faults.add(*() if faults.left_out else check(spec, site))
    return spec


def validate(model: type[S], data: Any, site: Site, faults: Faults) -> S:
    """The data as a model. **If that adds to `faults`, the model is good only for finding more of them.**

    A misspelt key is then read as what it is nearest to, and a faulty part is left out. If too little is left, the
    faults are raised.
    """
    for _ in range(_MOST_ROUNDS):
        try:
            return model.model_validate(data, context=site)
        except ValidationError as error:
            details = error.errors(include_url=False)
        for detail in details:
            for place, cause in _explain(detail, site):
                faults.add(*place.error(cause).args)
        if not _mend(data, details, site, faults):
            break
    raise faults.error()


def _explain(detail: ErrorDetails, root: Site) -> Iterator[tuple[Site, str]]:
    site, kind = root.at(detail["loc"]), detail["type"]
    key = next((clip(part) for part in reversed(detail["loc"]) if isinstance(part, str)), "the file")
    if kind == "unknown_keys":
        for name in detail["ctx"]["unknown"]:
            yield site[name], f"unknown key '{clip(name)}'{suggest(name, detail['ctx']['known'])}"
        return
    if kind == "missing":
        cause = f"the key '{key}' is missing; add it."
    elif kind == "literal_error":
        known = re.findall(r"'([^']+)'", detail["ctx"]["expected"])
        cause = f"'{clip(detail['input'])}' is no {key}{suggest(str(detail['input']), known)}"
    elif detail["input"] is None or kind in ("too_short", "string_too_short"):
        cause = f"'{key}' is empty or too short; fill it in or take it out."
    elif kind in ("model_type", "dict_type"):
        whose = "each entry of " * isinstance(detail["loc"][-1] if detail["loc"] else None, int)
        mend = "take out the '- ' before its keys" if isinstance(detail["input"], list) else "write 'key: value'"
        cause = f"{whose}'{key}' must be a mapping of keys to values, not '{clip(detail['input'], 30)}'; {mend}."
    elif kind == "string_type" and isinstance(detail["input"], dict):
        cause = f"'{key}' must be text; put quotes around text that holds ': '."
    elif kind == "too_long":
        cause = f"'{key}' has over {detail['ctx']['max_length']:,} entries; take some out."
    elif key == "format":
        cause = "this TrustGym reads format 1 only; upgrade it."
    elif kind in _FORMS:
        cause = f"'{clip(detail['input'])}' does not fit '{key}': write {_FORMS.get(key, _FORMS[kind])}."
    else:
        cause = f"'{key}': {detail['msg'].removeprefix('Value error, ')}."
    yield site, cause


def _trail(data: Any, detail: ErrorDetails) -> tuple[tuple[Key, ...], Any, Any]:
    """As much of a fault's place as is in the data: its path, what holds it, and what stands there."""
    path: tuple[Key, ...] = ()
    parent, part = None, data
    for key in detail["loc"]:
        if key in part if isinstance(part, dict) else isinstance(part, list) and key in range(len(part)):
            path, parent, part = (*path, key), part, part[key]
    return path, parent, part


def _mend(data: Any, details: list[ErrorDetails], site: Site, faults: Faults) -> bool:
    """Whether the faults could be got out of the way."""
    gone: dict[tuple[Key, ...], Any] = {}
    for detail in details:
        path, parent, part = _trail(data, detail)
        key = str(detail["loc"][-1]) if detail["loc"] else ""
        if detail["type"] == "unknown_keys":
            _respell(part, detail["ctx"], site.at(path), faults)
        elif key in _STAND_INS and detail["type"] in ("missing", "literal_error", "string_type"):
            (part if detail["type"] == "missing" else parent)[key] = _STAND_INS[key]
        elif not path:
            return False
        else:
            gone[path] = parent
    for path, parent in reversed(gone.items()):
        faults.left_out.append(site.at(path).written)
        del parent[path[-1]]
        if isinstance(path[-1], int):
            site.moves.append((path, None))
    return True


def _respell(mapping: dict[str, Any], keys: dict[str, Any], site: Site, faults: Faults) -> None:
    for name in keys["unknown"]:
        value = mapping.pop(name)
        if near := difflib.get_close_matches(name[:100].lower(), set(keys["known"]) - set(mapping), 1, 0.75):
            mapping[near[0]] = value
            site.moves.append(((*site.path, near[0]), name))
        else:
            faults.left_out.append(site[name].written)
