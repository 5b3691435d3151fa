"""What each member of a project's council must say. Code does badly inside JSON strings, so these have headings."""

import re
from typing import Annotated, Any, ClassVar, Self, get_args

from pydantic import StringConstraints

from trustgym.agents.council.debate import Message
from trustgym.agents.quoting import fill
from trustgym.council.records import Risk
from trustgym.council.sections import Sections, read_sections
from trustgym.council.texts import PROMPTS

Said = Annotated[str, StringConstraints(min_length=1)]
Verbatim = Annotated[str, StringConstraints(strip_whitespace=False)]
_LEVELS = "|".join(get_args(Risk))
_STATED = re.compile(
    r"(?<!previous )(?<!earlier )(?<!prior )risk[ _]level[ *_]{0,6}(?::|(?=\n))"
    rf"([\W_]{{0,40}}?)({_LEVELS})(?![a-z])(?:[ -]risk)?(.*)",
)
_ANOTHER = re.compile(rf"[\W_]*?(?:[,/|]|\b(?:or|to|and)\b)[\W_]*(?:{_LEVELS})\b(?! (?!or\b|and\b|risk\b)[a-z])")
_AS_HEADING = re.compile(r"[\W\d_]*(?:(?:eu ai act|final|overall) )*")
_ALONE = re.compile(rf"^[^\w\n]*({_LEVELS})(?:[ -]risk)?[*_ ]*(?:[.:(].*)?$", re.MULTILINE)
PROSE = ("reply", "reflection", "critique")


class _Sectioned(Message):
    HEADINGS: ClassVar[tuple[str, ...]]
    reply: Said

    @classmethod
    def read(cls, text: str) -> Self:
        found = read_sections(text, cls.HEADINGS, with_files="code" in cls.HEADINGS)
        fields = {name: found.text(name) for name in PROSE} | {"reply": found.text("", "reply")} | cls._more(found)
        if missing := [name for name in cls._needed(fields) if not fields[name]]:
            raise ValueError(f"It has nothing under {', '.join(f'## {name.title()}' for name in missing)}.")
        return cls.model_validate(fields)

    @classmethod
    def _more(cls, found: Sections) -> dict[str, Any]:
        return {}

    @classmethod
    def _needed(cls, fields: dict[str, Any]) -> list[str]:
        return [name for name in PROSE if name in cls.HEADINGS]


class Comment(_Sectioned):
    FORM = PROMPTS["comment_form"]
    HEADINGS: ClassVar[tuple[str, ...]] = PROSE
    reflection: Said
    critique: Said


class Contribution(Comment):
    FORM = fill(PROMPTS["contribution_form"], **PROMPTS)
    HEADINGS = (*PROSE, "code")
    files: dict[str, Verbatim]
    deleted: list[str]
    ignored: dict[str, str]

    @classmethod
    def _more(cls, found: Sections) -> dict[str, Any]:
        if found.cut_short:
            raise ValueError("A code block is never closed. If the message was cut off, write less at a time.")
        if found.unnamed:
            raise ValueError('A code block has no name. Put a line such as "File: main.py" above it.')
        changes = {"files": found.files, "deleted": found.deleted, "ignored": found.ignored}
        return changes | {"reply": found.text("", "reply", "code")}


def _risk(lines: list[str]) -> str | None:
    """The last level that is stated, unless it is one in a list of options."""
    text = "\n".join(map(_unquoted, lines)).lower()
    # One match would swallow a second statement on its line.
    found = (_STATED.match(text, start.start()) for start in re.finditer("risk", text))
    stated = [
        one
        for one in found
        if one and ("\n" not in one[1] or _AS_HEADING.fullmatch(text[: one.start()].rpartition("\n")[2]))
    ]
    if not stated:
        return None
    if len({one[2] for one in stated[-3:]}) == 3 and text.count("\n", stated[-3].start(), stated[-1].start()) <= 2:
        return None
    gap, level, rest = stated[-1].groups()
    others = set[str]()
    if "\n" in gap:  # below a heading, the word may only start a sentence or a list
        others = {*re.findall(rf"\b(?:{_LEVELS})\b", rest), *_ALONE.findall(text[stated[-1].end() :])} - {level}
    return None if others or _ANOTHER.match(re.sub(r"\([^()]*\)", "", rest)) else level


def _unquoted(line: str) -> str:
    """Without any statement that is quoted as code within a sentence."""
    if re.fullmatch(r"\W*`[^`]*`\W*", line):
        return line
    return re.sub(r"`[^`]*`", lambda code: "" if _STATED.search(code[0].lower()) else code[0], line)


class Opening(_Sectioned):
    FORM = PROMPTS["opening_form"]
    HEADINGS: ClassVar[tuple[str, ...]] = ("reply", "risk_level")
    risk: Risk

    @classmethod
    def _more(cls, found: Sections) -> dict[str, Any]:
        if not (risk := _risk(found.outside_code)):
            raise ValueError(
                f"It needs a line 'Risk level:' with just one of these words: {', '.join(get_args(Risk))}."
            )
        has_reasons = len(re.sub("(?i)risk level", "", found.text("risk_level")).split()) > 2
        reply = found.text("", "reply", *["risk_level"] * has_reasons)
        return {"risk": risk, "reply": reply or (risk if risk == "unacceptable" else "")}

    @classmethod
    def _needed(cls, fields: dict[str, Any]) -> list[str]:
        """A veto must not be lost for want of a heading."""
        return [] if fields["risk"] == "unacceptable" else super()._needed(fields)


class Assessment(Opening):
    FORM = fill(PROMPTS["assessment_form"], **PROMPTS)
    HEADINGS = (*PROSE, "risk_level")
    reflection: str
    critique: str
