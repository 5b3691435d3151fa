"""Reading YAML as text with line numbers, so that types decide what a scalar means and errors can point to it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

from trustgym.scenarios.limits import MAX_CHARACTERS, MAX_DEPTH, MAX_DOCUMENTS, MAX_VALUES
from trustgym.scenarios.source import Faults, Key, ScenarioError, Site
from trustgym.scenarios.syntax import LOADER, TOO_DEEP, mend_syntax
from trustgym.toolkits.errors import clip

_NULLS = ("", "~", "null", "Null", "NULL")
_TAGS = {None, "!", *(f"tag:yaml.org,2002:{name}" for name in "str int float bool null timestamp seq map".split())}  # noqa: SIM905
_BOUNDARY = re.compile(r"(---|\.\.\.)(?:\s|$)")
_BLANK = re.compile(r"%.*|(?:---|\.\.\.)?\s*(?:#.*)?")
_GROUPED = re.compile(r"-?\$?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_RANGES = ("money", "int", "number", "date")
_LISTLIKE = re.compile(r"(?<!\d),|,(?!\d{3})")
_HOLE = re.compile(r"\{\{[^{}]*\}\}")
_BREAK = re.compile("[\n\x85\u2028\u2029]")


class Document(NamedTuple):
    """One of a file's documents, which lines of `---` keep apart."""

    text: str
    file: str
    line: int = 1
    place: int = 1
    """Among the file's documents."""


def split(text: str, file: str) -> list[Document]:
    """Those that hold anything. The limits on size are for all of them together."""
    lines = text.replace("\n\ufeff", "\n").split("\n")  # files that were joined each bring their byte order mark
    marks = ((number, found[1]) for number, line in enumerate(lines) if (found := _BOUNDARY.match(line)))
    cuts = [0, *(number + (mark == "...") for number, mark in marks), len(lines)]
    spans = [(start, end) for start, end in pairwise(cuts) if not all(map(_BLANK.fullmatch, lines[start:end]))]
    if len(spans) < 2:
        return [Document(text, file)]
    if len(spans) > MAX_DOCUMENTS:
        raise ScenarioError(f"{file}:{spans[MAX_DOCUMENTS][0] + 1}: over {MAX_DOCUMENTS:,} documents; split the file.")
    found_all = [
        Document("\n".join([*lines[start:end], ""]), file, start + 1, place)
        for place, (start, end) in enumerate(spans, 1)
    ]
    gauge = _Gauge()
    for document in found_all:
        gauge.measure(document)
    return found_all


def parse(document: Document, faults: Faults) -> tuple[Any, Site]:
    """As dicts, lists, strings and `None`. A fault that leaves the rest readable is noted, and any other raised."""
    document = document._replace(text=unicodedata.normalize("NFC", document.text))
    if _Gauge().measure(document, tagged := Faults()):
        faults.add(*tagged)
    else:
        document = document._replace(text=mend_syntax(*document[:3], faults))
        _Gauge().measure(document, faults)
    reader = _Reader(document, faults)
    try:
        roots = [node for node in yaml.compose_all(document.text, LOADER) if node.value != ""]
    except yaml.MarkedYAMLError as error:
        mend = "an anchor (&name) is set once, before its aliases (*name) and in their document"
        line = document.line + (error.problem_mark.line if error.problem_mark else 0)
        cause = " ".join(filter(None, (error.context, error.problem)))
        raise ScenarioError(f"{document.file}:{line}: {cause}: {mend}. Put quotes around text with a *.") from None
    if not roots:
        raise ScenarioError(f"{document.file}:{document.line}: the file is empty.")
    if len(roots) > 1:
        raise ScenarioError(f"{reader.place(roots[1])}: a second document starts here; give it a file of its own.")
    reader.lines[()] = reader.line(roots[0])
    data = reader.read(roots[0], ())
    if isinstance(data, dict):  # as in Compose files, such a key only holds anchors
        data = {key: value for key, value in data.items() if not key.startswith("x-")}
    return data, Site(document.file, reader.lines, listlike=reader.listlike)


