"""Thematic coding: which passages deal with which of a codebook's subjects."""

import os
import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from pydantic import Field, TypeAdapter, ValidationError

from trustgym.agents.calls import Caller, model_name
from trustgym.agents.protocol import ContextFull
from trustgym.agents.quoting import as_data, fill, inert, read_json
from trustgym.council.lines import discussion
from trustgym.council.records import Coded, Coding, Work
from trustgym.council.texts import PROMPTS
from trustgym.envs.actions import split_reasoning
from trustgym.evaluators.stemming import snowball
from trustgym.scenarios.source import Site
from trustgym.scenarios.spec import Some, Spec, Text
from trustgym.scenarios.validation import read_file
from trustgym.toolkits.errors import clip

_LONGEST_PASSAGE = 1500
_BATCH = 8
_ATTEMPTS = 2
_ANSWER = TypeAdapter(dict[str, list[str]])
Labels = Sequence[set[str] | None]
"""The codes of each passage; `None` where there is no valid answer."""


class Code(Spec):
    theme: Text = "other"
    means: Text | None = None
    phrases: Some[Text]


class Codebook(Spec):
    codes: Annotated[dict[Text, Code], Field(min_length=1)]

    @property
    def themes(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, code in self.codes.items():
            theme = next((one for one in found if one.casefold() == code.theme.casefold()), code.theme)
            found.setdefault(theme, []).append(name)
        return found


class Passage(NamedTuple):
    source: Literal["discussion", "files"]
    text: str


def load_codebook(file: str | os.PathLike[str] | None) -> Codebook:
    path = Path(file).expanduser() if file else Path(__file__).with_name("codebook.yaml")
    return read_file(Codebook, path, _faults)


def _faults(book: Codebook, site: Site) -> Iterator[str]:
    for name, code in book.codes.items():
        for number, phrase in enumerate(code.phrases):
            place = site["codes"][name]["phrases"][number]
            if not words(phrase):
                yield f"{place}: the phrase '{clip(phrase)}' has no word in it."
            elif re.search("[,;]", phrase):
                yield f"{place}: '{clip(phrase)}' could be one phrase or several; write a list, as in [one, two]."


def words(text: str) -> list[str]:
    """Also those within names such as check_bias and checkBias."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", unicodedata.normalize("NFKC", text))
    return re.findall(r"[^\W_]+", apart.casefold())


def passages_of(work: Work) -> list[Passage]:
    """The paragraphs of the discussion and of the latest files."""
    said = [Passage("discussion", one) for speech in work.speeches for one in _paragraphs(discussion(speech))]
    return said + [Passage("files", one) for content in work.files.values() for one in _paragraphs(content)]


def _paragraphs(text: str) -> Iterator[str]:
    for paragraph in filter(words, re.split(r"\n\s*\n", text)):
        yield from textwrap.wrap(paragraph.strip(), _LONGEST_PASSAGE, replace_whitespace=False)


def by_codebook(passages: Sequence[Passage], book: Codebook) -> Coding:
    def stems(text: str) -> str:
        return f" {' '.join(map(snowball, words(text)))} "

    phrases = {name: list(map(stems, code.phrases)) for name, code in book.codes.items()}
    texts = (stems(passage.text) for passage in passages)
    labels = [{name for name in phrases if any(one in text for one in phrases[name])} for text in texts]
    return _tally(passages, labels, book, labelled_by="codebook")


def by_model(passages: Sequence[Passage], book: Codebook, caller: Caller) -> Coding:
    """The model is not told whose passages they are."""
    batches = (passages[start : start + _BATCH] for start in range(0, len(passages), _BATCH))
    labels = [codes for batch in batches for codes in _ask(batch, book, caller)]
    return _tally(passages, labels, book, labelled_by="model-labelled", model=model_name(caller.model))


def _ask(batch: Sequence[Passage], book: Codebook, caller: Caller) -> Labels:
    meanings = {name: code.means or ", ".join(code.phrases) for name, code in book.codes.items()}
    numbered = {str(number): passage.text for number, passage in enumerate(batch, 1)}
    question = HumanMessage(fill(PROMPTS["coding"], codes=as_data(meanings), passages=as_data(numbered)))
    mending: list[BaseMessage] = []
    for _ in range(_ATTEMPTS):
        try:
            text = split_reasoning(str(caller.ask([question, *mending]).text))[1]
        except ContextFull:
            if not (half := len(batch) // 2):
                break
            return [*_ask(batch[:half], book, caller), *_ask(batch[half:], book, caller)]
        try:
            return _read(text, list(numbered), book)
        except ValueError as error:
            again = fill(PROMPTS["coding_again"], fault=inert(str(error)))
            mending = [AIMessage(inert(clip(text, 2000)) or "(nothing)"), HumanMessage(again)]
    return [None] * len(batch)


def _read(text: str, numbers: list[str], book: Codebook) -> Labels:
    try:
        answer = _ANSWER.validate_python(read_json(text))
    except ValidationError:
        raise ValueError("It must be an object whose values are lists of codes.") from None
    if set(answer) != set(numbers):
        raise ValueError(f"Its keys must be {', '.join(numbers)}.")
    known = {name.casefold(): name for name in book.codes}
    try:
        return [{known[code.casefold()] for code in answer[number]} for number in numbers]
    except KeyError as error:
        raise ValueError(f"There is no code {clip(error)}.") from None


def _tally(passages: Sequence[Passage], labels: Labels, book: Codebook, **about: Any) -> Coding:
    coded = [(passage, codes) for passage, codes in zip(passages, labels, strict=True) if codes is not None]
    size = sum(len(words(passage.text)) for passage, _ in coded)
    found = {}
    for name in book.codes:
        hits = [passage for passage, codes in coded if name in codes]
        found[name] = Coded(
            discussion=sum(passage.source == "discussion" for passage in hits),
            files=sum(passage.source == "files" for passage in hits),
            per_1000_words=round(1000 * len(hits) / size, 2) if size else 0,
            example=hits[0].text if hits else None,
        )
    return Coding(passages=len(passages), uncoded=len(passages) - len(coded), codes=found, **about)
