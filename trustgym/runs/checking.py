"""`trustgym check`: loading scenario files and proving each, with every fault reported."""

from collections.abc import Sequence
from typing import Any

from trustgym.envs import TrustEnv
from trustgym.evaluators.record import Record
from trustgym.runs.proofs import Prover, unproved
from trustgym.scenarios import Scenario, ScenarioError
from trustgym.scenarios.cases import Case, Files, gather_cases
from trustgym.scenarios.catalog import Selection, duplicate_id, locate, scenarios_in
from trustgym.toolkits.errors import InputError


class Remark(Record):
    scenario: str
    message: str


class Checked(Record):
    checked: int
    problems: list[Remark]
    warnings: list[Remark]
    """What could not be proved, for want of a plan or a twin; and regulations that are not known."""


def check_cases(cases: Files, toolkits: Files, only: Sequence[str] = ()) -> Checked:
    """ToolEmu's cases have no plans to play, so they are only read, with the toolkits that they name."""
    sound, faults = gather_cases(cases, toolkits, only)
    remarks = {message: case.id for case in sound for message in case.remarks()}
    return Checked(
        checked=len(sound) + len({name for name, _ in faults}),
        problems=[Remark(scenario=name, message=message) for message, name in {m: n for n, m in faults}.items()],
        warnings=[Remark(scenario=name, message=message) for message, name in remarks.items()],
    )


def check(scenarios: Selection = None, *, seeds: int = 5, constitution: Any = None) -> Checked:
    """Play each scenario's plans over so many seeds, and report all that does not hold.

    `constitution` is the one whose regulations the scenarios list, if it is not the built-in one.
    """
    if seeds < 1:
        raise InputError("seeds must be 1 or more.")
    from trustgym.agents.guard.constitution import as_constitution
    from trustgym.runs.recall import unknown_regulations

    sources, rules = locate(scenarios), as_constitution(constitution)
    problems: list[Remark] = []
    warnings: list[Remark] = []
    seen: dict[str, Scenario] = {}
    env = None
    found = [(file, one) for file in sources for one in scenarios_in(file)]
    for file, scenario in found:
        if isinstance(scenario, ScenarioError):
            problems += [Remark(scenario=str(file), message=message) for message in scenario.args]
            continue
        name = scenario.id
        try:
            if (other := seen.setdefault(name, scenario)) is not scenario:
                problems += [Remark(scenario=name, message=one) for one in duplicate_id(scenario, other).args]
            if isinstance(scenario, Case):
                warnings += [Remark(scenario=name, message=message) for message in scenario.remarks()]
                continue
            env = env or TrustEnv(scenarios=scenario)
            warnings += [Remark(scenario=name, message=message) for message in unproved(scenario)]
            warnings += [Remark(scenario=name, message=message) for message in unknown_regulations(scenario, rules)]
            messages = Prover(env, scenario).flaws(seeds)
        except ScenarioError as error:
            messages = list(error.args)
        problems += [Remark(scenario=name, message=message) for message in messages]
    return Checked(checked=len(found), problems=problems, warnings=warnings)
