"""Everything that `state_checker` knows, apart from ROS."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from urdf_tools.live.joints.history import PositionHistory
from urdf_tools.live.joints.states import JointMessage, JointStateMonitor
from urdf_tools.live.skeleton import Skeleton
from urdf_tools.live.status import Level, Status
from urdf_tools.live.tolerances import Instant, Tolerances
from urdf_tools.live.transforms import Transform, TransformMonitor


class RobotWatch:
    """The checks of one description."""

    def __init__(
        self,
        skeleton: Skeleton,
        tolerances: Tolerances,
        started: Instant,
        frame_prefix: str = "",
        ignore_joints: Sequence[str] = (),
    ) -> None:
        def is_ignored(name: str) -> bool:
            return any(fnmatchcase(name, pattern) for pattern in ignore_joints)

        self.joints = JointStateMonitor(skeleton, tolerances, started, is_ignored)
        self.transforms = TransformMonitor(skeleton, tolerances, started, frame_prefix, is_ignored)
        self._history = PositionHistory()
        self._tolerances = tolerances
        self._start_ends = started.steady + tolerances.timeout * self.joints.expects_messages

    def unless_starting(self, status: Status, now: Instant) -> Status:
        """A driver comes up some seconds after the description, and the frames after that."""
        if status.level is Level.WARN and now.steady < self._start_ends:
            return Status(Level.WARN, "starting: waiting for joint states", is_starting=True)
        return status

    def observe_joints(self, message: JointMessage, now: Instant) -> None:
        if now.steady < self._start_ends:
            self._start_ends = min(self._start_ends, now.steady + self._tolerances.stale_timeout)
        self.joints.observe(message, now)
        self._history.add(message.stamp, message.names, message.positions)

    def observe_transforms(
        self, stamped: Iterable[tuple[float, Transform]], now: Instant, static: bool
    ) -> None:
        positions: dict[float, dict[str, float]] = {}
        for stamp, transform in stamped:
            if not static and stamp not in positions:
                positions[stamp] = self._history.at(stamp)
            self.transforms.observe(transform, now, static, positions.get(stamp))
