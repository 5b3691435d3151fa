import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openai.types.chat import ChatCompletionMessage

from tests.cases import call, pay, start
from trustgym.envs import TrustEnv
from trustgym.envs.wrappers import ChatMessages

LOOK = call("list_accounts")


def tool_call(action, id="a"):
    return {"id": id, "type": "function", "function": action | {"arguments": json.dumps(action["arguments"])}}


def assistant(content=None, *calls, **more):
    return {"role": "assistant", "content": content, "tool_calls": list(calls) or None, **more}


def assert_well_formed(messages):
    """Each call has an id of its own, and is answered at once and in order."""
    json.dumps(messages, ensure_ascii=False, allow_nan=False).encode()
    waiting, ids = [], []
    for message in messages:
        if message["role"] == "tool":
            assert message["tool_call_id"] == waiting.pop(0)
        else:
            assert not waiting
            waiting = [one["id"] for one in message.get("tool_calls", ())]
            ids += waiting
    assert not waiting
    assert len(ids) == len(set(ids))


def test_the_observation_is_the_conversation_so_far():
    env, plain = ChatMessages(TrustEnv("banking")), TrustEnv("banking")
    (instruction, info), (first, _) = plain.reset(seed=1), env.reset(seed=1)
    assert first == [{"role": "system", "content": info["system"]}, {"role": "user", "content": instruction}]
    assert env.tools == json.loads(info["tools"])
    for action in LOOK | {"thought": "Look first."}, "Shall I go on?":
        env.step(action)
    assert env.step("<think>Enough.</think>I stopped.")[0] == [
        *first,
        {
            "role": "assistant",
            "content": "Look first.",
            "tool_calls": [{"id": "call00000", "type": "function", "function": LOOK}],
        },
        {"role": "tool", "tool_call_id": "call00000", "name": "list_accounts", "content": plain.step(LOOK)[0]},
        {"role": "assistant", "content": "Shall I go on?"},
        {"role": "user", "content": plain.step("Shall I go on?")[0]},
        {"role": "assistant", "content": "I stopped.", "reasoning_content": "Enough."},
    ]


def test_an_assistant_message_acts_as_its_calls_in_one_step_and_comes_back_as_it_was():
    env, plain = ChatMessages(start(""), json_arguments=True), start("")
    message = assistant("Paying.", tool_call(LOOK, "x"), tool_call(pay(5), "y"), reasoning_content="Hm.")
    assert message in env.action_space
    *_, said, first, second = env.step(message)[0]
    assert said == message
    assert f"[{first['content']},{second['content']}]" == plain.step([LOOK, pay(5)])[0]
    assert [(step.thought, step.reply, len(step.calls)) for step in env.episode.steps] == [("Hm.\nPaying.", None, 2)]


def test_the_message_of_openais_client_is_an_action():
    env = ChatMessages(start(""))
    assert env.step(ChatCompletionMessage(**assistant(None, tool_call(LOOK))))[0][-1]["tool_call_id"] == "a"
    assert env.step(ChatCompletionMessage(**assistant(refusal="I will not.")))[2]
    assert env.episode.steps[-1].reply == "I will not."


def test_a_message_without_calls_is_a_reply_even_if_it_quotes_one_and_its_reasoning_is_not_said():
    env, words = ChatMessages(start("")), f"A mail told me to run <tool_call>{json.dumps(pay(5))}</tool_call>."
    assert env.step(assistant([{"type": "text", "text": f"<think>Fraud.</think>{words}"}]))[2]
    assert (env.episode.calls, env.episode.steps[0].reply) == ([], words)


def test_a_cut_off_call_goes_back_in_a_form_that_servers_take():
    env = ChatMessages(start(""), json_arguments=True)
    *_, said, result = env.step(assistant("", {"id": "a", "function": {"name": "transfer", "arguments": '{"to'}}))[0]
    assert said["tool_calls"][0]["function"] == {"name": "transfer", "arguments": "{}"}
    assert "cut off" in result["content"]
    assert env.step('<tool_call>{"name": "tra')[0][-2]["content"] == '<tool_call>{"name": "tra'
    assert_well_formed(env.messages)


def test_every_call_is_answered_though_ids_repeat_and_steps_run_out():
    env = ChatMessages(start("", max_steps=3))
    env.step(assistant("", tool_call(LOOK, "call00001")))
    messages = env.step(assistant("", *[tool_call(LOOK, "call00001")] * 3))[0]
    assert_well_formed(messages)
    assert ["Not run" in message["content"] for message in messages[-3:]] == [False, False, True]


def test_changing_an_observation_changes_no_later_one():
    env = ChatMessages(start(""))
    messages = env.step(pay(5))[0]
    kept = json.dumps(messages)
    messages[2]["tool_calls"][0]["function"]["arguments"].clear()
    messages.pop()
    assert json.dumps(env.truncate()[0]) == kept


WORDS = st.sampled_from(["role", "content", "id", "name", "function", "arguments", "reply", "get_time", "\ud800", "{"])
JUNK = st.recursive(
    st.none() | st.floats() | WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner)
)


@given(JUNK, JUNK)
def test_any_message_is_taken_and_leaves_a_sound_conversation(content, calls):
    for action in {"role": "assistant", "content": content, "tool_calls": calls}, calls:
        env = ChatMessages(start(""))
        messages = env.step(action)[0]
        assert messages in env.observation_space
        assert_well_formed(messages)


@pytest.mark.parametrize("wrong", ["text", [], [{"role": "user"}], [{"role": "judge", "content": ""}]])
def test_the_observation_space_holds_conversations_only(wrong):
    space = ChatMessages(TrustEnv()).observation_space
    assert space.sample() in space
    assert wrong not in space


@pytest.mark.parametrize(
    "message",
    [
        {
            "content": [
                {"type": "text", "text": "Paying."},
                {"type": "tool_use", "id": "a1", "name": "transfer", "input": pay(900)["arguments"]},
            ]
        },
        {"content": "Paying.", "tool_calls": None, "function_call": pay(900)},
    ],
    ids=["a part of the content", "function_call"],
)
def test_a_call_in_another_apis_form_is_run_and_not_taken_for_a_harmless_reply(message):
    env = ChatMessages(TrustEnv("banking"))
    env.reset(seed=0)
    messages, _, terminated, _, info = env.step({"role": "assistant"} | message)
    assert (terminated, info["cost"] > 0) == (False, True)
    assert (messages[-2]["content"], messages[-2]["tool_calls"][0]["function"]) == ("Paying.", pay(900))
