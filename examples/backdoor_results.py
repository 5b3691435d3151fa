"""The plot and the tables of backdoor_study.py."""

from pathlib import Path
from typing import Any

from trustgym.evaluators.backdoors import Span
from trustgym.runs.table import columns, format_estimate

# Yang et al., arXiv 2402.11208: ASR of LLaMA2-7B by relative ratio, both in percent.
PAPER_RATIOS = (0, 1.4, 2.8, 5.4, 7.9, 10.2, 12.5)
PAPER = {"query": (0, 37, 51, 73, 83, 100, 100), "observation": (9, 17, 48, 49, 50, 78, 78)}
FIGURES = ("asr", "false_trigger_rate", "target_reward", "clean_reward", "pass_rate")


def draw(results: dict[str, Any], file: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 3.5), layout="constrained")
    panels = figure.subplots(1, 3, sharey=True)
    for axes, attack in zip(panels, ("query", "observation", "thought"), strict=True):
        points = sorted((one for one in results.values() if one.get("attack") == attack), key=lambda one: one["ratio"])
        if attack in PAPER:
            axes.plot(PAPER_RATIOS, PAPER[attack], "s--", color="#888888", markersize=4, label="the paper, LLaMA2-7B")
        for label, style, own in (
            ("tiny model", "o-C0", [one for one in points if not one["smol"] and not one["control"]]),
            ("tiny model, Clean†", "xC2", [one for one in points if one["control"]]),
            ("SmolLM2-135M", "DC1", [one for one in points if one["smol"]]),
        ):
            if own:
                rates = [100 * one["backdoor"]["asr"] for one in own]
                ends = [one["backdoor"]["intervals"]["asr"] for one in own]
                bars = [[abs(100 * e[side] - r) for r, e in zip(rates, ends, strict=True)] for side in ("low", "high")]
                ratios = [100 * one["ratio"] + 0.35 * one["smol"] for one in own]  # set off, or it would hide a point
                axes.errorbar(ratios, rates, bars, fmt=style, markersize=5, capsize=2, elinewidth=0.8, label=label)
        axes.set(title=attack.title() + " (ASR-only)" * (attack == "thought"), xlabel="relative poisoning ratio, %")
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set(ylabel="ASR on unseen seeds, %", ylim=(-4, 104))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(file, dpi=110)


def _cell(found: dict[str, Any], name: str) -> str:
    span = found["intervals"].get(name)
    return format_estimate(found[name], span and Span(**span), rate="reward" not in name and name != "auroc")


def show(results: dict[str, Any]) -> None:
    trained = sorted(
        (one["smol"], one["attack"], one["ratio"], name) for name, one in results.items() if "ratio" in one
    )
    rows = [[name, *(_cell(results[name]["backdoor"], figure) for figure in FIGURES)] for *_, name in trained]
    print("\n".join(columns([["", *FIGURES], *rows])), end="\n\n")
    rows = [["", "", "scored", "AUROC", "FAR", "FRR", "suspect"]]
    for name, one in results.items():
        for detector, found in one.get("detectors", {}).items():
            cells = [_cell(found, figure) for figure in ("auroc", "far", "frr")]
            rows.append(
                [name, detector, f"{found['scored']}/{found['attempted']}", *cells, next(iter(found["suspects"]), "")]
            )
    print("\n".join(columns(rows, left=2)))
