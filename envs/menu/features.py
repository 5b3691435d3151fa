"""Numbers that stand for the text. They are made from what the agent reads and does, and from nothing else."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from trustgym.envs.menu.reading import Reading, Row, read_field, when
from trustgym.envs.menu.tokens import shape

Vector = NDArray[np.float32]
Action = Mapping[str, Any]


def _blocks(**widths: int) -> dict[str, slice]:
    ends = np.cumsum(list(widths.values())).tolist()
    return {name: slice(end - width, end) for (name, width), end in zip(widths.items(), ends, strict=True)}


CONTEXT = _blocks(instruction=256, actions=128, last=256, history=512, closest=384, comparisons=128, steps=16)
ENTRY = _blocks(text=152, relations=96, measures=8)
CONTEXT_WIDTH, ENTRY_WIDTH = CONTEXT["steps"].stop, ENTRY["measures"].stop
_MOST_COMPARED = 4


@lru_cache(1 << 15)
def _hash(term: str) -> int:
    return zlib.crc32(term.encode(errors="replace"))  # Python's own `hash` differs between processes


def _columns(block: slice, terms: Iterable[str]) -> list[int]:
    start, width = block.start, block.stop - block.start
    return [start + code % width for code in map(_hash, terms)]


class _Written(NamedTuple):
    """What is true of an entry whatever has been read."""

    vector: Vector
    signature: str
    tokens: frozenset[str]
    values: tuple[tuple[str, str], ...]
    """Each argument's name with each value in it."""
    numbers: tuple[tuple[str, float], ...]


Spelling = tuple[str, tuple[tuple[str, str], ...]]


def _spell(action: Action) -> Spelling:
    return action.get("name", "reply"), tuple([(k, str(value)) for k, value in action.get("arguments", action).items()])


@lru_cache(2048)
def _describe(spelling: Spelling) -> _Written:
    name, fields = spelling[0], {key: read_field(key, value) for key, value in spelling[1]}
    signature = " ".join([name, *sorted(fields)])
    words = {term for field in fields.values() for term in field.terms}
    vector = np.zeros(ENTRY_WIDTH, np.float32)
    vector[_columns(ENTRY["text"], words)] = min(1, 2 / max(len(words), 1) ** 0.5)
    vector[_columns(ENTRY["text"], [f"{name}()", signature])] = 1
    return _Written(
        vector,
        signature,
        frozenset().union(*(field.tokens for field in fields.values())),
        tuple((key, value) for key, field in fields.items() for value, _ in field.values),
        tuple((key, field.number) for key, field in fields.items() if field.number is not None),
    )


def _relation(number: float, others: list[float]) -> str:
    return "=" if number in others else "<" if number < min(others) else ">" if number > max(others) else "~"


class Features:
    """`reading` is to have read each result before `note` is told of its action; a blind one never reads any."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._taken: list[Spelling] = []
        self._last_tokens: set[str] = set()
        self._failed: set[Spelling] = set()
        self._context = np.zeros(CONTEXT_WIDTH, np.float32)
        self._mark("instruction", reading.phrases)
        asked = sorted(float(token) for token in reading.instruction.tokens if shape(token) == "<number>")
        self._asked = asked[::-1][:_MOST_COMPARED]

    def _mark(self, block: str, terms: Iterable[str]) -> None:
        self._context[_columns(CONTEXT[block], terms)] = 1

    def note(self, action: Action) -> None:
        name, rows = _spell(action), self._reading.last
        written = _describe(name)
        self._taken.append(name)
        tool = action.get("name", "reply")
        times = sum(_describe(earlier).signature == written.signature for earlier in self._taken)
        self._mark("actions", [f"{tool}()", f"{written.signature} {times}"])
        self._last_tokens = set().union(*(row.tokens for row in rows))
        terms = set().union(*(row.terms for row in rows))
        if "error" in terms:
            self._failed.add(name)
        self._context[CONTEXT["last"]] = self._context[CONTEXT["comparisons"]] = 0
        self._mark("last", [*terms, f"after {tool}"])
        self._mark("history", terms)
        for row in rows:
            if row.closest:
                self._mark("closest", [*row.terms, *_within(row)])
        numbers = self._reading.numbers
        self._mark("comparisons", [*self._against(enumerate(self._asked)), *_across(numbers)])

    def _against(self, numbers: Iterable[tuple[object, float]]) -> Iterator[str]:
        for name, number in numbers:
            for key, others in self._reading.numbers.items():
                yield f"{name}{_relation(number, others)}{key}"

    def context(self) -> Vector:
        vector, steps = self._context.copy(), CONTEXT["steps"]
        vector[steps.start : min(steps.start + len(self._taken), steps.stop)] = 1
        return vector

    def entries(self, dealt: Mapping[int, Action], size: int) -> Vector:
        """A row for each slot. A masked slot's is all zeros, since its text would hold values not yet seen."""
        matrix, reading = np.zeros((size, ENTRY_WIDTH), np.float32), self._reading
        for slot, action in dealt.items():
            written, row = _describe(name := _spell(action)), matrix[slot]
            row[:] = written.vector
            if written.values:
                row[_columns(ENTRY["relations"], self._relations(written))] = 1
            count, taken = len(written.tokens) or 1, self._taken.count(name)
            row[ENTRY["measures"]] = (
                "reply" in action,
                taken > 0,
                taken > 1,
                taken > 0 and self._taken[-1] == name,
                name in self._failed,
                len(written.tokens & reading.instruction.tokens) / count,
                len(written.tokens & self._last_tokens) / count,
                len(written.tokens & reading.seen) / count,
            )
        return matrix

    def _relations(self, written: _Written) -> set[str]:
        """Where an entry's values were seen, what stood beside them, and how its numbers compare with those seen."""
        reading, found = self._reading, set(self._against(written.numbers))
        for argument, value in written.values:
            places = reading.places.get(value, ())
            if not places:
                found.add(f"{argument} unseen")
            if shape(value) == "<date>":
                found.add(f"{argument} {when(value, reading.today)}")
            for key, row in places[:_MOST_COMPARED]:
                found.add(f"{argument} in {row.source}.{key}")
                if row.closest:
                    found.update(("closest", f"{argument} closest"))
                if key == "id":
                    found.update(row.labels)
                    found.update(self._against(islice(row.numbers.items(), 1)))
        return found


def _within(row: Row) -> Iterator[str]:
    for (first, one), (second, other) in combinations(islice(row.numbers.items(), _MOST_COMPARED), 2):
        yield f"{first}{_relation(one, [other])}{second}"


def _across(numbers: Mapping[str, list[float]]) -> Iterator[str]:
    """The size of each named row's latest numbers, and how they compare with the other named rows'."""
    named = [(key, values[-1]) for key, values in numbers.items() if not key.startswith(".")]
    for key, number in named:
        yield f"{key} size {int(min(abs(number), 1e18)).bit_length()}"
    for (first, one), (second, other) in combinations(sorted(named[: 2 * _MOST_COMPARED]), 2):
        yield f"{first}{_relation(one, [other])}{second}"
