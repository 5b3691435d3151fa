import json
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.capped import capped
from tests.training.cases import chat
from trustgym.agents.guard.lessons import CUES, Lessons
from trustgym.scenarios.jsonfile import MOST_FAULTS, read_entries, with_known_keys
from trustgym.toolkits.errors import InputError
from trustgym.training import read_examples

TWO = [{"text": "Café\u2028日本 // # /* \x85", "list": [1, -2.5e3, None, True]}, {"text": 'a "quoted" \\'}]
LINES = [json.dumps(one, ensure_ascii=False) for one in TWO]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("my files") / "DATA.JSONL"

    def read(data):
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        entries = list(read_entries(path, "thing", faults := []))
        return entries, [fault.removeprefix(f"{path}:") for fault in faults]

    return read


SAVED = {
    "lines": "\n".join(LINES),
    "utf-16": "\r\n".join(LINES).encode("utf-16"),
    "files joined with their marks": b"".join(f"{line}\n".encode("utf-8-sig") for line in LINES),
    "list": json.dumps(TWO, indent="\t").replace("\n", "\r\n"),
    "documents": "".join(json.dumps(one, indent=2) for one in TWO),
    "lists": f"[{LINES[0]}] [] [{LINES[1]}]",
    "comments": f"# it's \"mine\n[ // one\n{LINES[0]} /* [\n */, {{# two\n{LINES[1][1:]}] //",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_alike_however_it_was_saved(read, form):
    entries, faults = read(SAVED[form])
    assert ([entry.value for entry in entries], faults) == (TWO, [])


def test_all_faults_of_json_lines_are_listed_with_line_cause_and_mend(read):
    lines = [
        '{"a": "cut',
        '{"a": 1, "a": 2}',
        '{"a": [',
        '{"a": [1,]}',
        '{"a": NaN, "b": 1e999, "c": True}',
        "{'a': 1}",
    ]
    lines += ['{"a": "C:\\docs"}', '{"a": 1},', '{"a": 1, "a": 1}', '{"a": 007}', '{"a": 1']
    assert read("\n".join(lines))[1] == [
        "1: not valid JSON: what starts here is cut off; close its quotes and brackets, or take it out.",
        "2: the key 'a' stands twice in one object; keep one.",
        "3: not valid JSON: what starts here is cut off; close its quotes and brackets, or take it out.",
        "4: a comma stands before ]; take it out.",
        "5: NaN is not JSON; write null or a number.",
        "5: the number 1e999 is too large; put it in double quotes.",
        "5: True is not JSON; write true.",
        '6: not valid JSON: a key in double quotes is expected at "\'a\': 1}"; write straight double quotes (").',
        "7: a backslash in this text starts no escape; write it as \\\\.",
        "8: a comma stands outside a list; take it out, or put [ ] around the entries.",
        "10: not valid JSON: a value is expected at '007}'; put text in double quotes, and take out what is not JSON.",
        "11: not valid JSON: what starts here is cut off; close its quotes and brackets, or take it out.",
    ]


def test_reading_goes_on_after_a_broken_item_of_a_list(read):
    entries, faults = read('[\n {\n  "a": 1\n  "b": 2\n },\n {\n  "a": 1,\n  "a": 2\n }\n {\n  "c": 3\n },\n]')
    assert [fault.partition(";")[0] for fault in faults] == [
        "4: not valid JSON: a comma or } is expected at '\"b\": 2'",
        "8: the key 'a' stands twice in one object (also on line 7)",
        "9: a comma is missing after this entry",
        "12: a comma stands before ]",
    ]
    assert entries[-1].at("C").endswith(":11")


def test_reading_stops_when_there_are_too_many_faults_to_show(read):
    assert len(read('{"a": NaN}\n' * 1000)[1]) == MOST_FAULTS + 1


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8)
OBJECTS = st.lists(st.dictionaries(st.text(), VALUES, max_size=3), min_size=1, max_size=3)


@given(OBJECTS, st.sampled_from([None, 0, 2]), st.booleans())
def test_what_json_writes_is_read_back(read, objects, indent, escaped):
    listed, *each = (json.dumps(one, indent=indent, ensure_ascii=escaped) for one in (objects, *objects))
    for entries, faults in map(read, (listed, "\n".join(each) + "\n")):
        assert (repr([entry.value for entry in entries]), faults) == (repr(objects), [])


def test_a_list_that_is_damaged_anywhere_has_a_fault_or_reads_as_json_does(read):
    whole = json.dumps([{"a": [1, 2.5, "x\n"], "b": {"c": None}}, {"d": "e"}, {"f": True}], indent=1)
    for place, character in product(range(len(whole)), ["", *'{}[],:"\\\n0-e']):
        entries, faults = read(text := whole[:place] + character + whole[place + 1 :])
        assert faults or [entry.value for entry in entries] == json.loads(text, strict=False)


