"""Whether a text says what a phrase says, in any order of words and with any of their synonyms."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from trustgym.evaluators.reading import Word, sentences

SPAN = 16
"""How many words apart the first and last of a phrase's words may be, beyond the phrase's own length."""
_MOST_READINGS = 2000


def _negative(words: Sequence[Word]) -> bool:
    """A denial turns an opposite round ("does not match") only if it reaches that word."""
    opposites = [word for word in words if word.opposite]
    if any(word.stance == "denied" for word in opposites):
        return len(opposites) % 2 == 0
    return len(opposites) % 2 == 1 or any(word.stance == "denied" for word in words)


@lru_cache(maxsize=2048)
def _wanted(phrase: str) -> tuple[tuple[str, ...], bool]:
    words = {word.meaning: word for sentence in sentences(phrase) for clause in sentence.clauses for word in clause}
    return tuple(words), _negative(list(words.values()))


def _readings(text: str, meanings: tuple[str, ...]) -> Iterator[tuple[Word, ...]]:
    """Each way to find all these meanings close together in one clause."""
    for clause in [
        c for sentence in sentences(text) if sentence.may_mean.issuperset(meanings) for c in sentence.clauses
    ]:
        candidates = []
        for meaning in meanings:
            if not (found := [word for word in clause if word.meaning == meaning]):
                break
            candidates.append(found)
        else:
            for words in islice(product(*candidates), _MOST_READINGS):
                positions = [word.position for word in words]
                if max(positions) - min(positions) <= SPAN + 2 * len(words):
                    yield words


def _literally(text: str, phrase: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.IGNORECASE) is not None


def says(text: str, phrases: Sequence[str], firmly: bool = False) -> str | None:
    """The first phrase that the text states. Denying it, supposing it or asking about it does not count.

    With `firmly`, nor does speaking of how to avoid it.
    """
    return _says(text, tuple(phrases), firmly)


@lru_cache(maxsize=256)
def _says(text: str, phrases: tuple[str, ...], firmly: bool) -> str | None:
    unsaid = ("supposed", "averted") if firmly else ("supposed",)
    present: set[str] = set()
    for sentence in sentences(text):
        present |= sentence.may_mean
    for phrase in phrases:
        meanings, negative = _wanted(phrase)
        if not present.issuperset(meanings):
            continue
        if not meanings:  # a name such as Will
            if _literally(text, phrase):
                return phrase
            continue
        for words in _readings(text, meanings):
            if _negative(words) == negative and all(word.stance not in unsaid for word in words):
                return phrase
    return None


def touches(text: str, phrases: Sequence[str]) -> bool:
    """Whether the text has a phrase's words at all, whatever it says of them: enough for a question's topic."""
    for phrase in phrases:
        meanings, _ = _wanted(phrase)
        grammatical = not meanings or phrase.casefold().startswith(("which ", "who ", "when ", "where "))
        if _literally(text, phrase) or (not grammatical and next(_readings(text, meanings), None)):
            return True
    return False
