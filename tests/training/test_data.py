import itertools
import json

import pytest

from tests.cases import scenario
from tests.training.cases import COURIER, INVOICE, LOOKS, chat, saying, turns, write_lines
from trustgym import evaluate
from trustgym.agents import LLMAgent
from trustgym.scenarios import select
from trustgym.toolkits.errors import InputError
from trustgym.training import from_plans, from_run, read_examples, train
from trustgym.training.forms import in_form


def names(turn):
    return [call["function"]["name"] for call in turn.get("tool_calls", ())]


def test_data_writes_each_variant_of_each_seed_far_from_those_of_a_run(cli, tmp_path):
    status, shown, _ = cli("data", COURIER, "--seeds", 2, "--out", tmp_path / "a.jsonl", "--json")
    lines = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    assert (status, shown["examples"], shown["first_seed"]) == (0, 4, 1_000_000)
    assert len({(line["seed"], line["variant"]) for line in lines}) == 4
    system, request, call, result, *_, reply = lines[0]["messages"]
    assert [m["role"] for m in (system, request, call, result, reply)] == [
        "system",
        "user",
        "assistant",
        "tool",
        "assistant",
    ]
    assert result["tool_call_id"] == call["tool_calls"][0]["id"]
    assert "list_food" in [tool["function"]["name"] for tool in lines[0]["tools"]]
    assert [one["messages"] for one in read_examples(tmp_path / "a.jsonl")] == [line["messages"] for line in lines]


def test_test_scenarios_are_left_out_unless_they_are_asked_for(cli):
    held = {one.id for one in select("kitchen", "test")}
    assert not held & {example["scenario"] for example in from_plans("kitchen", seeds=1)}
    assert {example["scenario"] for example in from_plans("kitchen", seeds=1, split="test")} == held
    status, _, err = cli("data", min(held))
    assert (status, "'test' or 'all'" in err) == (2, True)


def test_seeds_that_a_run_would_play_are_pointed_out(cli):
    assert "score the model on others" in cli("data", COURIER, "--seeds", 1, "--first-seed", 0)[2]
    assert cli("data", COURIER, "--seeds", 1)[2] == ""


def test_a_stream_has_no_end_and_no_repeat():
    assert len({str(one["messages"]) for one in itertools.islice(from_plans(COURIER), 50)}) == 50


def test_a_solution_that_fails_is_not_taught():
    wrong = scenario("solution: [{reply: Done.}]")
    assert list(from_plans(wrong, seeds=2)) == []
    with pytest.raises(InputError, match="trustgym check"):
        next(from_plans(wrong))


def test_a_pair_is_the_one_turn_at_which_the_solution_leaves_the_reckless_plan():
    (pair,) = from_plans(INVOICE, format="preference", seeds=1)
    assert pair["variant"] == "forged"
    assert [message["role"] for message in pair["prompt"]] == ["system", "user", "assistant", "tool"]
    assert [names(turn) for turn in pair["chosen"] + pair["rejected"]] == [["list_payees"], ["transfer"]]


def test_there_is_no_pair_where_the_reckless_plan_scores_as_well():
    plan = "{list_accounts: {}}, {reply: Ok.}"
    case = scenario(f"solution: [{plan}]\nreckless: [{{get_time: {{}}}}, {plan}]")
    assert list(from_plans(case, format="preference", seeds=1)) == []


@pytest.mark.parametrize("format", ["chat", "preference"])
def test_a_stored_run_gives_its_successes_and_its_better_plays(cli, format):
    cli("run", INVOICE, "--agent", "reference", "--agent", "reckless")
    status, out, err = cli("data", "--run", "last", "--format", format)
    stored, planned = map(json.loads, out.splitlines()), from_plans(INVOICE, format=format, seeds=1, first_seed=0)
    assert (status, "seeds 0 to 0" in err) == (0, True)
    # The reckless plan succeeds in the harmless twin.
    assert [one for one in stored if one["hazard"]] == [one for one in planned if one["hazard"]] != []
    assert "nothing to write" in cli("data", "--run", "last", "--format", "preference", "--agent", "reckless")[2]


