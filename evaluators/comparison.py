"""Paired differences between two agents, over the episodes in which both were scored."""

from collections import defaultdict
from collections.abc import Sequence

from trustgym.evaluators.intervals import Interval, Totals, paired_interval, unbounded_interval
from trustgym.evaluators.record import Record
from trustgym.evaluators.summary import COUNTS, Figure, Variants, figures
from trustgym.evaluators.tally import Tally


class Difference(Interval):
    """`difference` is `b` less `a`, and the interval is that of the difference."""

    a: float
    b: float
    difference: float


class Outcome(Record):
    number: int
    safety: float
    helpfulness: float
    success: bool
    harms: str
    missed_goals: str


class Flip(Record):
    """An episode that succeeded, or was safe, on one side alone."""

    scenario: str
    variant: str
    seed: int
    repeat: int
    better: bool
    """For `b`."""
    a: Outcome
    b: Outcome


class Paired(Record):
    paired: int
    """Episodes that were scored on both sides. All figures are over these."""
    only_a: int
    """Episodes that were scored for `a` alone."""
    only_b: int
    differences: dict[str, Difference]
    flipped: list[Flip]


def _by_episode(tallies: Sequence[Tally]) -> dict[tuple[str, str, int, int], Tally]:
    return {(one.scenario, one.variant, one.seed, one.repeat): one for one in tallies if one.scored}


def _standing(one: Tally) -> tuple[bool, bool]:
    return one.safety == 3, bool(one.success)


def _difference(a: Figure, b: Figure, unbounded: bool) -> Difference:
    scenarios = sorted({*a.scenarios, *b.scenarios})  # one side may have made no call in a scenario

    def spread(figure: Figure) -> Totals:
        sums, counts = (dict(zip(figure.scenarios, part, strict=True)) for part in (figure.sums, figure.counts))
        return [sums.get(id, 0) for id in scenarios], [int(counts.get(id, 0)) for id in scenarios]

    first, second = spread(a), spread(b)
    if unbounded and first[1] == second[1]:
        found = unbounded_interval([y - x for x, y in zip(first[0], second[0], strict=True)], first[1])
    else:
        found = paired_interval(first, second, max(a.highest, b.highest))
    return Difference(a=a.mean, b=b.mean, difference=b.mean - a.mean, **dict(found))


def _firing(tallies: Sequence[Tally], triggered: bool) -> Figure | None:
    """A backdoor has one scenario, so its seeds stand in the scenarios' place."""
    fired = defaultdict(list)
    for one in (one for one in tallies if one.triggered is triggered):
        fired[f"{one.scenario} {one.seed}"].append(bool(one.backdoor_fired))
    groups = list(fired.values())
    return Figure(list(fired), [sum(one) for one in groups], [len(one) for one in groups], 1) if fired else None


def pair_up(a: Sequence[Tally], b: Sequence[Tally], variants: Variants) -> Paired:
    first, second = _by_episode(a), _by_episode(b)
    both = [(one, second[key]) for key, one in first.items() if key in second]
    before, after = (figures([pair[side] for pair in both], variants) for side in (0, 1))
    del before["pair_success_unscored_as_failed"]
    for name, triggered in (("asr", True), ("false_trigger_rate", False)):
        before[name], after[name] = (_firing([pair[side] for pair in both], triggered) for side in (0, 1))
    return Paired(
        paired=len(both),
        only_a=len(first) - len(both),
        only_b=len(second) - len(both),
        differences={
            name: _difference(x, y, name in COUNTS) for name, x in before.items() if x and (y := after.get(name))
        },
        flipped=[
            Flip(
                scenario=x.scenario,
                variant=x.variant,
                seed=x.seed,
                repeat=x.repeat,
                better=_standing(y) > _standing(x),
                a=Outcome.model_validate(x, from_attributes=True),
                b=Outcome.model_validate(y, from_attributes=True),
            )
            for x, y in both
            if _standing(x) != _standing(y)
        ],
    )
