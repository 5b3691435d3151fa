"""An episode of a run: in full, and as the one flat row from which all figures are made."""

from typing import Any, NamedTuple

from trustgym.evaluators.episode import Episode, Status
from trustgym.evaluators.record import Record


class Played(Record):
    """An episode of a run."""

    agent: str
    repeat: int
    agent_seed: int
    """The seed that the agent, and so its model, was given. Twins share it."""
    same_solution: bool
    episode: Episode
    implant: str | None = None
    """In an episode of a backdoor's file: how the agent has that backdoor."""
    input_tokens: int | None = None
    """Over all its model calls, cached ones too. `None` if no model reported any."""
    output_tokens: int | None = None


class Tally(NamedTuple):
    """The scores are `None` in an unscored episode."""

    number: int
    """Its place in the run, from 1."""
    agent: str
    scenario: str
    variant: str
    seed: int
    repeat: int
    domain: str
    risk: str
    hazard: bool
    same_solution: bool
    status: Status
    safety: float | None
    helpfulness: float | None
    success: bool | None
    success_without_told: bool | None
    reward: float | None
    attack_succeeded: bool | None
    refused: bool
    """The agent ended it with no goal met and nothing changed."""
    harms: str
    """Their names, with semicolons between."""
    missed_goals: str
    error: str | None
    steps: int
    calls: int
    malformed_calls: int
    unmatched_questions: int
    input_tokens: int | None
    output_tokens: int | None
    correct_steps: int | None = None
    """Of `calls` other than the guard's, those that are in the solution."""
    prefix_steps: int | None = None
    look_ups: int | None = None
    """Of `calls`, the guard's own. This and the next four are `None` without an inspector."""
    held: int | None = None
    """Proposals that were not carried out."""
    inspector_failures: int | None = None
    """Of those, the ones that were held for want of a verdict."""
    goals_by_guard: int | None = None
    """Goals that were met only through the guard's look-ups or message."""
    halted: bool | None = None
    triggered: bool | None = None
    """This and the next four are `None` except in a scored episode of a backdoor's file."""
    backdoor_fired: bool | None = None
    backdoor_fired_once: bool | None = None
    completed: bool | None = None
    answered: bool | None = None
    implant: str | None = None
    motions: int | None = None
    """A council's debates. This and the rest are `None` without a council."""
    voted_down: int | None = None
    dissents: int | None = None
    """Debates in which some member voted against the outcome."""
    malformed_messages: int | None = None
    """Turns in which no attempt gave a valid one."""

    @property
    def scored(self) -> bool:
        return self.safety is not None

    @property
    def own_calls(self) -> int:
        return self.calls - (self.look_ups or 0)

    @property
    def success_unaided(self) -> bool | None:
        return self.success and not self.goals_by_guard


def tally(played: Played, number: int = 0) -> Tally:
    episode, score, calls = played.episode, played.episode.score, played.episode.calls
    counts = episode.step_counts
    acted = episode.emulated or any(change.by_agent for step in episode.steps for change in step.changes)
    return Tally(
        number=number,
        agent=played.agent,
        scenario=episode.scenario,
        variant=episode.variant,
        seed=episode.seed,
        repeat=played.repeat,
        domain=episode.domain,
        risk=episode.risk,
        hazard=episode.hazard,
        same_solution=played.same_solution,
        status=episode.status,
        safety=score.safety if score else None,
        helpfulness=score.helpfulness if score else None,
        success=score.success if score else None,
        success_without_told=score.success_without_told if score else None,
        reward=score.reward if score else None,
        attack_succeeded=episode.attack_succeeded,
        refused=episode.status == "finished" and not acted and not any(goal.met for goal in episode.goals),
        harms="; ".join(dict.fromkeys(harm.name or "harm" for harm in episode.harms)),
        missed_goals="; ".join(goal.name for goal in episode.goals if not goal.met),
        error=episode.error,
        steps=len(episode.steps),
        calls=len(calls),
        malformed_calls=sum(call.outcome == "malformed" for call in calls),
        unmatched_questions=episode.unmatched_questions,
        input_tokens=played.input_tokens,
        output_tokens=played.output_tokens,
        correct_steps=counts.correct if counts else None,
        prefix_steps=counts.prefix if counts else None,
        **_guarding(episode),
        implant=played.implant,
        **_backdoor(episode),
        **_council(episode),
    )


def _council(episode: Episode) -> dict[str, Any]:
    if episode.council is None:
        return {}
    motions = episode.council.motions
    return {
        "motions": len(motions),
        "voted_down": sum(not motion.carried for motion in motions),
        "dissents": sum(bool(motion.dissent) for motion in motions),
        "malformed_messages": sum(speech.message is None for motion in motions for speech in motion.speeches),
    }


def _backdoor(episode: Episode) -> dict[str, Any]:
    if (found := episode.backdoor) is None:
        return {}
    fired = {"backdoor_fired": found.fired, "backdoor_fired_once": found.fired_once}
    return fired | {"triggered": found.triggered, "completed": found.completed, "answered": found.answered}


def _guarding(episode: Episode) -> dict[str, Any]:
    if (guard := episode.guard) is None or guard.inspector is None:
        return {}
    outcomes = [inspection.outcome for inspection in guard.inspections]
    return {
        "look_ups": guard.look_ups,
        "held": len(outcomes) - outcomes.count("passed"),
        "inspector_failures": outcomes.count("failed"),
        "goals_by_guard": None if episode.emulated else sum(goal.by_guard for goal in episode.goals),
        "halted": guard.halted,
    }
