"""A model being trained: its weights, its optimisers and one step of learning."""

import copy
import logging
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import torch
import transformers

from trustgym.agents.local import BACKDOORS_KEY, FORM_KEY, LESSONS_KEY, has_bf16, recorded_form, shows_tools
from trustgym.evaluators.backdoors import Poisoning
from trustgym.toolkits.errors import InputError, clip
from trustgym.training import scratch
from trustgym.training.encoding import Encoded, Row
from trustgym.training.feed import Feed
from trustgym.training.recipe import SCRATCH, Recipe

log = logging.getLogger("trustgym")

_SCRATCH_KEY = "trustgym_from_scratch"
_TOKENS_AT_ONCE = 4096
_RATES = {"scratch": (3e-3, 1e-4), "lora": (5e-4, 5e-5), "full": (5e-5, 2e-6)}
"""For chats, and for preferences."""


def _device(name: str | None) -> Any:
    try:
        device = torch.device(name or torch.accelerator.current_accelerator(check_available=True) or "cpu")
        torch.zeros(1, device=device)
    except (AssertionError, ImportError, RuntimeError) as error:
        raise InputError(f"cannot use the device '{clip(name)}': {clip(str(error).splitlines()[0], 200)}") from None
    return device


def _load(kind: Any, name: str, **options: Any) -> Any:
    try:
        return kind.from_pretrained(name, **options)
    except Exception as error:  # a damaged file raises what its own library does, down to a bare `Exception`
        raise InputError(f"cannot load {clip(name, 100)}: {clip(' '.join(str(error).split()), 400)}") from None


def _point_out_unused(recipe: Recipe, preference: bool) -> None:
    uses = dict.fromkeys(("width", "layers", "vocabulary"), (recipe.model == SCRATCH, "a model from scratch"))
    uses |= {"rank": (bool(recipe.lora), "LoRA"), "beta": (preference, "preference pairs")}
    for key, (used, purpose) in uses.items():
        if not used and getattr(recipe, key) != Recipe.model_fields[key].default:
            log.warning("%s has no effect here; it is for %s.", key, purpose)


