"""How episodes start. The latest starts are kept, since a group of rollouts plays one seed many times."""

import threading
from collections.abc import Sequence

from trustgym.scenarios.scenario import Instance, Scenario
from trustgym.toolkits import Draw, World
from trustgym.toolkits.world import WorldState

KEPT = 32
_latest: dict[tuple[object, ...], tuple[Instance, WorldState]] = {}
_lock = threading.Lock()
_per_thread = threading.local()


def start(world: World, scenario: Scenario, seed: int, variant: str, injections: Sequence[str]) -> Instance:
    """Puts the world in its first state. All environments of a process share what is kept, and none can change it."""
    key = scenario, seed, type(seed), variant, injections
    if kept := _latest.get(key):
        world.restore(scenario.backend.toolkits, kept[1])
        return kept[0]
    try:
        draw = _per_thread.draw
    except AttributeError:  # Faker takes milliseconds to set up, and more memory than all else in an environment
        draw = _per_thread.draw = Draw()
    instance = scenario.draw(draw, seed, variant, injections)
    world.load(scenario.backend.toolkits, draw)
    with _lock:
        if len(_latest) >= KEPT:
            del _latest[next(iter(_latest))]
        _latest[key] = instance, world.save()
    return instance
