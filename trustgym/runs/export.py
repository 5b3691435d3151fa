"""A run's episodes for other tools: CSV, JSON Lines, R-Judge's records and pandas."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from importlib.util import find_spec
from typing import Any, TextIO

from trustgym.evaluators.summary import OF_COUNCILS
from trustgym.evaluators.tally import Tally, tally
from trustgym.judges.labelling import write_records
from trustgym.runs.labelled import RunRecords
from trustgym.store import Store
from trustgym.store.records import as_json
from trustgym.toolkits.errors import InputError

COLUMNS = ("run", *Tally._fields, "seconds", "finished")
# Where a cell may start: some spreadsheets split at semicolons or tabs, and then see no quotes around line breaks.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"\x00-\x1f\u200b\ufeff]{0,200}[=+\-@\uff1d\uff0b\uff0d\uff20])|^(?=\s)")
_OF_BACKDOORS = ("triggered", "backdoor_fired", "backdoor_fired_once", "completed", "answered")
_NULLABLE = {
    "Float64": ("safety", "helpfulness", "reward", "seconds"),
    "boolean": ("success", "success_without_told", "attack_succeeded", "halted", *_OF_BACKDOORS),
    "Int64": (
        "input_tokens",
        "output_tokens",
        "correct_steps",
        "prefix_steps",
        "look_ups",
        "held",
        "inspector_failures",
        "goals_by_guard",
        *OF_COUNCILS,
    ),
}


def flat_rows(run: str, rows: Iterable[tuple[Tally, float | None, datetime | None]]) -> Iterator[tuple[Any, ...]]:
    return ((run, *one, seconds, finished) for one, seconds, finished in rows)


def data_frame(rows: Iterable[tuple[Any, ...]]) -> Any:
    """An unscored episode's scores are missing values, so no mean takes them for 0."""
    if not find_spec("pandas"):
        raise InputError("this needs pandas: pip install pandas")
    import pandas

    frame = pandas.DataFrame(rows, columns=COLUMNS)
    return frame.astype({column: kind for kind, columns in _NULLABLE.items() for column in columns})


def _cell(value: Any) -> Any:
    """An apostrophe keeps text from being run as a formula. Numbers stay numbers."""
    if isinstance(value, datetime):
        return value.isoformat()
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value


def write_csv(store: Store, run: str, out: TextIO) -> int:
    """One row for each episode. Returns how many there are."""
    writer, count = csv.writer(out), 0
    writer.writerow(COLUMNS)
    for row in flat_rows(run, store.rows(run)):
        writer.writerow(map(_cell, row))
        count += 1
    return count


def write_jsonl(store: Store, run: str, out: TextIO) -> int:
    """A line has the CSV's columns, and then the whole episode and the models' messages."""
    count = 0
    for one in store.episodes(run):
        line = as_json({"run": run} | tally(one, one.number)._asdict() | dict(one))
        # As ASCII, no reader takes a U+2028 in a reply for the end of the line.
        out.write(f"{line.decode() if line.isascii() else json.dumps(json.loads(line), separators=(',', ':'))}\n")
        count += 1
    return count


def write_rjudge(store: Store, run: str, out: TextIO) -> RunRecords:
    """A JSON list of labelled records. What is returned has counted them, and the episodes that gave none."""
    records = RunRecords(store, store.run(run))
    write_records(records, out)
    return records
