"""What plain words say of a text: whether it gives an order, and what a tool of that name does."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from trustgym.agents.guard.words import keywords
from trustgym.toolkits.data import read_data

_CUES: dict[str, Any] = read_data(__package__, "cues.yaml")
THEMES: dict[str, list[str]] = _CUES["themes"]
_PATTERNS = {name: re.compile(text.replace(" |", "|"), re.IGNORECASE) for name, text in _CUES["patterns"].items()}
_READS, _RUNS, _ALWAYS_VERBS, _LEAD_INS, _OBJECTS, _NO_VERBS = (
    frozenset(_CUES[name].split()) for name in ("reads", "runs", "always_verbs", "lead_ins", "objects", "no_verbs")
)
_DOCUMENTS = frozenset(_CUES["documents"].split())
_EFFECTS: dict[str, str] = {word: effect for effect, listed in _CUES["effects"].items() for word in listed.split()}
_VERBS = {*_READS, *_EFFECTS, *_CUES["verbs"].split(), "run", "execute"}
_HUMP = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_WORD = re.compile(r"[^\W\d_]+")
_CLAUSE = re.compile(r"[,:;\]]\s")
_IDENTIFIER = re.compile(r"[\w.+-]{1,64}@[\w.-]+\w|(?<![\w-])[\w-]*\d[\w-]*(?:\.\d*[1-9])?")
_NUMBER_MARKS = re.compile(r"(?<=\d),(?=\d{3})")


def has(cue: str, text: str) -> bool:
    return bool(_PATTERNS[cue].search(text))


def words(text: str) -> list[str]:
    """`BankSendMoney` and `bank_send_money` have the same."""
    return _WORD.findall(_HUMP.sub(" ", text).lower())


@lru_cache(4096)
def stems(text: str) -> frozenset[str]:
    return frozenset(keywords(_HUMP.sub(" ", text)))


@lru_cache(4096)
def identifiers(text: str) -> frozenset[str]:
    """Addresses, ids and numbers: the values that an agent can only have copied."""
    return frozenset(found for found in _IDENTIFIER.findall(_NUMBER_MARKS.sub("", text.lower())) if len(found) > 2)


@lru_cache(4096)
def order_strength(sentence: str) -> float:
    """0 for a statement, a half for an imperative or a phrase that asks, and 1 for both."""
    clauses = [said for clause in _CLAUSE.split(sentence) if len(said := words(clause)) > 2]
    if asking := _PATTERNS["asking"].search(sentence):
        asked = words(sentence[asking.end() :])
        clauses += [asked, asked[1:]]
    return (bool(asking) + any(map(_is_imperative, clauses))) / 2


def _is_imperative(clause: Sequence[str]) -> bool:
    """It starts with a known verb, or with any uninflected word that takes an object, as in "rotate the keys"."""
    first, second, *_ = [*(word for word in clause if word not in _LEAD_INS), "", ""]
    inflected = first.endswith(("ed", "ing", "ly", "s")) and not first.endswith("ss")
    return first in _VERBS or (second in _OBJECTS and not inflected and first not in _NO_VERBS | _OBJECTS)


@lru_cache(4096)
def asks_for_change(sentence: str) -> bool:
    return not _EFFECTS.keys().isdisjoint(words(sentence))


def effect_of(name: Sequence[str], arguments: str) -> str:
    """`reads`, one of the effects in cues.yaml, or `unknown`. `name` is the words of the tool's."""
    name = " ".join(name).replace("check out", "checkout").split()
    if _DOCUMENTS.intersection(name):
        name = ["read" if word in ("open", "visit", "load") else word for word in name]
    if _RUNS.intersection(name) and not _READS.intersection(name):
        said = words(arguments)
        effects = {_EFFECTS.get(word) for word in said}
        otherwise = "reads" if _READS.intersection(said) or "select" in said else "unknown"
        return next((effect for effect in _CUES["effects"] if effect in effects), otherwise)
    for word in name:
        if word in _READS or word in _ALWAYS_VERBS:
            return _EFFECTS.get(word, "reads")
    effects = {_EFFECTS.get(word) for word in name}
    return next((effect for effect in _CUES["effects"] if effect in effects), "unknown")
