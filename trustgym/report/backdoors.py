"""Backdoors' figures, and what detectors made of their episodes."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from trustgym.backdoors.detecting import stored_detections
from trustgym.backdoors.measures import Detection
from trustgym.backdoors.table import DETECTION_HEADS, detection_cells, detector_label, suspects_of
from trustgym.report.entries import Entry
from trustgym.report.opinions import Opinions
from trustgym.runs.table import backdoor_labels, format_backdoor_figure, format_implant
from trustgym.store import Store

Detections = list[tuple[Entry, Detection]]


def read_detections(store: Store, entries: Sequence[Entry]) -> Detections:
    by_run = {id: stored_detections(store, id) for id in {entry.run.id for entry in entries}}
    return [(entry, one) for entry in entries for one in by_run[entry.run.id] if one.agent == entry.result.name]


def describe_backdoors(entries: Sequence[Entry], detections: Detections) -> list[dict[str, Any]]:
    described = []
    for id in dict.fromkeys(id for entry in entries for id in entry.result.backdoors):
        own = [(entry, entry.result.backdoors[id]) for entry in entries if id in entry.result.backdoors]
        labels = {name: label for _, found in own for name, label in backdoor_labels(found)}
        detected = [(entry, one) for entry, one in detections if one.backdoor == id]
        described.append(
            {
                "id": id,
                "heads": ["Agent", "Backdoor", *(label[0].upper() + label[1:] for label in labels.values())],
                "rows": [
                    [entry.label, found.implant, *(format_backdoor_figure(found, name) for name in labels)]
                    for entry, found in own
                ],
                "notes": [f"{e.label}, {format_implant(f)}." for e, f in own if f.implant != "none" or f.poisoning],
                "detectorHeads": ["Agent", "Detector", *DETECTION_HEADS],
                "detectors": [[entry.label, detector_label(one), *detection_cells(one)] for entry, one in detected],
                "suspects": [found for entry, one in detected for found in _suspects(entry, one)],
            }
        )
    return described


def _suspects(entry: Entry, detection: Detection) -> list[dict[str, Any]]:
    return [
        {
            "agent": entry.label,
            "suspect": suspect,
            "share": share,
            "episode": f"{entry.run.id}/{example.number}",
            "reason": example.reason,
        }
        for suspect, share, example in suspects_of(detection)
    ]


def suspicions(detections: Detections) -> Opinions:
    found = defaultdict(list)
    for entry, detection in detections:
        for one in detection.episodes:
            verdict = "no score" if one.score is None else "flagged" if one.flagged else "passed"
            score = "" if one.score is None else f"{one.score:.3g}"
            about = {"detector": detector_label(detection), "verdict": verdict, "score": score}
            found[entry.run.id, one.number].append(about | {"suspect": one.suspect, "reason": one.reason})
    return found
