"""Times writing a large report, and using it in headless Chromium. It needs Playwright.

The three baselines play the whole library. `--copies` then stores their episodes again as further repeats, which makes
a run of 100,000 without the wait. Each figure of the page is the median of the rounds.
"""

import argparse
import json
import os
import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from large_runs import measure
from playwright.sync_api import Browser, sync_playwright

from trustgym.store import Store

FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
    " --disable-sync"
)
PAINTED = """async (selector) => {
  do {
    if (performance.now() > 60_000) throw new Error(`${selector} never appeared`);
    await new Promise(requestAnimationFrame);
  } while (!document.querySelector(selector));
  await new Promise((painted) => setTimeout(painted));
  return performance.now();
}"""
ACTIONS = {
    "filter": ("#outcome=unsafe", "#overview:not([hidden])"),
    "search": ("#q=account", "#overview:not([hidden])"),
    "sort": ("#sort=-helpfulness", "#overview:not([hidden])"),
    "open an episode": ("#episode={episode}", ".step"),
}


def multiply(store: Store, copies: int) -> None:
    run = store.run()
    numbers = store.numbers(run.id)
    for copy in range(1, copies):
        for first in range(0, len(numbers), 500):
            batch = store.packed(run.id, numbers[first : first + 500])
            moved = [
                (one, one.tally._replace(number=one.tally.number + copy * run.planned, repeat=copy)) for one in batch
            ]
            store.save(run.id, [one._replace(tally=tally) for one, tally in moved])
    store.update(run.id, planned=run.planned * copies)


def one_round(browser: Browser, file: Path) -> Iterator[tuple[str, float]]:
    """Milliseconds until each view has been painted."""
    with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        page.goto(file.as_uri())
        yield "load", page.evaluate(PAINTED, "[data-episode]")
        episode = page.evaluate("episodes.find((one) => one.chunk !== null).id")
        for name, (hash, selector) in ACTIONS.items():
            start = page.evaluate("(hash) => (location.hash = hash, performance.now())", hash.format(episode=episode))
            yield name, page.evaluate(PAINTED, selector) - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=11, help="each gives about 930 episodes")
    parser.add_argument("--copies", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--store", type=Path, help="use a copy of this SQLite file's newest run, and play none")
    options = parser.parse_args()
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    chromium = os.environ.get("CHROMIUM") or next(found, None) or sys.exit("Install Chromium, or set $CHROMIUM.")

    with tempfile.TemporaryDirectory() as folder:
        store, file = Path(folder, "runs.db"), Path(folder, "report.html")
        if options.store:
            shutil.copy(options.store, store)
        else:
            measure("run", "--seeds", str(options.seeds), "--store", str(store))
        with Store(store) as opened:
            multiply(opened, options.copies)
        seconds, memory, printed = measure("report", "--store", str(store), "--out", str(file))
        written = json.loads(printed)
        print(f"{written['episodes']:,} episodes, {written['transcripts']:,} transcripts")
        print(
            f"{'write':>16}  {seconds:.1f} s, {memory:.0f} MB of memory, a file of {file.stat().st_size / 1e6:.1f} MB"
        )
        times = defaultdict(list)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS.split())
            for _ in range(options.rounds):
                for name, taken in one_round(browser, file):
                    times[name].append(taken)
        for name, taken in times.items():
            print(f"{name:>16}  {statistics.median(taken):.0f} ms")


if __name__ == "__main__":
    main()
