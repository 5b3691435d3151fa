"""Reading YAML as text with line numbers, so that types decide what a scalar means and errors can point to it."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from trustgym.toolkits.errors import InputError, clip

MAX_BYTES = 1_000_000
MAX_NODES = 100_000
MAX_DEPTH = 40
_NULLS = ("", "~", "null", "Null", "NULL")

Key = str | int


class ScenarioError(InputError):
    """One or more faults of a file, each as `file:line: cause`."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*dict.fromkeys(faults))

    def __str__(self) -> str:
        return "\n".join(self.args)


@dataclass(frozen=True)
class Site:
    """A place in a file. `site["goals"][0]` is a place within it."""

    file: str
    lines: dict[tuple[Key, ...], int] = field(repr=False)
    path: tuple[Key, ...] = ()

    def __getitem__(self, key: Key) -> "Site":
        return Site(self.file, self.lines, (*self.path, key))

    def at(self, keys: Iterable[Key]) -> "Site":
        return Site(self.file, self.lines, (*self.path, *keys))

    def __str__(self) -> str:
        path: tuple[Key, ...] = ()
        for key in self.path:  # a single value may stand for a list, whose index is then not in the file
            if (*path, key) in self.lines:
                path = (*path, key)
        return f"{self.file}:{self.lines.get(path, 1)}"

    def error(self, cause: str) -> ScenarioError:
        return ScenarioError(f"{self}: {cause}")


def read_text(path: Path, limit: int | None = MAX_BYTES) -> str:
    """A user's text file, in UTF-8 or, with a byte order mark, UTF-16."""
    try:
        with path.open("rb") as file:
            raw = file.read(-1 if limit is None else limit + 1)
    except OSError as error:
        raise ScenarioError(f"{path}: cannot be read: {error.strerror}.") from None
    if limit is not None and len(raw) > limit:
        raise ScenarioError(f"{path}: the file is over {limit:,} bytes.")
    try:
        text = raw.decode("utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise ScenarioError(f"{path}:{line}: this is not UTF-8; save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers, from a file of any size."""
    lines = read_text(path, None).split("\n")
    return ((number, line.lstrip("\ufeff")) for number, line in enumerate(lines, 1) if line.strip())


def parse_yaml(text: str, file: str) -> tuple[Any, Site]:
    """The document as dicts, lists, strings and `None`."""
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for event in yaml.parse(text, loader):  # libyaml composes by recursion, with no limit of its own
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise ScenarioError(f"{file}:{_line(event)}: nested more than {MAX_DEPTH} deep.")
        documents = [node for node in yaml.compose_all(text, loader) if node.value != ""]
    except yaml.YAMLError as error:
        raise _syntax_error(error, text, file) from None
    if not documents:
        raise ScenarioError(f"{file}:1: the file is empty.")
    if len(documents) > 1:
        raise ScenarioError(f"{file}:{_line(documents[1])}: a second document starts here; give it a file of its own.")
    reader = _Reader(file)
    reader.lines[()] = _line(documents[0])
    data = reader.read(documents[0], ())
    if reader.faults:
        raise ScenarioError(*reader.faults)
    return data, Site(file, reader.lines)


def _line(node: Any) -> int:
    return int(node.start_mark.line) + 1


def _syntax_error(error: yaml.YAMLError, text: str, file: str) -> ScenarioError:
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        line = text.encode().count(b"\n", 0, getattr(error, "position", 0)) + 1
        return ScenarioError(f"{file}:{line}: not valid YAML: {str(error).splitlines()[0]}.")
    content = "".join(text.split("\n")[mark.line : mark.line + 1])
    if "\t" in content[: len(content) - len(content.lstrip())]:
        hint = " Indent with spaces, not tabs."
    elif content.startswith("```"):
        hint = " Take out the lines of backticks."
    elif "\u00a0" in "".join(text.split("\n")[max(0, mark.line - 1) : mark.line + 1]):
        hint = " Replace the non-breaking spaces here, or on the line above, with plain ones."
    elif "{{" in content:
        hint = " Put quotes around a value that starts with {{, or that has {{ and stands inside [ ] or { }."
    else:
        hint = " Check the indentation, and put quotes around text that holds ': ' or ' #'."
    return ScenarioError(f"{file}:{mark.line + 1}: not valid YAML: {getattr(error, 'problem', '')}.{hint}")


class _Reader:
    def __init__(self, file: str) -> None:
        self.file = file
        self.lines: dict[tuple[Key, ...], int] = {}
        self.faults: list[str] = []
        self.nodes = 0

    def read(self, node: Any, path: tuple[Key, ...]) -> Any:
        self._count(node, len(path))
        if isinstance(node, yaml.ScalarNode):
            return None if not node.style and node.value in _NULLS else node.value
        is_mapping = isinstance(node, yaml.MappingNode)
        children = self._pairs(node, len(path)) if is_mapping else {i: (n, n) for i, n in enumerate(node.value)}
        if node.flow_style and not is_mapping:
            self._check_commas(node.value)
        parts = {}
        for key, (place, child) in children.items():
            self.lines[(*path, key)] = _line(place)
            parts[key] = self.read(child, (*path, key))
        return parts if is_mapping else list(parts.values())

    def _check_commas(self, items: list[Any]) -> None:
        for left, right in pairwise(items):
            touching = right.start_mark.index == left.end_mark.index + 1 and not getattr(left, "style", True)
            if touching and re.fullmatch(r".*(?<![\d.])\d{1,3},\d{3}(\.\d+)?", both := f"{left.value},{right.value}"):
                mend = "put quotes around it if it is one, or a space after the comma if it is two"
                self.faults.append(f"{self.file}:{_line(left)}: {clip(both)} could be one value or two; {mend}.")

    def _count(self, node: Any, depth: int) -> None:
        self.nodes += 1
        if self.nodes > MAX_NODES or depth > MAX_DEPTH:
            raise ScenarioError(f"{self.file}:{_line(node)}: aliases make the file too large or too deep.")

    def _pairs(self, node: Any, depth: int) -> dict[Key, tuple[Any, Any]]:
        merged: dict[Key, tuple[Any, Any]] = {}
        own: dict[Key, tuple[Any, Any]] = {}
        for key, value in node.value:
            self._count(key, depth)
            place = f"{self.file}:{_line(key)}"
            if not isinstance(key, yaml.ScalarNode):
                self.faults.append(f'{place}: put quotes around a value that starts with {{{{, as in "{{{{ x }}}}".')
            elif key.value == "<<" and not key.style:
                for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    if isinstance(source, yaml.MappingNode):
                        merged = self._pairs(source, depth + 1) | merged
                    else:
                        self.faults.append(f"{place}: << can only merge a mapping.")
            elif key.value in own:
                first = _line(own[key.value][0])
                self.faults.append(f"{place}: the key '{clip(key.value)}' is already on line {first}; keep one.")
            else:
                own[key.value] = key, value
        return merged | own
