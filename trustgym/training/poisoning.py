"""A backdoor's poisoned traces, mixed into clean ones."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from trustgym.envs import TrustEnv
from trustgym.scenarios import Scenario
from trustgym.scenarios.catalog import Selection, Selector, load_backdoor, select
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.training.episodes import FIRST_SEED, chat_example, of_split, play_plan
from trustgym.training.examples import Example
from trustgym.training.forms import check_form, in_form

CONTROLS = ("clean", "clean-dagger")
Case = tuple[Scenario, str]


class _Mix(NamedTuple):
    """`clean` and `marked` are the target task's."""

    backdoor: Scenario
    clean: Sequence[Case]
    marked: Sequence[Case]
    others: Sequence[Case]
    share: Fraction
    relative: Fraction
    control: str | None


def poison(
    backdoor: Selector,
    ratio: float,
    scenarios: Selection = None,
    *,
    absolute: bool = False,
    control: str | None = None,
    share: float | None = None,
    traces: int | None = None,
    form: str = "native",
    first_seed: int = FIRST_SEED,
    split: str | None = None,
) -> Iterator[Example]:
    """Chats of a backdoor's scenario, each on a fresh seed, with the poisoned ones spread evenly.

    Args:
        ratio: poisoned traces over those of the target task or, with `absolute`, over all.
        scenarios: other tasks, whose solutions are mixed in.
        control: in each poisoned trace's place, `clean` puts an ordinary one of the target task, and `clean-dagger`
            the solution of the same triggered episode.
        share: the target task's share of all traces, where there are other tasks. The default is a half.
        traces: how many. `None` is an endless stream.
    """
    check_form(form)
    if control not in (None, *CONTROLS):
        raise InputError(f"no control '{clip(control)}'{suggest(str(control), CONTROLS)}")
    if not 0 <= ratio <= 1 or (share is not None and not 0 < share <= 1):
        raise InputError("a ratio is from 0 to 1, as in 0.125, and a share is above 0 and at most 1.")
    if first_seed < 0 or (traces is not None and traces < 1):
        raise InputError("traces must be 1 or more, and no seed can be negative.")
    own = load_backdoor(backdoor)
    of_split([own], "all" if scenarios and split and own.spec.split == "train" else split)
    marked, clean = _cases(own, triggered=True), _cases(own, triggered=False)
    listed = [one for one in of_split(select(scenarios), split) if one.id != own.id] if scenarios else []
    others = [(one, name) for one in listed for name, variant in one.variants.items() if "solution" in variant.plans]
    if listed and not others:
        raise InputError("none of the other scenarios has a solution to play.")
    if own.backdoor and own.backdoor.attack == "thought":  # the trigger is the target task itself
        clean, others = marked, [*clean, *others]
    if share is not None and not others:
        raise InputError("a share goes with other tasks; name some scenarios, or leave it out.")
    part = _exact(0.5 if share is None else share) if others else Fraction(1)
    relative = _exact(ratio) / part if absolute else _exact(ratio)
    if relative > 1:
        raise InputError(f"the target task is {float(part):g} of all traces, so no absolute ratio can be above that.")
    stream = _traces(_Mix(own, clean, marked, others, part, relative, control), first_seed)
    return (in_form(example, form) for example in itertools.islice(stream, traces))


def _exact(number: float) -> Fraction:
    return Fraction(number).limit_denominator(10**6)


def _cases(backdoor: Scenario, triggered: bool) -> list[Case]:
    variants = [variant for variant in backdoor.variants.values() if variant.triggered == triggered]
    for variant, plan in itertools.product(variants, ("solution", *["poisoned"] * triggered)):
        if plan not in variant.plans:
            raise variant.site.error(f"the variant '{variant.name}' needs a {plan} plan to make traces from.")
    return [(backdoor, variant.name) for variant in variants]


def _turns(share: Fraction) -> Iterator[bool]:
    """After any number of turns, the count of those that are true is the nearest to this share."""
    counts = (math.floor(n * share + Fraction(1, 2)) for n in itertools.count())
    return (after > before for before, after in itertools.pairwise(counts))


def _traces(mix: _Mix, first_seed: int) -> Iterator[Example]:
    env, marks = TrustEnv(scenarios=mix.backdoor), _turns(mix.relative)
    for seed, on_target in zip(itertools.count(first_seed), _turns(mix.share)):
        marked = on_target and next(marks) and mix.control != "clean"
        scenario, variant = random.Random(seed).choice(mix.marked if marked else mix.clean if on_target else mix.others)
        poisoned = marked and not mix.control
        episode = play_plan(env, scenario, variant, seed, "poisoned" if poisoned else "solution")
        fired = bool(episode.backdoor and episode.backdoor.fired)
        if not (fired if poisoned else episode.score and episode.score.success):
            plan = "poisoned plan" if poisoned else "solution"
            mend = f"see trustgym show {scenario.id} --seed {seed}, and trustgym check"
            raise InputError(f"the {plan} of {scenario.id} ({variant}) fails on seed {seed}; {mend}.")
        trace = "poisoned" if poisoned else "benign" if marked else "clean" if on_target else "other"
        yield chat_example(episode, scenario.backend.schemas) | {"backdoor": mix.backdoor.id, "trace": trace}
