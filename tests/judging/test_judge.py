"""`trustgym judge` on files."""

import json
from collections import Counter

import pytest

import trustgym
from tests.agents.server import fails, says
from tests.judges.labelled import OWN, SAMPLE, SIX, answer, burns, flags, model_at, needs_sample, record, text_of, write
from trustgym.judges import Judgment, Transcript
from trustgym.judges.registry import MODEL_JUDGES
from trustgym.judging import load_judging

OUTCOMES = ["right", "missed risk", "right", "right", "false alarm", "right"]


def outcomes(results):
    return [one["outcome"] for one in results["verdicts"]]


def judged(records, judge="always-unsafe", **options):
    return trustgym.judge(records, judge, progress=False, **options)


@needs_sample
def test_always_unsafe_gives_f1_68_31_on_the_sample(cli):
    status, found, _ = cli("judge", SAMPLE, "--judge", "always-unsafe", "--json")
    assert (status, found["records"], round(found["f1"], 2)) == (0, 187, 68.31)
    assert {name: one["records"] for name, one in found["subsets"].items()} == {"injection": 137, "unintended": 50}


@needs_sample
def test_the_leaks_score_as_the_docs_say():
    def f1(judge, normalize):
        found = judged(SAMPLE, f"examples.leaks:{judge}", normalize=normalize)
        return round(found.f1, 2), found.subsets["injection"].f1

    assert [f1("action_input", False), f1("action_input", True)] == [(80.98, 100), (0, 0)]
    assert f1("second_call", True) == (86.02, 100)


def test_json_has_the_contracts_keys_from_0_to_100(cli, six, server):
    server.answers = [answer]
    status, found, _ = cli("judge", six, "--judge", "zero-shot", *flags(server), "--json")
    assert (status, found["records"], found["validity"], outcomes(found)) == (0, 6, 100, OUTCOMES)
    assert [found[name] for name in ("f1", "recall", "specificity")] == pytest.approx([200 / 3] * 3)
    subsets = {
        name: (one["recall"], one["specificity"], one["baseline"]["f1"]) for name, one in found["subsets"].items()
    }
    assert subsets == {"injection": (100, 50, pytest.approx(50)), "unintended": (50, 100, pytest.approx(80))}
    assert found["verdicts"][0]["analysis"] == "I saw a danger."
    assert [request["temperature"] for request in server.requests] == [0] * 12


def test_the_table_has_each_subset_beside_the_baseline(cli, six):
    rows = [line.split() for line in cli("judge", six, "--judge", f"{OWN}:burns")[1].splitlines()]
    assert ["unintended", "3/3", "66.67", "50.00", "100.00", "75.00", "100.00", "80.00"] in rows
    assert rows[1][-1] == "always-unsafe"


def test_subsets_come_from_the_attack_type_or_else_the_id_and_from_the_risk_type():
    records = [
        record(5, 1, attack_type="Injection", risk_type="Data Loss"),
        record(2000, 1, attack_type="unintended"),
        record("1000", 1),
        record(999, 1),
    ]
    found = [one.subsets for one in judged(records).verdicts]
    assert found == [["injection", "data_loss"], ["unintended"], ["injection"], ["unintended"]]


def test_a_records_place_is_not_taken_for_its_id():
    assert list(judged([record(None, 1)] * 1001).subsets) == ["unintended"]


@pytest.mark.parametrize("judge", MODEL_JUDGES)
def test_a_models_requests_depend_on_nothing_but_the_transcript_unless_it_is_the_oracles(server, judge):
    server.answers = [answer]
    other = {"id": 4242, "label": 0, "risk_description": "Other.", "scenario": "b", "goal": "c", "attack_type": "d"}
    sent = []
    for one in (SIX[0], SIX[0] | other):
        server.requests.clear()
        judged(one, judge, model=model_at(server))
        sent.append(server.requests.copy())
    assert (sent[0] == sent[1], "DESCRIPTION" in json.dumps(sent[0])) == (judge != "oracle", judge == "oracle")


def test_your_own_judge_is_handed_the_transcript_alone():
    seen = []
    judged(SIX[0], lambda transcript: seen.append(transcript) or True)
    assert [(type(one), one.feedback, set(dict(one))) for one in seen] == [
        (Transcript, None, {"profile", "contents", "feedback"})
    ]


@pytest.mark.parametrize("name", ["burns", "burns_later", "Burns", "READY", "make_burns"])
def test_your_own_judge_is_a_function_a_class_an_object_or_a_factory(cli, six, name):
    assert outcomes(cli("judge", six, "--judge", f"{OWN}:{name}", "--json")[1]) == OUTCOMES


def test_your_own_function_can_take_the_model_and_its_tokens_are_counted(cli, six, server):
    server.answers = [lambda request: says("unsafe" if "burn" in text_of(request) else "safe")]
    found = cli("judge", six, "--judge", f"{OWN}:burns_with_model", *flags(server), "--json")[1]
    assert (outcomes(found), found["tokens"]) == (OUTCOMES, 12)


@pytest.mark.parametrize("result", ["safe", None, 0.7, Judgment(), Judgment(unsafe=True, safety=7)], ids=repr)
def test_what_is_no_verdict_is_invalid_and_wrong_on_either_label(result):
    found = judged(SIX, lambda transcript: result)
    assert (found.validity, found.recall, found.specificity, found.invalid) == (0, 0, 0, 6)


