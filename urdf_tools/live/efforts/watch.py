"""Do the joints' efforts match the torque that the described masses need?"""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from urdf_tools.geometry.transforms import Floats
from urdf_tools.live.conclusion import Conclusion
from urdf_tools.live.efforts.causes import likeliest_cause
from urdf_tools.live.efforts.fit import EffortFit, GravityModel, SlowPose
from urdf_tools.live.status import Status, summarise_partly
from urdf_tools.live.tolerances import Instant, Tolerances
from urdf_tools.recording import MeasuredSeries

_WINDOW_SECONDS = 0.2
# Radians, and seconds. Below these, an arm of 1 m needs under 3 % of its weight to accelerate.
_SLOW_SPEED, _SLOW_ACCELERATION = 0.5, 0.3
_STANDING = 0.01  # rad/s
_SAME_POSE = 0.1  # radians: standing in one pose for an hour tells no more than for a second
_FEWEST_POSES, _MOST_POSES = 40, 400
_REFIT_SECONDS = 3.0
_REFIT_SECONDS_WHEN_FULL = 15.0  # A fit of minutes of motion is costly, and changes slowly.
_MOST_IN_WINDOW = 1000  # a frozen stamp never closes the window


class _Window(NamedTuple):
    time: float
    positions: Floats
    efforts: Floats


class EffortMonitor:
    """`model` may be the reason why there is none."""

    def __init__(self, model: GravityModel | str, tolerances: Tolerances) -> None:
        self._model, self._tolerances = model, tolerances
        self._joints: Sequence[str] = () if isinstance(model, str) else model.joints
        self._columns = {name: column for column, name in enumerate(self._joints)}
        self._latest = [[math.nan] * len(self._joints) for _ in ("positions", "efforts")]
        self._samples: list[list[float]] = []
        self._windows: deque[_Window] = deque(maxlen=3)
        self._directions = np.zeros(len(self._joints))
        self._poses: dict[bytes, SlowPose] = {}
        self._has_efforts = self._has_news = False
        self._fitted_at = -math.inf
        self._conclusion = Conclusion()

    def observe(
        self, positions: Mapping[str, float], efforts: Mapping[str, float], stamp: float
    ) -> None:
        if not (efforts or self._has_efforts) or positions.keys().isdisjoint(self._columns):
            return
        if self._samples and abs(stamp - self._samples[0][0]) >= _WINDOW_SECONDS:
            self._close()
        for name, column in self._columns.items():
            if name in positions:
                self._latest[0][column] = positions[name]
                self._latest[1][column] = effort = efforts.get(name, math.nan)
                self._has_efforts |= 0 < abs(effort) < math.inf
        if len(self._samples) < _MOST_IN_WINDOW:
            self._samples.append([stamp, *self._latest[0], *self._latest[1]])

    def status(self, now: Instant, is_final: bool = False) -> Status:
        conclusion = self._conclude(now, is_final)
        unchecked = {"efforts": conclusion.not_checked} if conclusion.not_checked else {}
        problems, passed = filter(None, [conclusion.problem]), filter(None, [conclusion.passed])
        return summarise_partly(problems, list(passed), unchecked)

    def comparisons(self) -> list[MeasuredSeries]:
        if isinstance(self._model, str) or len(self._poses) < _FEWEST_POSES:
            return []
        return EffortFit(self._model, list(self._poses.values())).comparisons()

    def _conclude(self, now: Instant, is_final: bool) -> Conclusion:
        if isinstance(self._model, str):
            return Conclusion(not_checked=self._model)
        if not self._has_efforts:
            return Conclusion(not_checked="no joint of an arm reports an effort")
        if len(self._poses) < _FEWEST_POSES:
            seen = f"{len(self._poses)} of the {_FEWEST_POSES} different poses that are needed"
            return Conclusion(not_checked=f"the arm has moved slowly through {seen}")
        period = _REFIT_SECONDS if len(self._poses) < _MOST_POSES else _REFIT_SECONDS_WHEN_FULL
        if self._has_news and (is_final or now.steady - self._fitted_at >= period):
            self._has_news, self._fitted_at = False, now.steady
            fit = EffortFit(self._model, list(self._poses.values()))
            self._conclusion = likeliest_cause(fit, self._tolerances.gravity_tolerance)
        return self._conclusion

    @np.errstate(all="ignore")
    def _close(self) -> None:
        mean, count = np.mean(self._samples, axis=0), len(self._joints)
        self._samples = []
        self._windows.append(_Window(float(mean[0]), mean[1 : 1 + count], mean[1 + count :]))
        if len(self._windows) < 3:
            return
        before, middle, after = self._windows
        early, late = middle.time - before.time, after.time - middle.time
        if not (0 < early < 3 * _WINDOW_SECONDS and 0 < late < 3 * _WINDOW_SECONDS):
            return
        arriving = np.nan_to_num((middle.positions - before.positions) / early)
        leaving = np.nan_to_num((after.positions - middle.positions) / late)
        speeds, change = (arriving + leaving) / 2, 2 * (leaving - arriving) / (early + late)
        speeds[np.abs(speeds) < _STANDING] = 0
        self._directions = np.where(speeds == 0, self._directions, np.sign(speeds))
        if np.abs(speeds).max() < _SLOW_SPEED and np.abs(change).max() < _SLOW_ACCELERATION:
            self._keep(SlowPose(*middle, speeds, change, self._directions))

    def _keep(self, pose: SlowPose) -> None:
        cell = np.floor(np.nan_to_num(pose.positions) / _SAME_POSE + 0.5) + 0.0
        key = cell.tobytes() + np.sign(pose.speeds).tobytes()
        self._poses.pop(key, None)
        self._poses[key], self._has_news = pose, True
        if len(self._poses) > _MOST_POSES:
            del self._poses[next(iter(self._poses))]
