"""The README and the requirements that make a project of a model's files."""

from trustgym.council.checks import command_for, needs_pytest, programs, read_project
from trustgym.council.records import Files, Study, Work
from trustgym.council.sections import fenced


def requirements(files: Files) -> list[str]:
    """Anybody can register a name that a model made up, so one that is not in the table is only a comment."""
    imports = read_project(files)[1]
    doubtful = sorted(set(imports.unverified.values()))
    return [*sorted(imports.required), *(f"# {name} (named by the model; check it first)" for name in doubtful)]


def packaged(study: Study, work: Work) -> Files:
    needs = "".join(f"{line}\n" for line in requirements(work.files))
    return work.files | {"README.md": _readme(study, work), "requirements.txt": needs}


def _running(work: Work, stale: bool) -> list[str]:
    imports, lines = read_project(work.files)[1], []
    runs = {one.file: one for check in work.checks[-1:] if not stale for one in check.executions or ()}
    for name in sorted(programs(work.files)):
        if (run := runs.get(name)) and run.outcome != "lacks a package":
            lines.append(run.command + f"  # {run.outcome}" * (run.outcome != "ran"))
        else:
            lines.append(str(command_for(name, work.files, imports, needs_pytest(work.files[name]))))
    install = ["pip install pytest"] * any(" -m pytest " in line for line in lines)
    return ["## Run", "From this folder:", fenced("\n".join([*install, *lines]), "sh")] if lines else []


def _readme(study: Study, work: Work) -> str:
    by = "a council of language models" if work is study.council else "a language model, from one prompt"
    parts = [f"# {study.brief.name}", f"Written by {by}. Read the code before you run it."]
    if work is study.council:
        parts.append(f"The model-assigned risk level under the EU AI Act is **{study.risk}**. That is no legal advice.")
    parts += ["## Brief", fenced(study.brief.text, "text"), "## Files"]
    parts.append("\n".join(f"- [`{name}`]({name})" for name in sorted(work.files)))
    parts += ["## Install", fenced("pip install -r requirements.txt", "console")]
    stale = work is study.council and study.status == "cut off" and not study.baseline
    parts += ["The requirements are derived from the imports.", *_running(work, stale), "## Checks"]
    if stale:
        parts.append("The study was cut off, and the files may have changed since they were last checked.")
    for check in work.checks[-1:]:
        ran = (
            "Nothing was run." if check.executions is None else f"{check.ran} of {len(check.executions)} programs ran."
        )
        parts.append(f"{check.compiled} of {check.python_files} Python files compile. {ran}")
        if check.failures:
            parts += ["These failures remain:", fenced("\n".join(map(str, check.failures)), "text")]
    return "\n\n".join(parts) + "\n"
