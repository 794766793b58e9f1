from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.ranges import unit_of
from urdf_tools.analysis.inertia.influence import force_driven
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number


@rule(
    "joint-friction-too-high",
    "warning",
    cause=None,
    bad=ex.joint(ex.AXIS, ex.LIMIT, '<dynamics friction="50"/>'),
    good=ex.joint(ex.AXIS, ex.LIMIT, '<dynamics friction="0.5"/>'),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A joint's friction is more than its effort limit.

    `friction` is a torque or a force, not a coefficient. In a simulator that keeps both, the motor
    never gets the joint to move. In a project it is a warning only where the joint has an effort
    command, or a simulator drives it by force.
    """
    for joint in subject.robot.joints:
        dynamics, effort = joint.dynamics, joint.limit and joint.limit.effort
        if not (dynamics and effort and joint.has_position) or joint.mimic:
            continue
        if 0 < effort < (friction := dynamics.friction or 0):
            unit = unit_of(joint, "effort")
            is_idle = joint.name not in force_driven(subject)
            yield Fault(
                f"its friction of {number(friction)} {unit} is more than its effort of"
                f" {number(effort)} {unit}, so it cannot be driven",
                "write the friction that the real joint has, or raise the effort",
                dynamics.element,
                "friction",
                severity="info" if is_idle else None,
                size=friction / effort,
            )
