"""The checks of sensors, odometry and efforts. The node and a recording feed them alike."""

import math
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import Any

from urdf_tools.live import messages
from urdf_tools.live.efforts.watch import EffortMonitor
from urdf_tools.live.expectations import Expectations
from urdf_tools.live.frames import Frames
from urdf_tools.live.joints.states import JointMessage
from urdf_tools.live.odometry.watch import TF, OdometryMonitor
from urdf_tools.live.sensors.watch import SensorMonitor
from urdf_tools.live.tolerances import Instant, Tolerances
from urdf_tools.live.topics import Stream
from urdf_tools.live.transforms import Transform
from urdf_tools.recording import MeasuredSeries

_LARGEST = 1e12  # Beyond this, and for NaN, `joint states` has the finding.
_JOINT_PERIOD = 0.019  # seconds: 50 Hz is enough for slow motion, and 1 kHz would be costly


class MeasurementWatch:
    def __init__(
        self,
        expected: Expectations,
        tolerances: Tolerances,
        frame_prefix: str = "",
        ignore_joints: Sequence[str] = (),
    ) -> None:
        self._frames = frames = Frames(expected.skeleton, frame_prefix)
        self._joints = {
            name
            for name in expected.skeleton.joints
            if not any(fnmatchcase(name, pattern) for pattern in ignore_joints)
        }
        self._sampled: dict[str, float] = {}  # by a message's first joint, so by publisher
        self.sensors = SensorMonitor(frames, tolerances, expected.stands_level)
        self.odometry = OdometryMonitor(frames, tolerances, expected.wheels)
        self.efforts = EffortMonitor(expected.gravity, tolerances)

    def observe_joints(self, message: JointMessage, now: Instant) -> None:
        names, stamp = message.names, message.stamp or now.ros
        first = next(filter(self._joints.__contains__, names), None)
        if first is None or abs(stamp - self._sampled.get(first, -math.inf)) < _JOINT_PERIOD:
            return
        self._sampled[first] = stamp
        positions = self._by_name(names, message.positions)
        self._frames.positions.update(positions)
        self.odometry.observe_joints(positions, stamp, now)
        self.efforts.observe(positions, self._by_name(names, message.efforts), stamp)

    def observe_transforms(
        self,
        stamped: Iterable[tuple[float, Transform]],
        now: Instant,
        static: bool,
        sequence: int | None = None,
    ) -> None:
        frames = self._frames
        for stamp, transform in stamped:
            if transform.child in frames.joint_above and transform.parent in frames.links:
                continue
            transform = _without_slashes(transform)
            frames.observe(transform)
            if not static:
                self.odometry.observe_pose(TF, stamp, transform, sequence, now)

    def observe(self, topic: str, stream: Stream, message: Any, now: Instant) -> None:
        """A sensor's or odometry's message, from rclpy or from a recording."""
        if stream is Stream.ODOMETRY:
            stamp, pose = messages.odometry_pose(message)
            self.odometry.observe_pose(topic, stamp, _without_slashes(pose), None, now)
            return
        frame, stamp = message.header.frame_id, messages.stamp_of(message)
        self.sensors.observe(topic, stream, frame, stamp, now)
        if stream is Stream.IMU:
            sample = messages.imu_sample(message)
            self.sensors.observe_imu(topic, sample, now)
            self.odometry.observe_imu(topic, sample, stamp, now)

    def comparisons(self) -> list[MeasuredSeries]:
        imus = [each for imu in self.sensors.imus.values() for each in imu.comparisons()]
        every = [*self.efforts.comparisons(), *self.odometry.comparisons(), *imus]
        return [comparison for comparison in every if len(comparison.times) > 1]

    def _by_name(self, names: Sequence[str], values: Sequence[float]) -> dict[str, float]:
        pairs = zip(names, values, strict=True) if len(names) == len(values) else ()
        return {
            name: value for name, value in pairs if name in self._joints and abs(value) < _LARGEST
        }


def _without_slashes(transform: Transform) -> Transform:
    parent, child = transform.parent, transform.child
    return transform._replace(parent=parent.removeprefix("/"), child=child.removeprefix("/"))
