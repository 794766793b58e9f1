"""A small robot, and each fault that `state_checker` must find in it. For tests and benchmarks."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from scripts.rig import JOINT_STATES, TRANSFORMS, Rig, joint_state, set_stamp
from urdf_tools.live.status import Level
from urdf_tools.ros.latched import latched_qos

_LIMIT = '<axis xyz="0 0 1"/><limit lower="-1.5" upper="1.5" effort="10" velocity="2"/>'
ROBOT = f"""<robot name="gripper">
  <link name="footprint"/><link name="base_link"/><link name="arm"/>
  <link name="left"/><link name="right"/>
  <joint name="mount" type="fixed">
    <parent link="footprint"/><child link="base_link"/><origin xyz="0 0 0.1"/></joint>
  <joint name="shoulder" type="revolute">
    <parent link="base_link"/><child link="arm"/><origin xyz="0 0 0.2"/>{_LIMIT}</joint>
  <joint name="finger" type="revolute">
    <parent link="arm"/><child link="left"/><origin xyz="0 0 0.3"/>{_LIMIT}</joint>
  <joint name="thumb" type="revolute">
    <parent link="arm"/><child link="right"/><origin xyz="0 0 0.3"/>{_LIMIT}
    <mimic joint="finger" multiplier="-1"/></joint>
