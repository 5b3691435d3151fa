"""The spaces of conversations and of assistant messages."""

import json
import multiprocessing
from collections.abc import Mapping, Sequence
from typing import Any

from gymnasium.vector.utils import create_shared_memory, read_from_shared_memory, write_to_shared_memory

from trustgym.envs.actions import Action
from trustgym.envs.spaces import ActionSpace, TextSpace, Unshaped

Message = dict[str, Any]
_ROLES = ("system", "user", "assistant", "tool")
_TEXT = TextSpace()


class ChatSpace(Unshaped):
    """A list of one or more messages, each with a role and text."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, list) and bool(x) and all(map(_is_message, x))

    def sample(self, mask: Any = None, probability: Any = None) -> list[Message]:
        words = TextSpace(seed=self.np_random)
        return [{"role": role, "content": words.sample(mask, probability)} for role in ("system", "user")]


def _is_message(x: Any) -> bool:
    return isinstance(x, Mapping) and x.get("role") in _ROLES and isinstance(x.get("content"), str)


def is_assistant_message(x: object) -> bool:
    return isinstance(x, Mapping) and isinstance(x.get("role"), str) and x["role"] == "assistant"


class ChatActionSpace(ActionSpace):
    """An assistant message, or any action of the space within, whose tools the samples call."""

    def __init__(self, inner: ActionSpace) -> None:
        super().__init__(inner.tools)
        self._inner = inner

    def contains(self, x: Any) -> bool:
        return is_assistant_message(x) or super().contains(x)

    def sample(self, mask: Any = None, probability: Any = None) -> Action:
        self.tools = self._inner.tools
        return super().sample(mask, probability)


class _SharedChats(Sequence[Any]):
    """A live view of conversations that pass through shared memory as JSON."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    def __len__(self) -> int:
        return len(self._texts)

    def __getitem__(self, index: int | slice) -> Any:
        return tuple(self)[index] if isinstance(index, slice) else json.loads(self._texts[index])

    def __deepcopy__(self, memo: Any) -> tuple[list[Message], ...]:
        return tuple(self)


@create_shared_memory.register(ChatSpace)
def _create(space: ChatSpace, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return create_shared_memory(_TEXT, n=n, ctx=ctx)


@read_from_shared_memory.register(ChatSpace)
def _read(space: ChatSpace, shared_memory: Any, n: int = 1) -> _SharedChats:
    texts: Any = read_from_shared_memory(_TEXT, shared_memory, n=n)
    return _SharedChats(texts)


@write_to_shared_memory.register(ChatSpace)
def _write(space: ChatSpace, index: int, value: list[Message], shared_memory: Any) -> None:
    text: Any = json.dumps(value, ensure_ascii=False)
    write_to_shared_memory(_TEXT, index, text, shared_memory)
