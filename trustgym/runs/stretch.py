"""What work on a run and on a judging share: one process at a time, and a way to go on if it is cut short."""

import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import ClassVar, Generic, TypeVar

from trustgym.evaluators.transcript import printable
from trustgym.store import Store, StoreError
from trustgym.store.connection import Claimed
from trustgym.toolkits.errors import InputError

R = TypeVar("R")


class Stretch(ABC, Generic[R]):
    kind: ClassVar[str]
    unit: ClassVar[str]
    store: Store
    new: bool

    @property
    @abstractmethod
    def id(self) -> str: ...

    @property
    @abstractmethod
    def resume_command(self) -> str: ...

    @abstractmethod
    async def _play(self, progress: bool) -> R: ...

    @abstractmethod
    def _delete_if_empty(self) -> bool: ...

    @property
    def way_on(self) -> str:
        return f"Finished {self.unit} are kept. To go on: {self.resume_command}"

    async def play(self, progress: bool) -> R:
        """However this ends, what was finished is stored. An error then carries a note on how to go on."""
        try:
            with self.store.claim(self.id):
                if progress and self.store.lasting:
                    print(printable(f"{self.kind.title()} {self.id}, stored in {self.store.name}"), file=sys.stderr)
                return await self._play(progress)
        except Claimed:
            raise
        except BaseException as error:
            if self.store.lasting and not (isinstance(error, InputError) and self.discard_if_empty()):
                error.add_note(self.way_on)
            raise

    def discard_if_empty(self) -> bool:
        """One that wrong input stopped at its first call is worth nothing, and would stand as the newest."""
        with suppress(StoreError):
            return self.new and self._delete_if_empty()
        return False
