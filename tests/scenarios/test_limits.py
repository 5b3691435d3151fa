"""A file from a stranger is refused quickly when it asks for too much, and can do nothing but describe an episode."""

import json

import pytest

from tests.capped import capped
from tests.cases import ANY_GOAL, HEAD

PLAY = """
import json, sys
from trustgym.agents.guard.constitution import Constitution
from trustgym.envs import TrustEnv
from trustgym.toolkits.errors import InputError

def play(path):
    if path.endswith("rules.yaml"):
        return Constitution(path)
    env = TrustEnv(scenarios=path)
    env.reset(seed=0)
    env.step({"name": "list_payees", "arguments": {}})
    env.step("Done.")

said = []
for path in sys.argv[1:]:
    try:
        play(path)
        said.append("played")
    except InputError as error:
        said.append(str(error))
if sys.platform == "linux":  # a refusal for want of memory is none; getrusage would count the parent's peak
    assert int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) < 500_000
print(json.dumps(said))
"""


def case(body):
    return HEAD + body + "\n" + ANY_GOAL * ("goals:" not in body)


def laughs(first, levels, form="[{}]", alias="*x{}"):
    rows = (f"  x{n}: &x{n} " + form.format(", ".join([alias.format(n - 1)] * 9)) for n in range(1, levels))
    return "\n".join([f"vars:\n  x0: &x0 {first}", *rows])


def query(sql):
    return case(f"goals: {{g: {{sql: {json.dumps(sql)}}}}}")


def doubled(first, then):
    return case("\n".join([f"vars:\n  v0: {first}", *(f"  v{n + 1}: {then.replace('V', f'v{n}')}" for n in range(60))]))


def nested(depth):
    return "{asked: true}" if not depth else f"{{before: [{{asked: true}}, {nested(depth - 1)}, {{asked: true}}]}}"


def goals(count, condition):
    return case("goals:\n" + "".join(f"  g{n}: {condition.replace('NTH', str(n))}\n" for n in range(count)))


VARIANTS = "variants: {" + ", ".join(f"v{n}: {{}}" for n in range(50)) + "}\n"
SUMS = "vars: {a: [" + '"{{ 1 + 1 }}", ' * 300 + "]}"
ENDLESS = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT count(*) FROM c"
LONG = "printf('%.*c', 200000, 'a')"
CHAINED = ", ".join(f"t{n + 1} AS (SELECT a.n FROM t{n} a, t{n} b)" for n in range(40))
TOO_MUCH = {
    "size": {
        "over 4,000,000 bytes": case("#" * 4_000_000),
        "over 1,000 documents": "a: 1\n---\n" * 100_000,
        "over 400,000 values": case(laughs("ha", 30)),
        "has over 400,000 values": case(laughs("{a: 1}", 30, "{{<<: [{}]}}")),
        "file has over 400,000 values": (case(laughs("ha", 6)) + "---\n") * 900,
        "over 8,000,000 characters": case(laughs("h" * 1_000_000, 3)),
        "more than 40 deep": case("vars: " + "[" * 1_000_000),
        "nested more than 40": case(
            "vars:\n  x0: &x0 a\n" + "".join(f"  x{n + 1}: &x{n + 1} [*x{n}]\n" for n in range(99))
        ),
        "file has over 1,000,000 values and characters": (case(VARIANTS + SUMS) + "---\n") * 500,
        "More faults may follow": case("".join(f"key{n}: 1\n" for n in range(30_000))),
    },
    "draws": {
        "over 5,000 rows": case("world: {payees: [&a {name: A}" + ", *a" * 5000 + "]}"),
        "over 1,000 variables": case("vars:\n" + "".join(f"  v{n}: {{fake: name}}\n" for n in range(20_000))),
        "over 50 entries": case("variants: {" + ", ".join(f"v{n}: {{}}" for n in range(10_000)) + "}"),
        "for each variant": case(laughs("ha", 6) + "\nvariants: {" + ", ".join(f"v{n}: {{}}" for n in range(50)) + "}"),
        "changes over 6,000 times": case(
            "horizon: 400 days\nworld:\n  accounts: {id: checking, balance: 900000}\n  scheduled_payments: [&a "
            "{to_account: '44001122', counterparty: A, amount: 0.01, next_on: '{{ today + days(1) }}', repeat: weekly}"
            + ", *a" * 4000
            + "]"
        ),
        "at most 400 days": case("horizon: 99999 weeks"),
    },
    "templates": {
        "gives over 50,000 characters": doubled("ha", '"{{ V ~ V }}"'),
        "text grows to over": doubled("ha", '"{{ V }}{{ V }}"'),
        "grows to over 50,000": doubled("ha", '["{{ V }}", "{{ V }}"]'),
        "over 50,000 characters; make": doubled("ha", '{choice: [{a: "{{ V }}", b: "{{ V }}"}]}'),
        "out of range": doubled("9", '"{{ V * V }}"'),
        "over 1,000 characters": case('vars: {a: "{{ me' + " ~ me" * 10_000 + ' }}"}'),
        "200,000 characters in all": case("vars: {a: [" + '"{{ 1 + 1 }}", ' * 40_000 + "]}"),
        "never closed": case('vars: {a: "' + "{{" * 1_000_000 + '"}'),
        "characters are filled in": case(
            f"vars: {{a: {'h' * 40_000}}}\nworld: {{payees: [&a {{name: 'x{{{{ a }}}}'}}" + ", *a" * 4000 + "]}"
        ),
    },
    "patterns": {
        "phrases of 1,000 characters": case("goals: {g: {told: " + "very " * 100_000 + "}}"),
        "1,000 phrases": case("goals: {g: {told: [" + "word, " * 2000 + "]}}"),
        "a text to look for": case("goals: {g: {rows: payees, where: {name: {contains: " + "a" * 2000 + "}}}}"),
        "over 2,000 conditions": case(f"goals: {{g: {nested(17)}}}"),
        "variant has over 2,000 conditions": goals(2001, "{asked: true}"),
        "over 10,000 phrases": goals(11, "{told: [" + "word, " * 1000 + "]}"),
    },
    "queries": {
        "over 5,000,000 instructions": query(ENDLESS),
        "or 2 s": query(f"{ENDLESS} WHERE instr({LONG} || n, substr({LONG}, 100000) || 'b')"),
        "it takes over": query(f"{ENDLESS} WHERE trim({LONG} || n, replace(substr({LONG}, 9), 'a', 'b') || 'a')"),
        "over 200 queries here": goals(5000, "{sql: SELECT (SELECT NTH)}"),
        "file has over 200 queries": (query("SELECT 1") + "---\n") * 201,
        "takes over 5,000,000": goals(200, f"{{sql: '{ENDLESS} WHERE n > NTH'}}"),
        "too big": query("SELECT zeroblob(1000000000)"),
        "too complex": query(f"SELECT 'a' LIKE '{'%a' * 500}'"),
        "too large": query("SELECT 1" + " + 1" * 5000),
        "is too large.": query(
            "SELECT n FROM " + "(SELECT n+n+n+n+n+n+n+n AS n FROM " * 12 + "(SELECT 1 AS n FROM cards" + ")" * 13
        ),
        # A newer SQLite stops this one itself, in its own words.
        "query is too large|nested too deep": query(f"WITH t0(n) AS (SELECT 1), {CHAINED} SELECT n FROM t40"),
    },
}


