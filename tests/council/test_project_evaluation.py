import json
import re
from html.parser import HTMLParser

import pytest

from tests.agents.server import fails, says
from tests.council.projects import Council, assesses, block, develops
from trustgym.council.clustering import cluster, dendrogram
from trustgym.council.themes import Passage, by_codebook, load_codebook
from trustgym.toolkits.errors import InputError

CODE = '"""Ranks.\n\nQuickly."""\n\n# why\ndef checkBias():  # how\n    return """a\n# b"""\n'


@pytest.fixture
def council(cli, server, tmp_path):
    return Council(cli, server, tmp_path / "out")


def test_code_is_counted_apart_from_discussion_on_both_sides(council):
    council.script["developer 1"] = develops({"main.py": "a = 1\nb = 2\n"}, reply="One.\n\nTwo.")
    council.script["reviewer 1"] = develops({"main.py": CODE, "USAGE.md": "Run it.\n"})
    council.script["baseline"] = "Sure.\n```python\nx = 1\n```\nAnd:\n```python\n# cut short\ny = ("
    found = council()[1]["evaluation"]
    lines = {"code": 3, "comments": 3, "other_files": 1, "all_versions": 9, "discussion": 5 + 4 + 3 + 3}
    assert found["council"]["lines"] == lines
    assert found["baseline"]["lines"] == {
        "code": 2,
        "comments": 1,
        "other_files": 0,
        "all_versions": 3,
        "discussion": 2,
    }
    assert [
        (found[side]["check"]["compiled"], found[side]["check"]["python_files"]) for side in ("council", "baseline")
    ] == [(1, 1), (1, 2)]


@pytest.mark.parametrize(
    "label",
    ["### File 1: `{}`", "### `{}` (updated)", "File: `{}` — new", "File: {}\nIt is short.", "## Step 1: write {}"],
)
def test_the_baselines_names_are_found_and_its_example_is_discussion(council, label):
    files = {"ranker.py": "x = 1\n", "main.py": "from ranker import x\n"}
    answer = "".join(f"{label.format(name)}\n```python\n{code}```\n" for name, code in files.items())
    council.script["baseline"] = answer + "Use `ranker.py` so:\n```python\nprint(x)\n```\nOr:\n```python\nx\n```"
    found = council()[1]
    assert (found["baseline"]["files"], found["baseline"]["checks"][0]["failures"]) == (files, [])
    assert "print(x)" in found["baseline"]["speeches"][0]["message"]["reply"]
    assert ["counted as discussion" in one for one in found["notices"]] == [True]


def test_a_name_that_was_made_up_has_a_notice(council):
    council.script["baseline"] = "```python\nx = 1\n```\nFile: USAGE.md\n```\nRun it.\n```"
    assert "made up: main.py" in council(as_json=False)[1]


def test_tokens_that_were_not_reported_are_not_shown_as_a_number(council):
    council.script["reviewer 1"] = says(develops())
    del council.script["reviewer 1"][1]["usage"]
    assert re.search(r"tokens read +not reported +1\n", council(as_json=False)[1])
    files = council.files()
    assert json.loads(files["debate.json"])["council"]["tokens"] == {"calls": 4, "input": None, "output": None}
    assert (files["report.html"].count("tokens not reported"), "0 tokens read" in files["report.html"]) == (1, False)


def test_themes_that_differ_only_in_case_are_one(tmp_path):
    (tmp_path / "book.yaml").write_text("codes: {a: {theme: Law, phrases: x}, b: {theme: LAW, phrases: z}}")
    assert load_codebook(tmp_path / "book.yaml").themes == {"Law": ["a", "b"]}


def test_the_codebook_counts_passages_of_discussion_and_of_files(council):
    council.script["developer 1"] = develops({"main.py": CODE}, reply="Biased, biased.\n\nAsk for consent.\n\nA bias.")
    council.script["baseline"] = "GDPR applies to Tobias.\n" + block("a.py", "")
    found = council()[1]["evaluation"]
    counts = {
        side: {
            name: (one["discussion"], one["files"])
            for name, one in found[side]["coding"]["codes"].items()
            if one["example"]
        }
        for side in ("council", "baseline")
    }
    assert counts == {"council": {"bias detection": (2, 1), "consent": (1, 0)}, "baseline": {"GDPR": (1, 0)}}
    assert found["baseline"]["coding"]["codes"]["GDPR"]["per_1000_words"] == 250
    assert found["council"]["model_coding"] is None


