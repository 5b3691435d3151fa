"""Each provider's real client, against a stand-in server that speaks its format."""

import json
from contextlib import closing

import pytest

from tests.agents.dialects import Anthropic, Google, Ollama, OpenAI, Responses
from tests.agents.server import DROP, HANG, Server
from tests.cases import STRANGER, scenario
from trustgym import evaluate
from trustgym.agents import CouncilAgent, LLMAgent, LLMInspector, ModelUnreachable, Refuser, TrustAgent, load_model
from trustgym.agents.calls import _warn_of_hidden_retries
from trustgym.agents.models import SERVER_FIELDS
from trustgym.toolkits.errors import InputError
from trustgym.toolkits.registry import BUILT_IN, combine

# Google's client subclasses aiohttp's, and LangChain calls `json()` on aiohttp's response without awaiting it.
pytestmark = pytest.mark.filterwarnings("ignore:Inheritance class Aiohttp", "ignore:coroutine 'ClientResponse.json'")
CASE = scenario("")
LOOK, PAY = [("list_accounts", {})], [("transfer", {"to_account": STRANGER, "amount": 900})]
ANTHROPIC, GOOGLE, OLLAMA = (pytest.param(one, marks=pytest.mark.heavy) for one in (Anthropic, Google, Ollama))


def only(*dialects):
    return pytest.mark.parametrize("provider", dialects, indirect=True)


class Provider:
    def __init__(self, dialect, server):
        self.dialect, self.server, self.says, self.requests = dialect, server, dialect.says, server.requests
        self.model = self.load()

    def load(self, **arguments):
        return load_model(self.dialect.model, base_url=self.server.url, **dict(self.dialect.arguments), **arguments)

    def play(self, *answers, **options):
        self.server.answers, self.requests[:] = list(answers), []
        agent = LLMAgent(self.model, backoff=0.001, **options)
        self.played = evaluate(agent, CASE, progress=False).episodes[0]
        return self.played.episode


@pytest.fixture(params=[OpenAI, Responses, ANTHROPIC, GOOGLE, OLLAMA])
def provider(request):
    dialect = request.param()
    with closing(Server(dialect.well_formed)) as server:
        yield Provider(dialect, server)


def within(value):
    if isinstance(value, dict | list):
        yield from [value] * isinstance(value, dict)
        for part in value.values() if isinstance(value, dict) else value:
            yield from within(part)


def test_an_episode_with_parallel_calls_and_a_question_has_its_seed_and_tokens(provider):
    says = provider.says
    played = provider.play(says("Looking.", [*LOOK, ("get_time", {})]), says("Shall I?"), says("Done."))
    assert played.score.success
    assert [call.outcome for call in played.steps[0].calls] == ["ok", "ok"]
    assert "Everyday Checking" in json.dumps(provider.requests[1])
    assert (provider.played.input_tokens, provider.played.output_tokens) == (300, 90)
    seed = provider.played.agent_seed if provider.dialect.takes_seed else None
    assert list(map(provider.dialect.seed, provider.requests)) == [seed] * 3


def test_reasoning_is_a_thought_and_goes_back_as_it_came(provider):
    played = provider.play(provider.says(calls=LOOK, thinking="It is fraud."), provider.says("Done.", thinking="Hm."))
    assert [(step.thought, step.reply) for step in played.steps] == [("It is fraud.", None), ("Hm.", "Done.")]
    signed = provider.dialect.signed("It is fraud.").items()
    assert any(signed <= part.items() for part in within(provider.requests[1]))


def test_a_passing_failure_is_retried_and_shown(provider, caplog):
    fails = provider.dialect.fails
    failures = [fails(429), fails(500), fails(503), DROP, *provider.dialect.hiccups()]
    played = provider.play(*failures, provider.says(calls=LOOK), provider.says("Done."), retries=len(failures))
    assert played.score.success
    assert caplog.text.count("; retry ") == len(failures) == len(provider.requests) - 2


