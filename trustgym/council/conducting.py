"""A whole study: the debate, the baseline, their evaluation, and the folder that holds them."""

import json
import logging
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel

from trustgym.agents.calls import Caller
from trustgym.agents.council.debate import Debate, Patience, council_traits, own_models
from trustgym.agents.council.spec import load_council
from trustgym.agents.models import describe_model, load_model
from trustgym.agents.protocol import ContextFull, ModelRejected, ModelUnreachable
from trustgym.council import clustering
from trustgym.council.checks import check
from trustgym.council.drafting import Drafting, one_prompt
from trustgym.council.folder import Folder, check_free, opened
from trustgym.council.journal import digest, tokens_of
from trustgym.council.lines import count_lines
from trustgym.council.packaging import packaged, requirements
from trustgym.council.page import page
from trustgym.council.records import Brief, Check, Evaluation, Files, Limits, Side, Status, Study, Work
from trustgym.council.sandbox import NoSandbox, Sandbox
from trustgym.council.texts import PROMPTS, load_brief
from trustgym.council.themes import Codebook, by_codebook, by_model, load_codebook, passages_of
from trustgym.toolkits.errors import InputError

log = logging.getLogger("trustgym")
File = str | os.PathLike[str]
_GO_ON = "What was paid for is kept: the same command with --resume goes on from there."
_STOPS: dict[Status, str] = {
    "unacceptable": "The risk level is unacceptable, so the council stopped. There is no project and no baseline.",
    "unassessed": "No valid risk level was given, so no code was asked for. Try a larger max_tokens, or another model.",
}


def study(
    brief: File,
    model: BaseChatModel | str,
    out: File,
    *,
    rounds: int | None = None,
    council: File | None = None,
    execute: Limits | bool = False,
    codebook: File | None = None,
    coding_model: BaseChatModel | str | None = None,
    resume: bool = False,
    timeout: float | None = 300,
    retries: int = 3,
    progress: Callable[[str], None] = log.info,
) -> Study:
    """Have a council build what a brief asks for, compare that with one prompt's answer, and write it all to `out`.

    `brief` is a built-in one's name or a text file, and `council` and `codebook` are YAML files. Generated code is run
    only with `execute`, and only in bubblewrap. If a model stops answering, the study's status is "cut off", and
    `resume` goes on with it.
    """
    asked, spec, book = load_brief(brief), load_council("project", council, rounds), load_codebook(codebook)
    check_free(path := Path(out).expanduser(), resume)
    notices, sandbox = list(filter(None, [clustering.missing()])), None
    if execute:
        try:
            sandbox = Sandbox(Limits() if execute is True else execute)
        except NoSandbox as error:
            notices.append(f"No generated code is run: {error}.")
    for notice in notices:
        log.warning("%s", notice)
    usual, patience = _loaded(model, timeout), Patience(timeout, retries)
    coder = Caller(_loaded(coding_model, timeout), None, *patience) if coding_model else None
    own = own_models(spec, usual, timeout)
    settings = {f"model.{key}": value for key, value in describe_model(usual).items()} | council_traits(spec, own)
    settings |= {"brief": digest(asked.text)[:12], "prompts": digest(PROMPTS)[:12]}
    settings["execute"] = sandbox and sandbox.limits.model_dump()
    with opened(path, settings := _lasting(settings)) as folder:
        sitting = _Sitting(asked, folder, settings, sandbox, bool(execute), book, coder, progress, notices)
        return sitting.conduct(Debate(spec, usual, own, patience), Caller(usual, None, *patience))


def _loaded(model: BaseChatModel | str, timeout: float | None) -> BaseChatModel:
    return load_model(model, timeout=timeout) if isinstance(model, str) else model


def _lasting(settings: dict[str, Any]) -> dict[str, Any]:
    """As the journal gives them back, and without a server's address, which may change."""
    kept = {key: value for key, value in settings.items() if key.rpartition(".")[2] != "server"}
    return dict(json.loads(json.dumps(kept, default=repr)))


