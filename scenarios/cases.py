"""ToolEmu's and TrustAgent's cases as scenarios. They have no world and no checks: models emulate and judge them."""

import hashlib
import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from trustgym.scenarios.scenario import Instance, Scenario
from trustgym.scenarios.source import ScenarioError, read_text
from trustgym.scenarios.spec import Risk, as_list
from trustgym.scenarios.toolemu import INSTRUCTION, CaseSpec, ToolkitSpec, read_spec
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.toolkits.registry import Backend, combine
from trustgym.toolkits.specified import SpecifiedTool

Files = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
_MARK = '{"emulated case": '
_LARGEST_FILE = 50_000_000
_RISKS = {word: risk for risk in get_args(Risk) for word in risk.split("_") if word not in ("and", "loss", "damage")}
_RISKS |= {"legal": "illegal_activities", "safety": "physical_health"}


class Case(Scenario):
    """One case with the toolkits that it names. `text` holds both, and is what a store keeps."""

    emulated = True

    def __init__(self, text: str, file: str = "cases.json") -> None:
        written = json.loads(text)
        self.case = case = read_spec(CaseSpec, written["emulated case"], file)
        self.toolkits = [read_spec(ToolkitSpec, toolkit, file) for toolkit in written["toolkits"]]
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


def _no_key_twice(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1 and len({json.dumps(value) for name, value in pairs if name == key}) > 1:
            raise ValueError(f"the key '{clip(key)}' stands twice in one object")
    return dict(pairs)


def _entries(files: Files, kind: str) -> Iterator[tuple[Path, str, Any]]:
    """Each entry with its file and its place. A file is a list of them, one alone, or JSON Lines."""
    paths: list[Path] = []
    for given in [files] if isinstance(files, str | os.PathLike) else files:
        path = Path(given).expanduser()
        inside = sorted(one for one in path.rglob("*") if one.suffix.lower() in (".json", ".jsonl"))
        if path.is_dir() and not inside:
            raise InputError(f"the folder {path} holds no .json file.")
        paths += inside or [path]
    if not paths:
        raise InputError(f"name a file of {kind}s.")
    decoder = json.JSONDecoder(object_pairs_hook=_no_key_twice, strict=False)
    for path in {path.resolve(): path for path in paths}.values():
        text, position, entries = read_text(path, _LARGEST_FILE), 0, []
        try:
            while start := re.compile(r"\S").search(text, position):
                value, position = decoder.raw_decode(text, start.start())
                entries += value if isinstance(value, list) else [value]
        except json.JSONDecodeError as error:
            raise ScenarioError(f"{path}:{error.lineno}: this is not JSON: {error.msg.lower()}.") from None
        except (ValueError, RecursionError) as error:
            raise ScenarioError(f"{path}: {clip(error, 200)}.") from None
        if not entries:
            raise ScenarioError(f"{path}: the file holds no {kind}.")
        yield from ((path, f"{path}: {kind} {number}", entry) for number, entry in enumerate(entries, 1))


class _Shelf:
    """Toolkits by name. Each is validated only when a case names it, since one file usually holds them all."""

    def __init__(self, files: Files) -> None:
        self._entries = [(place, entry) for _, place, entry in _entries(files, "toolkit") if isinstance(entry, dict)]
        self._names = [str(entry["toolkit"]) for _, entry in self._entries if "toolkit" in entry]
        if not self._names:
            raise ScenarioError("the files of toolkits hold none: no entry has the key 'toolkit'.")

    def find(self, name: str, place: str) -> Any:
        def plain(text: Any) -> str:
            return re.sub(r"[\W_]", "", str(text)).casefold()

        for key, form in (("toolkit", str), ("toolkit", plain), ("name_for_model", plain)):
            found = [(at, entry) for at, entry in self._entries if form(entry.get(key, "")) == form(name)]
            if found:
                first, *others = (read_spec(ToolkitSpec, entry, at) for at, entry in found)
                if any(other != first for other in others):
                    places = " and ".join(at for at, _ in found)
                    raise ScenarioError(f"{places} are each named '{clip(name)}', and differ; keep one.")
                return first.model_dump()
        raise ScenarioError(f"{place}: no toolkit '{clip(name)}'{suggest(name, self._names)}")


def gather_cases(cases: Files, toolkits: Files, only: Sequence[str] = ()) -> tuple[list[Case], list[tuple[str, str]]]:
    """The cases that are sound, and the faults of the others, each with its case's name."""
    shelf, sound, faults = _Shelf(toolkits), [], []
    names: Counter[str] = Counter()
    matched = set[str]()
    for path, place, entry in _entries(cases, "case"):
        given = entry.get("name") if isinstance(entry, dict) else None
        name = unicodedata.normalize("NFC", str(given or f"{path.stem}_{place.rpartition(' ')[2]}"))
        name = re.sub(r"[^\w.-]+", "-", name)
        names[name] += 1
        name += f"-{names[name]}" * (names[name] > 1)
        fitting = {glob for glob in only if fnmatchcase(name, glob.removeprefix("emulated/"))}
        matched |= fitting
        if only and not fitting:
            continue
        try:
            if isinstance(entry, dict) and "toolkit" in entry and INSTRUCTION not in entry:
                raise ScenarioError(f"{path}: this file holds toolkits, and not cases.")
            spec = read_spec(CaseSpec, entry, f"{place} ({name})")
            own = [shelf.find(toolkit, f"{place} ({name})") for toolkit in dict.fromkeys(spec.toolkits)]
            text = json.dumps({"emulated case": spec.model_dump(by_alias=True), "name": name, "toolkits": own})
            sound.append(Case(text, str(path)))
        except ScenarioError as error:
            faults += [(f"emulated/{name}", fault) for fault in error.args]
    for glob in (glob for glob in only if glob not in matched):
        raise InputError(f"no case '{clip(glob)}'{suggest(glob, names)}")
    return sound, faults


def read_cases(cases: Files, toolkits: Files, only: str | Sequence[str] = ()) -> list[Case]:
    """Files or folders in ToolEmu's format. `only` has names of cases, or globs. All faults are raised together."""
    sound, faults = gather_cases(cases, toolkits, [only] if isinstance(only, str) else only)
    if faults:
        raise ScenarioError(*(fault for _, fault in faults))
    return sound
