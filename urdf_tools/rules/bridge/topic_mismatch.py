from __future__ import annotations

import re
from collections.abc import Iterator

from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, written_in
from urdf_tools.analysis.sensing.bridge import (
    ROS_TYPES,
    SIGNS,
    BridgeEntry,
    bridge_entries,
    entries_of,
)
from urdf_tools.analysis.sensing.topics import (
    GazeboTopic,
    absolute,
    gazebo_topics,
    is_of_unknown_sensor,
)
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.bridge import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import nearest

_ALIKE = 0.5


@rule(
    "bridge-topic-mismatch",
    "warning",
    cause=None,
    bad=demo.bridged(demo.entry(gz_topic_name="/model/cart/cmd_vel")),
    good=demo.bridged(demo.entry()),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A bridged topic has another name, type or direction than the plugin or sensor has.

    The topic is listed in ROS, and no message ever passes. A name that the robot does not have is
    reported only if the robot has a topic of that type that is not bridged, since the world and
    other robots have topics too. Where there are more such names than topics, they must be alike.
    """
    strays: list[BridgeEntry] = []
    for entry in bridge_entries(subject):
        if not entry.is_known or entry.ros_type not in ROS_TYPES.get(entry.message, ()):
            continue
        if topic := next((t for t in _named(entry, subject) if t.message == entry.message), None):
            yield from _direction(entry, topic, subject)
        elif not is_of_unknown_sensor(entry.gz_topic, subject):
            strays.append(entry)
    for topic in gazebo_topics(subject):
        meant = {e.gz_topic: e for e in strays if _may_be_meant_for(e, topic)}
        if meant and not _is_served(topic, subject):
            # More names than the robot has such topics are for parts that it does not have.
            alike = sum(other.message == topic.message for other in gazebo_topics(subject))
            name = nearest(topic.name, meant, _ALIKE if len(meant) > alike else 0)
            if name is None and len(meant) > alike:
                continue
            entry = meant[name or next(iter(meant))]
            if not _is_of_another_publisher(entry):
                strays.remove(entry)
                yield _name(entry, topic, subject)
    for entry in strays:
        yield from (_type(entry, topic, subject) for topic in _named(entry, subject)[:1])


def _named(entry: BridgeEntry, subject: Subject) -> list[GazeboTopic]:
    return [topic for topic in gazebo_topics(subject) if topic.is_named(entry.gz_topic)]


def _may_be_meant_for(entry: BridgeEntry, topic: GazeboTopic) -> bool:
    """What is sent to Gazebo, such as an image for its window, is not a sensor's reading."""
    return entry.message == topic.message and (topic.is_command or entry.direction != "ROS_TO_GZ")


def _is_served(topic: GazeboTopic, subject: Subject) -> bool:
    """By an entry, by ros_gz_image's own bridge, or by a filter that publishes the transform."""
    if any(entry.message == topic.message for entry in entries_of(topic, subject)):
        return True
    others = {
        "Image": rf"""(?s:image_bridge.*["'\s/]{re.escape(topic.name[1:])}["'\s])""",
        "Pose_V": "robot_localization",
    }
    pattern = others.get(topic.message)
    return bool(pattern and written_in(subject, LAUNCH_FILES, pattern))


def _verb(topic: GazeboTopic) -> str:
    return "listens on" if topic.is_command else "publishes on"


def _direction(entry: BridgeEntry, topic: GazeboTopic, subject: Subject) -> Iterator[Fault]:
    right, wrong = ("ROS_TO_GZ", "GZ_TO_ROS") if topic.is_command else ("GZ_TO_ROS", "ROS_TO_GZ")
    if all(other.direction == wrong for other in entries_of(topic, subject)):
        yield Fault(
            f"the bridge passes '{entry.gz_topic}' only {wrong}, but {topic.label}"
            f" {_verb(topic)} it",
            f"write {right}" if entry.nodes else f"write {SIGNS[right]} for {SIGNS[wrong]}",
            entry.place(subject, "direction"),
        )


def _name(entry: BridgeEntry, topic: GazeboTopic, subject: Subject) -> Fault:
    return Fault(
        f"the bridge has '{entry.gz_topic}' as Gazebo's topic, but {topic.label} {_verb(topic)}"
        f" '{topic.name}'",
        _advice(entry, topic),
        entry.place(subject, "gz_topic_name", "topic_name", "ros_topic_name"),
    )


def _type(entry: BridgeEntry, topic: GazeboTopic, subject: Subject) -> Fault:
    return Fault(
        f"the bridge has {entry.gz_type} on '{entry.gz_topic}', but {topic.label} has"
        f" gz.msgs.{topic.message} there",
        f"write gz.msgs.{topic.message} and {ROS_TYPES[topic.message][0]}",
        entry.place(subject, "gz_type_name"),
    )


def _is_of_another_publisher(entry: BridgeEntry) -> bool:
    """The world and the PosePublisher system publish poses too."""
    return entry.message == "Pose_V" and not absolute(entry.gz_topic).endswith("/tf")


def _advice(entry: BridgeEntry, topic: GazeboTopic) -> str:
    if topic.message == "CameraInfo" and (unread := topic.owner.find("camera_info_topic")):
        return f"move the <camera_info_topic> at {unread.place()} into <camera>"
    if topic.is_default and topic.message == "Pose_V":
        # Another launch may bridge the default name, so the plugin must keep it.
        return f"bridge {topic.name}, with the spawned name for MODEL, and remap it to /tf"
    if topic.is_default or not re.fullmatch(r"[\w/]+", topic.name):
        return f"give it a plain topic name at {topic.owner.place()}, and bridge that name"
    if entry.nodes:
        return f"write gz_topic_name: {topic.name} and ros_topic_name: {entry.ros_topic}"
    return f"bridge {topic.name}, and remap it if ROS needs the other name"
