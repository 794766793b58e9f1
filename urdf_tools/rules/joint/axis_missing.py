from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.geometry.rotations import axes_of
from urdf_tools.model.edits import AppendChild, safe
from urdf_tools.model.robot import Joint, Robot
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule

_ACROSS_COSINE = 0.1  # between a cylinder's axis and x, the default axis


@rule(
    "joint-axis-missing",
    "info",
    cause=None,
    bad=ex.joint(ex.LIMIT),
    good=ex.joint('<axis xyz="1 0 0"/>', ex.LIMIT),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A moving joint has no axis.

    URDF then uses x, where most people expect z. It is a warning when the joint carries a wheel
    whose cylinder turns about another axis.
    """
    for joint in subject.robot.joints:
        if (joint.has_position or joint.type == "planar") and not joint.element.find("axis"):
            tumbles = _tumbles(joint, subject.robot)
            yield Fault(
                "it has no <axis>, so it moves about or along x"
                + (", which is not its wheel's axis" if tumbles else ""),
                "write the axis of its wheel's cylinder"
                if tumbles
                else 'write the axis out; <axis xyz="1 0 0"/> is what it has now',
                joint.element,
                severity="warning" if tumbles else None,
                fix=None if tumbles else safe(AppendChild(joint.element, '<axis xyz="1 0 0"/>')),
                caused_by=(joint.element, "axis"),
            )


def _tumbles(joint: Joint, robot: Robot) -> bool:
    child = robot.link_named.get(joint.child or "")
    if joint.type != "continuous" or child is None or not child.shapes:
        return False
    return all(
        shape.geometry
        and shape.geometry.kind == "cylinder"
        and shape.origin.rpy
        and abs(axes_of(shape.origin.rpy)[2][0]) < _ACROSS_COSINE
        and shape.origin.xyz
        and min(map(abs, shape.origin.xyz)) == sorted(map(abs, shape.origin.xyz))[1] == 0
        and shape.geometry.size
        and shape.geometry.size[0] > shape.geometry.size[1] / 2
        for shape in child.shapes
    )
