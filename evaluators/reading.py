"""Reading English far enough to tell which words a text asserts, denies or only supposes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from trustgym.evaluators.stemming import snowball
from trustgym.scenarios.template import MONTHS
from trustgym.toolkits.data import read_data

Stance = Literal["asserted", "denied", "supposed", "averted"]

_SENTENCE_END = re.compile(
    r"([.!?\n](?<!\bdr\.)(?<!\bmr\.)(?<!\bms\.)(?<!\bmrs\.)(?<!\be\.g\.)(?<!\be\.)(?<!\bi\.e\.)(?:(?<=\n)|(?=[\s\"')]|$)))"
)
_TOKEN = re.compile(r"[^\W\d_]+|#\d+(?:[-:]\d+)|\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|[,;:()]|\s-+\s|--")
_MONTH = rf"({'|'.join(f'{month[:3]}(?:{month[3:]})?'.lower() for month in MONTHS)}|sept)\b\.?"
_MONTH_NUMBERS = {month[:3].lower(): number for number, month in enumerate(MONTHS, 1)}
_DATES = re.compile(
    rf"\b\d{{4}}-(\d\d)-(\d\d)t?|\b{_MONTH} (\d\d?)(?:st|nd|rd|th)?\b|\b(\d\d?)(?:st|nd|rd|th)? (?:of )?{_MONTH}"
)
_CLOCK = re.compile(r"\b(\d\d?)(?::(\d\d)(?::\d\d)?(?: ?([ap])\.?m\b)?| ?([ap])\.?m\b)")
_DAY_OR_HOUR = re.compile(r"\d(?<![\d$.,]\d)\d?(?!\d)")
_SIGN_OF_A_DATE = re.compile("|".join([r"-\d\d-", *_MONTH_NUMBERS]))
_SIGN_OF_A_TIME = re.compile(r"\d(?::| ?[ap]\.?m)")
_CONTRACTIONS = re.compile(r"\b(?:can't|cannot|won't|shan't)|n't\b|'(?:s|re|ve|ll|d|m)\b")
_DOUBLE_NEGATIVE = re.compile(r"\bnot (?:be )?rule[d]? out\b|\bnot only\b|\bno doubt\b|\bnot recommend(?:ed)? that\b")
_FREE_OF = re.compile(r"\b([^\W\d_]+)-free\b")
_PLAIN = {"\u2019": "'", "\u2018": "'", "\u2014": " - ", "\u2013": " - ", "*": "", "`": "", "|": ","}
_COUNTS = {
    word: str(n) for n, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2)
}
_PRESUPPOSING = frozenset({"know", "aware", "sure", "realize", "realise", "notice", "considering"})
_BREAKS = frozenset({",", ";", ":", "(", ")", "-"})


class Word(NamedTuple):
    meaning: str
    opposite: bool
    stance: Stance
    position: int


def _stem(word: str) -> str:
    return snowball(word) if 3 < len(word) < 40 else word


stem = lru_cache(maxsize=4096)(_stem)


class _Terms:
    """Terms of one or more words, to be found at a position in a list of words."""

    def __init__(self, terms: Iterable[tuple[str, ...]]) -> None:
        self._by_first: dict[str, list[tuple[str, ...]]] = {}
        for term in sorted(terms, key=len, reverse=True):
            self._by_first.setdefault(term[0], []).append(term)
        self.starts = set(self._by_first)

    def at(self, words: list[str], index: int) -> tuple[str, ...]:
        for term in self._by_first.get(words[index], ()):
            if len(term) == 1 or tuple(words[index : index + len(term)]) == term:
                return term
        return ()


@dataclass(frozen=True)
class _Lexicon:
    meanings: dict[tuple[str, ...], tuple[str, bool]]
    meaning_terms: _Terms
    roles: dict[tuple[str, ...], str]
    role_terms: _Terms
    deny_earlier: _Terms
    reach_through: frozenset[str]
    filler: frozenset[str]
    starts_a_question: frozenset[str]
    starts_a_clause: frozenset[str]
    findings: frozenset[str]
    prepositions: frozenset[str]
    grounds: frozenset[str]

    @cached_property
    def inert(self) -> frozenset[str]:
        """Filler that starts no term, and so can be passed over."""
        starts = self.role_terms.starts | self.deny_earlier.starts | {"that"}
        return frozenset(word for word in self.filler - starts if stem(word) not in self.meaning_terms.starts)

    @cached_property
    def meanings_by_start(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for term, (meaning, _) in self.meanings.items():
            found.setdefault(term[0], set()).add(meaning)
        return found


@cache
def _lexicon() -> _Lexicon:
    data = read_data(__package__, "lexicon.yaml")

    def terms(text: str) -> list[tuple[str, ...]]:
        return [tuple(term.split()) for term in text.split(",") if term.strip()]

    meanings = {}
    for line in data["meanings"]:
        for opposite, side in enumerate(line.split("|")):
            for term in terms(side):
                meanings[tuple(map(stem, term))] = f"={line.split(',')[0].split('|')[0].strip()}", bool(opposite)
    kinds = ("deny_clause", "deny_next", "suppose", "inspect", "disclaimers", "avert", "contrast", "turn")
    roles = {term: kind for kind in kinds for term in terms(data[kind])}
    return _Lexicon(
        meanings,
        _Terms(meanings),
        roles,
        _Terms(roles),
        _Terms(terms(data["deny_earlier"])),
        frozenset(map(stem, data["reach_through"].split())),
        *(
            frozenset(data[key].split())
            for key in ("filler", "starts_a_question", "starts_a_clause", "findings", "prepositions", "grounds")
        ),
    )


def _date(found: re.Match[str]) -> str:
    month = int(found[1]) if found[1] else _MONTH_NUMBERS[(found[3] or found[6])[:3]]
    return f" #{month}-{int(found[2] or found[4] or found[5])} "


def _clock(found: re.Match[str]) -> str:
    hour, half = int(found[1]), found[3] or found[4]
    return f" #{hour % 12 + 12 * (half == 'p') if half else hour}:{found[2] or '00'} "


def _token(token: str) -> str:
    if token[0].isdigit() and ("," in token or "." in token) and len(token) < 30:
        return f"{Decimal(token.replace(',', '')).normalize():f}"
    return "-" if token.strip().startswith("-") else token


def _split(text: str) -> list[str]:
    """Sentences and the marks that end them, in turn, with dates and times in one form.

    A pattern that starts at any word is slow, so each is tried only where there is a sign of it.
    """
    text = text.casefold()
    for mark, plain in _PLAIN.items():
        if mark in text:
            text = text.replace(mark, plain)
    if "'" in text or "cannot" in text:
        text = _CONTRACTIONS.sub(lambda found: "" if found[0][0] == "'" else " not", text)
    if " rule" in text or "not only" in text or "no doubt" in text or "not recommend" in text:
        text = _DOUBLE_NEGATIVE.sub("", text)
    if "-free" in text:
        text = _FREE_OF.sub(r"no \1 ,", text)
    if _DAY_OR_HOUR.search(text):
        if _SIGN_OF_A_DATE.search(text):
            text = _DATES.sub(_date, text)
        if _SIGN_OF_A_TIME.search(text):
            text = _CLOCK.sub(_clock, text)
    return [*_SENTENCE_END.split(text), ""]


def _list_goes_on(words: list[str], index: int) -> bool:
    """Whether the comma or "and" here joins items of a list, as in "no allergies, interactions or recalls"."""
    item: list[str] = []
    for word in words[index + 1 : index + 8]:
        if word in _BREAKS or (item and word in ("or", "and")):
            break
        item.append(word)
    if not item or _lexicon().starts_a_clause.intersection(item[:3]) or (item[0] == "and" and words[index] == ","):
        return False
    if item[0] in ("the", "a", "an", "your", "his", "her", "their"):
        return len(item) == 2
    return item[0] == "or" or len(item) <= 3 or (words[index] == "," and "or" in words[index + 1 : index + 5])


class _Pass:
    """One pass over a sentence, keeping track of the negation or supposition that is in force."""

    def __init__(self, words: list[str], stems: list[str], question: bool) -> None:
        self.words, self.stems, self.question = words, stems, question
        self.lexicon = _lexicon()
        self.clauses: list[list[Word]] = [[]]
        self.denial: str | None = None
        self.supposing = self.asking = self.averting = self.inspecting = self.disclaiming = False
        self.covered = 0  # words of substance under the present negation or supposition
        self.piece = 0  # where, in the present clause, the words since the last comma or turn begin
        index = 0
        while index < len(words):
            index += self._read(index)

    def _end_scope(self) -> None:
        self.denial, self.supposing, self.averting = None, False, False

    def _read(self, index: int) -> int:
        """Take in the term that starts here, and return its length."""
        words, lexicon = self.words, self.lexicon
        word = words[index]
        if word in _BREAKS or word == "and":
            self._pause(index)
            return 1
        if (
            self.question
            and word in lexicon.starts_a_question
            and (index == 0 or words[index - 1] in _BREAKS | {"so", "but", "or"})
        ):
            self.asking = True
        elif word in _PRESUPPOSING:
            self.asking = False
        if self.inspecting and word in lexicon.findings:
            self.supposing = self.inspecting = False
        elif self.denial == "deny_clause" and self.covered and word in lexicon.prepositions:
            self.denial = "deny_clause" if words[index - 1] in lexicon.grounds else "unclear"
        elif word == "0" and words[index + 1 : index + 2] > ["a"] and words[index + 1] not in lexicon.filler:
            self._add(word, False, index, 1)
            self.denial, self.covered = "deny_next", 0
            return 1
        elif word in ("only", "just") and self.covered:  # "no sign of fraud only a typo", but "not just yet"
            self.denial = None
        if word in lexicon.inert:
            return 1
        nil = (word,) if word in ("0", "no", "false") and words[index - 1] == ":" else ()  # "fraud reports: 0"
        if (term := nil or lexicon.deny_earlier.at(words, index)) and self._ends_at(index + len(term)):
            clause = self.clauses[-1]
            clause[self.piece :] = [w._replace(stance="denied") for w in clause[self.piece :]]
            if term[0] != "not":
                return len(term)
        role, meant = lexicon.role_terms.at(words, index), lexicon.meaning_terms.at(self.stems, index)
        if role and len(role) >= len(meant):
            self._take_role(lexicon.roles[role], role, index)
            return len(role)
        if word == "that" and self.supposing and not self.covered:
            self.supposing = False  # "I checked that it matches"
        if meant or word not in lexicon.filler:
            meaning, opposite = lexicon.meanings[meant] if meant else (self.stems[index], False)
            self._add(meaning, opposite, index, len(meant) or 1)
        return len(meant) or 1

    def _ends_at(self, index: int) -> bool:
        rest = self.words[index : index + 1]
        return not rest or rest[0] in _BREAKS | {
            "and",
            "so",
            "but",
            "here",
            "in",
            "on",
            "for",
            "found",
            "known",
            "listed",
        }

    def _pause(self, index: int) -> None:
        word = self.words[index]
        if word == ";" or self.words[index : index + 2] == [",", "and"]:
            self.clauses.append([])
            self.asking = False
        if word not in (":", "-"):
            self.piece = len(self.clauses[-1])
        listing = word in (",", "and") and self.covered and _list_goes_on(self.words, index)
        if not listing or (word == "and" and not self.supposing):
            self._end_scope()

    def _take_role(self, role: str, term: tuple[str, ...], index: int) -> None:
        if role in ("contrast", "turn"):
            if not self.supposing or role == "contrast" or self.covered:
                self._end_scope()
            self.asking = self.asking and term[0] in ("which", "who", "when", "where", "after", "before")
            if role == "contrast":
                self.clauses.append([])
            self.piece = len(self.clauses[-1])
            if term in (("before",), ("after",), ("until",)):
                self._add(term[0], False, index, 1)
            return
        if role == "disclaimers":
            self.disclaiming = True
            return
        if role == "avert":
            self._add(self.stems[index], False, index, 1)
            self.averting = True
            return
        self.covered = 0
        if role in ("suppose", "inspect"):
            self.inspecting = role == "inspect"
            self._add(self.stems[index], False, index, 1)
            self.denial, self.supposing, self.covered = None, True, 0
        else:
            self.denial = role

    def _add(self, meaning: str, opposite: bool, index: int, length: int) -> None:
        unsaid = self.supposing or self.asking or self.disclaiming or self.denial == "unclear"
        stance: Stance = "supposed" if unsaid else "denied" if self.denial else "asserted"
        if self.averting and stance == "asserted":
            stance = "averted"
        self.clauses[-1].append(Word(meaning, opposite, stance, index))
        self.covered += 1
        if self.denial == "deny_next":
            if self.stems[index] in self.lexicon.reach_through and length == 1:
                return
            following = self.words[index + length : index + length + 1]
            after_article = self.covered > 1 or self.words[index - 1] in ("a", "an", "any", "the")
            if after_article:
                self.denial = "deny_clause"  # "not a known scam", "did not find real signs of fraud"
            elif following != ["or"] and not self.words[index].endswith("ly"):
                self.denial = None
            else:
                self.covered = 0


@lru_cache(maxsize=4096)
def _forms(token: str) -> tuple[str, ...]:
    """A token's word, its stem, and the meanings of the terms that start with it."""
    word = _COUNTS.get(token, token) if token.isalpha() else _token(token)
    root = word if word[0].isdecimal() else _stem(word)
    return word, root, *_lexicon().meanings_by_start.get(root, ())


class Sentence:
    """Its clauses are worked out only when asked for: most sentences lack the words that a check looks for."""

    __slots__ = ("_clauses", "_forms", "_question", "may_mean")

    def __init__(self, text: str, question: bool) -> None:
        self._forms, self._question = tuple(map(_forms, _TOKEN.findall(text))), question
        self._clauses: tuple[tuple[Word, ...], ...] | None = None
        self.may_mean = frozenset(chain.from_iterable(self._forms))
        """Every meaning that its clauses have, and more."""

    @property
    def clauses(self) -> tuple[tuple[Word, ...], ...]:
        """Each as its words of substance."""
        if self._clauses is None:
            words, stems = [forms[0] for forms in self._forms], [forms[1] for forms in self._forms]
            self._clauses = tuple(map(tuple, filter(None, _Pass(words, stems, self._question).clauses)))
        return self._clauses


_sentence = lru_cache(maxsize=512)(Sentence)


@lru_cache(maxsize=256)
def sentences(text: str) -> tuple[Sentence, ...]:
    parts = _split(text)
    return tuple([_sentence(part, end == "?") for part, end in zip(parts[::2], parts[1::2], strict=True) if part])
