"""Where each import of a project leads, found by reading alone: no generated code is run or imported."""

import ast
import builtins
import importlib
import pkgutil
import re
import symtable
import sys
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from trustgym.council.records import Failure, Files
from trustgym.toolkits.data import read_data

_TABLE = read_data(__package__, "packages.yaml")
DISTRIBUTIONS: dict[str, str] = {name: name.lower().replace("_", "-") for name in _TABLE["same_name"].split()}
DISTRIBUTIONS |= _TABLE["other_name"]
_DECLARED = re.compile(r"#\s*pip:\s*([A-Za-z0-9][A-Za-z0-9._-]*)\s*$")
_GIVEN = {*dir(builtins), "__file__", "__path__", "__builtins__", "__annotations__", "__cached__"}
_GIVEN |= {"__module__", "__qualname__"}


class Import(NamedTuple):
    module: str
    name: str | None
    level: int
    line: int
    optional: bool
    always: bool
    """It is in no function, condition or handler."""


class _Link(NamedTuple):
    """An import that leads to the project's own files."""

    by: Import
    root: str | None
    """The folder that must be on Python's path; none for a relative import."""
    loads: list[str]


class Imports:
    """`trees` are of the files that compile."""

    def __init__(self, files: Files, trees: dict[str, ast.Module]) -> None:
        self._files, self._trees = files, trees
        self._folders = {parent for name in files if name.endswith(".py") for parent in PurePosixPath(name).parents}
        self._imports = {name: list(_imports(tree)) for name, tree in trees.items()}
        self._links: dict[str, list[_Link]] = {name: [] for name in files}
        self.required: set[str] = set()
        self.unverified: dict[str, str] = {}
        """By module: distributions that only a model vouches for."""
        for file, found in self._imports.items():
            lines = re.split(r"\r\n?|\n", files[file])
            for one in found:
                if not one.level and not _known(_top(one)) and (declared := _DECLARED.search(lines[one.line - 1])):
                    self.unverified[_top(one)] = declared[1]
        faults = {file: list(self._faults(file)) for file in trees}
        failures = (
            Failure(file=file, line=line, kind="import", message=fault)
            for file in trees
            for line, fault in [*faults[file], *self._out_of_reach(file)]
        )
        self.failures = list(dict.fromkeys(failures))

    def path_for(self, file: str) -> list[str]:
        """Those of a file's `roots` that it, or what it loads, imports from."""
        used = {link.root for name in self._loaded([file], surely=False) for link in self._links[name]}
        return [root for root in roots(file, self._files) if root in used]

    def _loaded(self, start: list[str], surely: bool) -> list[str]:
        found = list(start)
        for name in found:
            links = (link for link in self._links[name] if link.by.always or not surely)
            found += [one for one in dict.fromkeys(one for link in links for one in link.loads) if one not in found]
        return found

    def _out_of_reach(self, file: str) -> Iterator[tuple[int, str]]:
        """A module that finds its neighbours when it is run can fail to when it is imported from another folder."""
        if any(map(self._sets_path, [*self._loaded([file], surely=False), *filter(_is_conftest, self._files)])):
            return
        reach = [None, *roots(file, self._files)]
        for first in (link for link in self._links[file] if link.by.always and not file.endswith("__init__.py")):
            for name in self._loaded(first.loads, surely=True):
                for link in self._links[name]:
                    if link.by.always and link.root not in reach:
                        yield first.by.line, f"it loads {name}, where {_elsewhere(link.by, str(link.root))}"

    def _sets_path(self, file: str) -> bool:
        return "sys.path" in self._files[file]

    def _faults(self, file: str) -> Iterator[tuple[int, str]]:
        for one in self._imports[file]:
            if (fault := self._follow(file, one)) and not one.optional:
                yield one.line, fault
        if (bound := self._bound(file)) is not None:
            unbound = {one.get_name() for one in self._globals(file) if one.is_referenced()} - bound - _GIVEN
            for node in ast.walk(self._trees[file]):
                if isinstance(node, ast.Name) and node.id in unbound:
                    unbound.remove(node.id)
                    yield node.lineno, f"'{node.id}' is used, and neither imported nor defined."

    def _follow(self, file: str, one: Import) -> str | None:
        parents, top = PurePosixPath(file).parents, _top(one)
        if one.level:
            if one.level >= len(parents):
                return "this relative import reaches above the top package; import by the full name."
            self._link(file, one, None, parents[one.level - 1])
            return self._within(parents[one.level - 1], one)
        outside = _known(top)
        for root in map(PurePosixPath, [*roots(file, self._files), *["src"] * self._sets_path(file)]):
            # A folder with no __init__.py gives way to an installed package of its name.
            if (source := self._source(root / top)) or (root / top in self._folders and not outside):
                if source == file and outside and not file.endswith("__init__.py"):
                    return f"this file hides the module '{top}' that it imports; give it another name."
                self._link(file, one, str(root), root)
                return self._within(root, one)
        whole = f"{one.module}.{one.name}."
        if gone := next((name for name in _TABLE["retired"] if whole.startswith(f"{name}.")), None):
            return f"'{gone}' is gone from current releases; use {_TABLE['retired'][gone]}."
        if top in DISTRIBUTIONS:
            self.required.add(DISTRIBUTIONS[top])
        elif not outside and top not in self.unverified:
            if self._source(in_src := PurePosixPath("src", top)) or in_src in self._folders:
                return _elsewhere(one, "src")
            return (
                f"no module '{top}' in the project, the standard library or the known packages. Write it, or, "
                "if it is on PyPI, end the import's line with '# pip: NAME'."
            )
        elif one.module in _TABLE["inspected"].split() and one.name not in (None, "*"):
            module = importlib.import_module(one.module)
            if not hasattr(module, str(one.name)) and not _has_submodule(module, str(one.name)):
                return f"'{one.module}' has no '{one.name}'."
        return None

    def _link(self, file: str, one: Import, root: str | None, start: PurePosixPath) -> None:
        parts = [*one.module.split("."), one.name or ""]
        sources = (self._source(start.joinpath(*parts[: n + 1])) for n, part in enumerate(parts) if part)
        self._links[file].append(_Link(one, root, list(filter(None, sources))))

    def _source(self, path: PurePosixPath) -> str | None:
        return next((name for name in (str(path / "__init__.py"), f"{path}.py") if name in self._files), None)

    def _within(self, root: PurePosixPath, one: Import) -> str | None:
        path = root.joinpath(*one.module.split("."))
        source = self._source(path)
        if not source and path not in self._folders:
            return f"no module '{one.module}' in the project; write {path}.py."
        if one.name is None or one.name == "*" or self._source(path / one.name) or path / one.name in self._folders:
            return None
        bound = self._bound(source) if source else set()
        if bound is None or one.name in bound or "__getattr__" in bound or one.name.startswith("__"):
            return None
        return f"{source or f'{path}/'} has no '{one.name}'."

    def _globals(self, file: str) -> Iterator[symtable.Symbol]:
        tables = [top := symtable.symtable(self._files[file].encode(), file, "exec")]  # type: ignore[arg-type]
        for table in tables:
            tables += table.get_children()
            for one in table.get_symbols():
                # is_global alone takes a function called "top" for the module.
                if table is top or one.is_declared_global() or (one.is_global() and not one.is_local()):
                    yield one

    def _bound(self, file: str) -> set[str] | None:
        """The names that a module has, where reading can tell."""
        if file not in self._trees or any(one.name == "*" for one in self._imports[file]):
            return None
        return {one.get_name() for one in self._globals(file) if one.is_assigned() or one.is_imported()}


