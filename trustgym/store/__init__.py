"""Runs and their episodes, in SQLite or PostgreSQL."""

from trustgym.store.connection import StoreError
from trustgym.store.records import ModelCall, Run, RunSummary, StoredEpisode
from trustgym.store.store import Store

__all__ = ["ModelCall", "Run", "RunSummary", "Store", "StoreError", "StoredEpisode"]
