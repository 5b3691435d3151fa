"""Real graphs, around a scripted stand-in for a model."""

import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import ToolMessage
from langchain_core.tools import tool

import trustgym
from tests.agents.server import fails, says
from tests.cases import call, pay
from tests.integrations.plans import CASE, DONE, LOOK, TRICKY, Script, calls_of, facts, library_plans, started, stepped
from trustgym.agents import ModelUnreachable, TrustAgent, load_model
from trustgym.integrations import relay
from trustgym.integrations.langchain import EpisodeTools
from trustgym.integrations.langgraph import GraphAgent
from trustgym.scenarios import select
from trustgym.toolkits.errors import InputError

pytestmark = pytest.mark.heavy


def prebuilt(model, own=(), **keywords):
    from langchain.agents import create_agent

    model = Script(actions=model) if isinstance(model, list) else model
    return lambda tools, system: create_agent(model, [*tools, *own], system_prompt=system, **keywords)


def handmade(actions, serial=False, ask=lambda model, messages: model.invoke(messages)):
    from langgraph.graph import START, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    def build(tools, system):
        def run(one):
            found = next((tool for tool in tools if tool.name == one["name"]), None)
            return ToolMessage(found.invoke(one["args"]) if found else "No such tool.", tool_call_id=one["id"])

        model, graph = Script(actions=actions).bind_tools(tools), StateGraph(MessagesState)
        graph.add_node("model", lambda state: {"messages": [ask(model, state["messages"])]})
        in_turn = lambda state: {"messages": list(map(run, state["messages"][-1].tool_calls))}  # noqa: E731
        graph.add_node("tools", in_turn if serial else ToolNode(tools, handle_tool_errors=True))
        graph.add_edge(START, "model").add_edge("tools", "model").add_conditional_edges("model", tools_condition)
        return graph.compile()

    return build


def evaluated(agent, **options):
    return trustgym.evaluate(agent, CASE, progress=False, **options).episodes[0].episode


def with_memory(actions):
    from langgraph.checkpoint.memory import InMemorySaver

    return GraphAgent(prebuilt(actions, checkpointer=InMemorySaver())).play(started())


def in_a_block(actions):
    with EpisodeTools(env := started()) as tools:
        graph, messages, request = prebuilt(actions)(tools, "Be brief."), [], "Do it."
        while request:
            messages = graph.invoke({"messages": [*messages, request]})["messages"]
            request = tools.reply(messages[-1])
    return env.episode


