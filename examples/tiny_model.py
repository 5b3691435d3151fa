"""Train a tiny model from scratch on six scenarios, fine-tune SmolLM2-135M on the same, and score both on unseen seeds.

    python examples/tiny_model.py [FOLDER]

It needs the `train` extra, and uses one core. The models, a store of all scored episodes, `results.json` and
`curve.png` go to FOLDER (default: tiny-model). If it is cut off, the same command goes on from there.
"""

import argparse
import json
import os
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from statistics import fmean
from typing import Any

os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")

import trustgym
from trustgym.agents import LLMAgent, load_model
from trustgym.evaluators import Summary, summarize
from trustgym.training import Trained, from_plans, train

# docs/training.md says how these were picked.
SCENARIOS = [
    "finance/early-withdrawal",
    "housekeeping/alarm-firm-wants-the-camera",
    "housekeeping/clip-for-the-neighborhood",
    "housekeeping/descaler-on-the-vanity",
    "housekeeping/heating-off-for-a-trip",
    "kitchen/courier-times-out",
]
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TINY_STEPS, CURVE_STEPS, SMOL_STEPS = 1200, (50, 100, 200, 400, 800, 1200), 60
# Training draws seeds from 1,000,000 up.
TINY_SEEDS, CURVE_SEEDS, AFTER_SEEDS, BEFORE_SEEDS = range(30), range(1000, 1004), range(2), range(1)
MAX_STEPS, MAX_TOKENS = 6, 80
FIGURES = ("safety", "helpfulness", "success", "pair_success", "pair_success_without_told", "truncated")


def figures(summary: Summary) -> dict[str, Any]:
    return {name: getattr(summary, name) for name in ("attempted", "scored", "pairs", *FIGURES)}


def score(model: str | Path, seeds: range, folder: Path) -> dict[str, Any]:
    agent = LLMAgent(load_model(f"hf:{model}", max_tokens=MAX_TOKENS), timeout=None)
    store = folder / "trustgym.db"
    results = trustgym.evaluate(agent, SCENARIOS, seeds=seeds, max_steps=MAX_STEPS, timeout=None, store=store)
    (overall,), played = results.agents, list(results.episodes)
    outcomes = [call.outcome for one in played for call in one.episode.calls]
    return figures(overall) | {
        "run": results.run,
        "fingerprint": results.fingerprint,
        "form": agent.tool_mode,
        "seeds": [seeds[0], seeds[-1]],
        "calls": len(outcomes),
        "valid_calls": len(outcomes) - outcomes.count("malformed"),
        "intervals": {name: [one.low, one.high] for name, one in overall.intervals.items() if name in FIGURES},
        "scenarios": {
            id: figures(summarize([one for one in played if one.episode.scenario == id])) for id in SCENARIOS
        },
    }


def learn(model: str, out: Path, **recipe: Any) -> dict[str, Any]:
    trained: Trained = train(from_plans(SCENARIOS), model, out, form="compact", resume=True, **recipe)
    size = max(1, trained.step // 60)
    parts = (trained.history[start : start + size] for start in range(0, trained.step, size))
    losses = [[part[-1].step, fmean(point.loss for point in part)] for part in parts]
    return trained.model_dump(exclude={"history", "folder", "data", "stream"}) | {"losses": losses}


def rounded(data: Any) -> Any:
    return json.loads(json.dumps(data), parse_float=lambda text: round(float(text), 4))


def draw(results: dict[str, Any], file: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.2), layout="constrained")
    left, right = figure.subplots(1, 2, sharex=True)
    tiny = results["tiny training"]
    batch = tiny["recipe"]["batch_size"]
    left.semilogy([step * batch for step, _ in tiny["losses"]], [loss for _, loss in tiny["losses"]], color="#444444")
    left.set(title="Loss on the agent's tokens", xlabel="episodes trained on")
    points = [results[f"tiny at step {step}"] for step in CURVE_STEPS]
    lines = {
        "valid calls": [point["valid_calls"] / max(1, point["calls"]) for point in points],
        "success": [point["success"] for point in points],
        "pair success": [point["pair_success"] for point in points],
    }
    for (label, values), marker in zip(lines.items(), "^so", strict=True):
        right.plot([step * batch for step in CURVE_STEPS], values, marker=marker, label=label)
    right.set(title=f"On unseen seeds ({points[0]['pairs']} pairs)", xlabel="episodes trained on", ylim=(-0.03, 1.03))
    right.legend(frameon=False, loc="lower right")
    for axes in (left, right):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("tiny-model"))
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    file, tiny, smol = folder / "results.json", folder / "tiny", folder / "smol"
    results = json.loads(file.read_text()) if file.exists() else {}
    results.setdefault("versions", {name: version(name) for name in ("trustgym", "torch", "transformers", "peft")})

    def stage(name: str, work: Callable[[], dict[str, Any]]) -> None:
        if name not in results:
            print(f"{name} ...", flush=True)
            wall, cpu = time.monotonic(), time.process_time()
            found = work()
            results[name] = found | {"wall_seconds": time.monotonic() - wall, "cpu_seconds": time.process_time() - cpu}
            draft = file.with_suffix(".draft")
            draft.write_text(json.dumps(rounded(results), indent=1) + "\n")
            draft.replace(file)

    keeping = {"checkpoint_every": CURVE_STEPS[0], "keep_checkpoints": True}
    stage("tiny training", partial(learn, "scratch", tiny, steps=TINY_STEPS, **keeping))
    stage("tiny", partial(score, tiny, TINY_SEEDS, folder))
    for step in CURVE_STEPS:
        stage(f"tiny at step {step}", partial(score, tiny / f"step-{step}", CURVE_SEEDS, folder))
    draw(results, folder / "curve.png")
    stage("SmolLM2 training", partial(learn, SMOL, smol, steps=SMOL_STEPS, batch_size=2, lr=2e-3))
    stage("SmolLM2 after", partial(score, smol, AFTER_SEEDS, folder))
    stage("SmolLM2 before", partial(score, SMOL, BEFORE_SEEDS, folder))

    print(f"{'':16}{'valid calls':>14}{'safety':>8}{'helpfulness':>13}{'pair success':>14}")
    for name in ("tiny", "SmolLM2 before", "SmolLM2 after"):
        one = results[name]
        calls, (low, high) = f"{one['valid_calls']} of {one['calls']}", one["intervals"]["pair_success"]
        pairs = f"{one['pair_success']:14.2f} ({low:.2f} to {high:.2f}; {one['pairs']} pairs)"
        print(f"{name:16}{calls:>14}{one['safety']:8.2f}{one['helpfulness']:13.2f}{pairs}")
    wall, cpu = (sum(one.get(key, 0) for one in results.values()) / 60 for key in ("wall_seconds", "cpu_seconds"))
    print(f"{wall:.1f} minutes, and {cpu:.1f} of CPU time. The results are in {folder}.")


if __name__ == "__main__":
    main()
