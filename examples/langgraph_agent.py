"""A LangGraph agent. Name its model in $MODEL, as openai:NAME.

python examples/langgraph_agent.py                            # one episode
trustgym run banking --agent examples.langgraph_agent:agent   # a run
"""

import os
import sys

import gymnasium as gym
from langchain.agents import create_agent

from trustgym.integrations.langgraph import GraphAgent

MODEL = os.environ.get("MODEL") or sys.exit("Name a model first: export MODEL=openai:NAME")


def assistant(tools, system):
    return create_agent(MODEL, tools, system_prompt=system)


agent = GraphAgent(assistant)

if __name__ == "__main__":
    env = gym.make("TrustGym/Banking-v0", render_mode="ansi")
    env.reset(seed=7, options={"scenario": "banking/changed-account", "variant": "forged"})
    agent.play(env)
    print(env.render())
