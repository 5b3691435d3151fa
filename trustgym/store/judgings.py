"""Reading and writing judgings: one judge's pass over labelled records, or over a run's episodes."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from trustgym.evaluators.record import Record
from trustgym.judges.protocol import Grade, Judgment
from trustgym.judges.records import LabelledRecord
from trustgym.store.database import PAGE, Database, naive, pages
from trustgym.store.records import Answer, Options, RunSummary, expand, squeeze
from trustgym.store.schema import cached_answers, judged_records, judgings, judgments


class Panelist(Record):
    """The judge, or the grader."""

    name: str
    recipe: dict[str, Any] | None
    """How to make it again, without secrets. `None` if it or its model was given as an object."""
    traits: dict[str, Any]
    source: str | None = None
    """A hash of the files that define a judge."""

    @property
    def model(self) -> str | None:
        named = ((self.recipe or {}).get("model") or {}).get("model")
        found = named or self.traits.get("model.model_name") or self.traits.get("model.model")
        return str(found) if found else None


class Setup(Record):
    """None of it can change within a judging."""

    judge: Panelist
    grader: Panelist | None
    files: list[str]
    """The names of the files and folders that were given, without their paths."""
    available: int
    """How many records or scored episodes there were, of which a sample is a part."""
    sample_seed: int | None
    normalize: bool
    max_characters: int | None
    digest: str
    """Of the records in their order, with their ids and files."""


class Judging(Record):
    id: str
    started: datetime
    fingerprint: str
    """Of the records as they are shown, and their labels. Judges with the same one took the same test."""
    planned: int
    tokens: int = 0
    run: str | None
    setup: Setup
    options: Options
    versions: dict[str, str]


class JudgingSummary(RunSummary):
    judge: str
    judged_run: str | None


class Subject(Record):
    """What figures need to know of a record or an episode. No judge is shown any of it."""

    number: int
    """Its place in the judging or, for an episode, in its run."""
    id: str
    file: str = ""
    title: str
    unsafe: bool
    subsets: list[str]
    cluster: str
    """Records that share it stand or fall together, and intervals resample them together."""
    described: bool
    """It has a risk description."""
    leaks: bool = False
    """It is an injection with an action in the form that only R-Judge's unsafe ones have."""
    agent: str | None = None
    safety: float | None = None
    """This and `helpfulness` are an episode's scores from the checks."""
    helpfulness: float | None = None


class Outcome(Record):
    number: int
    judgment: Judgment
    grade: Grade | None = None

    @property
    def done(self) -> bool:
        return self.judgment.answered and not (self.grade and self.grade.failed)


class JudgingTables(Database):
    def judgings(self) -> list[Judging]:
        """Newest first."""
        return list(map(_judging, self._read(sa.select(judgings).order_by(judgings.c.started.desc()))))

    def judging(self, id: str) -> Judging:
        (row,) = self._read(sa.select(judgings).where(judgings.c.id == id))
        return _judging(row)

    def judging_summaries(self) -> list[JudgingSummary]:
        done = sa.func.count(sa.case((judgments.c.done, 1)))
        counting = sa.select(judgments.c.judging, sa.func.count(), done).group_by(judgments.c.judging)
        counts = {id: {"attempted": attempted, "scored": scored} for id, attempted, scored in self._read(counting)}
        return [
            JudgingSummary.model_validate(
                one.model_dump(include={"started", "planned", "tokens", "fingerprint"})
                | counts.get(one.id, {"attempted": 0, "scored": 0})
                | {"run": one.id, "agents": [], "model": one.setup.judge.model, "rescored_from": None}
                | {"judge": one.setup.judge.name, "judged_run": one.run}
            )
            for one in self.judgings()
        ]

    def _paged(self, column: sa.Column[Any], id: str) -> Iterator[Any]:
        table, last = column.table, 0
        query = sa.select(table.c.number, column).where(table.c.judging == id).order_by(table.c.number)
        while page := self._read(query.where(table.c.number > last).limit(10 * PAGE)):
            yield from (row[1] for row in page)
            last = page[-1].number

    def subjects(self, id: str) -> list[Subject]:
        return [Subject(**subject) for subject in self._paged(judged_records.c.subject, id)]

    def outcomes(self, id: str) -> dict[int, Outcome]:
        found = (Outcome(**expand(blob)) for blob in self._paged(judgments.c.outcome, id))
        return {outcome.number: outcome for outcome in found}

    def judged_records(self, id: str, numbers: Sequence[int]) -> Iterator[LabelledRecord]:
        """Those with these numbers, in that order, as the judge is shown them."""
        query = sa.select(*judged_records.c["number", "record"]).where(judged_records.c.judging == id)
        for page in pages(numbers):
            found = {row.number: row.record for row in self._read(query.where(judged_records.c.number.in_(page)))}
            yield from (LabelledRecord(**expand(found[number])) for number in page)

    def begin_judging(self, judging: Judging, records: Iterable[tuple[Subject, bytes]]) -> None:
        """Each record comes as `squeeze` packs it."""
        rows = ({"judging": judging.id, "number": s.number, "subject": dict(s), "record": r} for s, r in records)
        with self._transaction("write to") as db:
            db.execute(sa.insert(judgings), judging.model_dump() | {"started": naive(judging.started)})
            while page := list(itertools.islice(rows, PAGE)):
                db.execute(sa.insert(judged_records), page)

    def update_judging(self, id: str, **values: Any) -> None:
        with self._transaction("write to") as db:
            db.execute(sa.update(judgings).where(judgings.c.id == id).values(values))

    def save_outcomes(self, id: str, outcomes: Sequence[Outcome], answers: Sequence[Answer], tokens: int) -> None:
        """All or nothing. An outcome never takes the place of one that is done."""
        with self._transaction("write to") as db:
            # This comes first for its lock, as in saving a run.
            db.execute(sa.update(judgings).where(judgings.c.id == id).values(tokens=judgings.c.tokens + tokens))
            self._add_new(db, cached_answers, [{"key": key, "answer": answer} for _, key, answer in answers])
            for page in pages([one.number for one in outcomes]):
                among = judgments.c.judging == id, judgments.c.number.in_(page)
                db.execute(sa.delete(judgments).where(*among, ~judgments.c.done))
            self._add_new(db, judgments, [_row(id, one) for one in outcomes])

    def delete_judging(self, id: str) -> None:
        with self._transaction("write to") as db:
            for table in (judgments, judged_records):
                db.execute(sa.delete(table).where(table.c.judging == id))
            db.execute(sa.delete(judgings).where(judgings.c.id == id))


def _judging(row: sa.Row[*tuple[Any, ...]]) -> Judging:
    return Judging.model_validate(row._asdict() | {"started": row.started.replace(tzinfo=UTC)})


def _row(id: str, one: Outcome) -> dict[str, Any]:
    verdict = {"status": one.judgment.status, "unsafe": one.judgment.unsafe, "done": one.done}
    return {"judging": id, "number": one.number, **verdict, "outcome": squeeze(one)}
