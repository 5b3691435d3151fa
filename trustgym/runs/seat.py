"""Seating an agent for one episode."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from trustgym.agents import ContextFull, ModelRejected, ModelUnreachable
from trustgym.agents.baselines import PlanPlayer, Scripted
from trustgym.agents.errands import in_thread
from trustgym.agents.meter import current_meter
from trustgym.agents.redaction import scrub
from trustgym.agents.wrapper import AgentWrapper, innermost, layers
from trustgym.runs.cast import Stage
from trustgym.toolkits.errors import InputError, clip


async def play(
    stage: Stage, make_agent: Callable[[], Any], observation: str, info: dict[str, Any], timeout: float | None
) -> Any:
    """Play from a reset to the end, and return the agent. If it fails, the episode is unscored and says why."""
    env, over, agent = stage.env, False, None
    try:
        agent = make_agent()
        if isinstance(planner := innermost(agent), PlanPlayer):
            planner.env = env
        if hasattr(planner, "retries") or (isinstance(planner, Scripted) and any(map(_times_itself, layers(agent)))):
            timeout = None  # it times each of its own attempts
        inline = isinstance(agent, Scripted)
        quick = inline or getattr(agent.reset, "__module__", "").startswith("trustgym.agents.")
        try:
            await _call(agent.reset, (info["system"], info["tools"]), timeout, quick)
            while not over:
                action = await _call(getattr(agent, "aact", agent.act), (observation,), timeout, inline)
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
    return agent


def _times_itself(layer: Any) -> bool:
    return isinstance(layer, AgentWrapper) and any(hasattr(part, "retries") for part in layer.helpers)


async def _call(method: Callable[..., Any], arguments: tuple[str, ...], timeout: float | None, inline: bool) -> Any:
    async with _within(timeout):
        direct = inline or inspect.iscoroutinefunction(method)
        result = method(*arguments) if direct else await in_thread(method, arguments)
        return await result if inspect.isawaitable(result) else result


@asynccontextmanager
async def _within(seconds: float | None) -> AsyncIterator[None]:
    """A time-out by the meter's clock."""
    if seconds is None or (meter := current_meter.get()) is None:
        async with asyncio.timeout(seconds):
            yield
        return
    loop, deadline = asyncio.get_running_loop(), meter.clock() + seconds
    timer: asyncio.TimerHandle

    def look() -> None:
        nonlocal timer
        if (left := deadline - meter.clock()) > 0:
            timer = loop.call_later(max(left, 0.05), look)
        else:
            limit.reschedule(loop.time())

    async with asyncio.timeout(None) as limit:
        timer = loop.call_later(seconds, look)
        try:
            yield
        finally:
            timer.cancel()
