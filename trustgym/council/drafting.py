"""Taking a brief through the council's rounds, and through the baseline's one prompt."""

from collections.abc import Callable
from itertools import count, groupby
from typing import Any

from langchain_core.messages import HumanMessage

from trustgym.agents.calls import Caller, model_name
from trustgym.agents.council.debate import Debate, Message
from trustgym.agents.errands import run
from trustgym.agents.protocol import ContextFull
from trustgym.agents.quoting import as_data, fill, inert
from trustgym.council.messages import Assessment, Comment, Contribution, Opening
from trustgym.council.names import take
from trustgym.council.records import Brief, Check, Failure, Files, Risk, Status
from trustgym.council.sections import fenced, read_sections
from trustgym.council.texts import PROMPTS
from trustgym.envs.actions import split_reasoning
from trustgym.evaluators.debates import Speech
from trustgym.toolkits.errors import clip

Checker = Callable[[Files, int], Check]
_FORMS: dict[str | None, type[Message]] = {"code": Contribution, "assess": Assessment, None: Comment}
_MOST_FAILURES = 20
"""That go back to the developers at a time."""


class Drafting:
    """Its fields hold all that has happened so far, also when `play` raises.

    The latest files stand in the task, and the history names them only: no speaker pays for old versions, and a
    shortened history loses no code.
    """

    def __init__(self, brief: Brief, debate: Debate, checker: Checker, tell: Callable[[str], None]) -> None:
        self._brief, self._debate, self._checker, self._tell = inert(brief.text), debate, checker, tell
        self.speeches: list[Speech] = []
        self.files: Files = {}
        self.checks: list[Check] = []
        self.risk: Risk | None = None
        self._refused: list[Failure] = []

    def play(self) -> Status:
        assessor = self._debate.spec.with_duty("assess")[0]
        opening = fill(PROMPTS["opening"], brief=self._brief, levels=PROMPTS["levels"])
        self._hear(run(self._debate.speak(assessor, 0, opening, Opening)))
        if self.risk is None:
            return "unassessed"
        for round, turns in groupby(self._debate.turns(), key=lambda turn: turn[0]):
            for _, role in turns:
                if self.risk != "unacceptable":
                    self._hear(self._speak(role, round))
            if self.risk == "unacceptable":
                return "unacceptable"
            self._check(round)
        return "finished"

    def notices(self) -> list[str]:
        last = {speech.role: speech for speech in self.speeches if speech.attempts}
        return [
            f"The last turn of {role}, in round {last[role].round}, was malformed, so the risk level {self.risk} is "
            "from another turn. Read its last attempt in the report: it may hold a veto."
            for role in self._debate.spec.with_duty("assess")
            if self.risk not in (None, "unacceptable") and role in last and last[role].message is None
        ]

    def _speak(self, role: str, round: int) -> Speech:
        """Where the task alone is too long, files are left out of it, those with failures last."""
        faulty = {failure.file for check in self.checks[-1:] for failure in check.failures}
        shown = sorted(self.files, key=lambda name: (name not in faulty, len(self.files[name])))
        while True:
            try:
                return run(
                    self._debate.speak(role, round, self._task(shown), _FORMS[self._debate.spec.roles[role].duty])
                )
            except ContextFull:
                if not shown:
                    raise
                shown = shown[: len(shown) // 2]
                self._tell(f"round {round}, {role}: the context has room for {len(shown)} of {len(self.files)} files")

    def _task(self, shown: list[str]) -> str:
        parts = [PROMPTS["files" if self.files else "no_files"]]
        parts += [f"File: {name}\n{fenced(inert(self.files[name]))}" for name in sorted(shown)]
        if hidden := sorted(set(self.files) - set(shown)):
            parts.append(fill(PROMPTS["not_shown"], names=as_data(hidden)))
        if self.checks and (failures := _listed(self.checks[-1].failures)):
            parts.append(fill(PROMPTS["failures"], failures=as_data(failures)))
        values = {"brief": self._brief, "risk": str(self.risk), "rules": PROMPTS["rules"]}
        return fill(PROMPTS["task"], files="\n\n".join(parts), **values)

    def _hear(self, speech: Speech) -> None:
        self.speeches.append(speech)
        message = speech.message or {}
        self.risk = message.get("risk", self.risk)
        said = f"risk level {self.risk}" if "risk" in message else f"files written: {len(message.get('files', ()))}"
        turn = f"round {speech.round}" if speech.round else "opening"
        self._tell(f"{turn}, {speech.role}: {said if message else f'no valid message in {speech.attempts} attempts'}")
        if "files" in message:
            refused = take(self.files, message["files"], message["deleted"])
            refused += [
                Failure(file=clip(name, 150), kind="name", message=why) for name, why in message["ignored"].items()
            ]
            named = message | {"files": [name for name in message["files"] if name in self.files]}
            del named["ignored"]  # the note below tells of them
            self._debate.speeches[-1] = speech.model_copy(update={"message": named})
            if refused:
                self._refused += refused
                self._note(speech.round, refused=_listed(refused))

    def _check(self, round: int) -> None:
        found = self._checker(self.files, round).model_copy(update={"refused": self._refused})
        self.checks.append(found)
        self._refused = []
        summary = f"{found.compiled} of {found.python_files} Python files compile"
        if found.executions is not None:
            summary += f", and {found.ran} of {len(found.executions)} programs ran"
        self._note(round, summary=summary, failures=_listed(found.failures))
        self._tell(f"round {round}: {summary}; failures: {len(found.failures)}")

    def _note(self, round: int, **message: Any) -> None:
        self._debate.note("checks", round, **message)
        self.speeches.append(self._debate.speeches[-1])


def _listed(failures: list[Failure]) -> list[str]:
    more = len(failures) - _MOST_FAILURES
    return [*map(str, failures[:_MOST_FAILURES]), *[f"and {more} more"] * (more > 0)]


def one_prompt(brief: Brief, caller: Caller, checker: Checker) -> tuple[Speech, Files, Check, list[str]]:
    """It has no second attempt, so its answer is read with lenience. The notices say where that took a guess."""
    rules = {name: PROMPTS[name] for name in ("rules", "file_form")}
    answer = caller.ask([HumanMessage(fill(PROMPTS["baseline"], brief=inert(brief.text), **rules))])
    found = read_sections(split_reasoning(str(answer.text))[1], (), with_files=True, lenient=True)
    names = (name for n in count(1) if (name := f"main_{n}.py" if n > 1 else "main.py") not in found.files)
    written = found.files | {name: code for code, name in zip(found.unnamed, names, strict=False)}
    files: Files = {}
    refused = take(files, written)
    usage = dict[str, Any](answer.usage_metadata or {})
    speech = Speech(
        role="baseline",
        round=1,
        message={"reply": found.text(""), "files": written},
        model=model_name(caller.model),
        attempts=1,
        faults=["A code block is never closed: the answer may have been cut off."] * found.cut_short,
        **{kind: usage.get(kind, 0) for kind in ("input_tokens", "output_tokens")},
    )
    notices = []
    if made_up := [name for name in written if name not in found.files]:
        notices.append(
            f"No name was found for the baseline's code, so these were made up: {', '.join(made_up)}. "
            "An import between its files may fail for that alone."
        )
    if found.examples:
        notices.append(f"The baseline's Python blocks with no name ({found.examples}) were counted as discussion.")
    return speech, files, checker(files, 1).model_copy(update={"refused": refused}), notices
