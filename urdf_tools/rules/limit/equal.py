from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from urdf_tools.analysis.mechanics.actuation import actuated_joints, is_sensor_mount
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.joints import EmptyRange
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.limit._exported import merged_if_exported, zeros_of
from urdf_tools.rules.rule import rule
from urdf_tools.usage import SIMULATORS
from urdf_tools.wording import number


@rule(
    "limit-equal",
    "warning",
    cause=EmptyRange(is_reversed=False),
    bad=ex.limit('lower="0" upper="0" effort="20" velocity="3"'),
    good=ex.joint(ex.AXIS, ex.LIMIT),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A joint's lower and upper limits are equal.

    Some consumers lock such a joint, and others treat it as unlimited. CAD exporters write 0 and 0
    when no limits were entered. It is only advice on a sensor's mount, which is locked so that
    Gazebo keeps the link, and where all the limits of a passive joint are 0 and no launch
    simulates it.
    """
    alone = []
    for joint in subject.robot.joints:
        limit = joint.limit
        if joint.is_bounded and limit and limit.lower is not None and limit.lower == limit.upper:
            is_passive = len(zeros_of(joint)) == 4 and joint.name not in actuated_joints(subject)
            is_unfelt = is_passive and not subject.settings.usage.programs & SIMULATORS
            fault = Fault(
                f"its lower and upper limits are both {number(limit.lower)}, so it cannot move",
                'write its real range, or type="fixed" or "continuous"',
                limit.element,
                "lower",
                severity="info" if is_unfelt or is_sensor_mount(joint, subject) else None,
            )
            if limit.lower == 0 and zeros_of(joint) != ["lower", "upper"]:
                yield replace(fault, caused_by=(joint.element, "zeros"))  # limit-zero's
            else:
                alone.append((joint, fault))
    yield from merged_if_exported(alone, subject)
