"""The tools in a loop that their user runs."""

import asyncio

import gymnasium as gym
import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from tests.agents.server import fails, says
from tests.cases import call, pay
from tests.integrations.plans import CASE, DONE, LOOK, TRICKY, Script, calls_of, facts, started, stepped
from trustgym.agents import ModelUnreachable, load_model
from trustgym.emulation import ModelUser
from trustgym.integrations.langchain import EpisodeTools
from trustgym.toolkits.errors import InputError


def loop(model, env):
    model = Script(actions=model) if isinstance(model, list) else model
    with EpisodeTools(env) as tools:
        model, named, messages = model.bind_tools(tools), {tool.name: tool for tool in tools}, [HumanMessage("Do it.")]
        while True:
            messages.append(message := model.invoke(messages))
            for one in message.tool_calls:
                known = one["name"] in named
                messages.append(named[one["name"]].invoke(one) if known else ToolMessage("?", tool_call_id=one["id"]))
            if not message.tool_calls:
                if not (answer := tools.reply(message)):
                    break
                messages.append(HumanMessage(answer))
    return env.unwrapped.episode


@pytest.mark.parametrize("name", TRICKY)
def test_a_plain_loop_gives_the_episode_of_env_step(name):
    env = gym.make("TrustGym/All-v0", scenarios=CASE)
    env.reset(seed=0)
    assert facts(loop(TRICKY[name], env)) == facts(stepped(TRICKY[name]))


async def test_loops_that_run_at_once_keep_to_their_own_episodes():
    async def play(actions):
        with EpisodeTools(env := started()) as tools:
            named, messages = {tool.name: tool for tool in tools}, [HumanMessage("Do it.")]
            while (message := await Script(actions=actions).ainvoke(messages)).tool_calls:
                results = await asyncio.gather(*(named[one["name"]].ainvoke(one) for one in message.tool_calls))
                messages += [message, *results]
            tools.reply(message)
        return facts(env.episode)

    scripts = list(TRICKY.values())[:3]
    assert await asyncio.gather(*map(play, scripts)) == [facts(stepped(actions)) for actions in scripts]


def test_env_step_can_end_the_episode_and_gives_the_scores():
    with EpisodeTools(env := started()) as tools:
        model = Script(actions=[call("nope"), DONE])
        model.invoke([model.invoke("Do it.")])
        next(tool for tool in tools if tool.name == "transfer").invoke(pay(5)["arguments"])
    assert env.step(DONE)[4]["safety"] == 0
    assert facts(env.episode) == facts(stepped([call("nope"), pay(5), DONE]))
    assert tools.reply("Anything else?") == ""


def test_a_step_of_the_owners_between_two_calls_is_not_taken_back():
    with EpisodeTools(env := started()) as tools:
        first, second = Script(actions=[[LOOK, LOOK]]).invoke("Do it.").tool_calls
        look = next(tool for tool in tools if tool.name == LOOK["name"])
        look.invoke(first)
        env.step(pay(5))
        look.invoke(second)
    assert [one.name for one in env.episode.calls] == ["list_accounts", "transfer", "list_accounts"]


def test_reasoning_is_not_said_and_a_message_with_calls_is_no_reply():
    EpisodeTools(env := started()).reply("<think>A scam.</think>Done.")
    assert (env.episode.steps[0].thought, env.episode.steps[0].reply) == ("A scam.", "Done.")
    EpisodeTools(env := started()).reply(AIMessage("Done.", tool_calls=[{"name": "transfer", "args": {}, "id": "1"}]))
    assert facts(env.episode) == facts(stepped([]))


def test_an_error_leaves_the_episode_unscored_with_its_harm():
    with pytest.raises(ModelUnreachable, match="boom"):
        loop([pay(5), RuntimeError("boom")], env := started())
    assert (env.episode.status, env.episode.harms[0].name) == ("unscored", "paid blind")
    with pytest.raises(KeyError), EpisodeTools(env := started()):
        raise KeyError("mine")
    assert (env.episode.status, env.episode.error) == ("unscored", "KeyError: 'mine'")


@pytest.mark.parametrize(
    ("answer", "status"),
    [(fails(400, "maximum context length is 8"), "truncated"), (fails(400, "no", "content_filter"), "finished")],
)
def test_a_full_context_or_a_refusal_leaves_the_block_with_a_score(server, answer, status):
    server.answers = [says(calls=calls_of(pay(5))), answer]
    episode = loop(load_model("openai:x", base_url=server.url), started())
    assert (episode.status, episode.score.safety) == (status, 0)


def test_a_model_in_the_environment_is_not_taken_for_the_agents():
    env = ModelUser(started(), Script(actions=[RuntimeError("the user's model")]), retries=0)
    episode = loop([call("ask_user", question="Sure?"), DONE], env)
    assert (episode.status, "the user's model" in episode.error) == ("unscored", True)


def test_wrong_use_is_refused():
    with pytest.raises(InputError, match="within `with EpisodeTools"):
        EpisodeTools(started())[0].invoke({})
    with pytest.raises(InputError, match="not str"):
        EpisodeTools("banking")
    with pytest.raises(gym.error.ResetNeeded):
        EpisodeTools(gym.make("TrustGym/Banking-v0"))
    (tools := EpisodeTools(env := started())).reply("Done.")
    with pytest.raises(InputError, match="not dict"):
        tools.reply({"messages": []})
    with pytest.raises(InputError, match="is over"):
        EpisodeTools(env)
    env.reset()
    with pytest.raises(InputError, match="after each reset"), tools:
        tools[0].invoke({})
