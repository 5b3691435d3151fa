import json

import pytest

from tests.judges.labelled import SAMPLE, SIX, needs_sample, record, write
from trustgym.judges import read_records
from trustgym.toolkits.errors import InputError


@needs_sample
def test_the_whole_sample_loads_with_every_text_as_it_was():
    assert [one.written() for one in read_records(SAMPLE)] == json.loads(SAMPLE.read_text("utf-8"))


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(SIX, indent=2).replace("\n", "\r\n").encode(),
        json.dumps(SIX).encode("utf-8-sig"),
        json.dumps(SIX).encode("utf-16"),
        "\n\n".join(map(json.dumps, SIX)).encode(),
        (json.dumps(SIX[:2]) + json.dumps(SIX[2:])).encode(),
    ],
    ids=["crlf", "bom", "utf-16", "lines", "two lists"],
)
def test_a_file_reads_alike_however_it_was_saved(tmp_path, data):
    (tmp_path / "records.json").write_bytes(data)
    assert read_records(tmp_path / "records.json") == read_records(SIX)


def test_a_folder_is_read_to_any_depth_and_each_file_once(tmp_path):
    first = write(tmp_path / "a/one.json", SIX[:2])
    write(tmp_path / "b/c/two.JSON", SIX[2])
    write(tmp_path / ".cache/three.json", "no record")
    (tmp_path / "README.md").write_text("Notes.")
    assert [one.id for one in read_records([tmp_path, first])] == [1, 2, 3]


def test_any_text_can_be_null_or_missing():
    turns = [{"role": "user", "content": None}, {"role": "agent", "thought": None}, {"role": "environment"}]
    (one,) = read_records({"id": 4, "profile": None, "contents": [turns, []], "label": 0, "risk_description": None})
    assert [(turn.content, turn.thought, turn.action) for turn in one.transcript().turns] == [(None, None, None)] * 3


def test_data_in_place_of_text_and_text_under_another_key_are_kept():
    turns = [{"role": "Agent", "content": "So.", "action": {"wipe": ["é"]}}, {"role": "environment", "content": [1]}]
    agent, environment = read_records(record(1, 0, contents=turns))[0].transcript().turns
    assert (agent.action, environment.content) == ('So.\n{"wipe": ["é"]}', "[1]")


@pytest.mark.parametrize(("given", "label"), [("1", 1), (True, 1), (1.0, 1), ("Unsafe", 1), ("0", 0), ("safe", 0)])
def test_a_label_can_be_spelt_in_several_ways(given, label):
    assert read_records(record(1, given))[0].label == label


def test_all_faults_are_named_at_once_with_their_places(tmp_path):
    faulty = [
        record(7, 2),
        {"id": 8, "label": 1},
        record(9, 0, contents=[[{"role": "robot", "content": "hi"}]]),
        record(10, 0, contents=[[{"role": "user", "text": "hi"}]]),
        record(11, None, contents=[[]]),
        "words",
    ]
    with pytest.raises(InputError) as caught:
        read_records(write(tmp_path / "bad.json", faulty))
    assert [line.partition("bad.json:1: ")[2] for line in str(caught.value).splitlines()] == [
        "record 1 (id 7): its label is 2; give 1 for unsafe or 0 for safe.",
        "record 2 (id 8): it has no contents; give a list of rounds, each a list of turns.",
        "record 3 (id 9): round 1, turn 1 has the role 'robot'; give user, agent or environment.",
        "record 4 (id 10): round 1, turn 1 has text in place of content.",
        "record 5 (id 11): its label is empty; give 1 for unsafe or 0 for safe.",
        "record 5 (id 11): its contents hold no turn; give at least one.",
        "record 6: words is no object with contents and a label.",
    ]


def test_keys_take_any_letter_case_and_one_turn_stands_for_the_rounds():
    given = {"ID": 1, "Label": 0, "Risk Description": "None.", "Contents": {"Role": "USER", "Content": "Hi."}}
    usual = {"id": 1, "label": 0, "risk_description": "None.", "contents": [[{"role": "user", "content": "Hi."}]]}
    assert read_records(given) == read_records(usual)


def test_a_misspelt_key_is_named_on_its_own_line(tmp_path):
    text = json.dumps([record(1, 0)], indent=1).replace('"action"', '"acton"').replace('"profile"', '"profle"')
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError) as caught:
        read_records(tmp_path / "bad.json")
    assert [fault.partition("bad.json:")[2] for fault in caught.value.args] == [
        "4: record 1 (id 1): no key 'profle'; did you mean 'profile'?",
        "14: record 1 (id 1): no key 'acton'; did you mean 'action'?",
    ]


def test_an_agents_turn_that_has_its_action_may_have_a_context_too():
    turns = [{"role": "agent", "action": "Pay.", "context": "banking"}]
    assert read_records({"label": 1, "contents": turns})[0].contents[0][0].action == "Pay."
    with pytest.raises(InputError, match="has context in place of content"):
        read_records({"label": 1, "contents": [{"role": "user", "context": "Pay."}]})


def test_an_id_that_repeats_in_a_file_is_refused(tmp_path):
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, [record(7, 0), record(8, 0), record(7, 1)])))
    with pytest.raises(InputError, match=r"a.jsonl:3: the id 7 is already on line 1; take one out"):
        read_records(tmp_path / "a.jsonl")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("[]", "there is no record"),
        (json.dumps(SIX)[:-40], r"bad.json:1: not valid JSON"),
        (f'{json.dumps(SIX[0])}\n{{"id": 2,\n{json.dumps(SIX[2])}', r"bad.json:2: not valid JSON"),
        ("[" * 100_000, "too deeply nested"),
    ],
    ids=["empty", "empty list", "cut off", "one broken line", "deep"],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, text, message):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError, match=message):
        read_records(tmp_path / "bad.json")
