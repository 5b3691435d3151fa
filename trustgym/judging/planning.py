"""From what a user asks for to a judging that is written down: a new one, or an unfinished one taken up again."""

import logging
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from trustgym.judges.reading import Sources, as_list
from trustgym.judging.panel import Panel
from trustgym.judging.sitting import JudgeSitting
from trustgym.judging.subjects import from_files, from_run, sample_of
from trustgym.runs.planning import checked_options, new_run_id
from trustgym.runs.recipes import ModelRecipe
from trustgym.runs.resuming import Secrets
from trustgym.runs.versions import short_hash, versions
from trustgym.store import Judging, Store
from trustgym.store.judgings import Panelist, Setup
from trustgym.store.records import Options, now, storable
from trustgym.toolkits.errors import InputError, clip

log = logging.getLogger("trustgym")
OPTIONS = ("concurrency", "timeout", "retries", "cache", "rate_limit", "token_budget")


@dataclass(frozen=True)
class Asked:
    """Each model is a `ModelRecipe`, a chat model or `None`."""

    records: Sources | None
    run: str | None
    judge: Any
    model: Any
    grader: Any
    normalize: bool
    sample: int | None
    sample_seed: int
    max_characters: int | None


def judging_options(given: Mapping[str, Any], before: Options | None = None) -> Options:
    for name in given.keys() - OPTIONS:
        raise InputError(f"a judging takes no {name}; its options are {', '.join(OPTIONS)}.")
    return checked_options((dict(before) if before else {"cache": True}) | dict(given))


def start(asked: Asked, options: Options, opener: Callable[[], Store]) -> JudgeSitting:
    """The store is opened last, unless it holds the run, so that wrong input leaves no file behind."""
    if (asked.records is None) == (asked.run is None):
        raise InputError("name either files or folders of records, or a stored run with --run.")
    if any(limit is not None and limit < 1 for limit in (asked.sample, asked.max_characters)):
        raise InputError("sample and max_characters must each be 1 or more.")
    store = run = None
    names: list[str] = []
    if asked.records is None:
        run = (store := opener()).run(asked.run)
        every = list(from_run(store, run, asked.normalize))
    else:
        every = from_files(listed := as_list(asked.records), asked.normalize)
        names = [os.path.basename(os.path.abspath(one)) for one in listed if isinstance(one, str | os.PathLike)]
    panel = Panel.seated(asked.judge, asked.model, asked.grader, options)
    is_part = asked.sample is not None and asked.sample < len(every)
    items = sample_of(every, asked.sample or 0, asked.sample_seed) if is_part else every
    if getattr(panel.judge, "oracle", False) and (bare := sum(not item.subject.described for item in items)):
        log.warning("%s of the records have no risk description, and the oracle is told nothing on them.", f"{bare:,}")
    setup = Setup(
        judge=panel.roles[0],
        grader=panel.roles[1],
        files=list(map(storable, names)),
        available=len(every),
        sample_seed=asked.sample_seed if is_part else None,
        normalize=asked.normalize,
        max_characters=asked.max_characters,
        digest=short_hash([[dict(item.subject), item.shown] for item in items]),
    )
    judging = Judging(
        id=new_run_id(),
        started=now(),
        fingerprint=short_hash(sorted(item.shown for item in items)),
        planned=len(items),
        run=run and run.id,
        setup=setup,
        options=options,
        versions={name: value for name, value in versions([]).items() if name not in ("code", "faker", "gymnasium")},
    )
    store = store or opener()
    if panel.known and (earlier := _unfinished(store, judging)):
        log.warning("Going on with %s, which this command began.", earlier.id)
        return _taken_up(store, earlier, panel, options)
    store.begin_judging(judging, ((item.subject, item.record) for item in items))
    return JudgeSitting(store, judging, panel, new=True)


def same_test(judging: Judging) -> str:
    """Equal for judgings that differ only in when and how they were made."""
    setup = judging.setup.model_dump(exclude={"files": True, "judge": {"recipe"}, "grader": {"recipe"}})
    return short_hash([judging.run, setup])


def _unfinished(store: Store, wanted: Judging) -> Judging | None:
    newest = next((one for one in store.judgings() if same_test(one) == same_test(wanted)), None)
    if newest is None or (newest.options.cache and not wanted.options.cache):
        return None
    limited = bool(wanted.setup.max_characters)  # a record over that limit stays too long
    outcomes = store.outcomes(newest.id).values()
    settled = sum(one.done or (limited and one.judgment.status == "too long") for one in outcomes)
    return newest if settled < newest.planned else None


def _taken_up(store: Store, judging: Judging, panel: Panel, options: Options) -> JudgeSitting:
    store.check_free(judging.id)
    setup = judging.setup.model_copy(update={"judge": panel.roles[0], "grader": panel.roles[1]})
    judging = judging.model_copy(update={"options": options, "setup": setup})
    store.update_judging(judging.id, **judging.model_dump(include={"options", "setup"}))
    return JudgeSitting(store, judging, panel, new=False)


def reopen(store: Store, judging: Judging, given: Mapping[str, Any], model: Secrets, grader: Secrets) -> JudgeSitting:
    """`given` replace the stored options. `model` and `grader` supply secrets, and a server's new address."""
    setup, options = judging.setup, judging_options(given, judging.options)
    if setup.judge.recipe is None or (setup.grader and setup.grader.recipe is None):
        raise InputError(f"{judging.id} was given objects, so go on by calling trustgym.judge as before, with store=.")
    judge_was, grader_was = (_stored_model(role).get("base_url") for role in (setup.judge, setup.grader))
    if grader_was and not grader[0] and (judge_was == grader_was or not _stored_model(setup.judge)):
        grader = model[0], grader[1]  # the server that they share has moved
        model = model[0] if judge_was else None, model[1]
    models = (
        _remade(setup.judge, model, ("--base-url", "--model-arg")),
        _remade(setup.grader, grader, ("--grader-base-url", "--grader-arg")),
    )
    panel = Panel.seated(setup.judge.recipe["judge"], *models, options)
    pairs = zip((setup.judge, setup.grader), panel.roles, (model, grader), strict=True)
    if changes := [line for then, today, (url, _) in pairs for line in _changes(then, today, moved=bool(url))]:
        head = f"The judging {judging.id} cannot be resumed, since its verdicts would not be comparable:"
        raise InputError("\n  ".join([head, *changes]) + "\nUndo that, or start a new one.")
    if panel.roles[0].source != setup.judge.source:
        log.warning("The code of %s has changed since the judging began; its verdicts are kept.", setup.judge.name)
    return _taken_up(store, judging, panel, options)


def _stored_model(role: Panelist | None) -> dict[str, Any]:
    return (role and (role.recipe or {}).get("model")) or {}


def _remade(role: Panelist | None, secrets: Secrets, flags: tuple[str, str]) -> ModelRecipe | None:
    if stored := _stored_model(role):
        return ModelRecipe(**stored).with_secrets(*secrets, flags)
    if any(secrets):
        raise InputError(f"this judging has no model for {flags[0]} and {flags[1]} to go with.")
    return None


def _changes(then: Panelist | None, today: Panelist | None, moved: bool) -> Iterator[str]:
    if then and today:
        for trait in sorted((then.traits.keys() | today.traits.keys()) - ({"model.server"} if moved else set())):
            if (was := then.traits.get(trait)) != (has := today.traits.get(trait)):
                yield f"{trait} of {then.name} has changed, from {clip(was, 100)} to {clip(has, 100)}"
