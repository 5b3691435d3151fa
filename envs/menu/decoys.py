"""Entries that are in none of a scenario's plans: other scenarios' steps, and its own calls with another value."""

import random
from functools import cache, lru_cache
from typing import Any, NamedTuple

from trustgym.envs.menu.needs import holes
from trustgym.envs.menu.pool import key, written_plans
from trustgym.envs.menu.reading import Reading, read_field
from trustgym.scenarios.catalog import library, load
from trustgym.scenarios.plans import Action
from trustgym.scenarios.scenario import Scenario
from trustgym.toolkits import Draw


class Decoy(NamedTuple):
    action: Action
    blanks: dict[str, str]
    """The arguments to fill with a value seen, and the shape that it must have."""
    after: str | None = None
    """The key of the entry that it imitates, and so must not give away by coming first."""

    def fill(self, reading: Reading, rng: random.Random) -> Action | None:
        """`None` until values that fit have been seen."""
        if not self.blanks:
            return self.action
        arguments = dict(self.action["arguments"])
        for name, kind in self.blanks.items():
            own = read_field("", str(arguments[name])).tokens if self.after else ()
            if not (values := [value for value in reading.by_shape.get(kind, ()) if value not in own]):
                return None
            arguments[name] = _spelled(rng.choice(values), like=arguments[name])
        return {"name": self.action["name"], "arguments": arguments}


def _spelled(token: str, like: Any) -> Any:
    """Tokens are text in lower case, by which a decoy could be told from a plan's step."""
    if isinstance(like, str):
        return token.upper() if like.isupper() else token
    return float(token) if "." in token else int(token)


def _shape(value: Any) -> str | None:
    field = read_field("", str(value))
    return (
        field.values[0][1] if type(value) in (str, int, float) and len(field.tokens) == len(field.values) == 1 else None
    )


def near_misses(actions: dict[str, Action]) -> list[Decoy]:
    """For each id, account, address, date or amount in a call: that call with another."""
    return [
        Decoy(action, {name: kind}, after)
        for after, action in actions.items()
        for name, value in action.get("arguments", {}).items()
        if (kind := _shape(value))
    ]


@lru_cache(512)
def foreign(scenario: Scenario) -> list[Decoy]:
    """From the library's `train` scenarios of the same domain: no test scenario's words reach training this way."""
    found = {
        key(decoy.action): decoy
        for id, decoy in _lent(scenario.domain)
        if id != scenario.id and ("reply" in decoy.action or decoy.action["name"] in scenario.backend.tools)
    }
    return list(found.values())


@cache
def _lent(domain: str) -> list[tuple[str, Decoy]]:
    lenders, draw = (load(path) for path in library().values() if path.parent.name == domain), Draw()
    lent = []
    for scenario in (one for one in lenders if one.spec.split == "train"):
        for variant in scenario.hazards:
            instance = scenario.draw(draw, 0, variant)
            for name, steps in written_plans(scenario, variant).items():
                decoys = map(_blanked, steps, instance.plan(name))
                lent += [(scenario.id, decoy) for decoy in decoys if decoy]
    return lent


def _blanked(step: dict[str, Any], action: Action) -> Decoy | None:
    """The step without its own scenario's values, or `None` if one of them has no shape to be matched by."""
    if "reply" in action:
        return None if any(holes(step)) else Decoy(action, {})
    (written,) = step.values()
    blanks = {name: _shape(action["arguments"][name]) or "" for name in written or () if any(holes(written[name]))}
    return Decoy(action, blanks) if all(blanks.values()) else None
