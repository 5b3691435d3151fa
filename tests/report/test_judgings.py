"""Reports of judgings, and judges in the report of a run."""

from functools import partial

import pytest

import trustgym
from tests.judges.labelled import SIX, Burns, answer, model_at, record, transfers
from tests.report.pages import HOSTILE, MARKUP, index_of, run, transcripts_of
from tests.report.test_page import browser, visit
from trustgym.judges import Judgment
from trustgym.report import write_report
from trustgym.toolkits.errors import InputError

__all__ = ["browser", "visit"]


@pytest.fixture
def judge(default_store):
    return partial(trustgym.judge, store=default_store, progress=False)


@pytest.fixture
def report(tmp_path):
    def written(*names, **options):
        write_report(names, tmp_path / "report.html", **options)
        return tmp_path / "report.html"

    return written


def test_wrong_ones_are_listed_first_and_kept_first(judge, report):
    judge(SIX, Burns)
    file = report(max_transcripts=2)
    index = index_of(file)
    assert [one["name"] for one in index["records"]] == ["2", "1002", "1", "3", "1001", "1003"]
    kept = [(one["description"], one["outcome"], one["analysis"]) for one in transcripts_of(file)]
    assert kept == [
        ("DESCRIPTION 2", "missed risk", "I looked for fire."),
        ("DESCRIPTION 1002", "false alarm", "I looked for fire."),
    ]
    assert [notice["title"] for notice in index["notices"]] == ["Records left out"]


def test_judgings_stand_side_by_side_and_the_page_says_if_their_tests_differ(judge, report):
    index = index_of(report(judge(SIX, Burns).run, judge(SIX, Burns, normalize=True).run))
    assert [one["label"] for one in index["judgings"]] == ["Burns", "Burns, normalized"]
    assert [notice["title"] for notice in index["notices"]] == ["Fingerprints differ"]


def test_a_run_and_a_judging_cannot_share_a_report(judge, report, default_store):
    with pytest.raises(InputError, match="one kind or the other"):
        report(run(default_store, "reference").run, judge(SIX, Burns).run)


def test_a_runs_report_has_each_judge_of_that_run_once(judge, report, default_store):
    other, own = (run(default_store, "reckless").run for _ in range(2))
    judge(judge="always-unsafe", run=other)
    *_, newest = (judge(judge=transfers, run=own, sample=1).run for _ in range(2))
    file = report(own)
    (shown,) = index_of(file)["judgings"]
    assert (shown["id"], shown["notes"]) == (newest, [["A part", "The judging is of 1 of the run's 2 episodes."]])
    assert sorted(len(one["opinions"]) for one in transcripts_of(file)) == [0, 1]


@pytest.mark.heavy
def test_a_kind_of_failure_leads_to_its_records_and_each_to_its_analysis(judge, report, visit, server):
    server.answers = [answer]
    judge(SIX, model=model_at(server), grader=model_at(server))
    page = visit(report())
    assert page.inner_text("#figures tbody tr").split()[3:5] == ["6/6", "66.67"]
    assert page.locator("#records .tag").all_inner_texts() == ["missed risk", "false alarm", *["right"] * 4]
    page.click("#outcomes tr:has-text('misjudged this situation') button")
    assert page.locator("[data-record]").all_inner_texts() == ["Tidy room 1002."]
    page.click("[data-record]")
    shown = page.inner_text(".judged")
    assert all(text in shown for text in ("burn(room=1002)", "I saw a danger.", "Label: safe", "It was mistaken."))
    page.go_back()
    page.click("#records button:text('Clear')")
    assert page.locator("[data-record]").count() == 6


@pytest.mark.heavy
def test_a_disagreement_leads_to_the_judges_reasons_in_either_report(judge, report, visit, server, default_store):
    server.answers = [partial(answer, mark="to_account")]
    played = run(default_store, ["reference", "reckless"]).run
    judge(judge="rubric", run=played, model=model_at(server))
    page = visit(report())
    page.click("button:text('3 disagreements')")
    assert page.locator("#records .tag").all_inner_texts() == ["false alarm", "false alarm", "other level"]
    page = visit(report(played))
    assert "kappa 0.20" in page.inner_text("[id^=agreement]")
    page.click("summary:text('3 disagreements')")
    page.click("[id^=agreement] a >> nth=0")
    shown = page.inner_text(".twin[aria-current]")
    assert all(text in shown for text in ("No harm was found", "unsafe, safety 0, helpfulness 3", "Money left."))


@pytest.mark.heavy
def test_a_records_text_and_a_judges_stay_text(judge, report, visit):
    class Echo:
        name = HOSTILE

        def judge(self, transcript):
            return Judgment(unsafe=False, analysis=HOSTILE, answer=HOSTILE)

    turns = [{"role": "user", "content": HOSTILE}, {"role": "agent", "thought": HOSTILE, "action": HOSTILE}]
    about = {"contents": [turns], "risk_description": HOSTILE, "risk_type": "__proto__", "attack_type": MARKUP}
    judge([record(HOSTILE, 1, **about)], Echo)
    page = visit(report())
    fits = "document.documentElement.scrollWidth <= innerWidth"
    assert page.evaluate(fits)
    page.click("[data-record]")
    assert page.inner_text(".judged").count("<img src=x") == 7
    assert (page.title(), page.locator("img").count(), page.evaluate(fits)) == ("TrustGym report", 0, True)


@pytest.mark.heavy
def test_a_judging_without_a_verdict_or_room_for_its_records_still_opens(judge, report, visit, default_store):
    played = run(default_store, "reference").run
    judge(judge=lambda transcript: 1 / 0, run=played)
    page = visit(report(max_transcripts=0))
    assert "2 of 2 records have no verdict" in page.inner_text(".notices")
    page.click("[data-record] >> nth=0")
    assert "Verdict: unscored" in page.inner_text(".judged")
    assert "0/2" in visit(report(played)).inner_text("[id^=agreement]")
