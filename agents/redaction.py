"""Keeping keys and passwords out of what is stored and shown."""

import os
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from pydantic import BaseModel, SecretStr

HIDDEN = "***"
_SECRET_NAME = re.compile(
    r"(?<!cache_)(?<!cache)keys?(?:_id)?$|secret|passw(?:or)?d|passphrase|credential|authorization|cookie|(?:^|_)(?:auth|pwd|sig)$"
    r"|(?<!eos_)(?<!pad_)(?<!bos_)(?<!stop_)token$|bearer",
)
_SECRET_INSIDE = re.compile(r"headers$|query$")
_URL = re.compile(r"([a-z][a-z0-9+.-]{0,30}://)(?:([^/?#\s]*)@)?([^?#\s]*)(\?[^#\s]*)?", re.IGNORECASE)
_QUERY_VALUE = re.compile(r"([^?&=]*)=([^&]*)")
_OPEN = ("api-version", "version")
"""The only parts of a query that are known to be no secret."""
_SHORTEST = 8
"""A shorter value, like the `none` that stands in for a key, would be found in ordinary words."""
_known: set[str] = set()


def is_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name.lower().replace("-", "_")))


def _holds_secret(name: str, value: object) -> bool:
    counts_tokens = isinstance(value, int | float) and name.lower().endswith("token")
    return not counts_tokens and (is_secret(name) or bool(_SECRET_INSIDE.search(name)))


def _hide(value: object) -> str:
    if isinstance(value, str):
        _known.update(form for form in (value, unquote(value), *value.split()[-1:]) if len(form) >= _SHORTEST)
    return HIDDEN


def _url(found: re.Match[str]) -> str:
    scheme, login, rest, query = found.groups()
    if login is not None:
        user, colon, password = login.partition(":")
        login = f"{user}:{_hide(password)}@" if colon and password else f"{_hide(user)}@"
    query = _QUERY_VALUE.sub(lambda pair: pair[0] if pair[1] in _OPEN else f"{pair[1]}={_hide(pair[2])}", query or "")
    return f"{scheme}{login or ''}{rest}{query}"


def redact(value: Any, secret: bool = False) -> Any:
    """A copy in JSON's types with `***` for each secret, which `scrub` knows from then on.

    A secret is told by its type, its name, or its place: in a URL's login or query, or among headers.
    """
    if isinstance(value, SecretStr):
        return _hide(value.get_secret_value())
    if isinstance(value, Mapping | BaseModel):
        return {str(name): redact(part, secret or _holds_secret(str(name), part)) for name, part in dict(value).items()}
    if isinstance(value, list | tuple):
        return [redact(part, secret) for part in value]
    if value is None or isinstance(value, bool):
        return value
    if secret:
        return _hide(value)
    if isinstance(value, str):
        return _URL.sub(_url, value)
    return value if isinstance(value, int | float) else f"<{type(value).__name__}>"


def scrub(text: str) -> str:
    """An error's text without the secrets that have been seen, or that are in the environment. Servers echo them."""
    own = (value for name, value in os.environ.items() if is_secret(name) and name != "PWD" and len(value) >= _SHORTEST)
    for secret in sorted({*_known.copy(), *own}, key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    return _URL.sub(_url, text)
