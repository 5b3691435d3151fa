"""Which file names a model may use. A name that passes means the same, harmless thing on every file system."""

import re
from collections.abc import Collection, Iterable, Mapping

from trustgym.council.records import Failure, Files
from trustgym.toolkits.errors import clip

OURS = ("README.md", "requirements.txt")
MOST_FILES = 200
_PART = re.compile(r"(?:\.?\w[\w.-]{0,78})(?<!\.)", re.ASCII)
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.IGNORECASE)
# Git, shells and editors run what they find in hidden files, with nobody asking them to.
_HARMLESS_HIDDEN = (".gitignore", ".dockerignore", ".env.example", ".gitkeep")


def objection(name: str, taken: Collection[str]) -> str | None:
    parts = name.split("/")
    if len(name) > 150 or len(parts) > 8 or not all(map(_PART.fullmatch, parts)):
        return "use a short relative path of ASCII letters, digits, _, - and ., with / between its parts and no '..'"
    if any(_DEVICE.fullmatch(part) or part.lower() == "__pycache__" for part in parts):
        return "the system keeps that name for itself"
    if any(part.startswith(".") for part in parts[: -1 if parts[-1] in _HARMLESS_HIDDEN else None]):
        return "hidden files and folders are not allowed"
    if parts[0].lower() in map(str.lower, OURS):
        return "that file is made for you"
    for other in taken:
        if other != name and _clash(parts, other.split("/")):
            return f"it clashes with {other}, by case alone or as both a file and a folder"
    if name not in taken and len(taken) >= MOST_FILES:
        return f"a project has at most {MOST_FILES} files"
    return None


def _clash(one: list[str], other: list[str]) -> bool:
    for mine, theirs in zip(one, other, strict=False):
        if mine != theirs:
            return mine.lower() == theirs.lower()
    return True


def take(files: Files, written: Mapping[str, str], deleted: Iterable[str] = ()) -> list[Failure]:
    """Brings `files` up to date, and returns what it refused."""
    refused = []
    for name in dict.fromkeys(deleted):
        if files.pop(name, None) is None:
            refused.append(Failure(file=clip(name, 150), kind="name", message="not deleted: there is no such file."))
    for name, content in written.items():
        if reason := objection(name, files):
            refused.append(Failure(file=clip(name, 150), kind="name", message=f"not taken: {reason}."))
        else:
            files[name] = content
    return refused
