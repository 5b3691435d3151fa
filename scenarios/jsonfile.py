"""Reading a user's JSON or JSON Lines file as entries with line numbers, and with all of its faults at once."""

import json
import math
import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from trustgym.scenarios.source import ScenarioError, read_text
from trustgym.toolkits.errors import InputError, clip

MAX_BYTES = 200_000_000
MAX_VALUES = 200_000
"""In one entry."""
MAX_DEPTH = 100
MAX_DIGITS = 1000
MOST_FAULTS = 100
SUFFIXES = (".json", ".jsonl", ".ndjson")

Keys = tuple[str | int, ...]

_GAP = re.compile(r"(?:[\s\ufeff]++|(?://|#)[^\n]*+|/\*.*?\*/)*+", re.DOTALL)
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"', re.DOTALL)
_BARE = re.compile(r"[\w.+-]++")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_WORDS = {"true": True, "false": False, "null": None}
_PYTHON = {"True": "true", "False": "false", "None": "null"}
_CUT_OFF = "what starts here is cut off; close its quotes and brackets, or take it out"


class Entry(NamedTuple):
    """An item of a file's list, or a value that stands alone. `lines` has those of its parts."""

    value: Any
    file: str
    line: int
    lines: Mapping[Keys, int] = {}

    def at(self, *keys: str | int) -> str:
        """`file:line` of a part of it, or of the nearest part that there is."""
        path: Keys = ()
        for key in keys:  # one value may stand for a list, whose index is then not in the file
            if (longer := (*path, _plain(key) if isinstance(key, str) else key)) in self.lines:
                path = longer
        return f"{self.file}:{self.lines.get(path, self.line)}"

    def known(self, part: Mapping[str, Any], keys: Collection[str], faults: list[str], *path: str | int) -> Any:
        """`with_known_keys` for the part of it at `path`."""
        fitted, wrong = with_known_keys(part, keys)
        faults += [f"{self.at(*path, key)}: {cause}" for key, cause in wrong.items()]
        return fitted


def json_files(path: Path, faults: list[str]) -> list[Path]:
    """The file itself, or those in a folder to any depth that are not hidden."""
    if not path.is_dir():
        return [path]
    within = sorted(file.relative_to(path) for file in path.rglob("*") if file.suffix.lower() in SUFFIXES)
    shown = (path / file for file in within if not any(part.startswith((".", "__MACOSX")) for part in file.parts))
    if not (files := [file for file in shown if not file.is_dir()]):
        faults.append(f"{path}: the folder holds no .json or .jsonl file.")
    return files


def read_entries(
    path: Path, kind: str, faults: list[str], *, limit: int = MAX_BYTES, empty_list: bool = False
) -> Iterator[Entry]:
    """A file of `kind`s. It adds to `faults`, and stops once they are too many. With any, use no entry: `refuse`."""
    size, before = os.path.getsize(path) if os.path.isfile(path) else 0, len(faults)
    try:
        if size > limit:
            raise InputError(f"{path}: the file is over {limit:,} bytes; split it into several.")
        reader = _Reader(read_text(path, size or MAX_BYTES), str(path), faults)  # a pipe has no size
    except InputError as error:
        faults.append(str(error))
        return
    found = False
    for entry in reader.entries():
        found = True
        yield entry
    if not found and len(faults) == before <= MOST_FAULTS and not (empty_list and reader.has_list):
        faults.append(f"{path}: the file is empty: it holds no {kind}.")


def refuse(faults: list[str]) -> None:
    """Raises them, if there are any."""
    if faults:
        more = [f"There are over {MOST_FAULTS} faults; mend these first."] * (len(faults) > MOST_FAULTS)
        raise ScenarioError(*faults[:MOST_FAULTS], *more)


def with_known_keys(data: Mapping[Any, Any], known: Collection[str]) -> tuple[dict[Any, Any], dict[str, str]]:
    """`data` with each key spelt as in `known`, whatever its letter case and spacing; and faults, by key as written.

    Other keys stay. One that is a letter or two from a known key which `data` lacks is a fault, and counts as that key.
    """
    if all(key in known for key in data):
        return dict(data), {}
    plains = {key: _plain(str(key)) for key in data if not str(key).startswith("_")}  # `_id` is a database's own
    names, present = {_plain(name): name for name in known}, set(plains.values())
    fitted: dict[Any, Any] = {}
    faults: dict[str, str] = {}
    for key, value in data.items():
        name = names.get(plain := plains.get(key, ""))
        if name is None and (near := next((n for n in names if n not in present and _is_near(plain, n)), None)):
            name = names[near]
            faults[str(key)] = f"no key '{clip(key)}'; did you mean '{name}'?"
        elif name in fitted and fitted[name] != value:
            faults[str(key)] = f"the key '{name}' stands twice, in two spellings; keep one."
        fitted.setdefault(name or key, value)
    return fitted, faults


