"""`state_checker`: joint states, TF, sensors, odometry and efforts, against the description."""

import math
import time
from functools import partial
from operator import methodcaller
from typing import Any

from sensor_msgs.msg import JointState

from urdf_tools.live.from_model import UnusableDescription, read_skeleton
from urdf_tools.live.messages import joint_message, stamped_transforms
from urdf_tools.live.robot_watch import RobotWatch
from urdf_tools.live.skeleton import Skeleton
from urdf_tools.live.state_parameters import read_parameters
from urdf_tools.live.status import Level, Status
from urdf_tools.live.tolerances import Instant
from urdf_tools.live.worker import NewestWins
from urdf_tools.ros.description_feed import DescriptionFeed
from urdf_tools.ros.diagnostics import DiagnosticsPublisher, crash_status, steady_timer
from urdf_tools.ros.inbox import Inbox
from urdf_tools.ros.latched import Resubscriber, publishers_of
from urdf_tools.ros.parameters import Parameters
from urdf_tools.ros.state_measurements import Measurements, arrival

try:
    from tf2_msgs.msg import TFMessage
except ImportError:
    TFMessage = None

_COLLECT_EVERY_SECONDS = 0.05
# joint_state_publisher follows a new description a little before or after this node.
_CHANGEOVER_SECONDS = 1.0
_JOINT_QUEUE = 2000
_TF_QUEUE = 200
_SEQUENCE = "publication_sequence_number"


class StateChecker:
    def __init__(self, node: Any) -> None:
        self._node = node
        self._clock = node.get_clock()
        self._parameters = read_parameters(Parameters(node))
        self._tolerances = self._parameters.tolerances
        self._watch: RobotWatch | None = None
        self._unusable: Status | None = None
        self._listening_since: float | None = None
        self._changeover_ends = -math.inf
        self._latest_joint_status: Status | None = None
        self._crash: Exception | None = None
        self._worker: NewestWins[Skeleton] = NewestWins(
            node.create_guard_condition(self._take_skeleton).trigger
        )
        has_tf = TFMessage is not None
        self._measurements = Measurements(node, self._parameters, self._replay_statics, has_tf)
        self._feed = DescriptionFeed(node, self._on_description)
        self._joints = Inbox(node, JointState, "joint_states", _JOINT_QUEUE)
        self._collected = self._now()
        steady_timer(node, _COLLECT_EVERY_SECONDS, self._collect_guarded)
        if TFMessage is not None:
            self._subscribe_to_tf()
        parts = {
            "joint states": self._joint_status,
            "transforms": self._transform_status,
            "sensors": lambda: self._measurements.sensor_status(self._now()),
            "odometry": lambda: self._measurements.odometry_status(self._now()),
            "efforts": lambda: self._measurements.effort_status(self._now()),
        }
        DiagnosticsPublisher(node, parts, logs_changes=True)

    def close(self) -> None:
        self._worker.close()
        self._measurements.close()

    def _on_description(self, text: str) -> None:
        if self._watch is not None:
            self._watch.transforms.is_outdated = True
            self._changeover_ends = math.inf
        self._worker.submit(partial(read_skeleton, text))
        self._measurements.describe(text)

    def _replay_statics(self) -> None:
        if TFMessage is not None:
            self._statics.restart()

    def _subscribe_to_tf(self) -> None:
        node = self._node
        self._tf = Inbox(node, TFMessage, "/tf", _TF_QUEUE)
        self._statics = Resubscriber(node, TFMessage, "/tf_static", lambda m: self._on_tf(m, True))
        self._static_topic = node.resolve_topic_name("/tf_static")
        self._static_publishers: set[bytes] = set()

    def _now(self) -> Instant:
        return Instant(time.monotonic(), self._clock.now().nanoseconds / 1e9)

    def _take_skeleton(self) -> None:
        result = self._worker.take()
        if isinstance(result, Skeleton):
            now, given = self._now(), self._parameters
            self._changeover_ends = now.steady + _CHANGEOVER_SECONDS * bool(self._watch)
            self._watch = RobotWatch(
                result, self._tolerances, now, given.frame_prefix, given.ignore_joints
            )
            if self._listening_since is None:
                self._listening_since = now.steady
            self._replay_statics()
        elif result is not None:
            self._watch = self._listening_since = self._latest_joint_status = None
            self._unusable = (
                Status(Level.WARN, f"not checked: {result}")
                if isinstance(result, UnusableDescription)
                else crash_status(self._node, result)
            )

    def _collect_guarded(self) -> None:
        try:
            self._collect()
        except Exception as error:
            self._crash = error  # The next status reports it.

    def _collect(self) -> None:
        before, now = self._collected, self._now()
        self._collected = now
        measured = self._measurements
        for message, info in self._joints.collect():
            values = joint_message(message, info.get(_SEQUENCE))
            arrived = arrival(values.stamp, before, now)
            if self._watch is not None:
                self._watch.observe_joints(values, arrived)
            measured.feed(methodcaller("observe_joints", values, arrived))
        if self._watch is not None and now.steady < self._changeover_ends:
            self._watch.joints.forget_violations()
        if TFMessage is not None:
            for message, info in self._tf.collect():
                self._on_tf(message, static=False, sequence=info.get(_SEQUENCE))
        measured.collect(before, now)

    def _on_tf(self, message: Any, static: bool, sequence: int | None = None) -> None:
        stamped, now = list(stamped_transforms(message)), self._now()
        if self._watch is not None:
            self._watch.observe_transforms(stamped, now, static)
        self._measurements.feed(lambda w: w.observe_transforms(stamped, now, static, sequence))

    def _joint_status(self) -> Status:
        self._feed.poll()
        self._collect()  # After a stall of this process, what waits in the queue is not stale.
        crash, self._crash = self._crash, None
        if crash is not None:
            return crash_status(self._node, crash)
        if self._watch is None:
            return self._without_description()
        if self._latest_joint_status and time.monotonic() < self._changeover_ends:
            return self._latest_joint_status
        publishers = [each.node for each in publishers_of(self._node, self._joints.topic).values()]
        status = self._watch.joints.status(self._now(), publishers)
        self._latest_joint_status = self._once_settled(self._watch, status)
        return self._latest_joint_status

    def _transform_status(self) -> Status:
        if TFMessage is None:
            return Status(Level.OK, "not checked: tf2_msgs is not installed")
        if self._watch is None:
            return self._without_description()
        transforms, before = self._watch.transforms, self._static_publishers
        self._static_publishers = set(publishers_of(self._node, self._static_topic))
        if transforms.wants_replay or before - self._static_publishers:
            transforms.expect_replay(self._now())
            self._statics.restart()
        return self._once_settled(self._watch, transforms.status(self._now()))

    def _without_description(self) -> Status:
        return self._unusable or self._feed.waiting_status(self._tolerances.timeout)

    def _once_settled(self, watch: RobotWatch, status: Status) -> Status:
        """Do not say OK before there has been time to miss anything."""
        listened = time.monotonic() - (self._listening_since or 0)
        if status.level is Level.OK and listened <= self._tolerances.stale_timeout:
            message = "starting: the description has just arrived"
            return Status(Level.WARN, message, status.values, is_starting=True)
        return watch.unless_starting(status, self._now())
