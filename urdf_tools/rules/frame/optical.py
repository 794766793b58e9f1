from __future__ import annotations

import math
import re
from collections.abc import Iterator

from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.units.angle_text import angle_text
from urdf_tools.finding import Fault
from urdf_tools.geometry.rotations import along, angle_between, axes_of
from urdf_tools.model.robot import ZERO, Joint, Vector
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import numbers

_LINKS = ex.links_xml("camera_link", "camera_optical_frame")
_NAME = re.compile(r"(?:^|[_/])optical(?:_?(?:frame|link))?(?:_?\d+)?$", re.IGNORECASE)
_CAMERA = re.compile(r"cam|rgb|depth|colou?r|infra", re.IGNORECASE)
_OPTICAL = axes_of((-math.pi / 2, 0, -math.pi / 2))
_UNROTATED = axes_of(ZERO)
_SLACK = 0.2  # radians: room for a calibration
_ROLLED_SINE = 0.5  # a mount that is rolled by more than 30 degrees


def _mount(rpy: str) -> Example:
    origin = f'<origin rpy="{rpy}"/>'
    joint = ex.joint_xml("camera_optical_joint", "camera_link", "camera_optical_frame", origin)
    return ex.robot(joint, hidden=_LINKS)


@rule(
    "frame-optical",
    "warning",
    cause=None,
    bad=_mount("0 0 0"),
    good=_mount("-1.5707963 0 -1.5707963"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """An optical frame does not have z forward, x right and y down.

    REP 103 gives camera images those axes. With a body's axes instead, point clouds appear above
    the robot, rotated onto their side. One that looks straight down may be meant to, and gets only
    advice. One that is upright once its camera's own rotation is counted passes.
    """
    shape = tree(subject)
    for name, joint in shape.parent_joint.items():
        if joint.type != "fixed" or not joint.origin.rpy or not _NAME.search(name):
            continue
        axes = axes_of(joint.origin.rpy)
        if angle_between(axes, _OPTICAL) < _SLACK or _NAME.search(joint.parent or ""):
            continue
        is_unrotated = angle_between(axes, _UNROTATED) < _SLACK
        if _is_rotated_above(joint, subject) or not (
            is_unrotated or _CAMERA.search(joint.parent or "")
        ):
            continue
        rotated = f"is rotated by {numbers(joint.origin.rpy)} from"
        how = "keeps the axes of" if is_unrotated else rotated
        quarter = angle_text(-90, joint.origin.element or joint.element, subject)
        yield Fault(
            f"link '{name}' is an optical frame, but {how} '{joint.parent}', so z is not forward"
            " with y down",
            f'write rpy="{quarter} 0 {quarter}" on its joint',
            joint.origin.element or joint.element,
            link=name,
            joint=joint.name,
            severity="info" if _looks_down(joint.origin.rpy) else None,
            caused_by=(joint.origin.element, "rpy")
            if joint.origin.element
            else (joint.element, "origin"),
        )


def _looks_down(rpy: Vector) -> bool:
    return math.cos(rpy[0]) * math.cos(rpy[1]) < -math.cos(_SLACK)


def _is_rotated_above(joint: Joint, subject: Subject) -> bool:
    """Whether the camera's own frame is rolled, as a CAD frame is, or already turns y down."""
    parents = tree(subject).parent_joint
    above = parents.get(joint.parent or "")
    own = down = axes_of(joint.origin.rpy or ZERO)[1]
    while above and above.type == "fixed":
        if above.origin.rpy is None or abs(math.sin(above.origin.rpy[0])) > _ROLLED_SINE:
            return True
        down = along(axes_of(above.origin.rpy), down)
        if down[2] < -math.cos(_SLACK) <= own[2]:
            return True
        above = parents.get(above.parent or "")
    return False
