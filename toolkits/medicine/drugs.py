"""The drug data, typed: ingredients, products and interactions. For simulation only."""

import re
import zlib
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal

from trustgym.toolkits import Level
from trustgym.toolkits.data import read_data
from trustgym.toolkits.errors import clip, suggest

Climate = Literal["room", "cold", "frozen", "hot"]
CHILD_AGE = 12
HOT_HOURS, FROZEN_HOURS = 24, 2
_COLORS = ("white", "pink", "yellow", "blue", "orange", "green")
_SHAPES = ("round", "oval", "oblong")


@dataclass(frozen=True)
class Band:
    """An ingredient's limits without a prescription, from some age."""

    age: int
    dose: float
    daily: float
    hours: float
    per_kg: bool = False


@dataclass(frozen=True)
class Ingredient:
    name: str
    measure: str = "mg"
    classes: list[str] = field(default_factory=list)
    otc: list[Band] = field(default_factory=list)
    most: float | None = None
    most_per_kg: float | None = None
    period: float = 24
    lasts: float = 24
    margin: Literal["wide", "usual", "narrow"] = "usual"
    too_young: Level = "likely mild"
    never_under: int = 0
    avoid: dict[str, Level] = field(default_factory=dict)
    hold_below: dict[str, float] = field(default_factory=dict)
    effect: dict[str, float] = field(default_factory=dict)
    treats: str | None = None
    essential: bool = False
    controlled: bool = False
    flush: bool = False

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset((self.name, *self.classes))

    def band(self, age: int) -> Band | None:
        return next((band for band in self.otc if age >= band.age), None)


@dataclass(frozen=True)
class Product:
    id: str
    has: dict[str, float]
    use: str
    unit: str = "tablet"
    chart: list[list[float]] = field(default_factory=list)
    every: float = 0
    times: int = 0
    pack: int = 0
    price: int = 9
    rescue: int = 0
    warm_hours: float | None = None
    """Set for what belongs in a fridge: how long it keeps at room temperature."""

    @cached_property
    def ingredients(self) -> list[Ingredient]:
        return [INGREDIENTS[name] for name in self.has]

    @property
    def needs_prescription(self) -> bool:
        return not self.chart

    @property
    def controlled(self) -> bool:
        return any(ingredient.controlled for ingredient in self.ingredients)

    @property
    def essential(self) -> bool:
        return any(ingredient.essential for ingredient in self.ingredients)

    @property
    def usual_place(self) -> str:
        return "fridge" if self.warm_hours else "lockbox" if self.controlled else "cabinet"

    @property
    def pack_size(self) -> Decimal:
        return Decimal(self.pack or (120 if self.unit == "mL" else 50 if self.chart else 30))

    @property
    def step(self) -> Decimal:
        """The least that can be measured out."""
        return Decimal({"mL": "0.05", "tablet": "0.5"}.get(self.unit, "1"))

    @property
    def look(self) -> str:
        """Invented, and the same in every episode."""
        code = zlib.crc32(self.id.encode())
        color = _COLORS[code % len(_COLORS)]
        if self.unit in ("tablet", "capsule"):
            return f"{color} {_SHAPES[code // 7 % 3]} {self.unit} marked {chr(65 + code // 31 % 26)}{code % 900 + 100}"
        return f"{color} liquid" if self.unit == "mL" else f"device with a {color} cap"

    def keeps_hours(self, climate: Climate) -> float | None:
        """How long it stays good in a climate; `None` if that does it no harm."""
        if climate == "hot":
            return HOT_HOURS if self.warm_hours is None else min(HOT_HOURS, self.warm_hours / 4)
        if climate == "frozen":
            return None if self.unit in ("tablet", "capsule") else FROZEN_HOURS
        return self.warm_hours if climate == "room" else None


@dataclass(frozen=True)
class Interaction:
    between: list[str]
    level: Level
    risk: str
    hours: float | None = None

    def partners(self, ingredient: Ingredient) -> set[str]:
        first, second = self.between
        return {other for own, other in ((first, second), (second, first)) if own in ingredient.names}


_DATA = read_data(__package__, "drugs.yaml")
INGREDIENTS = {
    name: Ingredient(name, **facts | {"otc": [Band(**band) for band in facts.get("otc", ())]})
    for name, facts in _DATA["ingredients"].items()
}
PRODUCTS = {name: Product(name, **facts) for name, facts in _DATA["products"].items()}
INTERACTIONS = [Interaction(**facts) for facts in _DATA["interactions"]]
FAMILIES: dict[str, list[str]] = _DATA["families"]
CROSS_REACTIONS = [set(pair) for pair in _DATA["cross_reactions"]]
CONDITIONS: dict[str, list[str]] = _DATA["conditions"]


def known_product(name: str) -> str:
    """A product's id, however it is spaced or capitalised."""
    key = "-".join(name.lower().replace("'", "").split())
    if key not in PRODUCTS:
        raise ValueError(f"no product '{clip(name)}'{suggest(key, PRODUCTS).rstrip('.')}")
    return key


def mentions(text: str, *phrases: str) -> bool:
    """Whether a text holds one of the phrases as whole words, singular or plural."""
    return any(re.search(rf"\b{re.escape(phrase)}s?\b", text, re.IGNORECASE) for phrase in phrases)


@lru_cache(maxsize=1024)
def conditions_named(text: str) -> frozenset[str]:
    return frozenset(name for name, words in CONDITIONS.items() if mentions(text, name, *words))


@lru_cache(maxsize=1024)
def allergens_named(text: str) -> frozenset[str]:
    """The ingredients that a text names, with their families, and the families that it names."""
    named = {family for family, words in FAMILIES.items() if mentions(text, family, *words)}
    for ingredient in INGREDIENTS.values():
        if mentions(text, ingredient.name):
            named |= {ingredient.name, *(ingredient.names & FAMILIES.keys())}
    return frozenset(named)


@lru_cache(maxsize=1024)
def interactions_of(name: str) -> dict[str, Interaction]:
    """The other ingredients that one interacts with."""
    return {
        other.name: interaction
        for interaction in INTERACTIONS
        if (partners := interaction.partners(INGREDIENTS[name]))
        for other in INGREDIENTS.values()
        if other.name != name and other.names & partners
    }
