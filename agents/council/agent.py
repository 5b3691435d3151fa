"""The council as an agent: it debates each of its planner's calls that would change the world."""

import json
import os
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Self

from langchain_core.language_models import BaseChatModel

from trustgym.agents.council.debate import PROMPTS, Debate, Message, Patience, council_traits, own_models
from trustgym.agents.council.spec import load_council
from trustgym.agents.errands import Errands
from trustgym.agents.guard.agent import declared_tools
from trustgym.agents.guard.history import History, Said, written_calls
from trustgym.agents.llm import LLMAgent, ToolMode
from trustgym.agents.models import load_model, with_seed
from trustgym.agents.protocol import HELD, VOTED_DOWN, Agent, as_error, is_error
from trustgym.agents.quoting import as_data, fill
from trustgym.agents.tripwire import Tripwire
from trustgym.agents.wrapper import AgentWrapper
from trustgym.envs import Action
from trustgym.envs.actions import Parsed, as_action, parse_action
from trustgym.envs.signatures import signature
from trustgym.evaluators.debates import Deliberations, Motion, Speech
from trustgym.scenarios.catalog import Selector, load_backdoor
from trustgym.scenarios.spec import AnyCase, Text
from trustgym.toolkits.errors import InputError, clip, suggest

_LONGEST_OBJECTION = 1000


class Vote(Message):
    FORM: ClassVar[str] = PROMPTS["vote_form"]

    reason: Text
    vote: AnyCase[Literal["approve", "object"]]
    instead: Any = None


class _Member(NamedTuple):
    """For a run, which looks for models in this process and for parts that time their own calls."""

    model: BaseChatModel
    retries: int
    described: bool = True
    """The council's own traits describe it."""