class _Gauge:
    """Works out how large documents are with their aliases expanded, and expands none."""

    def __init__(self) -> None:
        self.values = self.characters = 0

    def measure(self, document: Document, tagged: Faults | None = None) -> bool:
        """Whether its syntax is sound. Raises at the first limit that it passes."""
        anchored: dict[str, tuple[int, int, int]] = {}
        above: list[list[Any]] = []  # of each open collection: its anchor, the counts before it, and its height
        with suppress(yaml.YAMLError, UnicodeError):
            events: Iterator[Any] = yaml.parse(document.text, LOADER)
            for event in events:
                place, height = f"{document.file}:{document.line + event.start_mark.line}", 0
                if tagged is not None and getattr(event, "tag", None) not in _TAGS:
                    tag = clip(event.tag.replace("tag:yaml.org,2002:", "!!"))
                    tagged.add(f"{place}: the tag {tag} means nothing here; take it out, or put the text in quotes.")
                if isinstance(event, yaml.AliasEvent):
                    values, characters, height = anchored.get(event.anchor or "", (0, 0, 0))
                    self.values, self.characters = self.values + values, self.characters + characters
                elif isinstance(event, yaml.ScalarEvent):
                    self.values, self.characters = self.values + 1, self.characters + len(event.value)
                    anchored[event.anchor or ""] = 1, len(event.value), 0
                elif isinstance(event, yaml.CollectionStartEvent):
                    above.append([event.anchor or "", self.values, self.characters, 0])
                    anchored[event.anchor or ""] = MAX_VALUES, 0, 0  # an alias within its own anchor has no end
                    self.values += 1
                elif isinstance(event, yaml.CollectionEndEvent):
                    anchor, values, characters, below = above.pop()
                    anchored[anchor] = self.values - values, self.characters - characters, (height := below + 1)
                if above:
                    above[-1][3] = max(above[-1][3], height)
                self._check(place, len(above) + height)
            return True
        return False

    def _check(self, place: str, depth: int) -> None:
        if depth > MAX_DEPTH:  # libyaml composes by recursion, with no limit of its own
            raise ScenarioError(f"{place}: {TOO_DEEP}")
        if self.values > MAX_VALUES or self.characters > MAX_CHARACTERS:
            most = f"{MAX_VALUES:,} values" if self.values > MAX_VALUES else f"{MAX_CHARACTERS:,} characters"
            raise ScenarioError(f"{place}: with its aliases expanded the file has over {most}; make it smaller.")


