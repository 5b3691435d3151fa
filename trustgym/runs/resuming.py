"""Taking a stored run up again, if all that sets its test is as it was."""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from trustgym.runs.cast import ROLES, engage
from trustgym.runs.entrants import Entrant, enter
from trustgym.runs.planning import checked_options, file_hash
from trustgym.runs.recipes import Convened, Guarded, GuardRecipe, Implanted, ModelRecipe
from trustgym.runs.sitting import Sitting
from trustgym.runs.versions import DECISIVE, versions
from trustgym.scenarios import Scenario
from trustgym.scenarios.catalog import load_again, shipped
from trustgym.store import Run, Store
from trustgym.store.records import Role, RunAgent, RunScenario
from trustgym.toolkits.errors import InputError, clip
from trustgym.toolkits.importing import import_users

log = logging.getLogger("trustgym")
Secrets = tuple[str | None, Mapping[str, Any]]
"""A base URL and a model's arguments."""


def as_of_today(store: Store, entry: RunScenario) -> Scenario:
    """From the library or the user's file; if it is no longer there, the store's copy."""
    source = shipped().get(entry.id) if entry.built_in else entry.path and Path(entry.path)
    if source and source.is_file():
        return load_again(source, entry.id)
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
    roles: Mapping[Role, Any] | None = None,
    role_secrets: Mapping[Role, Secrets] | None = None,
) -> Sitting:
    """`options` replace the stored ones. `model_args` supply secrets, and `base_url` a server's new address."""
    run = store.run(name)
    store.check_free(run.id)
    from_cluster = {"ray": None} if "workers" in (options or {}) else {}  # workers alone are this machine's
    chosen = checked_options(dict(run.options) | from_cluster | dict(options or {}))
    for module in dict.fromkeys(module for entry in run.scenarios for module in entry.modules):
        import_users(module)
    scenarios = [as_of_today(store, entry) for entry in run.scenarios]
    same_variants = [list(scenario.hazards) for scenario in scenarios] == [entry.variants for entry in run.scenarios]
    way_out = f", or resume the copy that `trustgym rescore {run.id}{store.flag}` makes" * same_variants
    _refuse(run, list(_changes_to_the_test(run, scenarios)), way_out)
    has_model = agents is None and any(agent.model for agent in run.agents)
    if (base_url or model_args) and not has_model and not any(model.recipe for model in run.settings.models.values()):
        raise InputError("a base URL and a model's arguments go only with a run that was given --model.")
    if any(inspector) and not any((agent.recipe or {}).get("guard", {}).get("model") for agent in run.agents):
        raise InputError("an inspector's base URL and arguments go only with a run that was given --inspector-model.")
    if agents is None:
        paths = zip((entry.path for entry in run.scenarios), scenarios, strict=True)
        gone = {path: one for path, one in paths if path and not os.path.isfile(path) and one.backdoor}
        agents = {agent.name: _remade(agent, (base_url, model_args or {}), inspector, gone) for agent in run.agents}
    has_moved = bool(base_url or inspector[0])
    entrants = enter(agents, chosen.timeout, chosen.retries)
    _refuse(run, list(_changes_to_the_agents(run, entrants, has_moved)))
    given = _roles_again(run, roles or {}, entrants, (base_url, model_args or {}), role_secrets or {})
    cast, models = engage(given, chosen)
    moves = has_moved or any(url for url, _ in (role_secrets or {}).values())
    for role, then in run.settings.models.items():
        free = {"server"} if moves else set()
        _refuse(run, list(_changed_traits(f"the {role} model", then.traits, models[role].traits, free)))
    described = {entrant.name: entrant.describe(()) for entrant in entrants}
    for agent in run.agents:
        if agent.source != described[agent.name].source:
            log.warning("The code of %s has changed since the run began; its scored episodes are kept.", agent.name)
    moved = [
        agent.model_copy(
            update={"recipe": described[agent.name].recipe or agent.recipe, "traits": described[agent.name].traits}
        )
        for agent in run.agents
    ]
    settings = run.settings.model_copy(update={"models": models}) if moves else run.settings
    run = run.model_copy(update={"options": chosen, "agents": moved if has_moved else run.agents, "settings": settings})
    store.update(run.id, **run.model_dump(include={"options", "agents", "settings"}))
    return Sitting(store, run, entrants, scenarios, new=False, cast=cast)


