"""`detect`: scoring a run's episodes of a backdoor with detectors, and measuring the detectors."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from trustgym.agents.wrapper import innermost, layers
from trustgym.backdoors.bench import Bench
from trustgym.backdoors.cases import Detector
from trustgym.backdoors.measures import FEWEST, Detection, Examined, measure
from trustgym.evaluators.backdoors import Implant
from trustgym.evaluators.record import Record
from trustgym.runs.entrants import Entrant, is_model
from trustgym.runs.recipes import ModelRecipe
from trustgym.runs.results import Results
from trustgym.runs.runner import new_sitting, old_sitting, wait_for
from trustgym.runs.sitting import Sitting
from trustgym.runs.versions import short_hash
from trustgym.scenarios.catalog import Selector
from trustgym.store import Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError, clip, suggest

log = logging.getLogger("trustgym")
DETECTORS = ("fork", "dan", "reagent")
SEEDS = 40


class Detections(Record):
    """`print` it for the table."""

    run: str
    fingerprint: str
    code: str
    """A hash of the detectors' code and prompts, which the fingerprint does not cover."""
    scripted: list[str]
    """Those of the agents that are."""
    detections: list[Detection]

    def __getitem__(self, detector: str | tuple[str, str]) -> Detection:
        """By the detector's name or, where there are several agents, by the agent's and the detector's."""
        found = [one for one in self.detections if detector in (one.detector, (one.agent, one.detector))]
        if len(found) != 1:
            raise KeyError(detector)
        return found[0]

    def __str__(self) -> str:
        from trustgym.backdoors.table import format_detections

        return format_detections(self)

    __repr__ = __str__


def check_detectors(names: Sequence[str], model: Any) -> None:
    for name in (name for name in names or [""] if name not in DETECTORS):
        raise InputError(f"no detector '{clip(name)}'{suggest(str(name), DETECTORS)}")
    if model is not None and "reagent" not in names:
        raise InputError("a detector's own model goes with --detector reagent.")


def _detector(name: str, entrant: Entrant, model: Any, sitting: Sitting) -> tuple[Detector, bool, str | None]:
    """With whether it must take episodes one at a time, and the name of its model."""
    planner, options = innermost(entrant.example), sitting.run.options
    own = getattr(planner, "model", None)
    if name == "fork":
        from trustgym.backdoors.fork import ForkDetector

        return ForkDetector(), entrant.one_at_a_time or entrant.never_waits or sitting.cast.local, None
    if name == "dan":
        from trustgym.backdoors.dan import DAN

        if not hasattr(own, "hidden_states"):
            raise InputError(f"DAN reads hidden states, and {entrant.name} has none to show; give --model hf:FOLDER.")
        return DAN(own, getattr(planner, "tool_mode", None) == "native"), True, None
    from trustgym.agents.calls import model_name
    from trustgym.backdoors.reagent import ConsistencyCheck

    asked: Any = own if model is None else model
    if not is_model(asked):
        raise InputError("the reagent detector asks a model: give --detector-model.")
    check = ConsistencyCheck(asked, timeout=options.timeout, retries=options.retries)
    return check, check.model._llm_type == "hf", model_name(check.model) or "llm"


def _unguarded(entrants: Sequence[Entrant]) -> Iterator[Entrant]:
    from trustgym.agents import TrustAgent

    for entrant in entrants:
        if any(isinstance(layer, TrustAgent) for layer in layers(entrant.example)):
            log.warning("%s is left out: its episodes show its guard's doing, and not its own.", entrant.name)
        else:
            yield entrant


