from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number

_MOST_MILLIMETRES = 5000
_TIMES_THE_ROBOT = 20  # a travel that the parts are far too short for


@rule(
    "limit-millimetres",
    "warning",
    cause=None,
    bad=ex.robot(
        ex.joint_xml(
            "jaw_slide",
            "palm",
            "jaw",
            ex.AXIS,
            '<limit lower="0" upper="40" effort="20" velocity="0.1"/>',
            kind="prismatic",
        ),
        hidden="".join(
            ex.tag(f'link name="{n}"', ex.tag("visual", ex.BOX)) for n in ("palm", "jaw")
        ),
    ),
    good=ex.limit('lower="0" upper="0.04" effort="20" velocity="0.1"', "prismatic"),
)
def check(subject: Subject, *, least_travel: float = 10.0) -> Iterator[Fault]:
    """A prismatic joint's travel looks like millimetres.

    It slides one solid part along another for many metres, and twenty times further than any
    length in the robot. Virtual joints, whose parent has no shape, pass.
    """
    links = subject.robot.link_named
    for joint in subject.robot.joints:
        if joint.type != "prismatic" or not joint.limit or not joint.bounds:
            continue
        travel = joint.bounds[1] - joint.bounds[0]
        ends = [links.get(name or "") for name in (joint.parent, joint.child)]
        is_solid = all(link and link.shapes for link in ends)
        if (
            is_solid
            and least_travel <= travel <= _MOST_MILLIMETRES
            and travel > _TIMES_THE_ROBOT * _longest(subject)
        ):
            lower, upper = (number(value / 1000, 10) for value in joint.bounds)
            yield Fault(
                f"it travels {number(travel)} m, which looks like millimetres",
                f'write lower="{lower}" upper="{upper}" if it is; else the real travel in metres',
                joint.limit.element,
                "upper",
                key=(joint.element, "range"),
            )


@computed
def _longest(subject: Subject) -> float:
    robot = subject.robot
    offsets = [math.hypot(*pose.xyz) for _, pose in robot.poses() if pose.xyz]
    sizes = [max(g.size) for g in robot.geometries if g.size and g.kind != "mesh"]
    return max([0.0, *offsets, *sizes])
