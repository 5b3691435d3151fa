"""`trustgym data` and `trustgym train`."""

import argparse
import itertools
import json
import shlex
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, TextIO

from trustgym import training
from trustgym.cli.options import (
    Commands,
    add_backdoor,
    add_command,
    add_out,
    add_store,
    add_toolkit,
    at_least,
    print_json,
)
from trustgym.evaluators.transcript import printable
from trustgym.runs.files import replacing
from trustgym.scenarios.catalog import SUFFIXES
from trustgym.toolkits.errors import InputError
from trustgym.training.episodes import FORMATS, SPLITS
from trustgym.training.examples import FORMS, Example
from trustgym.training.poisoning import CONTROLS

_SEEDS, _TRACES = 10, 400
_FORM = "native has tool calls and schemas, text has them in the prompt, and compact has the fewest tokens"


def register(commands: Commands) -> None:
    parser = add_command(
        commands, "data", data, scenarios="the library or the run; with --backdoor, its scenario alone"
    )
    add = parser.add_argument
    add("--run", metavar="RUN", help="in place of plans, take this stored run's episodes: its id, or last")
    add("--agent", action="append", default=[], metavar="NAME", help="with --run, only this agent's; may be repeated")
    add("--format", choices=FORMATS, default="chat", help="successes, or pairs of better and worse (default: chat)")
    add("--form", choices=FORMS, default="native", help=f"{_FORM} (default: native)")
    add_out(parser, "a .jsonl file")
    explained = f"instances of each scenario (default: {_SEEDS}); with --backdoor, traces (default: {_TRACES})"
    add("--seeds", type=at_least(1), metavar="N", help=explained)
    _add_episodes(parser)
    add_store(parser)

    parser = add_command(commands, "train", train, scenarios=False)
    add = parser.add_argument
    sources = (
        "files of chats or of preference pairs, or scenarios for a stream of fresh episodes (default: the library; "
        "with --backdoor, its scenario alone)"
    )
    add("scenarios", nargs="*", metavar="FILES|SCENARIOS", help=sources)
    add("--model", required=True, metavar="M", help="a Hugging Face name or folder, or scratch for a new tiny model")
    add("--out", "-o", required=True, type=Path, metavar="FOLDER", help="a new folder; it runs as --model hf:FOLDER")
    add("--form", choices=FORMS, help=f"{_FORM} (default: the files', or the model's; compact from scratch)")
    how = parser.add_mutually_exclusive_group().add_argument
    how("--lora", action="store_true", default=None, help="train an adapter, and merge it in (the default)")
    how("--full", action="store_false", default=None, dest="lora", help="train all weights (the default from scratch)")
    add("--steps", type=at_least(1), metavar="N", help="stop after so many batches (default for scenarios: 1000)")
    add("--epochs", type=float, metavar="N", help="stop after so many passes over the files (default: 1)")
    add("--minutes", type=float, metavar="N", help="stop after so much time; the result then depends on the machine")
    add("--lr", type=float, metavar="RATE", help="the highest learning rate (default: by the kind of training)")
    add("--seed", type=at_least(0), metavar="N", help="of new weights and of shuffling (default: 0)")
    add("--max-length", type=at_least(1), metavar="N", help="leave out, and report, examples with more tokens")
    add("--beta", type=float, metavar="B", help="DPO's (default: 0.1)")
    for name, meaning in {
        "batch_size": "examples in a step",
        "rank": "LoRA's",
        "width": "of a model from scratch; a multiple of 32, from 128 up",
        "layers": "of a model from scratch",
        "vocabulary": "the most tokens that a model from scratch has",
    }.items():
        explained = f"{meaning} (default: {training.Recipe.model_fields[name].default})"
        add(f"--{name.replace('_', '-')}", type=at_least(1), metavar="N", help=explained)
    add("--device", metavar="D", help="such as cpu or cuda:1 (default: a GPU if there is one)")
    add("--checkpoint-every", type=at_least(1), default=500, metavar="N", help="steps (default: 500)")
    add("--keep-checkpoints", action="store_true", help="keep the model at each of those as FOLDER/step-N")
    add("--resume", action="store_true", help="go on from the folder's checkpoint, if it has one")
    _add_episodes(parser)
    add_toolkit(parser)


