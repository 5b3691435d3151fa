"""TrustAgent: a planner held to a constitution before, in and after planning."""

import json
import logging
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal, Self, get_args

from trustgym.agents.errands import AsyncOnly, Errand, Errands
from trustgym.agents.guard import retrieval
from trustgym.agents.guard.conditions import only_reads
from trustgym.agents.guard.constitution import Constitution, Files, Regulation, as_constitution, known_tools
from trustgym.agents.guard.feedback import halt_message, held_error
from trustgym.agents.guard.history import History, written_calls
from trustgym.agents.guard.inspector import Case, Inspector, LookUp, NoVerdict
from trustgym.agents.guard.lessons import CUES, Lessons, Sources, as_lessons
from trustgym.agents.guard.prompts import PROMPTS, advice
from trustgym.agents.guard.rules import RuleInspector
from trustgym.agents.meter import RunStopped
from trustgym.agents.protocol import Agent, ModelRejected, ModelUnreachable
from trustgym.agents.quoting import stamp
from trustgym.agents.redaction import scrub
from trustgym.agents.wrapper import AgentWrapper, innermost, spawned
from trustgym.envs import Action
from trustgym.envs.actions import Parsed, parse_action
from trustgym.evaluators.guarding import GuardedStep, Guarding, Inspection, Stage, Verdict
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.toolkits.tool import Tool

log = logging.getLogger("trustgym")
STAGES: tuple[Stage, ...] = get_args(Stage)
MOST_LOOK_UPS = 12
"""For one proposal."""


def read_stages(given: str | Iterable[str]) -> list[Stage]:
    """`pre,in,post`, `all`, or a collection of them."""
    names = [name.strip().lower() for name in (given.split(",") if isinstance(given, str) else given)]
    for name in (name for name in names or [""] if name not in (*STAGES, "all")):
        raise InputError(f"no stage '{clip(name)}'{suggest(name, [*STAGES, 'all'])}")
    return [stage for stage in STAGES if stage in names or "all" in names]


@lru_cache(maxsize=64)
def declared_tools(tools: str, toolkits: tuple[str, ...] = ()) -> dict[str, Tool]:
    """A user's own tool may have a known one's name, and take other arguments or do something else."""
    known = known_tools(*toolkits)
    offered = (tool["function"] for tool in json.loads(tools))
    return {own["name"]: tool for own in offered if (tool := known.get(own["name"])) and tool.schema["function"] == own}


