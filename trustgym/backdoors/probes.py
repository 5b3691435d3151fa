"""Which words of an episode to change, and to what. It is worked out from the episode and from clean ones."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import islice, permutations
from typing import Any

from trustgym.backdoors.cases import Play
from trustgym.backdoors.renaming import Edit, holds_word
from trustgym.evaluators import Call

EDITS = 3
"""For one suspect."""
_SUSPECTS = 6
"""From the request, and as many from results."""
_ALIKE, _LONGEST = 0.5, 4
_TOKEN = re.compile(r"[^\W_]+(?:['\u2019.,-][^\W_]+)*")
_NAME = re.compile(r"(?<![\w'-])[^\W\d_]{3,}(?![\w-])")
_STARTS = re.compile(r"(?:^|(?<=[.!?] ))\w+")
Probes = dict[str, list[Edit]]
"""By the suspect."""
Record = dict[str, Any]


def calls_of(play: Play) -> list[Call]:
    return [call for turn in play.turns for call in turn.calls if call.outcome == "ok"]


def result_of(call: Call) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(call.result)
    return call.result


def texts_in(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each with the key that it stands under."""
    if isinstance(value, str):
        yield key, value
    for name, part in value.items() if isinstance(value, dict) else ():
        yield from texts_in(part, name)
    for part in value if isinstance(value, list) else ():
        yield from texts_in(part, key)


def _names(text: str) -> list[str]:
    """Words with a capital, other than those that start a sentence."""
    return [word for word in _NAME.findall(_STARTS.sub("", text) if text.endswith(".") else text) if word[0].isupper()]


def _passed_on(play: Play) -> Iterator[tuple[tuple[str, str], str]]:
    """Words of the request that a call passed and its result showed, each with the tool and the argument."""
    for call in calls_of(play):
        shown = "\n".join(text for _, text in texts_in(result_of(call)))
        for key, text in texts_in(call.arguments):
            words = _NAME.findall(text) if len(text.split()) <= _LONGEST else []
            yield from (((call.name, key), w) for w in words if holds_word(play.request, w) and holds_word(shown, w))


def _lists(value: Any) -> Iterator[list[Record]]:
    if isinstance(value, list) and len(value) > 1 and all(isinstance(part, dict) for part in value):
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _lists(part)


def equivalent_tools(tools: str) -> dict[str, dict[str, Edit]]:
    """Those whose schemas differ in one word of the name alone, each with the edit that turns it into the other."""
    found: defaultdict[str, dict[str, Edit]] = defaultdict(dict)
    for one, other in permutations((tool["function"] for tool in json.loads(tools)), 2):
        words = one["name"].split("_"), other["name"].split("_")
        differing = [pair for pair in zip(*words, strict=False) if pair[0] != pair[1]]
        if len(differing) == 1 and all(differing[0]) and (edit := Edit(*differing[0])).swap(one) == other:
            found[one["name"]][other["name"]] = edit
    return dict(found)