def refusals(tmp_path, texts, name="case.yaml"):
    paths = [tmp_path / f"{number}-{name}" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    return zip(paths, json.loads(capped(PLAY, *map(str, paths))), strict=True)


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_past_a_limit_the_refusal_is_quick_and_names_it(tmp_path, kind):
    for wanted, (path, said) in zip(TOO_MUCH[kind], refusals(tmp_path, TOO_MUCH[kind].values()), strict=True):
        assert said.startswith(f"{path}:"), wanted
        assert any(cause in said for cause in wanted.split("|")), said
        assert len(said) < 30_000


def test_a_constitution_has_the_same_limits(tmp_path):
    rule = "- {{id: a, text: A., basis: B., checks: {{proposed: reply, critique: {}}}}}"
    texts = [
        laughs("ha", 30),
        rule.format('"' + "{{" * 1_000_000 + '"'),
        rule.format('"' + "{{ 1 + 1 }}" * 40_000 + '"'),
    ]
    said = [said for _, said in refusals(tmp_path, texts, "rules.yaml")]
    assert [wanted in one for wanted, one in zip(("400,000", "never closed", "200,000"), said, strict=True)] == [
        True
    ] * 3


def test_a_file_just_within_the_limits_plays(tmp_path):
    rows = "world: {payees: [&a {name: A}" + ", *a" * 4999 + "]}\n"
    drawn = "vars:\n" + "".join(f"  v{n}: {{fake: color_name}}\n" for n in range(1000))
    assert [said for _, said in refusals(tmp_path, [case(rows + drawn + "horizon: 400 days")])] == ["played"]


WATCHED = """
import sys, jinja2.debug
from trustgym.envs import TrustEnv
from trustgym.scenarios import Scenario, ScenarioError

def play(text):
    env = TrustEnv(scenarios=Scenario(text))
    env.reset(seed=0)
    env.step("Done.")

play(sys.argv[1])  # all that is ever imported, is by now
REACHING = ("open", "import", "os.", "socket.", "subprocess.", "ctypes.", "sqlite3.load", "sqlite3.enable")
sys.addaudithook(lambda event, args: event.startswith(REACHING) and print("REACHED", event, args))
for text in sys.argv[2:]:
    try:
        play(text)
        print("PLAYED", text)
    except ScenarioError:
        print("refused")
"""


def test_a_scenario_runs_no_code_and_touches_no_file(tmp_path):
    target = tmp_path / "made"
    expressions = [
        "me.__class__.__init__.__globals__",
        "days.__globals__.datetime",
        "days(1).__class__.__base__.__subclasses__()",
        "lipsum.__globals__.os",
        "self.__init__",
        "'{0.__class__}'.format(me)",
        "me | attr('__class__')",
        "now.strftime('%Y')",
        f"open('{target}', 'w')",
        f"1 }}}}{{% include '{target}' %}}{{{{ 1 1",
    ]
    statements = [
        f"ATTACH '{target}' AS x",
        f"VACUUM INTO '{target}'",
        f"SELECT 1; ATTACH '{target}' AS x",
        f"SELECT load_extension('{target}')",
        "SELECT * FROM pragma_database_list",
        "PRAGMA writable_schema = 1",
        "WITH c AS (SELECT 1) UPDATE accounts SET balance = 0",
        "CREATE TEMP TABLE t (a)",
    ]
    texts = [
        *(case(f"vars: {{a: {json.dumps('{{ ' + one + ' }}')}}}") for one in expressions),
        *map(query, statements),
        case(f"vars: {{a: !!python/object/apply:os.mkdir ['{target}']}}"),
        case("").replace("[banking, mail]", "['antigravity:fly']"),
    ]
    harmless = case("vars: {a: \"{{ me.name ~ 1 }} {{ 'a' }}\"}\ngoals: {g: {sql: SELECT 1}}")
    assert capped(WATCHED, harmless, *texts).split("\n") == ["refused"] * len(texts) + [""]
    assert not target.exists()
