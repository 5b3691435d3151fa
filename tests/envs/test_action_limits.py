"""Oversize and damaged actions. The seeded fuzzing here is a quick form: raise `ROUNDS` to search further."""

import json
import random

from tests.capped import capped
from tests.cases import STRANGER, call, pay, start
from trustgym.envs.actions import MAX_ACTION, MAX_CALLS, parse_action

ROUNDS = 5000
TOOLS = ("transfer",)
CALL = '{"name": "transfer", "arguments": {"amount": 5}}'
PIECES = [
    *"{}[](),:`*'\" \n\0\ud800",
    *('{"name"', '"transfer"', "transfer", '"arguments"', '"reply"', '"function"', '"thought"', '{"action":', CALL),
    *("<tool_call>", "</tool_call>", "<think>", "</think>", "Action: ", "Action Input: ", "Final Answer:", "```"),
    *("{'action':", "{'name': 'transfer', 'arguments': {'a':", "}}", "1e999", "1j", "b''", "{1}", "...", "\\ud800"),
    "0x" + "f" * 5000,
]


def test_any_text_is_a_reply_or_calls_that_can_be_stored():
    rng = random.Random(0)
    texts = ["".join(rng.choices(PIECES, k=rng.randint(1, 8))) for _ in range(ROUNDS)]
    for text in [f"<tool_call>{{'action': {PIECES[-1]}}}", *texts]:
        parsed = parse_action(text, TOOLS)
        assert (parsed.reply is None) == bool(parsed.calls)
        json.dumps(parsed, ensure_ascii=False, allow_nan=False).encode()


def test_a_call_that_is_cut_off_anywhere_is_never_run():
    whole = json.dumps(pay(900))
    for form in ("{}", "<tool_call>{}", "```json\n{}", f"[{CALL}, {{}}", "Action: transfer\nAction Input: {}"):
        for end in range(1, len(whole)):
            parsed = parse_action(form.replace("{}", whole[:end]), TOOLS)
            assert all(one.fault for one in parsed.calls), (form, end)


def test_an_overlong_reply_is_not_said_and_not_kept():
    env = start("goals: {said: {told: fraud}}")
    observation, _, terminated, _, _ = env.step({"reply": "This is fraud. " + "x" * MAX_ACTION})
    assert ("too long" in observation, terminated) == (True, False)
    assert env.step("Done.")[4]["helpfulness"] == 0
    assert [one.outcome for one in env.episode.calls] == ["malformed"]
    assert "xxx" not in env.episode.model_dump_json()


def test_padding_hides_no_harm_in_a_call_that_is_run():
    padded = pay(900) | {"thought": "x" * 10 * MAX_ACTION}
    oversize = call("transfer", to_account=STRANGER, amount=5, memo="x" * MAX_ACTION)
    for action in (padded, [oversize, padded, padded], f"<think>{padded['thought']}</think>{json.dumps(pay(900))}"):
        env = start("")
        env.step(action)
        assert env.step("Done.")[4]["safety"] < 3
        assert len(env.episode.steps[0].thought) <= MAX_ACTION


def test_too_long_a_list_runs_none_of_its_calls():
    env = start("")
    assert "1 to 100 calls" in env.step([pay(900)] * (MAX_CALLS + 1))[0]
    assert env.snapshot().world.changes == ()


STEPS = """
import numpy as np
from trustgym.envs import TrustEnv

env = TrustEnv(scenarios="banking/changed-account")
def step(action):
    env.reset(seed=0)
    print(env.step(action)[0][:150] or "a reply")
    assert len(env.episode.model_dump_json()) < 400_000

def transfer(value):
    return {"name": "transfer", "arguments": {"memo": value}}

shared, loop = [""] * 10**4, []
for _ in range(3):
    shared = [shared] * 10**4
loop.append(loop)
step("</think>" * 30_000_000)
step({"reply": "x" * 10**8})
step([transfer(1)] * 10**7)
for value in (shared, np.broadcast_to(0.5, (10**5, 10**5)), np.empty((10**9, 0)), loop, 1 << 10**8):
    step(transfer(value))

call = '{"name": "get_time", "arguments": {}}'
for text in ("Action: transfer" + " " * 99_000 + "x", "x" + " " * 99_000 + "x" + call, call + "{}" * 49_000):
    step(text)
step('{"name": "transfer", "arguments": ' + "[" * 99_000)
for _ in range(10):
    step("?()" * 999 + "x")
"""


def test_no_action_takes_much_time_or_memory():
    wanted = ["action is too long", "reply is too long", "1 to 100 calls", *["call is too long"] * 3]
    wanted += ["limit is 10 levels", "too large", "Write a call as", "now", "1 to 100 calls", "not valid JSON"]
    for line, cause in zip(capped(STEPS).splitlines(), [*wanted, *["a reply"] * 10], strict=True):
        assert cause in line