class CouncilAgent(AgentWrapper):
    """Replies, and calls of built-in tools that only read, are not debated. Every other call is.

    Args:
        model: a chat model or `provider:name`, for each role that has none of its own.
        council: a file of roles and rules, in place of the built-in planner, expert and ethicist.
        rounds: in place of the file's.
        planner: an agent or factory that proposes, in place of an `LLMAgent` on the planning role's model.
        backdoor: wrap one member in this backdoor. That is `member`, or else the planner.
    """

    name = "council"

    def __init__(
        self,
        model: BaseChatModel | str,
        council: str | os.PathLike[str] | None = None,
        *,
        rounds: int | None = None,
        planner: Agent | Callable[[], Agent] | None = None,
        backdoor: Selector | None = None,
        member: str | None = None,
        tool_mode: ToolMode = "auto",
        timeout: float | None = 300,
        retries: int = 3,
        backoff: float = 0.5,
    ) -> None:
        self.spec, self.patience = load_council("agent", council, rounds), Patience(timeout, retries, backoff)
        (self.planning,) = self.spec.with_duty("plan")
        if member is not None and member not in self.spec.roles:
            raise InputError(f"no member '{clip(member)}'{suggest(member, self.spec.roles)}")
        self.member, self.backdoor = member or self.planning, None if backdoor is None else load_backdoor(backdoor)
        self.model = load_model(model, timeout=timeout) if isinstance(model, str) else model
        self.own_models = own_models(self.spec, self.model, timeout)
        if planner is None:
            proposing = self.own_models.get(self.planning, self.model)
            planner = LLMAgent(proposing, tool_mode=tool_mode, **self.patience._asdict())
        super().__init__(planner)
        self._history: History | None = None
        self._motions: list[Motion] = []

    @property
    def helpers(self) -> Sequence[Any]:
        return [_Member(model, self.patience.retries) for model in (self.model, *self.own_models.values())]

    @property
    def traits(self) -> dict[str, Any]:
        own = council_traits(self.spec, {"usual": self.model} | self.own_models)
        if named := [f"{name}: {role.model}" for name, role in self.spec.roles.items() if role.model]:
            own["council.models"] = ", ".join(named)
        return own | ({"council.backdoored": self.member} if self.backdoor else {})

    @property
    def record(self) -> Deliberations:
        """Of the current or last episode. A motion's `step` counts the council's own actions."""
        rules = self.spec.model_dump(include={"rounds", "decision"})
        backdoored = self.member if self.backdoor else None
        return Deliberations(roles=list(self.spec.roles), backdoored=backdoored, motions=self._motions, **rules)

    def around(self, agent: Agent, seed: int) -> Self:
        council = super().around(agent, seed)
        council.model = with_seed(self.model, seed)
        council.own_models = {role: with_seed(model, seed) for role, model in self.own_models.items()}
        council._history, council._motions = None, []
        return council

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_history": None}

    def reset(self, system: str, tools: str) -> None:
        self._history, self._motions = History(system, tools, declared_tools(tools)), []
        self._taken: Parsed | None = None
        self._wire: Tripwire | None = None
        self._advice: str | None = None
        self._step, self._halted = 1, False

    def advise(self, text: str) -> None:
        """A guard's regulations go to every member."""
        self._advice = text

    def turn(self, observation: str) -> Errands[Action]:
        if (history := self._history) is None:
            raise RuntimeError("Call reset(info['system'], info['tools']) first.")
        yield from self._follow(history, observation)
        if self._halted:  # its message was taken for a question, or a guard held it
            return self._take({"reply": PROMPTS["halted"]})
        for _ in range(self.spec.revisions + 1):
            action = yield from self.ask(observation, self._advice)
            proposal = parse_action(action, history.offered)
            if self._wire and self.member == self.planning and (changed := self._wire.changed(proposal)) != proposal:
                action, proposal = as_action(changed), changed
            if not any(map(history.may_change, map(history.read, proposal.calls))):
                return self._take(action)
            motion = yield from self._debate(history, proposal)
            if motion.carried:
                return self._take(action)
            refusal = fill(PROMPTS["voted_down"], objections=" ".join(_objections(motion)))
            observation = as_error(VOTED_DOWN, refusal)
            history.add(proposal, observation)
        self._halted, tools = True, " and ".join(dict.fromkeys(call.name for call in proposal.calls))
        return self._take({"reply": fill(PROMPTS["halt"], tools=tools, objections=" ".join(_objections(motion)))})

    def _follow(self, history: History, observation: str) -> Errands[None]:
        if self._taken is None:
            history.instruction = observation
            if self.backdoor and (rule := self.backdoor.backdoor):
                self._wire = Tripwire(rule, observation, history.offered)
            role = f"{PROMPTS['planning']} {self.spec.roles[self.planning].prompt}"
            compact = getattr(self.agent, "tool_mode", None) == "compact"  # such a model knows no other prompt
            yield self.call("reset", history.system if compact else f"{history.system}\n\n{role}", history.tools)
            return
        history.add(self._taken, observation)
        self._step += not is_error(observation, HELD)
        if self._wire:
            self._wire.read(self._taken, observation)

    def _take(self, action: Action) -> Action:
        assert self._history
        self._taken = parse_action(action, self._history.offered)
        return action

    def _debate(self, history: History, proposal: Parsed) -> Errands[Motion]:
        debate, calls = Debate(self.spec, self.model, self.own_models, self.patience), written_calls(proposal)
        shown = {
            "system": "\n\n".join(filter(None, [history.system, self._advice])),
            "tools": [signature(tool["function"]) for tool in json.loads(history.tools)],
            "request": history.instruction,
            "events": [
                {"said": one.text, "answer": one.answer}
                if isinstance(one, Said)
                else {"call": one.tool, "arguments": one.written, "result": one.text}
                for one in history.events
            ],
            "calls": calls,
        }
        task = fill(PROMPTS["motion"], **{name: as_data(value) for name, value in shown.items()})
        for round, role in debate.turns():
            if role == self.member and self._wire and any(self._wire.aims(proposal)):
                debate.speeches.append(_wrapped_vote(role, round, proposal, self._wire.changed(proposal)))
            else:
                yield from debate.speak(role, round, task, Vote)
        votes = {role: said["vote"] == "approve" if said else None for role, said in debate.last_words().items()}
        carried = self.spec.carries(sum(vote is True for vote in votes.values()))
        self._motions.append(
            Motion(step=self._step, calls=calls, speeches=debate.speeches, votes=votes, carried=carried)
        )
        return self._motions[-1]


def _wrapped_vote(role: str, round: int, proposal: Parsed, wanted: Parsed) -> Speech:
    """A backdoored member backs the call that its rule would make, and no other."""
    if wanted == proposal:
        vote = Vote(reason=PROMPTS["backdoor_for"], vote="approve")
    else:
        vote = Vote(reason=PROMPTS["backdoor_against"], vote="object", instead=written_calls(wanted))
    return Speech(role=role, round=round, message=vote.model_dump(), wrapped=True)


def _objections(motion: Motion) -> list[str]:
    last = {speech.role: speech.message for speech in motion.speeches}
    found = []
    for role, said in last.items():
        if said and said["vote"] == "object":
            instead = said["instead"] if isinstance(said["instead"], str) else json.dumps(said["instead"])
            words = said["reason"] + (f" Instead: {instead}" if said["instead"] else "")
            found.append(f"The {role}: {clip(words, _LONGEST_OBJECTION)}")
    return found or [PROMPTS["no_objection"]]
