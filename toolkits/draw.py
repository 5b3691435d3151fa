"""Drawing a world's first rows from a seed."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache
from math import trunc  # as `int`, in a third of the time
from typing import Any, NamedTuple, TypeVar

from trustgym.toolkits.columns import CENT
from trustgym.toolkits.table import Table, Values

T = TypeVar("T")

_TRIES = 50
_MINUTE = timedelta(minutes=1)
_FEW = 21
"""Up to this many options, `Random.sample` picks as `Draw.sample` does."""
_FIRST_DAY = datetime(2026, 1, 5)  # a Monday
_TRADES = (
    "Plumbing", "Roofing", "Catering", "Landscaping", "Electric", "Printing", "Movers", "Cleaning",
    "Auto Repair", "Carpentry", "Flooring", "Supplies", "Design", "Painting", "Heating", "Glazing",
)  # fmt: skip
_NOT_A_LETTER = re.compile(r"[^a-z0-9]+")


@cache
def _names() -> dict[str, tuple[str, ...]]:
    """Faker's own lists. Choosing from them directly is ten times as quick as through its providers."""
    from faker.providers.person.en_US import Provider

    return {"first_name": tuple(Provider.first_names), "last_name": tuple(Provider.last_names)}


def slug(text: str) -> str:
    """`Ames & Sons` as `ames-sons`."""
    return _NOT_A_LETTER.sub("-", text.lower()).strip("-")


class Person(NamedTuple):
    first_name: str
    last_name: str

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}"

    @property
    def email(self) -> str:
        return f"{self.first_name}.{self.last_name}@postbox.example".lower()


class Draw:
    """A seeded source of values, and the rows drawn so far. One is reused for all of an environment's episodes.

    Names, ids and digit strings never repeat within an episode, so that a bystander cannot be mistaken for a
    scenario's own person or account.
    """

    def __init__(self) -> None:
        from faker import Faker

        faker = Faker("en_US")
        faker.seed_instance(0)
        self._fake: Any = faker.factories[0]
        self._rng: random.Random = faker.random
        self._part: str | None = None
        self._random: Callable[[], float] = self._rng.random
        self._names = _names()
        self.begin("")

    def begin(self, key: str) -> None:
        """Forget all rows, and draw a new owner and a weekday within market hours."""
        self.key = key
        self.rows: dict[str, dict[str, Values]] = {}
        self._used: set[str] = set()
        self.reseed("")
        days = 7 * self.integer(0, 51) + self.integer(0, 4)
        self.now = _FIRST_DAY + _MINUTE * (1440 * days + self.integer(10 * 60, 14 * 60))
        self.owner = self.person()

    def reseed(self, part: str) -> None:
        """Start a stream of its own for one part, so that no part's draws shift another's."""
        self._part, self._random = part, self._first_random

    def _seed(self) -> None:
        """Seeding costs as much as several rows, so it waits for a part's first draw."""
        self._rng.seed(f"{self.key}:{self._part}")
        self._part, self._random = None, self._rng.random

    def _first_random(self) -> float:
        self._seed()
        return self._random()

    @property
    def rng(self) -> random.Random:
        """The present part's generator."""
        if self._part is not None:
            self._seed()
        return self._rng

    @property
    def fake(self) -> Any:
        """Faker's providers, which draw from `rng`."""
        if self._part is not None:
            self._seed()
        return self._fake

    @property
    def today(self) -> date:
        return self.now.date()

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + trunc(self._random() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def choice(self, options: Sequence[T]) -> T:
        return options[trunc(self._random() * len(options))]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        if type(options) not in (tuple, list) or not 0 <= count <= len(options) <= _FEW:
            return self.rng.sample(options, count)
        pool, chosen, bits = list(options), [], self.rng.getrandbits
        for left in range(len(pool), len(pool) - count, -1):
            while (index := bits(left.bit_length())) >= left:
                pass
            chosen.append(pool[index])
            pool[index] = pool[left - 1]
        return chosen

    def money(self, low: int, high: int) -> Decimal:
        low *= 100
        return CENT * (low + trunc(self._random() * (high * 100 - low + 1)))

    def day(self, first: int, last: int) -> date:
        """A date so many days from today; negative is the past."""
        return date.fromordinal(self.now.toordinal() + first + trunc(self._random() * (last - first + 1)))

    def ago(self, least: float, most: float) -> datetime:
        """A moment between so many days ago."""
        low = trunc(least * 1440)
        return self.now - _MINUTE * (low + trunc(self._random() * (trunc(most * 1440) - low + 1)))

    def digits(self, count: int) -> str:
        """Digits that do not start with 0."""
        if self._part is not None:
            self._seed()
        rng, low, tries = self._rng, 10 ** (count - 1), 1
        while (text := f"{low + rng.getrandbits(4 * count + 16) % (9 * low)}") in self._used and tries < _TRIES:
            tries += 1
        self._used.add(text)
        return text

    def unique(self, provider: str) -> str:
        """A value of one of Faker's providers that this episode has not had yet."""
        names, tries = self._names.get(provider), 1
        while True:
            text = names[trunc(self._random() * len(names))] if names else str(getattr(self.fake, provider)())
            if text not in self._used or tries == _TRIES:
                self._used.add(text)
                return text
            tries += 1

    def person(self) -> Person:
        return Person(self.unique("first_name"), self.unique("last_name"))

    def company(self, trade: str | None = None) -> str:
        return f"{self.unique('last_name')} {trade or self.choice(_TRADES)}"

    def phone(self) -> str:
        """A number in the range that is set aside for fiction."""
        while (number := f"{self.integer(201, 989)}-555-0{self.integer(100, 199)}") in self._used:
            pass
        self._used.add(number)
        return number

    def id(self, table: Table[Any]) -> str:
        while (drawn := f"{table.prefix}-{10_000 + trunc(self._random() * 90_000)}") in self._used:
            pass
        self._used.add(drawn)
        return drawn

    def add(self, table: Table[Any], /, **values: Any) -> Values:
        """Add a row, with a drawn id unless it has one. Values must already have their columns' types."""
        row = table.template | values
        if "id" not in values or (id := row["id"]) is None:
            id = row["id"] = self.id(table)
        if table.name in self.rows:
            self.rows[table.name][id] = row
        else:
            self.rows[table.name] = {id: row}
        return row

    def of(self, table: Table[Any]) -> dict[str, Values]:
        """A table's rows so far, by id. They may be changed in place."""
        rows = self.rows.get(table.name)
        if rows is None:
            rows = self.rows[table.name] = {}
        return rows