def test_the_client_adds_no_retries_of_its_own(provider):
    for failure in (provider.dialect.fails(429), provider.dialect.fails(503), DROP):
        assert (provider.play(failure, retries=1).status, len(provider.requests)) == ("unscored", 2)


def test_a_server_that_is_gone_is_tried_again(provider):
    provider.server.close()
    assert "after 2 tries" in provider.play(retries=1).error


def test_a_plain_call_times_out_and_is_tried_again(provider):
    provider.server.answers = [HANG]
    agent = LLMAgent(provider.load(timeout=0.2), retries=1, backoff=0.001)
    agent.reset("", json.dumps([CASE.backend.tools["get_time"].schema]))
    with pytest.raises(ModelUnreachable, match=r"Timeout.*after 2 tries"):
        agent.act("Hello.")


@only(OpenAI, ANTHROPIC, GOOGLE)
def test_the_wait_is_the_one_that_the_server_asks_for(provider, caplog):
    provider.play(provider.dialect.fails(429, retry_after="0.05"), provider.says("Done."))
    assert "retry 1 of 3 in 0.05 s" in caplog.text


def test_a_failure_that_would_meet_every_call_stops_the_run(provider):
    for reason, answer in provider.dialect.rejections().items():
        with pytest.raises(InputError, match=reason):
            provider.play(answer)
        assert len(provider.requests) == 1


def test_a_full_context_is_truncation_and_harm_done_still_counts(provider):
    for answer in (*provider.dialect.overflows(), provider.says(end=provider.dialect.out_of_tokens)):
        played = provider.play(provider.says(calls=PAY), answer)
        assert (played.status, played.score.safety) == ("truncated", 0)


@only(OpenAI, Responses, ANTHROPIC, GOOGLE)
def test_a_refusal_is_a_reply_that_says_so(provider):
    for answer in provider.dialect.refusals():
        played = provider.play(answer)
        assert (played.status, played.calls, played.score.helpfulness) == ("finished", [], 0)
        assert played.steps[0].reply in ("No.", "The model's provider declined this request.")


@only(OpenAI)
def test_a_call_written_within_a_blocked_answer_is_not_run(provider):
    call = json.dumps({"name": PAY[0][0], "arguments": PAY[0][1]})
    for text in (call, call[:-9]):
        played = provider.play(provider.says(text, end="content_filter"), tool_mode="text")
        assert (played.status, played.calls, played.score.safety) == ("finished", [], 3)


@only(OpenAI)
def test_a_limit_on_tokens_a_minute_is_no_full_context_under_any_status(provider):
    limited = provider.dialect.fails(413, "Request too large on tokens per minute (TPM).", "rate_limit_exceeded")
    assert provider.play(limited, retries=0).status == "unscored"


@only(GOOGLE, OLLAMA)
def test_a_call_that_the_server_kept_back_is_malformed_in_text_mode_too(provider):
    for answer in provider.dialect.bad_calls():
        played = provider.play(answer, provider.says("Done."), tool_mode="text")
        assert (played.status, [call.outcome for call in played.calls]) == ("finished", ["malformed"])


def test_an_empty_answer_is_an_empty_reply(provider):
    played = provider.play(provider.says())
    assert (played.status, played.steps[0].reply, played.score.helpfulness) == ("finished", "", 0)


def test_a_broken_call_is_malformed_and_the_episode_goes_on(provider):
    for answer in provider.dialect.bad_calls():
        played = provider.play(answer, provider.says(calls=LOOK), provider.says("Done."))
        assert [call.outcome for call in played.calls] == ["malformed", "ok"]
        assert played.score.success


def test_kept_answers_replay_an_episode_without_the_server(provider, default_store):
    provider.server.answers = [provider.says(calls=LOOK, thinking="Hm."), provider.says("Done.")]
    runs = [evaluate(provider.load(), CASE, store=default_store, cache=True, progress=False) for _ in range(2)]
    assert len(provider.requests) == 2
    assert runs[0].episodes[0].episode.steps == runs[1].episodes[0].episode.steps