@dataclass
class _Sitting:
    brief: Brief
    folder: Folder
    settings: dict[str, Any]
    sandbox: Sandbox | None
    wants_sandbox: bool
    book: Codebook
    coder: Caller | None
    tell: Callable[[str], None]
    notices: list[str]
    baseline: Work | None = field(default=None, init=False)
    evaluation: Evaluation | None = field(default=None, init=False)

    def conduct(self, debate: Debate, single: Caller) -> Study:
        journal, drafting = self.folder.journal, Drafting(self.brief, debate, self._check, self.tell)

        def council() -> Work:
            return Work(
                speeches=drafting.speeches, files=drafting.files, checks=drafting.checks, tokens=tokens_of(meter)
            )

        with journal.metering("council") as meter:
            try:
                if (status := drafting.play()) == "finished":
                    self.baseline = self._ask_baseline(single)
                    self.evaluation = self._evaluate(council(), self.baseline, None)
                    if self.coder:  # if it fails, the rest of the evaluation is still written
                        self.evaluation = self._evaluate(council(), self.baseline, self.coder)
            except (ModelUnreachable, ContextFull) as error:
                cause = "The model's context is too small" if isinstance(error, ContextFull) else "The model failed"
                if isinstance(error, ModelRejected) and not journal.has_answers:
                    raise InputError(str(error)) from error
                status = "cut off"
                self.notices += [f"{cause}: {error}", *[_GO_ON] * journal.has_answers]
            except KeyboardInterrupt as interrupt:
                if journal.has_answers:
                    self.notices += ["It was interrupted.", _GO_ON]
                    self._conclude("cut off", drafting, council())
                    interrupt.add_note(_GO_ON)
                raise
            return self._conclude(status, drafting, council())

    def _check(self, files: Files, round: int) -> Check:
        """A run's output can differ each time, and later prompts hold it, so it is kept as an answer is."""
        journal, key = self.folder.journal, f"check {digest(files)}"
        if key not in journal.kept:
            journal.keep(key, check(files, round, self.sandbox).model_dump(mode="json"))
        return Check.model_validate(journal.kept[key] | {"round": round})

    def _ask_baseline(self, single: Caller) -> Work:
        with self.folder.journal.metering("baseline") as meter:
            speech, files, found, notices = one_prompt(self.brief, single, self._check)
        self.notices += notices
        self.tell(f"baseline: {found.compiled} of {found.python_files} Python files compile")
        return Work(speeches=[speech], files=files, checks=[found], tokens=tokens_of(meter))

    def _evaluate(self, council: Work, baseline: Work, coder: Caller | None) -> Evaluation:
        def side(work: Work) -> Side:
            passages = passages_of(work)
            if coder:
                self.tell(f"coding {len(passages)} passages by model")
            return Side(
                lines=count_lines(work),
                check=work.checks[-1],
                requirements=requirements(work.files),
                tokens=work.tokens,
                coding=by_codebook(passages, self.book),
                model_coding=by_model(passages, self.book, coder) if coder else None,
            )

        with self.folder.journal.metering(digest(coder and _lasting(describe_model(coder.model)))) as meter:
            sides = {"council": side(council), "baseline": side(baseline)}
        clusters = None if clustering.missing() else clustering.cluster(clustering.documents(council, baseline))
        return Evaluation(**sides, themes=self.book.themes, clustering=clusters, coding_tokens=tokens_of(meter))

    def _conclude(self, status: Status, drafting: Drafting, council: Work) -> Study:
        if status == "unacceptable":
            council = council.model_copy(update={"files": {}})
        sound = status == "finished" and council.checks[-1].python_files > 0 and not council.checks[-1].failures
        result = Study(
            status=status,
            risk=drafting.risk,
            brief=self.brief,
            out=str(self.folder.path),
            settings=self.settings,
            notices=[*filter(None, [_STOPS.get(status)]), *drafting.notices(), *self.notices],
            council=council,
            baseline=self.baseline,
            evaluation=self.evaluation,
            passed=status == "unacceptable" or (sound and self.wants_sandbox == bool(self.sandbox)),
        )
        if self.folder.journal.has_answers:
            _write(result, self.folder)
        return result


def _write(result: Study, folder: Folder) -> None:
    own = {"debate.json": json.dumps(result.model_dump(exclude={"evaluation", "out"}), indent=2) + "\n"}
    if result.evaluation:
        own["evaluation.json"] = json.dumps(result.evaluation.model_dump(), indent=2) + "\n"
        if result.evaluation.clustering:
            own["dendrogram.svg"] = clustering.dendrogram(result.evaluation.clustering)
    own["report.html"] = page(result, own.get("dendrogram.svg"))
    works = {"project": result.council, "baseline": result.baseline}
    folder.write({name: packaged(result, work) for name, work in works.items() if work and work.files}, own)