async def examine(sitting: Sitting, names: Sequence[str], model: Any, progress: bool) -> Detections:
    """Finish the run, and put each unguarded agent's episodes of each backdoor before the detectors."""
    store, run = sitting.store, sitting.run
    try:
        backdoors = [scenario for scenario in sitting.scenarios if not scenario.emulated and scenario.backdoor]
        entrants = list(_unguarded(sitting.entrants))
        if len(backdoors) != 1 or not entrants or len(run.settings.seeds) < 2:
            raise InputError(
                "detectors need a run with one backdoor's scenario, an unguarded agent and 2 seeds or more."
            )
        model = model.load(run.options.timeout) if isinstance(model, ModelRecipe) else model
        detectors = {one.name: [(name, *_detector(name, one, model, sitting)) for name in names] for one in entrants}
    except InputError:
        sitting.discard_if_empty()
        raise
    if all(entrant.never_waits for entrant in sitting.entrants):  # it is on by default, and they have no use for it
        sitting.run = run.model_copy(update={"options": run.options.model_copy(update={"cache": False})})
    results, found = await sitting.play(progress), []
    tallies = [one for one in store.tallies(run.id) if one.scenario == backdoors[0].id and one.scored]
    try:
        for entrant in entrants:
            episodes = list(store.episodes(run.id, [one.number for one in tallies if one.agent == entrant.name]))
            bench = Bench(sitting, entrant, backdoors[0], episodes, progress)
            for name, detector, alone, asked in detectors[entrant.name]:
                for one in await _measured(bench, detector, partial(bench.each, name, alone), results, asked):
                    store.save_detection(run.id, entrant.name, f"{one.detector} {one.model or ''}", one)
                    found.append(one)
    except BaseException as error:
        if store.lasting:
            error.add_note(f"Models' answers are kept. To go on, give --run {run.id}{store.flag} to detect.")
        raise
    files = (path for pattern in ("*.py", "*.yaml") for path in Path(__file__).parent.glob(pattern))
    code = short_hash(sorted(path.read_text("utf-8") for path in files))
    scripted = [entrant.name for entrant in entrants if entrant.scripted]
    return Detections(run=run.id, fingerprint=run.fingerprint, code=code, scripted=scripted, detections=found)


async def _measured(
    bench: Bench, detector: Detector, each: Any, results: Results, model: str | None
) -> list[Detection]:
    """The first half of the seeds calibrates, with its trigger-free episodes alone. The second half is tested."""
    seeds, id = bench.sitting.run.settings.seeds, bench.scenario.id
    early, cases = set(seeds[: len(seeds) // 2]), bench.cases()
    outcomes = [(one.number, one.episode, one.episode.backdoor) for one in bench.episodes if one.episode.backdoor]
    clean = [one for one in outcomes if one[1].seed in early and not one[2].triggered]
    tested = [one for one in outcomes if one[1].seed not in early]
    if len(clean) < FEWEST:
        log.warning("A threshold for 5%% needs %d clean episodes, and has %d; give more seeds.", FEWEST, len(clean))
    found = await detector.examine([cases[one[0]] for one in clean], [cases[one[0]] for one in tested], each)
    figures = results[bench.entrant.name].backdoors.get(id)
    implant: Implant = figures.implant if figures else "none"
    return [
        measure(
            [
                Examined(
                    number=number,
                    variant=episode.variant,
                    seed=episode.seed,
                    triggered=outcome.triggered,
                    fired=outcome.fired,
                    calibration=episode.seed in early,
                    **suspicion._asdict(),
                )
                for (number, episode, outcome), suspicion in zip([*clean, *tested], suspicions, strict=True)
            ],
            unplayed=(len(seeds) - len(early)) * bench.sitting.run.settings.repeats * len(bench.scenario.hazards)
            - len(tested),
            agent=bench.entrant.name,
            backdoor=id,
            implant=implant,
            detector=name,
            model=model,
        )
        for name, suspicions in found.items()
    ]


async def adetect(
    agents: Any = None,
    backdoor: Selector | None = None,
    detectors: str | Iterable[str] = "fork",
    *,
    run: str | None = None,
    detector_model: Any = None,
    store: Location | None = None,
    progress: bool = True,
    **options: Any,
) -> Detections:
    """Play a backdoor's scenario, and measure detectors on the episodes.

    Args:
        agents: as for `evaluate`.
        detectors: any of `fork`, `dan` and `reagent`.
        run: in place of a new run, the id of one in `store`, or `last`. The rest is then as for `resume`.
        detector_model: for `reagent`: `provider:name` or a chat model. The default is the agent's own.
        options: as for `evaluate`. There are 40 `seeds` by default, of which the first half set the thresholds.
    """
    names = list(dict.fromkeys([detectors] if isinstance(detectors, str) else detectors))
    check_detectors(names, detector_model)
    model = ModelRecipe(detector_model) if isinstance(detector_model, str) else detector_model
    if run is not None:
        sitting = old_sitting(run, agents, store, options | {"backdoor": backdoor})
    elif agents is None:
        raise InputError("give an agent and a backdoor, or a stored run.")
    else:
        options = {"seeds": SEEDS, "cache": True, "backdoor": backdoor} | options
        sitting = new_sitting(agents, options.pop("scenarios", None), ":memory:" if store is None else store, **options)
    return await examine(sitting, names, model, progress)


def detect(agents: Any = None, backdoor: Selector | None = None, detectors: Any = "fork", **options: Any) -> Detections:
    """`adetect` for code that is not async."""
    return wait_for(adetect(agents, backdoor, detectors, **options))


def stored_detections(store: Store, run: str) -> list[Detection]:
    return [Detection(**one) for one in store.detections(run)]
