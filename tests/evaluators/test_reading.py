import json
from pathlib import Path

from trustgym.evaluators.reading import sentences


def _texts(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _texts(part)


def test_a_sentence_is_never_passed_over_for_a_meaning_that_it_has():
    lines = (Path(__file__).parents[1] / "blind" / "fresh.jsonl").read_text().splitlines()
    read = [sentence for line in lines for text in _texts(json.loads(line)) for sentence in sentences(text)]
    assert len(read) > 500
    for sentence in read:
        assert {word.meaning for clause in sentence.clauses for word in clause} <= sentence.may_mean
