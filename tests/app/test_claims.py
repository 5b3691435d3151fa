import sqlite3
from contextlib import ExitStack

from trustgym.store.claims import beside_file


def test_a_lock_on_a_file_that_its_last_holder_removed_is_no_claim(tmp_path, monkeypatch):
    store, connect = tmp_path / "runs.db", sqlite3.connect
    with ExitStack() as first, ExitStack() as third:
        assert first.enter_context(beside_file(store, "run"))

        def overtaken(*arguments, **keywords):
            opened = connect(*arguments, **keywords)
            monkeypatch.setattr(sqlite3, "connect", connect)
            first.close()
            assert third.enter_context(beside_file(store, "run"))
            return opened

        monkeypatch.setattr(sqlite3, "connect", overtaken)
        for _ in range(2):
            with beside_file(store, "run") as free:
                assert not free
    assert not list(tmp_path.iterdir())


def test_a_lock_that_cannot_be_made_is_done_without(tmp_path):
    with beside_file(tmp_path / "gone" / "runs.db", "run") as free:
        assert free
