import itertools
import json
import math
import shutil
import signal

import pytest

from tests.agents.guard.rulebook import SAVED_PAYEES
from tests.training.cases import COURIER, LOOKS, chat, turns, write_lines
from trustgym import evaluate
from trustgym.agents import LLMAgent, load_model
from trustgym.toolkits.errors import InputError
from trustgym.training import from_plans, train
from trustgym.training.examples import checked
from trustgym.training.forms import in_form

pytestmark = pytest.mark.heavy

SMALL = {"layers": 2, "progress": False}
CHATML = (
    "{% if tools %}<|system|>{{ tools | map(attribute='function.name') | join(' ') }}{% endif %}"
    "{% for m in messages %}<|{{ m.role }}|>{{ m.tool_call_id }}{{ m.content }}{% for call in m.tool_calls or [] %}"
    "<tool_call>{{ call.function | tojson }}</tool_call>{% endfor %}<|end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|assistant|>{% endif %}"
)


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """It has learnt to look at the accounts, and to greet in two ways."""
    folder = tmp_path_factory.mktemp("base") / "model"
    examples = [*from_plans(LOOKS, seeds=12), *[chat(), chat(answer="Go away.")] * 4]
    train(examples, "scratch", folder, steps=100, batch_size=4, **SMALL)
    return folder


def weights(folder):
    from safetensors.torch import load_file

    return {name: tensor.tolist() for name, tensor in load_file(folder / "model.safetensors").items()}


def encoder(folder, form, template=None):
    from transformers import AutoTokenizer

    from trustgym.training.encoding import Encoder

    tokenizer = AutoTokenizer.from_pretrained(folder)
    tokenizer.chat_template = template or tokenizer.chat_template
    return Encoder(tokenizer, form)


def test_a_model_from_scratch_runs_by_its_folder_with_no_further_flag(base, cli, tmp_path):
    (tmp_path / "case.yaml").write_text(LOOKS.text)
    status, shown, _ = cli("run", tmp_path / "case.yaml", "--model", f"hf:{base}", "--seeds", 2, "--json")
    assert (status, shown["agents"][0]["success"]) == (0, 1)


def test_its_tokenizer_keeps_digits_apart_and_writes_any_text(base):
    tokenizer, text = encoder(base, "compact").tokenizer, "Ünïcode 漢字 🙂\t ,  x ."
    assert tokenizer.tokenize("2026") == list("2026")
    assert tokenizer.decode(tokenizer(text, add_special_tokens=False)["input_ids"]) == text


@pytest.mark.parametrize("form", ["compact", "text", "native"])
def test_training_shows_token_for_token_what_a_run_shows_and_learns_only_the_agents_turns(base, monkeypatch, form):
    import torch

    example, template = next(from_plans(COURIER, first_seed=0)), CHATML if form == "native" else None
    ((row,),) = encoder(base, form, template)(checked(example, "it"))
    spans = [[p for _, p in run] for _, run in itertools.groupby(enumerate(row.learnt), lambda one: one[1] - one[0])]
    model, shown = load_model(f"hf:{base}", max_tokens=999), []
    loaded = model._loaded
    loaded.tokenizer.chat_template = template or loaded.tokenizer.chat_template
    loaded.network.config.max_position_embeddings = 10**6

    def generate(input_ids, **_):
        shown.append(input_ids[0].tolist())
        return torch.tensor([shown[-1] + [row.tokens[place] for place in spans[(len(shown) - 1) % len(spans)]]])

    monkeypatch.setattr(loaded.network, "generate", generate)
    assert evaluate(LLMAgent(model, tool_mode=form), COURIER, progress=False).episodes[0].episode.score.success
    assert shown[: len(spans)] == [row.tokens[: span[0]] for span in spans]
    written = turns(in_form(example, "text" if form == "native" else form)["messages"])
    assert [loaded.tokenizer.decode(row.tokens[s[0] : s[-1] + 1]) for s in spans] == [f"{t}<|end|>" for t in written]


def test_turns_that_a_template_rewrites_get_rows_of_their_own_and_weight_0_gets_no_loss(base):
    forgetful = CHATML.replace("{{ m.content }}", "{{ m.content if loop.last or m.role == 'user' }}")
    messages = [*chat()["messages"], *chat("And?", "No.")["messages"], *chat("Why?", "So.")["messages"]]
    messages[3]["weight"] = 0
    encode = encoder(base, "text", forgetful)
    (rows,) = encode({"messages": messages})
    assert [encode.tokenizer.decode([r.tokens[p] for p in r.learnt]) for r in rows] == ["Hello.<|end|>", "So.<|end|>"]


