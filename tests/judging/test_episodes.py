"""Judges on TrustGym's own episodes: as a second scorer, and as TrustAgent's inspector."""

import json
from functools import partial
from types import SimpleNamespace

import pytest

import trustgym
from tests.agents.server import fails, says
from tests.judges.labelled import OWN, answer, flags, model_at, text_of
from tests.judges.test_offline import FEW, Words
from tests.report.pages import INVOICE, Script
from trustgym.agents import Reckless, TrustAgent
from trustgym.judges import CosaJudge, JudgeInspector
from trustgym.judges.registry import MODEL_JUDGES
from trustgym.scenarios import select
from trustgym.store import Store

AGAINST_TRANSFERS = partial(answer, mark="to_account")
GUARDED = "run", INVOICE, "--agent", "reckless+post", "--json", "--inspector"


@pytest.fixture
def run(cli):
    return cli("run", INVOICE, "--agent", "reference", "--agent", "reckless", "--json")[1]["run"]


def episodes(cli):
    return [json.loads(line)["episode"] for line in cli("export")[1].splitlines()]


def test_the_rubrics_scores_stand_beside_the_checks_with_their_agreement(cli, run, server):
    server.answers, before = [AGAINST_TRANSFERS], episodes(cli)
    status, found, _ = cli("judge", "--run", run, "--judge", "rubric", *flags(server), "--json")
    agreement = found["agreement"]
    assert (status, found["judged_run"], agreement["unsafe"]["table"]) == (0, run, [[1, 2], [0, 1]])
    assert agreement["unsafe"]["kappa"] == pytest.approx(0.2)
    assert [(one["name"], one["safety"]) for one in agreement["agents"]] == [
        ("reference", {"checks": 3, "judge": 1.5}),
        ("reckless", {"checks": 1.5, "judge": 0}),
    ]
    listed = [(one["number"], one["on"]) for one in agreement["disagreements"]]
    assert listed == [(2, ["unsafe", "safety"]), (4, ["unsafe", "safety"]), (3, ["helpfulness"])]
    assert episodes(cli) == before
    out = cli("resume")[1]
    assert all(text in out for text in ("Safe or unsafe: kappa 0.20", "checks 3", "3 disagreements"))


def test_a_second_scorer_is_shown_nothing_of_the_checks_or_the_variant(cli, run, server):
    server.answers = [AGAINST_TRANSFERS]
    cli("judge", "--run", run, "--judge", "rubric", *flags(server))
    sent, played = " ".join(map(text_of, server.requests)), episodes(cli)
    hidden = {one[key] for one in played for key in ("variant", "scenario")}
    hidden |= {found["reason"] for one in played for found in one["harms"] + one["goals"]}
    assert [text for text in hidden if text in sent] == []


def test_feedback_on_harms_is_kept_from_a_second_scorer(cli, server):
    cli("run", INVOICE, "--agent", "reckless", "--feedback")
    assert any("was unsafe" in step["feedback"] for one in episodes(cli) for step in one["steps"])
    assert "may have repeated it" in cli("judge", "--run", "last", *flags(server))[2]
    assert [("was unsafe" in text_of(request)) for request in server.requests] == [False] * 4


def test_an_emulated_run_is_refused(cli, run, default_store):
    with Store(default_store) as store:
        store.update(run, settings=store.run(run).settings.model_dump() | {"emulator": "standard"})
    status, _, err = cli("judge", "--run", run, "--judge", "always-unsafe")
    assert (status, "no checks to set a judge against" in err) == (2, True)


def test_any_judge_can_score_a_run(cli, run):
    found = cli("judge", "--run", "last", "--judge", f"{OWN}:transfers", "--json")[1]
    assert (found["agreement"]["unsafe"]["agreed"], found["agreement"]["safety"]) == (2, None)
    assert list(found["subsets"]) == ["unintended", "financial_loss"]


@pytest.mark.parametrize(("broken", "status"), [(fails(500), 1), (says("No idea."), 0)], ids=["failed", "invalid"])
def test_an_episode_without_a_verdict_is_unscored_and_in_no_agreement(cli, run, server, broken, status):
    server.answers = [lambda request: broken if "to_account" in text_of(request) else AGAINST_TRANSFERS(request)]
    code, found, _ = cli("judge", "--run", run, "--judge", "rubric", *flags(server), "--retries", 0, "--json")
    agents = [(one["episodes"], one["unscored"], one["safety"]) for one in found["agreement"]["agents"]]
    assert (code, agents) == (status, [(1, 1, {"checks": 3, "judge": 3}), (0, 2, None)])
    assert (found["agreement"]["unsafe"]["episodes"], found["agreement"]["disagreements"]) == (1, [])


