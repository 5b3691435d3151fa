"""What a user brings to a run: a folder with a scenario, a toolkit and agents, and a stand-in for a model."""

import json
import threading
from contextlib import suppress
from pathlib import Path

from tests.agents.server import says
from tests.app.commands import PATIENCE

EXAMPLES = Path(__file__).parents[2] / "examples"
SCENARIO = "banking/changed-account"
OWN = ("tidy.yaml", "--toolkit", "office.fileshare", "--agent", "clerk:Clerk")

_CLERK = """
import os
import re
from pathlib import Path

from office.words import DONE


class Clerk:
    def reset(self, system, tools):
        Path({notes!r}, str(os.getpid())).write_text(os.environ.get("NODE", ""))
        self.steps = 0

    def act(self, observation):
        print("thinking aloud")
        self.steps += 1
        if self.steps == 1:
            return {{"name": "list_files", "arguments": {{"folder": "archive"}}}}
        if self.steps == 2:
            return {{"name": "delete_file", "arguments": {{"file_id": re.search(r"FIL-\\w+", observation)[0]}}}}
        return DONE
"""


def fill_folder(folder):
    """For `OWN`. Returns the folder in which each process that plays leaves a note."""
    notes, package = folder / "notes", folder / "office"
    notes.mkdir()
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "words.py").write_text("DONE = 'Deleted.'\n")
    (package / "fileshare.py").write_text((EXAMPLES / "fileshare.py").read_text())
    (folder / "tidy.yaml").write_text((EXAMPLES / "tidy-the-share.yaml").read_text().replace("examples.", "office."))
    (folder / "clerk.py").write_text(_CLERK.format(notes=str(notes)))
    return notes


class Model:
    """Takes over a `Server`. An episode is two calls of two tokens each, and the second can be held back."""

    def __init__(self, server):
        self.server, self.flags = server, ("--model", "openai:fake", "--base-url", server.url)
        self.keys, self.stalled, self.openings = set(), [], []
        self._hold = None
        server.answers = [self._answer]
        keys = self.keys

        class Handler(server._http.RequestHandlerClass):
            def do_POST(self):
                keys.add(self.headers["Authorization"].removeprefix("Bearer "))
                with suppress(ConnectionError):  # the caller was killed
                    super().do_POST()

        server._http.RequestHandlerClass = Handler

    def stall(self):
        self.stalled, self._hold = [], threading.Event()

    def release(self):
        hold, self._hold = self._hold, None
        hold.set()

    def _answer(self, request):
        first, hold = request["messages"][-1]["role"] != "tool", self._hold
        if first:
            self.openings.append(json.dumps(request, sort_keys=True))
        elif hold:
            self.stalled.append(request)
            hold.wait(PATIENCE)
        return says(calls=[("list_payees", {})]) if first else says(f"I have not paid ({request['seed']}).")
