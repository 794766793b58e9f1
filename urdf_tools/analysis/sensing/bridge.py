"""What ros_gz_bridge is told to pass on, by its YAML files and by a launch's arguments."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING

from urdf_tools.analysis.extensions.companions import companions
from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, written_in
from urdf_tools.analysis.sensing.topics import GazeboTopic
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.frozen import frozen
from urdf_tools.model.element import Element
from urdf_tools.source import Location
from urdf_tools.usage import FileKind

if TYPE_CHECKING:
    from urdf_tools.load.yaml import Node

SIGNS = {"BIDIRECTIONAL": "@", "GZ_TO_ROS": "[", "ROS_TO_GZ": "]"}
# Gazebo's type -> the ROS types that the bridge converts it to, for those that robots use.
ROS_TYPES = {
    "CameraInfo": ("sensor_msgs/msg/CameraInfo",),
    "Clock": ("rosgraph_msgs/msg/Clock",),
    "Image": ("sensor_msgs/msg/Image",),
    "IMU": ("sensor_msgs/msg/Imu",),
    "LaserScan": ("sensor_msgs/msg/LaserScan", "sensor_msgs/msg/Range"),
    "Model": ("sensor_msgs/msg/JointState",),
    "NavSat": ("sensor_msgs/msg/NavSatFix", "gps_msgs/msg/GPSFix"),
    "Odometry": ("nav_msgs/msg/Odometry",),
    "OdometryWithCovariance": ("nav_msgs/msg/Odometry",),
    "PointCloudPacked": ("sensor_msgs/msg/PointCloud2",),
    "Pose_V": ("tf2_msgs/msg/TFMessage", "geometry_msgs/msg/PoseArray"),
    "Twist": ("geometry_msgs/msg/Twist", "geometry_msgs/msg/TwistStamped"),
}
_ARGUMENT = re.compile(r"([^@\s]+)@([^@\[\]\s]+/msg/[^@\[\]\s]+)([@\[\]])(\S+)")


@frozen(eq=False)
class BridgeEntry:
    """One from a file has `nodes`, by key. One from a launch has none, and may be remapped."""

    gz_topic: str
    ros_topic: str
    ros_type: str
    gz_type: str
    direction: str
    nodes: Mapping[str, Node] = field(default_factory=dict)

    @property
    def message(self) -> str:
        return re.sub(r"^(gz|ignition)\.msgs\.", "", self.gz_type)

    @property
    def is_known(self) -> bool:
        """False while the launch has yet to fill in a part of the topic."""
        return bool(re.fullmatch(r"[\w/.-]+", self.gz_topic))

    def place(self, subject: Subject, *keys: str) -> Location | Element:
        """Of the first of these keys that it has."""
        if self.nodes:
            nodes = (self.nodes[key] for key in (*keys, *self.nodes) if key in self.nodes)
            return next(nodes).location
        written = re.escape(f"{self.gz_topic}@{self.ros_type}")
        return written_in(subject, LAUNCH_FILES, written) or subject.robot.element


@computed
def bridge_entries(subject: Subject) -> list[BridgeEntry]:
    roots = companions(subject, FileKind.BRIDGE).roots
    found = [_of_item(item) for root in roots for item in root.items if item.entries]
    for argument in subject.settings.usage.bridged:
        if match := _ARGUMENT.fullmatch(argument.strip()):
            topic, ros_type, sign, gz_type = match.groups()
            direction = next(name for name in SIGNS if SIGNS[name] == sign)
            found.append(BridgeEntry(topic, topic, ros_type, gz_type, direction))
    return found


def entries_of(topic: GazeboTopic, subject: Subject) -> list[BridgeEntry]:
    return [entry for entry in bridge_entries(subject) if topic.is_named(entry.gz_topic)]


def is_whole_bridge_known(subject: Subject) -> bool:
    """Whether a topic that no entry names is surely not bridged."""
    usage, files = subject.settings.usage, companions(subject, FileKind.BRIDGE)
    is_read = not (files.errors or files.not_checked) and all(r.items for r in files.roots)
    entries = bridge_entries(subject)
    if not (is_read and entries and all(entry.is_known for entry in entries)):
        return False
    if usage.launches or usage.bridged:
        return usage.is_complete
    return len(files.roots) == 1 and not written_in(subject, LAUNCH_FILES, r"@\w+/msg/")


def _of_item(item: Node) -> BridgeEntry:
    nodes = {re.sub("^ign_", "gz_", key): node for key, node in item.entries.items()}

    def text(*keys: str) -> str:
        return next((nodes[key].text for key in keys if key in nodes), "")

    return BridgeEntry(
        text("gz_topic_name", "topic_name", "ros_topic_name"),
        text("ros_topic_name", "topic_name", "gz_topic_name"),
        text("ros_type_name"),
        text("gz_type_name"),
        text("direction") or "BIDIRECTIONAL",
        nodes,
    )
