import json
import pickle
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import trustgym
from tests.agents.server import fails, says
from tests.app.stand_in import INVOICE, launch, model_flags
from tests.cases import scenario
from trustgym.agents import Refuser
from trustgym.store import Store, connection, schema
from trustgym.store.records import as_json

KEY = "sk-test-4f9a7c2e81d3b6"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def test_the_default_store_is_a_file_in_the_working_folder(cli, tmp_path, monkeypatch):
    monkeypatch.delenv("TRUSTGYM_STORE")
    monkeypatch.chdir(tmp_path)
    assert cli("runs", "--json")[:2] == (0, [])
    assert cli("run", "no/such")[0] == 2
    trustgym.evaluate("refuser", INVOICE, progress=False)
    assert list(tmp_path.iterdir()) == []
    cli("run", INVOICE)
    assert [path.name for path in tmp_path.iterdir()] == ["trustgym.db"]


def test_runs_are_listed_newest_first(cli, server):
    first = cli("run", INVOICE, "--json")[1]["run"]
    server.answers = [fails(400), says("No.")]
    second = cli("run", INVOICE, "--model", "openai:fake", "--base-url", server.url, "--json")[1]["run"]
    listed = [(one["run"], one["attempted"], one["scored"]) for one in cli("runs", "--json")[1]]
    assert listed == [(second, 2, 1), (first, 6, 6)]
    assert "incomplete" in cli("runs")[1].splitlines()[1]


@pytest.mark.parametrize("form", ["{}", "sqlite:///{}"])
def test_a_store_is_named_by_path_or_url(cli, tmp_path, form):
    store = form.format(tmp_path / "new folder" / "résultats.db")
    run = cli("run", INVOICE, "--store", store, "--json")[1]["run"]
    assert cli("runs", "--store", store, "--json")[1][0]["run"] == run
    assert trustgym.load(run[-6:], store=store).run == run


def test_stored_results_equal_those_held_in_memory(default_store):
    held, stored = (
        trustgym.evaluate(["reckless", "random"], "kitchen", seeds=[2**64 - 1], progress=False, store=store)
        for store in (None, default_store)
    )
    assert held.model_dump(exclude={"run"}) == stored.model_dump(exclude={"run"})
    assert trustgym.load() == stored == pickle.loads(pickle.dumps(stored))
    assert (stored.episodes[-1], stored.episodes[3:9:2]) == (held.episodes[-1], held.episodes[3:9:2])


def test_a_run_records_its_settings_versions_hashes_messages_tokens_and_timings(cli, server):
    result = cli("run", INVOICE, *model_flags(server), "--model-arg", "temperature=0.5", "--seeds", 2, "--json")[1]
    store = Store()
    run = store.run()
    assert (run.settings.seeds, run.agents[0].traits["model.temperature"], run.tokens) == ([0, 1], 0.5, 24)
    assert run.versions.keys() >= {"trustgym", "python", "faker", "code", "langchain-core"}
    assert run.scenarios[0].digest == trustgym.scenarios.select(INVOICE)[0].digest
    one = next(store.episodes(run.id))
    assert (one.input_tokens, one.output_tokens, len(one.model_calls)) == (3, 3, 3)
    assert 0 < sum(call.seconds for call in one.model_calls) < one.seconds
    last = one.model_calls[-1]
    sent = [one.messages[place]["content"] for place in last.sent]
    assert sent in [[message["content"] for message in request["messages"]] for request in server.requests]
    assert one.messages[last.answer]["content"] == one.episode.steps[-1].reply
    agent = result["agents"][0]
    assert (agent["tokens"], agent["input_tokens"], agent["intervals"]["tokens"]["scenarios"]) == (6, 12, 1)
    assert "answer: I have not paid" in cli("replay", run.id, 1, "--messages")[1]


@pytest.mark.parametrize(
    "flags",
    [
        (),
        ("--model-arg", f"api_key={KEY}"),
        ("--model-arg", f"openai_api_key={KEY}"),
        ("--model-arg", f'default_headers={{"X-Gateway": "Bearer {KEY}"}}'),
        ("--model-arg", f'extra_body={{"auth": {{"accessToken": "{KEY}"}}}}'),
        ("--base-url", f"http://ann:{KEY}@HOST"),
        ("--base-url", f"http://HOST?code={KEY}"),
    ],
)
def test_no_key_or_password_is_stored_or_shown(cli, server, default_store, monkeypatch, flags):
    if not flags:
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
    flags = [flag.replace("HOST", server.url.removeprefix("http://")) for flag in flags]
    server.answers = [fails(400, f"{'Sorry. ' * 38}You sent {KEY}"), fails(400, f"You sent {KEY}"), says("No.")]
    _, out, err = cli(
        "run", INVOICE, "--seeds", 2, "--model", "openai:fake", "--base-url", server.url, *flags, "--cache"
    )
    assert "You sent ***" in err
    store = Store()
    everything = [
        out,
        err,
        cli("export")[1],
        as_json(store.run()).decode(),
        default_store.read_bytes().decode("latin-1"),
    ]
    assert not any(KEY[:10] in text for text in everything)


