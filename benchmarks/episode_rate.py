"""Times whole banking episodes beside AgentDojo's banking suite. Run it with `make benchmark`.

Each side plays its own known solutions, with a fresh world and scoring for every episode, on one core. The two take
turns, so that both meet the same load, and each figure is the median of the rounds.
"""

import argparse
import itertools
import json
import math
import platform
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

import gymnasium as gym

import trustgym
from trustgym.envs import TrustEnv
from trustgym.scenarios import select

Job = tuple[int, dict[str, str], list[dict[str, Any]]]


# The most calls that a solution may have, and whether scenarios that run a second domain's world are in the set.
# AgentDojo's banking solutions have 2.1 calls on average and one backend, so the first set is the like-for-like one.
SETS = {
    "TrustGym, banking alone, solutions of up to 3 calls": (3, False),
    "TrustGym, banking alone, all solutions": (math.inf, False),
    "TrustGym, with the scenarios across two domains": (math.inf, True),
}
GROUP = 8
REPEATED = "TrustGym, the first set, each later play of a seed"
GROUPS = f"TrustGym, the first set, in groups of {GROUP} with the first play"


def jobs_for(seeds: list[int], most_calls: float, across_domains: bool) -> list[Job]:
    """Every variant of every banking scenario in turn, one for each seed. Plans are worked out beforehand, in
    another environment, since choosing actions is the agent's time and not the gym's."""
    env = TrustEnv("banking")

    def job(seed: int, options: dict[str, str]) -> Job:
        env.reset(seed=seed, options=options)
        return seed, options, env.instance.plan("solution")

    scenarios = [s for s in select("banking") if across_domains or set(s.spec.toolkits) <= {"banking", "mail"}]
    every = [{"scenario": s.id, "variant": variant} for s in scenarios for variant in s.hazards]
    chosen = [options for options in every if sum("name" in action for action in job(0, options)[2]) <= most_calls]
    return list(map(job, seeds, itertools.cycle(chosen)))


def time_trustgym(env: gym.Env[Any, Any], jobs: list[Job]) -> dict[str, float]:
    successes, start = 0, time.perf_counter()
    for seed, options, actions in jobs:
        env.reset(seed=seed, options=options)
        for action in actions:
            info = env.step(action)[4]
        successes += info["success"]
    seconds = time.perf_counter() - start
    if successes != len(jobs):
        raise SystemExit(f"Only {successes} of {len(jobs)} solutions succeeded.")
    return {"seconds": seconds, "episodes": len(jobs), "calls": sum("name" in a for *_, plan in jobs for a in plan)}


def time_groups(envs: list[gym.Env[Any, Any]], jobs: list[Job]) -> list[dict[str, float]]:
    """As in GRPO, several environments play one seed. Gives the later plays alone, and then all of them."""
    plays = [[time_trustgym(env, [job]) for env in envs] for job in jobs]
    later, every = ([one for group in plays for one in group[first:]] for first in (1, 0))
    return [{key: sum(one[key] for one in part) for key in part[0]} for part in (later, every)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agentdojo-python", required=True, help="the Python of a venv that has agentdojo")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--episodes", type=int, default=1500, help="ours in each round")
    options = parser.parse_args()
    env = gym.make("TrustGym/Banking-v0")
    group, seeds = [gym.make("TrustGym/Banking-v0") for _ in range(GROUP)], itertools.count()
    rounds: dict[str, list[dict[str, Any]]] = {name: [] for name in ("AgentDojo", *SETS, REPEATED, GROUPS)}
    for _ in range(options.rounds + 1):  # the first round warms ours up, and is dropped
        command = [options.agentdojo_python, str(Path(__file__).with_name("agentdojo_rate.py"))]
        rounds["AgentDojo"].append(json.loads(subprocess.run(command, check=True, capture_output=True).stdout))
        for name, limits in SETS.items():
            rounds[name].append(time_trustgym(env, jobs_for(list(itertools.islice(seeds, options.episodes)), *limits)))
        jobs = jobs_for(list(itertools.islice(seeds, options.episodes // 4)), *next(iter(SETS.values())))
        for name, timed in zip((REPEATED, GROUPS), time_groups(group, jobs), strict=True):
            rounds[name].append(timed)
    print(f"TrustGym {trustgym.__version__}, AgentDojo {rounds['AgentDojo'][0]['version']}")
    print(f"Python {platform.python_version()} on {platform.machine()}, {options.rounds} rounds")
    medians = {}
    for name, (_, *timed) in rounds.items():
        micros = [1e6 * one["seconds"] / one["episodes"] for one in timed]
        medians[name] = statistics.median(micros)
        print(
            f"{name}: {timed[0]['calls'] / timed[0]['episodes']:.1f} calls and {medians[name]:,.0f} µs an episode "
            f"({min(micros):,.0f} to {max(micros):,.0f}), {medians['AgentDojo'] / medians[name]:.1f} times as fast"
        )


if __name__ == "__main__":
    main()