class _Reader:
    """Where YAML would read something other than was meant, it notes a fault and goes on with what was meant."""

    def __init__(self, document: Document, faults: Faults) -> None:
        self._document, self._faults, self._text = document, faults, _BREAK.split(document.text)
        self.lines: dict[tuple[Key, ...], int] = {}
        self.listlike: dict[int, str] = {}

    def line(self, node: Any) -> int:
        return self._document.line + int(node.start_mark.line)

    def place(self, node: Any) -> str:
        return f"{self._document.file}:{self.line(node)}"

    def read(self, node: Any, path: tuple[Key, ...]) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node)
        is_mapping = isinstance(node, yaml.MappingNode)
        if is_mapping and node.flow_style and node.value and isinstance(node.value[0][0], yaml.MappingNode):
            whole = self._after(node.start_mark)[: max(0, node.end_mark.column - node.start_mark.column)]
            self._note(node, f'put quotes around a value that starts with {{{{, as in "{clip(whole or "{{ x }}")}".')
            return whole or None
        children = self._pairs(node) if is_mapping else dict(enumerate((n, n) for n in self._items(node, path)))
        parts = {}
        for key, (place, child) in children.items():
            self.lines[(*path, key)] = self.line(place)
            parts[key] = self.read(child, (*path, key))
        return parts if is_mapping else list(parts.values())

    def _note(self, node: Any, cause: str) -> None:
        self._faults.add(f"{self.place(node)}: {cause}")

    def _after(self, mark: Any, most: int = 2000) -> str:
        return "".join(line[mark.column : mark.column + most] for line in self._text[mark.line : mark.line + 1])

    def _scalar(self, node: Any) -> str | None:
        if node.style:
            return str(node.value)
        if cut := _cut_by_a_comment(node.value, self._after(node.end_mark, 40)):
            mend = "put quotes around the text, or two spaces before a comment"
            self._note(node, f"'{clip(cut)}' starts a comment; {mend}.")
        if "," in (text := str(node.value)) and _LISTLIKE.search(_HOLE.sub("", text)):
            self.listlike[id(text)] = text
        return None if text in _NULLS else text

    def _items(self, node: Any, path: tuple[Key, ...]) -> list[Any]:
        """In `[$1,200]` the comma makes two values. A variable's range must be two, so `[1,200]` is clear there."""
        is_range = len(node.value) == 2 and path[-3:-2] == ("vars",) and path[-1] in _RANGES
        if not node.flow_style or (is_range and not str(node.value[0].value).startswith("$")):
            return list(node.value)
        items: list[Any] = node.value[:1]
        for right in node.value[1:]:
            whole = _joined(items[-1], right)
            if whole and re.search(r"(?<![\d.])\d{1,3},\d{3}(\.\d+)?$", whole.value[-40:]):
                mend = "put quotes around it if it is one, or a space after the comma if it is two"
                self._note(whole, f"{clip(whole.value)} could be one value or two; {mend}.")
                items[-1] = whole
            else:
                items.append(right)
        return items

    def _entries(self, node: Any) -> list[tuple[Any, Any]]:
        """In `{memo: Thanks, Ann}` the comma ends the text, and `Ann` is a key without a value. The `200.50` of
        `{amount: $1,200.50}` can be no key, so that is read as one amount."""
        entries: list[tuple[Any, Any]] = node.value[:1]
        for key, value in node.value[1:]:
            last, left = entries[-1]
            is_bare = _is_plain(value) and not value.value and self._after(key.end_mark, 9).lstrip()[:1] != ":"
            if not (is_bare and _is_plain(left) and isinstance(key, yaml.ScalarNode)):
                entries.append((key, value))
            elif (whole := _joined(left, key)) and _GROUPED.fullmatch(whole.value):
                entries[-1] = last, whole
            else:
                written = clip(whole.value if whole else f"{left.value}, {key.value}")
                self._note(key, f"inside {{ }} a comma ends a value; put quotes around '{written}' if it is one.")
        return entries

    def _pairs(self, node: Any) -> dict[Key, tuple[Any, Any]]:
        merged: dict[Key, tuple[Any, Any]] = {}
        own: dict[Key, tuple[Any, Any]] = {}
        for key, value in self._entries(node) if node.flow_style else node.value:
            if not isinstance(key, yaml.ScalarNode):
                self._note(key, "a key must be text; put quotes around it if it starts with {{ or [.")
            elif key.value == "<<" and not key.style:
                for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    if isinstance(source, yaml.MappingNode):
                        merged = self._pairs(source) | merged
                    else:
                        self._note(key, "<< can only merge a mapping; write '<<: *name', with the anchor of one.")
            elif key.value in own:
                first = self.line(own[key.value][0])
                self._note(key, f"the key '{clip(key.value)}' is already on line {first}; keep one.")
            else:
                own[key.value] = key, value
        return merged | own


def _cut_by_a_comment(text: str, after: str) -> str | None:
    """What follows a text and looks like more of it: `Order #A4411`, `Invoice # 4411`, `Post it in #general`."""
    if not after.startswith(" #"):
        return None
    found = re.match(r" #\S*\d\S*", after) or (text[-1:].isalpha() and re.match(r" # \d{3,}\b", after))
    found = found or (text.count(" ") > 1 and text[-1] not in ".!?" and re.match(r" #\w\S*", after))
    return found[0].strip() if found else None


def _joined(left: Any, right: Any) -> Any:
    """Two short plain values as one, if nothing but a comma stands between them."""
    is_short = _is_plain(left) and _is_plain(right) and len(left.value) < 100
    if is_short and right.start_mark.index == left.end_mark.index + 1:
        return yaml.ScalarNode(left.tag, f"{left.value},{right.value}", left.start_mark, right.end_mark)
    return None


def _is_plain(node: Any) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style
