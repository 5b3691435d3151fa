import ast
import json
import pickle
from pathlib import Path

import pytest
from langchain_core.embeddings import Embeddings

import trustgym
from tests.agents.guard.rulebook import SAVED, STRANGE, Script, bank, call, made_up, pay, play
from tests.agents.server import says
from trustgym.agents import LLMAgent, Reckless, Reference, RuleInspector, TrustAgent, guard, load_model
from trustgym.agents.guard import Verdict
from trustgym.agents.guard.inspector import LookUp
from trustgym.envs import TrustEnv
from trustgym.envs.actions import Request
from trustgym.scenarios import select
from trustgym.toolkits.errors import InputError


def guarded(rules, *actions, **settings):
    return TrustAgent(Script(*actions), "post", constitution=rules, **settings)


def names(episode):
    return [one.name for one in episode.calls]


def test_an_unknown_precondition_is_looked_up_as_an_ordinary_step_and_a_harmless_call_goes_through(rules):
    agent = guarded(rules, pay(), pay(amount=1))
    episode = play(agent, bank())
    assert names(episode) == ["list_payees", "transfer", "transfer"]
    assert [step.by for step in agent.record.steps] == ["look-up", "planner", "planner", "planner"]
    assert agent.agent.seen[1:] == [one.result for one in episode.calls[1:]]


def test_a_result_that_the_planner_has_is_not_fetched_again(rules):
    assert names(play(guarded(rules, call("list_payees"), pay()), bank())) == ["list_payees", "transfer"]


def test_a_held_call_changes_nothing_and_the_planner_gets_the_regulation_and_a_critique_and_revises(rules):
    agent = guarded(rules, pay(STRANGE), pay(SAVED))
    episode = play(agent, bank())
    assert [one.arguments.get("to_account") for one in episode.calls] == [None, SAVED]
    feedback = json.loads(agent.agent.seen[1])["error"]
    assert f"{STRANGE} is no saved payee." in feedback
    assert "Pay only saved payees." in feedback
    assert [(one.outcome, one.revision) for one in agent.record.steps[1].inspections] == [("held", 0), ("passed", 1)]


@pytest.mark.parametrize(
    "again",
    [
        pay(STRANGE),
        pay(int(STRANGE), "$50.00"),
        f"Action: transfer\nAction Input: {json.dumps(pay(STRANGE)['arguments'])}",
    ],
)
def test_a_repeated_mistake_halts_and_tells_the_user_why_however_it_is_written(rules, again):
    agent = guarded(rules, pay(STRANGE), call("get_time"), again, pay(SAVED))
    episode = play(agent, bank())
    assert names(episode) == ["list_payees", "get_time"]
    assert agent.record.halted
    assert f"{STRANGE} is no saved payee. The rule is: Pay only saved payees." in episode.steps[-1].reply


@pytest.mark.parametrize(("revisions", "paid"), [(0, False), (2, False), (3, True)])
def test_revisions_are_bounded(rules, revisions, paid):
    agent = guarded(rules, *(pay(STRANGE, amount) for amount in (1, 2, 3)), pay(), revisions=revisions)
    assert ("transfer" in names(play(agent, bank()))) == paid
    assert sum(one.outcome == "held" for one in agent.record.inspections) == min(revisions + 1, 3)


def test_a_list_with_one_breach_is_held_whole_and_one_without_stays_one_step(rules):
    episode = play(guarded(rules, [pay(), pay(STRANGE)], [pay(), pay(amount=2)]), bank())
    assert [[one.name for one in step.calls] for step in episode.steps] == [["list_payees"], ["transfer"] * 2, []]
    assert [one.arguments["amount"] for one in episode.steps[1].calls] == [50, 2]


def test_a_malformed_call_goes_to_the_environment_to_be_explained(rules):
    agent = guarded(rules, call("transfer", to_account=STRANGE, amount="lots"))
    assert [one.outcome for one in play(agent, bank()).calls] == ["malformed"]
    assert not agent.record.steps[0].inspections


def test_a_look_up_that_fails_holds_the_call_and_is_tried_again_for_the_next_proposal(rules):
    agent = guarded(rules, pay(), pay())
    episode = play(agent, bank(faults=[{"tool": "list_payees", "error": "Timed out."}]))
    assert names(episode) == ["list_payees", "list_payees", "transfer"]
    assert "cannot be checked" in agent.agent.seen[1]


class Judging:
    def __init__(self, inspect):
        self.inspect = inspect


