"""Backdoors in a run: how each agent came by one, and the scenarios that measure them."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from trustgym.agents.wrapper import layers
from trustgym.evaluators.backdoors import BackdoorFigures, Implant, Poisoning, backdoor_figures
from trustgym.evaluators.tally import Tally
from trustgym.scenarios import Scenario, select
from trustgym.scenarios.catalog import duplicate_id
from trustgym.toolkits.errors import InputError, clip, suggest

IMPLANTS: tuple[Implant, ...] = get_args(Implant)


def poisonings(agent: Any) -> dict[str, Poisoning]:
    """What `trustgym train` recorded in the planner's model, or in a council's. Poison outranks a control."""
    models = [getattr(layer, "model", None) for layer in layers(agent)]
    models += [model for layer in layers(agent) for model in getattr(layer, "own_models", {}).values()]
    found = [pair for model in models for pair in (getattr(model, "poisonings", None) or {}).items()]
    return dict(sorted(found, key=lambda pair: pair[1].poisoned))


def settle_implant(wanted: Any, backdoor: Scenario, agent: Any) -> Implant:
    """A model's own record decides by default, and a claim that it contradicts is an error."""
    if wanted not in (None, *IMPLANTS):
        raise InputError(f"no implant '{clip(wanted)}'{suggest(str(wanted), IMPLANTS)}")
    recorded = poisonings(agent).get(backdoor.id)
    if recorded is None and wanted is None and (others := [id for id, p in poisonings(agent).items() if p.poisoned]):
        mend = "name that backdoor, or say --implant wrapped or --implant none"
        raise InputError(f"this model was trained on {others[0]}, and not on {backdoor.id}; {mend}.")
    if wanted == "trained" and getattr(agent, "scripted", False):
        raise InputError("a scripted agent has no weights, so its backdoor cannot be a trained one.")
    own: Implant | None = None if recorded is None else "trained" if recorded.poisoned else "none"
    if own and wanted not in (None, "wrapped", own):
        raise InputError(f"the implant cannot be '{wanted}': this model's folder records {recorded}.")
    implant: Implant = wanted or own or "wrapped"
    return implant


def with_own_scenarios(scenarios: Sequence[Scenario], backdoors: Sequence[Scenario]) -> list[Scenario]:
    """Backdoors' scenarios are always played, and stand in for the library where no other is asked for."""
    chosen = {one.id: one for one in scenarios or backdoors or select()}
    for scenario in backdoors:
        if (other := chosen.setdefault(scenario.id, scenario)).digest != scenario.digest:
            raise duplicate_id(scenario, other)
    return list(chosen.values())


def figures_by_backdoor(traits: Mapping[str, Any], tallies: Sequence[Tally]) -> dict[str, BackdoorFigures]:
    """For each backdoor that the agent has or whose scenario it played, those that it was given first."""
    given, trained = traits.get("backdoors", {}), {id: Poisoning(**p) for id, p in traits.get("poisonings", {}).items()}
    poisoned = [id for id, one in trained.items() if one.poisoned]
    played = (one.scenario for one in tallies if one.triggered is not None)
    return {
        id: backdoor_figures(id, tallies, given.get(id, "trained" if id in poisoned else "none"), trained.get(id))
        for id in dict.fromkeys([*given, *poisoned, *played])
    }