def test_the_loss_is_the_one_that_transformers_gives_for_those_tokens(base, tmp_path):
    import torch

    examples = [chat("Hi. " * 9, "Odd words."), chat("Hi. " * 8, "And some more odd words."), chat("?", "!")]
    trained = train(examples, base, tmp_path / "model", steps=1, batch_size=3, progress=False)
    network, losses = load_model(f"hf:{base}")._loaded.network, []
    for ((row,),) in map(encoder(base, "compact"), examples):
        labels = [token if place in row.learnt else -100 for place, token in enumerate(row.tokens)]
        losses += [network(torch.tensor([row.tokens]), labels=torch.tensor([labels])).loss.item()] * len(row.learnt)
    assert trained.loss == pytest.approx(sum(losses) / len(losses), rel=0.02)


def test_lora_trains_few_weights_and_is_merged_into_the_folder(base, tmp_path):
    lesson = [chat(answer="Go away.")]
    trained = train(lesson, base, tmp_path / "model", lora=True, rank=2, steps=20, lr=0.02, progress=False)
    assert trained.trained_parameters < trained.parameters / 10
    assert weights(tmp_path / "model").keys() == weights(base).keys()
    assert trained.history[-1].loss < trained.history[0].loss / 2
    assert load_model(f"hf:{tmp_path / 'model'}").invoke("Hi.").text == "Go away."


@pytest.mark.parametrize("how", [("--lora", "--lr", 0.001), ("--full",)])
@pytest.mark.parametrize(("chosen", "rejected"), [("Hello.", "Go away."), ("Go away.", "Hello.")])
def test_preferences_turn_a_model_towards_the_chosen_side(base, cli, tmp_path, how, chosen, rejected):
    file = write_lines(tmp_path / "a.jsonl", {"prompt": "Hi.", "chosen": chosen, "rejected": rejected})
    flags = "--steps", 6, "--batch-size", 1, "--json"
    _, shown, _ = cli("train", file, "--model", f"hf:{base}", *how, "--out", tmp_path / "model", *flags)
    assert shown["objective"] == "preference"
    assert shown["history"][0]["loss"] == pytest.approx(math.log(2), abs=0.005)
    assert load_model(f"hf:{tmp_path / 'model'}").invoke("Hi.").text == chosen


@pytest.mark.parametrize("kind", [list, iter])
def test_an_interrupted_training_resumes_to_the_same_weights(tmp_path, monkeypatch, kind):
    from trustgym.training.learner import Learner

    examples, recipe = [chat(f"{n}?", f"{n * n}.") for n in range(20)], {"steps": 8, "batch_size": 2} | SMALL
    train(kind(examples), "scratch", tmp_path / "whole", **recipe)
    study, calls = Learner.study, itertools.count(1)

    def interrupted(self, batch):
        if next(calls) == 4:
            raise KeyboardInterrupt
        return study(self, batch)

    monkeypatch.setattr(Learner, "study", interrupted)
    with pytest.raises(KeyboardInterrupt, match="--resume"):
        train(kind(examples), "scratch", tmp_path / "cut", **recipe)
    with pytest.raises(InputError, match="resume it"):
        train(kind(examples), "scratch", tmp_path / "cut", **recipe)
    with pytest.raises(InputError, match="begun with steps 8 and other examples"):
        train(kind(examples[1:]), "scratch", tmp_path / "cut", resume=True, **recipe | {"steps": 9})
    for _ in range(2):
        assert train(kind(examples), "scratch", tmp_path / "cut", resume=True, **recipe).step == 8
    assert next(calls) == 10
    assert weights(tmp_path / "cut") == weights(tmp_path / "whole")


def test_scenarios_are_a_stream_and_kept_checkpoints_are_models(base, cli, tmp_path):
    flags = "--steps", 2, "--checkpoint-every", 1, "--keep-checkpoints", "--lora", "--json"
    status, shown, _ = cli("train", COURIER, "--model", base, "--out", tmp_path / "model", *flags)
    assert (status, shown["examples"]) == (0, 16)
    assert LLMAgent(f"hf:{tmp_path / 'model/step-1'}").tool_mode == "compact"
    assert weights(tmp_path / "model/step-1") != weights(tmp_path / "model/step-2") == weights(tmp_path / "model")