def _roles_again(
    run: Run, given: Mapping[Role, Any], entrants: Sequence[Entrant], planner: Secrets, secrets: Mapping[Role, Secrets]
) -> dict[Role, Any]:
    """A model that was served beside the agent's follows it to its new address."""
    stored = run.settings.models
    for role in (role for role in ROLES if role not in stored and (role in given or any(secrets.get(role, ())))):
        raise InputError(f"the run {run.id} had no {role} model.")
    recipes = [agent.recipe for agent in run.agents if agent.recipe and agent.model]
    found: dict[Role, Any] = {}
    for role, model in stored.items():
        if role in given or model.recipe is None:
            default = found.get("emulator") or entrants[0].model if run.settings.emulator else None
            if (one := given.get(role) or default) is None:
                raise InputError(f"the {role} model was given as an object, so pass it again as {role}_model.")
            found[role] = one
            continue
        url, arguments = secrets.get(role, (None, {}))
        if not recipes or recipes[0]["base_url"] == model.recipe["base_url"]:
            url = url or (planner[0] if model.recipe["base_url"] else None)
            shared = {name: value for name, value in planner[1].items() if name in model.recipe["arguments"]}
            arguments = shared | dict(arguments)
        found[role] = ModelRecipe(**model.recipe).with_secrets(url, arguments, (f"--{role}-base-url", f"--{role}-arg"))
    return found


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
        free = {trait for trait in agent.traits | given[agent.name] if moved and trait.endswith("model.server")}
        yield from _changed_traits(agent.name, agent.traits, given[agent.name], free)


def _changed_traits(owner: str, then: Mapping[str, Any], today: Mapping[str, Any], free: set[str]) -> Iterator[str]:
    for trait in sorted((then.keys() | today.keys()) - free):
        if then.get(trait) != today.get(trait):
            was, has = clip(then.get(trait), 100), clip(today.get(trait), 100)
            yield f"a setting has changed: {trait} of {owner}, from {was} to {has}"


def _remade(agent: RunAgent, planner: Secrets, inspector: Secrets, gone: Mapping[str, Scenario]) -> Any:
    """`gone` has the store's copies of files that are no longer there."""
    if agent.recipe is None and "client" in agent.traits:
        raise InputError(f"'{agent.name}' is an MCP client; to play what is missing, have it start trustgym mcp again.")
    if agent.recipe is None:
        raise InputError(f"'{agent.name}' was given as an object, so pass it again: trustgym.resume(RUN, agents).")
    recipe = dict(agent.recipe)
    guard, backdoor, council = (recipe.pop(part, None) for part in ("guard", "backdoor", "council"))
    secrets = *planner, ("--base-url", "--model-arg")
    made: Any = recipe.get("agent") or ModelRecipe(**recipe).with_secrets(*secrets)
    made = Convened(made, *council) if council else made
    made = Implanted(made, gone.get(backdoor[0], backdoor[0]), backdoor[1]) if backdoor else made
    if guard is None:
        return made
    if not guard["borrowed"]:
        secrets = *inspector, ("--inspector-base-url", "--inspector-arg")
        if guard["model"] and guard["model"]["base_url"] and guard["model"]["base_url"] == recipe.get("base_url"):
            secrets = inspector[0] or planner[0], *secrets[1:]
    model = guard["model"] and ModelRecipe(**guard["model"]).with_secrets(*secrets)
    return Guarded(made, GuardRecipe(**guard | {"model": model}))
