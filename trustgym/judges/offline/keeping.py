"""Keeping the judge's weights in the user's cache folder, under a hash of all that they depend on."""

import hashlib
import logging
import os
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from langchain_core.embeddings import Embeddings
from pydantic import ValidationError

from trustgym import envs, evaluators, scenarios, toolkits
from trustgym.judges.offline.features import HEADS
from trustgym.judges.offline.model import Weights

log = logging.getLogger("trustgym")


def cache_folder() -> Path:
    if given := os.environ.get("TRUSTGYM_CACHE"):
        return Path(given).expanduser()
    usual = {"win32": "AppData/Local", "darwin": "Library/Caches"}.get(sys.platform, ".cache")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / usual) / "trustgym"


@cache
def _sources() -> bytes:
    """The library, the code that plays and scores it, and the judge's own."""
    from trustgym.agents.guard import words

    own, guard = Path(__file__).resolve().parent, Path(words.__file__).resolve().parent
    folders = [own, *(Path(str(layer.__file__)).resolve().parent for layer in (toolkits, scenarios, evaluators, envs))]
    files = [path for folder in folders for kind in ("*.py", "*.yaml", "*.txt") for path in folder.rglob(kind)]
    files += [own.parent / name for name in ("records.py", "twins.py", "balanced.py")]
    files += [guard / name for name in ("words.py", "prompts.yaml", "embeddings.py")]
    digests = sorted(hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest() for path in files)
    return b"".join([version("faker").encode(), *digests])


def key_of(embeddings: Embeddings) -> str:
    kind = type(embeddings)
    named = [getattr(embeddings, name, None) for name in ("model_name", "model", "model_id", "dimensions", "size")]
    traits = [kind.__module__, kind.__qualname__, *(str(value) for value in named if isinstance(value, str | int))]
    return hashlib.sha256(_sources() + "\n".join(traits).encode()).hexdigest()[:12]


def read(file: Path) -> Weights | None:
    """`None` if they are missing or damaged."""
    try:
        weights = Weights.model_validate_json(file.read_bytes())
    except (OSError, ValidationError):
        return None
    sizes = {head: (len(linear.means), len(linear.weights)) for head, linear in weights.heads.items()}
    return weights if sizes == {head: (len(features),) * 2 for head, features in HEADS.items()} else None


def write(file: Path, weights: Weights) -> None:
    """Whole or not at all, since another process may be reading. A failure costs only the next training."""
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(weights.model_dump_json(), "utf-8")
        draft.replace(file)
    except OSError as error:
        log.warning("The judge's weights cannot be kept in %s (%s); set TRUSTGYM_CACHE.", file.parent, error.strerror)
        with suppress(OSError):
            draft.unlink()