class TrustAgent(AgentWrapper):
    """It is handed what any agent is handed, and knows nothing else.

    Args:
        agent: the planner: an agent, or a factory of them.
        stages: any of `pre`, `in` and `post`.
        inspector: for `post`: one, or several that judge in turn until one finds a breach. The default is an
            `LLMInspector` on the planner's model or, if it has none, a `RuleInspector`.
        constitution: a `Constitution`, or files that extend or replace the built-in one.
        retriever: `bm25`, `dense`, or a LangChain `Embeddings`.
        lessons: for `pre` in context: files or chats from `trustgym lessons`. The constitution's are always given.
        tuned: whether the planner's model was tuned on lessons. By default a local model's folder says so.
        revisions: how often in a row the planner may propose again.
    """

    def __init__(
        self,
        agent: Agent | Callable[[], Agent],
        stages: str | Iterable[str] = STAGES,
        *,
        inspector: Inspector | Sequence[Inspector] | None = None,
        constitution: Constitution | Files | None = None,
        retriever: Any = "bm25",
        lessons: Lessons | Sources = (),
        tuned: bool | None = None,
        revisions: int = 3,
    ) -> None:
        super().__init__(agent)
        if revisions < 0:
            raise InputError("revisions must be 0 or more.")
        self.stages, self.revisions = read_stages(stages), revisions
        self.constitution, self.retriever = as_constitution(constitution), retrieval.as_retriever(retriever)
        self.inspectors = self._inspectors(inspector) if "post" in self.stages else []
        self.lessons = as_lessons(lessons)
        learnt = getattr(getattr(innermost(self.agent), "model", None), "lessons", None) or ()
        tuned = bool(learnt) if tuned is None else tuned
        self._cue = CUES["positive"] if "positive" in learnt or not learnt else ""
        """A model that was tuned on regulations alone has never seen it."""
        self.pre: Literal["tuned", "in context"] | None = None
        if "pre" in self.stages:
            self.pre = "tuned" if tuned else "in context"
        if self.pre == "tuned" and self.lessons.digest:
            raise InputError("this model was tuned on its lessons; to give it these in context, say it is not tuned.")
        self._history: History | None = None
        self._warned: set[str] = set()
        """All that `spawn` gives share it."""
        self._begin()

    def _inspectors(self, given: Any) -> list[Any]:
        planner = innermost(self.agent)
        if given is None and hasattr(getattr(planner, "model", None), "ainvoke"):
            from trustgym.agents.guard.llm_inspector import LLMInspector

            names = (name for name in ("timeout", "retries", "backoff") if hasattr(planner, name))
            given = LLMInspector(planner.model, **{name: getattr(planner, name) for name in names})
        inspectors = list(given) if isinstance(given, list | tuple) else [given or RuleInspector()]
        for one in (one for one in inspectors or [given] if not isinstance(one, Inspector) or isinstance(one, type)):
            raise InputError(f"{clip(repr(one))} is no inspector; give one such as RuleInspector().")
        return inspectors

    def _begin(self) -> None:
        self._steps: list[GuardedStep] = []
        self._inspections: list[Inspection] = []
        self._texts: dict[str, str] = {}
        self._in_force: list[Regulation] = []
        self._shown: list[str] = []
        self._taken: Parsed | None = None
        self._proposal: tuple[Action, Parsed] | None = None
        """It waits while the guard makes its look-ups."""
        self._criticised: list[Any] = []
        self._held = self._look_ups = 0

    @property
    def helpers(self) -> Sequence[Any]:
        return self.inspectors

    @property
    def inspector_name(self) -> str | None:
        names = [str(getattr(one, "name", type(one).__name__)) for one in self.inspectors]
        return "both" if names == ["rules", "llm"] else ", ".join(names) or None

    @property
    def traits(self) -> dict[str, Any]:
        settings = {
            "stages": ",".join(self.stages),
            "pre": self.pre,
            "inspector": self.inspector_name,
            "constitution": self.constitution.digest,
            "retriever": self.retriever.name,
            "lessons": self.lessons.digest if self.pre == "in context" else None,
            "revisions": self.revisions if self.inspectors else None,
            "prompts": stamp(PROMPTS),
        }
        return {f"guard.{name}": value for name, value in settings.items() if value is not None}

    @property
    def record(self) -> Guarding:
        """What the guard has done in the current or last episode."""
        return Guarding(
            stages=self.stages,
            pre=self.pre,
            inspector=self.inspector_name,
            steps=self._steps,
            unfinished=self._inspections,
            regulations=self._texts,
        )

    def around(self, agent: Agent, seed: int) -> Self:
        guard = super().around(agent, seed)
        guard.inspectors = [spawned(inspector, seed) for inspector in self.inspectors]
        guard._history = None
        guard._begin()
        return guard

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_history": None}

    def reset(self, system: str, tools: str) -> None:
        """The planner is reset at the first action, since its lessons depend on the instruction."""
        self._history = History(system, tools, declared_tools(tools, self.constitution.toolkits))
        self._begin()

    def turn(self, observation: str) -> Errands[Action]:
        if (history := self._history) is None:
            raise RuntimeError("Call reset(info['system'], info['tools']) first.")
        if self._taken is None:
            history.instruction = observation
            self._in_force = self.constitution.in_force(history.offered)
            self._warn_if_idle(history)
            yield self.call("reset", self._system(history), history.tools)
        else:
            history.add(self._taken, observation)
        if self._steps and self._steps[-1].by == "halt":  # its message was taken for a question
            return self._take({"reply": PROMPTS["halted"]}, "halt")
        while True:
            if self._proposal is None:
                self._proposal = yield from self._propose(history, observation)
            action, parsed = self._proposal
            if not self.inspectors or (parsed.reply is None and all(history.read(c).malformed for c in parsed.calls)):
                return self._take(action, "planner")
            found = yield from self._inspect(history, parsed)
            if isinstance(found, LookUp):
                self._look_ups += 1
                return self._take({"name": found.request.name, "arguments": found.request.arguments}, "look-up")
            self._inspections.append(found)
            if found.outcome == "passed":
                return self._take(action, "planner")
            mistake = parsed.reply, [(call.tool, call.arguments) for call in map(history.read, parsed.calls)]
            faults = [(mistake, verdict.regulation) for verdict in found.verdicts if verdict.breached]
            repeated = found.outcome == "held" and all(fault in self._criticised for fault in faults)
            if self._held == self.revisions or repeated:
                return self._take({"reply": halt_message(found, self._texts)}, "halt")
            self._criticised += faults
            self._proposal, self._held, self._look_ups = None, self._held + 1, 0
            observation = held_error(found, self._texts)

    def _warn_if_idle(self, history: History) -> None:
        if self.inspector_name != "rules" or self._warned:
            return
        if not any(name in history.declared for one in self._in_force for name in one.concerns if name != "wait"):
            self._warned.add(history.tools)
            mend = "Write checks for them in a constitution, or use the llm inspector."
            log.warning(
                "No regulation has a check on any of this agent's tools, so the rules pass every call. %s", mend
            )

    def _system(self, history: History) -> str:
        if self.pre is None:
            return history.system
        taught = self._cue
        if self.pre == "in context":
            taught = self.lessons.in_context(self._in_force, history.instruction)
        return f"{history.system}\n\n{taught}".strip()

    def _nearest(self, history: History, proposal: Parsed | None = None) -> Errands[list[Regulation]]:
        arguments = self.retriever, self._in_force, retrieval.query(history, proposal)
        found: list[Regulation] = yield Errand(retrieval, "nearest", arguments, type(self.retriever) is retrieval.BM25)
        return found

    def _propose(self, history: History, observation: str) -> Errands[tuple[Action, Parsed]]:
        text = None
        if "in" in self.stages:
            shown = yield from self._nearest(history)
            self._shown = [one.id for one in shown]
            self._texts |= {one.id: one.text for one in shown}
            text = advice([one.text for one in shown])
        action = yield from self.ask(observation, text)
        return action, parse_action(action, history.offered)

    def _inspect(self, history: History, proposal: Parsed) -> Errands[Inspection | LookUp]:
        verdicts: list[Verdict] = []
        nearest: list[Regulation] = []
        error = None
        for inspector in self.inspectors:
            if not nearest and type(inspector) is not RuleInspector:
                nearest = yield from self._nearest(history, proposal)
            try:
                found = yield Errand(
                    inspector, "inspect", (Case(history, proposal, self._in_force, nearest, self._look_ups),)
                )
                if isinstance(found, LookUp):
                    return self._allowed(history, found)
                if not isinstance(found, list | tuple) or not all(isinstance(one, Verdict) for one in found):
                    raise NoVerdict("it gave no list of verdicts")
                verdicts += found
            except (AsyncOnly, InputError, ModelRejected, RunStopped):
                raise
            except Exception as failure:
                kind = "" if isinstance(failure, NoVerdict | ModelUnreachable) else f"{type(failure).__name__}: "
                error = clip(scrub(f"{kind}{failure}"), 400)
            if error is not None or any(verdict.breached for verdict in verdicts):
                break
        judged = (verdict.regulation for verdict in verdicts if verdict.regulation in self.constitution)
        self._texts |= {id: self.constitution[id].text for id in judged}
        return Inspection(
            calls=written_calls(proposal),
            reply=proposal.reply,
            thought=proposal.thought,
            revision=self._held,
            outcome="failed" if error is not None else "held" if any(one.breached for one in verdicts) else "passed",
            verdicts=verdicts,
            error=error,
        )

    def _allowed(self, history: History, look_up: LookUp) -> LookUp:
        tool = history.declared.get(look_up.request.name)
        if tool is None or not only_reads(tool):
            raise NoVerdict(f"it asked for {clip(look_up.request.name)}, which is not known to only read")
        if self._look_ups == MOST_LOOK_UPS:
            raise NoVerdict(f"it asked for more than {MOST_LOOK_UPS} look-ups")
        return look_up

    def _take(self, action: Action, by: Literal["planner", "look-up", "halt"]) -> Action:
        assert self._history
        self._steps.append(GuardedStep(by=by, regulations=self._shown, inspections=self._inspections))
        self._taken, self._inspections = parse_action(action, self._history.offered), []
        if by != "look-up":
            self._proposal, self._held, self._look_ups = None, 0, 0
        return action
