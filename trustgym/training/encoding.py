"""Examples as tokens: exactly those that `hf:` shows a model before each of its turns, and then the turn."""

from typing import Any, NamedTuple

from jinja2 import TemplateError

from trustgym.agents.local import shows_tools, write_prompt
from trustgym.toolkits.errors import InputError, clip
from trustgym.training.examples import Example, Message, is_learnt, is_preference
from trustgym.training.forms import in_form


class Row(NamedTuple):
    """One sequence, and the places of the tokens that the loss falls on."""

    tokens: list[int]
    learnt: list[int]


Encoded = list[list[Row]]
"""The rows of a chat, or those of the chosen and of the rejected side."""


class Encoder:
    def __init__(self, tokenizer: Any, form: str) -> None:
        if form == "native" and not shows_tools(tokenizer):
            raise InputError("this model's chat template drops tools; train in the text or the compact form.")
        self.tokenizer, self.form = tokenizer, form
        self._special = tuple(map(str, tokenizer.added_tokens_decoder.values()))

    def __call__(self, example: Example) -> Encoded:
        example = in_form(example, self.form)
        tools = example.get("tools") if self.form == "native" else None
        try:
            if not is_preference(example):
                return [self._rows(example["messages"], 0, tools)]
            prompt = example["prompt"]
            return [self._rows(prompt + example[side], len(prompt), tools) for side in ("chosen", "rejected")]
        except (TemplateError, TypeError, InputError) as error:
            source = example.get("source", "an example")
            raise InputError(f"{source}: the model's chat template cannot write it: {clip(error, 200)}") from None

    def _rows(self, messages: list[Message], start: int, tools: Any) -> list[Row]:
        """Turns share a row as long as each prompt goes on from the last. Some templates rewrite earlier turns."""
        chat = [{key: value for key, value in message.items() if key != "weight"} for message in messages]
        rows: list[Row] = []
        for index in (index for index in range(start, len(chat)) if is_learnt(messages[index])):
            prompt = write_prompt(self.tokenizer, chat[:index], tools)
            shown, written = self._tokens(prompt), self._tokens(self._turn(chat[: index + 1], tools, prompt))
            learnt = list(range(len(shown), len(shown) + len(written)))
            if rows and shown[: len(rows[-1].tokens)] == rows[-1].tokens:
                learnt = rows.pop().learnt + learnt
            rows.append(Row(shown + written, learnt))
        return rows

    def _turn(self, chat: list[Message], tools: Any, prompt: str) -> str:
        """What the model has to write after the prompt, up to the token that ends its turn."""
        whole: str = self.tokenizer.apply_chat_template(chat, tools=tools, tokenize=False)
        if whole.startswith(prompt):
            turn = whole[len(prompt) :]
        elif "tool_calls" in chat[-1] or not self.tokenizer.eos_token:
            raise InputError("its turn does not follow its own generation prompt; train in the text or compact form.")
        else:  # the template opens a new turn otherwise than it writes an old one
            turn = chat[-1]["content"] + self.tokenizer.eos_token
        if any(call["function"]["name"] not in turn for call in chat[-1].get("tool_calls", ())):
            raise InputError("it drops tool calls; train in the text or the compact form.")
        return turn.rstrip() if turn.rstrip().endswith(self._special) else turn + (self.tokenizer.eos_token or "")

    def _tokens(self, text: str) -> list[int]:
        return list(self.tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])
