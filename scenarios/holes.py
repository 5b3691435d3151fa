"""Finding the `{{ ... }}` in a file's values, and keeping what they ask for within bounds."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from trustgym.scenarios.limits import MAX_EXPRESSION, MAX_EXPRESSIONS
from trustgym.scenarios.source import Site
from trustgym.toolkits.errors import clip

_HALF_A_CHARACTER = re.compile(r"\\(u|U0000)[dD][89a-fA-F]\w\w")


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
    return between[0], list(zip(holes, between[1:], strict=False))


def expressions_in(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield from (hole for _, hole in _pieces(data) if hole) if "{{" in data else ()
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from expressions_in(part)


def count_uses(data: Any, site: Site, times: int = 1) -> Counter[str]:
    """How often each word stands in a document's holes, which are compiled so many `times`."""
    written = " ".join(expressions_in(data))
    if len(written) * times > MAX_EXPRESSIONS:
        counted = ", counted once for each variant" * (times > 1)
        raise site.error(f"the {{{{ }}}} here have over {MAX_EXPRESSIONS:,} characters in all{counted}; use fewer.")
    return Counter(re.findall(r"\w+", written))