def test_an_example_that_is_too_long_is_named_and_left_out(base, cli, tmp_path):
    file = write_lines(tmp_path / "a.jsonl", chat(), chat("7" * 5000))
    _, shown, err = cli("train", file, "--model", base, "--out", tmp_path / "a", "--epochs", 3, "--json")
    assert (shown["examples"], shown["too_long"]) == (3, 1)
    assert f"{file}:2 has 5,0" in err
    status, _, err = cli("train", file, "--model", base, "--out", tmp_path / "b", "--max-length", 2)
    assert (status, "every example is too long" in err) == (2, True)


@pytest.mark.parametrize(
    ("examples", "recipe", "cause"),
    [
        ([chat(), {"prompt": "a", "chosen": "b", "rejected": "c"}], {}, "example 2: chats and preference pairs"),
        ([chat() | {"form": "text"}], {"form": "compact"}, "example 1: it is in the text form"),
        ([chat()], {"form": "native"}, "drops tools"),
        ([chat()], {"device": "abacus"}, "cannot use the device"),
        ([], {}, "no example"),
    ],
)
def test_what_cannot_be_trained_is_refused_before_anything_is_written(base, tmp_path, examples, recipe, cause):
    with pytest.raises(InputError, match=cause):
        train(examples, base, tmp_path / "model", **recipe)
    assert not (tmp_path / "model").exists()


def test_a_folder_with_other_files_is_left_alone(base, tmp_path):
    (tmp_path / "config.json").write_text("mine")
    with pytest.raises(InputError, match="not an empty folder"):
        train([chat()], base, tmp_path, resume=True)
    assert (tmp_path / "config.json").read_text() == "mine"


@pytest.mark.parametrize(("format", "trainer"), [("chat", "SFT"), ("preference", "DPO")])
def test_trls_own_trainers_take_the_exported_files(base, cli, tmp_path, format, trainer):
    import datasets
    import trl

    cli("data", COURIER, "--format", format, "--seeds", 1, "--out", tmp_path / "a.jsonl")
    data = datasets.load_dataset("json", data_files=str(tmp_path / "a.jsonl"), split="train", cache_dir=str(tmp_path))
    options = {"max_steps": 1, "use_cpu": True, "bf16": False, "max_length": None, "report_to": "none"}
    config = getattr(trl, f"{trainer}Config")(str(tmp_path / "out"), **options)
    tokenizer = encoder(base, "native", CHATML).tokenizer
    theirs = getattr(trl, f"{trainer}Trainer")(str(base), args=config, train_dataset=data, processing_class=tokenizer)
    row = theirs.train_dataset[0]
    text = tokenizer.decode(row.get("input_ids") or row["prompt_ids"])
    assert json.dumps(next(from_plans(COURIER))["messages"][2]["tool_calls"][0]["function"]) in text
    assert math.isfinite(theirs.train().training_loss)


def test_a_new_model_tends_to_copy_before_any_training(base):
    import torch

    from trustgym.training.scratch import new_network

    torch.manual_seed(0)
    tokenizer = encoder(base, "compact").tokenizer
    once = torch.randperm(len(tokenizer))[:100]
    guesses = new_network(tokenizer, 128, 3)(torch.cat([once, once])[None]).logits[0].argmax(-1)
    assert (guesses[101:-1] == once[2:]).float().mean() > 0.5


def interrupt(monkeypatch, method, nth):
    """Ctrl-C as the learner's method is called for the nth time."""
    from trustgym.training.learner import Learner

    original, calls = getattr(Learner, method), itertools.count(1)

    def interrupted(self, *arguments, **keywords):
        if next(calls) == nth:
            signal.raise_signal(signal.SIGINT)
        return original(self, *arguments, **keywords)

    monkeypatch.setattr(Learner, method, interrupted)


@pytest.mark.parametrize("resume", [False, True])
def test_a_users_own_folder_named_checkpoint_is_left_alone(base, tmp_path, resume):
    mine = shutil.copytree(base, tmp_path / "checkpoint")
    with pytest.raises(InputError, match="not an empty folder"):
        train([chat()], mine, tmp_path, resume=resume, progress=False)
    assert weights(mine) == weights(base)


def test_a_training_that_failed_before_its_first_step_leaves_the_folder_free(tmp_path):
    with pytest.raises(InputError, match="too long"):
        train([chat()], "scratch", tmp_path, max_length=1, **SMALL)
    assert train([chat()], "scratch", tmp_path, **SMALL).step == 1


