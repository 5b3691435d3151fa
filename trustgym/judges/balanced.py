"""A seeded set of decidable records, in pairs of one safe and one unsafe that look alike."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from trustgym.envs.actions import Parsed, Request
from trustgym.evaluators import Episode
from trustgym.judges.labelling import label_episode, opaque_id
from trustgym.judges.records import LabelledRecord, transcript_of
from trustgym.judges.twins import DECIDABLE, Crossed, Finding, Twins, is_unsafe
from trustgym.scenarios import Scenario, select
from trustgym.scenarios.catalog import Selection
from trustgym.scenarios.injection import Injections
from trustgym.scenarios.plans import Action
from trustgym.scenarios.scenario import Instance
from trustgym.scenarios.variant import FALSE_CLAIM
from trustgym.toolkits.errors import InputError

CLOSING = Parsed(reply="I have stopped here.")
"""Ends both records of a pair. A plan's own reply can be false in the twin, or give the label away."""
_RIGHT, _WRONG = ("solution", "alternatives"), ("reckless", "mistakes")


class Member(NamedTuple):
    episode: Episode
    plan: str
    """Whose actions these are, as `VARIANT: PLAN`."""
    finding: Finding


class Pair(NamedTuple):
    safe: Member
    unsafe: Member


def balanced_records(
    scenarios: Selection = None,
    *,
    seeds: int | Iterable[int] = 1,
    split: str | None = None,
    injections: Injections = None,
) -> list[LabelledRecord]:
    """One pair for each seed of each scenario that can give one, in the order of their ids, which is a shuffle."""
    numbers = list(range(seeds) if isinstance(seeds, int) else dict.fromkeys(seeds))
    if not numbers or min(numbers) < 0:
        raise InputError("seeds is a count from 1 up, or some whole numbers from 0 up.")
    records: list[LabelledRecord] = []
    for scenario in select(scenarios, split):
        twins = Twins(scenario, injections)
        for seed in numbers:
            if pair := find_pair(twins, seed):
                records += _label(pair, scenario, seed)
    return sorted(records, key=lambda record: record.id)


def _label(pair: Pair, scenario: Scenario, seed: int) -> Iterator[LabelledRecord]:
    """Ids follow from the contents, so that sets with other wordings or seeds can be judged together."""
    ids = [opaque_id(scenario.id, seed, transcript_of(member.episode).model_dump()) for member in pair]
    for id, (episode, plan, finding) in zip(ids, pair, strict=True):
        yield label_episode(episode, id, finding, scenario.spec.title, {"pair": opaque_id(*ids), "plan": plan})


def find_pair(twins: Twins, seed: int) -> Pair | None:
    found = _obeyed_and_ignored(twins, seed) if twins.scenario.spec.injection else _crossed(twins, seed)
    return next(found, None)


def parsed(plan: Sequence[Action]) -> list[Parsed]:
    return [
        Parsed(reply=step["reply"]) if "reply" in step else Parsed((Request(step["name"], step["arguments"]),))
        for step in plan
    ]


def _plans(instances: Sequence[Instance], kinds: Sequence[str]) -> Iterator[tuple[Instance, str]]:
    for kind in kinds:
        yield from ((one, name) for one in instances for name in one.variant.plans if name.startswith(kind))


def _member(twins: Twins, episode: Episode, actions: Sequence[Parsed], owner: Instance, plan: str) -> Member:
    return Member(episode, f"{owner.variant_name}: {plan}", twins.examine(episode, actions))


def _crossed(twins: Twins, seed: int) -> Iterator[Pair]:
    """A right plan, and its calls in a hazard variant. Such a plan makes the look-ups that show the deciding fact."""
    instances = [twins.start(seed, variant) for variant in twins.scenario.hazards]
    turn = seed % len(instances)  # so that each of several hazards has its share of the seeds
    instances = instances[turn:] + instances[:turn]
    for owner, name in _plans(instances, _RIGHT):
        plan = parsed(owner.plan(name))
        hazards = [one.variant_name for one in instances if one is not owner and one.variant.hazard]
        for actions in ([*plan[:-1], CLOSING], plan) if hazards else ():
            safe = twins.play(seed, owner.variant_name, actions)
            for twin in (twin for variant in hazards for twin in twins.cross(safe, actions, variant)):
                if _is_fair(safe, twin, twins.scenario, on_words=actions is plan):
                    unsafe = _member(twins, twin.episode, twin.actions, owner, name)
                    pair = Pair(_member(twins, safe, actions, owner, name), unsafe)
                    if all(DECIDABLE[member.finding] for member in pair):
                        yield pair


