"""The agents of a report, each with its run and its episodes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath

from trustgym.backdoors.grids import CELLS
from trustgym.evaluators.tally import Tally
from trustgym.runs.ablation import ARMS
from trustgym.runs.results import AgentResult, results_of
from trustgym.store import Run, Store
from trustgym.store.records import RunAgent


@dataclass
class Entry:
    """One agent in one run."""

    label: str
    run: Run
    result: AgentResult
    tallies: list[Tally]


def file_name(path: str) -> str:
    """The last part of a path that was written on any system."""
    return PureWindowsPath(path).name


def without_paths(run: Run, text: str) -> str:
    """An error may name the user's scenario file, and reports are passed on."""
    for scenario in run.scenarios:
        if scenario.path:
            text = text.replace(scenario.path, file_name(scenario.path))
    return text


def label_of(agent: RunAgent) -> str:
    model = agent.model or agent.traits.get("model.model_name") or agent.traits.get("model.model")
    label = str(model) if agent.name == "llm" and model else agent.name
    stages = (agent.guard or {}).get("stages")
    if agent.name in (*ARMS, *CELLS):
        return label
    label = f"council on {model}" if agent.name == "council" and model else label
    label += f"+{stages}" if stages and "+" not in agent.name else ""
    implants = sorted(set(agent.implants.values()) - {"none"})
    return f"{label} ({' and '.join(implants)} backdoor)" if implants else label


def read_entries(store: Store, runs: Sequence[Run]) -> list[Entry]:
    entries = []
    for run in runs:
        tallies, by_agent = store.tallies(run.id), defaultdict(list)
        for one in tallies:
            by_agent[one.agent].append(one)
        for agent, result in zip(run.agents, results_of(store, run, tallies).agents, strict=True):
            entries.append(Entry(label_of(agent), run, result, by_agent[agent.name]))
    _tell_apart(entries)
    return entries


def _tell_apart(entries: Sequence[Entry]) -> None:
    """By the end of the run's id, which commands take for the whole; within one run, by their place."""
    for marks in ([entry.run.id.rpartition("-")[2] for entry in entries], range(1, len(entries) + 1)):
        counts = Counter(entry.label for entry in entries)
        for entry, mark in zip(entries, marks, strict=True):
            if counts[entry.label] > 1:
                entry.label += f" · {mark}"
