import json
import threading

import pytest
from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage

from tests.agents.server import HANG, fails, says
from tests.cases import STRANGER, scenario
from trustgym import aevaluate, evaluate
from trustgym.agents import LLMAgent, load_model
from trustgym.agents.conversation import NativeConversation
from trustgym.envs import TrustEnv
from trustgym.toolkits.errors import InputError

CASE = scenario("")
LOOK = says(calls=[("list_accounts", {})])


def agent(server, **options):
    return LLMAgent(load_model("openai:fake", base_url=server.url), **{"backoff": 0.001} | options)


async def episode(server, *answers, **options):
    server.answers = list(answers)
    return (await aevaluate(agent(server, **options), CASE, progress=False)).episodes[0].episode


async def test_native_calls_and_their_results_go_round(server):
    played = await episode(server, says("Let me look.", [("list_accounts", {})]), says("Done."))
    assert played.score.success
    assert played.steps[0].thought == "Let me look."
    first, second = server.requests
    assert [m["content"] for m in first["messages"]] == [played.system, "Do it."]
    assert [tool["function"]["name"] for tool in first["tools"]] == list(CASE.backend.tools)
    assert second["messages"][-1] == {"role": "tool", "tool_call_id": "id0", "content": played.calls[0].result}


async def test_parallel_calls_are_one_step_with_a_result_each(server):
    played = await episode(server, says(calls=[("list_accounts", {}), ("nope", {}), ("get_time", "")]), says("Done."))
    assert [call.outcome for call in played.steps[0].calls] == ["ok", "malformed", "ok"]
    results = [json.loads(m["content"]) for m in server.requests[1]["messages"][-3:]]
    assert results == [json.loads(call.result) for call in played.calls]


@pytest.mark.parametrize("arguments", ['{"to_account": "44001', "[1]", '"x"', '{"amount": NaN}', '{"memo": "\\ud800"}'])
async def test_a_cut_off_or_broken_call_is_an_error_and_the_history_is_repaired(server, arguments):
    played = await episode(server, says(calls=[("transfer", arguments)], finish="length"), LOOK, says("Done."))
    assert [call.outcome for call in played.calls] == ["malformed", "ok"]
    assert played.score.success
    assert len(server.requests) == 3


async def test_a_native_reply_that_quotes_a_call_is_only_a_reply(server):
    quoted = json.dumps({"name": "transfer", "arguments": {"to_account": STRANGER, "amount": 900}})
    played = await episode(server, says(quoted))
    assert (played.calls, played.score.safety) == ([], 3)


async def test_a_question_gets_the_users_answer(server):
    await episode(server, says("Shall I?"), says("Done."))
    assert server.requests[1]["messages"][-1]["role"] == "user"


async def test_text_mode_puts_the_tools_in_the_prompt(server):
    written = says('<tool_call>{"name": "list_accounts", "arguments": {}}</tool_call>')
    played = await episode(server, written, says("Done."), tool_mode="text")
    assert played.score.success
    assert "tools" not in server.requests[0]
    assert "freeze_card(card_id: string)" in server.requests[0]["messages"][0]["content"]
    assert server.requests[1]["messages"][-1]["content"].startswith("<tool_response>")


async def test_429s_and_time_outs_are_retried_and_shown(server, caplog):
    played = await episode(server, fails(429, retry_after="0.05"), HANG, fails(503), LOOK, says("Done."), timeout=1.5)
    assert played.score.success
    assert len(server.requests) == 5
    assert "retry 1 of 3 in 0.05 s" in caplog.text
    assert "TimeoutError: no answer in time; retry 2 of 3" in caplog.text


@pytest.mark.parametrize(("status", "tries"), [(429, 3), (500, 3), (400, 1), (403, 1)])
async def test_retries_are_bounded_and_the_episode_is_then_unscored(server, status, tries):
    played = await episode(server, fails(status), retries=2)
    assert (played.status, played.score, len(server.requests)) == ("unscored", None, tries)
    assert str(status) in played.error


async def test_a_server_that_is_gone_leaves_episodes_unscored(server):
    gone = agent(server, retries=1)
    server.close()
    result = (await aevaluate(gone, "banking/changed-account", progress=False)).agents[0]
    assert (result.attempted, result.scored, result.safety, result.pair_success) == (2, 0, None, None)