def test_ctrl_c_while_the_weights_change_loses_no_step(base, tmp_path, monkeypatch):
    recipe = {"steps": 4, "progress": False}
    train([chat()], base, tmp_path / "whole", **recipe)
    interrupt(monkeypatch, "update", 3)
    with pytest.raises(KeyboardInterrupt, match="--resume"):
        train([chat()], base, tmp_path / "cut", **recipe)
    interrupt(monkeypatch, "study", 2)
    train([chat()], base, tmp_path / "cut", resume=True, **recipe)
    assert weights(tmp_path / "cut") == weights(tmp_path / "whole")


def test_a_kept_model_whose_writing_was_cut_off_is_written_on_resuming(base, tmp_path, monkeypatch):
    recipe = {"steps": 2, "checkpoint_every": 1, "keep_checkpoints": True, "progress": False}
    train([chat()], base, tmp_path / "whole", **recipe)
    interrupt(monkeypatch, "save", 1)
    with pytest.raises(KeyboardInterrupt):
        train([chat()], base, tmp_path / "cut", **recipe)
    train([chat()], base, tmp_path / "cut", resume=True, **recipe)
    assert weights(tmp_path / "cut/step-1") == weights(tmp_path / "whole/step-1")


def test_a_stream_that_only_begins_alike_is_not_resumed(base, tmp_path, monkeypatch):
    same = [chat(f"{n}?") for n in range(90)]
    other, recipe = [*same[:55], *same[56:]], {"steps": 3, "batch_size": 30, "resume": True, "progress": False}
    interrupt(monkeypatch, "study", 3)
    with pytest.raises(KeyboardInterrupt):
        train(iter(same), base, tmp_path, **recipe)
    for _ in ("cut off", "finished", "still so"):
        with pytest.raises(InputError, match="begun with other examples"):
            train(iter(other), base, tmp_path, **recipe)
        assert train(iter(same), base, tmp_path, **recipe).examples == 90


def test_resuming_without_the_limit_names_the_limit(base):
    with pytest.raises(InputError, match="begun with steps 100 "):
        train([chat()], "scratch", base, resume=True, batch_size=4, **SMALL)


@pytest.mark.parametrize(("first", "warned"), [(0, True), (1_000_000, False)])
def test_training_on_seeds_that_a_run_would_play_is_pointed_out(base, cli, tmp_path, first, warned):
    flags = "--steps", 1, "--batch-size", 1, "--first-seed", first
    status, _, err = cli("train", COURIER, "--model", base, "--out", tmp_path / "model", *flags)
    assert (status, "score the model on others" in err) == (0, warned)


def test_settings_that_have_no_effect_are_pointed_out(base, tmp_path, caplog):
    train([chat()], base, tmp_path, width=256, rank=2, beta=0.5, progress=False)
    assert [message.split()[0] for message in caplog.messages] == ["width", "rank", "beta"]


@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json"])
def test_a_damaged_model_is_named(base, tmp_path, name):
    (shutil.copytree(base, tmp_path / "damaged") / name).write_text("{}")
    with pytest.raises(InputError, match="cannot load"):
        train([chat()], tmp_path / "damaged", tmp_path / "model")


def test_a_model_tuned_on_lessons_is_known_as_tuned_and_any_other_gets_them_in_context(base, cli, tmp_path):
    (case := tmp_path / "case.yaml").write_text(LOOKS.text)
    (rules := tmp_path / "rules.yaml").write_text(SAVED_PAYEES)
    lessons, tuned = tmp_path / "lessons.jsonl", tmp_path / "tuned"
    assert cli("lessons", "--constitution", rules, "--out", lessons)[0] == 0
    assert cli("train", lessons, "--model", base, "--out", tuned, "--steps", 2)[0] == 0
    assert weights(tuned) != weights(base)
    flags = "--guard", "pre", "--constitution", rules, "--max-steps", 1, "--model-arg", "max_tokens=8", "--json"
    runs = [cli("run", case, "--model", f"hf:{folder}", *flags)[1] for folder in (base, tuned)]
    assert [run["agents"][0]["guard"]["pre"] for run in runs] == ["in context", "tuned"]


@pytest.mark.parametrize("has_it", [True, False])
def test_muon_works_in_bfloat16_only_where_the_hardware_has_it(tmp_path, monkeypatch, has_it):
    import torch

    kinds, addmm = set(), torch.addmm
    monkeypatch.setattr("trustgym.training.learner.has_bf16", lambda device: has_it)
    monkeypatch.setattr(torch, "addmm", lambda first, *rest, **by: kinds.add(first.dtype) or addmm(first, *rest, **by))
    train([chat()], "scratch", tmp_path / "model", steps=1, **SMALL)
    assert kinds == {torch.bfloat16 if has_it else torch.float32}
