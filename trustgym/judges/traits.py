"""What decides a judge's verdicts, so that a judging or a run is only ever continued with the same."""

import hashlib
import inspect
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]


def prompts_of(judge: Any) -> str | None:
    """A hash of the built-in prompts that it uses, if it uses any."""
    modules = (sys.modules[base.__module__] for base in type(judge).__mro__ if base.__module__.startswith("trustgym."))
    prompts = [module.PROMPTS for module in dict.fromkeys(modules) if hasattr(module, "PROMPTS")]
    return _hashed(ascii(prompts)) if prompts else None


def source_of(*parts: Any) -> str | None:
    """A hash of the files that define these classes and functions."""
    texts = set()
    for part in parts:
        with suppress(OSError, TypeError):  # it is an object, or was typed at a prompt
            texts.add(Path(inspect.getfile(part)).read_text("utf-8", "replace"))
    return _hashed(ascii(sorted(texts))) if texts else None
