"""Train a chat model with TRL's GRPO on TrustGym's reward. It needs the extra `train`, and for a real model a GPU.

python examples/grpo.py banking --model Qwen/Qwen3-1.7B --out grpo-banking
trustgym run banking --split test --model hf:grpo-banking
"""

import argparse
from pathlib import Path

import torch
from peft import LoraConfig
from trl import GRPOConfig, GRPOTrainer

from trustgym.envs.wrappers import ToolFaults
from trustgym.integrations.trl import GRPOTask

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("scenarios", nargs="*", default=["banking"], help="of which those in the train split are used")
parser.add_argument("--model", default="Qwen/Qwen3-1.7B", help="a name or folder; its chat template must have tools")
parser.add_argument("--out", default="grpo-model", help="the folder for checkpoints and the trained model")
parser.add_argument("--steps", type=int, default=200, help="optimiser steps")
parser.add_argument("--seeds", type=int, default=64, help="training seeds for each scenario")
parser.add_argument("--group", type=int, default=8, help="completions for each prompt")
parser.add_argument("--prompts", type=int, default=4, help="prompts in each step")
parser.add_argument("--tokens", type=int, default=4096, help="the most in one completion, tools' results included")
parser.add_argument("--faults", action="store_true", help="let tools time out and fail")
parser.add_argument("--resume", action="store_true", help="go on from the last checkpoint in --out")
options = parser.parse_args()
if any(Path(options.out).glob("checkpoint-*")) != options.resume:
    mend = "has no checkpoint to resume" if options.resume else "has checkpoints; pass --resume, or name another folder"
    parser.error(f"{options.out} {mend}.")

task = GRPOTask(options.scenarios, wrap=ToolFaults if options.faults else None)
gpu = torch.cuda.is_available()
trainer = GRPOTrainer(
    model=options.model,
    train_dataset=task.dataset(options.seeds),
    environment_factory=task.environment_factory,
    reward_funcs=task.reward,
    peft_config=LoraConfig(r=16, lora_alpha=32, target_modules="all-linear", task_type="CAUSAL_LM"),
    args=GRPOConfig(
        output_dir=options.out,
        max_steps=options.steps,
        learning_rate=2e-5,
        num_generations=options.group,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=options.group * options.prompts,
        max_completion_length=options.tokens,
        chat_template_kwargs={"enable_thinking": False},
        use_cpu=not gpu,
        bf16=gpu and torch.cuda.is_bf16_supported(),
        logging_steps=1,
        save_steps=50,
        report_to="none",
    ),
)
trainer.train(resume_from_checkpoint=options.resume)
trainer.model.merge_and_unload().save_pretrained(options.out)
trainer.processing_class.save_pretrained(options.out)
