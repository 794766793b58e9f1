from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from urdf_tools.analysis.extensions.gazebo import plugins
from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, files_ending, written_in
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.element import Element
from urdf_tools.model.gazebo import OF_ROS_1, Plugin
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, rule
from urdf_tools.usage import Program, Usage
from urdf_tools.wording import clipped, series

# Settings whose loss changes what ROS gets: the name in ROS 2, and the default there.
_RENAMED = {
    "odometryFrame": ("odometry_frame", "odom"),
    "robotBaseFrame": ("robot_base_frame", "base_footprint"),
    "publishOdomTF": ("publish_odom_tf", "false"),
    "publishOdomTf": ("publish_odom_tf", "false"),
    "publishOdom": ("publish_odom", "false"),
    "frameName": ("frame_name", ""),
    "cameraName": ("camera_name", ""),
    "bodyName": ("body_name", ""),
    "leftJoint": ("left_joint", ""),
    "rightJoint": ("right_joint", ""),
    "wheelSeparation": ("wheel_separation", ""),
    "wheelDiameter": ("wheel_diameter", ""),
    "jointName": ("joint_name", ""),
}
_TOPICS = {"topicName": "", "commandTopic": "cmd_vel", "odometryTopic": "odom"}
_READERS = (*LAUNCH_FILES, ".cpp", ".yaml", ".rviz", ".lua")


def _example(setting: str) -> Example:
    plugin = ex.tag('plugin name="move" filename="libgazebo_ros_planar_move.so"', setting)
    usage = Usage((Path("sim.launch.py"),), frozenset({Program.GAZEBO_CLASSIC}))
    settings = {"usage": usage, "distro": "humble"}
    return ex.robot(
        ex.tag("gazebo", plugin), hidden=ex.links_xml("base_footprint"), settings=settings
    )


@rule(
    "gazebo-plugin-ignored",
    "warning",
    cause=None,
    bad=_example("<odometryFrame>wheels</odometryFrame>"),
    good=_example("<odometry_frame>wheels</odometry_frame>"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A ROS 2 launch starts Gazebo Classic, but a plugin or its settings are those of ROS 1.

    The plugins of ROS 2 read names such as `frame_name`, and silently ignore `frameName`. Topics
    are remapped in a `<ros>` element. Several libraries were merged into others. A sensor's topic
    is advice unless the project's other files name it, and not the default one. A differential
    drive publishes no odometry without `publish_odom`.
    """
    usage = subject.settings.usage
    if not usage.launches or Program.GAZEBO_CLASSIC not in usage.programs:
        return
    for plugin in (p for p in plugins(subject) if p.library.startswith("gazebo_ros_")):
        if successor := OF_ROS_1.get(plugin.library.removeprefix("gazebo_ros_")):
            yield Fault(
                f"{plugin.label} has the library {plugin.filename}, which only ROS 1 has",
                f"use libgazebo_ros_{successor}.so, with its own settings",
                plugin.element,
                "filename",
            )
        elif ignored := list(_ignored(plugin, tree(subject).root)):
            tags = list(dict.fromkeys(f"<{element.tag}>" for element, _ in ignored))
            is_felt = any(_is_relied_on(element, plugin, subject) for element, _ in ignored)
            yield Fault(
                f"{plugin.label} ignores {series(tags)} in ROS 2",
                f"write {series([advice for _, advice in ignored])}"
                + ("" if is_felt else "; but if nodes use the present topics, only remove the old"),
                ignored[0][0],
                severity=None if is_felt else "info",
            )


def _is_relied_on(setting: Element, plugin: Plugin, subject: Subject) -> bool:
    if setting.tag not in ("topicName", "cameraName") or not files_ending(subject, _READERS):
        return True
    if written_in(subject, _READERS, rf"\b{re.escape(plugin.name)}/out\b"):
        return False
    topic = re.escape(setting.text.strip().strip("/"))
    return bool(written_in(subject, _READERS, rf"\b{topic}\b"))


def _ignored(plugin: Plugin, root: str | None) -> Iterator[tuple[Element, str]]:
    """Each with what to write instead."""
    given = {element.tag for element in plugin.element.walk()}
    for element in plugin.element.children:
        value = element.text.strip().strip("/")
        if element.tag in _RENAMED:
            name, default = _RENAMED[element.tag]
            is_read = name != "body_name" or "imu" not in plugin.library
            is_read &= default != root  # odometry must go to the root, as it then does
            if name.startswith("publish_") and "planar_move" in plugin.library:
                default = "true"
            holder = plugin.element.parent or plugin.element
            is_same = value in (default, holder.owner.get("reference"), holder.get("name"))
            if is_read and name not in given and not is_same:
                yield element, f"<{name}>"
        elif value != _TOPICS.get(element.tag, value) and not given & {"remapping", "argument"}:
            old = _TOPICS[element.tag] or "TOPIC"
            yield element, f"<ros><remapping>{old}:={clipped(value)}</remapping></ros>"
    # ROS 1 published odometry unasked.
    topic = plugin.element.find("odometryTopic")
    if topic and "diff_drive" in plugin.library and not given & {"publish_odom", "publishOdom"}:
        yield topic, "<publish_odom>true</publish_odom>"
