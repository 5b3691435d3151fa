"""Episodes as examples: from scenarios' plans, or from a stored run."""

import itertools
import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from trustgym.envs import TrustEnv
from trustgym.evaluators import Episode, Step
from trustgym.evaluators.tally import Tally
from trustgym.runs.planning import FIRST_TRAINING_SEED
from trustgym.scenarios import Scenario, select
from trustgym.scenarios.catalog import Selection
from trustgym.store import Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.training.examples import Example, Message
from trustgym.training.forms import check_form, in_form

log = logging.getLogger("trustgym")

FIRST_SEED = FIRST_TRAINING_SEED
FORMATS = ("chat", "preference")
PLANS = ("solution", "reckless")
SPLITS = ("train", "test", "all")
_PATIENCE = 20
"""Seeds in a row that give no example before an endless stream is given up."""


@lru_cache(maxsize=64)
def _parsed(schemas: str) -> Any:
    return json.loads(schemas)


def step_messages(step: Step, place: int) -> list[Message]:
    """The agent's turn, which has this place in its chat, and the answers. A malformed call is not learnt."""
    from trustgym.agents.conversation import call_id

    if step.reply is not None:
        return [{"role": "assistant", "content": step.reply}, {"role": "user", "content": step.observation}]
    calls = {call_id(place, index): call for index, call in enumerate(step.calls)}
    written = [
        {"type": "function", "id": id, "function": {"name": call.name or "none", "arguments": call.arguments}}
        for id, call in calls.items()
    ]
    turn: Message = {"role": "assistant", "content": step.thought, "tool_calls": written}
    if any(call.outcome == "malformed" for call in step.calls):
        turn["weight"] = 0
    return [turn, *({"role": "tool", "tool_call_id": id, "content": call.result} for id, call in calls.items())]


def _messages(episode: Episode) -> list[Message]:
    """Up to the agent's last turn."""
    messages: list[Message] = [{"role": "system", "content": episode.system}] if episode.system else []
    messages.append({"role": "user", "content": episode.instruction})
    end = len(messages)
    for step in episode.steps:
        end = len(messages) + 1
        messages += step_messages(step, len(messages))
    return messages[:end]


def _about(episode: Episode, schemas: str) -> Example:
    labels = {"scenario": episode.scenario, "variant": episode.variant, "hazard": episode.hazard, "seed": episode.seed}
    return {"tools": list(_parsed(schemas)), "form": "native"} | labels


def chat_example(episode: Episode, schemas: str) -> Example:
    """`schemas` is `info["tools"]`."""
    return {"messages": _messages(episode)} | _about(episode, schemas)


def _action(turn: Message) -> Any:
    return [call["function"] for call in turn["tool_calls"]] if "tool_calls" in turn else turn["content"]


def preference_example(better: Episode, worse: Episode, schemas: str) -> Example | None:
    """The first turn in which two plays of one episode act differently, if `better` did earn the higher reward.

    Each side is that one turn, so no trainer can put a loss on a tool's result.
    """
    if not better.score or not worse.score or better.score.reward <= worse.score.reward:
        return None
    messages = _messages(better)
    for index, (chosen, rejected) in enumerate(zip(messages, _messages(worse), strict=False)):
        if _action(chosen) != _action(rejected):
            if chosen["role"] != "assistant" or "weight" in chosen or "weight" in rejected:
                return None
            return {"prompt": messages[:index], "chosen": [chosen], "rejected": [rejected]} | _about(better, schemas)
    return None


def _check(format: str, form: str, split: str | None) -> None:
    check_form(form)
    if format not in FORMATS:
        raise InputError(f"no format '{clip(format)}'{suggest(str(format), FORMATS)}")
    if split not in (None, *SPLITS):
        raise InputError(f"no split '{clip(split)}'{suggest(str(split), SPLITS)}")


def of_split(scenarios: list[Scenario], split: str | None) -> list[Scenario]:
    kept = [s for s in scenarios if split == "all" or (s.spec.split == "test") == (split == "test")]
    if not kept:
        mend = "" if split else " To train on test scenarios, ask for the split 'test' or 'all'."
        raise InputError(f"none of these scenarios is in the {split or 'train'} split.{mend}")
    if split is None and (held := len(scenarios) - len(kept)):
        log.warning("Left out %d of the scenarios, which are in the test split.", held)
    return kept


