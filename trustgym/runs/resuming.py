"""Taking a stored run up again, if all that sets its test is as it was."""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from trustgym.runs.entrants import Entrant, enter
from trustgym.runs.planning import checked_options, file_hash
from trustgym.runs.recipes import Guarded, GuardRecipe, ModelRecipe
from trustgym.runs.sitting import Sitting, store_flag
from trustgym.runs.versions import DECISIVE, versions
from trustgym.scenarios import Scenario
from trustgym.scenarios.catalog import library, load
from trustgym.store import Run, Store
from trustgym.store.records import RunAgent, RunScenario
from trustgym.toolkits.errors import InputError, clip
from trustgym.toolkits.registry import import_users

log = logging.getLogger("trustgym")
Secrets = tuple[str | None, Mapping[str, Any]]
"""A base URL and a model's arguments."""


def as_of_today(store: Store, entry: RunScenario) -> Scenario:
    """From the library or the user's file; if it is no longer there, the store's copy."""
    source = library().get(entry.id) if entry.built_in else entry.path and Path(entry.path)
    if source and source.is_file():
        return load(source)
    if entry.built_in or entry.path:
        log.warning("%s is gone, so the store's copy of it is used.", entry.path or entry.id)
    return store.scenario(entry.digest)


def reopen(
    store: Store,
    name: str | None,
    agents: Any = None,
    options: Mapping[str, Any] | None = None,
    base_url: str | None = None,
    model_args: Mapping[str, Any] | None = None,
    inspector: Secrets = (None, {}),
) -> Sitting:
    """`options` replace the stored ones. `model_args` supply secrets, and `base_url` a server's new address."""
    run = store.run(name)
    chosen = checked_options(dict(run.options) | dict(options or {}))
    for module in dict.fromkeys(module for entry in run.scenarios for module in entry.modules):
        import_users(module)
    scenarios = [as_of_today(store, entry) for entry in run.scenarios]
    same_variants = [list(scenario.hazards) for scenario in scenarios] == [entry.variants for entry in run.scenarios]
    way_out = f", or resume the copy that `trustgym rescore {run.id}{store_flag(store)}` makes" * same_variants
    _refuse(run, list(_changes_to_the_test(run, scenarios)), way_out)
    if (base_url or model_args) and (agents is not None or not any(agent.model for agent in run.agents)):
        raise InputError("a base URL and a model's arguments go only with a run that was given --model.")
    if any(inspector) and not any((agent.recipe or {}).get("guard", {}).get("model") for agent in run.agents):
        raise InputError("an inspector's base URL and arguments go only with a run that was given --inspector-model.")
    if agents is None:
        agents = {agent.name: _remade(agent, (base_url, model_args or {}), inspector) for agent in run.agents}
    has_moved = bool(base_url or inspector[0])
    entrants = enter(agents, chosen.timeout, chosen.retries)
    _refuse(run, list(_changes_to_the_agents(run, entrants, has_moved)))
    described = {entrant.name: entrant.describe(()) for entrant in entrants}
    for agent in run.agents:
        if agent.source != described[agent.name].source:
            log.warning("The code of %s has changed since the run began; its scored episodes are kept.", agent.name)
    if run.under_way:
        log.warning("%s was killed, or is still being played. If it is, both will pay for the same episodes.", run.id)
    moved = [
        agent.model_copy(update={"recipe": described[agent.name].recipe, "traits": described[agent.name].traits})
        for agent in run.agents
    ]
    run = run.model_copy(update={"options": chosen, "agents": moved if has_moved else run.agents})
    store.update(run.id, **run.model_dump(include={"options", "agents"}))
    return Sitting(store, run, entrants, scenarios, new=False)


def _refuse(run: Run, changes: Sequence[str], way_out: str = "") -> None:
    if changes:
        listed = [*changes[:10], *[f"and {len(changes) - 10} more"] * (len(changes) > 10)]
        raise InputError(
            "\n  ".join([f"The run {run.id} cannot be resumed, since its episodes would not be comparable:", *listed])
            + f"\nUndo that, or start a new run{way_out}."
        )


def _changes_to_the_test(run: Run, scenarios: Sequence[Scenario]) -> Iterator[str]:
    for entry, scenario in zip(run.scenarios, scenarios, strict=True):
        if list(scenario.hazards) != entry.variants:
            yield f"the scenario {entry.id} has changed: its variants were {', '.join(entry.variants)}"
        elif scenario.digest != entry.digest:
            yield f"the scenario {entry.id} has changed" + (f" ({entry.path})" if entry.path else "")
    for file, then in run.settings.files.items():
        if os.path.isfile(file) and file_hash(Path(file)) != then:
            yield f"a setting has changed: the file {file}"
    today = versions(scenarios)
    for name, what in DECISIVE.items():
        if today[name] != run.versions[name]:
            yield f"{what} has changed, from {run.versions[name]} to {today[name]}"


def _changes_to_the_agents(run: Run, entrants: Sequence[Entrant], moved: bool) -> Iterator[str]:
    given = {entrant.name: entrant.traits for entrant in entrants}
    if given.keys() != {agent.name for agent in run.agents}:
        yield f"its agents were {', '.join(agent.name for agent in run.agents)}, and not {', '.join(given)}"
        return
    for agent in run.agents:
        then, today = agent.traits, given[agent.name]
        for trait in sorted(
            (then.keys() | today.keys()) - ({"model.server", "inspector.model.server"} if moved else set())
        ):
            if then.get(trait) != today.get(trait):
                was, has = clip(then.get(trait), 100), clip(today.get(trait), 100)
                yield f"a setting has changed: {trait} of {agent.name}, from {was} to {has}"


def _remade(agent: RunAgent, planner: Secrets, inspector: Secrets) -> Any:
    if agent.recipe is None:
        raise InputError(f"'{agent.name}' was given as an object, so pass it again: trustgym.resume(RUN, agents).")
    recipe = dict(agent.recipe)
    guard = recipe.pop("guard", None)
    secrets = *planner, ("--base-url", "--model-arg")
    made = recipe.get("agent") or ModelRecipe(**recipe).with_secrets(*secrets)
    if guard is None:
        return made
    if not guard["borrowed"]:
        secrets = *inspector, ("--inspector-base-url", "--inspector-arg")
    model = guard["model"] and ModelRecipe(**guard["model"]).with_secrets(*secrets)
    return Guarded(made, GuardRecipe(**guard | {"model": model}))
