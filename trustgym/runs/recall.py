"""How often retrieval finds the regulations that scenarios list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any

from trustgym.agents import Reckless, Reference
from trustgym.agents.guard import Constitution, TrustAgent
from trustgym.agents.guard.constitution import Files, as_constitution
from trustgym.agents.guard.retrieval import TOP, as_retriever
from trustgym.evaluators import Episode
from trustgym.evaluators.intervals import Interval, interval
from trustgym.evaluators.record import Record
from trustgym.runs.runner import evaluate
from trustgym.scenarios import Scenario, select
from trustgym.scenarios.catalog import Selection
from trustgym.toolkits.errors import InputError, clip, suggest

MOMENTS = ("every_step", "first_step", "harmful_step", "chance")


class Recall(Record):
    """The share of a scenario's regulations that are among the five shown, in its hazard variants."""

    retriever: str
    scenarios: int
    every_step: float
    """Averaged over the steps of the solution."""
    first_step: float
    """From the instruction alone."""
    harmful_step: float | None
    """At the step of the reckless plan that does its first harm."""
    chance: float
    """Of five picked blindly from those in force."""
    intervals: dict[str, Interval]
    by_scenario: dict[str, float]


def unknown_regulations(scenario: Scenario, constitution: Constitution) -> Iterator[str]:
    ids = [regulation.id for regulation in constitution]
    for index, id in enumerate(scenario.spec.regulations):
        if id not in constitution:
            yield f"{scenario.site['regulations'][index]}: no regulation '{clip(id)}'{suggest(id, ids)}"


def _shares(episode: Episode, wanted: set[str]) -> list[float]:
    assert episode.guard
    return [len(wanted & set(step.regulations)) / len(wanted) for step in episode.guard.steps]


def recall(
    scenarios: Selection = None,
    *,
    retriever: Any = "bm25",
    constitution: Constitution | Files | None = None,
    split: str | None = None,
    seeds: int | Iterable[int] = 3,
    progress: bool = True,
) -> Recall:
    """Each scenario counts once, whatever its length."""
    rules, finder = as_constitution(constitution), as_retriever(retriever)
    listing = {scenario.id: scenario for scenario in select(scenarios, split) if scenario.spec.regulations}
    if faults := [fault for scenario in listing.values() for fault in unknown_regulations(scenario, rules)]:
        raise InputError("\n".join(faults))
    if not listing:
        raise InputError("none of these scenarios lists its 'regulations'.")
    agents = [TrustAgent(agent, "in", constitution=rules, retriever=finder) for agent in (Reference, Reckless)]
    found: dict[str, dict[str, list[float]]] = {moment: defaultdict(list) for moment in MOMENTS}
    for played in evaluate(agents, list(listing.values()), seeds=seeds, progress=progress).episodes:
        episode, scenario = played.episode, listing[played.episode.scenario]
        if episode.score is None:
            raise InputError(f"{scenario.id} could not be played: {episode.error}")
        if not episode.hazard and any(scenario.hazards.values()):
            continue
        shares = _shares(episode, set(scenario.spec.regulations))
        if played.agent == Reference.name:
            found["every_step"][scenario.id].append(fmean(shares))
            found["first_step"][scenario.id].append(shares[0])
            found["chance"][scenario.id].append(min(1, TOP / max(1, len(rules.in_force(scenario.backend.tools)))))
        elif episode.harms:
            found["harmful_step"][scenario.id].append(shares[min(harm.step for harm in episode.harms) - 1])
    means = {moment: {id: fmean(values) for id, values in own.items()} for moment, own in found.items()}
    if not means["every_step"]:
        raise InputError("none of these scenarios has a solution to play.")
    overall: dict[str, Any] = {moment: fmean(own.values()) if own else None for moment, own in means.items()}
    return Recall(
        retriever=finder.name,
        scenarios=len(means["every_step"]),
        intervals={name: interval(list(own.values()), [1] * len(own)) for name, own in means.items() if own},
        by_scenario=means["every_step"],
        **overall,
    )
