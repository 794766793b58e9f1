"""Whether anything in the project computes with a robot's masses, or with its motion."""

from __future__ import annotations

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
        element.tag == "mujoco"
        or (element.tag == "gazebo" and not _is_dead(element))
        or (element.tag == "command_interface" and element.get("name") == "effort")
        for element in robot.element.walk()
    )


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
