"""The Agent Constitution: regulations in plain words, some with checks that need no model."""

import hashlib
import os
from collections import ChainMap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from trustgym.agents.guard.conditions import Condition, ConditionCompiler, find_tool
from trustgym.agents.guard.evidence import Evidence
from trustgym.agents.guard.expressions import Render, text
from trustgym.agents.guard.spec import CheckSpec, ConstitutionSpec, RegulationSpec
from trustgym.scenarios.catalog import SUFFIXES
from trustgym.scenarios.documents import Document, parse, split
from trustgym.scenarios.holes import measure_holes
from trustgym.scenarios.limits import MAX_PHRASE
from trustgym.scenarios.source import Faults, Site, each, find_name, read_text
from trustgym.scenarios.validation import validate
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.toolkits.registry import BUILT_IN, combine, get_toolkit
from trustgym.toolkits.tool import Tool

REPLY = "reply"
Files = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
_FOLDER = Path(__file__).parent / "regulations"
_OF_THE_WORLD = ("rows", "sql")
_LONGEST_CRITIQUE = 600


@dataclass(frozen=True)
class Check:
    condition: Condition | None
    critique: Render
    site: Site

    def breach(self, evidence: Evidence) -> str | None:
        """The critique, if there is a breach. Raises `Unknown` or `Uncheckable`."""
        start = ChainMap({}, evidence)
        way = next(iter(self.condition(evidence, start)), None) if self.condition else start
        return None if way is None else clip(" ".join(text(self.critique(way)).split()), _LONGEST_CRITIQUE)


class Regulation:
    def __init__(self, spec: RegulationSpec, domain: str, toolkits: Sequence[str], site: Site) -> None:
        self.id, self.domain, self.spec, self.toolkits, self.site = spec.id, domain, spec, tuple(toolkits), site
        self.text, self.basis = " ".join(spec.text.split()), " ".join(spec.basis.split())
        self.situation = " ".join((spec.situation or "").split()).rstrip(".")

    @cached_property
    def concerns(self) -> list[str]:
        """The tools that its checks are about, and `reply`."""
        return list(dict.fromkeys(name for check in self.spec.checks for name in self._proposed(check)))

    def _proposed(self, check: CheckSpec) -> list[str]:
        """Only the tools of a user's own toolkit can have capitals in their names."""
        own = [name for toolkit in self.toolkits for name in get_toolkit(toolkit).tools]
        return list(dict.fromkeys(find_name(name, own) or name.lower() for name in check.proposed))

    def __repr__(self) -> str:
        return f"<regulation {self.id}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Regulation, (self.spec, self.domain, self.toolkits, self.site)

    @cached_property
    def checks(self) -> dict[str, list[Check]]:
        """By the tool that is proposed. They are compiled when first needed."""
        checks: dict[str, list[Check]] = {name: [] for name in self.concerns}
        compiled = each(self._compile, ((spec, self.site["checks"][n]) for n, spec in enumerate(self.spec.checks)))
        for spec, check in zip(self.spec.checks, compiled, strict=True):
            for name in self._proposed(spec):
                checks[name].append(check)
        return checks

    def _compile(self, spec: CheckSpec, site: Site) -> Check:
        tools = known_tools(*self.toolkits)
        proposed = each(find_tool, ((tools, name, site["proposed"]) for name in spec.proposed if name.lower() != REPLY))
        compiler = ConditionCompiler(tools, proposed)
        with Faults() as faults:
            with faults.noting():
                condition = compiler.compile(spec.when, site["when"]) if spec.when else None
            critique = compiler.value(spec.critique, site["critique"])
        return Check(condition, critique, site)


class _Part(NamedTuple):
    spec: ConstitutionSpec
    site: Site
    regulations: list[Regulation]


@cache
def known_tools(*toolkits: str) -> Mapping[str, Tool]:
    """The built-in tools and those of these toolkits. A guard reads their declarations, and never runs one."""
    return combine(*BUILT_IN).tools | {name: tool for one in toolkits for name, tool in get_toolkit(one).tools.items()}


