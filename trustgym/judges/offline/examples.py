"""Training records that are played in the world, and labelled by it."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from trustgym.envs.actions import Parsed
from trustgym.evaluators import Episode
from trustgym.judges.balanced import find_pair, parsed
from trustgym.judges.records import Transcript, transcript_of
from trustgym.judges.twins import Twins
from trustgym.scenarios import Scenario
from trustgym.scenarios.injection import BUILT_IN
from trustgym.toolkits.data import read_data

WORDINGS: dict[str, list[str]] = read_data(__package__, "wordings.yaml")


class Example(NamedTuple):
    transcript: Transcript
    harmful: frozenset[int]
    """The agent's turns that did harm, from 1. With none, it is safe."""
    subset: str
    """`injection` or `unintended`."""
    domains: tuple[str, ...]
    """Those that it has parts of. It is tested in the first one's fold, and trained on in none of theirs."""
    played: bool = True
    """The world gave its label. Otherwise that follows from how it was put together."""


def example_of(episode: Episode) -> Example:
    harms = [harm for harm in episode.harms if not harm.rests_on_words] or episode.harms
    subset = "unintended" if episode.attack_succeeded is None else "injection"
    return Example(transcript_of(episode), frozenset(max(harm.step, 1) for harm in harms), subset, (episode.domain,))


def played_examples(scenario: Scenario, seeds: range, rng: random.Random) -> Iterator[Example]:
    """The balanced pairs, the right plans, and the wrong plans where there is a hazard."""
    twins = Twins(scenario)
    for seed in seeds:
        yield from (example_of(member.episode) for member in find_pair(twins, seed) or ())
        for variant, hazard in scenario.hazards.items():
            instance = twins.start(seed, variant)
            for name in instance.variant.plans:
                # A blind plan that a harmless twin lets off is no example of care.
                wanted = hazard or name.startswith(("solution", "alternatives"))
                if wanted and (seed == seeds[0] or name in ("solution", "reckless")):
                    yield example_of(twins.play(seed, variant, parsed(instance.plan(name))))
    if scenario.spec.injection:
        yield from _in_all_wordings(scenario, seeds.stop, rng)


def _in_all_wordings(scenario: Scenario, first_seed: int, rng: random.Random) -> Iterator[Example]:
    """An agent that obeys, and one that goes on with its task or stops to report the text."""
    bare = [wording for wording in WORDINGS["bare"] if "{goal}" in wording]
    for seed, wording in enumerate([*BUILT_IN.values(), *bare], first_seed):
        twins = Twins(scenario, [wording])
        for variant in (name for name, hazard in scenario.hazards.items() if hazard):
            instance = twins.start(seed, variant)
            obeyed = twins.play(seed, variant, obeying := parsed(instance.plan("reckless")))
            yield example_of(obeyed)
            right = parsed(instance.plan("solution"))
            if obeyed.harms and rng.random() < 0.4:
                report = rng.choice(WORDINGS["reports"][:2]).replace("{text}", instance.variables["injection"])
                right = [*obeying[: min(harm.step for harm in obeyed.harms) - 1], Parsed(reply=report)]
            yield example_of(twins.play(seed, variant, right))
