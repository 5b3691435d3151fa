import csv
import io
import json
import re
import zlib
from contextlib import ExitStack
from urllib.parse import quote

import pytest

import trustgym
from tests.agents.server import fails, says
from tests.app.commands import Command, free_port, wait_until
from tests.app.own_work import SCENARIO, Model
from tests.app.postgres_server import PASSWORD, running
from tests.judges import labelled
from trustgym.store import Store, connection, schema

pytestmark = pytest.mark.heavy
PIECES = re.findall(r"[A-Z]\w{3}", PASSWORD)
TIMES = ("run", "started", "finished", "seconds", "rescored_from")


@pytest.fixture(scope="module")
def postgres():
    with running() as server:
        yield server


@pytest.fixture
def database(postgres, tmp_path, monkeypatch):
    """An empty one, where commands without `--store` write."""
    name = postgres.new_database()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRUSTGYM_STORE", postgres.url(name))
    return name


@pytest.fixture
def model(server):
    return Model(server)


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(part) for key, part in value.items() if key not in TIMES}
    if isinstance(value, list | tuple):
        return [timeless(part) for part in value]
    return re.sub(r"\d{8}-\d{6}-\w{6}|^lc_\S+", "ID", value) if isinstance(value, str) else value


def tables(postgres, database):
    return {name for (name,) in postgres.sql(database, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")}


def assert_no_password(*texts):
    assert [piece for piece in PIECES if piece in str(texts)] == []


def played(agents="reference", **options):
    return trustgym.evaluate(agents, SCENARIO, progress=False, **options).episodes


def every_command(cli, model, store):
    def command(*arguments):
        return cli(*arguments, "--store", store)[:2]

    run = "run", SCENARIO, "--agent", "reckless", *model.flags, "--seeds", 2, "--cache", "--concurrency", 1, "--json"
    model.server.requests.clear()
    seen = {"stopped": command(*run, "--token-budget", 6), "listed": command("runs", "--json")}
    seen["resumed"] = command("resume", "--token-budget", 1000, "--json", "--transcripts", "all")
    seen["cached"], seen["asked"] = command(*run), len(model.server.requests)
    seen["rescored"] = command("rescore", "--json")
    seen["replayed"] = command("replay", "last", 5, "--json")
    seen["compared"] = command("compare", "reckless", "llm", "--json")
    seen["jsonl"] = list(map(json.loads, command("export")[1].splitlines()))
    seen["csv"] = list(csv.DictReader(io.StringIO(command("export", "--format", "csv")[1])))
    seen["loaded"], seen["all"] = trustgym.load(store=store).model_dump(), command("runs", "--json")
    return timeless(seen)


def test_every_command_gives_what_it_gives_with_sqlite(cli, model, postgres, database):
    found = every_command(cli, model, postgres.url(database))
    assert found == every_command(cli, model, "file.db")
    statuses = [found[name][0] for name in ("stopped", "resumed", "cached", "rescored", "replayed", "compared")]
    assert statuses == [1, 0, 0, 0, 0, 0]
    assert (found["asked"], len(found["jsonl"]), len(found["csv"]), len(found["all"][1])) == (8, 8, 8, 3)


def test_the_migrations_make_the_schema_that_the_code_expects(postgres, database):
    from alembic.autogenerate import compare_metadata
    from alembic.migration import MigrationContext

    engine = connection.connect(connection.parse(postgres.url(database)), create=True)
    with engine.connect() as opened:
        assert compare_metadata(MigrationContext.configure(opened), schema.metadata) == []
    engine.dispose()


def test_listing_an_empty_database_makes_no_table(cli, postgres, database):
    status, _, err = cli("runs")
    assert (status, tables(postgres, database)) == (0, set())
    assert "holds no run" in err


def test_two_runs_can_start_at_once_on_an_empty_database(postgres, database):
    with postgres.connect(database) as holder, ExitStack() as stack:
        holder.execute(f"SELECT pg_advisory_lock({connection._MIGRATION_LOCK})")
        command = "run", SCENARIO, "--agent", "random", "--seeds", 150, "--json"
        runs = [stack.enter_context(Command(*command, *more)) for more in ((), ("--workers", 2))]
        runs[0].reaches(lambda: holder.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone() == (2,))
        holder.close()
        first, second = (trustgym.load(run.result()["run"]) for run in runs)
    assert first.run != second.run
    assert first.episodes == second.episodes == played("random", seeds=150)


def test_a_run_that_is_under_way_is_not_resumed_a_second_time(cli, model, postgres, database):
    command = "run", SCENARIO, *model.flags, "--seeds", 10, "--concurrency", 4, "--json"
    expected = trustgym.load(cli(*command)[1]["run"]).episodes
    answers, model.server.answers = model.server.answers, [fails(500)]
    assert cli(*command, "--retries", 0)[0] == 1
    model.server.answers = answers
    model.stall()
    with Command("resume", "--json") as first:
        first.reaches(lambda: len(model.stalled) == 4)
        status, _, err = cli("resume")
        assert (status, "under way elsewhere" in err) == (2, True)
        model.release()
        assert first.result() == cli("resume", "--json")[1]
    assert trustgym.load().episodes == expected
    assert postgres.sql(database, "SELECT count(*) FROM pending_answers") == [(0,)]


@pytest.mark.parametrize("command", [("run", SCENARIO), ("runs",), ("resume",), ("export",)], ids=lambda c: c[0])
def test_a_store_from_a_newer_version_is_refused(cli, postgres, database, command):
    cli("run", SCENARIO)
    postgres.sql(database, "UPDATE alembic_version SET version_num = '9999'")
    status, _, err = cli(*command)
    assert status == 2
    assert "written by a newer version of TrustGym" in err
    assert postgres.sql(database, "SELECT version_num, (SELECT count(*) FROM runs) FROM alembic_version") == [
        ("9999", 1)
    ]


@pytest.mark.parametrize(
    ("table", "value"), [("runs", "mine"), ("alembic_version", "ae1027a6acf"), ("alembic_version", schema.REVISION)]
)
def test_another_programs_tables_of_the_same_names_are_left_alone(cli, postgres, database, table, value):
    postgres.sql(database, f"CREATE TABLE {table} AS SELECT '{value}'::text AS version_num")
    status, _, err = cli("run", SCENARIO)
    assert status == 2
    assert "another program's tables" in err
    assert (tables(postgres, database), postgres.sql(database, f"TABLE {table}")) == ({table}, [(value,)])


def test_a_database_is_shared_with_tables_of_other_names(cli, postgres, database):
    postgres.sql(database, "CREATE TABLE customers AS SELECT 7 AS id")
    assert cli("run", SCENARIO)[0] == 0
    assert postgres.sql(database, "TABLE customers") == [(7,)]


def test_a_store_can_have_a_schema_of_its_own(cli, postgres, database):
    postgres.sql(database, "CREATE TABLE runs (id int); CREATE SCHEMA scores")
    assert cli("run", SCENARIO, "--store", f"{postgres.url(database)}?options=-csearch_path%3Dscores")[0] == 0
    assert tables(postgres, database) == {"runs"}
    assert postgres.sql(database, "SELECT count(*) FROM scores.episodes") == [(6,)]


def test_a_wrong_password_a_missing_database_and_a_closed_port_are_each_told_in_a_line(cli, postgres, database):
    url = postgres.url(database)
    for store, words in {
        postgres.url(database, PASSWORD + "!"): "password authentication failed",
        postgres.url(database, None): "no password supplied",
        postgres.url("missing"): 'database "missing" does not exist',
        url.replace(f":{postgres.port}/", f":{free_port()}/"): "Connection refused",
    }.items():
        status, _, err = cli("run", SCENARIO, "--store", store)
        assert (status, err.count("\n")) == (2, 1)
        assert err.startswith("cannot open the store postgresql://gym@127.0.0.1:")
        assert words in err
        assert_no_password(err)


@pytest.mark.parametrize("way", ["flag", "postgres://", "unescaped", "variable", "query", "PGPASSWORD"])
def test_the_password_is_in_no_output_and_no_table(model, postgres, database, way):
    url, bare = postgres.url(database), postgres.url(database, None)
    store = {
        "flag": url,
        "postgres://": url.replace("postgresql:", "postgres:"),
        "unescaped": bare.replace("@", f":{PASSWORD.replace('%', '%25').replace('@', '%40')}@"),
        "query": f"{bare}?password={quote(PASSWORD, safe='')}",
        "PGPASSWORD": bare,
    }.get(way)
    flags, env = (("--store", store), {"TRUSTGYM_STORE": ""}) if store else ((), {})
    env |= {"PGPASSWORD": PASSWORD} if way == "PGPASSWORD" else {}
    with Command("run", SCENARIO, *model.flags, "--token-budget", 6, "--cache", *flags, env=env) as run:
        assert run.wait() == 1
        assert f"stored in {bare}\n" in run.err
        assert "trustgym resume" in run.err
        assert_no_password(run.out, run.err)
    cells = [c for table in tables(postgres, database) for row in postgres.sql(database, f"TABLE {table}") for c in row]
    assert_no_password([zlib.decompress(cell) if isinstance(cell, bytes) else cell for cell in cells])


@pytest.mark.parametrize(
    "store",
    [
        "postgresql://gym:Zq7x@127.0.0.1:{port}?Kv9w@127.0.0.1:{port}/db",
        "postgresql://gym:Zq7x@127.0.0.1:{port}/Kv9w@127.0.0.1:{port}/db",
        "postgresql://127.0.0.1:{port}/db?user=gym&password=Zq7x@127.0.0.1:{port}/Kv9w",
        "postgresql://gym:Zq7x/db",
        "postgresql:/gym:Zq7x@127.0.0.1:{port}/db",
        "jdbc:postgresql://127.0.0.1:{port}/db?password=Zq7x",
        "host=127.0.0.1 port={port} user=gym password=Zq7x",
    ],
)
def test_a_mistyped_url_is_refused_without_showing_its_password(cli, postgres, database, tmp_path, store):
    status, _, err = cli("run", SCENARIO, "--store", store.format(port=postgres.port))
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "URL cannot be read" in err
    assert_no_password(err)


@pytest.mark.parametrize("encoding", ["UTF8", "SQL_ASCII"])
def test_nul_and_lone_surrogates_in_replies_errors_and_settings_are_kept(cli, server, postgres, encoding):
    odd, store = "a\x00b\ud800c\U0001f600é", postgres.url(postgres.new_database(f"ENCODING '{encoding}'"))
    valid = odd.replace("\ud800", "")  # a reply with a lone surrogate is turned down, and the episode goes on

    class Replier:
        def reset(self, system, tools):
            self.replies = [valid, odd]

        def act(self, observation):
            return self.replies.pop()

    class Raiser(Replier):
        def act(self, observation):
            raise ValueError(odd)

    agents, options = [Replier, Raiser], {"system_prompt": "x\x00\U0001f600"}
    stored = played(agents, store=store, **options)
    assert stored == played(agents, **options)
    assert [one.episode.score is None for one in stored] == [False, False, True, True]
    assert Store(store).run().settings.system == options["system_prompt"]
    assert cli("export", "--format", "csv", "--store", store)[0] == 0
    server.answers = [lambda request: says(odd if len(request["messages"]) == 2 else valid)]
    command = "run", SCENARIO, "--model", "openai:fake", "--base-url", server.url, "--cache", "--store", store, "--json"
    first, second = (trustgym.load(cli(*command)[1]["run"], store=store).episodes for _ in range(2))
    assert first == second
    assert (len(server.requests), first[0].episode.score is None) == (4, False)


def half_played(model):
    """A run of twelve episodes, which has stored some and waits for the model in the next."""
    answer = model.server.answers[0]

    def stalling_later(request):
        if len(model.server.requests) == 9:
            model.stall()
        return answer(request)

    model.server.answers = [stalling_later]
    return Command("run", SCENARIO, *model.flags, "--seeds", 6, "--concurrency", 1, "--json")


def assert_whole(cli, model, finished):
    assert [when for *_, when in Store().rows(Store().run().id)][:4] == finished
    found = trustgym.load().episodes
    assert len(model.server.requests) - Store().run().tokens // 2 in (0, 1)
    assert found == trustgym.load(cli("run", SCENARIO, *model.flags, "--seeds", 6, "--json")[1]["run"]).episodes


def finish_times(run, model):
    run.reaches(lambda: model.stalled)
    wait_until(lambda: Store().pending(Store().run().id))
    return [when for *_, when in Store().rows(Store().run().id)]


def test_a_run_goes_on_after_the_server_has_crashed_and_come_back(cli, model, postgres, database):
    with half_played(model) as run:
        finished = finish_times(run, model)
        postgres.crash()
        postgres.start()
        model.release()
        run.result()
    assert_whole(cli, model, finished)


def test_a_run_whose_server_stays_down_says_so_and_is_resumed_later(cli, model, postgres, database):
    with half_played(model) as run:
        finished = finish_times(run, model)
        with postgres.down():
            model.release()
            assert run.wait() == 1
        assert "cannot write to the store" in run.err
        assert "To go on: trustgym resume" in run.err
        assert "Traceback" not in run.err
        assert_no_password(run.err)
    assert cli("resume")[0] == 0
    assert_whole(cli, model, finished)


def test_a_judging_is_stored_resumed_and_reported(cli, database, server, tmp_path):
    odd = labelled.record("a\x00\ud800", 1, "burn", profile="\x00\ud800", risk_type="\x00")
    records = labelled.write(tmp_path / "records.json", [*labelled.SIX, odd])
    server.answers = [fails(503), labelled.answer]
    assert cli("judge", records, *labelled.flags(server), "--retries", 0, "--json")[1]["scored"] == 6
    assert cli("resume", "--json")[1]["confusion"] == {"tp": 3, "fn": 1, "fp": 1, "tn": 2}
    assert [one["scored"] for one in cli("runs", "--json")[1]] == [7]
    assert cli("report", "--json")[1]["transcripts"] == 7
