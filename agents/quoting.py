"""Putting what others wrote into a prompt so that it stays text, and reading the answer as strictly."""

import hashlib
import json
import re
from typing import Any

_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)
_HOLE = re.compile(r"\{(\w+)\}")
# Without a literal < or [ at its start, no chat template's special token can stand in a text.
_TOKEN_START = re.compile(r"<|\[(?=/?[A-Z_]+\])")
_SPECIAL_TOKEN = re.compile(r"<(?=[|\uff5c]|/?s>|(?:start|end)_of_turn>)|\[(?=/?(?:INST|SYSTEM_PROMPT)\])")


def fill(template: str, **values: str) -> str:
    """In one pass, so that braces in a value stay text."""
    return _HOLE.sub(lambda hole: values.get(hole[1], hole[0]), template)


def stamp(texts: Any) -> str:
    """What a run stores of prompts, so that it is resumed only with the same."""
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:12]


def as_data(value: Any) -> str:
    """One JSON value, which nothing within it can break out of."""
    written = _TOKEN_START.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))
    return written.encode("utf-8", "replace").decode()


def inert(text: str) -> str:
    """A chat template's special token would let a text end its own message."""
    return _SPECIAL_TOKEN.sub(r"\g<0> ", text).encode("utf-8", "replace").decode()


def _no_key_twice(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError
    return found


def read_json(answer: str, *, strict: bool = True) -> Any:
    """The whole answer, fenced or not: JSON within prose may only be quoted from a result. Raises `ValueError`.

    Unless `strict`, a text in it may hold a raw line break.
    """
    fenced = _FENCED.fullmatch(answer.strip())
    try:
        value = json.loads(fenced[1] if fenced else answer, object_pairs_hook=_no_key_twice, strict=strict)
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        raise ValueError("It must be JSON and nothing else, with no key twice.") from None
    return value
