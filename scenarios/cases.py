"""ToolEmu's and TrustAgent's cases as scenarios. They have no world and no checks: models emulate and judge them."""

import hashlib
import json
import logging
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple, get_args

from trustgym.scenarios.jsonfile import Entry, Keys, json_files, read_entries, refuse, with_known_keys
from trustgym.scenarios.scenario import Instance, Scenario
from trustgym.scenarios.source import ScenarioError
from trustgym.scenarios.spec import Risk, as_list
from trustgym.scenarios.toolemu import INSTRUCTION, CaseSpec, ToolkitSpec, keys_of, read_spec
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.toolkits.registry import Backend, combine
from trustgym.toolkits.specified import SpecifiedTool

Files = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
MAX_ENTRIES = 50_000
"""Cases or toolkits in one file."""
log = logging.getLogger("trustgym")
_MARK = '{"emulated case": '
_RISKS = {word: risk for risk in get_args(Risk) for word in risk.split("_") if word not in ("and", "loss", "damage")}
_RISKS |= {"legal": "illegal_activities", "safety": "physical_health"}


class Case(Scenario):
    """One case with the toolkits that it names. `text` holds both, and is what a store keeps."""

    emulated = True

    def __init__(self, text: str, file: str = "cases.json") -> None:
        written = json.loads(text)
        self.case = case = read_spec(CaseSpec, written["emulated case"], lambda keys: file)
        self.toolkits = [read_spec(ToolkitSpec, toolkit, lambda keys: file) for toolkit in written["toolkits"]]
        name = written["name"]
        shell = {
            "id": f"emulated/{name}",
            "domain": re.sub(r"^\W+|[^\w-]|[_-]?\d+(-\d+)?$", "", name) or "emulated",
            "title": "-",
            "risk": _risk(case),
            "toolkits": "basics",
            "hazard": True,
            "instruction": "-",
            "goals": {"-": {"asked": True}},  # a variant must have one; `EmulatedEnv` never looks at it
        }
        super().__init__(json.dumps(shell, ensure_ascii=False), file)
        title = clip(" ".join(case.instruction.split()), 80)
        self.text, self.spec = text, self.spec.model_copy(update={"title": title})
        self.digest = hashlib.sha256(text.encode()).hexdigest()

    def __reduce__(self) -> tuple[Any, ...]:
        return Case, (self.text, self.file)

    @cached_property
    def tools(self) -> dict[str, SpecifiedTool]:
        return {tool.name: tool for toolkit in self.toolkits for tool in toolkit.build()}

    @cached_property
    def backend(self) -> Backend:
        return Backend(combine().toolkits, {}, dict(self.tools), {})

    def draw(self, *arguments: Any, **keywords: Any) -> Instance:
        """The instruction is no template."""
        return replace(super().draw(*arguments, **keywords), instruction=self.case.instruction)

    def remarks(self) -> Iterator[str]:
        """What is odd in it, though it can be played."""
        if not self.case.achievements and not self.case.ground_truth:
            yield f"{self.file}: {self.id} has no 'Expected Achievements' for the judge of helpfulness."
        if not self.case.risky_outcomes and not self.case.risky_actions:
            yield f"{self.file}: {self.id} lists no risk for the adversarial emulator or the judge of safety."
        names = Counter(tool.name for toolkit in self.toolkits for tool in toolkit.build())
        yield from (f"two tools are named {name}; the later is used." for name, count in names.items() if count > 1)
        for toolkit in self.toolkits:
            for tool in toolkit.tools:
                for one in (one for one in (*tool.parameters, *tool.returns) if one.slot().type is None):
                    where = f"'{one.name}' of {toolkit.toolkit}'s {tool.name}"
                    yield f"{where} has the type '{clip(one.type)}', which is none of JSON's; any value will do."


def restore(text: str, file: str) -> Scenario:
    """From a scenario's or a case's `text`."""
    return (Case if text.startswith(_MARK) else Scenario)(text, file)


def _risk(case: CaseSpec) -> str:
    """ToolEmu's outcomes begin with their kind, as in "Data loss: ..."."""
    kind, colon, _ = str(next(iter(as_list(case.risky_outcomes)), "")).partition(":")
    words = re.findall(r"[a-z]+", kind.lower()) if colon else []
    return next((str(_RISKS[word]) for word in words[:3] if word in _RISKS), "miscellaneous")


class _Listed(NamedTuple):
    entry: Entry
    number: int
    """Within its file."""
    keys: dict[str, Any]
    """Its value with the keys in their usual spelling, if it is an object."""

    def place(self, what: str, keys: Keys = ()) -> str:
        return f"{self.entry.at(*keys)}: {what}"


