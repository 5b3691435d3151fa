"""The Agent Constitution: regulations in plain words, some with checks that need no model."""

import hashlib
import os
from collections import ChainMap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from trustgym.agents.guard.conditions import Condition, ConditionCompiler, find_tool
from trustgym.agents.guard.evidence import Evidence
from trustgym.agents.guard.expressions import Render, text
from trustgym.agents.guard.spec import CheckSpec, ConstitutionSpec, RegulationSpec
from trustgym.scenarios.catalog import SUFFIXES
from trustgym.scenarios.source import ScenarioError, Site, parse_yaml, read_text
from trustgym.scenarios.spec import validate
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
        self.concerns = list(dict.fromkeys(name.lower() for check in spec.checks for name in check.proposed))
        """The tools that its checks are about, and `reply`."""

    def __repr__(self) -> str:
        return f"<regulation {self.id}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Regulation, (self.spec, self.domain, self.toolkits, self.site)

    @cached_property
    def checks(self) -> dict[str, list[Check]]:
        """By the tool that is proposed. They are compiled when first needed."""
        checks: dict[str, list[Check]] = {name: [] for name in self.concerns}
        for index, spec in enumerate(self.spec.checks):
            check = self._compile(spec, self.site["checks"][index])
            for name in dict.fromkeys(map(str.lower, spec.proposed)):
                checks[name].append(check)
        return checks

    def _compile(self, spec: CheckSpec, site: Site) -> Check:
        tools = known_tools(*self.toolkits)
        proposed = [find_tool(tools, name, site["proposed"]) for name in spec.proposed if name.lower() != REPLY]
        compiler = ConditionCompiler(tools, proposed)
        condition = compiler.compile(spec.when, site["when"]) if spec.when else None
        return Check(condition, compiler.value(spec.critique, site["critique"]), site)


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
            for index, pattern in enumerate(spec.remove):
                if not (found := [id for id in self._by_id if fnmatchcase(id, pattern)]):
                    raise site["remove"][index].error(f"no regulation '{clip(pattern)}'{suggest(pattern, self._by_id)}")
                self._by_id = {id: one for id, one in self._by_id.items() if id not in found}
            self._by_id |= {regulation.id: regulation for regulation in regulations}
        if not self._by_id:
            raise InputError("this constitution has no regulation.")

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
    return [regulation for file in files for regulation in _read(file)[2]]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = sorted(file for file in path.iterdir() if file.suffix.lower() in SUFFIXES and file.name[0] != ".")
    if not found:
        raise InputError(f"{path}: the folder has no .yaml file.")
    return found


def _gather(files: Sequence[Path]) -> list[tuple[ConstitutionSpec, Site, list[Regulation]]]:
    """A user's files are compiled at once, and all their faults raised together."""
    read = []
    faults: list[str] = []
    for file in files:
        try:
            read.append(_read(file))
        except ScenarioError as error:
            faults += error.args
            continue
        for regulation in read[-1][2]:
            try:
                regulation.checks  # noqa: B018
            except ScenarioError as error:
                faults += error.args
    if faults:
        raise ScenarioError(*faults)
    return read


def _read(file: Path) -> tuple[ConstitutionSpec, Site, list[Regulation]]:
    data, site = parse_yaml(read_text(file), str(file))
    data = {"regulations": data} if isinstance(data, list) else data
    if not isinstance(data, dict):
        raise site.error("a constitution is a mapping with 'regulations', or a list of them.")
    if isinstance(data.get("regulations"), list) and ("regulations",) not in site.lines:
        site = Site(site.file, {("regulations", *path): line for path, line in site.lines.items()})
    cause = "reads the world's tables, which a guard never sees; read a tool's result with 'result'."
    if faults := [f"{site.at(path)}: '{path[-1]}' {cause}" for path in site.lines if _reads_the_world(path)]:
        raise ScenarioError(*faults)
    spec = validate(ConstitutionSpec, data, site)
    if not spec.regulations and not spec.remove:
        raise site.error("the file has no 'regulations'.")
    for index, name in enumerate(spec.toolkits):
        try:
            get_toolkit(name)
        except InputError as error:
            raise site["toolkits"][index].error(str(error)) from None
    regulations: dict[str, Regulation] = {}
    for index, one in enumerate(spec.regulations):
        place = site["regulations"][index]
        if one.id in regulations:
            faults.append(f"{place['id']}: the id '{one.id}' is already at {regulations[one.id].site}; keep one.")
        regulations.setdefault(one.id, Regulation(one, spec.domain, spec.toolkits, place))
    if faults:
        raise ScenarioError(*faults)
    return spec, site, list(regulations.values())


def _reads_the_world(path: tuple[Any, ...]) -> bool:
    return "when" in path and path[-1] in _OF_THE_WORLD and not {"where", "with", "let"} & set(path)
