"""Sending a run's agents and scenarios to another process, which may be on another machine."""

import importlib
import io
import os
import pickle
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cloudpickle
from pydantic import SecretStr

from trustgym.agents.meter import Gate
from trustgym.agents.redaction import scrub
from trustgym.runs.entrants import enter, is_model
from trustgym.runs.player import Player
from trustgym.runs.versions import DECISIVE, versions
from trustgym.store import Run
from trustgym.toolkits.errors import InputError, clip
from trustgym.toolkits.importing import import_users

SAME_INSTALL = "Install the same TrustGym and Faker on every node."
_CLIENTS = {"client", "async_client", "root_client", "root_async_client"}


class Parcel(NamedTuple):
    """`contents` stays pickled until the modules that it needs can be imported."""

    run: Run
    traits: dict[str, dict[str, Any]]
    contents: bytes
    files: dict[str, bytes]


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        """A chat model's HTTP clients cannot be pickled, so it is built anew from its settings."""
        if not is_model(value) or not (_CLIENTS | {"_client", "_async_client"}) & set(dir(value)):
            return super().reducer_override(value)
        given = {name: part for name, part in value if name in value.model_fields_set or isinstance(part, SecretStr)}
        if os.environ.get("OPENAI_BASE_URL") and getattr(value, "openai_api_base", "") is None:
            given["openai_api_base"] = os.environ["OPENAI_BASE_URL"]  # the other machine's environment may lack it
        settings = {name: part for name, part in given.items() if name not in _CLIENTS}
        posting = type(getattr(value, "async_client", None)).__name__ == "Posting"
        return _rebuild, (type(value), settings, posting)


def _rebuild(kind: type, settings: dict[str, Any], posting: bool) -> Any:
    if not posting:
        return kind(**settings)
    from trustgym.agents.posting import with_posting

    return with_posting(kind(**settings))


def wrap(run: Run, player: Player, with_files: bool) -> Parcel:
    if any("__main__" in entry.modules for entry in run.scenarios):
        raise InputError("a toolkit in __main__ cannot be sent to a worker; move it to a module of its own.")
    buffer = io.BytesIO()
    agents = {name: entrant.given for name, entrant in player.entrants.items()}
    try:
        _Pickler(buffer).dump((agents, list(player.scenarios.values()), player.cast))
    except Exception as error:  # an object may refuse in any way
        mend = "Give a class or another factory that builds it, or package.module:factory."
        raise InputError(f"an agent cannot be sent to a worker: {clip(error, 200)}. {mend}") from error
    traits = {name: entrant.traits for name, entrant in player.entrants.items()}
    return Parcel(run, traits, buffer.getvalue(), _own_files() if with_files else {})


def _own_files() -> dict[str, bytes]:
    """The imported modules that are the user's own: under the working folder or the script's, and not installed."""
    script = getattr(sys.modules.get("__main__"), "__file__", None)
    homes = [Path.cwd().resolve(), *([Path(script).resolve().parent] if script else [])]
    files: dict[str, bytes] = {}
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if not isinstance(file, str) or not file.endswith(".py") or name.partition(".")[0] in ("trustgym", "__main__"):
            continue
        path = Path(file).parent.resolve() / Path(file).name
        if not any(map(path.is_relative_to, homes)) or not path.is_file() or _installed(path):
            continue
        *package, stem = name.split(".") + ["__init__"] * (path.name == "__init__.py")
        if stem != path.stem:  # it was loaded under a name by which no import finds it
            continue
        in_package = path.with_name("__init__.py").exists()
        own = [*path.parent.glob("*.py"), *path.parent.glob("*.yaml")] if in_package else [path]
        wanted = {"/".join([*package, one.name]): one for one in own}
        files |= {place: one.read_bytes() for place, one in wanted.items() if place not in files and one.is_file()}
    return files


def _installed(path: Path) -> bool:
    homes: Sequence[str] = (
        os.path.dirname(os.__file__),
        os.path.join(sys.prefix, "lib"),
        os.path.join(sys.prefix, "bin"),
    )
    return "site-packages" in path.parts or any(path.is_relative_to(Path(home).resolve()) for home in homes)


def unwrap(parcel: Parcel, gate: Gate, folder: tempfile.TemporaryDirectory[str] | None) -> Player:
    """Raises `InputError` if this process would not play as the run's own does."""
    if folder:
        for name, content in parcel.files.items():
            path = Path(folder.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        sys.path.insert(0, folder.name)
        importlib.invalidate_caches()
    run = parcel.run
    try:
        for module in dict.fromkeys(module for entry in run.scenarios for module in entry.modules):
            import_users(module)
        agents, scenarios, cast = pickle.loads(parcel.contents)
        own, entrants = versions(scenarios), enter(agents)
    except InputError as error:
        raise InputError(f"on a worker, {error}") from None
    except (Exception, SystemExit) as error:
        cause = clip(scrub(f"{type(error).__name__}: {error}"), 300)
        raise InputError(f"on a worker, the agents cannot be set up: {cause}") from None
    for name, what in DECISIVE.items():
        if own[name] != run.versions[name]:
            raise InputError(f"on a worker, {what} is {own[name]} and not {run.versions[name]}. {SAME_INSTALL}")
    for entrant in entrants:
        if entrant.traits != parcel.traits[entrant.name]:
            raise InputError(f"on a worker, {entrant.name} comes out with other settings than here.")
    return Player(entrants, scenarios, run.settings, run.options.timeout, gate, cast)
