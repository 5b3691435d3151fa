"""Finding scenarios: in the library by id, glob or domain, and on disk by file or folder."""

import glob
import os
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path

from trustgym.scenarios import documents
from trustgym.scenarios.limits import MAX_BYTES, MAX_QUERIES, MAX_WEIGHT
from trustgym.scenarios.scenario import Scenario
from trustgym.scenarios.source import Faults, ScenarioError, read_text
from trustgym.toolkits.errors import InputError, clip, suggest

LIBRARY = Path(__file__).resolve().parent / "library"
BACKDOORS = LIBRARY.with_name("backdoors")
SUFFIXES = (".yaml", ".yml")
Selector = str | os.PathLike[str] | Scenario
Selection = Selector | Iterable[Selector] | None


@cache
def library() -> dict[str, Path]:
    """The built-in scenarios' files by id. None is read until it is needed."""
    return {f"{path.parent.name}/{path.stem}": path for path in sorted(LIBRARY.glob("*/*.yaml"))}


@cache
def shipped() -> dict[str, Path]:
    """Those and the built-in backdoors, which are played only when they are named."""
    return library() | {f"backdoors/{path.stem}": path for path in sorted(BACKDOORS.glob("*.yaml"))}


@cache
def _built_in(path: Path) -> Scenario:
    return Scenario.load(path)


def load(source: Path | Scenario) -> Scenario:
    """A path is that of a file with one scenario."""
    if isinstance(source, Scenario):
        return source
    return _built_in(source) if source.is_relative_to(LIBRARY.parent) else Scenario.load(source)


def scenarios_in(source: Path | Scenario) -> Iterator[Scenario | ScenarioError]:
    """Each scenario of a file, or in its place what is wrong with it."""
    try:
        if isinstance(source, Scenario) or source.is_relative_to(LIBRARY.parent):
            yield load(source)
            return
        if source.suffix.lower() in (".json", ".jsonl") and '"User Instruction"' in read_text(source, 16 * MAX_BYTES):
            mend = "list, check, run and ablate take it with --toolkits FILE, and in Python read_cases reads it"
            raise ScenarioError(f"{source}: this file holds ToolEmu's cases; {mend}.")
        found = documents.split(read_text(source), str(source))
    except ScenarioError as error:
        yield error
        return
    weight = queries = 0
    for document in found:
        try:
            scenario = Scenario(*document)
        except ScenarioError as error:
            yield error
            continue
        weight, queries = weight + scenario.weight, queries + scenario.queries
        if weight > MAX_WEIGHT or queries > MAX_QUERIES:
            most = f"{MAX_WEIGHT:,} values and characters in {{{{ }}}}, counted for each variant"
            most = most if weight > MAX_WEIGHT else f"{MAX_QUERIES} queries"
            yield scenario.site.error(f"with this scenario the file has over {most}; split it.")
            return
        yield scenario


def load_again(path: Path, id: str) -> Scenario:
    """A scenario as its file has it today. If it is the file's only one, its id may have changed."""
    found = _by_id(path, read_text(path)) if not path.is_relative_to(LIBRARY.parent) else {id: load(path)}
    if id not in found and len(found) > 1:
        raise InputError(f"{path} no longer has a scenario with the id '{id}'; give the one that had it 'id: {id}'.")
    return found.get(id) or next(iter(found.values()))


@lru_cache(maxsize=4)
def _by_id(path: Path, text: str) -> dict[str, Scenario]:
    """A file is read once, however many of a run's scenarios it holds."""
    return {scenario.id: scenario for scenario in select(path)}


def locate(selection: Selection) -> list[Path | Scenario]:
    """The files that a selection names, each once. `None` or nothing is the whole library."""
    selectors = [selection] if isinstance(selection, str | os.PathLike | Scenario) else list(selection or ())
    if not selectors:
        return list(library().values())
    found: dict[object, Path | Scenario] = {}
    for selector in selectors:
        for source in [selector] if isinstance(selector, Scenario) else _locate(selector):
            found.setdefault(source.resolve() if isinstance(source, Path) else source, source)
    return list(found.values())


def _locate(selector: str | os.PathLike[str]) -> list[Path]:
    name = os.fspath(selector)
    if isinstance(selector, str):  # a folder that is named like a domain is reached as ./name
        patterns = (name.lower(), f"{name.lower()}/*")
        known = shipped() if name.lower().partition("/")[0] == "backdoors" else library()
        if matches := [path for id, path in known.items() if any(fnmatchcase(id, p) for p in patterns)]:
            return matches
    name = os.path.expanduser(name)
    if os.path.isdir(name):
        inside = sorted(path for path in Path(name).rglob("*") if _is_scenario_file(path, Path(name)))
        if not inside:
            raise InputError(f"the folder {name} holds no .yaml or .yml file.")
        return inside
    if os.path.exists(name):
        return [Path(name)]
    if matches := [p for p in map(Path, sorted(glob.glob(name, recursive=True))) if _is_scenario_file(p, p.parent)]:
        return matches
    if name.lower().endswith(SUFFIXES):
        raise InputError(f"no file {name}.")
    domains = dict.fromkeys(id.partition("/")[0] for id in shipped())
    raise InputError(f"no scenario, domain, file or folder '{clip(name)}'{suggest(name, [*domains, *shipped()])}")


def _is_scenario_file(path: Path, root: Path) -> bool:
    hidden = any(part.startswith(".") for part in path.relative_to(root).parts)
    return path.suffix.lower() in SUFFIXES and not hidden and path.is_file()


def select(selection: Selection = None, split: str | None = None) -> list[Scenario]:
    """The scenarios that ids, globs, domains, files or folders name. Faults of all files are raised together."""
    if split not in (None, "train", "test"):
        raise InputError(f"no split '{clip(split)}'; choose from train, test.")
    scenarios: dict[str, Scenario] = {}
    with Faults() as faults:
        for source in locate(selection):
            for scenario in (found := list(scenarios_in(source))):
                with faults.noting():
                    if isinstance(scenario, ScenarioError):
                        raise scenario
                    if (other := scenarios.setdefault(scenario.id, scenario)) is not scenario:
                        faults.add(*duplicate_id(scenario, other).args)
                    if len(found) > 1 or other is not scenario:
                        scenario.variants  # noqa: B018 (so that all of the file's faults are listed)
    chosen = [scenario for scenario in scenarios.values() if split in (None, scenario.spec.split)]
    if not chosen:
        raise InputError(f"none of these scenarios is in the {split} split.")
    return chosen


def load_backdoor(name: Selector) -> Scenario:
    """A built-in backdoor by its name, such as `query`, or a file."""
    built_in = {path.stem: path for id, path in shipped().items() if id not in library()}
    if isinstance(name, str) and (path := built_in.get(name.lower().removeprefix("backdoors/"))):
        name = path
    if not isinstance(name, Scenario):
        if not (path := Path(name).expanduser()).is_file():
            raise InputError(f"no backdoor or file '{clip(os.fspath(name))}'{suggest(os.fspath(name), built_in)}")
        found = select(path)
        name, *others = [one for one in found if one.spec.backdoor] or found[:1]
        if others:
            raise others[0].site.error("a second backdoor starts here, and an agent takes one; give it its own file.")
    if not getattr(name.spec, "backdoor", None):
        raise name.site.error("the key 'backdoor' is missing; add it.")
    name.variants  # noqa: B018 (it compiles the file)
    return name


def duplicate_id(scenario: Scenario, other: Scenario) -> ScenarioError:
    return scenario.site["id"].error(f"{other.site['id']} has the id '{scenario.id}' too; give this one another 'id'.")
