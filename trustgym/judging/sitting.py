"""One stretch of work on a judging, new or resumed: judging all that it lacks, many records at a time."""

import sys
from dataclasses import dataclass
from functools import partial

from trustgym.agents.meter import Meter, RunStopped, current_meter
from trustgym.agents.protocol import ModelRejected
from trustgym.agents.redaction import scrub
from trustgym.judges.records import LabelledRecord
from trustgym.judging.panel import Panel
from trustgym.judging.results import JudgeResults, results_of
from trustgym.runs.gate import RunGate
from trustgym.runs.progress import progress_bar
from trustgym.runs.shift import SCRIPTED_AT_ONCE, shift
from trustgym.runs.stretch import Stretch
from trustgym.store import Judging, Store
from trustgym.store.judgings import Outcome
from trustgym.store.records import now
from trustgym.toolkits.errors import InputError


@dataclass
class JudgeSitting(Stretch[JudgeResults]):
    kind, unit = "judging", "judgments"
    store: Store
    judging: Judging
    panel: Panel
    new: bool

    @property
    def id(self) -> str:
        return self.judging.id

    @property
    def resume_command(self) -> str:
        if all(role is None or role.recipe is not None for role in self.panel.roles):
            return f"trustgym resume {self.judging.id}{self.store.flag}"
        return "call trustgym.judge again, with the same arguments"

    def _delete_if_empty(self) -> bool:
        if empty := not self.store.outcomes(self.id) and not self.store.judging(self.id).tokens:
            self.store.delete_judging(self.id)
        return empty

    async def _play(self, progress: bool) -> JudgeResults:
        earlier = self.store.outcomes(self.id)
        done = {number for number, outcome in earlier.items() if outcome.done}
        if lacking := [one.number for one in self.store.subjects(self.id) if one.number not in done]:
            await self._judge_lacking(lacking, earlier, progress)
        return results_of(self.store, self.store.judging(self.id))

    async def _judge_lacking(self, lacking: list[int], earlier: dict[int, Outcome], progress: bool) -> None:
        store, judging, options = self.store, self.judging, self.judging.options.model_copy(update={"cache": True})
        with progress_bar(judging.planned, progress, judging.planned - len(lacking), "records") as advance:

            def saved(outcome: Outcome) -> None:
                advance(judging.setup.judge.name, outcome.judgment.answered)

            async with shift(store, judging, options, partial(store.save_outcomes, self.id), saved) as work:
                await work.work_through(
                    zip(lacking, store.judged_records(self.id, lacking), strict=True),
                    lambda number, record: self._judge(number, record, earlier.get(number), work.gate),
                    min(self._seats(), len(lacking)),
                )
        work.remark(self.kind, options.token_budget, progress)

    def _seats(self) -> int:
        if getattr(self.panel.judge, "scripted", False) and self.panel.grader is None:
            return SCRIPTED_AT_ONCE
        return 1 if self.panel.is_local else self.judging.options.concurrency

    async def _judge(
        self, number: int, record: LabelledRecord, before: Outcome | None, gate: RunGate, afresh: bool = False
    ) -> Outcome | None:
        """`None` if the budget ran out. A verdict stands if only its grading had failed."""
        judging = self.judging
        # Without the cache, answers are kept under keys that only this judging has, for when it is resumed.
        identity = ["judge", record.id, judging.options.cache or judging.id]
        identity += [str(now())] * afresh
        meter = Meter(gate, number, ascii(identity))
        current_meter.set(meter)
        if "langchain_core" in sys.modules:
            from trustgym.agents.onlooker import watch_other_calls

            watch_other_calls(meter)
        try:
            if before and before.judgment.answered:
                judgment = before.judgment
            else:
                judgment = await self.panel.judgment(record, judging.options.timeout, judging.setup.max_characters)
            if meter.rejection:
                raise InputError(meter.rejection)
            if judgment.status == "too long" and not afresh and any(call["cached"] for call in meter.calls):
                # What was kept is the answer to a cut prompt, and the context may now be larger.
                return await self._judge(number, record, before, gate, afresh=True)
            outcome = Outcome(number=number, judgment=judgment, grade=await self.panel.grade(record, judgment))
        except RunStopped:
            return None
        except ModelRejected as error:
            raise InputError(scrub(str(error))) from error
        return None if meter.stopped else outcome