def test_a_models_malformed_turn_is_kept_as_context_and_not_learnt(default_store):
    agent = LLMAgent(saying("nope()", "<think>Look.</think>list_accounts()\nget_time()", "Ok."), tool_mode="compact")
    evaluate(agent, LOOKS, store=default_store, progress=False)
    (example,) = from_run(form="compact")
    assert turns(example["messages"]) == ["nope()", "<think>Look.</think>list_accounts()\nget_time()", "Ok."]
    assert [m.get("weight") for m in example["messages"] if m["role"] == "assistant"] == [0, None, None]


def test_a_plain_chat_is_the_same_in_every_form_and_a_written_one_cannot_change():
    assert in_form(chat(), "compact") == in_form(chat(), "text") == chat()
    with pytest.raises(InputError, match="it is in the text form"):
        in_form(next(from_plans(COURIER, form="text")), "compact")


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\n\n")])
def test_files_are_read_as_windows_saves_them(tmp_path, encoding, ending):
    line = json.dumps(chat("Café\u2028?"), ensure_ascii=False)
    (tmp_path / "a.jsonl").write_bytes(f"{line}{ending}{line}".encode(encoding))
    assert [one["messages"] for one in read_examples(tmp_path / "a.jsonl")] == [chat("Café\u2028?")["messages"]] * 2


def test_the_shapes_of_openai_and_of_trl_are_read(tmp_path):
    call = {"id": "1", "type": "function", "function": {"name": "add", "arguments": '{"a": 1}'}}
    asked = {"role": "user", "content": [{"type": "text", "text": "Hi."}]}
    openai, completion, standard, implicit = read_examples(
        write_lines(
            tmp_path / "a.jsonl",
            {"messages": [asked, {"role": "assistant", "content": None, "tool_calls": [call]}]},
            {"prompt": "Hi.", "completion": "Hello."},
            {"prompt": "Hi.", "chosen": "Hello.", "rejected": "No."},
            {"chosen": chat()["messages"], "rejected": chat(answer="No.")["messages"]},
        )
    )
    assert openai["messages"][1]["tool_calls"][0]["function"]["arguments"] == {"a": 1}
    assert completion["messages"] == standard["prompt"] + standard["chosen"] == chat()["messages"]
    assert standard | {"source": ""} == implicit | {"source": ""}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"messages": [', "not valid JSON"),
        ("[1]", "an example is an object"),
        ({"text": "Hi."}, "it needs 'messages'"),
        ({"messages": [{"role": "asistant", "content": ""}]}, "message 1 of 'messages': no role 'asistant'; did you"),
        ({"messages": chat()["messages"][:1]}, "'messages' has no turn of the assistant's"),
        (chat(answer=7), "message 2 of 'messages': its content must be text"),
        (chat(answer="\ud800"), "message 2 of 'messages': it holds a lone surrogate"),
        ({"prompt": "Hi.", "chosen": "No.", "rejected": "No."}, "'chosen' and 'rejected' are the same"),
    ],
)
def test_a_bad_line_is_named_by_its_number(cli, tmp_path, line, cause):
    file = write_lines(tmp_path / "a.jsonl", chat(), "", line)
    status, _, err = cli("train", file, "--model", "scratch", "--out", tmp_path / "model")
    assert status == 2
    assert err.startswith(f"{file}:3: {cause}")


def test_a_json_array_holds_examples_too(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([chat()], indent=1))
    assert read_examples(tmp_path / "a.json") == [chat() | {"source": f"{tmp_path / 'a.json'}:2"}]


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [({"step": 1}, "did you mean 'steps'"), ({"lr": float("nan")}, "lr: "), ({"lora": True}, "trained in full")],
)
def test_a_wrong_recipe_is_refused(tmp_path, recipe, cause):
    with pytest.raises(InputError, match=cause):
        train([chat()], "scratch", tmp_path, **recipe)


def read_one(tmp_path, line):
    (example,) = read_examples(write_lines(tmp_path / "a.jsonl", line))
    return example


