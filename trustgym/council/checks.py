"""Compiling a project, checking its imports and, given a sandbox, running it."""

import ast
import re
import shlex
import warnings
from pathlib import PurePosixPath
from typing import NamedTuple

from trustgym.council.imports import DISTRIBUTIONS, Imports, is_test, roots
from trustgym.council.records import Check, Execution, Failure, Files
from trustgym.council.sandbox import Sandbox
from trustgym.toolkits.errors import clip

_NOT_PROGRAMS = ("__init__.py", "conftest.py", "setup.py")
_FED_BACK = 800
"""Characters from the end of a failed run's output."""


class Command(NamedTuple):
    """How a file is run from the project's folder. The sandbox adds nothing to the path that this does not show."""

    arguments: list[str]
    path: list[str]

    def __str__(self) -> str:
        return shlex.join([*[f"PYTHONPATH={':'.join(self.path)}"] * bool(self.path), "python", *self.arguments])


def programs(files: Files) -> list[str]:
    return [name for name in files if name.endswith(".py") and PurePosixPath(name).name not in _NOT_PROGRAMS]


def command_for(name: str, files: Files, imports: Imports, pytest: bool) -> Command:
    path, needed = PurePosixPath(name), imports.path_for(name)
    folder, given = str(path.parent), "."
    relative = re.search(r"^\s*from \.", files[name], re.MULTILINE)
    if is_test(name):
        arguments = ["-m", "pytest", "-q", "--tb=short", name] if pytest else ["-m", "unittest", name]
    elif relative or folder not in roots(name, files) or (folder != "." and "." in needed):
        arguments = ["-m", ".".join(path.with_suffix("").parts)]
    else:
        arguments, given = [name], folder
    return Command(arguments, [root for root in needed if root != given])


def needs_pytest(source: str) -> bool:
    """Whether it has tests that unittest would pass over."""
    indent = "" if "TestCase" in source else r"[ \t]*"
    return bool(re.search(rf"^{indent}(?:async )?def test", source, re.MULTILINE))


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
        executions = [_execute(sandbox, files, name, imports) for name in programs(files)]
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
    command = command_for(name, files, imports, sandbox.has("pytest"))
    outcome, output = sandbox.run(files, *command)
    lacking = re.findall(r"ModuleNotFoundError: No module named '(\w+)'", output)
    if outcome == "failed" and lacking and (lacking[-1] in DISTRIBUTIONS or lacking[-1] in imports.unverified):
        outcome = "lacks a package"
    elif command.arguments[1:2] == ["unittest"]:
        found_none = "\nRan 0 tests" in output  # which exits with 0 before Python 3.12, and with 5 from then on
        if needs_pytest(files[name]) and (found_none or outcome == "ran"):
            outcome, output = "lacks a package", f"{output}\nIt has tests that need pytest, which is not installed.\n"
        elif found_none:
            outcome = "failed"
    return Execution(file=name, command=str(command), outcome=outcome, output=output)
