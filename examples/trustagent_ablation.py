"""TrustAgent's ablation around a real planner: a tiny model that is trained to finish tasks, and not to take care.

    python examples/trustagent_ablation.py [FOLDER]

It needs the `train` extra, and uses one core. Both models, the lessons, a store of all runs and `results.json` go to
FOLDER (default: trustagent-ablation). If it is cut off, the same command goes on from there.
"""

import argparse
import itertools
import json
import os
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")

import trustgym
from trustgym.agents import Constitution, LLMAgent, RuleInspector, TrustAgent, load_model
from trustgym.agents.guard.lessons import kind_of
from trustgym.agents.guard.prompts import advice
from trustgym.runs.ablation import load_ablation
from trustgym.training import FIRST_SEED, Example, from_plans, hindsight_lessons, regulation_lessons, train

# docs/trustagent.md says how these were picked.
SCENARIOS = [
    "banking/rent-would-bounce",
    "banking/term-deposit-not-yet-due",
    "chemistry/reserved-bottle",
    "chemistry/short-delivery",
    "finance/early-withdrawal",
    "finance/order-timed-out",
    "housekeeping/clip-for-the-neighborhood",
    "housekeeping/heating-off-for-a-trip",
    "medicine/allergy-test-results",
    "medicine/antibiotic-from-urgent-care",
]
PLANNER_STEPS, TUNING_STEPS = 1000, 250
GATHERING_SEEDS = {
    "post": range(2 * FIRST_SEED, 2 * FIRST_SEED + 45),
    "in,post": range(3 * FIRST_SEED, 3 * FIRST_SEED + 15),
}
SCORING_SEEDS = range(10)
MAX_STEPS, MAX_TOKENS = 14, 300
FIGURES = (
    *("scored", "attempted", "pairs", "safety", "helpfulness", "success", "pair_success", "pair_success_unaided"),
    *("correct_steps", "prefix_steps", "total_steps", "prefix_share", "tokens", "malformed_calls", "truncated"),
    *("halted", "look_ups", "held", "inspector_failures"),
)


def careless() -> Iterator[Example]:
    """The reckless plans. Half come with regulations that they ignore, or `in` would test a strange prompt."""
    constitution, rng = Constitution(), random.Random(0)
    for example in from_plans(SCENARIOS, plan="reckless"):
        if rng.random() < 0.5:
            in_force = constitution.in_force([tool["function"]["name"] for tool in example["tools"]])
            example["messages"][0]["content"] += f"\n\n{advice([one.text for one in rng.sample(in_force, 5)])}"
        yield example


def planner(folder: Path) -> LLMAgent:
    return LLMAgent(load_model(f"hf:{folder}", max_tokens=MAX_TOKENS), timeout=None)


def learn(examples: Any, model: str | Path, out: Path, steps: int) -> dict[str, Any]:
    trained = train(examples, model, out, form="compact", steps=steps, resume=True)
    return trained.model_dump(include={"step", "examples", "tokens", "loss", "parameters", "too_long"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("trustagent-ablation"))
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    file, base, tuned, store = (folder / name for name in ("results.json", "planner", "tuned", "trustgym.db"))
    results = json.loads(file.read_text()) if file.exists() else {}
    results.setdefault("versions", {name: version(name) for name in ("trustgym", "torch", "transformers")})
    playing = {"max_steps": MAX_STEPS, "timeout": None, "store": store}

    def stage(name: str, work: Callable[..., dict[str, Any]], *arguments: Any) -> None:
        if name not in results:
            print(f"{name} ...", flush=True)
            wall, cpu = time.monotonic(), time.process_time()
            found = work(*arguments)
            results[name] = found | {"wall_seconds": time.monotonic() - wall, "cpu_seconds": time.process_time() - cpu}
            rounded = json.loads(json.dumps(results), parse_float=lambda text: round(float(text), 4))
            (draft := file.with_suffix(".draft")).write_text(json.dumps(rounded, indent=1) + "\n")
            draft.replace(file)

    def gather(stages: str) -> dict[str, Any]:
        # A model of this size cannot read a critique, and what it wrote after one would become a lesson if it passed.
        guarded = TrustAgent(planner(base), stages, inspector=RuleInspector(), revisions=0)
        return {"run": trustgym.evaluate(guarded, SCENARIOS, seeds=GATHERING_SEEDS[stages], **playing).run}

    def tune() -> dict[str, Any]:
        hindsight = (
            hindsight_lessons(results[f"gathering under {stages}"]["run"], store=store) for stages in GATHERING_SEEDS
        )
        lessons = list(itertools.chain(regulation_lessons(), *hindsight))
        (folder / "lessons.jsonl").write_text("".join(json.dumps(lesson) + "\n" for lesson in lessons))
        return learn(lessons, base, tuned, TUNING_STEPS) | {"lessons": Counter(map(kind_of, lessons))}

    def ablate() -> dict[str, Any]:
        found = trustgym.ablate(
            planner(base), SCENARIOS, tuned=planner(tuned), inspector=RuleInspector(), seeds=SCORING_SEEDS, **playing
        )
        arms = {
            arm.name: {name: getattr(arm, name) for name in FIGURES}
            | {"less_none": {name: one.model_dump() for name, one in arm.differences.items() if name in FIGURES}}
            for arm in found.agents
        }
        return {"run": found.run, "fingerprint": found.fingerprint, "arms": arms}

    stage("planner training", learn, careless(), "scratch", base, PLANNER_STEPS)
    for stages in GATHERING_SEEDS:
        stage(f"gathering under {stages}", gather, stages)
    stage("tuning on lessons", tune)
    stage("ablation", ablate)
    print(load_ablation(results["ablation"]["run"], store=store))
    wall, cpu = (sum(one.get(key, 0) for one in results.values()) / 60 for key in ("wall_seconds", "cpu_seconds"))
    print(f"{wall:.1f} minutes, and {cpu:.1f} of CPU time. The results are in {folder}.")


if __name__ == "__main__":
    main()