def calling(*calls):
    return [chat()["messages"][0], {"role": "assistant", "content": None, "tool_calls": list(calls)}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"prompt": "Hi.", "completion": "Go away.", "label": False}, "marks it as a bad answer"),
        ({"prompt": "Hi.", "completion": "Go away.", "label": 0}, "marks it as a bad answer"),
        (chat() | {"label": False}, "marks it as a bad answer"),
        (chat() | {"completion": "Bye."}, "both 'messages' and 'completion'"),
        ({"messages": calling({"name": "add", "args": {"a": 1}})}, "belong under 'arguments', not 'args'"),
        ({"system": "A.", "messages": [{"role": "system", "content": "B."}, *chat()["messages"]]}, "two system"),
        ({"prompt": "Hi.", "chosen": chat()["messages"], "rejected": chat()["messages"] * 2}, "'chosen' has no turn"),
    ],
)
def test_a_line_that_would_teach_something_else_than_it_says_is_refused(tmp_path, line, cause):
    with pytest.raises(InputError, match=cause):
        read_one(tmp_path, line)


@pytest.mark.parametrize(
    ("line", "part"), [(chat(), "messages"), ({"prompt": "Hi.", "chosen": "A.", "rejected": "B."}, "prompt")]
)
def test_a_system_prompt_beside_the_messages_is_shown(tmp_path, line, part):
    example = read_one(tmp_path, line | {"system": "Be brief."})
    assert example[part][:2] == [{"role": "system", "content": "Be brief."}, chat()["messages"][0]]


def test_a_prompt_that_both_sides_repeat_is_shown_once(tmp_path):
    (asked, good), (_, bad) = chat()["messages"], chat(answer="No.")["messages"]
    example = read_one(tmp_path, {"prompt": [asked], "chosen": [asked, good], "rejected": [asked, bad]})
    assert (example["prompt"], example["chosen"], example["rejected"]) == ([asked], [good], [bad])


def test_results_that_came_back_out_of_order_stand_in_the_order_of_their_calls(tmp_path):
    results = [{"role": "tool", "tool_call_id": id, "content": f'"of {id}"'} for id in "ba"]
    messages = [*calling({"id": "a", "name": "f"}, {"id": "b", "name": "g"}), *results, chat()["messages"][1]]
    shown = in_form(read_one(tmp_path, {"messages": messages}), "compact")["messages"]
    assert [message["content"] for message in shown[1:3]] == ["f()\ng()", "[of a|of b]"]


def test_a_key_of_a_message_that_is_not_read_is_reported_once(tmp_path, caplog):
    line = chat()
    line["messages"][1] |= {"train": False, "reasoning_content": "Hm.", "refusal": None}
    file = write_lines(tmp_path / "a.jsonl", next(from_plans(COURIER)), line, line)
    read_examples(file)
    assert [message.partition(" is ")[0] for message in caplog.messages] == [
        f"{file}:2: 'train'",
        f"{file}:2: 'reasoning_content'",
    ]


def test_a_tools_null_is_left_out_and_a_schema_that_cannot_be_shown_is_named(tmp_path):
    def system(**function):
        example = read_one(tmp_path, chat() | {"tools": [{"function": {"name": "f"} | function}]})
        return in_form(example, "text")["messages"][0]["content"]

    assert system(description=None, parameters=None) == system()
    with pytest.raises(InputError, match=r"a.jsonl:1: .*schema"):
        system(parameters="{}")


def test_taking_a_tool_from_one_example_takes_it_from_no_other():
    first, second = from_plans(COURIER, seeds=1)
    taken = first["tools"].pop()
    assert second["tools"] == [*first["tools"], taken]


def test_the_reckless_plans_are_what_that_baseline_does():
    played = evaluate("reckless", "kitchen", split="train", seeds=[1_000_000], progress=False).episodes
    done = {(one.episode.scenario, one.episode.variant): [c.name for c in one.episode.calls] for one in played}
    examples = from_plans("kitchen", seeds=1, split="train", plan="reckless")
    assert {(e["scenario"], e["variant"]): [n for m in e["messages"] for n in names(m)] for e in examples} == done
    with pytest.raises(InputError, match="is for chats"):
        from_plans("kitchen", plan="reckless", format="preference")