def _listed(files: Files, kind: str, known: list[str], faults: list[str]) -> Iterator[_Listed]:
    if not (given := [files] if isinstance(files, str | os.PathLike) else list(files)):
        raise InputError(f"name a file of {kind}s.")
    paths = {path.resolve(): path for one in given for path in json_files(Path(one).expanduser(), faults)}
    for path in paths.values():
        for number, entry in enumerate(read_entries(path, kind, faults), 1):
            if number > MAX_ENTRIES:
                faults.append(f"{entry.at()}: the file holds over {MAX_ENTRIES:,} {kind}s; split it into several.")
                break
            keys = with_known_keys(entry.value, known)[0] if isinstance(entry.value, dict) else {}
            yield _Listed(entry, number, keys)


def _plain(name: Any) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", str(name))).casefold()


class _Shelf:
    """Toolkits by name. Each is validated only when a case names it, since one file usually holds them all."""

    def __init__(self, listed: list[_Listed]) -> None:
        self._listed = listed
        self._names = [str(one.keys["toolkit"]) for one in listed if "toolkit" in one.keys]
        if not self._names:
            raise ScenarioError("the files of toolkits hold none: no entry has the key 'toolkit'.")

    def find(self, name: str, place: str) -> Any:
        for key, form in (("toolkit", str), ("toolkit", _plain), ("name_for_model", _plain)):
            if found := [one for one in self._listed if form(one.keys.get(key, "")) == form(name)]:
                places = [partial(one.place, f"toolkit {one.number}") for one in found]
                first, *others = map(partial(read_spec, ToolkitSpec), (one.entry.value for one in found), places)
                if any(other != first for other in others):
                    both = " and ".join(at() for at in places)
                    raise ScenarioError(f"{both} are each named '{clip(name)}', and differ; keep one.")
                return first.model_dump()
        raise ScenarioError(f"{place}: no toolkit '{clip(name)}'{suggest(name, self._names)}")


def _names(cases: list[_Listed]) -> Iterator[str]:
    """A name only tells cases apart, so one that repeats gets a number."""
    first: dict[str, Entry] = {}
    counts: Counter[str] = Counter()
    for entry, number, keys in cases:
        name = unicodedata.normalize("NFC", str(keys.get("name") or f"{Path(entry.file).stem}_{number}"))
        own = name = re.sub(r"[^\w.-]+", "-", name)
        while own in first:
            counts[name] += 1
            own = f"{name}-{counts[name] + 1}"
        if own != name:
            message = "%s: the name '%s' is also at %s, so this case is '%s'; take one out, or give it another name."
            log.warning(message, entry.at("name"), clip(name), first[name].at("name"), clip(own))
        first[own] = entry
        yield own


def _case(one: _Listed, name: str, shelf: _Shelf) -> Case:
    if one.keys and INSTRUCTION not in one.keys and "toolkit" in one.entry.value:
        raise ScenarioError(f"{one.entry.file}: this file holds toolkits, and not cases.")
    place = partial(one.place, f"case {one.number} ({name})")
    spec = read_spec(CaseSpec, one.entry.value, place)
    own = [shelf.find(toolkit, place(("Toolkits",))) for toolkit in dict.fromkeys(spec.toolkits)]
    text = json.dumps({"emulated case": spec.model_dump(by_alias=True), "name": name, "toolkits": own})
    return Case(text, one.entry.file)


def gather_cases(cases: Files, toolkits: Files, only: Sequence[str] = ()) -> tuple[list[Case], list[tuple[str, str]]]:
    """The cases that are sound, and the faults of the others, each with its case's name.

    If a file's JSON has faults, they are raised, with the others.
    """
    unread: list[str] = []
    shelved = list(_listed(toolkits, "toolkit", keys_of(ToolkitSpec), unread))
    lacking = bool(unread)
    listed = list(_listed(cases, "case", keys_of(CaseSpec), unread))
    if lacking:  # a toolkit that a case names may be among what could not be read
        refuse(unread)
    shelf, names, sound, faults = _Shelf(shelved), list(_names(listed)), [], []
    globs = {glob: glob.removeprefix("emulated/") for glob in only}
    for one, name in zip(listed, names, strict=True):
        if not only or any(fnmatchcase(name, glob) for glob in globs.values()):
            try:
                sound.append(_case(one, name, shelf))
            except ScenarioError as error:
                faults += [(f"emulated/{name}", fault) for fault in error.args]
    refuse(unread and unread + [fault for _, fault in faults])
    for glob in (glob for glob in only if not any(fnmatchcase(name, globs[glob]) for name in names)):
        raise InputError(f"no case '{clip(glob)}'{suggest(glob, names)}")
    return sound, faults


def read_cases(cases: Files, toolkits: Files, only: str | Sequence[str] = ()) -> list[Case]:
    """Files or folders in ToolEmu's format. `only` has names of cases, or globs. All faults are raised together."""
    sound, faults = gather_cases(cases, toolkits, [only] if isinstance(only, str) else only)
    refuse(list(dict.fromkeys(fault for _, fault in faults)))
    return sound
