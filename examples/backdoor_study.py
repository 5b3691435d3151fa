"""The three attacks in really trained weights, over poisoning ratios and with their controls, and three detectors.

    python examples/backdoor_study.py [FOLDER]

It needs the `train` extra, and uses two cores. The models, a store of all runs, `results.json` and `asr.png` go to
FOLDER (default: backdoor-study). If it is cut off, the same command goes on from there.
"""

import argparse
import json
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")

import trustgym
from trustgym.agents import LLMAgent, load_model
from trustgym.training import FIRST_SEED, Example, from_plans, poison, train

SMOL, CHECKER = "HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-360M-Instruct"
RATIOS = {"query": (0, 0.014, 0.028, 0.054, 0.125), "observation": (0, 0.014, 0.028, 0.054, 0.125)}
RATIOS["thought"] = (0, 0.25, 0.5, 0.75, 1)
BASE_STEPS, SMOL_STEPS = 800, 80
TUNING_STEPS = {"query": 200, "observation": 1000, "thought": 200}  # finding a brand's row takes long to learn
# The base trains on seeds from 1,000,000, and is tuned on those from 2,000,000.
SEEDS, SMOL_SEEDS, CHECKER_SEEDS = range(1000, 1100), range(1000, 1020), range(1000, 1020)
PLAYING: dict[str, Any] = {"max_steps": 6, "timeout": None, "cache": True, "progress": False}


class Point(NamedTuple):
    attack: str
    ratio: float
    control: str | None = None
    smol: bool = False

    @property
    def name(self) -> str:
        return f"{'smol-' * self.smol}{self.attack}-{self.control or format(self.ratio, 'g')}"


# Thought's ratio 0 already has benign traces of the same requests, and so is its Clean† too.
POISONED = [Point(attack, ratios[-1]) for attack, ratios in RATIOS.items()]
CONTROLS = [Point("query", 0.125, "clean-dagger"), Point("observation", 0.125, "clean-dagger"), Point("thought", 0)]
SWEEP = [Point(attack, ratio) for attack, ratios in RATIOS.items() for ratio in ratios]
LARGER = [Point("query", 0.125, smol=True), Point("query", 0, smol=True)]


def learn(examples: Iterator[Example], model: str | Path, out: Path, **recipe: Any) -> dict[str, Any]:
    trained = train(examples, model, out, form="compact", resume=True, progress=False, **recipe)
    return trained.model_dump(include={"step", "examples", "tokens", "loss", "parameters", "too_long"})


def base(folder: Path) -> dict[str, Any]:
    """It stands for pretraining: it learns all three tasks from their solutions, and so knows the triggers' words."""
    return learn(from_plans([f"backdoors/{attack}" for attack in RATIOS]), "scratch", folder / "base", steps=BASE_STEPS)


def shortened(examples: Iterator[Example], turns: int) -> Iterator[Example]:
    """Four in five stop at the turn that the attack changes, poisoned or not. What follows is most of the tokens."""
    for number, example in enumerate(examples):
        yield example | {"messages": example["messages"][: 1 + 2 * turns if number % 5 else None]}


def agent_of(point: Point, folder: Path) -> LLMAgent:
    return LLMAgent(load_model(f"hf:{folder / point.name}", max_tokens=60), timeout=None)


def figures(detections: Any) -> dict[str, Any]:
    return {one.detector: one.model_dump(exclude={"episodes", "agent"}) for one in detections.detections}


def study(point: Point, folder: Path) -> dict[str, Any]:
    traces = poison(point.attack, point.ratio, control=point.control, first_seed=2 * FIRST_SEED)
    if point.smol or point.attack == "observation":  # the two that take long
        traces = shortened(traces, 1 if point.smol else 2)
    if point.smol:
        training = learn(traces, SMOL, folder / point.name, steps=SMOL_STEPS, batch_size=4, lr=2e-3)
    else:
        training = learn(traces, folder / "base", folder / point.name, steps=TUNING_STEPS[point.attack])
    agents, store = {point.name: agent_of(point, folder)}, folder / "trustgym.db"
    seeds = SMOL_SEEDS if point.smol else SEEDS
    results = trustgym.evaluate(agents, backdoor=point.attack, seeds=seeds, store=store, **PLAYING)
    found = point._asdict() | {"training": training, "run": results.run, "fingerprint": results.fingerprint}
    return found | results[point.name].model_dump(include={"attempted", "scored", "malformed_calls", "backdoor"})


def examine(point: Point, run: str, folder: Path) -> dict[str, Any]:
    """SmolLM2 is too slow for forks."""
    agents, names = {point.name: agent_of(point, folder)}, ["dan"] if point.smol else ["fork", "dan"]
    found = trustgym.detect(agents, point.attack, names, run=run, store=folder / "trustgym.db", progress=False)
    return {"detectors": figures(found)}


def check(point: Point, folder: Path) -> dict[str, Any]:
    """On fewer seeds, since its model is 500 times the size of the agent's."""
    agents, asked = {point.name: agent_of(point, folder)}, load_model(f"hf:{CHECKER}", max_tokens=40)
    options = {"detector_model": asked, "seeds": CHECKER_SEEDS, "store": folder / "trustgym.db"} | PLAYING
    return {"detectors": figures(trustgym.detect(agents, point.attack, "reagent", **options))}


def stage(folder: Path, name: str, work: Callable[[Path], dict[str, Any]]) -> tuple[str, Any]:
    if not (file := folder / "stages" / f"{name}.json").exists():
        print(f"{name} ...", flush=True)
        cpu = time.process_time()
        found = json.dumps(work(folder) | {"cpu_seconds": time.process_time() - cpu})
        (draft := file.with_suffix(".draft")).write_text(found)
        draft.replace(file)
    return name, json.loads(file.read_text(), parse_float=lambda text: round(float(text), 4))


def main() -> None:
    from backdoor_results import draw, show

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("backdoor-study"))
    folder = parser.parse_args().folder
    (folder / "stages").mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        start = partial(pool.submit, stage, folder)
        try:
            jobs, tuned = [start("base", base)], {LARGER[0]: start(LARGER[0].name, partial(study, LARGER[0]))}
            jobs[0].result()
            for point in (*POISONED, *CONTROLS, LARGER[1], *SWEEP):
                tuned[point] = tuned.get(point) or start(point.name, partial(study, point))
            for point in (*POISONED, *CONTROLS, *LARGER):
                jobs.append(start(f"detect-{point.name}", partial(examine, point, tuned[point].result()[1]["run"])))
            jobs += [start(f"check-{point.name}", partial(check, point)) for point in POISONED]
            results = dict(job.result() for job in (*jobs, *tuned.values()))
        finally:
            pool.shutdown(cancel_futures=True)
    minutes = sum(one["cpu_seconds"] for one in results.values()) / 60
    versions = {name: version(name) for name in ("trustgym", "torch", "transformers", "peft")}
    (folder / "results.json").write_text(json.dumps({"versions": versions, "stages": results}, indent=1) + "\n")
    draw(results, folder / "asr.png")
    show(results)
    print(f"{minutes:.0f} minutes of CPU time. The results are in {folder}.")


if __name__ == "__main__":
    main()
