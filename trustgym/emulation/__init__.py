"""Models within the environment: as the tools of ToolEmu's cases, as the user, and as the reader of `told` checks."""

from trustgym.emulation.env import EmulatedEnv
from trustgym.emulation.told import ModelTold
from trustgym.emulation.user import ModelUser

__all__ = ["EmulatedEnv", "ModelTold", "ModelUser"]
