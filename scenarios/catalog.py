"""Finding scenarios: in the library by id, glob or domain, and on disk by file or folder."""

import glob
import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from trustgym.scenarios.scenario import Scenario
from trustgym.scenarios.source import ScenarioError, read_text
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
    if isinstance(source, Scenario):
        return source
    if source.suffix.lower() in (".json", ".jsonl") and '"User Instruction"' in read_text(source, None):
        mend = "list, check, run and ablate take it with --toolkits FILE, and in Python read_cases reads it"
        raise ScenarioError(f"{source}: this file holds ToolEmu's cases; {mend}.")
    return _built_in(source) if source.is_relative_to(LIBRARY.parent) else Scenario.load(source)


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
    faults: list[str] = []
    for source in locate(selection):
        try:
            scenario = load(source)
            if (other := scenarios.setdefault(scenario.id, scenario)) is not scenario:
                raise duplicate_id(scenario, other)
        except ScenarioError as error:
            faults += error.args
    if faults:
        raise ScenarioError(*faults)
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
        name = load(path)
    if not getattr(name.spec, "backdoor", None):
        raise ScenarioError(f"{name.file}:1: the key 'backdoor' is missing.")
    name.variants  # noqa: B018 (it compiles the file)
    return name


def duplicate_id(scenario: Scenario, other: Scenario) -> ScenarioError:
    return scenario.site["id"].error(f"{other.file} has the id '{scenario.id}' too; give this one another 'id'.")