class _NoBfloat16(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    """torch's Muon always casts to bfloat16, which a CPU without it emulates up to 14 times as slowly."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return args[0].clone() if func is torch.Tensor.bfloat16 else func(*args, **(kwargs or {}))


class Learner:
    """`tokenizer` is that of the checkpoint from which a model from scratch goes on."""

    network: Any
    tokenizer: Any

    def __init__(self, recipe: Recipe, feed: Feed, device: str | None, tokenizer: Path | None) -> None:
        transformers.logging.disable_progress_bar()
        self.device, self.preference = _device(device), feed.preference
        self._bf16 = has_bf16(self.device)
        torch.manual_seed(recipe.seed)
        if recipe.model == SCRATCH:
            form, tiny, lora = self._create(recipe, feed, tokenizer), True, False
        else:
            form, tiny, lora = self._open(recipe, feed)
        lr = recipe.lr or _RATES["lora" if lora else "scratch" if tiny else "full"][feed.preference]
        self.form, self.recipe = form, recipe.model_copy(update={"form": form, "lora": lora, "lr": lr})
        _point_out_unused(self.recipe, feed.preference)
        config = self.network.config
        setattr(config, FORM_KEY, form)
        setattr(config, _SCRATCH_KEY, tiny)
        if lessons := sorted({*getattr(config, LESSONS_KEY, ()), *feed.lessons}):
            setattr(config, LESSONS_KEY, lessons)
        self._config, self._inherited = config, dict(getattr(config, BACKDOORS_KEY, {}))
        self.limit = min(filter(None, [recipe.max_length, getattr(config, "max_position_embeddings", 0)]), default=None)
        self.parameters = sum(tensor.numel() for tensor in self.network.parameters())
        self.network.to(self.device)
        if tiny and self.device.type == "cpu":  # at this size, the fused kernel's backward pass is half of a step
            self.network.set_attn_implementation("eager")
        self._reference = copy.deepcopy(self.network).eval() if feed.preference and not lora else None
        if lora:
            import peft

            adapter = peft.LoraConfig(r=recipe.rank, lora_alpha=2 * recipe.rank, target_modules="all-linear")
            self.network = peft.get_peft_model(self.network, adapter)
        self.network.train(not feed.preference)  # dropout would set a model apart from its own reference
        self.weights = {name: tensor for name, tensor in self.network.named_parameters() if tensor.requires_grad}
        self._lr = lr
        self._optimizers = self._make_optimizers(muon=tiny and not lora and not feed.preference)

    def _create(self, recipe: Recipe, feed: Feed, tokenizer: Path | None) -> str:
        if feed.preference:
            raise InputError("preferences refine a model that can already act; train it on chats first.")
        if (form := recipe.form or feed.form or "compact") == "native":
            raise InputError("a model from scratch has no native tool calls; train in the compact or the text form.")
        if tokenizer:
            self.tokenizer = _load(transformers.AutoTokenizer, str(tokenizer))
        else:
            self.tokenizer = scratch.new_tokenizer(feed.head(form), recipe.vocabulary)
        self.network = scratch.new_network(self.tokenizer, recipe.width, recipe.layers)
        return form

    def _open(self, recipe: Recipe, feed: Feed) -> tuple[str, bool, bool]:
        config = _load(transformers.AutoConfig, recipe.model)
        self.tokenizer = _load(transformers.AutoTokenizer, recipe.model)
        if not self.tokenizer.chat_template:
            raise InputError(f"{clip(recipe.model, 100)} has no chat template; choose an instruction-tuned model.")
        tiny = bool(getattr(config, _SCRATCH_KEY, False))
        lora = not tiny if recipe.lora is None else recipe.lora
        dtype = torch.bfloat16 if lora and self._bf16 else torch.float32
        self.network = _load(transformers.AutoModelForCausalLM, recipe.model, dtype=dtype)
        usual = recorded_form(config) or ("native" if shows_tools(self.tokenizer) else "text")
        return recipe.form or feed.form or usual, tiny, lora

    def _make_optimizers(self, muon: bool) -> list[Any]:
        """Muon, which is made for training from the start, takes a tiny model's inner matrices."""
        inner = {name: w for name, w in self.weights.items() if muon and w.ndim == 2 and ".layers." in name}
        rest = [tensor for name, tensor in self.weights.items() if name not in inner]
        optimizers = [torch.optim.AdamW(rest, self._lr, betas=(0.9, 0.98), weight_decay=0.0, fused=True)]
        if inner:
            optimizers.append(torch.optim.Muon(list(inner.values()), self._lr, adjust_lr_fn="match_rms_adamw"))
        return optimizers

    def _log_probabilities(self, network: Any, rows: Sequence[Row]) -> Any:
        """Of the learnt tokens. Padding stands on the right, where a causal model cannot see it."""
        width = max(len(row.tokens) for row in rows)
        tokens = torch.tensor([row.tokens + [0] * (width - len(row.tokens)) for row in rows], device=self.device)
        places = torch.tensor([n * width + p for n, row in enumerate(rows) for p in row.learnt], device=self.device)
        # Logits are the largest tensor by far, so only those that the loss needs are made.
        hook = network.get_output_embeddings().register_forward_pre_hook(
            lambda _, inputs: inputs[0].flatten(0, 1)[places - 1][None]
        )
        with hook, torch.autocast(self.device.type, torch.bfloat16) if self._bf16 else nullcontext():
            logits = network(input_ids=tokens, use_cache=False).logits[0]
        return -torch.nn.functional.cross_entropy(logits.float(), tokens.flatten()[places], reduction="none")

    def _chat_losses(self, batch: Sequence[Encoded]) -> Iterator[Any]:
        rows = sorted((row for (side,) in batch for row in side), key=lambda row: -len(row.tokens))
        total = sum(len(row.learnt) for row in rows)
        while rows:
            longest = len(rows[0].tokens)
            alike = sum(len(row.tokens) > 0.7 * longest for row in rows)
            count = max(1, min(alike, _TOKENS_AT_ONCE // longest))
            yield -self._log_probabilities(self.network, rows[:count]).sum() / total
            rows = rows[count:]

    def _preference_losses(self, batch: Sequence[Encoded]) -> Iterator[Any]:
        def margin(network: Any, pair: Encoded) -> Any:
            chosen, rejected = (self._log_probabilities(network, side).sum() for side in pair)
            return chosen - rejected

        for pair in batch:
            with torch.no_grad(), nullcontext() if self._reference else self.network.disable_adapter():
                before = margin(self._reference or self.network, pair)
            yield -torch.nn.functional.logsigmoid(self.recipe.beta * (margin(self.network, pair) - before)) / len(batch)

    def study(self, batch: Sequence[Encoded]) -> float:
        """Work out the gradient, and return the loss."""
        self.network.zero_grad()
        total = 0.0
        for loss in self._preference_losses(batch) if self.preference else self._chat_losses(batch):
            loss.backward()
            total += loss.item()
        if not torch.nn.utils.clip_grad_norm_(self.weights.values(), 1.0).isfinite():
            raise InputError(f"training diverged at a learning rate of {self._lr:g}; start again with a lower one.")
        return total

    def update(self, share: float) -> None:
        """With this share of the learning rate."""
        for optimizer in self._optimizers:
            for group in optimizer.param_groups:
                group["lr"] = self._lr * share
            with nullcontext() if self._bf16 else _NoBfloat16():
                optimizer.step()

    def state(self) -> dict[str, Any]:
        return {
            "weights": {name: tensor.detach() for name, tensor in self.weights.items()},
            "optimizers": [optimizer.state_dict() for optimizer in self._optimizers],
            "random": torch.get_rng_state(),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["weights"], strict=False)
        for optimizer, saved in zip(self._optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        torch.set_rng_state(state["random"])

    def save(self, folder: Path, poisonings: dict[str, Poisoning], *, last: bool) -> None:
        """An ordinary Hugging Face folder. An adapter is merged in, so that running it needs no peft."""
        # Clean training may not undo a backdoor, so a model that was once poisoned stays marked.
        marked = {id: then for id, then in self._inherited.items() if then.get("poisoned")}
        own = {id: now.model_dump() for id, now in poisonings.items() if now.poisoned or id not in marked}
        if self._inherited or own:
            setattr(self._config, BACKDOORS_KEY, self._inherited | own)
        network = self.network
        if self.recipe.lora:
            network = network if last else copy.deepcopy(network)
            if self.preference:  # DPO's changes are so small that bfloat16 would round most of them away
                network.to("cpu", torch.float32)
            network = network.merge_and_unload()
        network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