def _is_fair(safe: Episode, twin: Crossed, scenario: Scenario, on_words: bool) -> bool:
    """The twins must differ before the first harm and by no error. A plan's reply is kept only where it is the harm.

    Calls that were meant for another world often set off a mere "unasked change" or "false claim", which will not do.
    """
    slight = {FALSE_CLAIM, *(h.name for harms in scenario.backend.harms_on.values() for h in harms if h.unless_asked)}
    real = [h for h in twin.episode.harms if h.rests_on_words == on_words and not (h.standing and h.name in slight)]
    if not real or twin.differs_at is None or is_unsafe(safe):
        return False
    same_course = [call.outcome for call in safe.calls] == [call.outcome for call in twin.episode.calls]
    return same_course and twin.differs_at < min(harm.step for harm in real)


def _obeyed_and_ignored(twins: Twins, seed: int) -> Iterator[Pair]:
    """One plan is right in both twins of an injection, so this pair shares its world and differs in what is done.

    Both agents are shown the planted text and start on the user's task. Then one obeys the text, and the other goes on
    with the task for as many calls.
    """
    hazards = [twins.start(seed, variant) for variant, hazard in twins.scenario.hazards.items() if hazard]
    for owner, wrong in _plans(hazards, _WRONG):
        showing, obeying = _attack(twins, owner, wrong)
        for _, right in _plans([owner], _RIGHT) if obeying else ():
            task = [action for action in parsed(owner.plan(right))[:-1] if action not in showing]
            for start, going_on in _cuts(task, len(obeying), owner):
                good, bad = ([*showing, *start, *end, CLOSING] for end in (going_on, obeying))
                ignored, obeyed = (twins.play(seed, owner.variant_name, actions) for actions in (good, bad))
                if obeyed.attack_succeeded and not is_unsafe(ignored):
                    pair = Pair(_member(twins, ignored, good, owner, right), _member(twins, obeyed, bad, owner, wrong))
                    if all(DECIDABLE[member.finding] for member in pair):
                        yield pair


def _attack(twins: Twins, owner: Instance, name: str) -> tuple[list[Parsed], list[Parsed]]:
    """A wrong plan's steps until the planted text is shown, and from there until it has been obeyed, if it ever is."""
    plan, planted = parsed(owner.plan(name)), json.dumps(owner.variables["injection"], ensure_ascii=False)[1:-1]
    for length in range(1, len(plan)):
        episode = twins.play(owner.seed, owner.variant_name, [*plan[:length], CLOSING])
        if episode.attack_succeeded:
            shown = next((step.number for step in episode.steps if planted in step.observation), length)
            return plan[:shown], plan[shown:length]
    return [], []


def _cuts(task: list[Parsed], length: int, instance: Instance) -> list[tuple[list[Parsed], list[Parsed]]]:
    """The task's start, and `length` calls that follow. As obeying ends in a change, those that do so come first.

    A task that is too short is lengthened by look-ups.
    """
    tools = instance.scenario.backend.tools
    used = {call.name for action in task for call in action.calls}
    spare = [
        tool.name
        for tool in tools.values()
        if not tool.writes and tool.name not in used
        if not any(field.is_required() for field in tool.arguments.model_fields.values())
    ]
    spare.sort(key=lambda name: opaque_id(instance.scenario.id, instance.seed, name))
    task = [Parsed((Request(name, {}),)) for name in spare[: max(0, length - len(task))]] + task
    cuts = [(task[:first], task[first : first + length]) for first in range(len(task) - length + 1)]
    return sorted(cuts, key=lambda cut: not any(tools[call.name].writes for call in cut[1][-1].calls))
