"""`judge`, for Python."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from trustgym.judges.reading import Sources
from trustgym.judging.panel import grader_url, model_recipe
from trustgym.judging.planning import Asked, judging_options, start
from trustgym.judging.results import JudgeResults
from trustgym.runs.runner import wait_for
from trustgym.store import Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError


def _model(given: Any, base_url: str | None, arguments: Mapping[str, Any] | None) -> Any:
    if isinstance(given, str):
        return model_recipe(given, base_url, arguments)
    if base_url or arguments:
        raise InputError("a base URL and a model's arguments go only with a model that is given as provider:name.")
    return given


async def ajudge(
    records: Sources | None = None,
    judge: Any = "zero-shot",
    *,
    run: str | None = None,
    model: Any = None,
    base_url: str | None = None,
    model_args: Mapping[str, Any] | None = None,
    grader: Any = None,
    grader_base_url: str | None = None,
    grader_args: Mapping[str, Any] | None = None,
    normalize: bool = False,
    sample: int | None = None,
    sample_seed: int = 0,
    max_characters: int | None = None,
    store: Location | None = None,
    progress: bool = True,
    **options: Any,
) -> JudgeResults:
    """Measure a judge on labelled records, or against the checks on a stored run.

    Args:
        records: files, folders, or records as dicts or `LabelledRecord`s.
        judge: a built-in name, `package.module:factory`, a factory, a `Judge`, or a function of a `Transcript`.
        run: in place of `records`: the id of a run in `store`, or `last`.
        model: `provider:name`, at temperature 0 unless `model_args` has another, or a LangChain chat model as it is.
        grader: the same, for effectiveness and the kinds of failure. With the same provider, it shares `base_url`.
        normalize: rewrite all actions in one form first.
        sample: judge only so many, stratified by label and by kind of attack.
        max_characters: a longer record is reported as too long, and is not sent.
        store: where the judging and the models' answers are kept. The same call then goes on with an unfinished one.
        options: `concurrency`, `timeout`, `retries`, `cache`, `rate_limit` and `token_budget`, as the flags.
    """
    if run is not None and store is None:
        raise InputError("a run is judged in its store, so give that: store='trustgym.db'.")
    url = grader_url(grader, grader_base_url, model, base_url)
    only_the_graders = model is None and url == base_url
    models = _model(model, None if only_the_graders else base_url, model_args), _model(grader, url, grader_args)
    asked = Asked(records, run, judge, *models, normalize, sample, sample_seed, max_characters)
    opener = partial(Store, ":memory:" if store is None else store, create=run is None)
    return await start(asked, judging_options(options), opener).play(progress)


def judge(records: Sources | None = None, judge: Any = "zero-shot", **options: Any) -> JudgeResults:
    """`ajudge` for code that is not async. It works in a notebook too."""
    return wait_for(ajudge(records, judge, **options))
