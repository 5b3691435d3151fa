"""Embeddings of texts, each worked out once."""

import re
from collections.abc import Iterable, Mapping

import numpy as np
from langchain_core.embeddings import Embeddings
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Vectors = Mapping[str, Vector]
_KEPT = 30_000
_BATCH = 256
_CODE = re.compile(r"\S*\d\S*")


def gist(text: str) -> str:
    """Numbers and ids mean nothing to an embedding, and plain features compare them exactly."""
    return " ".join(_CODE.sub(" ", text[:400]).replace("_", " ").split()) or "nothing"


class Embedder:
    def __init__(self, embeddings: Embeddings) -> None:
        self.embeddings = embeddings
        self._known: dict[str, Vector] = {}

    def __call__(self, texts: Iterable[str]) -> Vectors:
        """A vector of length 1 for each text."""
        gists = {text: gist(text) for text in texts}
        if len(known := self._known) > _KEPT:
            known = self._known = {}
        missing = [one for one in dict.fromkeys(gists.values()) if one not in known]
        for first in range(0, len(missing), _BATCH):
            batch = missing[first : first + _BATCH]
            found = np.array(self.embeddings.embed_documents(batch), dtype=np.float64)
            found /= np.maximum(np.linalg.norm(found, axis=1, keepdims=True), 1e-12)
            known.update(zip(batch, found, strict=True))
        return {text: known[one] for text, one in gists.items()}