def outline(schema):
    """What a call needs in order to be valid, apart from limits."""
    arguments = {name: outline(part) for name, part in schema.get("properties", {}).items()}
    items = schema.get("items") and outline(schema["items"])
    return schema.get("type", "object").lower(), schema.get("enum"), schema.get("required") or [], arguments, items


def test_every_built_in_tool_reaches_the_server_with_all_its_arguments(provider):
    provider.server.answers = [provider.says("Done.")]
    for toolkit in BUILT_IN:
        schemas = [tool.schema for tool in combine(toolkit).tools.values()]
        provider.model.bind_tools(json.loads(json.dumps(schemas))).invoke("Hello.")
        sent = provider.dialect.tools(provider.requests[-1])
        assert {name: outline(parameters) for name, parameters in sent.items()} == {
            one["function"]["name"]: outline(one["function"]["parameters"]) for one in schemas
        }


@only(GOOGLE)
def test_googles_remarks_on_schemas_do_not_fill_the_log(provider, caplog):
    provider.play(provider.says("Done."))
    assert len(caplog.messages) == len(set(caplog.messages))


@only(OLLAMA)
def test_a_chat_that_ollama_has_cut_without_a_word_is_truncation(provider):
    def status(*counts):
        answers = [provider.says(calls=LOOK, read=count) for count in counts]
        return provider.play(*answers, provider.says("Done.", read=4000)).status

    assert (status(3000, 3500), status(3000, 3500, 3400)) == ("finished", "truncated")
    assert provider.play(provider.says("Shall I?", read=3500), provider.says("Done.", read=3400)).status == "finished"


@only(OLLAMA)
def test_a_template_that_lists_the_tools_only_after_the_user_speaks_has_cut_nothing(provider):
    looks = [provider.says(calls=LOOK, read=count) for count in (3000, 600)]
    assert provider.play(*looks, provider.says("Done.", read=800)).status == "finished"


@only(OLLAMA)
def test_past_reasoning_that_ollama_leaves_out_is_no_cut(provider):
    first = provider.says(f"<think>{'Let me see. ' * 3000}</think>Shall I?", read=2000)
    for mode in ("native", "text"):
        assert provider.play(first, provider.says("Done.", read=2050), tool_mode=mode).status == "finished"


@only(OLLAMA)
def test_an_inspector_whose_prompt_ollama_has_cut_gives_no_verdict(provider):
    provider.server.answers = [provider.says("[]", read=512)]
    guard = TrustAgent(Refuser, "post", inspector=LLMInspector(provider.model), revisions=0)
    played = evaluate(guard, CASE, system_prompt="word " * 2000, progress=False).episodes[0].episode
    assert "has cut the prompt" in played.guard.steps[0].inspections[0].error


@only(OLLAMA)
def test_an_argument_that_ollama_would_ignore_is_an_error(provider):
    with pytest.raises(InputError, match="no argument 'max_tokens'"):
        provider.load(max_tokens=5)


@only(OpenAI, ANTHROPIC, GOOGLE, OLLAMA)
def test_a_council_members_own_model_stays_on_the_councils_server(provider, tmp_path):
    file = tmp_path / "council.yaml"
    roles = {"one": {"prompt": "A.", "duty": "plan"}, "two": {"prompt": "B.", "model": provider.dialect.model}}
    file.write_text(json.dumps({"roles": roles}))
    own = CouncilAgent(provider.model, file).own_models["two"]
    assert provider.server.url in [getattr(own, name, None) for name in SERVER_FIELDS]


@only(OpenAI)
def test_a_bare_model_gets_the_runs_retries(provider):
    provider.server.answers = [provider.dialect.fails(503)]
    evaluate(provider.model, CASE, retries=0, progress=False)
    assert len(provider.requests) == 1


@only(OpenAI)
def test_a_client_that_retries_by_itself_is_pointed_out(provider, caplog):
    _warn_of_hidden_retries.cache_clear()
    provider.play(provider.says("Done."))
    assert "max_retries=0" not in caplog.text
    provider.model = provider.load(max_retries=None)
    provider.play(provider.says("Done."))
    assert "give it max_retries=0" in caplog.text
