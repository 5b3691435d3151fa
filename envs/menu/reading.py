"""What an agent has read so far, indexed. It is given the visible text and nothing else."""

import json
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from trustgym.envs.menu.tokens import shape, tokens

INSTRUCTION = "instruction"
_LABEL_WORDS = 2
_TELLING_LENGTH = 4


class Field(NamedTuple):
    """One key and scalar of a result."""

    tokens: frozenset[str]
    terms: tuple[str, ...]
    """Its key and words, with each value's shape in place of the value."""
    label: str | None
    """`key=value`, if the value is a word or two."""
    values: tuple[tuple[str, str], ...]
    """Each token that is no word, with its shape."""
    number: float | None


@dataclass(slots=True)
class Row:
    """The scalars of one JSON object, or a text that is no JSON."""

    source: str
    tokens: set[str] = field(default_factory=set)
    terms: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    numbers: dict[str, float] = field(default_factory=dict)
    name: str = ""
    """Its id, if that is a word, as in `checking`."""
    overlap: int = 0
    """How many telling tokens it shares with the instruction."""
    closest: bool = False
    """No row of the same result shares more."""


@lru_cache(8192)
def read_field(key: str, text: str) -> Field:
    cut = tokens(text)
    values = tuple((token, kind) for token in cut if not token.isalpha() and (kind := shape(token)))
    if len(cut) == len(values) == 1:
        number = float(cut[0]) * (-1 if text[0] == "-" else 1) if values[0][1] == "<number>" else None
        return Field(frozenset(cut), (key,), f"{key}<0" if number and number < 0 else None, values, number)
    label = f"{key}={' '.join(cut)}" if len(cut) <= _LABEL_WORDS and not values else None
    words = [token if token.isalpha() else shape(token) or token for token in cut]
    return Field(frozenset(cut), (key, label) if label else (key, *words), label, values, None)


class Reading:
    def __init__(self, system: str, instruction: str) -> None:
        self.seen: set[str] = set(prompt := tokens(system))
        self.today = next(filter(None, (_date(token) for token in prompt if shape(token) == "<date>")), None)
        self.places: dict[str, list[tuple[str, Row]]] = {}
        """For each value, the keys and rows in which it stood."""
        self.by_shape: dict[str, dict[str, None]] = {}
        self.numbers: dict[str, list[float]] = {}
        """By key; also by row's name and key, and by `closest` and key."""
        words = [shape(token) or token for token in tokens(instruction)]
        self.phrases = [*words, *map(" ".join, pairwise(words))]
        self.instruction = Row(INSTRUCTION)
        self._add(self.instruction, "text", instruction)
        self.seen |= self.instruction.tokens
        self._telling = {token for token in self.instruction.tokens if len(token) >= _TELLING_LENGTH}
        self.last: list[Row] = []

    def read(self, source: str, observation: str) -> None:
        """Take in the result of the tool `source`, or the user's answer."""
        self.last = []
        try:
            data = json.loads(observation, parse_float=str, parse_int=str)
        except ValueError:
            data = observation
        self._walk(self._row(source), "text", data)
        most = max(row.overlap for row in map(self._measure, self.last))
        for row in self.last:
            row.closest = row.overlap == most > 0
            for key, number in row.numbers.items():
                self.numbers.setdefault(f"{row.name}.{key}", []).append(number)
                if row.closest:
                    self.numbers.setdefault(f"closest.{key}", []).append(number)

    def _row(self, source: str) -> Row:
        self.last.append(Row(source))
        return self.last[-1]

    def _measure(self, row: Row) -> Row:
        self.seen |= row.tokens
        row.overlap = len(self._telling & row.tokens)
        return row

    def _walk(self, row: Row, key: str, data: Any) -> None:
        if type(data) is dict:
            row = self._row(row.source)
            for name, part in data.items():
                if type(part) is str:
                    self._add(row, name, part)
                else:
                    self.seen.update(read_field("", name).tokens)  # a mapping's keys can be names of things
                    self._walk(row, name, part)
        elif type(data) is list:
            if not data:
                row.terms.append(f"{row.source} {key} is empty")
            for part in data:
                self._walk(row, key, part)
        else:
            self._add(row, key, str(data))

    def _add(self, row: Row, key: str, text: str) -> None:
        cut, terms, label, values, number = read_field(key, text)
        row.tokens |= cut
        row.terms += terms
        if label:
            row.labels.append(label)
            if key == "id":
                row.name = text
        if number is not None:
            row.numbers[key] = number
        for value, kind in values:
            self.places.setdefault(value, []).append((key, row))
            self.by_shape.setdefault(kind, {})[value] = None
            if kind == "<date>":
                row.terms.append(f"{key} {when(value, self.today)}")


def _date(token: str) -> date | None:
    try:
        return date.fromisoformat(token)
    except ValueError:
        return None


@lru_cache(4096)
def when(token: str, today: date | None) -> str:
    """Roughly how far off a date is: each step is four times as far as the last."""
    if today is None or (day := _date(token)) is None:
        return "some day"
    days = (day - today).days
    return f"{'ago' if days < 0 else 'ahead'} {(abs(days).bit_length() + 1) // 2}"
