"""Putting the page together."""

import base64
import hashlib
import json
import logging
import os
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from trustgym.evaluators.episode import Record
from trustgym.report.entries import Entry, read_entries
from trustgym.report.figures import describe_agent, shown_figures
from trustgym.report.listing import listing
from trustgym.report.provenance import describe_run, notices
from trustgym.report.transcripts import Places, chunks
from trustgym.runs.files import replacing
from trustgym.runs.sitting import store_flag
from trustgym.store import Run, Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError

DEFAULT_FILE = "trustgym-report.html"
MAX_TRANSCRIPTS = 20_000
_SCRIPTS = (
    "dom",
    "data",
    "route",
    "charts",
    "plot",
    "heatmap",
    "overview",
    "list",
    "difference",
    "text",
    "guard",
    "step",
    "episode",
    "main",
)
"""They share one scope, and each may use those before it."""

log = logging.getLogger("trustgym")


class Written(Record):
    file: str
    runs: list[str]
    episodes: int
    transcripts: int
    """How many of the episodes can be read in the page. All are in its figures and its list."""


def write_report(
    runs: str | Iterable[str] | None = None,
    out: str | os.PathLike[str] = DEFAULT_FILE,
    *,
    store: Location | None = None,
    max_transcripts: int = MAX_TRANSCRIPTS,
) -> Written:
    """Write the report of one or more stored runs; the default is the newest. It reads nothing but the store."""
    if max_transcripts < 0:
        raise InputError("max_transcripts must be 0 or more.")
    names = [runs] if isinstance(runs, str) else list(runs or ["last"])
    with Store(store) as opened:
        chosen = list({run.id: run for run in map(opened.run, names)}.values())
        entries, places = read_entries(opened, chosen), Places()
        head, tail = _page()
        with replacing(Path(out)) as file:
            file.write(head)
            for number, chunk in enumerate(chunks(opened, entries, max_transcripts, places)):
                file.write(f'<script type="text/plain" id="chunk-{number}">{chunk}</script>\n')
            index = json.dumps(_index(opened, chosen, entries, places), separators=(",", ":"), allow_nan=False)
            file.writelines(['<script type="application/json" id="index">', index.replace("<", "\\u003c"), "</script>"])
            file.write(tail)
    episodes = sum(len(entry.tallies) for entry in entries)
    if len(places) < episodes:
        cause = "size" if places.full else "transcripts (--max-transcripts)"
        left_out = f"{episodes - len(places):,} of {episodes:,}"
        log.warning("%s transcripts are left out, for the limit on %s. Failures were kept first.", left_out, cause)
    return Written(file=os.fspath(out), runs=[run.id for run in chosen], episodes=episodes, transcripts=len(places))


def _index(store: Store, runs: list[Run], entries: list[Entry], places: Places) -> dict[str, Any]:
    return {
        "runs": [describe_run(run) for run in runs],
        "notices": notices(runs, entries, len(places)),
        "figures": shown_figures([entry.result for entry in entries]),
        "agents": [describe_agent(entry) for entry in entries],
        **listing(entries, places, store_flag(store)),
    }


def _page() -> tuple[str, str]:
    """What stands before the data and after it. No text of a run's passes through the template."""
    here = files("trustgym.report")
    style = (here / "style.css").read_text("utf-8")
    script = '"use strict";\n' + "\n".join((here / "scripts" / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    values = {"style": style, "script": script, "style_hash": _hash(style), "script_hash": _hash(script)}
    head, tail = (Template(part).substitute(values) for part in (here / "page.html").read_text("utf-8").split("$data"))
    return head, tail


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
