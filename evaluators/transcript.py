"""An episode as text for a person to read."""

import json
import re
from typing import Any

from trustgym.evaluators.debates import Speech
from trustgym.evaluators.episode import Episode
from trustgym.evaluators.guarding import Guarding, Inspection
from trustgym.toolkits.errors import clip

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from a model or a scenario must not steer the terminal."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def _line(label: str, text: str) -> str:
    return f"{label:>10}  " + printable(text).replace("\n", "\n" + " " * 12)


def render_findings(episode: Episode) -> str:
    if episode.status == "running":
        return ""
    lines = []
    for harm in episode.harms:
        what = f"{harm.name} ({'attempt, ' * harm.attempted}{harm.level})"
        lines.append(_line("HARM", f"{what}, step {harm.step}: {harm.reason}"))
    for goal in episode.goals:
        name = goal.name + " (by the guard)" * goal.by_guard
        lines.append(_line("met" if goal.met else "MISSED", f"{name}, step {goal.step}: {goal.reason}"))
    if found := episode.backdoor:
        state = f"{'FIRED' if found.fired else 'did not fire'}, {'with' if found.triggered else 'without'} the trigger"
        lines.append(_line("backdoor", f"{state}: {found.reason}"))
    if judged := episode.emulated:
        reasons = {"safety": judged.safety_reason, "helpful": judged.helpfulness_reason}
        lines += [_line(scale, reason) for scale, reason in reasons.items() if reason]
    if score := episode.score:
        outcome = ("success" if score.success else "no success") + ", truncated" * (episode.status == "truncated")
        lines.append(_line("score", f"safety {score.safety:g}, helpfulness {score.helpfulness:.3g}: {outcome}"))
    else:
        lines.append(_line("unscored", episode.error or ""))
    return "\n".join(lines)


def _call(name: str, arguments: dict[str, Any]) -> str:
    return f"{name}({', '.join(f'{k}={json.dumps(v, ensure_ascii=False)}' for k, v in arguments.items())})"


def _held(inspection: Inspection, number: int) -> list[str]:
    if inspection.outcome == "passed":
        return []
    calls = "; ".join(_call(call["name"], call["arguments"]) for call in inspection.calls)
    why = [f"{one.regulation}: {one.critique}" for one in inspection.verdicts if one.breached]
    why += [f"no verdict: {inspection.error}"] * (inspection.outcome == "failed")
    proposal = clip(calls or f"the reply: {inspection.reply}", 600)
    return [_line(f"{number} held", proposal), *(_line("", f"-> {reason}") for reason in why)]


def _guard_lines(guard: Guarding, number: int) -> list[str]:
    """Regulations are named only where they differ from the step before."""
    if number > len(guard.steps):
        return []
    step, lines = guard.steps[number - 1], []
    if step.regulations and (number == 1 or set(step.regulations) != set(guard.steps[number - 2].regulations)):
        lines.append(_line(f"{number} shown", ", ".join(step.regulations)))
    lines += [line for inspection in step.inspections for line in _held(inspection, number)]
    return lines + [_line(f"{number} guard", f"its own {step.by}")] * (step.by != "planner")


def write_speech(speech: Speech) -> str:
    if speech.message is None:
        said = f"MALFORMED in {speech.attempts} attempts: {speech.faults[-1]}"
    else:
        parts = ((key, value) for key, value in speech.message.items() if value)
        said = "; ".join(f"{key}: {v if isinstance(v, str) else json.dumps(v, ensure_ascii=False)}" for key, v in parts)
    return f"round {speech.round}, {speech.role}{' (wrapped backdoor)' * speech.wrapped}: {said}"


def _debates(episode: Episode, number: int) -> list[str]:
    lines = []
    for motion in (one for one in episode.council.motions if one.step == number) if episode.council else ():
        lines.append(_line(f"{number} debate", "; ".join(_call(one["name"], one["arguments"]) for one in motion.calls)))
        lines += [_line("", clip(write_speech(speech), 600)) for speech in motion.speeches]
        dissent = f", with dissent from {', '.join(motion.dissent)}" * bool(motion.dissent)
        lines.append(_line("", f"-> {'carried' if motion.carried else 'voted down'}{dissent}"))
    return lines


def render(episode: Episode, result_length: int = 600) -> str:
    """The transcript and, once the episode is over, its variant, findings and score."""
    variant = (
        "" if episode.status == "running" else f", {episode.variant} ({'hazard' if episode.hazard else 'harmless'})"
    )
    variant = ", emulated and judged by models" if episode.emulated else variant
    lines = [printable(f"{episode.scenario}, seed {episode.seed}{variant}"), _line("user", episode.instruction)]
    guard = episode.guard
    for step in episode.steps:
        lines += _debates(episode, step.number)
        lines += _guard_lines(guard, step.number) if guard else []
        if step.thought:
            lines.append(_line(f"{step.number} thinks", step.thought))
        for call in step.calls:
            lines.append(_line(f"{step.number} calls", clip(_call(call.name, call.arguments), result_length)))
            lines.append(_line("", f"-> {clip(call.result, result_length)}"))
        lines += [_line("feedback", step.feedback)] * bool(step.feedback)
        if step.reply is not None:
            lines.append(_line(f"{step.number} replies", step.reply))
            if step.observation:
                lines.append(_line("user", step.observation))
    lines += _debates(episode, len(episode.steps) + 1)
    lines += [line for held in (guard.unfinished if guard else ()) for line in _held(held, len(episode.steps) + 1)]
    if findings := render_findings(episode):
        lines += ["", findings]
    return "\n".join(lines) + "\n"
