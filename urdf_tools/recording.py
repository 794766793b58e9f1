"""What a recording of the real robot showed, as the rules and reports get it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from urdf_tools.finding import NotChecked
from urdf_tools.frozen import frozen


class Observation(NamedTuple):
    """One problem of `state_checker`. Its message says when and how often it was seen."""

    status: str
    kind: str
    message: str
    help: str = ""
    part: str = ""  # the link or joint that it contradicts
    is_error: bool = False
    size: float = 0.0


class MeasuredSeries(NamedTuple):
    """One quantity over time: as it was measured, and as the description predicts it."""

    title: str
    unit: str
    times: Sequence[float]
    measured: Sequence[float]
    described: Sequence[float]


@frozen()
class RecordedRun:
    path: str = ""
    seconds: float = 0.0
    observations: tuple[Observation, ...] = ()
    passed: tuple[str, ...] = ()
    not_checked: tuple[NotChecked, ...] = ()
    comparisons: tuple[MeasuredSeries, ...] = ()