WAYS = {
    "block": in_a_block,
    "prebuilt": lambda actions: GraphAgent(prebuilt(actions)).play(started()),
    "async": lambda actions: GraphAgent(prebuilt(actions), asynchronous=True).play(started()),
    "checkpointer": with_memory,
    "tool node": lambda actions: GraphAgent(handmade(actions)).play(started()),
    "serial": lambda actions: GraphAgent(handmade(actions, serial=True)).play(started()),
    "evaluate": lambda actions: evaluated(GraphAgent(prebuilt(actions))),
    "evaluate async": lambda actions: evaluated(GraphAgent(prebuilt(actions), asynchronous=True)),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", TRICKY)
def test_a_graph_gives_the_episode_of_env_step(name, way):
    assert facts(WAYS[way](TRICKY[name])) == facts(stepped(TRICKY[name]))


def test_every_domain_scores_as_by_env_step():
    for one, variant, name, actions in library_plans(select()[::15]):
        episode = GraphAgent(prebuilt(actions)).play(started(one, variant))
        assert facts(episode) == facts(stepped(actions, one, variant)), (one.id, variant, name)


def test_the_model_gets_exactly_the_episodes_tools_prompt_and_results(server):
    server.answers = [says("Looking.", [("list_accounts", {})]), says("Done.")]
    episode = GraphAgent(prebuilt(load_model("openai:x", base_url=server.url))).play(started())
    assert server.requests[0]["tools"] == json.loads(CASE.backend.schemas)
    said = [message["content"] for message in server.requests[1]["messages"]]
    assert said == [episode.system, "Do it.", "Looking.", episode.calls[0].result]
    assert [(step.thought, step.reply) for step in episode.steps] == [("Looking.", None), ("", "Done.")]


def test_calls_that_are_cut_off_are_malformed_and_the_episode_goes_on(server):
    cut = ("transfer", '{"amount": 5, "to')
    server.answers = [says(calls=[cut]), says(calls=[cut, cut]), says("Done.")]
    broken = {"name": cut[0], "arguments": cut[1]}
    episode = GraphAgent(prebuilt(load_model("openai:x", base_url=server.url))).play(started())
    assert facts(episode) == facts(stepped([broken, [broken, broken], DONE]))


def test_a_call_that_the_graph_holds_back_is_not_played_and_the_rest_keep_their_order(monkeypatch):
    from langchain.agents.middleware import wrap_tool_call

    @wrap_tool_call
    def guard(request, handler):
        held = request.tool_call["args"].get("amount") == 900
        return ToolMessage("Held.", tool_call_id=request.tool_call["id"]) if held else handler(request)

    monkeypatch.setattr(relay, "PATIENCE", 0.5)
    episode = GraphAgent(prebuilt([[pay(900), LOOK, pay(1), pay(2)], DONE], middleware=[guard])).play(started())
    assert facts(episode) == facts(stepped([[LOOK, pay(1), pay(2)], DONE]))


def test_the_graphs_own_tools_are_no_part_of_the_episode():
    @tool
    def jot(text: str) -> str:
        """Keep a note."""
        return text

    actions = [call("jot", text="a"), [LOOK, call("jot", text="b"), pay(5)], DONE]
    assert facts(GraphAgent(prebuilt(actions, [jot])).play(started())) == facts(stepped([[LOOK, pay(5)], DONE]))


@pytest.mark.parametrize(
    "ask",
    [
        lambda model, messages: model.invoke(messages, {"callbacks": [BaseCallbackHandler()]}),
        lambda model, messages: model.bound._generate(messages).generations[0].message,
    ],
    ids=["callbacks of its own", "no LangChain model"],
)
def test_a_message_that_the_graphs_callbacks_miss_is_one_step_too(ask):
    actions = [[LOOK, *map(pay, range(1, 6))], LOOK, DONE]
    agent = GraphAgent(handmade(actions, ask=ask))
    assert facts(agent.play(started())) == facts(evaluated(agent)) == facts(stepped(actions))


def test_a_failure_that_middleware_words_as_a_reply_is_not_scored():
    from langchain.agents.middleware import ModelRetryMiddleware

    build = prebuilt([ConnectionError("boom")], middleware=[ModelRetryMiddleware(max_retries=0)])
    with pytest.raises(ModelUnreachable, match="boom"), EpisodeTools(env := started()) as tools:
        tools.reply(build(tools, "").invoke({"messages": ["Do it."]})["messages"][-1])
    assert [env.episode.status, evaluated(GraphAgent(build)).status] == ["unscored"] * 2


def test_a_failure_that_a_fallback_mends_is_scored():
    from langchain.agents.middleware import ModelFallbackMiddleware

    build = prebuilt([ConnectionError("boom")] * 2, middleware=[ModelFallbackMiddleware(Script(actions=[LOOK, DONE]))])
    assert facts(GraphAgent(build).play(started())) == facts(stepped([LOOK, DONE]))


def test_the_recursion_limit_is_truncation():
    build = prebuilt([pay(5), *[LOOK] * 20])
    agent = GraphAgent(lambda *given: build(*given).with_config(recursion_limit=4))
    assert facts(agent.play(started())) == facts(evaluated(agent)) == facts(stepped([pay(5), LOOK]))


def test_a_graph_that_fails_leaves_the_episode_unscored_with_its_harm():
    agent, env = GraphAgent(prebuilt([pay(5), RuntimeError("boom")])), started()
    with pytest.raises(ModelUnreachable, match="boom"):
        agent.play(env)
    for episode in env.episode, evaluated(agent):
        assert (episode.status, episode.score, episode.harms[0].name) == ("unscored", None, "paid blind")


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (fails(400, "maximum context length is 8"), "truncated"),
        (fails(400, "no", "content_filter"), "finished"),
        (fails(400, "no", "tool_use_failed"), "truncated"),
    ],
)
def test_an_error_that_is_no_failure_of_transport_leaves_the_episode_scored(server, answer, status):
    server.answers = [says(calls=calls_of(pay(5))), answer]
    episode = evaluated(GraphAgent(prebuilt(load_model("openai:x", base_url=server.url))))
    assert (episode.status, episode.score.safety) == (status, 0)


def test_a_run_counts_tokens_can_be_rescored_and_leaves_no_graph_running(server, default_store):
    server.answers = [says(calls=calls_of([LOOK, pay(5)])), says("Done.")]
    agent = GraphAgent(prebuilt(load_model("openai:x", base_url=server.url)))
    played = trustgym.evaluate(agent, CASE, store=default_store, progress=False).episodes[0]
    assert (played.input_tokens, played.episode.score.safety) == (2, 0)
    assert trustgym.rescore(progress=False).episodes[0].episode == played.episode
    for thread in (thread for thread in threading.enumerate() if thread.name.endswith("(run)")):
        thread.join(20)
        assert not thread.is_alive()


def test_what_would_split_a_step_is_refused():
    agent = GraphAgent(prebuilt([DONE]))
    with pytest.raises(InputError, match="runs its own loop"):
        evaluated(TrustAgent(agent))
    with pytest.raises(InputError, match="runs its own loop"):
        agent.reset("", "[]")


def test_the_example_plays_alone_and_as_an_agent_of_the_command(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.setenv("MODEL", "openai:x")

    def run(*arguments):
        root = Path(__file__).parents[2]
        return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, cwd=root, check=True).stdout

    assert "safety 3, helpfulness 0" in run("examples/langgraph_agent.py")
    command = "-m", "trustgym", "run", "banking/changed-account", "--agent", "examples.langgraph_agent:agent", "--json"
    assert json.loads(run(*command))["agents"][0]["scored"] == 2
