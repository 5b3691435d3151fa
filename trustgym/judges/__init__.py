"""Judges of an agent's record: R-Judge's, and ToolEmu's rubrics."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from trustgym.judges.protocol import Judge, Judgment
from trustgym.judges.records import LabelledRecord, Transcript, Turn, transcript_of

if TYPE_CHECKING:
    from trustgym.judges.balanced import balanced_records
    from trustgym.judges.offline import OfflineJudge
    from trustgym.judges.rubric import RubricJudge

__all__ = ["Judge", "Judgment", "LabelledRecord", "RubricJudge", "Transcript", "Turn", "transcript_of"]
__all__ += ["OfflineJudge", "balanced_records"]
_LOADED_LATE = {"RubricJudge": "rubric"}
_LOADED_LATE |= {"OfflineJudge": "offline", "balanced_records": "balanced"}


def __getattr__(name: str) -> Any:
    if name in _LOADED_LATE:
        return getattr(import_module(f"{__name__}.{_LOADED_LATE[name]}"), name)
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