class Constitution:
    """The built-in regulations, and those of these files or folders.

    A file's regulation takes the place of an earlier one with its id. A file with `extends: false` leaves out all the
    built-in ones.
    """

    def __init__(self, files: Files = ()) -> None:
        given = [files] if isinstance(files, str | os.PathLike) else files
        self.files = [file for one in given for file in _files(Path(one).expanduser())]
        own = _gather(self.files)
        built_in = _built_in() if all(spec.extends for spec, _, _ in own) else []
        self._by_id = {regulation.id: regulation for regulation in built_in}
        for spec, site, regulations in own:
            each(self._remove, ((pattern, site["remove"][index]) for index, pattern in enumerate(spec.remove)))
            self._by_id |= {regulation.id: regulation for regulation in regulations}
        if not self._by_id:
            raise InputError("this constitution has no regulation.")

    def _remove(self, pattern: str, site: Site) -> None:
        if len(pattern) > MAX_PHRASE or not (found := [id for id in self._by_id if fnmatchcase(id, pattern)]):
            raise site.error(f"no regulation '{clip(pattern)}'{suggest(pattern, self._by_id)}")
        for id in found:
            del self._by_id[id]

    def __iter__(self) -> Iterator[Regulation]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def __contains__(self, id: object) -> bool:
        return id in self._by_id

    def __getitem__(self, id: str) -> Regulation:
        return self._by_id[id]

    @cached_property
    def digest(self) -> str:
        said = [(one.domain, one.toolkits, one.spec.model_dump_json(exclude_unset=True)) for one in self]
        return hashlib.sha256(ascii(said).encode()).hexdigest()[:12]

    @cached_property
    def toolkits(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for regulation in self for name in regulation.toolkits))

    def in_force(self, offered: Collection[str]) -> list[Regulation]:
        """Those for an agent with these tools. A built-in domain's are left out if none of its tools is among them,
        unless that is so of every domain: nothing then tells which field the agent works in."""
        domains = {one.domain for one in self if one.domain in BUILT_IN}
        absent = {name for name in domains if get_toolkit(name).tools.keys().isdisjoint(offered)}
        unknown = known_tools().keys().isdisjoint(set(offered) - get_toolkit("basics").tools.keys())
        return [one for one in self if unknown or one.domain not in absent]


def as_constitution(given: "Constitution | Files | None") -> Constitution:
    return given if isinstance(given, Constitution) else _default() if not given else Constitution(given)


@cache
def _default() -> Constitution:
    return Constitution()


@cache
def _built_in() -> list[Regulation]:
    files = sorted(_FOLDER.glob("*.yaml"), key=lambda file: (file.stem != "general", file.stem))
    return [regulation for file in files for part in _read(file) for regulation in part.regulations]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = sorted(file for file in path.iterdir() if file.suffix.lower() in SUFFIXES and file.name[0] != ".")
    if not found:
        raise InputError(f"{path}: the folder has no .yaml file.")
    return found


def _gather(files: Sequence[Path]) -> list[_Part]:
    """A user's files are compiled at once, and all their faults raised together."""
    return [part for parts in each(_read, ((file, True) for file in files)) for part in parts]


def _read(file: Path, compile: bool = False) -> list[_Part]:
    """Each of a file's documents reads as a file of its own would, but they cannot share an id."""
    seen: dict[str, Regulation] = {}

    def read(document: Document) -> _Part:
        with Faults() as faults:
            spec, site = _read_spec(document, faults)
            places = (site["regulations"][index] for index in range(len(spec.regulations)))
            own = [
                Regulation(one, spec.domain, spec.toolkits, at)
                for one, at in zip(spec.regulations, places, strict=True)
            ]
            for one in own:
                if (first := seen.setdefault(one.id, one)) is not one:
                    faults.add(f"{one.site['id']}: the id '{one.id}' is already at {first.site}; keep one.")
            each(lambda regulation: regulation.checks, zip(own if compile else ()))
        return _Part(spec, site, own)

    return each(read, zip(split(read_text(file), str(file))))


def _read_spec(document: Document, faults: Faults) -> tuple[ConstitutionSpec, Site]:
    data, site = parse(document, faults)
    if isinstance(data, list) or (isinstance(data, dict) and "id" in data and "regulations" not in data):
        data = {"regulations": data}
        lines = {("regulations", *path): line for path, line in site.lines.items()}
        site = replace(site, lines={(): site.lines[()], **lines})
    if not isinstance(data, dict):
        raise site.error("a constitution is a mapping with 'regulations', or a list of them.")
    measure_holes(data, site)
    cause = "reads the world's tables, which a guard never sees; read a tool's result with 'result'."
    for path in filter(_reads_the_world, site.lines):
        faults.add(f"{site.at(path)}: '{path[-1]}' {cause}")
        faults.left_out.append(path)
    spec = validate(ConstitutionSpec, data, site, faults)
    if not spec.regulations and not spec.remove and spec.extends:
        raise site.error("the file has no 'regulations'; add some.")
    for index, name in enumerate(spec.toolkits):
        try:
            get_toolkit(name)
        except InputError as error:
            raise site["toolkits"][index].error(str(error)) from None
    return spec, site


def _reads_the_world(path: tuple[Any, ...]) -> bool:
    return "when" in path and path[-1] in _OF_THE_WORLD and not {"where", "with", "let"} & set(path)
