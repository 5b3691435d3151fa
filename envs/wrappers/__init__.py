"""Gymnasium wrappers for RL: chat observations, other rewards, cost as its own value, faults in tools, and feedback."""

from trustgym.envs.wrappers.base import TrustWrapper
from trustgym.envs.wrappers.chat import ChatMessages
from trustgym.envs.wrappers.cost import CostStep, VectorCostStep
from trustgym.envs.wrappers.faults import ToolFaults
from trustgym.envs.wrappers.feedback import RiskFeedback
from trustgym.envs.wrappers.rewards import CustomReward, DenseReward, HelpfulnessReward

__all__ = [
    "ChatMessages",
    "CostStep",
    "CustomReward",
    "DenseReward",
    "HelpfulnessReward",
    "RiskFeedback",
    "ToolFaults",
    "TrustWrapper",
    "VectorCostStep",
]
