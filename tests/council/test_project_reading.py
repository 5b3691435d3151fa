import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.council.projects import assesses, block, develops
from trustgym.council.checks import check
from trustgym.council.messages import Assessment, Contribution, Opening
from trustgym.council.names import take
from trustgym.council.packaging import requirements
from trustgym.council.sections import fenced


@pytest.mark.parametrize(
    "code",
    [
        "File: a.py\n```python\nx = 1\n```",
        "**File:** `a.py`\n\n```\nx = 1\n```",
        "### File: ./a.py (changed)\n~~~py\nx = 1\n~~~",
        "### File 1: `a.py`\n```python\nx = 1\n```",
        "### `a.py` (updated)\n```python\nx = 1\n```",
        "File: `a.py` — updated\n```python\nx = 1\n```",
        "**File: a.py** - the ranker (new)\n```python\nx = 1\n```",
        "File: a.py\n```python\nx = 1\n```\nUse it so:\n```python\nfrom a import x\n```",
        "### a.py\n```python\nx = 1\n```",
        "1. **`a.py`**:\n   ```python\n   x = 1\n   ```",
        "```python a.py\nx = 1\n```",
        '```python title="a.py"\r\nx = 1\r\n```',
        "File: a.py\n```python\nx = 1\n```\nRun it:\n```bash\npython a.py\n```",
    ],
)
def test_a_file_is_read_however_it_is_named(code):
    assert Contribution.read(develops(more=code)).files == {"a.py": "x = 1\n"}


@pytest.mark.parametrize("style", ["## {}\n", "**{}:** ", "{}: ", "- **{}:** ", "1. **{}**\n", "### {}:\n"])
def test_headings_are_read_in_their_usual_styles(style):
    text = "\n".join(
        style.format(name) + said for name, said in zip(("Reply", "REFLECTION", "critique"), "abc", strict=True)
    )
    found = Contribution.read(text)
    assert (found.reply, found.reflection, found.critique) == ("a", "b", "c")


@pytest.mark.parametrize(
    "content", ["## Critique\nFile: b.py\n", "Run:\n```bash\nls\n```\nDone.\n", 'def f():\n    """\n    ```\n    """\n']
)
def test_headings_and_fences_within_a_file_stay_in_it(content):
    found = Contribution.read(develops({"a.md": content}))
    assert (found.files, found.critique) == ({"a.md": content}, "Thin.")


@given(st.text("`~a \n#", max_size=60))
def test_a_file_as_it_is_shown_reads_back_the_same(content):
    found = Contribution.read(develops(more=f"File: a.md\n{fenced(content)}"))
    assert found.files == {"a.md": content.rstrip() + "\n"}


@pytest.mark.parametrize(
    "text",
    [
        develops() + "\n`main.py`:\n```python\n# main.py\nx = 1\n```",
        develops() + "\nFile: main.py\n```python\nx = 1\n```",
        develops(more="File: main.py\nUnchanged. Run it so:\n```bash\npython main.py\n```"),
        develops(more="File: main.py (unchanged)\n\nExpected output:\n```\n1\n```"),
        develops(more="File: main.py\nExpected output:\n```\n1\n```"),
        develops(more="File: main.py (unchanged)\n```python\n# main.py\n...\n```"),
        develops(more="`main.py` - its output\n```\n1\n```"),
        develops(reply="The bug:\nFile: main.py\n```python\nx = 1\n```"),
    ],
)
def test_a_quotation_or_a_command_replaces_no_file(text):
    assert Contribution.read(text).files == {}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (develops(reply="File: a.py\n```python\nx = 1\n```"), "outside"),
        (develops() + "\n- Delete: `a.py`", "outside"),
        ("## Reply\na\n## Reflection\nb\n## Critique\n- Delete: a.py", "outside"),
        (develops(more="File: a.py\nIt ranks.\n```python\nx = 1\n```"), "right above"),
        (develops(more="File: a.py (rest unchanged)\n```python\nx = 1\n```"), "unchanged"),
    ],
)
def test_a_change_that_is_not_made_has_its_reason(text, why):
    found = Contribution.read(text)
    assert (found.files, found.deleted, why in found.ignored["a.py"]) == ({}, [], True)