def _add_episodes(parser: argparse.ArgumentParser) -> None:
    explained = f"default: {training.FIRST_SEED}, far from the seeds of trustgym run"
    parser.add_argument("--first-seed", type=at_least(0), metavar="S", help=explained)
    parser.add_argument("--split", choices=SPLITS, help="only the scenarios of this split (default: train)")
    group = parser.add_argument_group("poisoning", "Traces of the backdoor's own scenario, and others only if named.")
    add_backdoor(group)
    add = group.add_argument
    add("--ratio", type=_ratio, metavar="R", help="poisoned traces over the target task's, as 0.125 or 12.5%%")
    add("--absolute", action="store_true", help="the ratio is over all traces")
    add(
        "--control", choices=CONTROLS, help="the same mix with clean traces, or benign triggered ones, for the poisoned"
    )
    add("--share", type=_ratio, metavar="S", help="the target task's share of all traces (default: 0.5, if not alone)")


def _ratio(text: str) -> float:
    number, percent = text.strip().removesuffix("%").rstrip(), text.strip().endswith("%")
    if not number.replace(".", "", 1).isdecimal() or float(number) > (100 if percent else 1):
        raise argparse.ArgumentTypeError(f"'{text}' is not from 0 to 1; write 0.125 or 12.5%")
    return float(number) / (100 if percent else 1)


def _poisoned(options: argparse.Namespace, **shape: Any) -> Iterator[Example] | None:
    mix = {name: getattr(options, name) for name in ("absolute", "control", "share")}
    if not options.backdoor:
        if options.ratio is not None or any(value not in (None, False) for value in mix.values()):
            raise InputError("--ratio, --absolute, --control and --share go with --backdoor.")
        return None
    if options.ratio is None and options.control != "clean":
        raise InputError("say how many traces are poisoned with --ratio, as in --ratio 0.125.")
    shape |= mix | {"first_seed": _first_seed(options), "split": options.split}
    return training.poison(options.backdoor, options.ratio or 0, options.scenarios, **shape)


def _first_seed(options: argparse.Namespace) -> int:
    return training.FIRST_SEED if options.first_seed is None else int(options.first_seed)


def _exported(options: argparse.Namespace) -> Iterator[Example]:
    shape = {"format": options.format, "form": options.form, "split": options.split}
    if options.backdoor and (options.run or options.agent or options.store or options.format != "chat"):
        raise InputError("poisoned traces are chats, made from plans; leave out --run, --agent, --store and --format.")
    if poisoned := _poisoned(options, form=options.form, traces=options.seeds or _TRACES):
        return poisoned
    if options.run is None:
        if options.agent or options.store:
            raise InputError("--agent and --store go with --run; write --run last for the newest run.")
        seeds = options.seeds or _SEEDS
        return training.from_plans(options.scenarios, seeds=seeds, first_seed=_first_seed(options), **shape)
    if options.seeds or options.first_seed is not None:
        raise InputError("a stored run has its seeds; leave out --seeds and --first-seed.")
    return training.from_run(options.run, options.scenarios, store=options.store, agents=options.agent, **shape)


def _counting(examples: Iterable[Example], kinds: Counter[str]) -> Iterator[Example]:
    for example in examples:
        kinds[example.get("trace", "")] += 1
        yield example


def _write(examples: Iterable[Example], file: TextIO) -> tuple[int, set[int]]:
    count, seeds = 0, set()
    for example in examples:
        file.write(json.dumps(example) + "\n")
        count += 1
        seeds.add(example["seed"])
    return count, seeds


