from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.moveit import moveit_setup, number_of
from urdf_tools.analysis.inertia.dynamics import has_no_dynamics
from urdf_tools.analysis.inertia.influence import feels_no_force
from urdf_tools.analysis.mechanics.actuation import (
    actuated_joints,
    is_sensor_mount,
    may_be_commanded,
)
from urdf_tools.analysis.mechanics.bodies import is_kinematic
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.joints import ZeroLimit
from urdf_tools.finding import Fault
from urdf_tools.model.robot import Joint
from urdf_tools.rules import examples as ex
from urdf_tools.rules.limit._exported import merged_if_exported
from urdf_tools.rules.rule import rule
from urdf_tools.wording import series


def _is_needed(limit: str, joint: Joint, subject: Subject) -> bool:
    if limit == "effort":
        if not may_be_commanded(joint, subject):  # a planner reads no effort
            return False
        is_forceless = is_kinematic(subject) or has_no_dynamics(subject)
        return not (is_forceless or feels_no_force(joint.name, subject))
    tables = moveit_setup(subject).limits if has_no_dynamics(subject) else []
    speeds = (table[joint.name].get("max_velocity") for table in tables if joint.name in table)
    return not any(map(number_of, speeds))


@rule(
    "limit-zero",
    "warning",
    cause=ZeroLimit,
    bad=ex.limit('lower="-1.5" upper="1.5" effort="0" velocity="0"'),
    good=ex.joint(ex.AXIS, ex.LIMIT),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A joint's effort or velocity limit is 0.

    Controllers and planners use that value, and do not drive the joint. It is a warning on a joint
    that something commands or plans; where only wheels or nothing are, on the joints of arms and
    legs, and on zeros that were written by hand. Other joints may be passive, and get advice. So
    does a limit that nothing reads: an effort where no force is commanded or simulated, or a
    velocity that MoveIt replaces in a project that simulates nothing. The zeros that the SolidWorks
    exporter leaves are one finding, with its empty ranges.
    """
    return merged_if_exported(_faults(subject), subject)


def _faults(subject: Subject) -> Iterator[tuple[Joint, Fault]]:
    for joint in subject.robot.joints:
        if not (joint.has_position and joint.limit):
            continue
        values = {"effort": joint.limit.effort, "velocity": joint.limit.velocity}
        if zero := [name for name, value in values.items() if value == 0]:
            is_passive = joint.name not in actuated_joints(subject) or is_sensor_mount(
                joint, subject
            )
            is_idle = is_passive or not any(_is_needed(name, joint, subject) for name in zero)
            yield (
                joint,
                Fault(
                    f"its {series(zero)} limit{'s are' if zero[1:] else ' is'} 0,"
                    " so it cannot be driven",
                    f"write the actuator's real {series(zero)}, unless the joint is passive",
                    joint.limit.element,
                    zero[0],
                    severity="info" if is_idle else None,
                    cause=ZeroLimit(tuple(zero)),
                ),
            )
