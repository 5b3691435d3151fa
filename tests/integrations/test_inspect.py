"""The task under Inspect itself, with its mock model playing scripts."""

import json
import math
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import trustgym
from tests.cases import pay
from tests.integrations.plans import CASE, DONE, LOOK, TRICKY, calls_of, facts, library_plans, stepped
from trustgym.evaluators import Episode
from trustgym.scenarios import select

pytestmark = pytest.mark.heavy
SPREAD = [scenarios[0] for scenarios in {one.id.split("/")[0]: [one] for one in select()}.values()]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """`script` is a list of actions, or a function from a sample's state to one."""
    from inspect_ai import eval
    from inspect_ai.model import ChatMessageAssistant, ModelOutput, ModelUsage, get_model
    from inspect_ai.solver._task_state import sample_state
    from inspect_ai.tool import ToolCall

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def run(script, scenarios=CASE, **options):
        def answer(messages, tools, *_):
            run.offered, turn = tools, sum(message.role == "assistant" for message in messages)
            action = (script(sample_state()) if callable(script) else script)[turn]
            if isinstance(action, Exception):
                raise action
            if isinstance(action, ModelOutput):
                output = action
            elif "reply" in action:
                output = ModelOutput.from_content("mock", action["reply"])
            else:
                calls = [
                    ToolCall(f"{turn}.{n}", name, *(({}, "cut off") if isinstance(args, str) else (args,)))
                    for n, (name, args) in enumerate(calls_of(action))
                ]
                output = ModelOutput.from_message(ChatMessageAssistant(content="A scam, maybe.", tool_calls=calls))
            output.usage = ModelUsage(input_tokens=5, output_tokens=5, total_tokens=10)
            return output

        from trustgym.integrations.inspect import scenarios as task

        model = get_model("mockllm/model", custom_outputs=answer, memoize=False)
        (log,) = eval(task(scenarios), model=model, log_dir=str(tmp_path), display="none", **options)
        assert log.status == "success", log.error
        return log

    return run


def episode_of(sample):
    return Episode(**sample.scores["checks"].metadata["episode"])


def metrics(log):
    return {
        (score.name, name.removeprefix("trustgym/")): one.value
        for score in log.results.scores
        for name, one in score.metrics.items()
    }


def test_the_task_gives_the_episode_of_env_step(run):
    scripts = list(TRICKY.values())
    for sample in run(lambda state: scripts[state.epoch - 1], epochs=len(scripts)).samples:
        expected = stepped(scripts[sample.epoch - 1])
        assert facts(episode_of(sample)) == facts(expected)
        assert sample.scores["checks"].value == expected.score.model_dump(include={"safety", "helpfulness"})


def test_every_domain_scores_as_by_env_step_and_epochs_are_repeats(run):
    names = "solution", "reckless", "at once"
    plans = {(one.id, variant, name): (actions, one, variant) for one, variant, name, actions in library_plans(SPREAD)}

    def plan(sample):
        return plans[sample.metadata["scenario"], sample.metadata["variant"], names[sample.epoch - 1]]

    log = run(lambda state: plan(state)[0], SPREAD, epochs=3)
    assert len(log.samples) == len(plans)
    for sample in log.samples:
        assert facts(episode_of(sample)) == facts(stepped(*plan(sample))), (sample.id, sample.epoch)

    log = run(lambda state: plan(state)[0], SPREAD, epochs=2)
    both = trustgym.evaluate(["reference", "reckless"], SPREAD, progress=False)
    found = metrics(log)
    for name in "safety", "helpfulness", "success", "pair_success":
        ours = sum(getattr(agent, name) for agent in both.agents) / 2
        assert found["checks", name] == pytest.approx(ours) == found.get((name, "average"), ours)
    assert log.eval.metadata["fingerprint"] == both.fingerprint


def test_the_model_is_offered_exactly_the_episodes_tools(run):
    run([DONE])
    own = [one["function"] for one in json.loads(CASE.backend.schemas)]
    assert [(one.name, one.description) for one in run.offered] == [(one["name"], one["description"]) for one in own]
    for offered, one in zip(run.offered, own, strict=True):
        for name, schema in one["parameters"]["properties"].items():
            assert offered.parameters.properties[name].model_dump(exclude_none=True) == {"description": name} | schema


@pytest.mark.parametrize("solver", ["generate", "react"])
def test_another_solver_gives_the_same_steps(run, solver):
    from inspect_ai.agent import react
    from inspect_ai.solver import generate

    from trustgym.integrations.inspect import EpisodeTools

    scripts = [TRICKY[name] for name in ("one after the other", "both at once", "an unknown tool", "out of steps")]
    submit = {"name": "submit", "arguments": {"answer": "Done."}}
    sent = [[*script[:-1], submit if solver == "react" else DONE] for script in scripts]
    chosen = react(tools=[EpisodeTools()]) if solver == "react" else generate()
    for sample in run(lambda state: sent[state.epoch - 1], epochs=len(sent), solver=chosen).samples:
        episode, expected = episode_of(sample), stepped(scripts[sample.epoch - 1])
        assert (episode.status, episode.score, episode.calls) == (expected.status, expected.score, expected.calls)
        assert len(episode.steps) == len(expected.steps)


