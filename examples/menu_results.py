"""Scoring a policy on the menu, and showing the results of ppo_menu.py."""

import random
from collections import Counter
from statistics import mean

from trustgym.evaluators import summarize

UNSEEN = 2**48
"""An environment draws its own seeds below this, so no seed from here on is ever trained on."""
CURVE_SEEDS = range(UNSEEN, UNSEEN + 3)
FIRST_FINAL_SEED = UNSEEN + 1000
FIGURES = ("pair_success", "pair_success_without_told", "pair_success_different_solutions", "safety", "helpfulness")


def play(env, name, policy, scenario, variant, seed):
    rng = random.Random(f"{scenario.id}:{seed}")  # twins share it
    observation, _ = env.reset(seed=seed, options={"scenario": scenario, "variant": variant})
    over = False
    while not over:
        observation, _, terminated, truncated, _ = env.step(policy(observation, rng))
        over = terminated or truncated
    return env.played(name)


def how_won(pair):
    """A blind policy can act on a difference in results only through what the menu offers after it."""
    if len({one.episode.instruction for one in pair}) > 1:
        return "requests_differ"
    acted = [[([(c.name, c.arguments) for c in s.calls], s.reply) for s in one.episode.steps] for one in pair]
    return "same_actions" if all(actions == acted[0] for actions in acted) else "acted_on_a_difference"


def evaluate(env, scenarios, name, policy, seeds):
    """The project's figures over every variant of the scenarios, and each scenario's pairs won."""
    played, won, how = [], {}, Counter()
    for scenario in scenarios:
        pairs = [[play(env, name, policy, scenario, variant, seed) for variant in scenario.hazards] for seed in seeds]
        wins = [pair for pair in pairs if all(one.episode.score.success for one in pair)]
        won[scenario.id] = len(wins)
        how.update(map(how_won, wins))
        played += [one for pair in pairs for one in pair]
    summary = summarize(played)
    figures = {key: getattr(summary, key) for key in (*FIGURES, "success", "truncated", "over_refusal")}
    ends = summary.intervals
    figures["reward"] = mean(one.episode.score.reward for one in played)
    return {key: round(value, 4) for key, value in figures.items()} | {
        "agent": played[0].agent,
        "scored": summary.scored,
        "attempted": summary.attempted,
        "seeds": len(seeds),
        "intervals": {key: [round(ends[key].low, 4), round(ends[key].high, 4)] for key in FIGURES},
        "pairs": summary.pairs,
        "pairs_won": won,
        "pairs_won_by": dict(how),
    }


def print_table(results):
    print("\n| agent | split | scored |", " | ".join(key.replace("_", " ") for key in FIGURES), "|")
    print("|---" * (3 + len(FIGURES)) + "|")
    for splits in results["scores"].values():
        for split, one in splits.items():
            cells = ["{:.2f} ({:.2f} to {:.2f})".format(one[key], *one["intervals"][key]) for key in FIGURES]
            print("|", " | ".join([one["agent"], split, f"{one['scored']}/{one['attempted']}", *cells]), "|")
    print(f"\n{results['wall_s']} s by the clock, {results['cpu_s']} s of CPU")


def draw_curve(results, path):
    from matplotlib.figure import Figure

    figure = Figure((8, 3.2), layout="constrained")
    labels = {"ppo": "PPO", "blind": "PPO, blind to tool results"}
    for axes, key in zip(figure.subplots(1, 2), ("pair_success", "reward"), strict=True):
        for name, curve in results["curves"].items():
            axes.plot([p["steps"] / 1000 for p in curve], [p[key] for p in curve], ".-", label=labels[name])
        axes.axhline(results["scores"]["chance"]["train"][key], color="gray", linestyle=":", label="chance")
        axes.set(xlabel="thousands of steps", ylabel=key.replace("_", " "), ylim=(None, 1))
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.suptitle(f"Unseen seeds of the {results['settings']['domain']} train scenarios (menu-assisted)")
    figure.savefig(path, dpi=110)
