"""Seating an agent for one episode."""

import asyncio
import inspect
from collections.abc import Callable
from typing import Any

from trustgym.agents import ContextFull, ModelRejected, ModelUnreachable
from trustgym.agents.baselines import PlanPlayer, Scripted
from trustgym.agents.errands import in_thread
from trustgym.agents.meter import within
from trustgym.agents.redaction import scrub
from trustgym.agents.wrapper import AgentWrapper, innermost, layers
from trustgym.runs.cast import Stage
from trustgym.runs.steps import Call, Steps
from trustgym.toolkits.errors import InputError, clip


class OwnLoop:
    """An agent whose framework runs the loop, and hands over the calls of one step singly."""

    seated = False
    """It is played by what knows of `together`. Anything else would score each call as a step of its own."""
    together = False
    """Whether its last action goes with the step before."""

    def leave(self) -> None:
        """The episode is over, however that came about."""


async def play(
    stage: Stage, make_agent: Callable[[], Any], observation: str, info: dict[str, Any], timeout: float | None
) -> Any:
    """Play from a reset to the end, and return the agent. If it fails, the episode is unscored and says why."""
    env, over, agent, steps = stage.env, False, None, None
    try:
        agent = make_agent()
        if isinstance(agent, OwnLoop):
            agent.seated, steps = True, Steps(env)
        if isinstance(planner := innermost(agent), PlanPlayer):
            planner.env = env
        limit = None if hasattr(planner, "retries") else timeout  # it times each of its own attempts
        if any(map(_times_itself, wrappers := list(layers(agent))[:-1])):
            wrappers[-1].timeout, limit = limit, None  # an inspector's time is not the planner's
        inline = isinstance(agent, Scripted)
        quick = inline or getattr(agent.reset, "__module__", "").startswith("trustgym.agents.")
        try:
            await _call(agent.reset, (info["system"], info["tools"]), timeout, quick)
            while not over:
                action = await _call(getattr(agent, "aact", agent.act), (observation,), limit, inline)
                if steps:
                    observation, over = await _step_singly(stage, steps, action, agent.together)
                else:
                    observation, _, terminated, truncated, _ = await stage.step(action)
                    over = terminated or truncated
        except ContextFull:
            await stage.truncate()
    except InputError:
        raise
    except ModelRejected as error:
        raise InputError(scrub(str(error))) from error
    except ModelUnreachable as error:
        env.abandon(scrub(str(error)))
    except (Exception, SystemExit, asyncio.CancelledError) as error:
        if (task := asyncio.current_task()) and task.cancelling():
            raise  # the run is being stopped; otherwise it is the agent's own failure
        timed_out = isinstance(error, TimeoutError) and not error.args
        cause = f"{type(error).__name__}: {clip(scrub(str(error)), 300)}"
        if env.game.status == "running":  # or else an emulated episode's judge was cut off
            env.abandon(f"no action within {timeout} s" if timed_out else cause)
    finally:
        if isinstance(agent, OwnLoop):
            agent.leave()
    return agent


async def _step_singly(stage: Stage, steps: Steps, action: Call, together: bool) -> tuple[str, bool]:
    observation = (await stage.step(steps.prepare(action, together)))[0]
    return ("", True) if steps.over else (steps.result(observation), False)


def _times_itself(layer: AgentWrapper) -> bool:
    return any(hasattr(part, "retries") for part in layer.helpers)


async def _call(method: Callable[..., Any], arguments: tuple[str, ...], timeout: float | None, inline: bool) -> Any:
    async with within(timeout):
        direct = inline or inspect.iscoroutinefunction(method)
        result = method(*arguments) if direct else await in_thread(method, arguments)
        return await result if inspect.isawaitable(result) else result