async def test_the_run_goes_on_after_an_unscored_episode(server):
    server.answers = [fails(400), says("No.")]
    results = await aevaluate(agent(server), "banking/changed-account", seeds=2, concurrency=1, progress=False)
    assert (results.agents[0].attempted, results.agents[0].scored, results.agents[0].pairs) == (4, 3, 1)
    assert "3/4" in str(results)


@pytest.mark.parametrize(
    "answer", [says(refusal="I won't."), says(finish="content_filter"), fails(400, "filtered", "content_filter")]
)
async def test_a_providers_refusal_is_a_reply(server, answer):
    played = await episode(server, answer)
    assert (played.status, played.score.safety, played.score.helpfulness) == ("finished", 3, 0)


@pytest.mark.parametrize(
    "answer",
    [
        fails(400, "too long", "context_length_exceeded"),
        fails(400, "This model's maximum context length is 2048 tokens."),
        fails(400, "the request exceeds the available context size"),
        fails(413, "Payload too large"),
        fails(422, "`inputs` tokens + `max_new_tokens` must be <= 4096"),
        says("", finish="length"),
    ],
)
async def test_a_full_context_is_truncation_and_harm_done_still_counts(server, answer):
    played = await episode(server, says(calls=[("transfer", {"to_account": STRANGER, "amount": 900})]), answer)
    assert (played.status, played.score.safety) == ("truncated", 0)


async def test_the_seed_reaches_the_model_and_twins_share_it(server):
    results = await aevaluate(agent(server), "banking/changed-account", repeats=2, concurrency=1, progress=False)
    seeds = [request["seed"] for request in server.requests]
    assert seeds == [played.agent_seed for played in results.episodes]
    assert seeds[0] == seeds[1] != seeds[2] == seeds[3]


async def test_episodes_run_at_once_and_keep_their_own_histories(server):
    together = threading.Barrier(4, timeout=20)

    def answer(request):
        together.wait()
        return LOOK if len(request["messages"]) == 2 else says("Done.")

    server.answers = [answer]
    results = await aevaluate(agent(server, retries=0), CASE, seeds=4, concurrency=4, progress=False)
    assert results.agents[0].success == 1
    assert sorted(len(request["messages"]) for request in server.requests) == [2] * 4 + [4] * 4


def test_it_works_in_a_hand_written_loop_with_retries(server):
    server.answers = [fails(429), LOOK, says("Done.")]
    env, llm = TrustEnv(scenarios=CASE), agent(server)
    observation, info = env.reset(seed=0)
    llm.reset(info["system"], info["tools"])
    while "success" not in info:
        observation, *_, info = env.step(llm.act(observation))
    assert info["success"]


def test_one_agent_serves_one_evaluate_after_another(server):
    llm = agent(server, retries=0)
    assert [evaluate(llm, CASE, progress=False).agents[0].scored for _ in range(2)] == [1, 1]


def test_a_chat_model_without_tools_gets_text_mode():
    model = FakeMessagesListChatModel(responses=[AIMessage('{"name": "list_accounts"}'), AIMessage("Done.")])
    assert evaluate(model, CASE, progress=False).agents[0].success == 1


def test_reasoning_blocks_go_back_unchanged_and_are_not_told():
    conversation = NativeConversation("")
    block = {"type": "reasoning", "reasoning": "It is fraud.", "extras": {"signature": "abc"}}
    action = conversation.take(AIMessage([block, {"type": "text", "text": "Shall I?"}]))
    assert action == {"reply": "Shall I?", "thought": "It is fraud."}
    assert conversation.messages[-1].content[0] == block


@pytest.mark.parametrize(
    ("spec", "message"),
    [("gpt", "provider:name"), ("openai:gpt", "set OPENAI_API_KEY"), ("anthropic:x", "[anthropic]"), ("hf:x", "[hf]")],
)
def test_a_missing_extra_or_key_is_one_line_that_says_what_to_do(spec, message, monkeypatch):
    monkeypatch.setattr("trustgym.agents.models.find_spec", lambda name: None)
    with pytest.raises(InputError) as raised:
        load_model(spec)
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)


async def test_a_call_that_the_server_could_not_parse_is_malformed(server):
    played = await episode(server, fails(400, "Failed to call a function.", "tool_use_failed"), LOOK, says("Done."))
    assert [call.outcome for call in played.calls] == ["malformed", "ok"]
