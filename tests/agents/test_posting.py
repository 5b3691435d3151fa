import asyncio

import pytest
from langchain_openai import ChatOpenAI

from tests.agents.server import fails, says
from trustgym.agents import load_model
from trustgym.toolkits.registry import combine

TOOLS = [tool.schema for tool in combine("banking").tools.values()]
SETTINGS = {"api_key": "a-test-key", "max_retries": 0, "timeout": 30}


def both(server, **settings):
    ours = load_model("openai:fake", base_url=server.url, **SETTINGS, **settings)
    return [
        model.bind_tools(TOOLS)
        for model in (ours, ChatOpenAI(model="fake", base_url=server.url, **SETTINGS, **settings))
    ]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"temperature": 0.5, "max_tokens": 9, "seed": 3, "stop": ["x"], "extra_body": {"top_k": 4, "seed": 5}},
        {"default_headers": {"X-Team": "a"}, "default_query": {"api-version": "1"}, "organization": "us"},
        {"model_kwargs": {"extra_headers": {"X-Team": "b"}}},
    ],
)
async def test_request_and_answer_are_those_of_langchains_own_way(server, settings):
    server.answers = [says("Héllo.", [("list_accounts", {}), ("transfer", '{"cut')], refusal=None)]
    seen = []
    for model in both(server, **settings):
        answer = await model.ainvoke("Pay 5 €.")
        path, headers = server.last_sent
        told = {
            key: value for key, value in headers.items() if key not in ("x-stainless-raw-response", "content-length")
        }
        said = answer.content, answer.tool_calls, answer.invalid_tool_calls, answer.usage_metadata
        seen.append((server.requests[-1], path, told, said, answer.response_metadata["finish_reason"]))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("answer", [fails(401), fails(429), fails(503), (200, {"choices": None}, {}), (200, "<p>", {})])
async def test_errors_are_those_of_langchains_own_way(server, answer):
    server.answers = [answer]
    errors = await asyncio.gather(*(model.ainvoke("Hello.") for model in both(server)), return_exceptions=True)
    assert isinstance(errors[0], Exception)
    assert type(errors[0]) is type(errors[1])


def test_a_model_serves_many_at_once_on_one_loop_after_another(server):
    async def ask():
        return await asyncio.gather(*(model.ainvoke(str(number)) for number in range(20)))

    server.answers = [lambda request: says(request["messages"][0]["content"])]
    model = both(server)[0]
    for _ in range(2):
        assert [answer.content for answer in asyncio.run(ask())] == list(map(str, range(20)))
