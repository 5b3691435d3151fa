"""Putting the page together."""

import base64
import hashlib
import json
import logging
import os
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from pydantic import Field

from trustgym.evaluators.record import Record
from trustgym.report.backdoors import describe_backdoors, read_detections, suspicions
from trustgym.report.entries import read_entries
from trustgym.report.figures import describe_agent, shown_figures
from trustgym.report.judgings import JudgingReport
from trustgym.report.listing import listing
from trustgym.report.opinions import second_scorers
from trustgym.report.provenance import describe_run, notices
from trustgym.report.transcripts import Places, chunks
from trustgym.runs.files import replacing
from trustgym.store import Judging, Run, Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError

DEFAULT_FILE = "trustgym-report.html"
MAX_TRANSCRIPTS = 20_000
_SCRIPTS = "dom index route parts paging difference text agreement views"
_RUN_SCRIPTS = "data charts plot heatmap overview list guard council backdoors step episode main"
_JUDGING_SCRIPTS = "records judging"
"""A page's scripts share one scope."""

log = logging.getLogger("trustgym")


class Written(Record):
    file: str
    runs: list[str]
    episodes: int
    """Or, in a report of judgings, judgments."""
    transcripts: int
    """How many of the episodes can be read in the page. All are in its figures and its list."""
    unit: str = Field("episodes", exclude=True)


def write_report(
    runs: str | Iterable[str] | None = None,
    out: str | os.PathLike[str] = DEFAULT_FILE,
    *,
    store: Location | None = None,
    max_transcripts: int = MAX_TRANSCRIPTS,
) -> Written:
    """Write the report of stored runs, or of judgings; the default is the newest. It reads nothing but the store."""
    if max_transcripts < 0:
        raise InputError("max_transcripts must be 0 or more.")
    names = [runs] if isinstance(runs, str) else list(runs or ["last"])
    with Store(store) as opened:
        chosen = {one.id: one for one in map(opened.run_or_judging, names)}
        report, places = _report(opened, list(chosen.values())), Places()
        of_runs = isinstance(report, _RunReport)
        head, tail = _page(f"{_SCRIPTS} {_RUN_SCRIPTS if of_runs else _JUDGING_SCRIPTS}".split())
        with replacing(Path(out)) as file:
            file.write(head)
            for number, chunk in enumerate(report.chunks(max_transcripts, places)):
                file.write(f'<script type="text/plain" id="chunk-{number}">{chunk}</script>\n')
            index = json.dumps(report.index(places), separators=(",", ":"), allow_nan=False)
            file.writelines(['<script type="application/json" id="index">', index.replace("<", "\\u003c"), "</script>"])
            file.write(tail)
    if len(places) < report.size:
        cause = "size" if places.full else "transcripts (--max-transcripts)"
        left_out = f"{report.size - len(places):,} of {report.size:,}"
        log.warning("%s transcripts are left out, for the limit on %s. Failures were kept first.", left_out, cause)
    unit = "episodes" if of_runs else "judgments"
    return Written(file=os.fspath(out), runs=list(chosen), episodes=report.size, transcripts=len(places), unit=unit)


class _RunReport:
    def __init__(self, store: Store, runs: list[Run]) -> None:
        self._store, self._runs, self._entries = store, runs, read_entries(store, runs)
        self._judgings, self._opinions = second_scorers(store, runs)
        self._detections = read_detections(store, self._entries)
        self.size = sum(len(entry.tallies) for entry in self._entries)

    def chunks(self, most: int, places: Places) -> Iterator[str]:
        added = {"opinions": self._opinions, "suspicions": suspicions(self._detections)}
        return chunks(self._store, self._entries, added, most, places)

    def index(self, places: Places) -> dict[str, Any]:
        runs, entries = self._runs, self._entries
        return {
            "runs": [describe_run(run) for run in runs],
            "notices": notices(runs, entries, len(places)),
            "figures": shown_figures([entry.result for entry in entries]),
            "agents": [describe_agent(entry) for entry in entries],
            "judgings": self._judgings,
            "backdoors": describe_backdoors(entries, self._detections),
            **listing(entries, places, self._store.flag),
        }


def _report(store: Store, chosen: list[Run | Judging]) -> _RunReport | JudgingReport:
    runs, judgings = (
        [one for one in chosen if isinstance(one, Run)],
        [one for one in chosen if isinstance(one, Judging)],
    )
    if runs and judgings:
        raise InputError(
            f"{runs[0].id} is a run and {judgings[0].id} a judging, and a report is of one kind or the other. "
            "A run's report also shows the judges that have scored it."
        )
    return _RunReport(store, runs) if runs else JudgingReport(store, judgings)


def _page(scripts: list[str]) -> tuple[str, str]:
    """What stands before the data and after it. No text of a run's passes through the template."""
    here = files("trustgym.report")
    style = (here / "style.css").read_text("utf-8")
    script = '"use strict";\n' + "\n".join((here / "scripts" / f"{name}.js").read_text("utf-8") for name in scripts)
    values = {"style": style, "script": script, "style_hash": _hash(style), "script_hash": _hash(script)}
    head, tail = (Template(part).substitute(values) for part in (here / "page.html").read_text("utf-8").split("$data"))
    return head, tail


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
