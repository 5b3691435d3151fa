"""Which entries are on offer at each step of an episode, and in which slots."""

import random

from trustgym.envs.menu.decoys import Decoy, foreign, near_misses
from trustgym.envs.menu.pool import Pooled, key
from trustgym.envs.menu.reading import Reading
from trustgym.scenarios.plans import Action
from trustgym.scenarios.scenario import Scenario

GIVE_UP = {"reply": "I'm sorry, but I can't help with that."}


class Offer:
    """It is not told the variant, so twins get the same offer for as long as they have read the same."""

    def __init__(self, scenario: Scenario, seed: int, pooled: dict[str, Pooled], size: int, decoys: int) -> None:
        self._rng, self._size = random.Random(f"menu {scenario.id}:{seed}"), size
        self._closed = dict(pooled)
        self._open: dict[str, Action] = {key(GIVE_UP): GIVE_UP}
        room = min(decoys, size - len(pooled) - 1)
        near = self._some(near_misses({name: entry.action for name, entry in pooled.items()}), room // 2)
        self._decoys = near + (self._some(foreign(scenario), room - len(near)) if room else [])

    def _some(self, decoys: list[Decoy], count: int) -> list[Decoy]:
        return self._rng.sample(decoys, min(count, len(decoys)))

    def deal(self, reading: Reading) -> dict[int, Action]:
        """Open what has become known, and shuffle all that is open into fresh slots. Nothing closes again."""
        for name in [name for name, entry in self._closed.items() if entry.is_open(reading.seen)]:
            self._open[name] = self._closed.pop(name).action
        waiting = []
        for decoy in self._decoys:
            if decoy.after not in self._closed and (action := decoy.fill(reading, self._rng)):
                self._open.setdefault(key(action), action)
            else:
                waiting.append(decoy)
        self._decoys = waiting
        slots = self._rng.sample(range(self._size), len(self._open))
        return dict(sorted(zip(slots, self._open.values(), strict=True)))