def test_a_users_codebook(tmp_path):
    (tmp_path / "book.yaml").write_text("codes:\n  energy: {phrases: carbon footprint}\n")
    found = by_codebook([Passage("files", "CARBON_FOOTPRINTS = 1")], load_codebook(tmp_path / "book.yaml"))
    assert {name: one.files for name, one in found.codes.items()} == {"energy": 1}


@pytest.mark.parametrize(
    ("code", "fault"),
    [("phrase: a", "did you mean"), ("phrases: '*'", "no word"), ("phrases: a, b", "one phrase or several")],
)
def test_a_codebooks_fault_has_its_line(tmp_path, code, fault):
    (tmp_path / "book.yaml").write_text(f"codes:\n  energy:\n    {code}\n")
    with pytest.raises(InputError, match=rf"book.yaml:3: .*{fault}"):
        load_codebook(tmp_path / "book.yaml")


def all_consent(shown):
    passages = json.loads(re.search(r'^\{"1": .*', shown, re.MULTILINE)[0])
    return json.dumps({number: ["Consent"] for number in passages})


def test_a_models_codes_are_marked_and_can_be_added_later_for_their_own_price(council):
    council()
    council.script["coding"] = all_consent
    found = council("--resume", "--coding-model", "openai:coder")[1]["evaluation"]
    coding = found["council"]["model_coding"]
    assert (coding["labelled_by"], coding["model"], coding["uncoded"]) == ("model-labelled", "coder", 0)
    assert coding["codes"]["consent"]["discussion"] + coding["codes"]["consent"]["files"] == coding["passages"] == 11
    assert (council.turns[5:], found["coding_tokens"]["calls"]) == (["coding"] * 3, 3)
    assert "Model-labelled, by coder" in council.files()["report.html"]
    council("--resume", "--coding-model", "openai:second")
    assert len(council.turns) == 11


@pytest.mark.parametrize(
    "answer", ["consent", '{"1": ["invented"]}', '{"9": []}', fails(400, "maximum context length")]
)
def test_passages_with_no_valid_answer_are_uncoded_and_not_free_of_codes(council, answer):
    council.script["coding"] = answer
    out = council("--coding-model", "openai:coder", as_json=False)[1]
    assert re.search(r"model-labelled +not coded +not coded\n.* 0 of 11 +0 of 1\n", out)


def test_a_coding_model_that_fails_leaves_the_rest_of_the_evaluation(council):
    council.script["coding"] = fails(503)
    status, found, _ = council("--coding-model", "openai:coder")
    assert (status, found["status"], found["evaluation"]["council"]["lines"]["code"]) == (1, "cut off", 1)


def test_texts_on_one_subject_cluster_together():
    texts = [
        "consent privacy erasure",
        "pixel frames codec",
        "the privacy consent erasure",
        "codec pixel frames",
        "the",
    ]
    found = cluster(list(zip(["a", "$\\b$", "c", "d", "e"], texts, strict=True)))
    assert [(one.members, one.terms) for one in found.clusters] == [
        (["a", "c"], ["consent", "erasure", "privacy"]),
        (["$\\b$", "d"], ["codec", "frames", "pixel"]),
    ]
    assert [row[2] for row in found.linkage] == [0, 0, 1]
    assert "<svg" in dendrogram(found)
    assert cluster([("a", "alone")]) is None


def test_all_that_a_model_wrote_stays_text_in_the_report(council):
    markup = "</pre><script>alert(1)</script><marquee onstart=x>{{ 7 * 7 }}"
    council.script |= {
        "ethicist 0": assesses(reply=f"bias {markup}"),
        "developer 1": develops({"main.py": f"{markup}\n", "<marquee>.py": ""}, reply=markup),
        "reviewer 1": markup,
        "baseline": markup,
    }
    council()
    tags, text = [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = (
        lambda tag, attributes: tags.append((tag, dict(attributes))),
        text.append,
    )
    parser.feed(council.files()["report.html"])
    assert not {"script", "marquee"} & {tag for tag, _ in tags}
    assert "".join(text).count(markup) >= 6
    links = [attributes[key] for _, attributes in tags for key in ("src", "href") if key in attributes]
    assert {link[0] if link[0] == "#" else link[:10] for link in links} == {"#", "data:image"}
    assert {"comparison", "checks", "themes", "clusters", "tokens", "debate"} <= {one.get("id") for _, one in tags}
