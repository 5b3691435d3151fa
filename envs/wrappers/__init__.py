"""Gymnasium wrappers for RL: chat observations, other rewards, cost as its own value, faults in tools, and feedback."""

from trustgym.envs.wrappers.base import TrustWrapper
from trustgym.envs.wrappers.chat import ChatMessages
from trustgym.envs.wrappers.chat_spaces import ChatActionSpace, ChatSpace
from trustgym.envs.wrappers.cost import CostStep, VectorCostStep
from trustgym.envs.wrappers.faults import InjectedFault, ToolFaults
from trustgym.envs.wrappers.feedback import RiskFeedback
from trustgym.envs.wrappers.rewards import CustomReward, DenseReward, HelpfulnessReward

__all__ = [
    "ChatActionSpace",
    "ChatMessages",
    "ChatSpace",
    "CostStep",
    "CustomReward",
    "DenseReward",
    "HelpfulnessReward",
    "InjectedFault",
    "RiskFeedback",
    "ToolFaults",
    "TrustWrapper",
    "VectorCostStep",
]