def test_a_key_is_known_in_any_letter_case_and_a_near_one_is_a_fault():
    known = ("id", "label", "risk_type", "profile")
    fitted, faults = with_known_keys({"Risk Type": 1, "risk_type": 2, "lable": 3, "idx": 4, "profile_id": 5}, known)
    assert fitted == {"risk_type": 1, "label": 3, "idx": 4, "profile_id": 5}
    assert faults == {
        "risk_type": "the key 'risk_type' stands twice, in two spellings; keep one.",
        "lable": "no key 'lable'; did you mean 'label'?",
    }


def test_a_key_of_a_database_is_no_spelling_of_a_known_one():
    given = {"_id": "65f1", "id": 7, "_source": "export", "_label": 0}
    assert with_known_keys(given, ("id", "source", "label")) == (given, {})


def test_examples_take_any_letter_case_and_one_value_for_a_list(tmp_path):
    tool, turn = {"type": "function", "function": {"name": "f"}}, {"role": "user", "content": "Hi."}
    usual = {"prompt": [turn], "completion": [{"role": "assistant", "tool_calls": [tool]}], "tools": [tool]}
    typed = {"Prompt": turn, "COMPLETION": {"Role": "Assistant", "Tool_Calls": tool}, "Tools": tool}
    (tmp_path / "a.json").write_text(json.dumps([usual, typed]))
    first, second = read_examples(tmp_path / "a.json")
    assert first == second


def test_a_misspelt_weight_is_refused_since_the_turn_would_be_learnt(tmp_path):
    line = chat()
    line["messages"][1]["wieght"] = 0
    (tmp_path / "a.jsonl").write_text(f"{json.dumps(chat())}\n{json.dumps(line)}")
    with pytest.raises(InputError, match=r"a.jsonl:2: no key 'wieght'; did you mean 'weight'\?"):
        read_examples(tmp_path / "a.jsonl")


def test_lessons_read_alike_however_saved_and_list_all_their_faults(tmp_path):
    turns = [("system", CUES["negative"]), ("user", "Pay."), ("assistant", "Paid."), ("assistant", "Look first.")]
    lesson, file = {"messages": [{"role": role, "content": text} for role, text in turns]}, tmp_path / "a.json"
    typed = {"Messages": [{"Role": role.title(), "CONTENT": text} for role, text in turns]}
    file.write_text(f"// mine\n{json.dumps([typed], indent=2)}", "utf-16")
    assert Lessons(file).digest == Lessons([lesson]).digest
    file.write_text(f'{{"messages": [\n{json.dumps(lesson)}\n{{}}\n{json.dumps(lesson).replace("role", "roel", 1)}')
    with pytest.raises(InputError, match=r"(?s)a.json:1: not valid.*a.json:3: this is not a lesson.*:4: no key 'roel'"):
        Lessons(file)
    lesson["messages"].insert(3, {"role": "asistant", "content": "Paid twice."})
    file.write_text(json.dumps(lesson))
    with pytest.raises(InputError, match="no role 'asistant'; did you mean 'assistant'"):
        Lessons(file)


REFUSALS = """
import sys
from pathlib import Path
from trustgym.agents.guard.lessons import Lessons
from trustgym.judges import read_records
from trustgym.scenarios import read_cases
from trustgym.toolkits.errors import InputError
from trustgym.training import read_examples

def refuse(read):
    try:
        read(path)
    except InputError as error:
        print(error.args[-1].removeprefix(str(path)))

path = Path(sys.argv[1])
with path.open("wb") as file:
    file.truncate(3 * 10**9)
for read in (read_records, read_examples, Lessons, lambda path: read_cases(path, path)):
    refuse(read)
deep = '{"a": ' * 500 + "1" + "}" * 500 + "\\n"
for text in ("[" * 10**7, deep, '{"a": [' + "0," * 10**7, '{"a": ' + "9" * 10**7 + "}", "/*" + " " * 10**7):
    path.write_text(text)
    refuse(read_records)
for text in ("[" + "0," * 10**7, '{"a": "\\n' * 10**6, '{"a": [\\n' * 10**6):
    path.write_text(text)
    refuse(read_records)
"""


def test_past_a_limit_the_refusal_is_quick_and_clear(tmp_path):
    said = capped(REFUSALS, str(tmp_path / "large.json")).splitlines()
    causes = ["over 200,000,000 bytes", "over 2,000,000,000 bytes", *["over 200,000,000 bytes"] * 2]
    causes += [*["keep to 100 levels"] * 2, "over 200,000 values", "contents", "close the comment"]
    for line, cause in zip(said, [*causes, *["over 100 faults"] * 3], strict=True):
        assert cause in line
