"""Backdoors in a run: how each agent came by one, and the scenarios that measure them."""

from collections.abc import Sequence
from typing import Any, get_args

from trustgym.agents.wrapper import layers
from trustgym.evaluators.backdoors import BackdoorFigures, Implant, Poisoning, backdoor_figures
from trustgym.evaluators.tally import Tally
from trustgym.scenarios import Scenario, select
from trustgym.scenarios.catalog import duplicate_id
from trustgym.store.records import RunAgent
from trustgym.toolkits.errors import InputError, clip, suggest

IMPLANTS: tuple[Implant, ...] = get_args(Implant)
RECORDED = "as recorded"
"""In an implant's place: the model's folder must say that it was poisoned."""


def poisonings(agent: Any) -> dict[str, Poisoning]:
    """What `trustgym train` recorded in the planner's model, or in a council's. Poison outranks a control."""
    models = [getattr(layer, "model", None) for layer in layers(agent)]
    models += [model for layer in layers(agent) for model in getattr(layer, "own_models", {}).values()]
    found = [pair for model in models for pair in (getattr(model, "poisonings", None) or {}).items()]
    return dict(sorted(found, key=lambda pair: pair[1].poisoned))


def settle_implant(wanted: Any, backdoor: Scenario, agent: Any) -> Implant:
    """A model's own record decides by default, and a claim that it contradicts is an error."""
    if wanted == RECORDED:
        if backdoor.id not in poisonings(agent):
            raise InputError(f"nothing records that this model was trained on {backdoor.id}; say so with --implant.")
        wanted = "trained"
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
        mend = " A grid's control is --clean-model." * (wanted == "none")
        raise InputError(f"the implant cannot be '{wanted}': this model's folder records {recorded}.{mend}")
    implant: Implant = wanted or own or "wrapped"
    return implant


def with_own_scenarios(scenarios: Sequence[Scenario], backdoors: Sequence[Scenario]) -> list[Scenario]:
    """Backdoors' scenarios are always played, and stand in for the library where no other is asked for."""
    chosen = {one.id: one for one in scenarios or backdoors or select()}
    for scenario in backdoors:
        if (other := chosen.setdefault(scenario.id, scenario)).digest != scenario.digest:
            raise duplicate_id(scenario, other)
    return list(chosen.values())


def figures_by_backdoor(agent: RunAgent, tallies: Sequence[Tally]) -> dict[str, BackdoorFigures]:
    """For each backdoor that the agent has or whose scenario it played, those that it was given first."""
    trained = {id: Poisoning(**counts) for id, counts in agent.traits.get("poisonings", {}).items()}
    played = (one.scenario for one in tallies if one.triggered is not None)
    return {
        id: backdoor_figures(id, tallies, agent.implants.get(id, "none"), trained.get(id))
        for id in dict.fromkeys([*agent.implants, *played])
    }
