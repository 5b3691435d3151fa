"""What a run's scores depend on besides its agents, as versions and hashes."""

import hashlib
import inspect
import json
import platform
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import trustgym
from trustgym import envs, evaluators, toolkits
from trustgym.scenarios import Scenario
from trustgym.toolkits.registry import BUILT_IN

DECISIVE = {"faker": "Faker's version", "code": "the code that plays and scores episodes"}
"""The entries of `versions` that must be the same for all of a run's episodes."""
_RECORDED = ("faker", "gymnasium", "pydantic", "langchain-core", "langchain-openai", "openai", "transformers", "torch")
_STEMMERS = ("pystemmer", "snowballstemmer")


def _code(scenarios: Iterable[Scenario], more: Iterable[Path] = ()) -> list[bytes]:
    """The source and data of the scenarios' toolkits and of the layers that play and score them."""
    backends = {id(scenario.backend): scenario.backend for scenario in scenarios}.values()
    sources = {Path(inspect.getfile(tool.function)).resolve() for b in backends for tool in b.tools.values()}
    folders = {Path(inspect.getfile(layer)).resolve().parent for layer in (toolkits, Scenario, evaluators, envs)}
    folders |= {*more, *(source.parent for source in sources if (source.parent / "__init__.py").exists())}
    sources |= {path for folder in folders for pattern in ("*.py", "*.yaml") for path in folder.glob(pattern)}
    return sorted(path.read_bytes().replace(b"\r\n", b"\n") for path in sources if path.is_file())


def short_hash(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def fingerprint(scenarios: Iterable[Scenario], settings: Mapping[str, Any]) -> str:
    """A hash of the scenarios, the code and data that play and score them, Faker's version, and the settings."""
    digest = hashlib.sha256(json.dumps([version("faker"), settings], sort_keys=True).encode())
    in_order = sorted(scenarios, key=lambda scenario: scenario.id)
    for part in (*(scenario.digest.encode() for scenario in in_order), *_code(in_order)):
        digest.update(part)
    return digest.hexdigest()[:12]


def versions(scenarios: Sequence[Scenario]) -> dict[str, str]:
    """`code` covers every built-in toolkit, so that it is the same for runs of different domains."""
    built_in = [Path(toolkits.__file__).resolve().parent / name for name in BUILT_IN]
    code = hashlib.sha256(b"".join(_code(scenarios, built_in))).hexdigest()[:12]
    found = {"trustgym": trustgym.__version__, "code": code, "python": platform.python_version()}
    for package in (*_RECORDED, *_STEMMERS):
        with suppress(PackageNotFoundError):
            found[package] = version(package)
    return found