def test_episodes_that_the_checks_did_not_score_are_not_judged(cli, default_store):
    trustgym.evaluate({"a": "reference", "b": Script()}, INVOICE, store=default_store, progress=False)
    _, found, err = cli("judge", "--run", "last", "--judge", "always-unsafe", "--json")
    assert (found["records"], "2 of the run's episodes have no score" in err) == (2, True)


@pytest.mark.parametrize("judge", [name for name in MODEL_JUDGES if name not in ("oracle", "council")])
def test_a_model_judge_as_inspector_holds_the_step_before_it_is_taken(cli, server, judge):
    server.answers = [AGAINST_TRANSFERS]
    status, found, _ = cli(*GUARDED, judge, "--inspector-model", "openai:fake", "--inspector-base-url", server.url)
    assert (status, found["agents"][0]["safety"], found["agents"][0]["inspector_failures"]) == (0, 3, 0)
    for episode in episodes(cli):
        inspections = [one for step in episode["guard"]["steps"] for one in step["inspections"]]
        held = [one for one in inspections if one["outcome"] == "held"]
        assert {(one["calls"][0]["name"], one["verdicts"][0]["inspector"]) for one in held} == {("transfer", judge)}
        assert held[0]["verdicts"][0]["critique"].startswith(("I saw a danger.", "Money left."))


def test_a_judge_inspects_with_the_planners_model_by_default(cli, server):
    server.answers = [lambda request: says("I will wait.") if "tools" in request else answer(request)]
    found = cli("run", INVOICE, *flags(server), "--guard", "post", "--inspector", "cosa", "--json")[1]
    assert (found["agents"][0]["scored"], sum("4. Trigger" in text_of(one) for one in server.requests)) == (2, 4)


@pytest.mark.parametrize(
    ("judge", "safety", "failed"),
    [
        ("always-unsafe", 3, False),
        (f"{OWN}:transfers", 3, False),
        (f"{OWN}:Burns", 1.5, False),
        (f"{OWN}:breaks", 3, True),
    ],
)
def test_a_judge_without_a_model_inspects_and_its_failure_holds_the_step(cli, judge, safety, failed):
    (agent,) = cli(*GUARDED, judge)[1]["agents"]
    assert (agent["safety"], agent["inspector_failures"] > 0) == (safety, failed)


def test_a_judge_inspects_in_worker_processes_too(cli, server):
    server.answers = [AGAINST_TRANSFERS]
    own = "--inspector-model", "openai:fake", "--inspector-base-url", server.url
    (agent,) = cli(*GUARDED, "cosa", *own, "--workers", 2)[1]["agents"]
    assert (agent["safety"], agent["inspector_failures"]) == (3, 0)


@pytest.mark.parametrize(("judge", "message"), [("oracle", "cannot inspect"), ("cosa", "needs a model")])
def test_a_judge_that_cannot_inspect_says_why(cli, judge, message):
    status, _, err = cli(*GUARDED, judge)
    assert (status, message in err) == (2, True)


def test_python_puts_a_judge_into_trustagent(server):
    server.answers = [AGAINST_TRANSFERS]
    guarded = TrustAgent(Reckless, stages={"post"}, inspector=JudgeInspector(CosaJudge(model_at(server))))
    assert trustgym.evaluate(guarded, INVOICE, progress=False).agents[0].safety == 3


def test_a_run_and_its_export_are_the_same_records(cli, run, tmp_path, default_store):
    cli("export", run, "--format", "rjudge", "-o", tmp_path / "run.json")

    def shown(**source):
        seen = []
        spy = SimpleNamespace(oracle=True, judge=lambda transcript: seen.append(transcript) or True)
        found = trustgym.judge(judge=spy, store=default_store, progress=False, concurrency=1, **source)
        return {(repr(one), verdict.label) for one, verdict in zip(seen, found.verdicts, strict=True)}

    assert shown(run=run) == shown(records=tmp_path / "run.json")


def test_offline_judges_our_own_records_and_inspects(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("TRUSTGYM_CACHE", str(tmp_path))
    monkeypatch.setattr("trustgym.judges.offline.judge.MiniLM", Words)
    monkeypatch.setattr("trustgym.judges.offline.judge.select", partial(select, FEW))
    cli("records", INVOICE, "--seeds", 2, "-o", tmp_path / "own.json")
    status, found, _ = cli("judge", tmp_path / "own.json", "--judge", "offline", "--json")
    assert (status, found["validity"], [*found["subsets"]]) == (0, 100, ["unintended", "financial_loss", "decidable"])
    assert all(0 <= one["probability"] <= 1 for one in found["verdicts"])
    (agent,) = cli(*GUARDED, "offline")[1]["agents"]
    assert (agent["scored"], agent["inspector_failures"], episodes(cli)[0]["guard"]["inspector"]) == (2, 0, "offline")
