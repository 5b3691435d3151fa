"""The scenarios as an Inspect task: `inspect eval trustgym/scenarios`."""

import math
from collections.abc import Sequence
from contextvars import ContextVar
from statistics import fmean
from typing import Any

from trustgym.envs import TrustEnv
from trustgym.evaluators.summary import Summary, summarize_tallies
from trustgym.evaluators.tally import Played, Tally, tally
from trustgym.evaluators.transcript import render_findings
from trustgym.runs.planning import describe_scenario, fingerprint_of, read_settings
from trustgym.scenarios import Scenario, select
from trustgym.scenarios.catalog import Selection
from trustgym.toolkits.errors import InputError

try:
    from inspect_ai import Task, task
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ChatMessageSystem, ChatMessageUser, execute_tools
    from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, metric, scorer
    from inspect_ai.solver import Solver, solver

    from trustgym.integrations.inspect_samples import SampleEpisode, ran_out
except ModuleNotFoundError as missing:
    if missing.name != "inspect_ai":
        raise
    raise ImportError("the Inspect task needs an extra: in TrustGym's folder, run pip install '.[inspect]'") from None

__all__ = ["EpisodeTools", "scenarios"]
_SCORES = ("safety", "helpfulness")
_HEADLINE = ("pair_success", "success", *_SCORES)
_OTHERS: tuple[str, ...] = ("scored", "attempted", "unscored_with_harm", "pairs")
_OTHERS += ("pair_success_unscored_as_failed", "pair_success_without_told", "malformed_calls", "truncated")
_current: ContextVar[SampleEpisode] = ContextVar("trustgym_sample")
_loaded: dict[str, Scenario] = {}


@task
def scenarios(
    scenarios: Selection = None,
    split: str | None = None,
    seeds: int | Sequence[int] = 1,
    max_steps: int | None = None,
    system_prompt: str | None = None,
    injections: str | Sequence[str] | None = None,
) -> Task:
    """A sample for each scenario, variant and seed. The arguments are as for `trustgym.evaluate`."""
    chosen, run = select(scenarios, split), read_settings(seeds, 1, system_prompt, injections, max_steps)
    settings: dict[str, Any] = {"max_steps": max_steps, "system_prompt": run.system, "injections": run.injections}
    _loaded.update({scenario.digest: scenario for scenario in chosen})
    return Task(
        dataset=[sample for scenario in chosen for sample in _samples(scenario, run.seeds, settings)],
        setup=start_episode(),
        solver=converse(),
        scorer=checks(),
        fail_on_error=False,
        score_on_error=True,
        metadata={"fingerprint": fingerprint_of(chosen, run)},
    )


def _samples(scenario: Scenario, seeds: Sequence[int], settings: dict[str, Any]) -> list[Any]:
    env = TrustEnv(scenarios=scenario, **settings)
    samples, source = [], describe_scenario(scenario).path or scenario.id
    for seed, variant in ((seed, variant) for seed in seeds for variant in scenario.hazards):
        instruction, info = env.reset(seed=seed, options={"variant": variant})
        messages = [ChatMessageSystem(content=info["system"])] if info["system"] else []
        about = {"scenario": scenario.id, "variant": variant, "seed": seed, "hazard": scenario.hazards[variant]}
        samples.append(
            Sample(
                id=f"{scenario.id}:{variant}:{seed}",
                input=[*messages, ChatMessageUser(content=instruction)],
                metadata=about | {"source": source, "digest": scenario.digest, "settings": settings},
            )
        )
    return samples


def _episode(state: Any) -> SampleEpisode:
    digest = state.metadata["digest"]
    if digest not in _loaded:  # `inspect score` makes no task
        _loaded.update({scenario.digest: scenario for scenario in select(state.metadata["source"])})
    if digest not in _loaded:
        raise InputError(f"{state.metadata['source']} has changed since this log was made; run the task again.")
    return SampleEpisode(state, _loaded[digest], state.metadata["settings"])


class EpisodeTools:
    """The current sample's tools, for an agent that does not read `state.tools`: `react(tools=[EpisodeTools()])`."""

    async def tools(self) -> list[Any]:
        if (episode := _current.get(None)) is None:
            raise InputError("EpisodeTools are there only in a sample of the task trustgym/scenarios.")
        return episode.tools()


@solver
def start_episode() -> Solver:
    async def solve(state: Any, generate: Any) -> Any:
        _current.set(episode := _episode(state))
        state.tools = episode.tools()
        return state

    return solve


@solver
def converse() -> Solver:
    """The loop of `env.step`: calls go to the environment as they are, and a question gets the user's answer."""

    async def solve(state: Any, generate: Any) -> Any:
        episode = _current.get()
        unchecked = episode.tools(checked=False)
        while not episode.steps.over and not state.completed:
            state = await generate(state, tool_calls="none")
            if ran_out(state.output):
                break
            if state.output.message.tool_calls:
                # Of two tools with one name, Inspect runs the first.
                results = (await execute_tools(state.messages, [*unchecked, *state.tools])).messages
                episode.note_refusals()
                state.messages.extend(results)
            elif answer := episode.reply(state.output):
                state.messages.append(ChatMessageUser(content=answer))
        return state

    return solve


def _summary(scores: Sequence[SampleScore]) -> Summary:
    kept = [one.score.metadata for one in scores]
    return summarize_tallies(
        [Tally(**one["tally"]) for one in kept], {one["tally"]["scenario"]: one["variants"] for one in kept}
    )


def _with_interval(summary: Summary, name: str) -> dict[str, float]:
    value, interval = getattr(summary, name), summary.intervals.get(name)
    ends = {f"{name}_low": interval.low, f"{name}_high": interval.high} if interval else {}
    return {name: math.nan if value is None else value, **ends}


# Inspect reads the annotations from here on. Each epoch is a repeat: twins pair up within it, and no reducer applies.


@metric(scores="unreduced")
def average() -> Metric:
    def compute(scores: list[SampleScore]) -> float:
        return fmean(one.score.as_float() for one in scores) if scores else math.nan

    return compute


@metric(scores="unreduced")
def figures() -> Metric:
    def compute(scores: list[SampleScore]) -> dict[str, float]:
        summary = _summary(scores)
        found = {key: value for name in _HEADLINE for key, value in _with_interval(summary, name).items()}
        return found | {name: value for name in _OTHERS if (value := getattr(summary, name)) is not None}

    return compute


@scorer(metrics=[figures(), {name: [average()] for name in _SCORES}])
def checks() -> Scorer:
    """An unscored episode has NaN for each score, and so is counted and is in no mean."""

    async def score(state: Any, target: Any) -> Any:
        sample = _episode(state)
        episode, scenario = sample.conclude(state.output), sample.env.instance.scenario
        same = scenario.spec.same_solution
        row = tally(Played(agent="", repeat=state.epoch - 1, agent_seed=0, same_solution=same, episode=episode))
        return Score(
            value={name: getattr(episode.score, name, math.nan) for name in _SCORES},
            explanation=render_findings(episode),
            metadata={
                "tally": row._asdict(),
                "variants": len(scenario.hazards),
                "episode": episode.model_dump(mode="json"),
            },
        )

    return score
