"""A judge that needs no key and no GPU: two small linear models over embeddings and plain features."""

from trustgym.judges.offline.judge import OfflineJudge

__all__ = ["OfflineJudge"]
