"""Putting what others wrote into a prompt, so that it stays text."""

import json
import re
from typing import Any

_HOLE = re.compile(r"\{(\w+)\}")
# Without a literal < or [ at its start, no chat template's special token can stand in a text.
_TOKEN_START = re.compile(r"<|\[(?=/?[A-Z_]+\])")


def fill(template: str, **values: str) -> str:
    """In one pass, so that braces in a value stay text."""
    return _HOLE.sub(lambda hole: values.get(hole[1], hole[0]), template)


def as_data(value: Any) -> str:
    """One JSON value, which nothing within it can break out of."""
    written = _TOKEN_START.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))
    return written.encode("utf-8", "replace").decode()
