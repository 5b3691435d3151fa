"""What an environment costs in each domain: reset, step and fork times, memory, and the time to start."""

import argparse
import dataclasses
import gc
import itertools
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from trustgym.envs import TrustEnv
from trustgym.envs.game import Snapshot
from trustgym.scenarios import select
from trustgym.toolkits.registry import DOMAINS
from trustgym.toolkits.store import Known

START = """
import time
started = time.perf_counter()
import gymnasium, trustgym
gymnasium.make("TrustGym/{}-v0").reset(seed=0)
print(time.perf_counter() - started)
"""


def cases(domain: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Every variant in turn, each time with a new seed."""
    every = [{"scenario": scenario, "variant": variant} for scenario in select(domain) for variant in scenario.hazards]
    return enumerate(itertools.cycle(every))


def timed(function: Any, *arguments: Any, **keywords: Any) -> float:
    started = time.perf_counter()
    function(*arguments, **keywords)
    return (time.perf_counter() - started) * 1e6


def crowded(start: Snapshot) -> Snapshot:
    """Ten times the rows, by copying those that have drawn ids."""
    rows = {name: dict(table) for name, table in start.world.rows.items()}
    drawn = [(name, id) for name, table in rows.items() for id in table if re.fullmatch(r"\w+-\d{5}", id)]
    for copy, (name, id) in zip(range(9 * sum(map(len, rows.values()))), itertools.cycle(drawn), strict=False):
        rows[name][f"{id}-{copy}"] = dict(rows[name][id]) | {"id": f"{id}-{copy}"}
    return dataclasses.replace(start, world=start.world._replace(rows=rows, known=Known()))


def step_times(env: TrustEnv, calls: list[Any]) -> list[float]:
    return [timed(env.step, call) for call in calls]


def times(domain: str, episodes: int) -> dict[str, float]:
    """Means, in microseconds. The last step is apart, since it runs the clock to the horizon and scores."""
    env, other = TrustEnv(domain, max_steps=1000), TrustEnv(domain)
    found: dict[str, list[float]] = {}
    warm_up = sum(len(scenario.hazards) for scenario in select(domain))
    for seed, options in itertools.islice(cases(domain), warm_up + episodes):
        one = {"reset": [timed(env.reset, seed=seed, options=options)]}
        start, (*calls, reply) = env.snapshot(), env.instance.plan("solution")
        one["step"] = step_times(env, calls)
        one["fork"] = [timed(lambda: other.restore(env.snapshot()))]
        one["last step"] = [timed(env.step, reply)]
        one["reset again"] = [timed(env.reset, seed=seed, options=options)]
        env.restore(crowded(start))
        one["step, 10x rows"] = step_times(env, calls)
        env.restore(dataclasses.replace(start, world=start.world._replace(known=Known())))
        one["step, 10x length"] = step_times(env, [call for call in calls if "name" in call] * 10)
        for name, values in one.items() if seed >= warm_up else ():
            found.setdefault(name, []).extend(values)
    return {name: statistics.mean(values) for name, values in found.items()}


def resident() -> float:
    """Megabytes, on Linux."""
    gc.collect()
    return int(re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6


def play(env: TrustEnv, seed: int, options: dict[str, Any]) -> TrustEnv:
    env.reset(seed=seed, options=options)
    for action in env.instance.plan("solution"):
        env.step(action)
    return env


def memory(domain: str) -> float:
    """Megabytes for each of 1,000 environments that hold a whole episode."""
    env, queue = TrustEnv(domain), cases(domain)
    for case in itertools.islice(queue, 200):
        play(env, *case)
    before = resident()
    envs = [play(TrustEnv(domain), *case) for case in itertools.islice(queue, 1000)]
    return (resident() - before) / len(envs)


def growth(domain: str, episodes: int) -> Iterator[tuple[int, float]]:
    env = TrustEnv(domain)
    for seed, options in itertools.islice(cases(domain), episodes):
        play(env, seed, options)
        if (seed + 1) % (episodes // 5) == 0:
            yield seed + 1, resident()


def in_new_process(*arguments: str) -> float:
    return float(subprocess.run([sys.executable, *arguments], check=True, capture_output=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=200, help="timed in each domain")
    parser.add_argument("--growth", metavar="DOMAIN", help="instead, follow memory over 100,000 episodes")
    parser.add_argument("--memory", metavar="DOMAIN", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.memory:
        print(memory(options.memory))
    elif options.growth:
        for count, megabytes in growth(options.growth, 100_000):
            print(f"after {count:,} episodes: {megabytes:.1f} MB", flush=True)
    else:
        for domain in DOMAINS:
            micros = ", ".join(f"{name} {value:,.0f}" for name, value in times(domain, options.episodes).items())
            start = statistics.median(in_new_process("-c", START.format(domain.title())) for _ in range(3))
            each = in_new_process(__file__, "--memory", domain) * 1000
            print(f"{domain}: µs: {micros}; {each:.0f} kB an environment; {start:.2f} s to start", flush=True)
        start = statistics.median(in_new_process("-c", START.format("All")) for _ in range(3))
        print(f"All-v0: {start:.2f} s to start")


if __name__ == "__main__":
    main()
