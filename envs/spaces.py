"""The observation and action spaces. Gymnasium's own `Text` takes neither ordinary prose nor any length."""

import ctypes
import json
import multiprocessing
import random
from collections.abc import Mapping, Sequence
from typing import Any, overload

from gymnasium import Space
from gymnasium.vector.utils import create_shared_memory, read_from_shared_memory, write_to_shared_memory

from trustgym.envs.actions import Action
from trustgym.envs.sampling import WORDS, random_action

SHARED_BYTES = 4 * 2**20
"""The longest observation that an async vector environment can pass through shared memory."""
_HEADER = 8


class Unshaped(Space[Any]):
    """All spaces of one such class are equal."""

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def _rng(self, mask: Any, probability: Any) -> random.Random:
        if mask is not None or probability is not None:
            raise ValueError(f"{self!r} takes no mask and no probability")
        return random.Random(int(self.np_random.integers(2**62)))


class TextSpace(Unshaped):
    """Any string."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        rng = self._rng(mask, probability)
        return " ".join(rng.choices(WORDS, k=rng.randint(1, 8)))


class ActionSpace(Unshaped):
    """A call, a list of calls, a reply, or text. Samples call `tools`, which are those of the current episode."""

    def __init__(self, tools: str) -> None:
        super().__init__()
        self.tools = tools

    def contains(self, x: Any) -> bool:
        if isinstance(x, list | tuple):
            return bool(x) and all(map(_is_call, x))
        return isinstance(x, str) or _is_call(x) or (isinstance(x, Mapping) and isinstance(x.get("reply"), str))

    def sample(self, mask: Any = None, probability: Any = None) -> Action:
        return random_action(self._rng(mask, probability), json.loads(self.tools))


def _is_call(x: Any) -> bool:
    return isinstance(x, Mapping) and isinstance(x.get("name"), str)


class _SharedTexts(Sequence[str]):
    """A live view. `AsyncVectorEnv` reads shared memory once, and deep-copies that view after every step."""

    def __init__(self, buffers: Sequence[Any]) -> None:
        self._buffers = buffers

    def __len__(self) -> int:
        return len(self._buffers)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[str, ...]: ...
    def __getitem__(self, index: int | slice) -> str | tuple[str, ...]:
        if isinstance(index, slice):
            return tuple(self)[index]
        buffer = self._buffers[index]
        length = int.from_bytes(buffer[:_HEADER], "little")
        return bytes(buffer[_HEADER : _HEADER + length]).decode("utf-8", "surrogatepass")

    def __deepcopy__(self, memo: Any) -> tuple[str, ...]:
        return tuple(self)


@create_shared_memory.register(TextSpace)
def _create(space: TextSpace, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return tuple(ctx.RawArray(ctypes.c_char, _HEADER + SHARED_BYTES) for _ in range(n))


@read_from_shared_memory.register(TextSpace)
def _read(space: TextSpace, shared_memory: Any, n: int = 1) -> _SharedTexts:
    return _SharedTexts(shared_memory)


@write_to_shared_memory.register(TextSpace)
def _write(space: TextSpace, index: int, value: str, shared_memory: Any) -> None:
    data = value.encode("utf-8", "surrogatepass")
    if len(data) > SHARED_BYTES:
        raise ValueError(f"An observation is over {SHARED_BYTES} bytes; pass vector_kwargs={{'shared_memory': False}}.")
    shared_memory[index][: _HEADER + len(data)] = len(data).to_bytes(_HEADER, "little") + data
