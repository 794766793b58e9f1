"""Whether anything in the project computes with a robot's masses, or with its motion."""

from __future__ import annotations

from urdf_tools.analysis.extensions.gazebo import plugins
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.model.element import Element
from urdf_tools.model.gazebo import Plugin
from urdf_tools.usage import Program, Standing

_ONLY_IN_ROS_1 = ("gazebo_ros_control", "gazebo_ros_skid_steer_drive", "gazebo_ros_imu")


@computed
def has_no_dynamics(subject: Subject) -> bool:
    """Another project may use its simulator tags, and a driver of efforts may hold gravity."""
    robot = subject.description.robot
    if Standing.UNSIMULATED not in subject.settings.standing or robot is None:
        return False
    return not any(
        _needs_masses(element) or (element.tag == "gazebo" and not _is_dead(element))
        for element in robot.element.walk()
    )


def is_unported(subject: Subject) -> bool:
    """Only plugins of ROS 1 would move it in Gazebo, as a CAD exporter's launch file leaves it."""
    libraries = {plugin.library for plugin in plugins(subject)}
    is_dead = bool(libraries) and libraries.issubset(_ONLY_IN_ROS_1)
    has_no_other = Standing.AT_MOST_CLASSIC in subject.settings.standing
    return is_dead and has_no_other and not any(map(_needs_masses, subject.robot.element.walk()))


def _needs_masses(element: Element) -> bool:
    is_effort = element.tag == "command_interface" and element.get("name") == "effort"
    return is_effort or element.tag == "mujoco"


def is_never_moved(subject: Subject) -> bool:
    """It has no dynamics, no MoveIt and no ros2_control."""
    movers = {Program.MOVEIT, Program.CONTROLLER_MANAGER}
    return (
        has_no_dynamics(subject)
        and movers.isdisjoint(subject.settings.usage.programs)
        and subject.robot.element.find("ros2_control") is None
    )


def _is_dead(block: Element) -> bool:
    """It holds only plugins that no Gazebo of ROS 2 can load."""
    libraries = [Plugin(e, "", e.get("filename") or "").library for e in block.children]
    return bool(libraries) and all(library in _ONLY_IN_ROS_1 for library in libraries)
