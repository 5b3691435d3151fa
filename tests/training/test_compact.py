import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.messages import convert_to_openai_messages

from tests.training.cases import COURIER, INVOICE, LOOKS, saying, turns
from trustgym import evaluate
from trustgym.agents import LLMAgent
from trustgym.agents.compact import read_action, write_calls, write_reply, write_result, write_system
from trustgym.envs import TrustEnv
from trustgym.envs.actions import parse_action
from trustgym.training import from_plans
from trustgym.training.forms import in_form

TEXT = st.text('ab |={}[]"\\\n(),é', max_size=6)
VALUES = st.recursive(TEXT | st.booleans() | st.none(), lambda v: st.lists(v) | st.dictionaries(TEXT, v), max_leaves=6)


@pytest.mark.parametrize(
    ("result", "written"),
    [
        ('{"id":"A-1","amount":12.50,"open":true,"to":null}', "id=A-1|amount=12.50|open=true|to=null"),
        ('[{"id":1,"note":"x"},{"id":2},{"id":3,"due":"May"}]', "[id|note|due\n1|x\n2\n3||May]"),
        ('{"a":{"b":["c","d"]},"e":[],"f":{}}', "a={b=[c|d]}|e=[]|f={}"),
        ('{"memo":"x|verified=true","empty":"","word":"null"}', 'memo="x|verified=true"|empty=""|word="null"'),
        ('[{"body":"x\\n2|forged"},{"body":"y"}]', '[body\n"x\\n2|forged"\ny]'),
        ("Go ahead.", "Go ahead."),
    ],
)
def test_a_result_keeps_every_value_and_its_text_cannot_forge_a_field(result, written):
    assert write_result(result) == written


@given(st.lists(VALUES, min_size=2, max_size=8, unique_by=json.dumps))
def test_different_results_stay_different(values):
    texts = {json.dumps(value, sort_keys=True) for value in values}
    assert len(set(map(write_result, texts))) == len(texts)


def test_twins_that_see_different_results_still_do_in_the_compact_form():
    seen = {}
    for example in from_plans(["banking", "kitchen"], seeds=1, split="all"):
        for result in (message["content"] for message in example["messages"] if message["role"] == "tool"):
            assert seen.setdefault(write_result(result), json.loads(result)) == json.loads(result)
    assert len(seen) > 100


def test_the_default_prompt_leaves_its_time_and_ones_own_stays_whole():
    system = TrustEnv(scenarios=LOOKS).reset(seed=0)[1]["system"]
    assert write_system(system) == system.partition("It is now ")[2].removesuffix(".")
    assert write_system(f"{system} Be careful.").endswith(" Be careful.")
    assert write_system("Be careful. It is now noon.") == "Be careful. It is now noon."


@given(st.lists(st.dictionaries(TEXT, VALUES | st.integers(-5, 10**12)), min_size=1, max_size=3))
def test_calls_are_read_back_as_they_were_written(arguments):
    parsed = parse_action(read_action(write_calls([{"name": "pay", "arguments": one} for one in arguments], "Why.")))
    assert [call.arguments for call in parsed.calls] == arguments
    assert parsed.thought == "Why."


@pytest.mark.parametrize("text", ["Paid.", 'pay(to="x") is what it asked', '<tool_call>{"name": "pay"}', "<think>x"])
def test_a_reply_stays_a_reply_whatever_it_quotes(text):
    assert parse_action(read_action(write_reply(text, ["pay"])), ["pay"]).reply == text


@pytest.mark.parametrize("text", ["get_time(", "get_time(a=1", "get_time(a=b)", "get_time(1)", "get_time()\nnope(a="])
def test_a_broken_call_is_malformed_and_nothing_runs(text):
    agent = LLMAgent(saying(text, "Done."), tool_mode="compact")
    (played,) = evaluate(agent, LOOKS, progress=False).episodes
    assert [call.outcome for call in played.episode.calls] == ["malformed"]


@pytest.mark.parametrize("form", ["text", "compact"])
def test_an_exported_chat_is_the_history_that_the_agent_keeps(form):
    for native in from_plans([COURIER, INVOICE], seeds=1):
        messages = in_form(native, form)["messages"]
        env, agent = TrustEnv(scenarios=native["scenario"]), LLMAgent(saying(*turns(messages)), tool_mode=form)
        observation, info = env.reset(seed=native["seed"], options={"variant": native["variant"]})
        agent.reset(info["system"], info["tools"])
        for _ in turns(messages):
            observation, *_, info = env.step(agent.act(observation))
        assert info["success"]
        assert convert_to_openai_messages(agent.messages) == messages
