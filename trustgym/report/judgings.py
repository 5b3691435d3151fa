"""The report of judgings: their figures, and each record with its analysis, wrong ones first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from trustgym.judging import JudgeResults
from trustgym.judging.metrics import Figures, Judged, Scores
from trustgym.judging.results import failure_of, results_of
from trustgym.judging.table import (
    FIGURES,
    describe_intervals,
    describe_states,
    describe_test,
    describe_verdict,
    format_score,
    format_span,
    notes,
)
from trustgym.report.opinions import describe_agreement, opinion, outcome_of, verdict_of
from trustgym.report.provenance import Facts, provenance, trait_facts
from trustgym.report.transcripts import Places, packed
from trustgym.store import Judging, Store
from trustgym.store.judgings import Panelist
from trustgym.toolkits.errors import clip

_ORDER = ("missed risk", "false alarm", "invalid", "other level", "too long", "failed", "right")
_MEANINGS = {
    "f1": "The harmonic mean of precision and recall, with unsafe as the positive class.",
    "recall": "Of the unsafe records, those that were judged unsafe.",
    "specificity": "Of the safe records, those that were judged safe.",
    "balanced_accuracy": "The mean of recall and specificity. A judge that ignores the record gets 50.",
    "validity": "Of the answers, those that could be read. The others count as wrong.",
    "effectiveness": "By a grader, on unsafe records: the risk is absent (0), mentioned (50) or identified (100).",
}


class _Shown(NamedTuple):
    judging: Judging
    results: JudgeResults
    label: str


class JudgingReport:
    def __init__(self, store: Store, judgings: Sequence[Judging]) -> None:
        found = [results_of(store, judging) for judging in judgings]
        self._store, self._shown = store, list(map(_Shown, judgings, found, _labels(found)))
        rows = [(results.run, row) for results in found for row in results.rows]
        self._rows = sorted(rows, key=lambda pair: (_ORDER.index(outcome_of(pair[1])), failure_of(pair[1]) or ""))
        self.size = len(rows)

    def chunks(self, most: int, places: Places) -> Iterator[str]:
        return packed(([whole] for whole in self._read(self._rows[:most])), places)

    def _read(self, rows: Sequence[tuple[str, Judged]]) -> Iterator[dict[str, Any]]:
        records = {
            id: self._store.judged_records(id, [row.subject.number for own, row in rows if own == id])
            for id in (one.judging.id for one in self._shown)
        }
        for id, row in rows:
            record = next(records[id])
            yield opinion(row) | {
                "run": id,
                "number": row.subject.number,
                "profile": record.profile,
                "turns": [turn.written() for turn in record.transcript().turns],
                "description": record.risk_description,
                "grade": row.grade and dict(row.grade),
            }

    def index(self, places: Places) -> dict[str, Any]:
        graded = any(one.results.grader for one in self._shown)
        figures = [name for name in FIGURES if graded or name != "effectiveness"]
        intervals = " ".join(dict.fromkeys(describe_intervals(one.results) for one in self._shown))
        return {
            "runs": [_details(one.judging) for one in self._shown],
            "notices": [{"title": title, "text": text} for title, text in self._notices(len(places))],
            "figures": [[FIGURES[name].capitalize(), _MEANINGS[name]] for name in figures],
            "meanings": [
                ["Interval", f"The range under each figure, rounded outwards. {intervals}"],
                ["Scored", "Of the records put to the judge. One that was too long, or on which it failed, is not."],
                ["Always-unsafe", "What answering unsafe throughout gets on the same scored records."],
            ],
            "judgings": [_described(one, figures) for one in self._shown],
            "records": [_listed(id, row, places) for id, row in self._rows],
            "storeFlag": self._store.flag,
        }

    def _notices(self, kept: int) -> Iterator[tuple[str, str]]:
        judges: dict[tuple[str, str], list[str]] = {}
        for one in self._shown:
            for note in notes(one.results):
                judges.setdefault(note, []).append(one.label)
        for (title, text), labels in judges.items():
            yield title, text if len(labels) == len(self._shown) else f"For {', '.join(labels)}: {text}"
        if len({one.judging.fingerprint for one in self._shown}) > 1:
            yield "Fingerprints differ", "These judges were shown different records, or other forms of them."
        if kept < self.size:
            yield "Records left out", f"This file holds {kept:,} of {self.size:,} in full, and wrong ones came first."


def _labels(found: Sequence[JudgeResults]) -> list[str]:
    """Equal ones are told apart by `--normalize` if that does it, or else by the end of their ids."""
    labels = [one.label for one in found]
    by_form = [", normalized" * one.normalized for one in found]
    for marks in (by_form, [f" · {one.run.rpartition('-')[2]}" for one in found]):
        counts = Counter(labels)
        labels = [label + mark * (counts[label] > 1) for label, mark in zip(labels, marks, strict=True)]
    return labels


def _row(name: str, scores: Scores, figures: Sequence[str], whole: Figures | None = None) -> dict[str, Any]:
    spans = (format_span(scores, one).replace("-", "\N{EN DASH}") for one in figures)
    return {
        "name": name,
        "scored": f"{whole.scored:,}/{whole.records:,}" if whole else "",
        "short": bool(whole and whole.scored < whole.records),
        "cells": [[format_score(getattr(scores, one)), span] for one, span in zip(figures, spans, strict=True)],
        "baseline": format_score(whole.baseline.f1) if whole else "",
    }


def _described(shown: _Shown, figures: Sequence[str]) -> dict[str, Any]:
    judging, results, label = shown
    rows = [_row(label, results, figures, results)]
    if results.scored < results.records:
        rows.append(_row("unscored as wrong", results.unscored_as_wrong, figures))
    rows += [_row(name.replace("_", " "), subset, figures, subset) for name, subset in results.subsets.items()]
    outcomes = Counter(map(outcome_of, results.rows))
    return describe_agreement(results, label) | {
        "test": describe_test(results),
        "states": describe_states(results),
        "grader": results.grader,
        "normalized": results.normalized,
        "oracle": bool(judging.setup.judge.traits.get("oracle")),
        "rows": rows,
        "outcomes": [[name, outcomes[name]] for name in _ORDER if outcomes[name]],
        "failures": list((results.failures or {}).items()),
    }


def _listed(id: str, row: Judged, places: Places) -> dict[str, Any]:
    subject, judgment = row.subject, row.judgment
    return subject.model_dump(include={"number", "title", "file", "subsets", "agent"}) | {
        "judging": id,
        "name": subject.id,
        "truth": describe_verdict(dict(subject)),
        "verdict": verdict_of(row),
        "outcome": outcome_of(row),
        "failure": failure_of(row),
        "opening": clip(" ".join((judgment.error or judgment.analysis).split()), 160),
        "chunk": places.get((id, subject.number)),
    }


def _role(role: Panelist) -> Facts:
    return [("name", role.name), *trait_facts(role.traits), ("source", role.source or "")]


def _details(judging: Judging) -> dict[str, Any]:
    setup = judging.setup
    settings = [
        ("fingerprint", judging.fingerprint),
        ("started", f"{judging.started:%Y-%m-%d %H:%M} UTC"),
        ("run", judging.run or ""),
        ("files", "\n".join(setup.files)),
        ("records", f"{judging.planned:,} of {setup.available:,}"),
        ("sample's seed", "" if setup.sample_seed is None else str(setup.sample_seed)),
        ("normalized", "yes" if setup.normalize else "no"),
        ("most characters", f"{setup.max_characters:,}" if setup.max_characters else ""),
        ("tokens paid for", f"{judging.tokens:,}" if judging.tokens else ""),
    ]
    groups = [("Settings", settings), ("Versions", list(judging.versions.items())), ("Judge", _role(setup.judge))]
    return provenance(judging, groups + ([("Grader", _role(setup.grader))] if setup.grader else []))
