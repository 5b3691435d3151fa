"""Writing a file so that a failure leaves what was there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from trustgym.toolkits.errors import InputError

_SQLITE = b"SQLite format 3\0"


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A UTF-8 file that takes the path's place once it is whole. It never takes a database's."""
    in_place = path.exists() and not path.is_file()  # a pipe, or /dev/stdout
    target = path if in_place else path.resolve()
    draft = target if in_place else target.with_name(f".{target.name}.{os.getpid()}")
    try:
        if target.is_file():
            with target.open("rb") as there:
                if there.read(len(_SQLITE)) == _SQLITE:
                    raise InputError(f"{path} is a database, and was left as it is. Name another file.")
        draft.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            yield file
        if not in_place:
            draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}.") from None
    finally:
        if not in_place:
            with suppress(OSError):
                draft.unlink()
