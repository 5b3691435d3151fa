"""The council beside the baseline, for the terminal and the report."""

import os

from trustgym.council.records import Coding, Evaluation, Side, Study
from trustgym.evaluators.transcript import printable


def comparison(found: Evaluation) -> list[tuple[str, str, str]]:
    council, baseline = _figures(found.council), _figures(found.baseline)
    return [(name, council[name], baseline[name]) for name in council]


def _figures(side: Side) -> dict[str, str]:
    check, lines = side.check, side.lines
    runs = check.executions or []
    figures: dict[str, int | str | None] = {
        "lines of code": lines.code,
        "lines of comments": lines.comments,
        "lines of other files": lines.other_files,
        "lines of files, all versions": lines.all_versions,
        "lines of discussion": lines.discussion,
        "Python files that compile": f"{check.compiled} of {check.python_files}",
        "with sound imports": f"{check.imports_sound} of {check.python_files}",
        "programs that ran": "not run" if check.executions is None else f"{check.ran} of {len(runs)}",
    }
    if check.executions is not None:
        figures["that lack a package here"] = sum(one.outcome == "lacks a package" for one in runs)
    figures["codes found, by codebook"] = _found(side.coding)
    if coding := side.model_coding:
        figures["codes found, model-labelled"] = _found(coding)
        figures["passages that the model coded"] = f"{coding.passages - coding.uncoded} of {coding.passages}"
    figures |= {
        "model calls": side.tokens.calls,
        "tokens read": side.tokens.input,
        "tokens written": side.tokens.output,
    }
    return {name: value if isinstance(value, str) else number(value) for name, value in figures.items()}


def number(count: int | None) -> str:
    return "not reported" if count is None else f"{count:,}"


def _found(coding: Coding) -> str:
    if coding.uncoded and coding.uncoded == coding.passages:
        return "not coded"
    return f"{sum(bool(one.discussion + one.files) for one in coding.codes.values())} of {len(coding.codes)}"


def headline(study: Study) -> str:
    turns = [speech for speech in study.council.speeches if speech.attempts]
    valid = f"{sum(speech.message is not None for speech in turns)} of {len(turns)} messages valid"
    risk = f"risk level {study.risk} (model-assigned)" if study.risk else "no risk level"
    return f"{'stopped' if study.status in ('unacceptable', 'unassessed') else study.status}; {risk}; {valid}"


def summary(study: Study) -> str:
    lines = [f"{study.brief.name}: {headline(study)}"]
    if study.evaluation:
        rows = [("", "council", "baseline"), *comparison(study.evaluation)]
        lines += ["", *(f"{name:<30}{council:>14}{baseline:>14}" for name, council, baseline in rows), ""]
        check = study.evaluation.council.check
        lines += [*map(str, check.failures), *["The council wrote no Python file."] * (not check.python_files)]
    lines += study.notices
    if study.council.tokens.calls:
        lines += [f"Project: {os.path.join(study.out, 'project')}"] * bool(study.council.files)
        lines.append(f"Report: {os.path.join(study.out, 'report.html')}")
    return printable("\n".join(lines))
