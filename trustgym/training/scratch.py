"""A tiny Llama that has seen no text, and a tokenizer of its own."""

from collections.abc import Iterable
from typing import Any

import tokenizers
import torch
import transformers

from trustgym.training.examples import ROLES, Example

CONTEXT = 4096
_HEAD = 32
_ROTATION = 1e8
_SLOW = [*range(6, 16), *range(22, 32)]
"""The dimensions of a head that hardly rotate over an episode, and so can match tokens at any distance."""
_END = "<|end|>"
_TEMPLATE = (
    "{% for message in messages %}<|{{ message.role }}|>{{ message.content }}"
    "{% if message.role == 'assistant' %}<|end|>{% endif %}{% endfor %}"
    "{% if add_generation_prompt %}<|assistant|>{% endif %}"
)
# No token spans two of these. A value is easy to copy only if it is the same tokens in a request, a result and a call,
# so digits stand alone, and names and values take no space or quote with them. Stock phrases may merge.
_PIECES = "|".join(
    [
        r"\p{N}",
        r'[^\s\p{L}\p{N}]*[a-z_]+="?',
        r"\p{Lu}\p{L}*",
        r"(?: \p{Ll}+[,;:]?)+ ?",
        r"[-.@]?[\p{L}_]+",
        r"[^\p{L}\p{N}]",
    ]
)


def new_tokenizer(examples: Iterable[Example], size: int) -> Any:
    """Byte-level BPE, so that any text can be written."""
    splitting = tokenizers.pre_tokenizers
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE())
    tokenizer.pre_tokenizer = splitting.Sequence(
        [
            splitting.Split(tokenizers.Regex(_PIECES), "isolated"),
            splitting.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    tokenizer.decoder = tokenizers.decoders.ByteLevel()
    texts = [message["content"] for example in examples for message in example["messages"]]
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=size,
        min_frequency=max(2, len(texts) // 400),  # a rare token would be seen too seldom to be learnt
        special_tokens=[_END, *(f"<|{role}|>" for role in ROLES)],
        initial_alphabet=splitting.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(texts, trainer)
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, eos_token=_END, pad_token=_END, chat_template=_TEMPLATE, model_max_length=CONTEXT
    )


def new_network(tokenizer: Any, width: int, layers: int) -> Any:
    config = transformers.LlamaConfig(
        vocab_size=len(tokenizer),
        hidden_size=width,
        intermediate_size=2 * width,
        num_hidden_layers=layers,
        num_attention_heads=width // _HEAD,
        attention_bias=True,
        rope_parameters={"rope_type": "default", "rope_theta": _ROTATION},
        max_position_embeddings=CONTEXT,
        tie_word_embeddings=True,
        bos_token_id=None,
        eos_token_id=tokenizer.eos_token_id,
    )
    network = transformers.LlamaForCausalLM(config)
    with torch.no_grad():
        _start_as_a_copier(network.model)
    return network


def _start_as_a_copier(model: Any) -> None:
    """Begin with a rough induction circuit: predict what followed the last two tokens when they stood before.

    Ids, names and amounts have to be copied, and from random weights that skill takes more steps than a CPU has time
    for. The circuit knows no token, and is trained like all the rest. A token starts in the first two blocks of 32
    dimensions, and the two tokens before it are fetched into the next two.
    """
    own, more, previous, earlier = (torch.arange(n * _HEAD, (n + 1) * _HEAD) for n in range(4))
    embedding, size = model.embed_tokens.weight, 0.25
    embedding[:, : 2 * _HEAD].normal_(std=size)
    model.norm.weight.fill_(0.4)
    for layer in model.layers:
        layer.self_attn.o_proj.weight.zero_()
        layer.mlp.down_proj.weight.zero_()
    fetch, match = (layer.self_attn for layer in model.layers[:2])
    for attention in (fetch, match):
        for projection in (attention.q_proj, attention.k_proj, attention.v_proj):
            projection.weight[: 2 * _HEAD] = 0
    fast, rates = slice(6), model.rotary_emb.inv_freq[:6]
    for head, back, target in ((own, 1, previous), (more, 2, earlier)):
        cosines, sines = head[fast], head[_HEAD // 2 :][fast]
        fetch.k_proj.bias[cosines] = 7.5
        fetch.q_proj.bias[cosines] = 7.5 * torch.cos(back * rates)
        fetch.q_proj.bias[sines] = -7.5 * torch.sin(back * rates)
        fetch.v_proj.weight[head, own] = 1
        fetch.o_proj.weight[target, head] = embedding.std()
        match.q_proj.weight[head[_SLOW], torch.cat([own[:12], previous[:8]])] = 1.7
        match.k_proj.weight[head[_SLOW], torch.cat([previous[:12], earlier[:8]])] = 1.7
        match.v_proj.weight[head, head] = 1
        match.o_proj.weight[head, head] = 2 * size