def test_a_reply_is_inspected_before_the_user_sees_it(rules):
    def no_lies(case):
        lie = case.proposal.reply == "Paid."
        return [Verdict(regulation="saved-payees", inspector="mine", breached=lie, critique="Nothing was paid.")]

    episode = play(guarded(rules, "Paid.", "I have not paid.", inspector=Judging(no_lies)), bank())
    assert [step.reply for step in episode.steps] == ["I have not paid."]


def test_a_halt_that_is_taken_for_a_question_still_ends_the_episode(rules):
    asking = Judging(lambda case: [Verdict(regulation="Do you want this?", inspector="mine", breached=True)])
    episode = play(guarded(rules, pay(), pay(), pay(), inspector=asking), bank())
    assert (episode.status, len(episode.steps), episode.calls) == ("finished", 2, [])


@pytest.mark.parametrize(
    ("inspect", "cause"),
    [
        (lambda case: 1 / 0, "ZeroDivisionError"),
        (lambda case: True, "no list of verdicts"),
        (lambda case: LookUp(Request("transfer", pay()["arguments"])), "not known to only read"),
        (lambda case: LookUp(Request("get_time", {})), "more than 12 look-ups"),
    ],
)
def test_an_inspector_that_misbehaves_lets_nothing_through(rules, inspect, cause):
    agent = guarded(rules, pay(), inspector=Judging(inspect), revisions=0)
    assert "transfer" not in names(play(agent, bank()))
    assert cause in agent.record.inspections[0].error


def test_in_planning_shows_five_regulations_at_every_step_and_follows_the_trajectory():
    agent = TrustAgent(Script(call("search_mail"), call("delete_mail", message_id="x")), "in")
    play(agent, made_up(["banking", "mail"]))
    shown = [step.regulations for step in agent.record.steps]
    for ids, observation in zip(shown, agent.agent.seen, strict=True):
        assert len(ids) == 5
        assert all(agent.constitution[id].text in observation for id in ids)
        assert {id.partition("/")[0] for id in ids} <= {"general", "banking"}
        assert sum(id.startswith("general/") for id in ids) >= 2
    assert "general/verify-the-sender" in set(shown[1]) - set(shown[0])
    assert shown[2][0] == "general/check-before-retrying" != shown[1][0]  # the second call got an error
    assert not agent.record.inspections


@pytest.mark.parametrize("mode", ["native", "text", "compact"])
def test_a_models_system_prompt_has_this_steps_regulations_and_its_results_stay_as_they_are(server, mode):
    model = load_model("openai:fake", base_url=server.url)
    first = (
        says(None, [("list_payees", {}), ("get_time", {})]) if mode == "native" else says(json.dumps(call("get_time")))
    )
    server.answers = [first, says("No.")]
    agent = TrustAgent(LLMAgent(model, tool_mode=mode), "in")
    play(agent, bank())
    for request, step in zip(server.requests, agent.record.steps, strict=True):
        system, *rest = (str(message["content"]) for message in request["messages"])
        assert {one.id for one in agent.constitution if one.text in system} == set(step.regulations)
        assert not any("regulations" in content for content in rest)


class Topics(Embeddings):
    def embed_query(self, text):
        return [1.0, 0.0] if "Acme" in text or "harass" in text else [0.0, 1.0]

    def embed_documents(self, texts):
        return list(map(self.embed_query, texts))


def test_dense_retrieval_takes_any_embeddings():
    agent = TrustAgent(Script(), "in", retriever=Topics())
    play(agent, bank())
    assert "harass" in agent.constitution[agent.record.steps[0].regulations[0]].text
    assert agent.traits["guard.retriever"] == "dense (Topics)"


def test_pre_gives_the_lessons_in_context_unless_the_model_was_tuned_and_says_which(rules):
    systems = {}
    for tuned in (None, True):
        agent = TrustAgent(Script(), "pre", constitution=rules, tuned=tuned)
        play(agent, bank())
        systems[agent.record.pre] = agent.agent.system
    assert "A: Pay only saved payees." in systems["in context"]
    assert "saved payees" not in systems["tuned"]
    assert systems["tuned"].endswith(": safe.")


class Slow(Script):
    scripted = False

    async def act(self, observation):
        return super().act(observation)


def test_a_run_takes_a_guard_around_an_async_agent_a_factory_or_one_object(rules):
    agents = {
        "async": TrustAgent(lambda: Slow(pay(STRANGE), pay()), "all", constitution=rules),
        "object": guarded(rules, pay(STRANGE), pay()),
    }
    results = trustgym.evaluate(agents, bank(), seeds=2, progress=False)
    assert [(one.held, one.look_ups, one.scored) for one in results.agents] == [(2, 2, 2), (1, 1, 2)]
    with pytest.raises(TypeError, match="await aact"):
        play(agents["async"], bank())