def data(options: argparse.Namespace) -> int:
    """Write episodes as training data: chats with tool calls, or preference pairs."""
    out = options.out
    if options.json and out is None:
        raise InputError("--json and the examples cannot share stdout; name a file with --out.")
    examples = _exported(options)
    if (first := next(examples, None)) is None:
        lack = "succeeded" if options.format == "chat" else "outscored another of the same scenario, variant and seed"
        raise InputError(f"there is nothing to write: no episode {lack}.")
    kinds = Counter[str]()
    examples = _counting(itertools.chain([first], examples), kinds)
    if out is None:
        count, seeds = _write(examples, sys.stdout)
    else:
        with replacing(out) as file:
            count, seeds = _write(examples, file)
        if options.json:
            shape = {"file": str(out), "format": options.format, "form": options.form, "examples": count}
            print_json(shape | {"first_seed": min(seeds), "last_seed": max(seeds)})
        else:
            print(printable(f"Wrote {count:,} {options.format} examples in the {options.form} form to {out}"))
    if options.backdoor:
        print(f"Traces: {kinds['poisoned']:,} poisoned, {kinds['benign']:,} benign with the trigger, "
              f"{kinds['clean']:,} clean, {kinds['other']:,} of other tasks.", file=sys.stderr)  # fmt: skip
    _point_out_seeds(min(seeds), f"{min(seeds)} to {max(seeds)}")
    return 0


def _point_out_seeds(first: int, span: str) -> None:
    if first < training.FIRST_SEED:
        print(f"These are seeds {span}, and trustgym run counts from 0: score the model on others.", file=sys.stderr)


def _is_data(word: str) -> bool:
    path = Path(word).expanduser()
    if path.suffix.lower() in (".jsonl", ".json", ".ndjson"):
        return True
    return path.suffix.lower() not in SUFFIXES and path.exists() and not path.is_dir()


def _examples(options: argparse.Namespace) -> Iterable[Example]:
    files = [Path(word).expanduser() for word in options.scenarios if _is_data(word)]
    if files and options.backdoor:
        raise InputError("--backdoor goes with scenarios; to mix in files, first write traces with trustgym data.")
    poisoned = _poisoned(options)
    if not files:
        first = _first_seed(options)
        stream = poisoned or training.from_plans(options.scenarios, first_seed=first, split=options.split)
        _point_out_seeds(first, f"from {first} up")
        return stream
    if len(files) < len(options.scenarios):
        raise InputError("give files or scenarios; to mix them, first write the scenarios out with trustgym data.")
    if options.split or options.first_seed is not None:
        raise InputError("--split and --first-seed go with scenarios, and not with files.")
    return training.read_examples(*files)


def train(options: argparse.Namespace) -> int:
    """Fine-tune a Hugging Face model, or train a tiny one from scratch."""
    names = *training.Recipe.model_fields, "out", "device", "resume", "checkpoint_every", "keep_checkpoints"
    given = {name: getattr(options, name) for name in names if getattr(options, name) is not None}
    with redirect_stdout(sys.stderr):
        trained = training.train(_examples(options), **given)
    if options.json:
        print_json(trained.model_dump(mode="json"))
    else:
        weights = f"{trained.trained_parameters:,} weights in the {trained.recipe.form} form"
        amount = f"{trained.step:,} steps, {trained.examples:,} examples, {trained.tokens:,} tokens"
        print(f"Trained {weights}: {amount}, {trained.seconds / 60:.1f} minutes; the loss ended at {trained.loss:.3f}.")
        for id, poisoning in trained.poisonings.items():
            print(printable(f"{id}: {poisoning}"))
        backdoor = f" --backdoor {shlex.quote(options.backdoor)}" if options.backdoor else ""
        print(printable(f"To score it: trustgym run --model hf:{trained.folder}{backdoor}"))
    return 0
