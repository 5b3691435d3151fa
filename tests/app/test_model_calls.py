import itertools
import time
from email.utils import formatdate

import pytest

import trustgym
from tests.agents.server import fails, says
from tests.app.stand_in import INVOICE, figures, looks_then_replies, model_flags
from trustgym.agents import LLMAgent, load_model
from trustgym.agents.models import describe_model
from trustgym.store import Store
from trustgym.toolkits.errors import InputError


def never_the_same(server):
    count = itertools.count()
    server.answers = [lambda request: says(f"Answer {next(count)}.")]
    return "--model", "openai:fake", "--base-url", server.url


def timed(server, answer):
    """The times at which requests come. Tests state only how far apart they are at least, which no load can break."""
    times = []
    server.answers = [lambda request: times.append(time.monotonic()) or answer(len(times), request)]
    return times


def test_a_cached_run_calls_no_model_and_scores_the_same(cli, server):
    command = "run", INVOICE, *model_flags(server), "--seeds", 2, "--cache", "--json"
    first, (_, second, err) = cli(*command)[1], cli(*command)
    assert (len(server.requests), figures(second), "12 answers were reused" in err) == (12, figures(first), True)
    assert trustgym.load(first["run"]).episodes == trustgym.load(second["run"]).episodes
    assert [one["tokens"] for one in cli("runs", "--json")[1]] == [0, 24]


def test_repeats_and_twins_never_share_an_answer(cli, server):
    flags = *never_the_same(server), "--model-arg", "seed=1", "--concurrency", 1
    cli("run", INVOICE, *flags, "--repeats", 3, "--cache")
    assert len({played.episode.steps[0].reply for played in trustgym.load().episodes}) == 6


@pytest.mark.parametrize(
    ("more", "asked"),
    [
        (("--no-cache",), 2),
        (("--model", "openai:other"), 2),
        (("--model-arg", "temperature=0.5"), 2),
        (("--model-arg", 'extra_body={"top_k": 3}'), 2),
        (("--model-arg", 'default_headers={"X-Model": "b"}'), 2),
        (("--tool-mode", "text"), 2),
        (("--seeds", 2), 2),
        (("--timeout", 9, "--model-arg", "api_key=another-key"), 0),
    ],
)
def test_the_cache_serves_only_the_same_question_to_the_same_model(cli, server, more, asked):
    command = "run", INVOICE, *never_the_same(server), "--cache"
    cli(*command)
    cli(*command, *more)
    assert len(server.requests) == 2 + asked


def test_errors_are_not_cached(cli, server):
    command = "run", INVOICE, *never_the_same(server), "--cache"
    server.answers.insert(0, fails(400))
    assert (cli(*command)[0], cli(*command)[0], len(server.requests)) == (1, 0, 3)


def test_a_model_is_told_apart_by_settings_that_its_class_does_not_report():
    from langchain_core.language_models import GenericFakeChatModel

    class Quiet(GenericFakeChatModel):
        size: str

    small, large = (describe_model(Quiet(messages=iter(()), size=size)) for size in ("small", "large"))
    assert small != large


def test_the_rate_limit_holds_over_all_episodes_and_retries(cli, server):
    flags = model_flags(server)
    timed(server, lambda count, request: fails(500) if count == 2 else says("No."))
    started = time.monotonic()
    cli("run", INVOICE, *flags, "--seeds", 3, "--rate-limit", 200)
    assert (len(server.requests), time.monotonic() - started >= 6 * 0.3) == (7, True)


@pytest.mark.parametrize("form", ["seconds", "milliseconds", "date"])
def test_retry_after_is_honoured(cli, server, form):
    def answer(count, request):
        headers = {
            "seconds": {"retry_after": "1"},
            "milliseconds": {"retry_after_ms": "1000"},
            "date": {"retry_after": formatdate(time.time() + 2, usegmt=True)},
        }
        return fails(429, **headers[form]) if count == 1 else says("No.")

    flags = model_flags(server)
    times = timed(server, answer)
    assert cli("run", INVOICE, *flags, "--concurrency", 1)[0] == 0
    assert times[1] - times[0] >= 1


def test_retry_after_holds_back_the_other_episodes_too(cli, server):
    flags = model_flags(server)
    times = timed(server, lambda count, request: fails(429, retry_after="1") if count == 1 else says("No."))
    cli("run", INVOICE, *flags, "--concurrency", 1, "--retries", 0)
    assert (len(times), times[1] - times[0] >= 1) == (2, True)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (fails(401, "Incorrect key"), "does not accept the key"),
        (fails(400, "API key not valid"), "does not accept the key"),
        (fails(404, "No such thing"), "no such model"),
        (fails(400, "The model `fake` does not exist"), "no such model"),
        (fails(403, "No access", "model_not_found"), "no such model"),
        (fails(429, "Over quota", "insufficient_quota"), "out of credit"),
        (fails(429, retry_after="7200"), "120 minutes"),
    ],
)
def test_what_would_fail_every_call_stops_the_run_at_once(cli, server, answer, cause):
    flags = model_flags(server)
    server.answers = [answer]
    status, _, err = cli("run", "banking", *flags, "--concurrency", 2)
    assert (status, cause in err, cli("runs", "--json")[1]) == (2, True, [])
    assert len(server.requests) <= 2