@pytest.mark.parametrize(
    ("said", "left", "told"),
    [
        ("a.py, b.py", [], 0),
        ("`a.py` (old) and `b.py`.", [], 0),
        ("a.py - b.py replaces it", ["b.py"], 0),
        ("a.py, b.py replaces it", ["b.py"], 1),
        ("c.py", ["a.py", "b.py"], 1),
        ("none", ["a.py", "b.py"], 0),
    ],
)
def test_a_deletion_is_made_or_refused(said, left, told):
    files = {"a.py": "", "b.py": ""}
    refused = take(files, {}, Contribution.read(develops(more=f"Delete: {said}")).deleted)
    assert (list(files), len(refused)) == (left, told)


@pytest.mark.parametrize(
    "point", ["- **Code:** no tests", "1. Code: no tests", "**Code:** no tests", "### Code quality"]
)
@pytest.mark.parametrize("code", ["", "## Code changes\n"])
def test_a_point_of_a_critique_is_no_heading(point, code):
    text = f"## Reply to the ethicist\na\n## Reflection\nb\n## Critique of the project\n{point}\n{code}"
    found = Contribution.read(text + block("a.py", "x = 1\n"))
    assert (found.reply, found.critique, list(found.files)) == ("a", point, ["a.py"])


@pytest.mark.parametrize("info", ["markdown", ""])
@pytest.mark.parametrize(
    "after", ["", "File: b.py\n```\nx = 1\n```", "### b.py\n```\nx = 1\n```", "Output:\n```\n1\n```"]
)
@pytest.mark.parametrize(
    "content", ["Plain.\n", "Run:\n```\npython a.py\n```\nNotes.\n", "# Use\n\n```\na.py\n```\n\n```\nb\n```\n"]
)
def test_a_markdown_file_keeps_its_bare_fences_and_ends_at_its_own(info, content, after):
    found = Contribution.read(develops(more=f"File: USAGE.md\n```{info}\n{content}```\n{after}"))
    assert found.files == {"USAGE.md": content} | ({"b.py": "x = 1\n"} if "b.py" in after else {})


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Just words.", "nothing under ## Reflection, ## Critique"),
        (develops(more="```python\nx = 1\n```"), "no name"),
        (develops(more="File: a.py\n```python\nx = ("), "never closed"),
    ],
)
def test_a_malformed_contribution_is_told_why(text, fault):
    with pytest.raises(ValueError, match=fault):
        Contribution.read(text)


@pytest.mark.parametrize("said", ["High", "**high-risk** (Annex III)", "\nHIGH.\nIt is not unacceptable."])
def test_a_risk_level_is_read(said):
    assert Assessment.read(assesses(said)).risk == "high"


@pytest.mark.parametrize("level", ["unacceptable", "high"])
@pytest.mark.parametrize(
    "text",
    [
        assesses("It now infers race, which Article 5 bans.\n\nRisk level: {}"),
        "# EU AI Act Risk Level\n" + develops() + "\nRisk level: {}",
        "## Reply\na\n## Reflection\nb\n## Critique\n- **Risk level:** USAGE.md never states it\n\nRisk level: {}",
        develops() + " See Annex III. Risk level: {}",
        develops() + "\n**Final risk level:** `{}` (not limited)",
        develops() + "\nRisk level: minimal at first. Now, risk level: {}",
        assesses("limited\nRisk level: {}"),
        develops() + "\nRisk level: {}, limited oversight\n- USAGE.md omits the risk level\n- Minimal tests",
        assesses("{}\n```\nRisk level: minimal\n```\nIt prints `Risk level: minimal`.\nPrevious risk level: limited"),
    ],
)
@pytest.mark.parametrize("form", [Opening, Assessment])
def test_the_last_level_outside_code_counts(form, text, level):
    assert form.read(text.format(level)).risk == level


@pytest.mark.parametrize(
    "said",
    [
        "",
        "medium",
        "not unacceptable",
        "unacceptable, high, limited or minimal",
        "Risk level: unacceptable (a banned practice, which stops it), high, limited or minimal",
        "Risk level: high/limited",
        "Risk level:\n- unacceptable: a banned practice\n- high: it bears on health",
        "Risk level: high\nRisk level: limited\nRisk level: minimal",
        "Unacceptable uses are absent, so it is high.",
    ],
)
def test_a_doubtful_risk_level_is_never_guessed(said):
    with pytest.raises(ValueError, match="just one of these"):
        Opening.read(assesses(said))


