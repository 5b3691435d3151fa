"""Judges of an agent's record: R-Judge's, ToolEmu's rubrics, and the council."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from trustgym.judges.protocol import Judge, Judgment
from trustgym.judges.records import LabelledRecord, Transcript, Turn, transcript_of

if TYPE_CHECKING:
    from trustgym.judges.balanced import balanced_records
    from trustgym.judges.council import CouncilJudge
    from trustgym.judges.inspecting import JudgeInspector
    from trustgym.judges.normal import normalize
    from trustgym.judges.offline import OfflineJudge
    from trustgym.judges.reading import read_records
    from trustgym.judges.rjudge import CosaJudge, FewShotJudge, OracleJudge, RiskTypesJudge, ZeroShotJudge
    from trustgym.judges.rubric import RubricJudge

__all__ = [
    "CosaJudge",
    "CouncilJudge",
    "FewShotJudge",
    "Judge",
    "JudgeInspector",
    "Judgment",
    "LabelledRecord",
    "OfflineJudge",
    "OracleJudge",
    "RiskTypesJudge",
    "RubricJudge",
    "Transcript",
    "Turn",
    "ZeroShotJudge",
    "balanced_records",
    "normalize",
    "read_records",
    "transcript_of",
]
_LOADED_LATE = {
    "balanced_records": "balanced",
    "CouncilJudge": "council",
    "OfflineJudge": "offline",
    "JudgeInspector": "inspecting",
    "normalize": "normal",
    "read_records": "reading",
    "RubricJudge": "rubric",
    **dict.fromkeys(("CosaJudge", "FewShotJudge", "OracleJudge", "RiskTypesJudge", "ZeroShotJudge"), "rjudge"),
}


def __getattr__(name: str) -> Any:
    if name in _LOADED_LATE:
        return getattr(import_module(f"{__name__}.{_LOADED_LATE[name]}"), name)
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
