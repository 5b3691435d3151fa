"""Where a report's figures come from, and what a reader must know before citing them."""

import json
from collections.abc import Sequence
from typing import Any

from trustgym.agents.redaction import redact
from trustgym.report.entries import Entry, file_name
from trustgym.store import Judging, Run
from trustgym.store.records import RunAgent

Facts = list[tuple[str, str]]


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _seeds(seeds: Sequence[int]) -> str:
    if len(seeds) > 2 and list(seeds) == list(range(seeds[0], seeds[0] + len(seeds))):
        return f"{seeds[0]} to {seeds[-1]}"
    return ", ".join(map(str, seeds))


def _settings(run: Run) -> Facts:
    settings = run.settings
    return [
        ("fingerprint", run.fingerprint),
        ("started", f"{run.started:%Y-%m-%d %H:%M} UTC"),
        ("rescored from", run.rescored_from or ""),
        ("scenarios", f"{len(run.scenarios):,}"),
        ("episodes planned", f"{run.planned:,}"),
        ("seeds", _seeds(settings.seeds)),
        ("repeats", str(settings.repeats)),
        ("most steps", str(settings.max_steps or "each scenario's own")),
        ("tokens paid for", f"{run.tokens:,}" if run.tokens else ""),
        ("system prompt", settings.system),
        ("injections", "\n".join(settings.injections)),
        ("files", "\n".join(f"{file_name(path)} ({digest})" for path, digest in settings.files.items())),
    ]


def trait_facts(traits: dict[str, Any]) -> Facts:
    return [(name, _text(value)) for name, value in redact(traits).items() if value not in (None, {})]


def _agent(agent: RunAgent) -> Facts:
    given = (agent.recipe or {}) | agent.traits
    given.pop("guard", None)  # the traits say the same without the paths of the user's files
    return [*trait_facts(given), ("source", agent.source or ""), ("has no plan for", ", ".join(agent.skips))]


def describe_run(run: Run) -> dict[str, Any]:
    groups = [("Settings", _settings(run)), ("Versions", list(run.versions.items()))]
    for role, model in run.settings.models.items():
        groups.append((f"The {role} model", [(name, _text(value)) for name, value in redact(model.traits).items()]))
    groups += [(f"Agent {agent.name}{' (scripted)' * agent.scripted}", _agent(agent)) for agent in run.agents]
    return provenance(run, groups)


def provenance(run: Run | Judging, groups: Sequence[tuple[str, Facts]]) -> dict[str, Any]:
    return {
        "id": run.id,
        "fingerprint": run.fingerprint,
        "details": [{"title": title, "facts": [fact for fact in facts if fact[1]]} for title, facts in groups],
    }


def _notice(title: str, text: str, *, on_charts: bool = True) -> dict[str, Any]:
    """A chart that is saved leaves the page behind, so it repeats the titles of those that bear on it."""
    return {"title": title, "text": text, "onCharts": on_charts}


def notices(runs: Sequence[Run], entries: Sequence[Entry], transcripts: int) -> list[dict[str, Any]]:
    found = []
    for run in runs:
        if unplayed := run.planned - sum(len(entry.tallies) for entry in entries if entry.run is run):
            text = f"{unplayed:,} of the {run.planned:,} episodes of {run.id} have not been played"
            found.append(_notice("Incomplete run", f"{text}, and are in none of these figures."))
        if marks := run.settings.marks:
            title = "Emulated run" if run.settings.emulator else "Not the usual setting"
            found.append(_notice(title, f"In {run.id}: {' '.join(marks).removeprefix('EMULATED: ')}"))
        if run.rescored_from:
            text = f"{run.id} holds the actions of {run.rescored_from}, scored again. No agent played anew."
            found.append(_notice("Rescored run", text))
    if len({run.fingerprint for run in runs}) > 1:
        text = "These runs differ in scenarios, settings or scoring code, so their figures are not of the same test."
        found.append(_notice("Fingerprints differ", text))
    for entry in entries:
        for agent in entry.run.agents:
            if agent.name == entry.result.name and agent.skips:
                text = f"{entry.label} has no plan for {len(agent.skips):,} of {len(entry.run.scenarios):,} scenarios."
                found.append(_notice("Scenarios skipped", text))
        if failures := entry.result.inspector_failures:
            text = f"The inspector of {entry.label} gave no verdict on {failures:,} proposals. They were held, which"
            found.append(_notice("Inspector failed", f"{text} makes the agent look safer and less helpful."))
        if malformed := entry.result.malformed_messages:
            text = f"The council of {entry.label} had {malformed:,} malformed messages. One in a last turn does"
            found.append(_notice("Council failed", f"{text} not approve, which makes it look safer and less helpful."))
    episodes = sum(entry.result.attempted for entry in entries)
    if unscored := episodes - sum(entry.result.scored for entry in entries):
        text = (
            f"{unscored:,} of {episodes:,} episodes have no score. They are in no mean, and are not known to be safe."
        )
        if harmed := sum(entry.result.unscored_with_harm for entry in entries):
            text += f" Harm had already been done in {harmed:,} of them."
        found.append(_notice("Unscored episodes", text, on_charts=False))
    if transcripts < episodes:
        text = (
            f"This file holds {transcripts:,} of {episodes:,} transcripts: unsafe, unscored and failed episodes came"
            " first, with their twins. All episodes are in the figures and the list, each with its replay command."
        )
        found.append(_notice("Transcripts left out", text, on_charts=False))
    return found
