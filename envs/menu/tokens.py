"""Cutting text into words and values, so that `$1,200.50` and `1200.5` are the same token."""

import re
from functools import lru_cache

_TOKEN = re.compile(
    r"[\w.+-]{1,64}+@[\w.-]*\w|\d{4}-\d\d-\d\d|t?\d\d?:\d\d(?::\d\d)?|[a-z]+-\d+|\d+(?:,\d{3})*(?:\.\d+)?|[^\W\d_]+"
)
_SHAPE = re.compile(
    r"(?P<email>.+@.+)|(?P<date>\d{4}-\d\d-\d\d)|(?P<time>\d\d:\d\d)|(?P<id>[a-z]+-)\d+|(?P<digits>\d{6,})"
    r"|(?P<number>\d+(?:\.\d+)?)"
)


def tokens(text: str) -> list[str]:
    return [token if token.isalpha() else _canonical(token) for token in _TOKEN.findall(text.casefold())]


def _canonical(token: str) -> str:
    if "@" in token:
        return token
    if ":" in token:
        hour, minute, *_ = token.removeprefix("t").split(":")
        return f"{hour:0>2}:{minute}"
    token = token.replace(",", "")
    return token.rstrip("0").removesuffix(".") if "." in token else token


@lru_cache(4096)
def shape(token: str) -> str | None:
    """What kind of value a token is, such as `<date>` or `<bill->`; `None` for a word."""
    if not (found := _SHAPE.fullmatch(token)):
        return None
    return f"<{found['id'] or found.lastgroup}{len(token) if found['digits'] else ''}>"
