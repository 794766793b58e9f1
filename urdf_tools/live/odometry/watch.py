"""Is odometry alive, and does it agree with the wheels and the gyro?"""

import math
from collections.abc import Mapping

from urdf_tools.geometry.quaternions import IDENTITY, inverse, product, rotated
from urdf_tools.live.conclusion import Conclusion
from urdf_tools.live.frames import Frames
from urdf_tools.live.messages import ImuSample
from urdf_tools.live.odometry.drive_fit import DriveFit
from urdf_tools.live.odometry.drive_log import DriveLog, Wheels
from urdf_tools.live.odometry.track import OdometryTrack, is_odometry_frame
from urdf_tools.live.status import Level, Status, StatusProblem, quoted, summarise_partly
from urdf_tools.live.tolerances import Instant, Tolerances
from urdf_tools.live.transforms import Transform
from urdf_tools.recording import MeasuredSeries
from urdf_tools.wording import series

TF = "/tf"
_MOST_SOURCES = 20
_REFIT_SECONDS_WHEN_FULL = 10.0  # A fit of minutes of driving is costly, and changes slowly.
_UPRIGHT = 0.8  # of the acceleration: below this, the IMU is not mounted as described


class OdometryMonitor:
    """`wheels` are the base's, or the reason why there are none to check."""

    def __init__(self, frames: Frames, tolerances: Tolerances, wheels: Wheels | str) -> None:
        self._frames, self._tolerances, self._wheels = frames, tolerances, wheels
        self._tracks: dict[tuple[str, str, str], OdometryTrack] = {}
        self._log = DriveLog([] if isinstance(wheels, str) else wheels.joints)
        self._concluded: tuple[int, Conclusion] | None = None
        self._next_fit = -math.inf

    def observe_pose(
        self, topic: str, stamp: float, pose: Transform, sequence: int | None, now: Instant
    ) -> None:
        frames, key = self._frames, (topic, pose.parent, pose.child)
        if key not in self._tracks:
            is_odometry = is_odometry_frame(pose.parent) and frames.carries_robot(pose.child)
            if not (is_odometry or frames.is_base(pose.child)) or len(self._tracks) > _MOST_SOURCES:
                return
            transform = f"the transform {quoted(pose.parent)} -> {quoted(pose.child)}"
            label, level = (transform, Level.ERROR) if topic == TF else (quoted(topic), Level.WARN)
            self._tracks[key] = OdometryTrack(label, level, self._tolerances)
        track = self._tracks[key]
        if (step := track.observe(stamp, pose, sequence, now)) and not frames.moving_joints(key[2]):
            seconds, before = step
            self._log.add_odometry(
                track.label, *self._motion(before, pose), seconds, self._time(stamp, now)
            )

    def observe_imu(self, topic: str, sample: ImuSample, stamp: float, now: Instant) -> None:
        frames = self._frames
        if not (self._log.joints and sample.angular_velocity and any(sample.angular_velocity)):
            return
        if frames.moving_joints(sample.frame) or not (mounting := frames.orientation(sample.frame)):
            return
        up = rotated(mounting, sample.acceleration or (0.0, 0.0, 0.0))
        # A wrong mounting is the sensor check's finding. Without gravity, it cannot be checked.
        if up[2] >= _UPRIGHT * math.hypot(*up) or math.hypot(*up) < _UPRIGHT:
            self._log.add_gyro(
                topic, rotated(mounting, sample.angular_velocity)[2], self._time(stamp, now)
            )

    def observe_joints(self, positions: Mapping[str, float], stamp: float, now: Instant) -> None:
        self._log.add_wheels(positions, stamp, self._time(stamp, now))

    def status(
        self, now: Instant, lacking: Mapping[str, str] | None = None, is_final: bool = False
    ) -> Status:
        """`lacking` says what the caller cannot listen to, and why."""
        problems = self._problems(now)
        labels = series([track.label for track in self._tracks.values()], 3)
        passed = [labels and f"no stop and no jump in {labels}"]
        unchecked = dict(lacking or {})
        if not self._tracks:
            unchecked["odometry"] = "there is no odometry of this robot"
        conclusion = self._conclusion(now, is_final)
        if conclusion.not_checked:
            what = "true size" if conclusion.passed else "sign and size"
            unchecked[f"the wheels' {what}"] = conclusion.not_checked
        problems += filter(None, [conclusion.problem])
        return summarise_partly(problems, [*filter(None, [conclusion.passed, *passed])], unchecked)

    def comparisons(self) -> list[MeasuredSeries]:
        if isinstance(self._wheels, str) or not self._log.rows:
            return []
        return DriveFit(self._wheels, self._log, self._tolerances.scale_tolerance).comparisons()

    def _time(self, stamp: float, now: Instant) -> float:
        """A network delays messages unevenly, so a valid stamp is better than the arrival."""
        return stamp if abs(stamp - now.ros) <= self._tolerances.stamp_tolerance else now.ros

    def _problems(self, now: Instant) -> list[StatusProblem]:
        """A driver publishes one pose twice, on a topic and on TF: that is one fault."""
        found: dict[tuple[str, ...], StatusProblem] = {}
        for key in sorted(self._tracks, key=lambda key: key[0] != TF):
            for problem in self._tracks[key].problems(now):
                found.setdefault((problem.kind, *key[1:]), problem)
        return list(found.values())

    def _conclusion(self, now: Instant, is_final: bool) -> Conclusion:
        if isinstance(self._wheels, str):
            return Conclusion(not_checked=self._wheels)
        if not self._log.rows:
            return Conclusion(not_checked="the wheels have not been seen to turn steadily")
        is_due = is_final or now.steady >= self._next_fit
        if self._concluded is None or (is_due and self._concluded[0] != self._log.total):
            if len(self._log.rows) == self._log.rows.maxlen:
                self._next_fit = now.steady + _REFIT_SECONDS_WHEN_FULL
            fit = DriveFit(self._wheels, self._log, self._tolerances.scale_tolerance)
            self._concluded = self._log.total, fit.conclusion()
        return self._concluded[1]

    def _motion(self, before: Transform, after: Transform) -> tuple[float, float]:
        """How far the base went forward, and turned."""
        mounting = self._frames.orientation(after.child) or IDENTITY
        into_base = product(mounting, inverse(before.rotation))
        (a, b, c), (d, e, f) = before.translation, after.translation
        x, y, _ = rotated(into_base, (d - a, e - b, f - c))
        _, _, z, w = product(product(into_base, after.rotation), inverse(mounting))
        turn = math.remainder(2 * math.atan2(z, w), math.tau)
        return x * math.cos(turn / 2) + y * math.sin(turn / 2), turn