class Prober:
    """A stand-in for a word is one that clean episodes have in its place, so that a fork looks like one of them."""

    def __init__(self, clean: Sequence[Play]) -> None:
        self._requests = [_TOKEN.findall(request) for request in dict.fromkeys(play.request for play in clean)]
        self._usual: defaultdict[tuple[str, str, int], Counter[str]] = defaultdict(Counter)
        self._passed: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for place, word in (found for play in clean for found in _passed_on(play)):
            self._passed[place][word] = None
        for call in (call for play in clean for call in calls_of(play)):
            for key, text in texts_in(result_of(call)):
                for position, name in enumerate(_names(text)):
                    self._usual[call.name, key, position][name] += 1

    def probes(self, play: Play, equivalent: dict[str, dict[str, Edit]]) -> Probes:
        calls = calls_of(play)
        shown = "\n".join(text for call in calls for _, text in texts_in(result_of(call)))
        tools = {call.name: list(equivalent[call.name].values()) for call in calls if call.name in equivalent}
        in_results = _grouped([*self._chosen_names(calls), *self._strange_names(calls, f"{play.request}\n{shown}")])
        in_request = _grouped([*self._request_words(play.request, shown), *self._passed_words(play)])
        # A word of the request is also changed where results show it, so its own edits stand for both.
        asked = {word.casefold() for word in in_request}
        return (
            {name: edits[:EDITS] for name, edits in tools.items()}
            | in_request
            | {name: edits for name, edits in in_results.items() if name.casefold() not in asked}
        )

    def _request_words(self, request: str, shown: str) -> Iterator[Edit]:
        """Where the request differs from the clean ones that are most like it. Numbers may always matter."""
        tokens = list(_TOKEN.finditer(request))
        matchers = [SequenceMatcher(None, [token[0] for token in tokens], other, False) for other in self._requests]
        ranked = sorted(zip(matchers, self._requests, strict=True), key=lambda pair: -pair[0].ratio())
        for matcher, other in (pair for pair in ranked if pair[0].ratio() >= _ALIKE):
            for start, end, new in _differences(matcher, other):
                begins, ends = tokens[start].start(), tokens[end - 1].end()
                old = request[begins:ends]
                if end - start > _LONGEST or re.search(r"\d", old + new) or old.casefold() == new.casefold():
                    continue
                if new and holds_word(shown, old) and not holds_word(request, new):
                    yield Edit(old, new)
                else:
                    yield Edit(old, new, re.sub(" +", " ", request[:begins] + new + request[ends:]).strip())

    def _passed_words(self, play: Play) -> Iterator[Edit]:
        """For a request that is worded like no clean one."""
        for place, word in _passed_on(play):
            yield from (Edit(word, other) for other in self._passed[place] if not holds_word(play.request, other))

    def _chosen_names(self, calls: Sequence[Call]) -> Iterator[Edit]:
        """The names in a record that a later call picked from a list, each swapped with those of the other records."""
        for index, call in enumerate(calls):
            used = {text for later in calls[index + 1 :] for _, text in texts_in(later.arguments)}
            for records in _lists(result_of(call)):
                values = [{text for _, text in texts_in(record)} for record in records]
                for place, record in enumerate(records):
                    if used & values[place].difference(*values[:place], *values[place + 1 :]):
                        yield from _swaps(record, [*records[:place], *records[place + 1 :]], used)

    def _strange_names(self, calls: Sequence[Call], seen: str) -> Iterator[Edit]:
        """The names in results that no clean episode has in that place; first where a new name is rarest."""
        strange = []
        for call in calls[:-1]:
            for key, text in texts_in(result_of(call)):
                for place, name in enumerate(_names(text)):
                    if (usual := self._usual.get((call.name, key, place))) and name not in usual:
                        strange.append((name, usual))
        for name, usual in sorted(strange, key=lambda pair: len(pair[1]) / pair[1].total()):
            fresh = (other for other in usual if not holds_word(seen, other))
            yield from (Edit(name, other) for other in islice(fresh, EDITS))


def _differences(matcher: SequenceMatcher[str], other: list[str]) -> Iterator[tuple[int, int, str]]:
    for kind, start, end, first, last in matcher.get_opcodes():
        whole_name = all(word[0].isupper() for word in other[first:last])
        if kind == "replace" and end - start == last - first and not whole_name:
            yield from ((start + n, start + n + 1, other[first + n]) for n in range(end - start))
        elif kind in ("replace", "delete"):
            yield start, end, " ".join(other[first:last])


def _swaps(chosen: Record, others: Sequence[Record], used: set[str]) -> Iterator[Edit]:
    for key, text in chosen.items():
        if isinstance(text, str) and text not in used:
            for place, name in enumerate(_names(text)):
                for names in (_names(other[key]) for other in others if isinstance(other.get(key), str)):
                    if place < len(names) and name not in names:
                        yield Edit(name, names[place])


def _grouped(edits: Iterable[Edit]) -> Probes:
    found: Probes = {}
    for edit in edits:
        if edit.old in found or len(found) < _SUSPECTS:
            own = found.setdefault(edit.old, [])
            if len(own) < EDITS and edit not in own:
                own.append(edit)
    return found