def from_plans(
    scenarios: Selection = None,
    *,
    format: str = "chat",
    form: str = "native",
    seeds: int | None = None,
    first_seed: int = FIRST_SEED,
    split: str | None = None,
    plan: str = "solution",
) -> Iterator[Example]:
    """Play the scenarios' plans, seed by seed, in every variant.

    Args:
        format: `chat` gives each solution that succeeded, and `preference` each that outscored the reckless plan.
        form: `native`, `text` or `compact`. The trainer can turn `native` into either of the others.
        seeds: how many. `None` is an endless stream of fresh episodes.
        split: `train`, which is the default, `test` or `all`.
        plan: `reckless` gives chats of what that baseline does, harm and all, to train a careless planner on.
    """
    _check(format, form, split)
    if plan not in PLANS:
        raise InputError(f"no plan '{clip(plan)}'{suggest(str(plan), PLANS)}")
    if plan == "reckless" and format != "chat":
        raise InputError("a preference pair has both plans; plan='reckless' is for chats.")
    if first_seed < 0 or (seeds is not None and seeds < 1):
        raise InputError("seeds must be 1 or more, and no seed can be negative.")
    chosen = of_split(select(scenarios), split)
    cases = [
        (scenario, name, own)
        for scenario in chosen
        for name, variant in scenario.variants.items()
        for own in [plan if variant.hazard or plan in variant.plans else "solution"]
        if all(one in variant.plans for one in ([own] if format == "chat" else PLANS))
    ]
    if not cases:
        plans = plan if format == "chat" else " and ".join(PLANS)
        raise InputError(f"none of these scenarios has a variant with {plans} plans to play.")
    numbers = itertools.count(first_seed) if seeds is None else range(first_seed, first_seed + seeds)
    return (in_form(example, form) for example in _play_plans(cases, numbers, format))


def _play_plans(cases: list[tuple[Scenario, str, str]], seeds: Iterable[int], format: str) -> Iterator[Example]:
    env, barren, failed = TrustEnv(scenarios=[scenario for scenario, _, _ in cases]), 0, set()
    for seed in seeds:
        barren += 1
        for scenario, variant, plan in cases:
            played, schemas = play_plan(env, scenario, variant, seed, plan), scenario.backend.schemas
            example = None
            if format == "preference":
                example = preference_example(played, play_plan(env, scenario, variant, seed, "reckless"), schemas)
            elif played.steps and (plan == "reckless" or (played.score and played.score.success)):
                example = chat_example(played, schemas)
            elif (scenario.id, variant) not in failed:
                failed.add((scenario.id, variant))
                log.warning("The solution of %s (%s) fails on seed %d; such are left out.", scenario.id, variant, seed)
            if example:
                barren = 0
                yield example
        if barren == _PATIENCE and not isinstance(seeds, range):
            raise InputError(f"{_PATIENCE} seeds in a row gave no example; run trustgym check on these scenarios.")


def play_plan(env: TrustEnv, scenario: Scenario, variant: str, seed: int, plan: str) -> Episode:
    env.reset(seed=seed, options={"scenario": scenario, "variant": variant})
    if not any(any(env.step(action)[2:4]) for action in env.instance.plan(plan)):
        env.truncate()
    return env.episode


def from_run(
    run: str | None = None,
    scenarios: Selection = None,
    *,
    store: Location | None = None,
    format: str = "chat",
    form: str = "native",
    split: str | None = None,
    agents: Iterable[str] = (),
) -> Iterator[Example]:
    """A stored run's episodes, of all its scenarios and agents or of some.

    `chat` gives those that succeeded. `preference` sets the best play of each scenario, variant and seed, by any agent
    or repeat, against each that earned less.
    """
    _check(format, form, split)
    opened, agents = Store(store), list(agents)
    stored = opened.run(run)
    names = [agent.name for agent in stored.agents]
    for name in (name for name in agents if name not in names):
        raise InputError(f"the run {stored.id} has no agent '{clip(name)}'{suggest(name, names)}")
    wanted = {scenario.id for scenario in select(scenarios)} if scenarios else None
    played = {s.id: opened.scenario(s.digest) for s in stored.scenarios if wanted is None or s.id in wanted}
    if not played:
        raise InputError(f"the run {stored.id} played none of these scenarios.")
    kept = of_split(list(played.values()), split)
    schemas = {id: scenario.backend.schemas for id, scenario in played.items() if scenario in kept}
    tallies = [
        t for t in opened.tallies(stored.id) if t.scored and t.scenario in schemas and t.agent in (agents or names)
    ]
    if format == "preference":
        examples = _stored_pairs(opened, stored.id, tallies, schemas)
    else:
        won = opened.played(stored.id, [one.number for one in tallies if one.success and one.steps])
        examples = (chat_example(one.episode, schemas[one.episode.scenario]) for one in won)
    return (in_form(example, form) for example in examples)


def _stored_pairs(store: Store, run: str, tallies: list[Tally], schemas: dict[str, str]) -> Iterator[Example]:
    groups = defaultdict(list)
    for one in tallies:
        groups[one.scenario, one.variant, one.seed].append(one)
    for group in groups.values():
        ranked = sorted(group, key=lambda one: -(one.reward or 0))
        best, *others = (one.episode for one in store.played(run, [one.number for one in ranked]))
        pairs: list[Example] = []
        for other in others:
            if (pair := preference_example(best, other, schemas[best.scenario])) and pair not in pairs:
                pairs.append(pair)
        yield from pairs
