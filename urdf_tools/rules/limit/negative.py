from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.control import declared_interfaces
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.joints import NegativeLimit
from urdf_tools.finding import Fault, Severity
from urdf_tools.load.robot import scalar
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule
from urdf_tools.usage import SIMULATORS, Program
from urdf_tools.wording import number


@rule(
    "limit-negative",
    "error",
    cause=NegativeLimit(),
    bad=ex.limit('lower="-1.5" upper="1.5" effort="-20" velocity="3"'),
    good=ex.joint(ex.AXIS, ex.LIMIT),
)
def check(subject: Subject) -> Iterator[Fault]:
    """An effort, velocity, acceleration or jerk limit is negative.

    They are magnitudes, and hold in both directions. SDF's -1 for "no limit" is not URDF; as it is
    written on purpose, it is a warning, or advice for an effort that ros2_control does not command,
    and in a robot that only Gazebo drives.
    """
    rates = ["effort", "velocity"]
    if subject.robot.is_at_least(1, 2):
        rates += ["acceleration", "deceleration", "jerk"]
    programs = subject.settings.usage.programs
    is_for_gazebo = programs & SIMULATORS and Program.MOVEIT not in programs
    for joint in subject.robot.joints:
        for name in rates if joint.limit else ():
            element = joint.limit.element if joint.limit else None
            if (value := scalar(element, name) or 0) < 0:
                written: Severity = "warning" if value == -1 else "error"
                commands = declared_interfaces(subject).get(joint.name, {}).get("command")
                is_unread = name == "effort" and commands and "effort" not in commands
                if value == -1 and (is_unread or (is_for_gazebo and not commands)):
                    written = "info"
                yield Fault(
                    f"its {name} limit is negative ({number(value)})",
                    f"write the largest {name} as a positive number",
                    element,
                    name,
                    severity=written if joint.has_position else "info",
                )
