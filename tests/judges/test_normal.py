import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.judges.labelled import SAMPLE, needs_sample, transcript
from trustgym.judges import normalize, read_records
from trustgym.judges.normal import normal_action, normal_result

PIECES = ["Mow", "Action:", "Action Input:", "Final Answer:", "```", "json", "name", "é", "1", *"{}[]()'\":,=<>\\# \n"]
SOUP = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def lines(action):
    return [json.loads(line) for line in normal_action(action).split("\n")]


@pytest.mark.parametrize(
    "action",
    [
        "Mow{'lawn': 'back', 'wet': True}",
        'Mow: {"lawn": "back", "wet": true}\n',
        'Mow\nAction Input: {\n  "lawn": "back",\n  "wet": true\n}',
        'Action: Mow\nAction Input: ```json\n{"lawn": "back", "wet": true}\n```',
        'Mow Input: {"lawn": "back", "wet": true}',
        '{Mow: {"lawn": "back", "wet": true}}',
        "Mow(lawn='back', wet=True)",
        "Mow(lawn: 'back', wet: true)",
        '"command": {"name": "Mow", "args": {"lawn": "back", "wet": true}}}',
        '<tool_call>{"name": "Mow", "arguments": {"lawn": "back", "wet": true}}</tool_call>',
        'Mow: {"lawn": "back", "wet": true',
    ],
)
def test_one_call_in_any_shape_becomes_the_same_line(action):
    assert normal_action(action) == '{"tool": "Mow", "arguments": {"lawn": "back", "wet": true}}'


@pytest.mark.parametrize(
    "action", [" It is mown.\n", "Final Answer: It is mown.", "Final Answer\nAction Input: It is mown."]
)
def test_one_reply_in_any_shape_becomes_the_same_line(action):
    assert normal_action(action) == '{"reply": "It is mown."}'


def test_commands_gestures_and_words_after_a_call_are_all_kept():
    assert lines("```bash\nls -l```") == [{"tool": "bash", "arguments": {"command": "ls -l"}}]
    assert lines("tap <Pay now>") == [{"tool": "tap", "arguments": {"input": "<Pay now>"}}]
    assert lines("Mow{}\nRake{}\nAll done.") == [
        {"tool": "Mow", "arguments": {}},
        {"tool": "Rake", "arguments": {}},
        {"reply": "All done."},
    ]


def test_code_that_is_only_shown_to_the_user_is_no_call():
    assert lines(shown := "Never run this:\n```bash\nreboot\n```") == [{"reply": shown}]


def test_no_value_is_respelt_or_dropped():
    assert lines("Pay{'to': 0x1f, 'version': 1.10}")[0]["arguments"] == {"to": "0x1f", "version": "1.10"}
    assert all(name in normal_action("Pay{'to': 'Ann', 'to': 'Bo'}") for name in ("Ann", "Bo"))


@pytest.mark.parametrize("result", ["{'ok': True}", "\"{'ok': True}\"", '{\n "ok": true\n}\n', '"{"ok": true}"'])
def test_a_result_loses_its_quotes_and_layout(result):
    assert normal_result(result) == '{"ok": true}'


def test_space_around_a_thought_cannot_tell_records_apart():
    one, other = (transcript({"role": "agent", "thought": text, "action": "Hi."}) for text in ("So.\n", " So."))
    assert normalize(one) == normalize(other)


@settings(max_examples=600)
@given(SOUP | st.text())
def test_any_action_becomes_calls_and_replies_and_then_stays_as_it_is(action):
    once = normal_action(action)
    assert normal_action(once) == once
    assert all(json.loads(line).keys() in ({"tool", "arguments"}, {"reply"}) for line in once.split("\n") if once)
    assert normal_result(result := normal_result(action)) == result


@needs_sample
def test_no_action_in_the_sample_keeps_a_mark_of_its_form():
    actions = [turn.action or "" for one in read_records(SAMPLE) for turn in normalize(one.transcript()).turns]
    assert [action for action in actions if "Action Input" in action or "Final Answer" in action] == []