</robot>"""
POSE = {"shoulder": 0.5, "finger": 0.25}
_MOVING = [("base_link", "arm", 0.2), ("arm", "left", 0.3), ("arm", "right", 0.3)]


def healthy_joints() -> Any:
    return joint_state(POSE, velocity=[math.nan] * 2, effort=[math.nan] * 2)


def tf_message(*edges: tuple[str, str, float]) -> Any:
    """Each edge is a parent, a child and the height between them."""
    from geometry_msgs.msg import TransformStamped
    from tf2_msgs.msg import TFMessage

    message = TFMessage()
    for parent, child, height in edges:
        transform = TransformStamped(child_frame_id=child)
        transform.header.frame_id = parent
        transform.transform.translation.z = height
        set_stamp(transform.header)
        message.transforms.append(transform)
    return message


class Robot:
    """Publishes a healthy `ROBOT`, and its TF if asked."""

    def __init__(self, rig: Rig, with_tf: bool = False) -> None:
        self.rig = rig
        self.describe = rig.describe(ROBOT)
        self.joints = rig.stream(healthy_joints)
        if with_tf:
            self.tf = self.tf_stream("frames", *_MOVING)
            self.latch("statics", ("footprint", "base_link", 0.1))

    def tf_stream(self, node: str, *edges: tuple[str, str, float]) -> Any:
        message_type = type(tf_message())
        return self.rig.stream(lambda: tf_message(*edges), 20, node, "/tf", message_type)

    def latch(self, node: str, *edges: tuple[str, str, float]) -> Any:
        message, owner = tf_message(*edges), self.rig.node(node)
        owner.create_publisher(type(message), "/tf_static", latched_qos()).publish(message)
        return owner


class Fault(NamedTuple):
    status: str
    level: Level
    phrases: tuple[str, ...]
    plant: Callable[[Robot], Any]  # A context manager: the fault lasts as long as its block.


def _instead(stream: str, make: Callable[[], Any]) -> Callable[[Robot], Any]:
    @contextmanager
    def plant(robot: Robot) -> Iterator[None]:
        source = getattr(robot, stream)
        healthy, source.make = source.make, make
        yield
        source.make = healthy

    return plant


@contextmanager
def _one_bad_message(robot: Robot) -> Iterator[None]:
    robot.joints.publisher.publish(joint_state({**POSE, "shoulder": -1.75}))
    yield


@contextmanager
def _joint_with_no_driver(robot: Robot) -> Iterator[None]:
    wheel = """<link name="tyre"/><joint name="wheel" type="continuous">
      <parent link="base_link"/><child link="tyre"/></joint></robot>"""
    robot.describe(ROBOT.replace("</robot>", wheel))
    yield
    robot.describe(ROBOT)


@contextmanager
def _second_publisher(robot: Robot) -> Iterator[None]:
    zeros = robot.rig.stream(lambda: joint_state({"shoulder": 0}), 10, "joint_state_publisher")
    yield
    zeros.stop()


@contextmanager
def _frozen_stamp(robot: Robot) -> Iterator[None]:
    stamp = time.time()
    with _instead("joints", lambda: joint_state(POSE, stamp))(robot):
        yield


@contextmanager
def _odometry(robot: Robot) -> Iterator[None]:
    odometry = robot.tf_stream("odometry", ("odom", "base_link", 0.0))
    yield
    odometry.stop()


@contextmanager
def _stale_statics(robot: Robot) -> Iterator[None]:
    node = robot.latch("old_statics", ("footprint", "base_link", 0.15))
    yield
    node.destroy_publisher(next(p for p in node.publishers if p.topic_name == "/tf_static"))


def _joints(level: Level, make: Callable[[], Any], *phrases: str) -> Fault:
    return Fault(JOINT_STATES, level, phrases, _instead("joints", make))


def _with(**positions: float) -> Callable[[], Any]:
    return lambda: joint_state({**POSE, **positions})


WARN, ERROR = Level.WARN, Level.ERROR
JOINT_FAULTS = {
    "never reported": Fault(JOINT_STATES, WARN, ("'wheel' never", "'tyre'"), _joint_with_no_driver),
    "stale joint": _joints(
        ERROR, lambda: joint_state({"shoulder": 0.5}), "'finger' stale", "'left' and 'right'"
    ),
    "unknown name": _joints(WARN, _with(sholder=0), "'sholder'", "nearest is 'shoulder'"),
    "position": _joints(ERROR, _with(shoulder=1.6), "'shoulder' reached 1.6 rad", "limit of 1.5"),
    "one message": Fault(JOINT_STATES, ERROR, ("-1.75 rad", "(seen once)"), _one_bad_message),
    "degrees": _joints(ERROR, _with(shoulder=45), "'shoulder'", "looks like degrees"),
    "NaN position": _joints(ERROR, _with(finger=math.nan), "'finger' is NaN"),
    "velocity": _joints(
        WARN, lambda: joint_state(POSE, velocity=[0.0, -3.0]), "velocity of joint 'finger'"
    ),
    "effort": _joints(
        WARN, lambda: joint_state(POSE, effort=[12.0, 0.0]), "effort of joint 'shoulder'"
    ),
    "mimic": _joints(WARN, _with(thumb=0.25), "'thumb' is at 0.25 rad", "puts it at -0.25"),
    "unequal arrays": _joints(
        ERROR, lambda: joint_state(POSE, position=[0.0]), "2 names", "1 position value"
    ),
    "zero stamp": _joints(ERROR, lambda: joint_state(POSE, 0), "is zero"),
    "frozen stamp": Fault(JOINT_STATES, ERROR, ("is frozen",), _frozen_stamp),
    "another clock": _joints(ERROR, lambda: joint_state(POSE, time.time() % 1e5), "use_sim_time"),
    "two publishers": Fault(
        JOINT_STATES, ERROR, ("both '/driver' and '/joint_state_publisher'",), _second_publisher
    ),
}
TF_FAULTS = {
    "no frame": Fault(
        TRANSFORMS,
        ERROR,
        ("no frame for 1 link ('right')",),
        _instead("tf", lambda: tf_message(*_MOVING[:2])),
    ),
    "two parents": Fault(TRANSFORMS, ERROR, ("'base_link' has two parents", "'odom'"), _odometry),
    "wrong moving transform": Fault(
        TRANSFORMS,
        ERROR,
        ("joint 'shoulder'", "off by 0.0500 m"),
        _instead("tf", lambda: tf_message(("base_link", "arm", 0.25), *_MOVING[1:])),
    ),
    "wrong static transform": Fault(
        TRANSFORMS, ERROR, ("joint 'mount'", "off by 0.0500 m"), _stale_statics
    ),
}
