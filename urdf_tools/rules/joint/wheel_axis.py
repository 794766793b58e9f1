from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.shapes.mismatch import mismatches
from urdf_tools.analysis.shapes.solids import solids
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.geometry.rotations import axes_of, dot
from urdf_tools.model.robot import ZERO, Link, Shape, Vector
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import names, numbers

_WHEELS = {"wheel", "lwheel", "rwheel", "leftwheel", "rightwheel", "tire", "tyre"}
_SWIVELS = {"steer", "steering", "swivel", "caster", "castor", "pivot", "turn", "yaw"}
_THIN, _ROUND = 0.7, 0.03  # a disc's width, and how far its diameters differ, as shares of one
_MOST_TILT = math.radians(30)
_DISC = '<origin rpy="1.5708 0 0"/>', '<geometry><cylinder radius="0.1" length="0.04"/></geometry>'


def _wheel(axis: str) -> Example:
    return ex.robot(
        ex.tag('link name="wheel"', ex.tag("visual", *_DISC)),
        ex.joint_xml("axle", "base", "wheel", f'<axis xyz="{axis}"/>', kind="continuous"),
        hidden='<link name="base"/>',
    )


@rule("joint-wheel-axis", "warning", cause=None, bad=_wheel("0 0 1"), good=_wheel("0 1 0"))
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """A wheel turns about another axis than its cylinder's.

    It tumbles instead of rolling. A cylinder lies along the z of its own origin, so either the
    joint's axis or the shape's `rpy` must be rotated. A joint that carries another moving joint
    steers, and passes. One that only has such a name is listed as not checked. A mesh that is a
    disc counts as a cylinder. Where the visual agrees with the axis, the collision is at fault.
    """
    swivels = []
    for joint in subject.robot.joints:
        link, axis = subject.robot.link_named.get(joint.child or ""), joint.element.find("axis")
        if (
            joint.type != "continuous"
            or not link
            or not axis
            or not joint.axis
            or joint.axis == ZERO
        ):
            continue
        both = f"{joint.name} {link.name}"
        if not has_word(both, _WHEELS) or _steers(link.name, subject):
            continue
        spindles = [_spindle(shape, subject) for shape in link.collisions or link.visuals]
        least = math.cos(_MOST_TILT) * math.hypot(*joint.axis)
        if spindles and all(s and abs(dot(s, joint.axis)) < least for s in spindles):
            if has_word(both, _SWIVELS):
                swivels.append(joint.name)
                continue
            shown = [_spindle(shape, subject) for shape in link.visuals]
            if shown and all(s and abs(dot(s, joint.axis)) >= least for s in shown):
                yield from _of_collision(link, subject)
                continue
            along = numbers(_leftward(spindles[0] or ZERO, link.name, subject))
            yield Fault(
                f"it turns about {numbers(joint.axis)}, but the cylinder of '{link.name}' lies"
                f" along {along}, so the wheel tumbles",
                f'write <axis xyz="{along}"/>, or rotate the cylinder with its origin\'s rpy',
                axis,
                "xyz",
                key=(joint.element, "axis"),
            )
    if swivels:
        why = "it is not the cylinder's axis, but the name says that the joint may steer"
        yield NotChecked(f"the wheel axis of {names(swivels, 3)}", why)


def _of_collision(link: Link, subject: Subject) -> Iterator[Fault]:
    """Unless collision-mismatch says so."""
    mismatch, shape = mismatches(subject).get(link.name), link.collisions[0]
    if not (mismatch and mismatch.kind == "rotated"):
        yield Fault(
            "its visual lies along its joint's axis, but its collision does not, so it tumbles",
            "rotate the collision with its origin's rpy, so that it lies as the visual does",
            shape.origin.element or shape.element,
            "rpy",
        )


def _steers(link: str, subject: Subject) -> bool:
    """Whether it carries a moving part. The rollers of a mecanum wheel are many."""
    return sum(j.type != "fixed" for j in tree(subject).child_joints[link]) in (1, 2)


def _leftward(spindle: Vector, link: str, subject: Subject) -> list[float]:
    """Of its two directions, the one that rolls the robot forward, else the positive one."""
    from urdf_tools.analysis.mechanics.kinematics import start_poses

    pose = start_poses(subject).get(link)
    left = 0.0 if pose is None else round(dot(pose[1, :3].tolist(), spindle))
    return [round(value * math.copysign(1, left or sum(spindle)), 3) for value in spindle]


def _spindle(shape: Shape, subject: Subject) -> Vector | None:
    solid = solids(subject).get(shape.element)
    if solid and solid.mesh and solid.has_sure_axes:
        thin, first, second = sorted(solid.sides)
        is_disc = thin < _THIN * first and math.isclose(first, second, rel_tol=_ROUND)
        return solid.axes[list(solid.sides).index(thin)] if is_disc else None
    if shape.geometry and shape.geometry.kind == "cylinder" and shape.origin.rpy:
        return axes_of(shape.origin.rpy)[2]
    return None
