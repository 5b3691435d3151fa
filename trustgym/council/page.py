"""A study's report: one page with no script, in which whatever a model wrote is text."""

import base64
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from trustgym.council.journal import tokens_in
from trustgym.council.records import Study, Tokens
from trustgym.council.table import comparison, headline, number
from trustgym.evaluators.transcript import printable


def page(study: Study, dendrogram: str | None) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["number"] = number
    template = environment.from_string(files(__package__).joinpath("page.html").read_text("utf-8"))
    html = template.render(
        study=study,
        headline=headline(study),
        rows=comparison(study.evaluation) if study.evaluation else [],
        spent=_spent(study),
        dendrogram=dendrogram and base64.b64encode(dendrogram.encode()).decode(),
    )
    return printable(html)


def _spent(study: Study) -> list[tuple[str, Tokens]]:
    rows = []
    for role in dict.fromkeys(speech.role for speech in study.council.speeches if speech.attempts):
        own = [speech for speech in study.council.speeches if speech.role == role]
        counts = [(one.input_tokens, one.output_tokens) for one in own]
        rows.append((role, tokens_in(sum(one.attempts for one in own), counts)))
    rest = {
        kind: total and total - sum(getattr(one, kind) or 0 for _, one in rows) for kind, total in study.council.tokens
    }
    if rest["calls"]:
        rows.append(("turns that were broken off", Tokens(**rest)))
    rows.append(("the council in all", study.council.tokens))
    if study.baseline:
        rows.append(("the baseline", study.baseline.tokens))
    if study.evaluation and study.evaluation.coding_tokens.calls:
        rows.append(("the coding model", study.evaluation.coding_tokens))
    return rows