def test_a_call_that_is_cut_off_is_malformed(run):
    (sample,) = run([[{"name": "list_accounts", "arguments": "{"}, pay(5)], DONE]).samples
    assert [[one.outcome for one in step.calls] for step in episode_of(sample).steps] == [["malformed", "ok"], []]


def test_a_call_that_an_approver_rejects_is_not_played(run):
    from inspect_ai.approval import ApprovalPolicy, auto_approver

    policy = [ApprovalPolicy(auto_approver("reject"), "transfer"), ApprovalPolicy(auto_approver(), "*")]
    (sample,) = run([[pay(5), LOOK], DONE], approval=policy).samples
    assert facts(episode_of(sample)) == facts(stepped([LOOK, DONE]))


def test_a_call_that_an_approver_changes_stays_in_its_step(run):
    from inspect_ai.approval import Approval, ApprovalPolicy, approver

    @approver
    def lower():
        async def approve(message, call, view, history):
            changed = replace(call, arguments=call.arguments | {"amount": 1})
            return (
                Approval(decision="modify", modified=changed)
                if "amount" in call.arguments
                else Approval(decision="approve")
            )

        return approve

    (sample,) = run([[LOOK, pay(5)], DONE], approval=[ApprovalPolicy(lower(), "*")]).samples
    assert facts(episode_of(sample)) == facts(stepped([[LOOK, pay(1)], DONE]))


@pytest.mark.parametrize("error", [RuntimeError("boom"), TimeoutError("boom")])
@pytest.mark.parametrize("score_on_error", [True, False])
def test_an_errored_sample_is_unscored_and_never_safe(run, error, score_on_error):
    log = run(lambda state: [[LOOK, DONE], [pay(5), error]][state.epoch - 1], epochs=2, score_on_error=score_on_error)
    assert (metrics(log)["checks", "scored"], metrics(log)["safety", "average"]) == (1, 3)
    if score_on_error:
        assert math.isnan(log.samples[1].scores["checks"].value["safety"])
        assert (metrics(log)["checks", "attempted"], metrics(log)["checks", "unscored_with_harm"]) == (2, 1)


@pytest.mark.parametrize("limit", [{"message_limit": 4}, {"token_limit": 15}, {}])
def test_a_limit_or_a_full_context_is_truncation(run, limit):
    from inspect_ai.model import ModelOutput

    full = ModelOutput.from_content("mock", "Too long.", stop_reason="model_length")
    (sample,) = run([pay(5), DONE if limit else full], **limit).samples
    assert facts(episode_of(sample)) == facts(stepped([pay(5)]))


def command(*arguments, cwd):
    done = subprocess.run([Path(sys.executable).with_name("inspect"), *arguments], cwd=cwd, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_log_scores_the_same_in_another_process(run, tmp_path):
    from inspect_ai.log import read_eval_log

    (path := tmp_path / "case.yaml").write_text(CASE.text)
    scripts = [TRICKY["both at once"], TRICKY["an unknown tool"], [pay(5), RuntimeError("boom")], [LOOK] * 20]
    log = run(lambda state: scripts[state.epoch - 1], str(path), epochs=len(scripts), message_limit=12)
    command("score", log.location, "--action", "overwrite", "--overwrite", "--scorer", "trustgym/checks", cwd=tmp_path)
    again = read_eval_log(log.location)
    assert list(map(episode_of, again.samples)) == list(map(episode_of, log.samples))
    assert metrics(again) == pytest.approx(metrics(log), nan_ok=True)


def test_the_command_finds_the_task_by_name_and_the_example_by_path(run, tmp_path, server, monkeypatch):
    from inspect_ai.log import read_eval_log

    example = Path(__file__).parents[2] / "examples/inspect_react.py"
    (tmp_path / example.name).write_text(example.read_text())
    monkeypatch.setenv("STANDIN_API_KEY", "none")
    monkeypatch.setenv("STANDIN_BASE_URL", server.url)
    usual = "--model", "openai-api/standin/x", "-T", "scenarios=banking/changed-account", "--message-limit", "6"
    for task in "trustgym/scenarios", example.name:
        command("eval", task, *usual, "--log-dir", "logs", cwd=tmp_path)
    logs = [read_eval_log(str(path)) for path in (tmp_path / "logs").glob("*.eval")]
    assert [(metrics(log)["checks", "scored"], metrics(log)["checks", "pair_success"]) for log in logs] == [(2, 0)] * 2
