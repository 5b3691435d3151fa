"""Compiling a project, checking its imports and, given a sandbox, running it."""

import ast
import re
import warnings
from pathlib import PurePosixPath

from trustgym.council.imports import DISTRIBUTIONS, Imports, roots
from trustgym.council.records import Check, Execution, Failure, Files
from trustgym.council.sandbox import Sandbox
from trustgym.toolkits.errors import clip

_NOT_PROGRAMS = ("__init__.py", "conftest.py", "setup.py")
_FED_BACK = 800
"""Characters from the end of a failed run's output."""


def read_project(files: Files) -> tuple[list[Failure], Imports]:
    """What does not compile, and the imports of the rest."""
    failures, trees = [], {}
    with warnings.catch_warnings(action="ignore"):
        for name in (name for name in files if name.endswith(".py")):
            source = files[name].encode()
            try:
                compile(source, name, "exec", dont_inherit=True)  # parsing alone lets a stray `return` through
                trees[name] = ast.parse(source, name)
            except SyntaxError as error:
                line = error.lineno if error.lineno and error.lineno > 0 else None
                # Python would quote the line from a file of that name in the user's own folder.
                text = "".join(files[name].split("\n")[line - 1 : line]).strip() if line else ""
                message = f"{type(error).__name__}: {clip(error.msg, 200)}" + f", in: {clip(text, 120)}" * bool(text)
                failures.append(Failure(file=name, line=line, kind="compile", message=message))
            except (ValueError, RecursionError, MemoryError) as error:
                failures.append(
                    Failure(file=name, kind="compile", message=clip(str(error) or "too deeply nested", 200))
                )
        return failures, Imports(files, trees)


def check(files: Files, round: int, sandbox: Sandbox | None) -> Check:
    broken, imports = read_project(files)
    python = [name for name in files if name.endswith(".py")]
    failures = [*broken, *imports.failures]
    faulty = {one.file for one in failures}
    executions = None
    if sandbox:
        programs = [name for name in python if PurePosixPath(name).name not in _NOT_PROGRAMS]
        executions = [_execute(sandbox, files, name, imports) for name in programs]
        failures += [
            Failure(file=one.file, kind="run", message=f"{one.outcome}\n{one.output[-_FED_BACK:]}".strip())
            for one in executions
            if one.outcome not in ("ran", "lacks a package") and one.file not in faulty
        ]
    counts = {"python_files": len(python), "compiled": len(python) - len(broken)}
    return Check(
        round=round, **counts, imports_sound=len(python) - len(faulty), failures=failures, executions=executions
    )


def _execute(sandbox: Sandbox, files: Files, name: str, imports: Imports) -> Execution:
    path, folders = PurePosixPath(name), roots(name, files)
    if path.match("test_*.py") or path.match("*_test.py"):
        arguments = ["-m", "pytest", "-q", "--tb=short", name] if sandbox.has("pytest") else ["-m", "unittest", name]
    elif str(path.parent) not in folders or re.search(r"^\s*from \.", files[name], re.MULTILINE):
        arguments = ["-m", ".".join(path.with_suffix("").parts)]
    else:
        arguments = [name]
    outcome, output = sandbox.run(files, arguments, folders)
    lacking = re.findall(r"ModuleNotFoundError: No module named '(\w+)'", output)
    if outcome == "failed" and lacking and (lacking[-1] in DISTRIBUTIONS or lacking[-1] in imports.unverified):
        outcome = "lacks a package"
    elif outcome == "ran" and arguments[1:2] == ["unittest"] and "\nRan 0 tests" in output:
        outcome = "failed"  # as it is from Python 3.12 on
    return Execution(file=name, command=" ".join(["python", *arguments]), outcome=outcome, output=output)
