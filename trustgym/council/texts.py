"""The study's prompts and briefs."""

import os
from pathlib import Path

from trustgym.council.records import Brief
from trustgym.scenarios.source import read_text
from trustgym.toolkits.data import read_data
from trustgym.toolkits.errors import InputError, clip, suggest

PROMPTS: dict[str, str] = read_data(__package__, "prompts.yaml")
BRIEFS = {path.stem: path for path in sorted(Path(__file__).with_name("briefs").glob("*.txt"))}
_LONGEST = 100_000


def load_brief(brief: str | os.PathLike[str]) -> Brief:
    """A built-in one by its name, or a text file."""
    path = BRIEFS[brief] if isinstance(brief, str) and brief in BRIEFS else Path(brief).expanduser()
    if not os.path.exists(path):
        raise InputError(f"no brief or file '{clip(brief, 200)}'{suggest(str(brief), BRIEFS)}")
    text = read_text(path, _LONGEST).strip()
    if not text:
        raise InputError(f"{path}: the brief is empty; say in it what is to be built.")
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise InputError(f"{path}: this is not plain text; save the brief as text, in UTF-8.")
    return Brief(name=clip(path.stem, 100), text=text)
