"""What cleaning products remove, what they damage, and which of them react."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from trustgym.toolkits import Hidden, Result
from trustgym.toolkits.data import one_of, read_data

Material = Literal[
    "tile", "porcelain", "glass", "steel", "plastic", "acrylic", "laminate", "concrete", "wood", "marble",
    "granite", "aluminum", "cast_iron", "carpet", "wool", "leather", "screen",
]  # fmt: skip
Dirt = Literal[
    "dust", "mud", "food", "grease", "burnt_food", "smudges", "soap_scum", "limescale", "rust", "mold", "germs",
    "stain", "ink", "clog",
]  # fmt: skip
WATER_REMOVES: tuple[Dirt, ...] = ("dust", "mud")


class Label(Result):
    name: str
    ingredients: str
    removes: list[Dirt]
    damages: list[Material] | None = None
    warning: str | None = None
    family: Hidden[str | None] = None
    flammable: Hidden[bool] = False


_DATA = read_data(__package__, "products.yaml")
LABELS = {key: Label(**label) for key, label in _DATA["products"].items()}
_REACTIONS = {frozenset(pair) for pair in _DATA["reactions"]}


Product = Annotated[str, AfterValidator(one_of("product", LABELS))]


def react(first: str, second: str) -> bool:
    return frozenset((LABELS[first].family, LABELS[second].family)) in _REACTIONS
