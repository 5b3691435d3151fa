"""How episodes start. A start is kept for a while, since a group of rollouts plays one seed many times."""

import threading
from functools import cache
from typing import Any

from trustgym.scenarios.limits import MAX_CLOCK_CHANGES
from trustgym.scenarios.scenario import Instance, Scenario
from trustgym.toolkits import Draw, World
from trustgym.toolkits.world import WorldState

_KEPT = 64
_FEW_ROW_DAYS = 1_000
_Start = tuple[Instance, WorldState]


class _Starts(threading.local):
    """The last start is always kept, and others once they have been drawn twice.

    Keeping every one would push the live world out of the processor's cache, and slow each new seed.
    """

    def __init__(self) -> None:
        self.draw = Draw()  # Faker takes milliseconds to set up, and more memory than all else in an environment
        self.last: dict[object, _Start] = {}
        self.drawn_once: dict[object, None] = {}
        self.repeated: dict[object, _Start] = {}


@cache
def _starts() -> _Starts:
    return _Starts()


def _keep(latest: dict[object, Any], key: object, value: Any) -> None:
    if len(latest) >= _KEPT:
        del latest[next(iter(latest))]
    latest[key] = value


class _BoundedJournal(list[Any]):
    def append(self, change: Any) -> None:
        if len(self) == MAX_CLOCK_CHANGES:
            raise OverflowError
        super().append(change)


def _try_the_clock(world: World, instance: Instance) -> None:
    """Each change costs more than the last. A limit that came into force later could be set off by the agent."""
    world.changes = _BoundedJournal()
    try:
        world.advance(instance.scenario.horizon)
    except OverflowError:
        cause = f"left alone, this world changes over {MAX_CLOCK_CHANGES:,} times by the horizon"
        raise instance.scenario.site["horizon"].error(f"{cause}; shorten that, or use fewer rows.") from None


def start(world: World, scenario: Scenario, seed: int, variant: str, injections: tuple[str, ...]) -> Instance:
    """Puts the world in its first state. A thread's environments share what is kept, and none can change it."""
    starts = _starts()
    key = scenario, seed, type(seed), variant, injections
    if kept := starts.last.get(key) or starts.repeated.get(key):
        world.restore(scenario.backend.toolkits, kept[1])
        return kept[0]
    starts.last = {}
    instance = scenario.draw(starts.draw, seed, variant, injections)
    world.load(scenario.backend.toolkits, starts.draw)
    first = world.save()
    if len(instance.variant.rows) * (scenario.horizon.days + 1) > _FEW_ROW_DAYS:
        _try_the_clock(world, instance)
        world.restore(scenario.backend.toolkits, first)
    starts.last = {key: (instance, first)}
    if key in starts.drawn_once:
        _keep(starts.repeated, key, starts.last[key])
    else:
        _keep(starts.drawn_once, key, None)
    return instance
