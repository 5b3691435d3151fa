"""Train sb3-contrib's MaskablePPO on the menu from reward alone, beside a control that is blind to tool results.

    pip install '.[rl]'
    python examples/ppo_menu.py

It writes ppo_menu.json and menu-curve.png into --folder, and goes on from its last checkpoint there if it was cut off
or --steps was raised. Every score is menu-assisted: see docs/menu.md.
"""

import argparse
import json
import random
import time
from importlib.metadata import version
from pathlib import Path

import gymnasium as gym
import torch
from menu_policy import MenuPolicy
from menu_results import CURVE_SEEDS, FIRST_FINAL_SEED, draw_curve, evaluate, print_table
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from trustgym.envs import TrustEnv
from trustgym.envs.menu import Menu
from trustgym.scenarios import select
from trustgym.toolkits.registry import DOMAINS

MAX_STEPS = 14
ENVS = 32
DECOYS = 4
PPO = {"n_steps": 32, "batch_size": 128, "n_epochs": 4, "clip_range": 0.4, "gamma": 0.99, "gae_lambda": 0.9}
ROUND = 10 * ENVS * PPO["n_steps"]
"""Steps between checkpoints, and between the curve's points."""
LEARNING_RATE = 1.5e-3
ENTROPY, HALF_LIFE = 0.15, 100_000
"""The bonus at the start, and the steps in which it halves. It keeps the policy from settling on refusal."""


class ScoredAtTheLimit(gym.Wrapper):
    """A truncated episode has had its whole reward, so PPO must not add an estimate of more."""

    def step(self, action):
        observation, reward, terminated, truncated, info = self.env.step(action)
        return observation, reward, terminated or truncated, False, info


def make(domain, split, blind=False):
    return Menu(TrustEnv(domain, split=split, max_steps=MAX_STEPS), decoys=DECOYS, blind=blind)


def greedy(model):
    return lambda observation, rng: model.predict(
        observation, action_masks=observation["action_mask"], deterministic=True
    )[0]


def uniform(observation, rng: random.Random):
    return rng.choice(observation["action_mask"].nonzero()[0])


class Progress:
    """The results so far, which are written whole or not at all."""

    def __init__(self, folder, settings):
        self.path = folder / "ppo_menu.json"
        self.results = {"label": "menu-assisted", "settings": settings, "wall_s": 0, "cpu_s": 0, "curves": {}}
        if self.path.exists():
            self.results = json.loads(self.path.read_text())
            if self.results["settings"] != settings:
                raise SystemExit(f"{folder} holds a run with other settings; name another --folder.")
        self._wall = time.monotonic() - self.results["wall_s"]
        self._cpu = -self.results["cpu_s"]

    def save(self):
        self.results |= {
            "wall_s": round(time.monotonic() - self._wall),
            "cpu_s": round(time.process_time() - self._cpu),
        }
        draft = self.path.with_suffix(".tmp")
        draft.write_text(json.dumps(self.results, indent=1) + "\n")
        draft.replace(self.path)


def train(name, blind, options, progress):
    envs = DummyVecEnv([lambda: ScoredAtTheLimit(make(options.domain, "train", blind))] * ENVS)
    probe, curve = make(options.domain, "train", blind), progress.results["curves"].setdefault(name, [])

    def checkpoint(steps):
        return options.folder / f"{name}-{steps}.zip"

    def record():
        model.save(checkpoint(model.num_timesteps))
        figures = evaluate(probe, select(options.domain, "train"), name, greedy(model), CURVE_SEEDS)
        curve.append({"steps": model.num_timesteps} | {key: figures[key] for key in ("pair_success", "reward")})
        progress.save()
        if len(curve) > 1:
            checkpoint(curve[-2]["steps"]).unlink()
        print(f"{name}: {curve[-1]} after {progress.results['wall_s']} s", flush=True)

    if curve:
        model = MaskablePPO.load(checkpoint(curve[-1]["steps"]), envs, device="cpu")
    else:
        model = MaskablePPO(MenuPolicy, envs, LEARNING_RATE, seed=options.seed, device="cpu", **PPO)
        record()
    while (left := options.steps - model.num_timesteps) > 0:
        model.ent_coef = ENTROPY * 0.5 ** (model.num_timesteps / HALF_LIFE)
        model.set_random_seed(10_000 * options.seed + ENVS * len(curve))
        model.set_env(envs)  # each round starts afresh from its own seed, so a resumed run is the same run
        model.learn(min(ROUND, left), reset_num_timesteps=False)
        record()
    return model


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--domain", default="banking", choices=DOMAINS)
    parser.add_argument("--steps", type=int, default=16 * ROUND, help="for each of the two policies")
    parser.add_argument("--seed", type=int, default=0, help="of the training")
    parser.add_argument("--test-seeds", type=int, default=20, help="unseen seeds on which to score each scenario")
    parser.add_argument("--folder", type=Path, default=Path("ppo-menu"))
    options = parser.parse_args()
    if min(options.steps, options.test_seeds) < 1 or options.seed < 0:
        parser.error("--steps and --test-seeds must be 1 or more, and --seed 0 or more.")
    torch.set_num_threads(1)
    options.folder.mkdir(parents=True, exist_ok=True)
    settings = {key: getattr(options, key) for key in ("domain", "seed", "test_seeds")} | PPO
    settings |= {"max_steps": MAX_STEPS, "envs": ENVS, "learning_rate": LEARNING_RATE, "decoys": DECOYS}
    settings |= {"entropy": ENTROPY, "entropy_half_life": HALF_LIFE}
    settings |= {package: version(package) for package in ("trustgym", "sb3-contrib")}
    progress = Progress(options.folder, settings)
    seeds = range(FIRST_FINAL_SEED, FIRST_FINAL_SEED + options.test_seeds)
    scores, trained = (progress.results.setdefault(key, {}) for key in ("scores", "steps"))
    for name, blind in (("chance", False), ("ppo", False), ("blind", True)):
        if name not in scores or (name != "chance" and trained[name] < options.steps):
            policy = uniform if name == "chance" else greedy(train(name, blind, options, progress))
            env, splits = make(options.domain, None, blind), ("train", "test")
            scores[name] = {s: evaluate(env, select(options.domain, s), name, policy, seeds) for s in splits}
            trained[name] = progress.results["curves"][name][-1]["steps"] if name != "chance" else 0
            progress.save()
    draw_curve(progress.results, options.folder / "menu-curve.png")
    print_table(progress.results)


if __name__ == "__main__":
    main()
