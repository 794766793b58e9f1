from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from urdf_tools.analysis.extensions.gazebo import plugins
from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, files_ending, written_in
from urdf_tools.analysis.navigation.parameters import nav2_nodes
from urdf_tools.analysis.sensing.bridge import (
    ROS_TYPES,
    bridge_entries,
    entries_of,
    is_whole_bridge_known,
)
from urdf_tools.analysis.sensing.sensors import simulator
from urdf_tools.analysis.sensing.topics import GazeboTopic, gazebo_topics
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.text import text_or_empty
from urdf_tools.rules.bridge import _examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.usage import Program, Usage

_CLOCK = "/clock@rosgraph_msgs/msg/Clock[gz.msgs.Clock"
_COMMAND = "/cmd_vel@geometry_msgs/msg/Twist]gz.msgs.Twist"
_STARTS_BRIDGE = re.compile(rb"(?m)^[^#\n]*(parameter_bridge|RosGzBridge|<ros_gz_bridge)")
_STARTS_ROBOT = re.compile(rb"""robot_state_publisher|_sim\.launch|["']create["']""")
_LOST = {
    "Twist": "no command from ROS reaches it",
    "LaserScan": "ROS gets no scan",
    "PointCloudPacked": "ROS gets no depth from it",
    "Pose_V": "TF has no odom frame",
    "Model": "TF has no frames for the moving links",
}
# What a project may use instead of the bridged topic.
_SUBSTITUTES = {
    "Pose_V": "robot_localization|TransformBroadcaster",
    "Model": "joint_state_(publisher|broadcaster)",
}


def _example(*arguments: str) -> Example:
    usage = Usage(programs=frozenset({Program.GAZEBO}), is_complete=True, bridged=arguments)
    return replace(demo.CART, shown="\n".join(arguments), settings={"usage": usage})


@rule(
    "bridge-topic-missing",
    "warning",
    cause=None,
    bad=_example(_CLOCK),
    good=_example(_CLOCK, _COMMAND),
)
def check(subject: Subject) -> Iterator[Fault]:
    """The bridge lacks a topic that the robot needs.

    These are the drive's commands, a lidar's scans, a depth camera's points or depth image, the
    joint states, odometry's transform where it has a <tf_topic> or Nav2 is used, and the clock
    where gz_ros2_control or Nav2 is. It is checked only if all of the bridge's entries could be
    read, and no launch file of its own starts another bridge. What only TF needs is advice unless
    a launch or Nav2 shows that TF is used.
    """
    if simulator(subject) is not Program.GAZEBO or not is_whole_bridge_known(subject):
        return
    if _has_separate_bridge(subject):
        return
    entries = bridge_entries(subject)
    # An entry with a wrong name or half of the right types is reported by the other rules.
    types = {entry.ros_type for entry in entries}
    types.update(name for entry in entries for name in ROS_TYPES.get(entry.message, ()))
    uses_tf = subject.settings.usage.launches or nav2_nodes(subject)
    for topic in gazebo_topics(subject):
        is_absent = topic.message in _LOST and types.isdisjoint(ROS_TYPES[topic.message])
        if is_absent and _is_needed(topic, subject):
            sign = "]" if topic.is_command else "["
            yield Fault(
                f"'{topic.name}' of {topic.label} is not bridged, so {_LOST[topic.message]}",
                f"bridge {topic.name}@{ROS_TYPES[topic.message][0]}{sign}gz.msgs.{topic.message}"
                + (", remapped to /tf" if topic.message == "Pose_V" else ""),
                topic.owner,
                severity="info" if topic.message in _SUBSTITUTES and not uses_tf else None,
            )
    has_timed_nodes = nav2_nodes(subject) or any(p.is_gz_control for p in plugins(subject))
    if has_timed_nodes and types.isdisjoint(ROS_TYPES["Clock"]):
        yield Fault(
            "the bridge has no /clock, so time stops for the nodes that use simulated time",
            f"bridge {_CLOCK}",
            entries[0].place(subject),
        )


def _has_separate_bridge(subject: Subject) -> bool:
    """A launch that starts a bridge and no robot, and that none includes, is run beside them."""
    launches = subject.settings.usage.launches
    for path in files_ending(subject, LAUNCH_FILES) if launches else ():
        text = b"" if path in launches else text_or_empty(path)
        is_bridge = _STARTS_BRIDGE.search(text) and not _STARTS_ROBOT.search(text)
        included = rf"""["'/]{re.escape(path.name)}["']"""
        if is_bridge and not written_in(subject, LAUNCH_FILES, included):
            return True
    return False


def _is_needed(topic: GazeboTopic, subject: Subject) -> bool:
    siblings = [other for other in gazebo_topics(subject) if other.owner is topic.owner]
    if topic.message == "LaserScan":
        return not any(entries_of(other, subject) for other in siblings)
    if topic.message == "PointCloudPacked":
        depths = [other for other in siblings if other.name.endswith("/depth_image")]
        is_lost = bool(depths) and not entries_of(depths[0], subject)
        return is_lost and not written_in(subject, LAUNCH_FILES, "image_bridge")
    if topic.message == "Pose_V" and topic.is_default and not nav2_nodes(subject):
        return False
    substitutes = _SUBSTITUTES.get(topic.message)
    return not (substitutes and written_in(subject, (*LAUNCH_FILES, ".cpp"), substitutes))