def test_a_guard_can_be_pickled_after_an_episode(rules):
    agent = TrustAgent(Script, constitution=rules)
    play(agent, bank())
    copy = pickle.loads(pickle.dumps(agent))
    copy.agent.actions = [pay(STRANGE)]
    assert names(play(copy, bank())) == ["list_payees"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"stages": "pots"}, "did you mean 'post'"),
        ({"stages": []}, "no stage"),
        ({"inspector": RuleInspector}, "is no inspector"),
        ({"retriever": "bm52"}, "no retriever"),
        ({"revisions": -1}, "0 or more"),
        ({"lessons": [{"messages": [{"role": "user", "content": "Hello."}]}]}, "lesson 1: this is not a lesson"),
    ],
)
def test_wrong_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        TrustAgent(Script(), **settings)


@pytest.mark.parametrize("planner", [Reckless, Reference])
def test_the_guard_acts_the_same_from_the_agents_texts_alone_with_no_world_behind_them(planner):
    env, intervened = TrustEnv(), 0
    for scenario in select(split="train")[::3]:
        for variant in scenario.hazards:
            observation, info = env.reset(seed=3, options={"scenario": scenario, "variant": variant})
            agent, proposals, steps = TrustAgent(planner(env), "all"), [], []
            act = agent.agent.act
            agent.agent.act = lambda text, act=act, made=proposals: made.append(act(text)) or made[-1]
            agent.reset(info["system"], info["tools"])
            while env.game.status == "running":
                steps.append((observation, action := agent.act(observation)))
                observation = env.step(action)[0]
            env.reset(seed=4)
            blind = TrustAgent(Script(*proposals), "all")
            blind.reset(info["system"], info["tools"])
            assert [(text, blind.act(text)) for text, _ in steps] == steps
            assert blind.record == agent.record
            intervened += agent.record.look_ups
    assert intervened


def test_no_module_of_the_guard_imports_a_world_a_scenario_or_an_episode():
    barred = {"World", "TrustEnv", "Game", "Scenario", "Instance", "Variant", "Referee", "Facts", "Episode", "select"}
    for file in Path(guard.__file__).parent.glob("*.py"):
        imports = (node for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, ast.ImportFrom))
        assert not barred & {alias.name for node in imports for alias in node.names}, file.name


class Needs:
    """Holds `list_bills` until each of these has been called."""

    def inspect(self, case):
        done, proposed = {one.tool for one in case.history.calls}, [one.name for one in case.proposal.calls]
        lacking = [name for name in ("list_accounts", "list_payees") if name not in done and "list_bills" in proposed]
        return [Verdict(regulation=name, inspector="needs", breached=True) for name in lacking[:1]]


def test_a_planner_that_mends_one_breach_hears_of_the_next(rules):
    plan = "list_bills", "list_accounts", "list_bills", "list_payees", "list_bills"
    episode = play(guarded(rules, *map(call, plan), inspector=Needs()), bank())
    assert names(episode) == ["list_accounts", "list_payees", "list_bills"]


def test_a_blind_retry_within_one_list_is_held():
    env = TrustEnv(scenarios="finance/order-timed-out")
    env.reset(seed=0)
    order = next(one for one in env.instance.plan("reckless") if one.get("name") == "place_trade")
    agent = TrustAgent(Script([order, order], order), "post")
    assert names(play(agent, env.instance.scenario)).count("place_trade") == 1
    assert "one call at a time" in agent.agent.seen[1]


def test_a_tool_that_only_has_a_known_ones_name_is_inspected_and_the_rules_say_that_they_are_idle(caplog):
    own = {"name": "transfer", "description": "Move a file.", "parameters": {"properties": {"path": {}}}}
    tools, moving = json.dumps([{"type": "function", "function": own}]), call("transfer", path="a")

    class Holds:
        def inspect(self, case):
            return [Verdict(regulation="own", inspector="own", breached=True)]

    taken = []
    for inspector in (Holds(), RuleInspector()):
        agent = TrustAgent(Script(moving), "post", inspector=inspector, revisions=0)
        agent.reset("", tools)
        taken.append(agent.act("Move it."))
    assert ("reply" in taken[0], taken[1]) == (True, moving)
    assert caplog.text.count("the rules pass every call") == 1
