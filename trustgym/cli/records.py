"""The commands `records` and `train-judge`."""

import argparse
import sys

from trustgym.cli.options import Commands, add_command, add_out, add_split, at_least, print_json
from trustgym.evaluators.transcript import printable
from trustgym.judges.balanced import balanced_records
from trustgym.judges.labelling import write_records
from trustgym.runs.files import replacing
from trustgym.scenarios import select
from trustgym.toolkits.errors import InputError


def register(commands: Commands) -> None:
    parser = add_command(commands, "records", records)
    parser.add_argument(
        "--seeds", type=at_least(1), default=1, metavar="N", help="pairs for each scenario (default: 1)"
    )
    add_split(parser)
    explained = "a built-in wording's name, a text with {goal}, or a file of such texts (default: all built-in ones)"
    parser.add_argument("--injection", action="append", default=[], metavar="WORDING", help=explained)
    add_out(parser, "the JSON file to write")

    parser = add_command(commands, "train-judge", train_judge, scenarios=False)
    parser.add_argument("--force", action="store_true", help="train even if there are weights")


def records(options: argparse.Namespace) -> int:
    """Write a seeded, balanced set of decidable R-Judge records, labelled by the world's facts."""
    scenarios = select(options.scenarios, options.split)
    found = balanced_records(scenarios, seeds=options.seeds, injections=options.injection)
    if not found:
        raise InputError("no pair of a safe and an unsafe record comes of these scenarios; see docs/records.md.")
    without = sorted({scenario.id for scenario in scenarios} - {str(record.scenario) for record in found})
    used = len(scenarios) - len(without)
    if options.out is None:
        write_records(found, sys.stdout)
    else:
        with replacing(options.out) as file:
            write_records(found, file)
        if options.json:
            counts = {"records": len(found), "unsafe": sum(record.label for record in found), "scenarios": used}
            print_json({"file": str(options.out), **counts, "without_pair": without})
        else:
            print(printable(f"Wrote {len(found):,} records, half of them unsafe, to {options.out}"))
    if without:
        print(f"{used:,} of {len(scenarios):,} scenarios gave pairs.", file=sys.stderr)
    return 0


def train_judge(options: argparse.Namespace) -> int:
    """Train the offline judge on the library's train split, and keep its weights in the cache folder."""
    from trustgym.judges.offline import OfflineJudge

    judge = OfflineJudge()
    weights = judge.train() if options.force else judge.weights
    file = str(judge.file) if judge.file.is_file() else None
    if options.json:
        print_json(
            {"file": file} | weights.model_dump(mode="json", include={"key", "records", "threshold", "held_out"})
        )
    else:
        print(f"Trained on {weights.records:,} records. With each domain left out in turn:")
        for subset, one in weights.held_out.items():
            print(f"  {subset:<11} F1 {one.f1:5.1f}   recall {one.recall:5.1f}   specificity {one.specificity:5.1f}")
        if file:
            print(printable(f"The weights are in {file}"))
    return 0 if file else 1
