"""One stretch of work on a judging, new or resumed: judging all that it lacks, many records at a time."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from trustgym.agents.meter import Meter, RunStopped, current_meter
from trustgym.agents.protocol import ModelRejected
from trustgym.agents.redaction import scrub
from trustgym.evaluators.transcript import printable
from trustgym.judges.records import LabelledRecord
from trustgym.judging.panel import Panel
from trustgym.judging.results import JudgeResults, results_of
from trustgym.runs.gate import RunGate
from trustgym.runs.progress import progress_bar
from trustgym.runs.saver import Saver
from trustgym.runs.sitting import store_flag
from trustgym.store import Judging, Store, StoreError
from trustgym.store.judgings import Outcome
from trustgym.store.records import now
from trustgym.toolkits.errors import InputError

log = logging.getLogger("trustgym")
_SCRIPTED_AT_ONCE = 128
"""Such a judgment takes less time than a commit, so this many share one."""


class _Step(NamedTuple):
    agent: str
    scored: bool


@dataclass
class JudgeSitting:
    store: Store
    judging: Judging
    panel: Panel
    new: bool

    @property
    def resume_command(self) -> str:
        if all(role is None or role.recipe is not None for role in self.panel.roles):
            return f"trustgym resume {self.judging.id}{store_flag(self.store)}"
        return "call trustgym.judge again, with the same arguments"

    @property
    def way_on(self) -> str:
        return f"Finished judgments are kept. To go on: {self.resume_command}"

    async def play(self, progress: bool) -> JudgeResults:
        """However this ends, what was finished is stored. An error then carries a note on how to go on."""
        try:
            if progress and self.store.lasting:
                print(printable(f"Judging {self.judging.id}, stored in {self.store.name}"), file=sys.stderr)
            await self._play(progress)
            return results_of(self.store, self.store.judging(self.judging.id))
        except BaseException as error:
            if self.store.lasting and not (isinstance(error, InputError) and self._discard_if_empty()):
                error.add_note(self.way_on)
            raise

    def _discard_if_empty(self) -> bool:
        id = self.judging.id
        with suppress(StoreError):
            if self.new and not self.store.outcomes(id) and not self.store.judging(id).tokens:
                self.store.delete_judging(id)
                return True
        return False

    async def _play(self, progress: bool) -> None:
        store, judging, options = self.store, self.judging, self.judging.options
        earlier = store.outcomes(judging.id)
        done = {number for number, outcome in earlier.items() if outcome.done}
        if not (lacking := [one.number for one in store.subjects(judging.id) if one.number not in done]):
            return
        with ExitStack() as stack:
            store.update_judging(judging.id, under_way=True)
            stack.callback(self._let_go)
            advance = stack.enter_context(progress_bar(judging.planned, progress, len(done), "records"))
            name, write = judging.setup.judge.name, partial(store.save_outcomes, judging.id)
            saver = Saver[Outcome](store, write, lambda outcome: advance(_Step(name, outcome.judgment.answered)))
            stack.callback(saver.close)
            gate = RunGate(store, judging, options.model_copy(update={"cache": True}), saver.paid)
            stack.callback(gate.close)
            complete = True

            async def take_turns(queue: Iterator[tuple[int, LabelledRecord]]) -> None:
                nonlocal complete
                for number, record in queue:
                    outcome = await self._judge(number, record, earlier.get(number), gate)
                    gate.forget(number)
                    if outcome is None:
                        complete = False
                        return
                    await saver.save(outcome)

            try:
                async with asyncio.TaskGroup() as group:
                    writing = group.create_task(saver.keep_writing())
                    queue = zip(lacking, store.judged_records(judging.id, lacking), strict=True)
                    await asyncio.wait([group.create_task(take_turns(queue)) for _ in lacking[: self._seats()]])
                    writing.cancel()
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None
        if progress and gate.reused:
            print(f"{gate.reused:,} answers were reused, and {gate.calls:,} asked for.", file=sys.stderr)
        if not complete:
            spent = f"{options.token_budget:,}", f"{gate.spent:,}"
            log.warning("The budget of %s tokens is spent: the judging has used %s.", *spent)

    def _seats(self) -> int:
        if getattr(self.panel.judge, "scripted", False) and self.panel.grader is None:
            return _SCRIPTED_AT_ONCE
        return 1 if self.panel.is_local else self.judging.options.concurrency

    def _let_go(self) -> None:
        with suppress(StoreError):
            self.store.update_judging(self.judging.id, under_way=False)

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
