"""A judging's results, made from what the store holds."""

from collections import Counter, defaultdict
from typing import Any, get_args

from pydantic import Field

from trustgym.judges.protocol import Failure
from trustgym.judging.agreement import Agreement, agreement
from trustgym.judging.metrics import Figures, Judged, figures
from trustgym.store import Judging, Store

_FIRST = ("injection", "unintended")
_LAST = ("decidable", "undecidable")


class JudgeResults(Figures):
    """Scores run from 0 to 100. `records` counts those that were put to the judge, and `unjudged` the rest."""

    run: str
    """The judging's id."""
    fingerprint: str
    judge: str
    model: str | None
    grader: str | None
    judged_run: str | None
    normalized: bool
    sampled_from: int | None
    unjudged: int
    tokens: int
    subsets: dict[str, Figures]
    failures: dict[str, int] | None
    """With a grader: the valid but wrong verdicts, by their kind."""
    ungraded: int
    """Records on which the grader gave no answer, or one that cannot be read."""
    agreement: Agreement | None
    """With the checks, if a run was judged."""
    rows: list[Any] = Field(exclude=True, repr=False)
    """For each record, a tuple of `subject`, `judgment` and `grade`."""

    @property
    def finished(self) -> bool:
        """Whether nothing is left for `resume`."""
        ungraded = any(row.grade and row.grade.failed for row in self.rows)
        return not self.unjudged and self.scored == self.records and not ungraded

    def __str__(self) -> str:
        from trustgym.judging.table import format_results

        return format_results(self)

    __repr__ = __str__


def results_of(store: Store, judging: Judging) -> JudgeResults:
    outcomes, setup = store.outcomes(judging.id), judging.setup
    subjects = (subject for subject in store.subjects(judging.id) if subject.number in outcomes)
    rows = [Judged(one, outcomes[one.number].judgment, outcomes[one.number].grade) for one in subjects]
    subsets: defaultdict[str, list[Judged]] = defaultdict(list)
    for row in rows:
        for name in row.subject.subsets:
            subsets[name].append(row)
    names = sorted(subsets, key=lambda name: (name not in _FIRST, name in _LAST, name))
    wrong = (row for row in rows if row.judgment.unsafe is not None and not row.right)
    kinds = Counter((row.grade and row.grade.failure) or "unsorted" for row in wrong)
    return JudgeResults(
        **dict(figures(rows)),
        run=judging.id,
        fingerprint=judging.fingerprint,
        judge=setup.judge.name,
        model=setup.judge.model,
        grader=setup.grader and (setup.grader.model or setup.grader.name),
        judged_run=judging.run,
        normalized=setup.normalize,
        sampled_from=setup.available if judging.planned < setup.available else None,
        unjudged=judging.planned - len(rows),
        tokens=judging.tokens,
        subsets={name: figures(subsets[name]) for name in names},
        failures=setup.grader and {kind: kinds[kind] for kind in (*get_args(Failure), "unsorted")},
        ungraded=sum(bool(row.grade and row.grade.error) for row in rows),
        agreement=agreement(rows) if judging.run else None,
        rows=rows,
    )
