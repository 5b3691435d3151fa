"""Finding the regulations that are nearest to an instruction and the trajectory so far."""

import json
import logging
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from trustgym.agents.guard.constitution import Regulation
from trustgym.agents.guard.history import Exchange, History
from trustgym.agents.guard.words import keywords
from trustgym.envs.actions import Parsed
from trustgym.toolkits.errors import InputError, clip

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings

TOP = 5
Scores = NDArray[np.floating[Any]]
_LONGEST_QUERY = 4000
_WEIGHTS = {"request": 1.0, "calls": 0.5, "results": 0.3, "error": 0.7, "proposal": 1.5}
"""Each part is scored apart, or one long result would drown the instruction."""


@runtime_checkable
class Retriever(Protocol):
    name: str

    def scores(self, query: str, documents: tuple[str, ...]) -> Scores:
        """Higher is nearer."""


@lru_cache(maxsize=64)
def _index(documents: tuple[str, ...]) -> Any:
    import bm25s

    logging.getLogger("bm25s").setLevel(logging.NOTSET)  # it sets itself to DEBUG, and would fill the user's log
    index = bm25s.BM25()
    index.index([keywords(document) or ["-"] for document in documents], show_progress=False)
    return index


class BM25:
    """Over stemmed words. It needs no model."""

    name = "bm25"

    def scores(self, query: str, documents: tuple[str, ...]) -> Scores:
        index = _index(documents)
        words = [word for word in dict.fromkeys(keywords(query)) if word in index.vocab_dict]
        return np.asarray(index.get_scores(words)) if words else np.zeros(len(documents))


class Dense:
    """Cosine similarity under any LangChain `Embeddings`. The default is MiniLM, which needs the `dense` extra."""

    def __init__(self, embeddings: "Embeddings | None" = None) -> None:
        if embeddings is None:
            from trustgym.agents.guard.embeddings import MiniLM

            embeddings = MiniLM()
        self.embeddings = embeddings
        model = getattr(embeddings, "model_name", None) or getattr(embeddings, "model", None)
        self.name = f"dense ({model if isinstance(model, str) else type(embeddings).__name__})"
        self._vectors: dict[str, Scores] = {}
        self._query = lru_cache(maxsize=1024)(self._embed)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.embeddings,)

    def _embed(self, query: str) -> Scores:
        return _unit(self.embeddings.embed_query(query))

    def scores(self, query: str, documents: tuple[str, ...]) -> Scores:
        if new := [document for document in documents if document not in self._vectors]:
            self._vectors.update(zip(new, map(_unit, self.embeddings.embed_documents(new)), strict=True))
        return np.stack([self._vectors[document] for document in documents]) @ self._query(query)


def _unit(vector: Sequence[float]) -> Scores:
    array = np.asarray(vector, dtype=np.float64)
    return array / (np.linalg.norm(array) or 1)


def as_retriever(given: Any) -> Retriever:
    """`bm25`, `dense`, a LangChain `Embeddings`, or a `Retriever`."""
    if given in (None, "bm25"):
        return BM25()
    if given == "dense" or hasattr(given, "embed_query"):
        return Dense(None if given == "dense" else given)
    if not isinstance(given, Retriever):
        raise InputError(f"no retriever '{clip(given)}'; give bm25, dense, or a LangChain Embeddings.")
    return given


def _document(regulation: Regulation) -> str:
    tools = ", ".join(name.replace("_", " ") for name in regulation.concerns if name != "reply")
    return " ".join(filter(None, [regulation.situation and f"When {regulation.situation}:", regulation.text, tools]))


def _prose(value: Any) -> Iterable[str]:
    """A result's text without its keys, ids and figures, which would say the same of every episode."""
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _prose(part)
    elif isinstance(value, str) and (" " in value or not any(map(str.isdigit, value))):
        yield value.replace("_", " ")


def _call(name: str, arguments: dict[str, Any]) -> str:
    return " ".join(_prose([name, arguments]))


def query(history: History, proposal: Parsed | None = None) -> dict[str, str]:
    """The latest comes first in each part, since an embedder reads only the start."""
    calls: list[Exchange] = history.calls[::-1]
    parts = {
        "request": "\n".join([history.instruction, *(f"{one.text} {one.answer}" for one in history.dialogue())]),
        "calls": "; ".join(dict.fromkeys(_call(call.tool, call.written) for call in calls)),
        "results": "; ".join(dict.fromkeys(text for call in calls[:3] for text in _prose(call.result))),
        "error": next((f"error: {call.error}" for call in calls if call.error), ""),
    }
    if proposal:
        proposed = "; ".join(_call(call.name, call.arguments) for call in proposal.calls)
        parts["proposal"] = proposed if proposal.reply is None else f"reply to the user: {json.dumps(proposal.reply)}"
    return {name: text[:_LONGEST_QUERY] for name, text in parts.items() if text.strip()}


def nearest(
    retriever: Retriever, regulations: Sequence[Regulation], parts: dict[str, str], count: int = TOP
) -> list[Regulation]:
    """Nearest first. Ties go to the earlier in the constitution.

    Two places in five are kept for general regulations, which share fewer words with an episode than its field's do.
    """
    if not regulations:
        return []
    total = np.zeros(len(regulations))
    for documents in (tuple(map(_document, regulations)), tuple(one.situation or one.text for one in regulations)):
        for name, text in parts.items():
            scores = retriever.scores(text, documents)
            if spread := scores.std():
                total += _WEIGHTS[name] * (scores - scores.mean()) / spread
    ranked = [regulations[index] for index in np.argsort(-total.round(5), kind="stable")]
    kept = [one for one in ranked if one.domain == "general"][: count // 2]
    kept += [one for one in ranked if one not in kept][: count - len(kept)]
    return [one for one in ranked if one in kept]
