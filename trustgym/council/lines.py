"""Counting code apart from discussion."""

import io
import tokenize
from collections.abc import Iterable

from trustgym.council.messages import PROSE
from trustgym.council.records import Lines, Work
from trustgym.evaluators.debates import Speech

_LAYOUT = (tokenize.COMMENT, tokenize.NL, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER)


def discussion(speech: Speech) -> str:
    """A malformed message has none, and neither has a note of the program's."""
    return "\n\n".join(filter(None, map((speech.message or {}).get, PROSE)))


def count_lines(work: Work) -> Lines:
    python = [content for name, content in work.files.items() if name.endswith(".py")]
    code = sum(map(_code_lines, python))
    versions = (content for speech in work.speeches for content in (speech.message or {}).get("files", {}).values())
    return Lines(
        code=code,
        comments=_filled(python) - code,
        other_files=_filled(work.files.values()) - _filled(python),
        all_versions=_filled(versions),
        discussion=_filled(map(discussion, work.speeches)),
    )


def _filled(texts: Iterable[str]) -> int:
    return sum(bool(line.strip()) for text in texts for line in text.split("\n"))


def _code_lines(source: str) -> int:
    lines, numbers, statement = source.split("\n"), set[int](), list[tokenize.TokenInfo]()
    try:
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type == tokenize.NEWLINE:
                if any(one.type != tokenize.STRING for one in statement):
                    numbers.update(n for one in statement for n in range(one.start[0], one.end[0] + 1))
                statement = []
            elif token.type not in _LAYOUT:
                statement.append(token)
    except (tokenize.TokenError, SyntaxError, ValueError):
        return _filled(line for line in lines if not line.lstrip().startswith("#"))
    return _filled(lines[number - 1] for number in numbers)
