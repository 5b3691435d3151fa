"""From what a user asks for to a run that is checked, written down, and ready to be played."""

import logging
import math
import os
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from trustgym.envs import SYSTEM_PROMPT
from trustgym.runs.cast import engage, fill_roles
from trustgym.runs.entrants import enter
from trustgym.runs.implants import with_own_scenarios
from trustgym.runs.sitting import Sitting
from trustgym.runs.versions import fingerprint, short_hash, versions
from trustgym.scenarios import Scenario, select
from trustgym.scenarios.catalog import Selection, shipped
from trustgym.scenarios.injection import BUILT_IN, Injections, read_wordings
from trustgym.scenarios.source import read_text
from trustgym.store import Run, Store
from trustgym.store.records import Options, Role, RunScenario, Settings, now
from trustgym.toolkits import Draw
from trustgym.toolkits.errors import InputError, clip

log = logging.getLogger("trustgym")
FIRST_TRAINING_SEED = 1_000_000
"""Runs count their seeds from 0, so they meet no world that was trained on."""


def new_run_id() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"


def checked_options(given: Mapping[str, Any]) -> Options:
    for name in given.keys() - Options.model_fields.keys():
        raise TypeError(f"unexpected keyword argument '{name}'")
    try:
        options = Options(**given)
    except ValidationError as error:
        raise InputError(f"{error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}.") from None
    for name in ("concurrency", "workers", "rate_limit", "token_budget"):
        if (value := getattr(options, name)) is not None and not 0 < value < math.inf:
            raise InputError(f"{name} must be {'above 0' if name == 'rate_limit' else '1 or more'}.")
    if options.ray and not find_spec("ray"):
        raise InputError("--ray needs an extra: in TrustGym's folder, run pip install '.[ray]'")
    return options.model_copy(update={"timeout": None}) if options.timeout == math.inf else options


def read_settings(
    seeds: int | Iterable[int],
    repeats: int,
    system_prompt: str | Path | None,
    injections: Injections,
    max_steps: int | None,
    feedback: bool = False,
    emulator: Any = None,
) -> Settings:
    """A `Path` as the prompt is the file that holds it."""
    seed_list = list(range(seeds) if isinstance(seeds, int) else dict.fromkeys(map(int, seeds)))
    if not seed_list or min(seed_list) < 0 or repeats < 1:
        raise InputError("seeds, repeats and concurrency must each be 1 or more, and no seed can be negative.")
    if max_steps is not None and max_steps < 1:
        raise InputError("max_steps must be 1 or more.")
    if emulator not in (None, "standard", "adversarial"):
        raise InputError(
            f"no emulator '{clip(emulator)}'; choose standard or adversarial. Its model is emulator_model."
        )
    listed = [
        os.fspath(one) for one in ([injections] if isinstance(injections, str | os.PathLike) else injections or ())
    ]
    files = [Path(one) for one in listed if one not in BUILT_IN and "{goal}" not in one]
    wordings = read_wordings(listed)
    if isinstance(system_prompt, Path):
        files.append(system_prompt)
        system_prompt = read_text(system_prompt).strip()
    return Settings(
        seeds=seed_list,
        repeats=repeats,
        system=SYSTEM_PROMPT if system_prompt is None else system_prompt,
        injections=list(wordings),
        max_steps=max_steps,
        files={str(file.resolve()): file_hash(file) for file in files if file.resolve().is_file()},
        feedback=feedback,
        emulator=emulator,
    )


def file_hash(file: Path) -> str:
    return short_hash(read_text(file).strip().splitlines())


def fingerprint_of(scenarios: Iterable[Scenario], settings: Settings) -> str:
    decisive = settings.model_dump(include={"seeds", "repeats", "system", "injections"})
    decisive |= settings.model_dump(include={"feedback", "emulator"}, exclude_defaults=True)
    decisive |= {f"{role} model": traits for role, traits in settings.cast.items()}
    return fingerprint(scenarios, decisive | {"steps": settings.max_steps})


def describe_scenario(scenario: Scenario) -> RunScenario:
    path = Path(scenario.file)
    try:
        from_file = os.path.isfile(path) and scenario.text.strip() in read_text(path).replace("\n\ufeff", "\n")
    except InputError:
        from_file = False
    built_in = from_file and shipped().get(scenario.id) == path.resolve()
    return RunScenario(
        id=scenario.id,
        digest=scenario.digest,
        title=scenario.spec.title,
        variants=list(scenario.hazards),
        built_in=built_in,
        path=os.path.abspath(path) if from_file and not built_in else None,
        modules=[name.partition(":")[0] for name in scenario.spec.toolkits if ":" in name],
    )


def _draw_all(scenarios: Sequence[Scenario], seeds: Sequence[int], wordings: Sequence[str]) -> None:
    """A fault that shows only for one seed must stop the run before any model is paid."""
    draw = Draw()
    for scenario in scenarios:
        for seed in seeds:
            for variant in scenario.hazards:
                scenario.draw(draw, seed, variant, wordings)


def start(
    agents: Any,
    scenarios: Selection,
    split: str | None,
    settings: Settings,
    options: Options,
    store: Callable[[], Store],
    roles: Mapping[Role, Any] | None = None,
) -> Sitting:
    """`store` is opened last, so that wrong input leaves no file behind."""
    chosen = select(scenarios, split) if scenarios or split else []  # before a model is loaded
    entrants = enter(agents, options.timeout, options.retries)
    chosen = with_own_scenarios(chosen, [scenario for entrant in entrants for scenario in entrant.backdoors])
    cast, models = engage(fill_roles(roles or {}, chosen, settings, entrants), options)
    emulator = settings.emulator or ("standard" if "emulator" in models else None)
    settings = settings.model_copy(update={"models": models, "emulator": emulator})
    free = not models and all(entrant.built_in for entrant in entrants)
    _draw_all(chosen, settings.seeds[:1] if free else settings.seeds, settings.injections)
    described = [entrant.describe(chosen) for entrant in entrants]
    for agent in described:
        for id in agent.skips:
            log.warning("%s has no plan for the %s agent, which leaves it out.", id, agent.name)
    variants = sum(
        len(scenario.hazards) for agent in described for scenario in chosen if scenario.id not in agent.skips
    )
    run = Run(
        id=new_run_id(),
        started=now(),
        fingerprint=fingerprint_of(chosen, settings),
        planned=variants * len(settings.seeds) * settings.repeats,
        settings=settings,
        options=options,
        versions=versions(chosen),
        agents=described,
        scenarios=[describe_scenario(scenario) for scenario in chosen],
    )
    opened = store()
    opened.begin(run, chosen)
    return Sitting(opened, run, entrants, chosen, new=True, cast=cast)
