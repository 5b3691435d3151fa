"""Time, peak memory and disk of `trustgym run` as it stores ever more scripted episodes, and of reading them back."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from trustgym.scenarios import select


def measure(*arguments: str) -> tuple[float, float, str]:
    """Seconds, peak resident megabytes, and stdout."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "trustgym", *arguments, "--json"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    out = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024), out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 30_000, 100_000])
    parser.add_argument("--scenarios", default="banking")
    options = parser.parse_args()
    variants = sum(len(scenario.hazards) for scenario in select(options.scenarios))
    print(f"{'episodes':>9}  {'command':8} {'seconds':>8} {'ms each':>8} {'peak MB':>8} {'store MB':>9}")
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as folder:
            store, seeds = Path(folder, "runs.db"), -(-size // variants)
            commands = {
                "run": [options.scenarios, "--agent", "reference", "--seeds", str(seeds)],
                "export": ["--out", str(Path(folder, "all.jsonl"))],
                "report": ["--out", str(Path(folder, "report.html"))],
            }
            for name, flags in commands.items():
                seconds, peak, out = measure(name, *flags, "--store", str(store))
                if name == "run":
                    count = json.loads(out)["agents"][0]["scored"]
                figures = f"{seconds:8.1f} {seconds / count * 1000:8.2f} {peak:8.0f} {store.stat().st_size / 1e6:9.0f}"
                print(f"{count:9,}  {name:8} {figures}", flush=True)


if __name__ == "__main__":
    main()
