"""A menu of candidate calls and replies with numeric features, so that classic RL libraries can play."""

from trustgym.envs.menu.wrapper import Menu

__all__ = ["Menu"]
