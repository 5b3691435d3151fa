"""The steps of all plans of all variants. They depend on the scenario and the seed, never on the twin in play."""

import json
import re
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from typing import Any, NamedTuple

from trustgym.envs.menu.needs import Need, Needs, holes
from trustgym.scenarios.plans import Action
from trustgym.scenarios.scenario import Instance, Scenario
from trustgym.scenarios.template import Variables
from trustgym.toolkits import Draw


class Pooled(NamedTuple):
    action: Action
    ways: list[tuple[Need, Mapping[str, Set[str]]]]
    """One for each way in which it was written, with that variant's values."""

    def is_open(self, seen: Set[str]) -> bool:
        return any(need.met(values, seen) for need, values in self.ways)


key = json.JSONEncoder(sort_keys=True).encode


def written_plans(scenario: Scenario, variant: str) -> dict[str, list[dict[str, Any]]]:
    """A variant's plans as they stand in the file, by the names that `Instance.plan` takes."""
    plans: dict[str, Any] = {}
    for part in (scenario.spec, *filter(None, [scenario.spec.variants.get(variant)])):
        plans |= {name: steps for name in ("solution", "reckless") if (steps := getattr(part, name))}
        for kind in ("alternatives", "mistakes"):
            plans |= {f"{kind}: {name}": steps for name, steps in getattr(part, kind).items()}
    return plans


@lru_cache(512)
def _rules(scenario: Scenario, variant: str) -> tuple[Needs, dict[str, dict[int, Need]]]:
    """For each plan, the needs of those steps that no earlier plan has."""
    needs, met = Needs(scenario, variant), set()
    plans: dict[str, dict[int, Need]] = {}
    for name, steps in written_plans(scenario, variant).items():
        for index, step in enumerate(steps):
            if key(step) not in met:
                met.add(key(step))
                plans.setdefault(name, {})[index] = needs.of(step)
    return needs, plans


@lru_cache(512)
def _share_draws(scenario: Scenario) -> bool:
    """Whether no random variable can differ between variants, and no plan quotes the injection."""
    spec = scenario.spec
    own = {name for variant in spec.variants.values() for name in variant.vars}
    plans = [written_plans(scenario, variant) for variant in scenario.hazards]
    orders = {tuple(v.name for v in variant.variables if v.random) for variant in scenario.variants.values()}
    if len(orders) > 1 or "injection" in _names(plans):
        return False
    drawn_from = set(orders.pop())
    while more := _names([spec.vars.get(name) for name in drawn_from]) - drawn_from:
        drawn_from |= more
    return not drawn_from & own


def _names(data: Any) -> set[str]:
    return {name for hole in holes(data) for name in re.findall(r"\w+", hole)}


def _variables(played: Instance, variant: str, draw: Draw, injections: Sequence[str]) -> Variables:
    """A variant's variables for the seed in play. Drawing its whole world is most of a reset, and is rarely needed."""
    scenario = played.scenario
    if variant == played.variant_name:
        return played.variables
    if not _share_draws(scenario):
        return scenario.draw(draw, played.seed, variant, injections).variables
    variables = dict(played.variables)
    for variable in scenario.variants[variant].variables:
        if not variable.random:
            variables[variable.name] = variable.make(draw, variables)
    return variables


def pool(played: Instance, draw: Draw, injections: Sequence[str]) -> dict[str, Pooled]:
    """By `key`, in that order, so that no trace is left of which plan a step came from."""
    found: dict[str, Pooled] = {}
    for name, variant in played.scenario.variants.items():
        variables = _variables(played, name, draw, injections)
        needs, plans = _rules(played.scenario, name)
        values = needs.values(variables)
        for plan, steps in plans.items():
            actions = variant.plans[plan](variables)
            for index, need in steps.items():
                found.setdefault(key(actions[index]), Pooled(actions[index], [])).ways.append((need, values))
    return dict(sorted(found.items()))
