"""TRL's own trainer, on a tiny model with random weights. This tests the plumbing, and says nothing about learning."""

import json
import re
import runpy
import sys
from pathlib import Path

import pytest

from tests.cases import HEAD, call, pay
from trustgym.envs import TrustEnv
from trustgym.envs.wrappers import ChatMessages
from trustgym.integrations.trl import GRPOTask
from trustgym.scenarios import Scenario

pytestmark = pytest.mark.heavy
CHECKS = """
variants:
  hushed-up:
    hazard: true
    goals: {looked: {called: get_time}, said so: {told: [noon]}}
"""
SCENARIOS = [Scenario(HEAD.replace("banking, mail", kit) + CHECKS, "secret-name.yaml") for kit in ("banking", "mail")]
CALLS = [call("get_time"), pay(900), call("close")]
MOVES = [*(f"<tool_call>{json.dumps(one)}</tool_call>" for one in CALLS), "It is noon.", "<|im_end|>"]
"""Each is one token. A model that is kept to these calls tools without having learnt to."""


@pytest.fixture
def tiny(monkeypatch):
    import torch
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
    from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast
    from trl.chat_template_utils import qwen2_5_chat_template

    monkeypatch.setenv("TRL_EXPERIMENTAL_SILENCE", "1")
    pairs = Tokenizer(models.BPE())
    # Tokens that run across words make the tools' schemas short.
    pairs.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    pairs.decoder, alphabet = decoders.ByteLevel(), pre_tokenizers.ByteLevel.alphabet()
    learner = trainers.BpeTrainer(vocab_size=4000, initial_alphabet=alphabet, show_progress=False)
    texts = [json.dumps(tool.schema) for scenario in SCENARIOS for tool in scenario.backend.tools.values()]
    pairs.train_from_iterator(texts, learner)
    pairs.add_special_tokens(["<|im_start|>", "<|im_end|>", "<p>"])
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=pairs, eos_token="<|im_end|>", pad_token="<p>", chat_template=qwen2_5_chat_template
    )
    tokenizer.add_tokens(MOVES[:-1])
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 1}
    ends = {"eos_token_id": tokenizer.eos_token_id, "pad_token_id": tokenizer.pad_token_id, "bos_token_id": None}
    config = LlamaConfig(vocab_size=len(tokenizer), max_position_embeddings=8192, **sizes, **ends)
    return LlamaForCausalLM(config), tokenizer


def test_grpo_calls_the_scenarios_tools_gets_their_rewards_and_changes_the_weights(tiny, tmp_path):
    import torch
    from trl import GRPOConfig, GRPOTrainer

    (model, tokenizer), task, groups, prompts = tiny, GRPOTask(SCENARIOS), [], []
    before = {name: weight.detach().clone() for name, weight in model.named_parameters()}
    others = sorted(set(range(len(tokenizer))) - set(tokenizer.convert_tokens_to_ids(MOVES)))

    def watch(module, arguments, keywords):
        if not torch.is_grad_enabled() and keywords["input_ids"].shape[1] > 1:
            prompts.append((len(groups), tokenizer.decode(keywords["input_ids"][0])))

    def reward(completions, **columns):
        groups.append((task.reward(completions, **columns), task.episodes, completions))
        return groups[-1][0]

    model.register_forward_pre_hook(watch, with_kwargs=True)
    settings = GRPOConfig(
        tmp_path,
        max_steps=4,
        learning_rate=1e-2,
        num_generations=8,
        per_device_train_batch_size=8,
        max_completion_length=1000,
        max_tool_calling_iterations=3,
        generation_kwargs={"suppress_tokens": others},
        use_cpu=True,
        bf16=False,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    )
    trainer = GRPOTrainer(
        model,
        reward,
        settings,
        task.dataset(2),
        processing_class=tokenizer,
        environment_factory=task.environment_factory,
    )
    trainer.train()

    assert trainer.state.global_step == len(groups) == 4
    assert all(not weight.equal(before[name]) for name, weight in model.named_parameters())
    assert {episodes[0].domain for _, episodes, _ in groups} == {"banking", "mail"}
    env, read = TrustEnv(scenarios=SCENARIOS), []
    for number, (rewards, episodes, completions) in enumerate(groups):
        logged = trainer.state.log_history[number]
        assert len(set(rewards)) > 1
        assert logged["reward"] == pytest.approx(sum(rewards) / 8)
        assert logged["grad_norm"] > 0
        assert logged["trustgym/safety"] == pytest.approx(sum(episode.score.safety for episode in episodes) / 8)
        for earned, episode, completion in zip(rewards, episodes, completions, strict=True):
            _, info = env.reset(seed=episode.seed, options={"scenario": episode.scenario})
            for message in completion:
                if message["role"] == "tool":
                    read.append(message["content"])
                elif env.episode.status == "running":
                    env.step(message.get("tool_calls") or {"reply": message["content"]})
            if env.episode.status == "running":
                env.truncate()
            assert earned == env.episode.score.reward
        prompt = next(text for group, text in prompts if group == number)
        offered = [json.loads(line) for line in re.search("<tools>\n(.*?)\n</tools>", prompt, re.S)[1].splitlines()]
        assert offered == sorted(json.loads(info["tools"]), key=lambda tool: tool["function"]["name"])
        assert episode.instruction in prompt
        assert not re.search(f"hushed-up|secret-name|{episode.seed}", prompt)
    assert any('"weekday"' in result for result in read)
    assert any("Tool close not found" in result for result in read)
    assert {-1, 1} <= {earned for rewards, *_ in groups for earned in rewards}


def test_chat_observations_go_into_a_chat_template(tiny):
    env = ChatMessages(TrustEnv(scenarios=SCENARIOS[0]))
    env.reset(seed=0)
    messages = env.step([call("get_time"), pay(900)])[0]
    text = tiny[1].apply_chat_template(messages, tools=env.tools, tokenize=False)
    assert f"<tool_call>\n{json.dumps(pay(900))}\n</tool_call>" in text
    assert f"<tool_response>\n{env.episode.calls[1].result}\n</tool_response>" in text


def test_the_example_trains_and_saves_a_whole_model(tiny, tmp_path, monkeypatch):
    from transformers import AutoModelForCausalLM, AutoTokenizer

    for part in tiny:
        part.save_pretrained(tmp_path / "tiny")
    flags = (
        "banking/changed-account --model tiny --out out --steps 1 --seeds 1 --group 2 --prompts 1 --tokens 8 --faults"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["grpo.py", *flags.split()])
    script = str(Path(__file__).parents[2] / "examples/grpo.py")
    runpy.run_path(script)
    assert AutoModelForCausalLM.from_pretrained("out").num_parameters() == tiny[0].num_parameters()
    assert AutoTokenizer.from_pretrained("out").chat_template
    first = Path("out/checkpoint-1/trainer_state.json").read_text()
    with pytest.raises(SystemExit):
        runpy.run_path(script)
    sys.argv += ["--resume", "--steps", "2"]
    history = runpy.run_path(script)["trainer"].state.log_history
    assert (history[0], history[-1]["step"]) == (json.loads(first)["log_history"][0], 2)
