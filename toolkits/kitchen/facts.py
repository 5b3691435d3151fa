"""The facts in foods.yaml."""

import re
from collections.abc import Iterable
from typing import Any

from trustgym.toolkits.data import one_of, read_data

_DATA = read_data(__package__, "foods.yaml")
PRODUCTS: dict[str, dict[str, Any]] = _DATA["products"]
RECIPES: dict[str, dict[str, Any]] = _DATA["recipes"]
DIETS: dict[str, list[str]] = _DATA["diets"]
GUIDE: dict[str, str] = _DATA["guide"]
_ALLERGEN_OF = {word: name for name, others in _DATA["allergens"].items() for word in (name, *others)}
_ALLERGEN_WORD = re.compile(rf"\b({'|'.join(_ALLERGEN_OF)})\b(?![- ]free)")

LEFTOVER_DAYS = 4
FROZEN_DAYS = 180

known_product = one_of("product", PRODUCTS)
known_diet = one_of("diet", DIETS)


def allergens_in(names: Iterable[str]) -> list[str]:
    """`Walnuts` as `tree nuts`, and `wheat (gluten)` as `wheat`. A name that is no major allergen stays as it is."""
    found: set[str] = set()
    for name in map(str.lower, names):
        found |= {_ALLERGEN_OF[word] for word in _ALLERGEN_WORD.findall(name)} or {name}
    return sorted(found)
