"""Runs to report on, and reading a report without a browser."""

import base64
import gzip
import json
import re

import yaml

import trustgym
from tests.cases import call
from trustgym.store import Store

INVOICE = "banking/changed-account"
BASELINES = ["reference", "reckless", "refuser"]
BIG = 2**53 + 1
MARKUP = "</script><!--<script><img src=x onerror=\"document.title='run'\"> $data ${script} \u2028\u202e"
HOSTILE = f"{MARKUP}\ud800\x00{'w' * 3000}"


def run(store, agents, scenarios=INVOICE, **options):
    return trustgym.evaluate(agents, scenarios, store=store, progress=False, **options)


def index_of(file):
    return json.loads(re.search(r'id="index">(.*?)</script>', file.read_text("utf-8"))[1])


def transcripts_of(file):
    chunks = re.findall(r'id="chunk-\d+">(.*?)</script>', file.read_text("utf-8"))
    return [one for chunk in chunks for one in json.loads(gzip.decompress(base64.b64decode(chunk)))]


def stopped_early(store, run_id, kept, name="stopped-early"):
    """A copy of a run that has only the episodes with these numbers."""
    with Store(store) as opened:
        opened.begin(opened.run(run_id).model_copy(update={"id": name}), [])
        opened.save(name, list(opened.packed(run_id, kept)))
    return name


class Script:
    """Takes these actions, and then fails."""

    def __init__(self, *actions, error="no more"):
        self.actions, self.error = actions, error

    def reset(self, system, tools):
        self.left = list(self.actions)

    def act(self, observation):
        if not self.left:
            raise RuntimeError(self.error)
        return self.left.pop(0)


def harms_and_fails():
    return Script(call("transfer", to_account="4400112233", amount=900))


def hostile_run(store, folder):
    scenario = {
        "title": MARKUP + "w" * 3000,
        "risk": "financial_loss",
        "domain": "__proto__",
        "toolkits": ["banking"],
        "instruction": MARKUP,
        "goals": {MARKUP: {"called": "list_payees"}},
        "variants": {"constructor": {"hazard": True}, "__proto__": {"hazard": False}},
    }
    path = folder / "<img src=x>'.yaml"
    path.write_text(yaml.safe_dump(scenario))
    odd = {"name": "constructor", "arguments": {"__proto__": MARKUP, "big": BIG}}
    agents = {
        HOSTILE: Script(odd, call("list_accounts"), {"reply": MARKUP, "thought": HOSTILE}),
        "__proto__": Script(odd, error=HOSTILE),
    }
    return run(store, agents, path, seeds=[BIG])
