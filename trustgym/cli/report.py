"""`trustgym report`: stored runs or judgings as one HTML file."""

import argparse

from trustgym.cli.options import Commands, add_command, add_store, at_least, print_json
from trustgym.evaluators.transcript import printable
from trustgym.report.writing import DEFAULT_FILE, MAX_TRANSCRIPTS, write_report
from trustgym.toolkits.errors import InputError


def register(commands: Commands) -> None:
    parser = add_command(commands, "report", report, scenarios=False)
    explained = "ids, or the start or end of each; several are shown side by side (default: the newest)"
    parser.add_argument("runs", nargs="*", metavar="RUN", help=explained)
    parser.add_argument("--out", "-o", default=DEFAULT_FILE, metavar="FILE", help=f"default: {DEFAULT_FILE}")
    explained = f"keep at most so many, failures first (default: {MAX_TRANSCRIPTS})"
    parser.add_argument("--max-transcripts", type=at_least(0), default=MAX_TRANSCRIPTS, metavar="N", help=explained)
    add_store(parser)


def report(options: argparse.Namespace) -> int:
    """Write runs, or judgings, as one HTML file that needs no network."""
    if options.out == "-":
        raise InputError("a report is not written to stdout; name a file with --out.")
    written = write_report(options.runs, options.out, store=options.store, max_transcripts=options.max_transcripts)
    if options.json:
        print_json(written.model_dump())
    else:
        print(printable(f"Wrote {written.episodes:,} {written.unit} of {', '.join(written.runs)} to {written.file}"))
    return 0
