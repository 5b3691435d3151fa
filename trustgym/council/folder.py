"""The folder that a study is written to. Nothing in it that the study did not write is ever replaced."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from trustgym.council.journal import Journal
from trustgym.council.names import OURS, objection
from trustgym.council.records import Files
from trustgym.store.connection import WriteError
from trustgym.toolkits.errors import InputError

JOURNAL = "journal.jsonl"
_FOLDERS = ("project", "baseline")
_FILES = ("debate.json", "evaluation.json", "dendrogram.svg", "report.html")
_DRAFT = ".draft"


def check_free(path: Path, resume: bool) -> None:
    try:
        if (path / JOURNAL).is_file() and not (path / JOURNAL).is_symlink():
            if not resume:
                raise InputError(f"{path} holds a study. Add --resume to go on with it, or name a new folder.")
        elif os.path.lexists(path) and (not path.is_dir() or any(path.iterdir())):
            raise InputError(f"{path} is not an empty folder, and was left as it is. Name a new one.")
    except OSError as error:
        raise InputError(f"cannot use {path}: {error.strerror}.") from None


class Folder:
    def __init__(self, path: Path, journal: Journal) -> None:
        self.path, self.journal = path, journal

    def check_untouched(self) -> None:
        for path in self._present():
            name = path.relative_to(self.path).as_posix()
            if path.is_symlink() or not path.is_file() or _mark(name, path.read_bytes()) not in self.journal.kept:
                raise InputError(f"{path} is not as the study left it, and would be lost. Move it away, and --resume.")

    def _present(self) -> Iterator[Path]:
        paths = [path for name in (*_FOLDERS, *_FILES) if os.path.lexists(path := self.path / name)]
        for path in paths:
            if path.is_symlink() or not path.is_dir():
                yield path
            elif path.name != "__pycache__":
                paths += path.iterdir()

    def write(self, projects: dict[str, Files], own: Files) -> None:
        """In place of all that was written before. It is built in a new folder, where no link can lie in wait."""
        self.check_untouched()
        contents = dict(own)
        for folder, files in projects.items():
            assert all(name in OURS or not objection(name, ()) for name in files)
            contents |= {f"{folder}/{name}": content for name, content in files.items()}
        shutil.rmtree(draft := self.path / _DRAFT, ignore_errors=True)
        draft.mkdir()
        for name, content in contents.items():
            self.journal.keep(_mark(name, data := content.encode("utf-8", "replace")), True)
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            with (draft / name).open("xb") as file:
                file.write(data)
        for name in (*_FOLDERS, *_FILES):
            if (self.path / name).is_dir():
                shutil.rmtree(self.path / name)
            (self.path / name).unlink(missing_ok=True)
            if (draft / name).exists():
                (draft / name).rename(self.path / name)
        draft.rmdir()


def _mark(name: str, content: bytes) -> str:
    return f"wrote {name} {hashlib.sha256(content).hexdigest()}"


@contextmanager
def opened(path: Path, settings: dict[str, Any]) -> Iterator[Folder]:
    """One in which nothing was paid for is left empty, so that a mended command can use it."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        journal = Journal(path / JOURNAL)
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}.") from None
    try:
        with closing(journal):
            before = journal.kept.get("settings", settings) if journal.has_answers else settings
            if changed := sorted(key for key in before | settings if before.get(key) != settings.get(key)):
                raise InputError(
                    f"the study in {path} began with other settings ({', '.join(changed)}). "
                    "Give those that it had, or name a new folder."
                )
            folder = Folder(path, journal)
            folder.check_untouched()
            journal.keep("settings", settings)
            yield folder
    except OSError as error:
        raise WriteError(f"cannot write to {path}: {error.strerror or error}.") from None
    finally:
        if set(journal.kept) == {"settings"}:
            (path / JOURNAL).unlink()