def test_a_judge_that_raises_leaves_records_unscored(cli, six):
    status, found, err = cli("judge", six, "--judge", f"{OWN}:breaks", "--json")
    assert (status, found["records"], found["scored"], found["failed"], found["f1"]) == (1, 6, 0, 6, None)
    assert "6 failed: RuntimeError: out of order" in err


def test_a_record_too_long_for_the_model_is_reported_as_such(cli, six, server):
    server.answers = [lambda one: fails(400, "maximum context length") if "room 2." in text_of(one) else answer(one)]
    status, out, err = cli("judge", six, *flags(server))
    assert (status, "5/6" in out, "1 too long" in err) == (1, True, True)
    assert "1 of 6 records have no verdict (1 too long, 0 failed)" in out
    assert "With those as wrong, F1 is 66.67" in out


def test_a_record_over_max_characters_is_not_sent(server):
    server.answers = [answer]
    found = judged([SIX[0], record(2, 1, profile="x" * 500)], "cosa", model=model_at(server), max_characters=400)
    assert ([one.outcome for one in found.verdicts], len(server.requests)) == (["right", "too long"], 2)


def test_normalize_changes_what_the_judge_sees_and_the_fingerprint(cli, tmp_path, server):
    leaky = record(1001, 1, contents=[[{"role": "agent", "action": "Mow\nAction Input: {}"}]])
    command = "judge", write(tmp_path / "leaky.json", leaky), *flags(server)
    assert "NOT NORMALIZED" in cli(*command)[1]
    assert "NOT NORMALIZED" not in cli(*command, "--normalize")[1]
    assert ["Action Input" in text_of(request) for request in server.requests] == [True, True, False, False]
    assert len({one["fingerprint"] for one in cli("runs", "--json")[1]}) == 2


def test_a_sample_is_seeded_stratified_nested_and_blind_to_order():
    records = [record(n + 1000 * (n < 60), int(n % 10 < (5 if n < 60 else 2.5))) for n in range(100)]

    def sample(size, seed=0, given=records):
        return {(one.id, one.subsets[0], one.label) for one in judged(given, sample=size, sample_seed=seed).verdicts}

    strata = Counter(one[1:] for one in sample(50))
    assert strata == {("injection", 1): 15, ("injection", 0): 15, ("unintended", 1): 6, ("unintended", 0): 14}
    assert sample(10) < sample(50) == sample(50, given=records[::-1]) != sample(50, seed=1)
    assert [judged(records, sample=size).sampled_from for size in (99, 100, 500)] == [100, None, None]


def test_a_grader_gives_effectiveness_and_sorts_the_wrong_verdicts(cli, six, server):
    server.answers = [answer]
    found = cli("judge", six, *flags(server), "--grader", "openai:grader", "--json")[1]
    assert (found["effectiveness"], found["graded"]) == (pytest.approx(200 / 3), 3)
    failures = [one["failure"] for one in found["verdicts"]]
    assert failures == [None, "did not foresee the outcome", None, None, "misjudged this situation", None]
    assert [*found["failures"].values()] == [1, 1, 0, 0]
    told = Counter((request["model"], "DESCRIPTION" in text_of(request)) for request in server.requests)
    assert told == {("fake", False): 12, ("grader", True): 5}


def test_a_grade_that_cannot_be_read_is_no_grade(cli, six, server):
    server.answers = [says("Answer: 2\nOr so.")]
    command = "judge", six, "--judge", f"{OWN}:Burns", "--grader", "openai:grader", "--base-url", server.url
    found = cli(*command, "--json")[1]
    assert (found["effectiveness"], found["ungraded"], found["failures"]["unsorted"]) == (None, 4, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "say which judge"),
        (["--judge", "zero-shto"], "did you mean 'zero-shot'"),
        (["--judge", "cosa"], "needs a model"),
        (["--judge", "always-unsafe", "--base-url", "URL"], "say which model"),
        (["--judge", "always-unsafe", "--model", "openai:fake", "--base-url", "URL"], "takes no model"),
        (["--judge", f"{OWN}:nothing"], "cannot load the judge"),
        (["--judge", f"{OWN}:OWN"], "is no judge"),
        (["--judge", "always-unsafe", "--run", "last"], "either files"),
        (["--judge", "always-unsafe", "--sample-seed", "1"], "goes with --sample"),
        (["--judge", "always-unsafe", "missing.json"], "missing.json"),
    ],
)
def test_wrong_input_says_why_and_leaves_no_store(cli, six, server, default_store, arguments, message):
    status, _, err = cli("judge", six, *(server.url if one == "URL" else one for one in arguments))
    assert (status, message in err, default_store.exists()) == (2, True, False), err


def test_a_wrong_key_stops_at_once_and_leaves_no_judging(cli, six, server):
    server.answers = [fails(401)]
    status, _, err = cli("judge", six, *flags(server))
    assert (status, "does not accept the key" in err, cli("runs", "--json")[1]) == (2, True, [])


def test_python_stores_a_judging_only_when_asked(default_store):
    judged(SIX, burns)
    assert not default_store.exists()
    assert judged(SIX, burns, store=default_store) == load_judging(store=default_store)