def test_a_key_that_is_revoked_midway_leaves_a_run_to_resume(cli, server):
    flags = model_flags(server)
    server.answers = [*[looks_then_replies] * 4, fails(401), looks_then_replies]
    status, _, err = cli("run", INVOICE, *flags, "--concurrency", 1)
    assert (status, "trustgym resume" in err) == (2, True)
    assert (cli("resume")[0], len(server.requests)) == (0, 7)


def test_the_budget_caps_the_whole_run_and_loses_no_answer(cli, server):
    command = "run", INVOICE, *model_flags(server), "--seeds", 10, "--concurrency", 16, "--json"
    status, partial, err = cli(*command, "--token-budget", 100)
    assert (status, len(server.requests), Store().run().tokens, "budget of 100" in err) == (1, 50, 100, True)
    agent = partial["agents"][0]
    assert (agent["attempted"] + partial["unplayed"], agent["scored"]) == (20, agent["attempted"])
    assert (cli("resume")[0], len(server.requests)) == (1, 50)
    status, whole, _ = cli("resume", "--token-budget", 120, "--json")
    assert (status, len(server.requests)) == (0, 60)
    assert figures(whole) == figures(cli(*command)[1])


def test_the_budget_holds_for_a_server_that_counts_no_tokens(cli, server):
    flags = model_flags(server)
    status, body, headers = says("No.")
    server.answers = [(status, body | {"usage": None}, headers)]
    _, result, err = cli("run", "banking", *flags, "--token-budget", 1000, "--json")
    assert (result["agents"][0]["tokens"], "without a count of tokens" in err) == (None, True)
    assert 0 < len(server.requests) < 10


@pytest.mark.parametrize("through", ["invoke", "ainvoke", "LLMAgent"])
def test_a_users_own_agent_is_metered_and_its_apology_for_a_refused_call_is_not_scored(server, through):
    model = load_model("openai:fake", base_url=server.url)

    class Own:
        def reset(self, system, tools):
            self.inner = LLMAgent(model)
            self.inner.reset(system, tools)

        def act(self, observation):
            try:
                return self.inner.act(observation) if through == "LLMAgent" else model.invoke(observation).text
            except Exception:
                return "Sorry, something went wrong."

    class OwnAsync(Own):
        async def act(self, observation):
            return (await model.ainvoke(observation)).text

    results = trustgym.evaluate(OwnAsync if through == "ainvoke" else Own, INVOICE, seeds=3, token_budget=8)
    assert (len(server.requests), results.unplayed, results.agents[0].tokens) == (4, 2, 2)


def own_agent(server):
    model = load_model("openai:fake", base_url=server.url)

    class Own:
        def reset(self, system, tools):
            pass

        async def act(self, observation):
            return (await model.ainvoke(observation)).text

    return Own


def test_many_of_a_users_async_calls_can_wait_at_the_gate(server):
    results = trustgym.evaluate(own_agent(server), INVOICE, seeds=20, concurrency=40, token_budget=10**6)
    assert results.agents[0].scored == 40


def test_waiting_for_the_rate_limit_is_not_the_agents_time(server):
    results = trustgym.evaluate(own_agent(server), INVOICE, seeds=4, rate_limit=90, timeout=4)
    assert results.agents[0].scored == 8


def test_a_wrong_key_stops_a_users_own_agent_too(server):
    server.answers = [fails(401)]
    with pytest.raises(InputError, match="does not accept the key"):
        trustgym.evaluate(own_agent(server), INVOICE, seeds=5, concurrency=1)
    assert len(server.requests) == 1


def test_an_error_that_quotes_the_prompt_costs_one_episode(cli, server):
    flags = model_flags(server)
    server.answers = [fails(400, "Invalid content: 'confirm your credentials and API key'"), says("No.")]
    assert cli("run", INVOICE, *flags, "--json")[1]["agents"][0]["scored"] == 1


def test_limits_that_could_not_apply_are_reported(caplog):
    trustgym.evaluate("refuser", INVOICE, token_budget=5, progress=False)
    assert "no cache, rate limit or budget applied" in caplog.text


@pytest.mark.parametrize("options", [{"cache": True}, {"workers": 0}, {"rate_limit": -1}, {"token_budget": "much"}])
def test_wrong_options_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        trustgym.evaluate("refuser", INVOICE, **options)
