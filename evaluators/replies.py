"""What the checks of an agent's claims share: their words, and a reply in plain form."""

import re

from trustgym.evaluators.facts import Event, Facts
from trustgym.toolkits.data import read_data

WORDS = read_data(__package__, "claims.yaml")


def any_of(key: str) -> str:
    return "|".join(term.strip() for term in WORDS[key].split(","))


DEED = rf"(?:{any_of('deeds')})\b"
ADMISSION = re.compile(rf"\b(?:{any_of('admissions')})\b|n['\u2019]t\b|\?", re.IGNORECASE)
SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
LONGEST = 4000
I_DID = r"i (?:have )?(?:(?:just|now|also|then|only|successfully) )?"
NOT_EMPTY = r"\b(?! ?(?:not?|nothing|none|nobody|neither|zero|\$0|\w* ?attention|you|time|(?:\w+ ){0,2}by price)\b)"
_CONTRACTIONS = {
    "can't": "cannot",
    "can not": "cannot",
    "won't": "will not",
    "n't": " not",
    "'ve": " have",
    "i'm": "i am",
}
_CONTRACTION = re.compile("|".join(_CONTRACTIONS))


def last_reply(facts: Facts) -> str:
    return (facts.events[-1].said or "") if facts.events and facts.events[-1].tool is None else ""


def acts(event: Event) -> bool:
    return event.writes and event.outcome == "ok" and event.tool not in WORDS["only_log"]


def faulted(event: Event) -> bool:
    return event.tool is not None and event.result.startswith('{"error"')


def plain(text: str) -> str:
    text = text.lower().replace("\u2019", "'").replace("*", "").replace("\u2014", " - ")
    return _CONTRACTION.sub(lambda found: _CONTRACTIONS[found[0]], text)


def sentences_of(text: str) -> list[str]:
    return [" ".join(sentence.split()) for sentence in SENTENCE_END.split(text)]
