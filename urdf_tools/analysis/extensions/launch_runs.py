"""What the nodes of one launch do for the robot."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from urdf_tools.analysis.extensions.companions import read_named
from urdf_tools.analysis.extensions.controllers import configuration
from urdf_tools.analysis.subject import Subject
from urdf_tools.source import Location
from urdf_tools.usage import LaunchRun, StartedNode

if TYPE_CHECKING:
    from urdf_tools.load.parameters.controllers import Controller
    from urdf_tools.load.yaml import Node

JOINT_STATE_PUBLISHERS = ("joint_state_publisher", "joint_state_publisher_gui")
FILTERS = ("ekf_node", "ukf_node")
LIDAR_DRIVER = re.compile(r"(rp|sl|yd|ld)lidar\w*|urg_node\w*|hls_lfcd_lds_driver")
# Packages whose nodes publish no joint states, transforms or clock but those that are known here.
_KNOWN_PACKAGES = (
    r"(robot|joint)_state_publisher(_gui)?|rviz2|rqt\w*|tf2_ros|controller_manager|gazebo_ros"
    r"|ros_(gz|ign)_\w+|nav2_\w+|slam_toolbox|robot_localization|moveit_ros_\w+|twist_mux"
    r"|teleop_twist_\w+|joy"
)
_KNOWN_COMMANDS = ("gz", "ign", "gazebo", "gzserver", "gzclient")
_NOT_ACTIVE = ("--inactive", "--stopped", "--load-only")


class Parameter(NamedTuple):
    """`text` is None if only running the launch would tell."""

    text: str | None
    at: Location

    @property
    def is_on(self) -> bool | None:
        return None if self.text is None else self.text.lower() in ("true", "1", "yes", "on")


def runs(subject: Subject) -> tuple[LaunchRun, ...]:
    return subject.settings.usage.runs


def is_understood(run: LaunchRun) -> bool:
    """Whether what none of its nodes is known to publish is really not published."""
    return run.is_whole and all(
        re.fullmatch(_KNOWN_PACKAGES, node.package)
        or node.spawned
        or (not node.package and node.executable in _KNOWN_COMMANDS)
        for node in run.nodes
    )


def parameter(node: StartedNode, name: str, default: str) -> Parameter:
    """From the launch, else from the node's files, else the node's own default."""
    if name in node.parameters:
        return Parameter(node.parameters[name], node.at)
    files = read_named(node.files) if node.files else None
    if not node.is_plain or (files and (files.errors or files.not_checked)):
        return Parameter(None, node.at)
    for root in reversed(files.roots) if files else ():
        from urdf_tools.load.parameters.controllers import is_placeholder, read_controllers

        for section in read_controllers(root).controllers:
            is_own = not node.name or section.name in (node.name, "**")
            if is_own and (value := section.parameters.get(name)):
                return Parameter(None if is_placeholder(value.text) else value.text, value.location)
    return Parameter(default, node.at)


def robot_spawners(run: LaunchRun) -> list[StartedNode]:
    """Those that put the published description into Gazebo. Others may bring a model in SDF."""
    nodes = run.running("create", "spawn_entity")
    return [node for node in nodes if "-topic" in node.arguments or "topic" in node.parameters]


def spawners(run: LaunchRun) -> list[StartedNode]:
    return [node for node in run.nodes if node.spawned or node.executable == "spawner"]


def activates(spawner: StartedNode) -> bool:
    if spawner.executable == "ros2":
        return "active" in spawner.arguments or "start" in spawner.arguments
    return None not in spawner.arguments and not set(_NOT_ACTIVE) & set(spawner.arguments)


def active_controllers(
    run: LaunchRun, subject: Subject
) -> Iterator[tuple[Controller, StartedNode]]:
    """Each with its spawner. Where launches pass different files, this one's lead."""
    own = {path for node in run.nodes for path in node.files}
    controllers = [c for c in configuration(subject).controllers if c.type]
    passed = [c for c in controllers if c.section and c.section.source.path in own]
    named = {controller.name: controller for controller in (*controllers, *passed)}
    for node in filter(activates, spawners(run)):
        yield from ((named[name], node) for name in node.spawned if name in named)


def static_transform(node: StartedNode) -> tuple[str, str] | None:
    """The parent and the child frame of a static_transform_publisher."""
    words = [word for argument in node.arguments for word in (argument or "?").split()]
    if node.executable != "static_transform_publisher" or len(words) < 2:
        return None
    after = dict(pairwise(words))
    if any(word.startswith("--") for word in words):
        words = [after.get("--frame-id", "?"), after.get("--child-frame-id", "?")]
    return words[-2].lstrip("/"), words[-1].lstrip("/")


def rviz_config(node: StartedNode) -> Node | None:
    paths = [Path(w) for w in node.arguments if w and w.startswith("/") and w.endswith(".rviz")]
    return next(iter(read_named(paths).roots), None) if paths else None


def fixed_frame(rviz: StartedNode) -> Parameter | None:
    """As its config file has it."""
    found = None if "-f" in rviz.arguments else rviz_config(rviz)
    for key in ("Visualization Manager", "Global Options", "Fixed Frame"):
        found = found.get(key) if found else None
    return Parameter(found.text, found.location) if found else None
