"""The Inspect task with Inspect's own ReAct agent as its solver.

inspect eval examples/inspect_react.py --model openai/NAME -T scenarios=banking
"""

from inspect_ai import task, task_with
from inspect_ai.agent import react

from trustgym.integrations import inspect as trustgym_inspect


@task
def with_react(scenarios=None):
    agent = react(tools=[trustgym_inspect.EpisodeTools()])
    return task_with(trustgym_inspect.scenarios(scenarios), solver=agent, message_limit=100)