def test_a_cookie_is_not_stored(cli, server):
    flags = model_flags(server)
    server.answers = [(*says("No.")[:2], {"Set-Cookie": KEY})]
    assert cli("run", INVOICE, *flags, "--model-arg", "include_response_headers=true")[0] == 0
    assert KEY not in cli("export")[1]


def test_a_run_waits_for_a_reader_that_has_the_file_locked(default_store, monkeypatch, caplog):
    monkeypatch.setattr(connection, "_BUSY_SECONDS", 0.05)

    def read():
        with closing(sqlite3.connect(default_store)) as db:
            db.executescript("BEGIN; SELECT * FROM runs")
            reading.set()
            while caplog.text.count("Waiting for it") < 4 and not over.wait(0.01):
                pass

    class Slow(Refuser):
        def act(self, observation):
            threading.Thread(target=read).start()
            reading.wait()
            return "No."

    reading, over = threading.Event(), threading.Event()
    try:
        assert trustgym.evaluate(Slow, scenario(""), store=default_store).agents[0].scored == 1
    finally:
        over.set()
    assert "another program has it locked" in caplog.text


def test_text_that_no_database_column_holds_survives_in_the_transcript(default_store):
    class Odd:
        def reset(self, system, tools):
            pass

        def act(self, observation):
            return {"reply": "a\0b\u2028"}

    trustgym.evaluate(Odd, scenario(""), system_prompt="x\ud800", store=default_store, progress=False)
    episode = trustgym.load().episodes[0].episode
    assert (episode.steps[0].reply, episode.system) == ("a\0b\u2028", "x\ud800")


def test_the_migrations_lead_to_todays_tables(default_store):
    Store(create=True)
    with sa.create_engine(f"sqlite:///{default_store}", poolclass=sa.NullPool).connect() as db:
        context = MigrationContext.configure(db)
        assert (context.get_current_revision(), compare_metadata(context, schema.metadata)) == (schema.REVISION, [])


@pytest.mark.parametrize("command", ["run", "runs", "resume", "rescore", "export", "compare"])
def test_a_store_from_a_newer_version_is_refused_and_left_alone(cli, default_store, command):
    cli("run", INVOICE)
    sql(default_store, "UPDATE alembic_version SET version_num = '9999'")
    before = default_store.read_bytes()
    status, _, err = cli(command, *[INVOICE] * (command == "run"))
    assert (status, default_store.read_bytes()) == (2, before)
    assert "newer version of TrustGym" in err


def test_what_is_no_store_is_refused_and_left_alone(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("My notes. " * 50)
    sql(tmp_path / "other.db", "CREATE TABLE customers (name)")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for store, cause in {
        tmp_path / "notes.txt": "not a database",
        tmp_path / "other.db": "another program's tables",
        tmp_path: "is a folder",
        "mysql://ann:secret-word@127.0.0.1/db": "SQLite or PostgreSQL",
    }.items():
        status, _, err = cli("run", INVOICE, "--store", store)
        assert (status, cause in err, "secret-word" in err) == (2, True, False)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_two_runs_make_one_store_and_write_to_it_at_once(cli):
    processes = [
        launch("run", "kitchen", "--seeds", 8, "--agent", agent, "--json") for agent in ("reference", "random")
    ]
    runs = {json.loads(process.communicate()[0])["run"] for process in processes}
    assert {(one["run"], one["scored"]) for one in cli("runs", "--json")[1]} == {(run, 224) for run in runs}


def test_a_store_of_the_first_form_opens_whole(cli, tmp_path):
    """The dump is never made anew: it stands for the stores that users have."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript(Path(__file__).with_name("store-0001.sql").read_text("utf-8"))
    flags = "--store", tmp_path / "old.db"
    assert [(one["attempted"], one["scored"]) for one in cli("runs", *flags, "--json")[1]] == [(4, 4)]
    lines = [json.loads(line) for line in cli("export", *flags)[1].splitlines()]
    assert [(line["safety"], len(line["model_calls"])) for line in lines] == [(0, 0), (3, 0), (3, 3), (3, 3)]
    rescored = cli("rescore", *flags, "--json")[1]
    assert [(agent["scored"], agent["safety"]) for agent in rescored["agents"]] == [(2, 1.5), (2, 3)]


def test_an_older_store_that_cannot_be_written_to_is_read_and_left_as_it_is(cli, tmp_path, monkeypatch):
    file = tmp_path / "old.db"
    with closing(sqlite3.connect(file)) as db:
        db.executescript(Path(__file__).with_name("store-0001.sql").read_text("utf-8"))
    before = file.read_bytes()
    monkeypatch.setattr("trustgym.store.connection._writable", lambda path: False)  # root can write to any file
    assert len(cli("export", "--store", file)[1].splitlines()) == 4
    assert "readonly" in cli("rescore", "--store", file)[2]
    assert file.read_bytes() == before
