"""Why a project never feels a fault of a robot that was found in its folder."""

from __future__ import annotations

from urdf_tools.analysis.inertia.dynamics import has_no_dynamics, is_never_moved, is_unported
from urdf_tools.analysis.subject import Subject
from urdf_tools.engine.selection import Selection
from urdf_tools.finding import Severity
from urdf_tools.usage import Standing

UNUSED = "no launch file uses this file"
_OF_WEIGHT = ("mass-", "inertia-", "stand-", "limit-effort-too-low")
_OF_DYNAMICS = (*_OF_WEIGHT, "gazebo-classic-plugin")
_OF_A_SIMULATION = (*_OF_WEIGHT, "gazebo-resource-path", "launch-clock")
_OF_GAZEBO = (*_OF_DYNAMICS, "gazebo-")
# robot_state_publisher and RViz read neither collision shapes nor a motor's limits.
_OF_MOTION = ("collision-", "limit-zero", "limit-cad-default", "joint-safety-range")
# These hold the robot against what a launch pairs it with, which the other arguments choose.
_OF_A_PAIRING = (
    "control-config-",
    "control-hardware-simulated",
    "gazebo-control-pair",
    "srdf-unknown-name",
    "moveit-unknown-name",
)


def why_unfelt(rule: str, severity: Severity, subject: Subject, selection: Selection) -> str | None:
    standing = subject.settings.standing
    if severity == "info" or subject.description.robot is None:
        return None
    if Standing.LEFTOVER in standing:
        return UNUSED
    if severity == "error":
        return None
    if Standing.SPARE in standing and not subject.settings.targets:
        return UNUSED
    if Standing.CHOICE in standing and rule.startswith(_OF_A_PAIRING):
        return "no launch file gives this variant by default"
    if not {"urdfdom", "ros2_control"}.issuperset(selection.selected):
        return None
    if Standing.REPLACED in standing and rule.startswith(_OF_GAZEBO):
        return "its launch files give Gazebo an SDF model instead"
    if rule.startswith(_OF_DYNAMICS) and has_no_dynamics(subject):
        return "nothing in the project simulates this robot"
    if rule.startswith(_OF_A_SIMULATION) and is_unported(subject):
        return "only a plugin of ROS 1 would drive it, so its simulation is not in use"
    if rule.startswith(_OF_MOTION) and is_never_moved(subject):
        return "nothing in the project simulates, plans or controls this robot"
    return None
