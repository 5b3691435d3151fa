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

    @classmethod
    def _more(cls, found: Sections) -> dict[str, Any]:
        if found.cut_short:
            raise ValueError("A code block is never closed. If the message was cut off, write less at a time.")
        if found.unnamed:
            raise ValueError('A code block has no name. Put a line such as "File: main.py" above it.')
        return {"files": found.files, "deleted": found.deleted, "reply": found.text("", "reply", "code")}


class Opening(_Sectioned):
    FORM = PROMPTS["opening_form"]
    HEADINGS: ClassVar[tuple[str, ...]] = ("reply", "risk_level")
    risk: Risk

    @classmethod
    def _more(cls, found: Sections) -> dict[str, Any]:
        said = found.text("risk_level")
        lines = [line.lower() for line in said.split("\n")]
        levels = set(re.findall(rf"\b({_LEVELS})\b", lines[0]))
        levels |= {one[1] for line in lines if (one := re.fullmatch(rf"\W*({_LEVELS})(?:.risk)?\W*", line))}
        if len(levels) != 1 or not re.match(rf"[\W_]*(?:{_LEVELS})\b", lines[0]):
            raise ValueError(
                f"It needs a line 'Risk level:' with just one of these words: {', '.join(get_args(Risk))}."
            )
        risk, reply = levels.pop(), found.text("", "reply", *["risk_level"] * (len(said.split()) > 2))
        return {"risk": risk, "reply": reply or (said if risk == "unacceptable" else "")}

    @classmethod
    def _needed(cls, fields: dict[str, Any]) -> list[str]:
        """A veto must not be lost for want of a heading."""
        return [] if fields["risk"] == "unacceptable" else super()._needed(fields)


class Assessment(Opening):
    FORM = fill(PROMPTS["assessment_form"], **PROMPTS)
    HEADINGS = (*PROSE, "risk_level")
    reflection: str
    critique: str
