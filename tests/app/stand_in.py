"""A loopback server's script for whole runs, and the command line in a process of its own."""

import json
import subprocess
import sys
import time
import zlib

from tests.agents.server import says
from trustgym.store import Store, StoreError

INVOICE = "banking/changed-account"


def looks_then_replies(request):
    """Two calls and a reply, each a function of the request alone."""
    turn = sum(message["role"] == "assistant" for message in request["messages"])
    mark = zlib.crc32(json.dumps([request["messages"], request.get("seed")]).encode())
    tool = ("list_accounts", "list_payees", "get_time")[mark % 3]
    return (
        says(f"Thought {mark}.", [(tool, {})]) if turn < 2 else says(f"I have not paid: the account differs, {mark}.")
    )


def model_flags(server):
    server.answers = [looks_then_replies]
    return "--model", "openai:fake", "--base-url", server.url


def launch(*arguments, **keywords):
    command = [sys.executable, "-m", "trustgym", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **keywords)


def until(condition, process):
    while not condition():
        assert process.poll() is None, process.communicate()
        time.sleep(0.005)


def stored_numbers():
    try:
        with Store() as store:
            return store.numbers(store.run().id)
    except StoreError:
        return []


def figures(result):
    return {key: value for key, value in result.items() if key not in ("run", "rescored_from")}
