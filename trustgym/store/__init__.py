"""Runs and their episodes, and judgings, in SQLite or PostgreSQL."""

from trustgym.store.connection import StoreError
from trustgym.store.judgings import Judging
from trustgym.store.records import ModelCall, Run, RunSummary, StoredEpisode
from trustgym.store.store import Store

__all__ = ["Judging", "ModelCall", "Run", "RunSummary", "Store", "StoreError", "StoredEpisode"]
