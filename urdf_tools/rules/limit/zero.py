from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.control import declared_interfaces, set_in_place
from urdf_tools.analysis.extensions.gazebo import extensions
from urdf_tools.analysis.extensions.moveit import moveit_setup, number_of
from urdf_tools.analysis.inertia.dynamics import has_no_dynamics
from urdf_tools.analysis.mechanics.bodies import is_kinematic
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.causes.joints import ZeroLimit
from urdf_tools.finding import Fault
from urdf_tools.model.robot import Joint
from urdf_tools.rules import examples as ex
from urdf_tools.rules.limit._exported import merged_if_exported
from urdf_tools.rules.rule import rule
from urdf_tools.wording import series


@computed
def _commanded(subject: Subject) -> set[str]:
    return {name for name, kinds in declared_interfaces(subject).items() if kinds["command"]}


def _is_passive(joint: Joint, zero: list[str], subject: Subject) -> bool:
    """A joint with no velocity either may only be waiting for its controller."""
    if joint.name in (commanded := _commanded(subject)):
        return False
    if commanded and (zero == ["effort"] or joint.name in declared_interfaces(subject)):
        return True
    return any(
        n == joint.name and block.find("springStiffness") for block, n in extensions(subject)
    )


def _is_needed(limit: str, joint: Joint, subject: Subject) -> bool:
    if limit == "effort":
        is_forceless = is_kinematic(subject) or has_no_dynamics(subject)
        return not is_forceless and joint.name not in set_in_place(subject)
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

    Controllers and planners use that value, and do not drive the joint. On a mimic follower, a
    joint with a Gazebo spring, one that ros2_control only reads while it commands others, or for
    effort alone on a joint that it leaves out, in a model with no masses or
    under Gazebo Classic's position commands, it is only
    advice. So it is in a project that simulates nothing, if MoveIt has velocities of its own. The
    zeros that the SolidWorks exporter leaves are one finding, with its empty ranges.
    """
    return merged_if_exported(_faults(subject), subject)


def _faults(subject: Subject) -> Iterator[tuple[Joint, Fault]]:
    for joint in subject.robot.joints:
        if not (joint.has_position and joint.limit):
            continue
        values = {"effort": joint.limit.effort, "velocity": joint.limit.velocity}
        if zero := [name for name, value in values.items() if value == 0]:
            is_passive = joint.mimic or _is_passive(joint, zero, subject)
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