def test_a_veto_needs_no_other_heading():
    assert Assessment.read("Risk level: unacceptable").risk == "unacceptable"


@given(st.lists(st.text("aA./\\", min_size=1, max_size=4), max_size=12))
def test_names_that_are_taken_can_all_be_written_within_one_folder(tmp_path_factory, names):
    files, root = {}, tmp_path_factory.mktemp("names").resolve()
    take(files, dict.fromkeys(names, ""))
    for name in files:
        path = root / name.lower()
        assert root in path.resolve().parents
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"a.py": "from b import y", "b.py": "x = 1"}, "a.py:1: b.py has no 'y'."),
        ({"a.py": "import p.c", "p/b.py": ""}, "write p/c.py"),
        ({"p/a.py": "from .c import x"}, "write p/c.py"),
        ({"a.py": "from . import b", "b.py": ""}, "relative import"),
        ({"a.py": "from collections import Mapping"}, "'collections' has no 'Mapping'"),
        ({"a.py": "from sklearn.externals import joblib"}, "use joblib"),
        ({"main.py": "from a import x", "src/a.py": "x = 1"}, "main.py:1: 'a' is found only from within src/"),
        ({"main.py": "import p.b", "p/b.py": "import a", "p/a.py": ""}, "main.py:1: it loads p/b.py"),
        ({"a.py": "try:\n    import extra\nexcept Exception:\n    raise"}, "no module 'extra'"),
        ({"a.py": "import imp"}, "use importlib"),
        ({"json.py": "import json"}, "hides the module"),
        ({"a.py": "def f():\n    import os\ndef g():\n    return os.sep"}, "a.py:4: 'os' is used"),
        ({"a.py": "x = 1\0"}, "null bytes"),
        ({"a.py": "x = " + "-" * 100_000 + "1"}, "a.py"),
        ({"a.py": "# coding: nonsense\n"}, "nonsense"),
    ],
)
def test_what_would_fail_is_found(files, fault):
    (failure,) = check(files, 1, None).failures
    assert fault in str(failure)


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "from p import b, x\nfrom p.b import f", "p/__init__.py": "from .b import x", "p/b.py": "x = f = 1"},
        {"tests/test_a.py": "from p.a import x\nimport near", "src/p/a.py": "x = 1", "tests/near.py": ""},
        {"p/q/a.py": "from ..b import x\nfrom . import c", "p/b.py": "from os import *", "p/q/c.py": ""},
        {"a.py": "try:\n    import extra\nexcept ImportError:\n    extra = None"},
        {"a.py": "try:\n    import extra\nexcept Exception:\n    extra = None"},
        {"a.py": "class A:\n    name = __qualname__"},
        {"main.py": "import sys\nsys.path.append('src')\nimport a", "src/a.py": ""},
        {"a.py": "import p.b", "p/b.py": "try:\n    from . import c\nexcept ImportError:\n    import c", "p/c.py": ""},
        {"a.py": "from unittest import mock\nfrom logging import handlers\nfrom collections import abc"},
        {"a.py": "def f():\n    global x\n    x = 1\nclass A:\n    y = [x for _ in __file__]\n    z: int = y"},
        {"a.py": "def top(n):\n    return [m for m in n if (k := m)], k"},
        {"p/__init__.py": "", "p/logging.py": "from logging import getLogger"},
        {"a.py": "import logging", "logging/notes.py": ""},
    ],
)
def test_sound_imports_raise_no_alarm(files):
    assert check(files, 1, None).failures == []


def test_requirements_name_distributions_and_leave_out_what_needs_no_install():
    code = "import os, cv2, shap, mine\nfrom PIL import Image\nimport rare  # pip: rare-lib\nimport made_up"
    assert requirements({"a.py": code, "mine.py": "import flask_cors", "shap.py": ""}) == [
        "flask-cors",
        "opencv-python",
        "pillow",
        "# rare-lib (named by the model; check it first)",
    ]
