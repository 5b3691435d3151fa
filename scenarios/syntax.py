"""Explaining YAML's syntax errors, and reading on past the common ones so that a file's other faults show too."""

import json
import re
from typing import Any

import yaml

from trustgym.scenarios.limits import MAX_DEPTH, MAX_VALUES
from trustgym.scenarios.source import Faults, ScenarioError

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
TOO_DEEP = f"nested more than {MAX_DEPTH} deep; make it flatter."
_MOST_MENDS = 20
_LONGEST_MENDED = 200_000
"""Each mend reads the document again."""
_INDENT = re.compile(r"[ \t\u00a0]*")
_VALUE = re.compile(r"( *(?:- )*(?:[\w -]{1,80}: +)?)(\S.*)")
_HOLED = re.compile(r"""(?:(?<=: )|(?<=, )|(?<=\[))[^,:"'{}\[\]]*(?:\{\{[^{}]*\}\}[^,"'{}\[\]]*)+(?=[,}\]])""")
"""A value with {{ }} in it, inside brackets."""


def mend_syntax(text: str, file: str, first: int, faults: Faults) -> str:
    """The text as it was probably meant, with a fault noted for each mend. `first` is its first line's number."""
    lines, error = text.split("\n"), _first_error(text)
    for _ in range(_MOST_MENDS):
        if error is None:
            return "\n".join(lines)
        at = _line(error, lines)
        if "nesting depth" in _problem(error):
            raise ScenarioError(f"{file}:{first + at}: {TOO_DEEP}")
        if not (mends := _mend_indents(lines, at, file, first, faults)):
            faults.add(f"{file}:{first + at}: not valid YAML: {_problem(error)}. {_hint(error, lines, at, first)}")
            mends = _mend_line(lines, at)
        tried = [(mended, _first_error("\n".join(mended))) for mended in mends if len(text) <= _LONGEST_MENDED]
        if not tried or _reach(best := max(tried, key=_reach)) <= at:
            break
        lines, error = best
    raise faults.error()


def _reach(tried: tuple[list[str], Exception | None]) -> int:
    """How many lines of a mended text can be read."""
    lines, error = tried
    return len(lines) if error is None else _line(error, lines)


def _first_error(text: str) -> Exception | None:
    event, depth = None, 0
    try:
        for count, event in enumerate(yaml.parse(text, LOADER)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH or count > 3 * MAX_VALUES:
                break  # the caller refuses it
    except (yaml.YAMLError, UnicodeError) as error:
        return _open_quote(event, error) or error
    return None


def _open_quote(last: Any, error: Exception) -> Exception | None:
    """A quote that is not closed runs on to the next in the file, and YAML finds fault only with what follows that."""
    mark = getattr(error, "problem_mark", None)
    if mark and getattr(last, "style", None) in ("'", '"') and last.start_mark.line < last.end_mark.line == mark.line:
        return yaml.MarkedYAMLError(problem="the quote that opens here is not closed", problem_mark=last.start_mark)
    return None


def _line(error: Any, lines: list[str]) -> int:
    if mark := getattr(error, "problem_mark", None):
        is_open = error.context_mark and (mark.line >= len(lines) - 1 or "simple key" in error.context)
        return min(int((error.context_mark if is_open and not _has_tab(lines, mark) else mark).line), len(lines) - 1)
    return "\n".join(lines).encode(errors="replace").count(b"\n", 0, getattr(error, "position", 0))


def _has_tab(lines: list[str], mark: Any) -> bool:
    return mark.line < len(lines) and "\t" in _indent(lines[mark.line])


def _indent(line: str) -> str:
    return line[: _INDENT.match(line).end()]  # type: ignore[union-attr]


def _problem(error: Exception) -> str:
    return str(getattr(error, "problem", None) or str(error).splitlines()[0])


def _mend_indents(lines: list[str], at: int, file: str, first: int, faults: Faults) -> list[list[str]]:
    """Tabs, or the non-breaking spaces of a web page. A tab after spaces can be part of a text, so it is left."""
    if not "".join(_indent(line).strip(" ") for line in lines[max(0, at - 1) : at + 1] if line.strip()):
        return []
    found = {}
    for number, line in enumerate(lines):
        if line.strip() and (line[0] == "\t" or (number == at and "\t" in _indent(line))):
            found[number] = "Indent with spaces, not tabs."
        elif line.strip() and "\u00a0" in _indent(line):
            found[number] = "Replace the non-breaking spaces with plain ones."
    if not found:
        return []
    faults.add(*(f"{file}:{first + number}: not valid YAML. {mend}" for number, mend in found.items()))
    indents = [_indent(line).replace("\u00a0", " ") for line in lines]
    return [
        [indent.expandtabs(width) + line[len(indent) :] for indent, line in zip(indents, lines, strict=True)]
        for width in (2, 4, 8)
    ]


def _mend_line(lines: list[str], at: int) -> list[list[str]]:
    line, found = lines[at], _VALUE.fullmatch(lines[at])
    if line.startswith("```"):
        mended = ""
    elif found and found[1].strip() and _is_text(found[2]):
        mended = found[1] + _quoted(found[2].partition(" #")[0])
    else:
        mended = _HOLED.sub(lambda value: _quoted(value[0]), line) if len(line) < 2000 else line
    return [] if mended == line else [[*lines[:at], mended, *lines[at + 1 :]]]


def _quoted(value: str) -> str:
    return json.dumps(value.strip(), ensure_ascii=False)


def _is_text(value: str) -> bool:
    """Whether a value that YAML cannot read was meant as text, and not as a list or a mapping."""
    if value[0] == "[":
        return re.match(r"\[[^\[\]]*\] *\w", value) is not None
    return value.startswith(("{{", *"@%`*>\"'")) or _has_colon(value)


def _has_colon(value: str) -> bool:
    return ": " in f"{value} " and value[0] not in "{[\"'&"


def _hint(error: Any, lines: list[str], at: int, first: int) -> str:
    found, problem = _VALUE.fullmatch(lines[at]), _problem(error)
    if lines[at].startswith("```"):
        return "Take out the lines of backticks."
    if "unacceptable character" in problem:
        return "Take it out; an editor may not show it."
    if "is not closed" in problem:
        return "Close it, or put the other kind of quotes around the text."
    if "escape" in problem or "hexdecimal" in problem:
        return "Inside double quotes write a backslash twice, or use single quotes."
    if "\u00a0" in "".join(lines[max(0, at - 1) : at + 1]):
        return "Replace the non-breaking spaces here, or on the line above, with plain ones."
    if " flow " in (getattr(error, "context", None) or "") and error.context_mark.line < at:
        opened = first + error.context_mark.line
        return (
            f"Close the bracket that opens on line {opened}, and put quotes around text in it that has {{{{ or a sign."
        )
    if found and found[1].strip() and _has_colon(found[2]):
        return "Put quotes around text that holds ': '."
    if "{{" in lines[at]:
        return "Put quotes around a value that starts with {{, or that has {{ and stands inside [ ] or { }."
    if "mapping values" in problem:
        return "Check the indentation. If this goes on from the text above, start that text with | on its key's line."
    return "Check the indentation, brackets and quotes, and put quotes around text that starts with a sign."
