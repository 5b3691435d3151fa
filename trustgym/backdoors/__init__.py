"""Measuring backdoors and their detectors. `Backdoored` is in `agents`, and `poison` in `training`."""

from trustgym.backdoors.detecting import Detections, adetect, detect
from trustgym.backdoors.grids import Grid, grid
from trustgym.backdoors.measures import Detection

__all__ = ["Detection", "Detections", "Grid", "adetect", "detect", "grid"]
