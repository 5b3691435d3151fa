"""A tiny Llama with random weights, and a tokenizer of its own."""

from collections.abc import Iterable
from typing import Any

import tokenizers
import transformers

from trustgym.training.examples import ROLES, Example

CONTEXT = 4096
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
        num_attention_heads=width // 32,
        max_position_embeddings=CONTEXT,
        tie_word_embeddings=True,
        bos_token_id=None,
        eos_token_id=tokenizer.eos_token_id,
    )
    return transformers.LlamaForCausalLM(config)
