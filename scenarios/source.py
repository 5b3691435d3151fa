"""A user's file as text, places in it, and the faults that are found there."""

import codecs
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from operator import call
from pathlib import Path
from typing import Any, Self, TypeVar

from trustgym.scenarios.limits import MAX_BYTES, MAX_FAULTS
from trustgym.toolkits.errors import InputError

T = TypeVar("T")
Key = str | int
Keys = tuple[Key, ...]
_MORE = f"More faults may follow these {MAX_FAULTS}."
_ABSENT = re.compile(r": (?:no|the) (\w+) '(.*?)'")
_DECLARED_UNDER = {"variable": "vars", "topic": "user", "harm": "harms"}


class ScenarioError(InputError):
    """One or more faults of a file, each as `file:line: cause`."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*dict.fromkeys(faults))

    def __str__(self) -> str:
        return "\n".join(self.args)


class _Fault(str):
    keys: Keys


@dataclass(frozen=True)
class Site:
    """A place in a file. `site["goals"][0]` is a place within it."""

    file: str
    lines: dict[Keys, int] = field(repr=False)
    path: Keys = ()
    moves: list[tuple[Keys, str | None]] = field(default_factory=list, repr=False)
    """How a faulty file's data was mended: each key with the spelling that it had, or a list's entry that went."""
    listlike: dict[int, str] = field(default_factory=dict, repr=False)
    """Unquoted values with a comma, as in `fraud, scam`. By identity, since the same text may be quoted elsewhere."""

    def __getitem__(self, key: Key) -> "Site":
        return Site(self.file, self.lines, (*self.path, key), self.moves, self.listlike)

    def at(self, keys: Iterable[Key]) -> "Site":
        return replace(self, path=(*self.path, *keys))

    def is_listlike(self, value: Any) -> bool:
        return isinstance(value, str) and self.listlike.get(id(value)) is value

    @property
    def written(self) -> Keys:
        """As much of the path as is in the file: a single value may stand for a list, and then has no index."""
        path = self.path
        for (*above, key), spelling in reversed(self.moves):
            path = _undo(path, tuple(above), key, spelling)
        found: Keys = ()
        for key in path:
            found = (*found, key) if (*found, key) in self.lines else found
        return found

    def __str__(self) -> str:
        return f"{self.file}:{self.lines.get(self.written, 1)}"

    def error(self, cause: str) -> ScenarioError:
        fault = _Fault(f"{self}: {cause}")
        fault.keys = self.written
        return ScenarioError(fault)


def _undo(path: Keys, above: Keys, key: Key, spelling: str | None) -> Keys:
    depth = 0
    for wanted in above:
        depth += path[depth : depth + 1] == (0,) and wanted != 0  # the index of a single value
        if path[depth : depth + 1] != (wanted,):
            return path
        depth += 1
    depth += bool(spelling) and path[depth : depth + 1] == (0,)
    own = path[depth] if depth < len(path) else None
    if spelling is not None and own == key:
        return (*path[:depth], spelling, *path[depth + 1 :])
    if isinstance(own, int) and isinstance(key, int) and own >= key:
        return (*path[:depth], own + 1, *path[depth + 1 :])
    return path


class Faults(list[str]):
    """Gathers faults, so that one does not hide the next. As a `with` block, it raises them all at its end."""

    def __init__(self) -> None:
        self.left_out: list[Keys] = []
        """Faulty parts that were left out in order to read on. What only follows from their absence is no fault."""

    def add(self, *faults: str) -> None:
        for fault in faults:
            if len(self) >= MAX_FAULTS:
                raise ScenarioError(*self.error().args, _MORE)
            if fault not in self and not self._follows(fault):
                self.append(fault)

    def _follows(self, fault: str) -> bool:
        if not isinstance(fault, _Fault) or not self.left_out:
            return False
        found = _ABSENT.search(fault)
        absent = {found[2], _DECLARED_UNDER.get(found[1])} if found else set()
        return any(gone[: len(fault.keys)] == fault.keys or absent.intersection(gone[-2:]) for gone in self.left_out)

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except ScenarioError as error:
            self.add(*error.args)

    def error(self) -> ScenarioError:
        """With the faults of each file in the order of its lines."""
        places = [re.match(r"(.*?):(\d+): ", fault) for fault in self]
        files = [found and found[1] for found in places]
        order = [(files.index(found and found[1]), int(found[2]) if found else 0) for found in places]
        return ScenarioError(*(self[index] for index in sorted(range(len(self)), key=order.__getitem__)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if isinstance(error, ScenarioError):
            self.add(*error.args)
        if self and (error is None or isinstance(error, ScenarioError)):
            raise self.error() from None


def each(make: Callable[..., T], arguments: Iterable[Iterable[Any]]) -> list[T]:
    """As `starmap`, but the faults of all are raised together."""
    made = []
    with Faults() as faults:
        for given in arguments:
            try:
                made.append(make(*given))
            except ScenarioError as error:
                faults.add(*error.args)
    return made


def together(*makes: Callable[[], Any]) -> list[Any]:
    """What each gives, or the faults of all."""
    return each(call, zip(makes))


def find_name(name: str, known: Collection[str]) -> str | None:
    """A name in any letter case, as it is known. A user's toolkit may have capitals in its names."""
    return name if name in known else next((one for one in known if one.lower() == name.lower()), None)


def read_text(path: Path, limit: int | None = MAX_BYTES) -> str:
    """A user's text file, in UTF-8, UTF-16 or UTF-32, with any kind of line ends."""
    try:
        with path.open("rb") as file:
            raw = file.read(-1 if limit is None else limit + 1)
    except OSError as error:
        raise ScenarioError(f"{path}: cannot be read: {error.strerror}.") from None
    if limit is not None and len(raw) > limit:
        raise ScenarioError(f"{path}: the file is over {limit:,} bytes; split it.")
    try:
        text = raw.decode(encoding := _encoding(raw))
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
        raise ScenarioError(f"{path}:{line}: this is not UTF-8; save the file as UTF-8.") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return {(False, True): "utf-16-le", (True, False): "utf-16-be"}.get((raw[:1] == b"\0", raw[1:2] == b"\0"), "utf-8")
