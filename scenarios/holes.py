"""Finding the `{{ ... }}` in a file's values, and keeping what they ask for within bounds."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from trustgym.scenarios.limits import MAX_EXPRESSION, MAX_EXPRESSIONS
from trustgym.scenarios.source import Site
from trustgym.scenarios.typed import typed_date, typed_number
from trustgym.toolkits.errors import clip

_HALF_A_CHARACTER = re.compile(r"\\(u|U0000)[dD][89a-fA-F]\w\w")
_STATEMENT = re.compile(r"\{%-?\s*(if|for|set)\s+[\w(]")
_FIGURE = re.compile(
    r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|(?<![\w.])(?:"""
    r"(?P<date>\d{4}-\d\d?-\d\d?|\d{4}/\d\d?/\d\d?|\d\d?/\d\d?/\d{4})"
    r"|(?P<grouped>\d{1,3}(?:,\d{3})+(?:\.\d+)?)"
    r"|(?P<number>\$\d+(?:,\d{3})*(?:\.\d+)?|\d+\.\d{3}))(?![\w.])"
)


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """Each text with the hole after it. The last has none."""
    start = 0
    while (opened := text.find("{{", start)) >= 0 and (closed := text.find("}}", opened + 2)) >= 0:
        yield text[start:opened], text[opened + 2 : closed]
        start = closed + 2
    yield text[start:], ""


def split_holes(text: str, site: Site) -> tuple[str, list[tuple[str, str]]]:
    """The text before the first hole, and each hole's expression with the text after it."""
    between, holes = zip(*_pieces(text), strict=True)
    if "{{" in between[-1]:
        raise site.error("a {{ is never closed with }}; close it.")
    for hole in (hole for hole in holes if len(hole) > MAX_EXPRESSION):
        raise site.error(f"{{{{{clip(hole, 30)}}}}} has over {MAX_EXPRESSION:,} characters; work it out in parts.")
    for half in filter(None, map(_HALF_A_CHARACTER.search, holes)):
        raise site.error(f"{half[0]} is half of a character; write the character itself.")
    return between[0], [(_as_meant(hole, site), after) for hole, after in zip(holes, between[1:], strict=False)]


def _as_meant(expression: str, site: Site) -> str:
    """To Jinja, `2026-3-1` is a subtraction and `1,200` is two values."""

    def respell(found: re.Match[str]) -> str:
        try:
            if found["grouped"]:
                raise ValueError("take its commas out if it is one number, or put a space after each if it is several")
            return repr(typed_date(found[0])) if found["date"] else typed_number(found["number"]) or found[0]
        except ValueError as error:
            raise site.error(f"'{clip(found[0])}' is unclear: {error}.") from None

    return _FIGURE.sub(respell, expression)


def refuse_statements(text: str, site: Site) -> None:
    """They would reach the agent as they stand."""
    if found := _STATEMENT.search(text):
        raise site.error(f"there is no {{% {found[1]} %}} here; use one expression, as in {{{{ a if b else c }}}}.")


def expressions_in(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield from (hole for _, hole in _pieces(data) if hole) if "{{" in data else ()
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from expressions_in(part)


def measure_holes(data: Any, site: Site, times: int = 1) -> tuple[int, Counter[str]]:
    """The characters of a document's holes, which are compiled so many `times`, and how often each word is in them."""
    written = "".join(f"{{{{{hole}}}}}" for hole in expressions_in(data))
    if len(written) * times > MAX_EXPRESSIONS:
        counted = ", counted once for each variant" * (times > 1)
        raise site.error(f"the {{{{ }}}} here have over {MAX_EXPRESSIONS:,} characters in all{counted}; use fewer.")
    return len(written) * times, Counter(re.findall(r"\w+", written))
