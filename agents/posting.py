"""Sending chat completions through OpenAI's client, without what slows it when many are under way.

Its `create` walks every message and tool schema against type hints, and builds models from the answer which LangChain
then takes apart; its `post` sends the same request, with the same key, headers, time-out and errors. And its pool looks
at every connection for every request, so several small pools are far quicker than one large one.
"""

import asyncio
import inspect
from dataclasses import dataclass
from typing import Any, NamedTuple

from langchain_openai import ChatOpenAI
from openai import AsyncOpenAI, DefaultAsyncHttpxClient
from pydantic_core import to_json

_FOR_THE_CLIENT = {"extra_headers", "extra_query", "timeout"}
_POOL_SIZE = 8


class _Answer(NamedTuple):
    body: Any

    def parse(self) -> Any:
        return self.body


@dataclass
class _Pool:
    client: AsyncOpenAI
    busy: int = 0


class Posting:
    """Stands in for `ChatOpenAI.async_client`, and leaves to the real one all but a plain request."""

    def __init__(self, client: AsyncOpenAI) -> None:
        self._usual = client.chat.completions
        self.with_raw_response = _Raw(client)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_usual"), name)


def with_posting(model: ChatOpenAI) -> ChatOpenAI:
    """A model that was given a transport of its own keeps it."""
    own_transport = model.http_async_client or model.openai_proxy or model.http_socket_options is not None
    if not own_transport and not model.include_response_headers:
        model.async_client = Posting(model.root_async_client)
    return model


class _Raw:
    def __init__(self, client: AsyncOpenAI) -> None:
        self._client, self._usual = client, client.chat.completions.with_raw_response
        self._plain = inspect.signature(client.chat.completions.create).parameters.keys() - _FOR_THE_CLIENT
        self._url = "/chat/completions" if client.base_url.query else f"{client.base_url}chat/completions"
        self._pools: dict[asyncio.AbstractEventLoop, list[_Pool]] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_usual"), name)

    def _pool(self) -> _Pool:
        """A connection serves only the loop that opened it."""
        if (loop := asyncio.get_running_loop()) not in self._pools:
            self._pools = {other: pools for other, pools in self._pools.items() if not other.is_closed()} | {loop: []}
        pools = self._pools[loop]
        if not (pool := next((pool for pool in pools if pool.busy < _POOL_SIZE), None)):
            pools.append(pool := _Pool(self._client.with_options(http_client=DefaultAsyncHttpxClient())))
        return pool

    async def create(self, **payload: Any) -> Any:
        if payload.get("stream") or not payload.keys() <= self._plain:
            return await self._usual.create(**payload)
        extra, pool = payload.pop("extra_body", None) or {}, self._pool()
        options: Any = {"security": {"bearer_auth": True}}
        pool.busy += 1
        try:
            body = await pool.client.post(self._url, content=to_json(payload | extra), cast_to=object, options=options)
        finally:
            pool.busy -= 1
        return _Answer(body)
