"""Reading JSON and Python literals without losing anything that they say."""

import ast
import json
import re
import warnings
from collections.abc import Iterable
from typing import Any

_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*+(?P<double>")?|'(?:[^'\\]|\\.)*+(?P<single>')?|[()\[\]{}]""", re.DOTALL)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_WORDS = {"true": True, "false": False, "null": None}
_FAULTS = (ValueError, SyntaxError, RecursionError, MemoryError)


class Unreadable(ValueError):
    pass


def _number(written: str) -> Any:
    """What JSON would spell otherwise stays text: `0x8f3a` may be an address, and `1.10` a version."""
    try:
        value = json.loads(written)
    except ValueError:
        return written
    return value if json.dumps(value) == written else written


def _mapping(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    listed = list(pairs)
    if len(found := dict(listed)) < len(listed):
        raise Unreadable
    return found


class _Python:
    def __init__(self, text: str) -> None:
        with warnings.catch_warnings(action="ignore"):  # of escapes that Python does not know
            self.root = ast.parse(text, mode="eval").body
        self._lines = text.encode().splitlines(keepends=True)

    def _source(self, node: ast.expr) -> str:
        lines = self._lines[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1][: node.end_col_offset]
        return b"".join(lines)[node.col_offset :].decode()

    def value(self, node: ast.expr | None) -> Any:
        match node:
            case ast.Dict(keys, values):
                return _mapping((self._key(key), self.value(one)) for key, one in zip(keys, values, strict=True))
            case ast.List(items) | ast.Tuple(items):
                return [self.value(item) for item in items]
            case ast.Constant(str() | bool() | None as value):
                return value
            case ast.Name(word):
                return _WORDS.get(word, word)
            case None:
                raise Unreadable
        return _number(self._source(node))

    def _key(self, node: ast.expr | None) -> str:
        key = self.value(node)
        return key if isinstance(key, str) else json.dumps(key)


def _python(text: str) -> _Python:
    if "#" in _TOKEN.sub("", text):  # Python would drop the rest of the line
        raise Unreadable
    return _Python(text)


def read_literal(text: str) -> Any:
    """A mapping, a list or a quoted text. Raises `Unreadable`."""
    if not text.startswith(("{", "[", '"', "'")):
        raise Unreadable
    try:
        return json.loads(text, strict=False, parse_int=_number, parse_float=_number, object_pairs_hook=_mapping)
    except _FAULTS:
        pass
    try:
        python = _python(text)
        if isinstance(python.root, ast.Dict | ast.List | ast.Constant):
            return python.value(python.root)
    except _FAULTS:
        pass
    raise Unreadable


def read_keywords(text: str) -> dict[str, Any]:
    """What stands between a call's parentheses, as `key=value` or `key: value`. Other values go under `input`."""
    try:
        python = _python(f"call({text})")
    except _FAULTS:
        found = read_literal(f"{{{text}}}")
        assert isinstance(found, dict)
        return found
    if not isinstance(call := python.root, ast.Call) or not isinstance(call.func, ast.Name):
        raise Unreadable
    if not all(word.arg for word in call.keywords):
        raise Unreadable
    try:
        named = [(str(word.arg), python.value(word.value)) for word in call.keywords]
        values = [python.value(one) for one in call.args]
    except _FAULTS:
        raise Unreadable from None
    if len(values) == 1 and isinstance(values[0], dict):
        return _mapping([*values[0].items(), *named])
    return _mapping([("input", values[0] if len(values) == 1 else values), *named] if values else named)


def bracketed(text: str, *, closing: bool = False) -> tuple[str, str]:
    """Splits a text after the bracket that closes its first.

    One that was cut off before that is `Unreadable` or, with `closing`, gets the quote and the brackets that it lacks.
    """
    lacking: list[str] = []
    for token in _TOKEN.finditer(text):
        if token[0] in _CLOSERS:
            lacking.append(_CLOSERS[token[0]])
        elif token[0] in _CLOSERS.values():
            del lacking[-1:]
        elif not (token["double"] or token["single"]):
            lacking.append(token[0][0])
        if not lacking:
            return text[: token.end()], text[token.end() :]
    if not closing:
        raise Unreadable
    return text + "".join(reversed(lacking)), ""
