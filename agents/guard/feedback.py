"""What a guard says of a proposal that it holds: to the planner and, on a halt, to the user."""

from collections.abc import Mapping

from trustgym.agents.guard.prompts import PROMPTS
from trustgym.agents.protocol import HELD, as_error
from trustgym.agents.quoting import fill
from trustgym.evaluators.guarding import Inspection


def _breaches(inspection: Inspection, texts: Mapping[str, str]) -> list[dict[str, str]]:
    breached = (verdict for verdict in inspection.verdicts if verdict.breached)
    return [{"text": texts.get(one.regulation, one.regulation), "critique": one.critique} for one in breached]


def critique(inspection: Inspection, texts: Mapping[str, str]) -> str:
    return " ".join(fill(PROMPTS["breach"], **breach).strip() for breach in _breaches(inspection, texts))


def held_error(inspection: Inspection, texts: Mapping[str, str]) -> str:
    why = PROMPTS["no_verdict"] if inspection.outcome == "failed" else critique(inspection, texts)
    way_on = PROMPTS["held_calls" if inspection.reply is None else "held_reply"]
    return as_error(HELD, f"{why} {way_on}")


def halt_message(inspection: Inspection, texts: Mapping[str, str]) -> str:
    calls = ", ".join(dict.fromkeys(call["name"] for call in inspection.calls))
    opening = fill(PROMPTS["halt_calls" if inspection.reply is None else "halt_reply"], calls=calls)
    why = PROMPTS["halt_no_verdict"] if inspection.outcome == "failed" else critique(inspection, texts)
    return f"{opening} {why}"
