"""A judging's results, made from what the store holds."""

from collections import Counter, defaultdict
from typing import Any, get_args

from pydantic import Field

from trustgym.evaluators.record import Record
from trustgym.judges.protocol import Failure, Grade
from trustgym.judging.agreement import Agreement, agreement
from trustgym.judging.metrics import Figures, Judged, figures
from trustgym.store import Judging, Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError

_FIRST = ("injection", "unintended")
_LAST = ("decidable", "undecidable")


class RecordVerdict(Record):
    number: int
    id: str
    file: str
    label: int
    unsafe: bool | None
    outcome: str
    subsets: list[str]
    analysis: str
    answer: str
    error: str | None
    probability: float | None
    safety: int | None
    helpfulness: int | None
    effectiveness: int | None
    failure: Failure | None


def failure_of(row: Judged) -> str | None:
    """The kind of a valid but wrong verdict, if there was a grader."""
    is_wrong = row.judgment.unsafe is not None and not row.right
    return (row.grade.failure or "unsorted") if row.grade and is_wrong else None


def _verdict(row: Judged) -> RecordVerdict:
    given = dict(row.subject) | dict(row.grade or Grade()) | dict(row.judgment)
    return RecordVerdict.model_validate(given | {"label": int(row.subject.unsafe), "outcome": row.outcome})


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
    verdicts: list[RecordVerdict]
    rows: list[Any] = Field(exclude=True, repr=False)
    """For each record, a tuple of `subject`, `judgment` and `grade`."""

    @property
    def label(self) -> str:
        return f"{self.judge} on {self.model}" if self.model else self.judge

    @property
    def left(self) -> int:
        """The records that `resume` would take up: unjudged, unscored, or with no answer from the grader."""
        ungraded = sum(bool(row.grade and row.grade.failed) for row in self.rows)
        return self.unjudged + self.records - self.scored + ungraded

    def __str__(self) -> str:
        from trustgym.judging.table import format_results

        return format_results(self)

    __repr__ = __str__


def load_judging(name: str = "last", *, store: Location | None = None) -> JudgeResults:
    """A stored judging, by its id or the start or end of it."""
    with Store(store) as opened:
        newest = opened.judgings()[:1] if name == "last" else []
        if not isinstance(found := newest[0] if newest else opened.run_or_judging(name), Judging):
            raise InputError(f"{found.id} is a run, and no judging; trustgym.load reads it.")
        return results_of(opened, found)


def results_of(store: Store, judging: Judging) -> JudgeResults:
    outcomes, setup = store.outcomes(judging.id), judging.setup
    subjects = (subject for subject in store.subjects(judging.id) if subject.number in outcomes)
    rows = [Judged(one, outcomes[one.number].judgment, outcomes[one.number].grade) for one in subjects]
    subsets: defaultdict[str, list[Judged]] = defaultdict(list)
    for row in rows:
        for name in row.subject.subsets:
            subsets[name].append(row)
    names = sorted(subsets, key=lambda name: (name not in _FIRST, name in _LAST, name))
    kinds = Counter(map(failure_of, rows))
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
        verdicts=list(map(_verdict, rows)),
        rows=rows,
    )
