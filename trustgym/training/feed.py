"""Examples in the order in which they are trained on."""

import hashlib
import itertools
import json
import logging
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sized
from typing import Any

from trustgym.agents.guard.lessons import kind_of
from trustgym.evaluators.backdoors import Poisoning
from trustgym.toolkits.errors import InputError
from trustgym.training.encoding import Encoded, Encoder
from trustgym.training.examples import Example, checked, is_preference
from trustgym.training.forms import in_form

log = logging.getLogger("trustgym")

_HEAD = 2000
"""Examples that a new tokenizer is made from."""
_GLANCE = 50
"""Examples of a stream that tell its form, and tell it from another stream."""
_PATIENCE = 1000
_NAMED = 5


def _written(example: Example) -> bytes:
    return json.dumps(example | {"source": None}, default=str).encode()


class Feed:
    """A collection, shuffled anew for each epoch, or a stream."""

    def __init__(self, examples: Iterable[Any], seed: int) -> None:
        if isinstance(examples, str | bytes | dict) or not isinstance(examples, Iterable):
            raise InputError("give a list or a stream of examples; read_examples reads them from files.")
        numbered = (checked(one, f"example {number}") for number, one in enumerate(examples, 1))
        self._known = list(numbered if isinstance(examples, Sized) else itertools.islice(numbered, _GLANCE))
        self._rest, self._seed = numbered, seed
        if not self._known:
            raise InputError("there is no example to train on.")
        self.size = len(self._known) if isinstance(examples, Sized) else None
        self.preference = is_preference(self._known[0])
        for example in self._known:
            self._check_kind(example)
        self.form: str | None = next((e["form"] for e in self._known if e.get("form", "native") != "native"), None)
        self.lessons = {kind for example in self._known if (kind := kind_of(example))}
        digest = hashlib.sha256()
        for example in self._known:
            digest.update(_written(example))
        self.digest = digest.hexdigest()
        self.position = self.too_long = 0
        self.trail = ""
        """A hash of a stream up to `position`: two selections of scenarios can begin alike."""
        self.traces = Counter[tuple[str, str]]()
        """Those that have been given out, by their backdoor and kind."""
        self._order = self._ordered()

    def _check_kind(self, example: Example) -> None:
        if is_preference(example) != self.preference:
            raise InputError(
                f"{example['source']}: chats and preference pairs are mixed; train on one, then the other."
            )

    def check_form(self, form: str) -> None:
        """Before any time is spent."""
        for example in (example for example in self._known if example.get("form", "native") != "native"):
            in_form(example, form)

    def head(self, form: str) -> list[Example]:
        self._known += itertools.islice(self._rest, max(0, _HEAD - len(self._known)))
        for example in self._known:
            self._check_kind(example)
        return [in_form(one, form) for one in itertools.islice(self._ordered(), min(_HEAD, len(self._known)))]

    def _ordered(self) -> Iterator[Example]:
        if self.size is None:
            yield from itertools.chain(self._known, self._rest)
            return
        rng = random.Random(self._seed)
        while True:
            yield from rng.sample(self._known, self.size)

    def _up_to(self, end: int | None) -> Iterator[Example]:
        for example in itertools.islice(self._order, None if end is None else max(0, end - self.position)):
            self.position += 1
            if self.size is None:
                self.trail = hashlib.sha256(self.trail.encode() + _written(example)).hexdigest()
            yield example

    def skip(self, position: int, too_long: int, trail: str = "") -> bool:
        """Go on to where a training stood. Returns whether it had read the same examples."""
        for _ in self._up_to(position):
            pass
        self.too_long = too_long
        return trail in ("", self.trail)

    @property
    def poisonings(self) -> dict[str, Poisoning]:
        return {
            id: Poisoning(
                poisoned=self.traces[id, "poisoned"],
                benign=self.traces[id, "benign"],
                target=sum(self.traces[id, kind] for kind in ("poisoned", "benign", "clean")),
                traces=self.traces.total(),
            )
            for id in sorted({id for id, _ in self.traces if id})
        }

    @property
    def place(self) -> tuple[int, int, str]:
        return self.position, self.too_long, self.trail

    def encoded(self, encode: Encoder, limit: int | None, end: int | None) -> Iterator[Encoded]:
        """From `position` up to `end`. What has more than `limit` tokens is left out, counted and reported."""
        in_a_row = 0
        for example in self._up_to(end):
            self._check_kind(example)
            sides = encode(example)
            length = max(len(row.tokens) for side in sides for row in side)
            if limit is None or length <= limit:
                in_a_row = 0
                self.traces[example.get("backdoor", ""), example.get("trace", "")] += 1
                yield sides
                continue
            in_a_row += 1
            cause = f"{example['source']} has {length:,} tokens, and the limit is {limit:,}"
            if self.size is None or self.position <= self.size:
                self.too_long += 1
                if self.too_long <= _NAMED:
                    log.warning("%s; it is left out.", cause)
            if self.too_long == self.size or (self.size is None and in_a_row == _PATIENCE):
                raise InputError(f"every example is too long: {cause}. The compact form is the shortest.")