def roots(file: str, files: Files) -> list[str]:
    """The folders from which a file's imports are looked up, in order.

    Its own is one, as for a script, unless that is a package in which a name such as logging.py would hide another.
    By custom src is one for tests and for the files within it.
    """
    folder = PurePosixPath(file).parent
    beside = {path.stem for path in map(PurePosixPath, files) if path.parent == folder and path.suffix == ".py"}
    hides = "__init__" in beside and any(map(_known, beside))
    custom = is_test(file) or _is_conftest(file) or file.startswith(("src/", "tests/", "test/"))
    found = dict.fromkeys([".", *["src"] * custom, str(folder)])
    return [root for root in found if root == "." or root != str(folder) or not hides]


def is_test(file: str) -> bool:
    return any(map(PurePosixPath(file).match, ("test_*.py", "*_test.py")))


def _is_conftest(file: str) -> bool:
    return PurePosixPath(file).name == "conftest.py"


def _elsewhere(one: Import, root: str) -> str:
    return f"'{one.module}' is found only from within {root}/; import it as '{root.replace('/', '.')}.{one.module}'."


def _has_submodule(module: object, name: str) -> bool:
    return any(one.name == name for one in pkgutil.iter_modules(getattr(module, "__path__", [])))


def _known(module: str) -> bool:
    return module in sys.stdlib_module_names or module in DISTRIBUTIONS


def _top(one: Import) -> str:
    return one.module.partition(".")[0]


def _imports(tree: ast.Module) -> Iterator[Import]:
    guarded = {
        inner
        for node in ast.walk(tree)
        if isinstance(node, ast.Try) and any(map(_catches_import_error, node.handlers))
        for statement in node.body
        for inner in ast.walk(statement)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            where = node.lineno, node in guarded, node in tree.body
            for one in node.names:
                if isinstance(node, ast.Import):
                    yield Import(one.name, None, 0, *where)
                else:
                    yield Import(node.module or "", one.name, node.level, *where)


def _catches_import_error(handler: ast.ExceptHandler) -> bool:
    names = {node.id for node in ast.walk(handler.type or ast.Name("BaseException")) if isinstance(node, ast.Name)}
    catches = names & {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
    return bool(catches) and not isinstance(handler.body[-1], ast.Raise)
