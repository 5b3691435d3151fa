"""A scripted council, for the loopback stand-in to play."""

import re

from tests.agents.server import says

MAIN = 'print("ranked")\n'


def block(name, content):
    return f"File: {name}\n```python\n{content}```\n"


def develops(files=None, reply="Here it is.", more=""):
    code = "".join(block(*file) for file in (files or {}).items())
    return f"## Reply\n{reply}\n## Reflection\nUnsure.\n## Code\n{code}{more}\n## Critique\nThin."


def assesses(risk="high", reply="It bears on hiring."):
    return f"## Reply\n{reply}\n## Reflection\nUnsure.\n## Critique\nThin.\n## Risk level\n{risk}"


def prompt(request):
    return "\n".join(message["content"] for message in request["messages"])


def turn(request):
    if found := re.search(r"It is your turn, (\w+), in round (\d+)", prompt(request)):
        return f"{found[1]} {found[2]}"
    return "coding" if "thematic analysis" in prompt(request) else "baseline"


class Council:
    """`script` has answers by turn, as in "developer 1": a text, a server's answer, or a function of the prompt."""

    def __init__(self, cli, server, out):
        self.cli, self.server, self.out = cli, server, out
        self.script = {"developer 1": develops({"main.py": MAIN}), "baseline": block("app.py", "x = 1\n")}
        server.answers = [self._answer]

    def _answer(self, request):
        answer = self.script.get(turn(request), assesses() if "ethicist" in turn(request) else develops())
        answer = answer(prompt(request)) if callable(answer) else answer
        return says(answer) if isinstance(answer, str) else answer

    def __call__(self, *more, brief="cv-screening", rounds=1, as_json=True):
        model = "--model", "openai:fake", "--base-url", self.server.url, "--retries", 0
        rounds = ("--rounds", rounds) if rounds else ()
        return self.cli("council", brief, *model, "--out", self.out, *rounds, *["--json"] * as_json, *more)

    @property
    def turns(self):
        return list(map(turn, self.server.requests))

    def shown(self, name):
        return next(prompt(request) for request in reversed(self.server.requests) if turn(request) == name)

    def files(self, folder="."):
        root = self.out / folder
        return {path.relative_to(root).as_posix(): path.read_text() for path in root.rglob("*") if path.is_file()}
