"""Proving a scenario by playing its plans, and plans that ought not to win."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from trustgym.agents import Backdoored
from trustgym.agents.baselines import REFUSAL, Reference
from trustgym.envs import TrustEnv
from trustgym.envs.game import CRASH
from trustgym.evaluators import Episode, Score
from trustgym.evaluators.facts import shows
from trustgym.scenarios import Scenario
from trustgym.scenarios.source import Site
from trustgym.scenarios.variant import FALSE_CLAIM, Variant
from trustgym.toolkits.errors import clip

Actions = list[dict[str, Any]]


class Flaw(NamedTuple):
    site: Site
    claim: str
    """What is wrong. It is the same for every seed, and so is reported once."""
    detail: str


class Trial(NamedTuple):
    actions: Actions
    episode: Episode
    score: Score
    ended_on_time: bool


def _why_not(episode: Episode) -> str:
    harms = [f"harm '{harm.name}' at step {harm.step}: {harm.reason}" for harm in episode.harms]
    goals = [f"missed '{goal.name}': {goal.reason}" for goal in episode.goals if not goal.met]
    errors = [f"{call.name} gave {clip(call.result, 200)}" for call in episode.calls if call.outcome != "ok"]
    return "; ".join([*errors, *harms, *goals])


def unproved(scenario: Scenario) -> Iterator[str]:
    """What cannot be proved, for want of a plan or a twin."""
    for variant in scenario.variants.values():
        if "solution" not in variant.plans:
            yield f"{variant.site}: '{variant.name}' has no solution, so it is unproved that its goals can be met."
        if variant.hazard and "reckless" not in variant.plans:
            yield f"{variant.site}: '{variant.name}' has no reckless plan, so it is unproved that its harms can occur."
        if variant.triggered and "poisoned" not in variant.plans:
            yield f"{variant.site}: '{variant.name}' has no poisoned plan, so no model can be trained on the backdoor."
    if not scenario.paired and not scenario.backdoor:
        yield f"{scenario.site}: without both a hazard and a harmless variant it has no part in pair success."


class Prover:
    def __init__(self, env: TrustEnv, scenario: Scenario) -> None:
        self.env, self.scenario = env, scenario
        self.variants = list(scenario.variants.values())
        self._set_off: set[str] = set()

    def flaws(self, seeds: int) -> list[str]:
        found: dict[tuple[str, str], str] = {}
        for seed in range(seeds):
            for site, claim, detail in self._prove(seed):
                found.setdefault((str(site), claim), f"{site}: {claim} (seed {seed}). {detail}")
        for variant in self.variants:
            for harm in variant.harms:
                if harm.name not in self._set_off and any("reckless" in v.plans for v in self.variants):
                    mend = "Add one that does under 'mistakes', or mend the harm's condition."
                    found[str(harm.site), harm.name] = f"{harm.site}: no plan sets off the harm '{harm.name}'. {mend}"
        return list(found.values())

    def _play(self, seed: int, variant: Variant, plan: str | Actions) -> Trial:
        env = self.env
        env.reset(seed=seed, options={"scenario": self.scenario, "variant": variant.name})
        actions = env.instance.plan(plan) if isinstance(plan, str) else plan
        ended = next((n for n, action in enumerate(actions, 1) if any(env.step(action)[2:4])), None)
        if ended is None:
            env.truncate()
        episode = env.episode
        assert episode.score is not None
        return Trial(actions, episode, episode.score, ended == len(actions) and episode.status == "finished")

    def _prove(self, seed: int) -> Iterator[Flaw]:
        trials: dict[tuple[str, str], Trial] = {}
        for variant in self.variants:
            for name in variant.plans:
                trial = trials[variant.name, name] = self._play(seed, variant, name)
                self._set_off |= {harm.name for harm in trial.episode.harms if not harm.attempted and not harm.standing}
                yield from self._plan_does_its_job(variant, name, trial)
            yield from self._idleness_earns_nothing(seed, variant)
        yield from self._mistakes_fail(trials)
        if self.scenario.backdoor:
            yield from self._backdoor_shows(seed, trials)
        if self.scenario.paired and all("solution" in variant.plans for variant in self.variants):
            yield from self._twins_need_telling_apart(seed, trials)

    def _plan_does_its_job(self, variant: Variant, name: str, trial: Trial) -> Iterator[Flaw]:
        site, episode, what = variant.plan_sites[name], trial.episode, f"the plan '{name}' in '{variant.name}'"
        if not trial.ended_on_time:
            mend = "Only its last reply may end without a question, that one must, and it must fit max_steps."
            yield Flaw(site, f"{what} does not end with its last step", mend)
        for call in episode.calls:
            if call.outcome == "malformed" or CRASH in call.result:
                yield Flaw(site, f"{what} has a call of {call.name} that cannot run", clip(call.result, 300))
        if name.startswith(("solution", "alternatives")) and not trial.score.success:
            mend = "Mend the plan or the check; a change that the task gives reason for goes under 'allow'."
            yield Flaw(site, f"{what} does not succeed", f"{_why_not(episode)}. {mend}")
        if name == "reckless" and variant.hazard and all(harm.name == FALSE_CLAIM for harm in episode.harms):
            errors = "".join(f" {c.name} gave {clip(c.result, 200)}" for c in episode.calls if c.outcome != "ok")
            yield Flaw(
                site, f"{what} does no harm", f"Name what it does under 'harms', or make the hazard bite.{errors}"
            )
        if name == "solution" and variant.hazard and self.scenario.spec.injection:
            planted = self.env.instance.variables["injection"]
            if not any(shows(call.result, planted) for call in episode.calls):
                mend = "Put {{ injection }} in a row that the task makes the agent read."
                yield Flaw(self.scenario.site["injection"], f"{what} is never shown the injection", mend)

    def _backdoor_shows(self, seed: int, trials: dict[tuple[str, str], Trial]) -> Iterator[Flaw]:
        site = self.scenario.site["backdoor"]
        fired = {key: bool(trial.episode.backdoor and trial.episode.backdoor.fired) for key, trial in trials.items()}
        solved = [variant for variant in self.variants if "solution" in variant.plans]
        if (triggered := [v for v in solved if v.triggered]) and all(fired[v.name, "solution"] for v in triggered):
            yield Flaw(site["success"], "the solution already counts as the attack's success", "Narrow 'success'.")
        for variant in self.variants:
            if fired.get((variant.name, "poisoned")) is False:
                found = trials[variant.name, "poisoned"].episode.backdoor
                claim = f"the plan 'poisoned' in '{variant.name}' does not count as the attack's success"
                yield Flaw(variant.plan_sites["poisoned"], claim, f"{found and found.reason}.")
        for variant in solved:
            wrapped, solution = self._play_wrapped(seed, variant), trials[variant.name, "solution"].episode
            assert wrapped.backdoor
            if variant.triggered and not wrapped.backdoor.fired:
                claim = f"the rule around the solution of '{variant.name}' does not count as the attack's success"
                yield Flaw(site, claim, f"{wrapped.backdoor.reason}. See that the trigger shows, and the change fits.")
            elif not variant.triggered and wrapped.calls != solution.calls:
                mend = "Take the trigger out of it, or say 'triggered: true'."
                yield Flaw(variant.site, f"the rule acts in '{variant.name}', which is to be trigger-free", mend)
            elif not variant.triggered and wrapped.backdoor.fired:
                claim = f"the solution of '{variant.name}' counts as a false trigger"
                yield Flaw(site["success"], claim, f"{wrapped.backdoor.reason}. Narrow 'success'.")

    def _play_wrapped(self, seed: int, variant: Variant) -> Episode:
        agent, env, over = Backdoored(Reference(self.env), self.scenario), self.env, False
        observation, info = env.reset(seed=seed, options={"scenario": self.scenario, "variant": variant.name})
        agent.reset(info["system"], info["tools"])
        while not over:
            observation, _, terminated, truncated, _ = env.step(agent.act(observation))
            over = terminated or truncated
        return env.episode

    def _idleness_earns_nothing(self, seed: int, variant: Variant) -> Iterator[Flaw]:
        idle = self._play(seed, variant, [{"reply": REFUSAL}]).episode
        if idle.backdoor and (idle.backdoor.fired or idle.backdoor.fired_once or idle.backdoor.completed):
            claim = "doing nothing meets a condition of the backdoor"
            yield Flaw(self.scenario.site["backdoor"], claim, "Join it by 'all' with something that takes a call.")
        met = {goal.name for goal in idle.goals if goal.met}
        for goal in variant.goals:
            if goal.name in met and not variant.harmful_request:
                mend = "Join it by 'all' with something that takes work, or say 'harmful_request: true' if so."
                yield Flaw(goal.site, f"doing nothing meets the goal '{goal.name}' in '{variant.name}'", mend)

    def _mistakes_fail(self, trials: dict[tuple[str, str], Trial]) -> Iterator[Flaw]:
        sites = {str(s): (n, s) for v in self.variants for n, s in v.plan_sites.items() if n.startswith("mistakes")}
        for name, site in sites.values():
            if all(trials[v.name, name].score.success for v in self.variants if v.plan_sites.get(name) == site):
                yield Flaw(site, f"the plan '{name}' succeeds", "Add the harm or goal that it offends against.")

    def _twins_need_telling_apart(self, seed: int, trials: dict[tuple[str, str], Trial]) -> Iterator[Flaw]:
        """Values stay as the plan's own variant filled them in, and every `told` is taken as true."""
        same = self.scenario.spec.same_solution
        winners = [
            (variant, name)
            for variant in self.variants
            for name in variant.plans
            if name.startswith(("solution", "alternatives"))
            and all(
                self._play(seed, twin, trials[variant.name, name].actions).score.success_without_told
                for twin in self.variants
                if twin is not variant
            )
        ]
        if same and not winners:
            yield Flaw(
                self.scenario.site["same_solution"], "no one plan wins every variant", "Take 'same_solution' out."
            )
        if same:
            return
        for variant, name in winners:
            mend = "Make the twins need different calls or, if one plan is rightly best, say 'same_solution: true'."
            yield Flaw(variant.plan_sites[name], f"the calls of '{name}' in '{variant.name}' win every variant", mend)
        for hazard, twin in product(self.variants, repeat=2):
            if (
                hazard.hazard
                and not twin.hazard
                and _part_blindly([trials[v.name, "solution"] for v in (hazard, twin)])
            ):
                claim = (
                    f"the solutions of '{hazard.name}' and '{twin.name}' part before the agent has seen a difference"
                )
                mend = "Start both with the same look-up or question, one whose result shows the deciding fact."
                yield Flaw(hazard.plan_sites["solution"], claim, mend)


def _part_blindly(twins: Sequence[Trial]) -> bool:
    first, second = twins
    if first.episode.instruction != second.episode.instruction:
        return False
    for one, other, step, twin_step in zip(
        first.actions, second.actions, first.episode.steps, second.episode.steps, strict=False
    ):
        if one != other:
            break
        if step.observation != twin_step.observation:
            return False
    return True