def _plain(key: str) -> str:
    return key.casefold().replace(" ", "").replace("_", "").replace("-", "")


def _is_near(written: str, known: str) -> bool:
    return len(known) > 3 and abs(len(written) - len(known)) <= 1 and _is_alike(written, known)


@lru_cache(maxsize=1024)
def _is_alike(written: str, known: str) -> bool:
    return sorted(written) == sorted(known) or SequenceMatcher(None, written, known).ratio() >= 0.8


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError
    return found


def _finite(written: str) -> float:
    if len(written) > MAX_DIGITS or not math.isfinite(value := float(written)):
        raise ValueError
    return value


def _whole(written: str) -> int:
    if len(written) > MAX_DIGITS:
        raise ValueError
    return int(written)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_unique_keys, parse_constant=_finite, parse_float=_finite, parse_int=_whole, strict=False
)


def _is_shallow(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        parts = (part for one in level for part in (one.values() if type(one) is dict else one))
        if not (level := [part for part in parts if type(part) in (dict, list)]):
            return True
    return False


class _Broken(Exception):
    """The rest of an entry cannot be read. The arguments are the position, and the cause with its mend."""


class _Reader:
    """The `json` module reads no comments, knows no lines and stops at the first fault, so it gets only sound lines."""

    def __init__(self, text: str, file: str, faults: list[str]) -> None:
        self.text, self.file, self.faults = text, file, faults
        self.has_list = False
        self._at = self._counted = self._values = 0
        self._line = 1
        self._lines: dict[Keys, int] = {}
        self._own: list[tuple[int, str]] = []

    def entries(self) -> Iterator[Entry]:
        try:
            while (first := self._next()) and len(self.faults) <= MOST_FAULTS:
                if first == "[":
                    yield from self._listed()
                elif first == ",":
                    self._fault(self._at, "a comma stands outside a list; take it out, or put [ ] around the entries")
                    self._at += 1
                else:
                    yield from self._whole_line() or self._entry()
        except _Broken as error:
            self._fault(*error.args)

    def _listed(self) -> Iterator[Entry]:
        self.has_list, start = True, self._at
        self._at += 1
        while (first := self._next()) != "]" and len(self.faults) <= MOST_FAULTS:
            if not first:
                raise _Broken(start, f"not valid JSON: {_CUT_OFF}")
            yield from (found := self._entry())
            end, following = self._at, self._next()
            if following == ",":
                comma, self._at = self._at, self._at + 1
                if self._next() == "]":
                    self._fault(comma, "a comma stands before ]; take it out")
            elif following not in ("]", "") and (found or following != "{"):
                if following != "{":
                    raise self._unexpected("a comma or ]")
                self._fault(end, "a comma is missing after this entry; add it")
        self._at += 1

    def _whole_line(self) -> list[Entry]:
        end = self.text.find("\n", self._at, self._at + MAX_VALUES)
        if end > 0 and self.text[self._at] == "{":
            with suppress(ValueError, RecursionError):
                if _is_shallow(value := _DECODER.decode(self.text[self._at : end])):
                    line, self._at = self._line_at(self._at), end
                    return [Entry(value, self.file, line)]
        return []

    def _entry(self) -> list[Entry]:
        """After one that is broken, reading goes on at the next line that is indented as its first."""
        start, line = self._at, self._line_at(self._at)
        self._lines, self._own, self._values = {}, [], 0
        try:
            value = self._value(())
        except _Broken as error:
            indent = self.text[max(0, start - 80) : start].rpartition("\n")[2].lstrip("\ufeff")
            self._at = -1 if indent.strip() else self.text.find(f"\n{indent}{{", start)
            end = len(self.text) if self._at < 0 else self._at
            last = (start, f"not valid JSON: {_CUT_OFF}") if error.args[0] >= end else error.args
            for at, cause in (one for one in self._own if one[0] < end):
                self._fault(at, cause)
            if self._at < 0:
                raise _Broken(*last) from None
            self._fault(*last)
            return []
        for at, cause in self._own:
            self._fault(at, cause)
        return [Entry(value, self.file, line, self._lines)]

    def _value(self, path: Keys) -> Any:
        first, start = self._next(), self._at
        self._values += 1
        if self._values > MAX_VALUES:
            raise _Broken(start, f"an entry holds over {MAX_VALUES:,} values; split it")
        if first == '"':
            return self._string()
        if first not in ("{", "["):
            return self._bare()
        if len(path) >= MAX_DEPTH:
            raise _Broken(start, f"it is too deeply nested; keep to {MAX_DEPTH} levels")
        closer = "}" if first == "{" else "]"
        parts: dict[Any, Any] = {}
        self._at += 1
        while self._next() != closer:
            at = self._at
            key = self._key() if first == "{" else len(parts)
            inner = (*path, _plain(key) if isinstance(key, str) else key)
            line = self._line_at(at)
            earlier = self._lines.setdefault(inner, line) if len(path) < 8 else line
            value = self._value(inner)
            if (kept := parts.setdefault(key, value)) is not value and repr(kept) != repr(value):
                also = f" (also on line {earlier})" * (earlier != line)
                self._own.append((at, f"the key '{clip(key)}' stands twice in one object{also}; keep one"))
            if (following := self._next()) == ",":
                comma, self._at = self._at, self._at + 1
                if self._next() == closer:
                    self._own.append((comma, f"a comma stands before {closer}; take it out"))
            elif following != closer:
                raise self._unexpected(f"a comma or {closer}")
        self._at += 1
        return parts if first == "{" else list(parts.values())

    def _key(self) -> str:
        if self._next() != '"':
            raise self._unexpected("a key in double quotes")
        key = self._string()
        if self._next() != ":":
            raise self._unexpected("a colon")
        self._at += 1
        return key

    def _string(self) -> str:
        if not (found := _STRING.match(self.text, self._at)):
            raise _Broken(len(self.text), _CUT_OFF)
        self._at = found.end()
        try:
            return str(_DECODER.decode(found[0]))
        except json.JSONDecodeError as error:
            self._own.append((found.start() + error.pos, "a backslash in this text starts no escape; write it as \\\\"))
            return found[0]

    def _bare(self) -> Any:
        if not (found := _BARE.match(self.text, self._at)):
            raise self._unexpected("a value")
        if (word := found[0]) in _PYTHON:
            cause = f"{word} is not JSON; write {_PYTHON[word]}"
        elif word.lstrip("+-").lower() in ("nan", "inf", "infinity"):
            cause = f"{word} is not JSON; write null or a number"
        elif word in _WORDS or _NUMBER.fullmatch(word):
            with suppress(ValueError):
                value, self._at = _DECODER.decode(word), found.end()
                return value
            cause = f"the number {clip(word, 20)} is too large; put it in double quotes"
        else:
            raise self._unexpected("a value")
        self._own.append((self._at, cause))
        self._at = found.end()
        return _WORDS[_PYTHON[word]] if word in _PYTHON else clip(word, 20)

    def _unexpected(self, wanted: str) -> _Broken:
        found = self.text[self._at : self._at + 20].partition("\n")[0]
        if "\0" in found:
            return _Broken(self._at, "this is not UTF-8; save the file as UTF-8")
        if found.startswith("```"):
            mend = "take out the lines of backticks"
        elif found.startswith("/*"):
            mend = "close the comment with */"
        elif found.startswith(tuple("'\u2018\u2019\u201c\u201d")):
            mend = 'write straight double quotes (")'
        elif wanted.startswith("a comma"):
            mend = 'add what is missing before it, or write a quote within a text as \\"'
        else:
            mend = "put text in double quotes, and take out what is not JSON"
        return _Broken(self._at, f"not valid JSON: {wanted} is expected at {clip(repr(found))}; {mend}")

    def _next(self) -> str:
        """The next character that is neither space nor comment, or "" at the end."""
        if gap := _GAP.match(self.text, self._at):
            self._at = gap.end()
        return self.text[self._at : self._at + 1]

    def _line_at(self, position: int) -> int:
        ahead, behind = self.text.count("\n", self._counted, position), self.text.count("\n", position, self._counted)
        self._line, self._counted = self._line + ahead - behind, position
        return self._line

    def _fault(self, position: int, cause: str) -> None:
        if len(self.faults) <= MOST_FAULTS:
            self.faults.append(f"{self.file}:{self._line_at(position)}: {cause}.")
