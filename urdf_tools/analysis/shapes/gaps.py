"""Links that float clear of the part that carries them, at the start pose.

Gaps are between bounding boxes, so the true gap is never smaller.
"""

from __future__ import annotations

import math
from itertools import islice
from typing import NamedTuple

from urdf_tools.analysis.mechanics.bodies import body_of
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.shapes.link_geometry import LinkGeometry
from urdf_tools.analysis.shapes.relative_bounds import seen_from
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.units.misplacement import misplaced_links, plausible_geometries
from urdf_tools.geometry.bounds import around
from urdf_tools.model.robot import ZERO, Joint

TOUCHING = 0.01  # metres
_MOST_BETWEEN, _MOST_NEIGHBOURS = 6, 60  # joints and links searched, to bound the time


class Gap(NamedTuple):
    """`joints` lead up from `shapes` to `carrier`, past links that have no shape."""

    shapes: LinkGeometry
    carrier: LinkGeometry
    joints: list[Joint]
    width: float

    @property
    def is_shapes_fault(self) -> bool:
        """Whether its shapes have left their own joint, rather than the joint its parent."""
        return self.shapes.bounds.distance(ZERO) > self.width / 2 + _joint_gap(self) / 2


@computed
def gaps(subject: Subject) -> dict[str, Gap]:
    """By the link that floats."""
    shaped, found = plausible_geometries(subject), dict[str, Gap]()
    for name in tree(subject).order:
        shapes = shaped.get(name)
        joints = _joints_up(name, subject) if shapes and not shapes.is_token else []
        carrier = shaped.get(str(joints[-1].parent)) if joints else None
        if not (shapes and carrier) or carrier.is_token:
            continue
        gap, above = Gap(shapes, carrier, joints, 0.0), found.get(carrier.link.name)
        if len(joints) == 1 and joints[0].type != "prismatic" and _plainly_touches(gap):
            continue
        if not (above and above.is_shapes_fault) and (width := _width(gap, subject)) > TOUCHING:
            found[name] = gap._replace(width=width)
    return found


def _plainly_touches(gap: Gap) -> bool:
    """At their joint, or side by side with no rotation. This spares computing every link's pose."""
    joint, own = gap.joints[0], gap.shapes.bounds
    if _joint_gap(gap) + own.distance(ZERO) <= TOUCHING:
        return True
    lower, upper = joint.bounds or (0.0, 0.0)
    if (
        joint.origin.rpy != ZERO
        or joint.origin.xyz is None
        or joint.mimic
        or not lower <= 0 <= upper
    ):
        return False
    x, y, z = (a + b for a, b in zip(own.centre, joint.origin.xyz, strict=True))
    moved = around((x, y, z), [side / 2 for side in own.extents])
    return gap.carrier.bounds.gap(moved) <= TOUCHING


def _joint_gap(gap: Gap) -> float:
    return gap.carrier.bounds.distance(gap.joints[-1].origin.xyz or ZERO)


def _joints_up(name: str, subject: Subject) -> list[Joint]:
    """To the nearest link with shapes. Empty if there is none, or nothing ties them."""
    joints: list[Joint] = []
    parent_joint, misplaced = tree(subject).parent_joint, misplaced_links(subject)
    while (joint := parent_joint.get(name)) and len(joints) < _MOST_BETWEEN:
        if name in misplaced or joint.type in ("floating", "planar"):
            break
        joints.append(joint)
        name = str(joint.parent)
        if subject.robot.link_named[name].shapes:
            return joints
    return []


def _width(gap: Gap, subject: Subject) -> float:
    """To the carrier, or to what else may hold it. A slide may close the gap by its travel."""
    name, shaped = gap.shapes.link.name, plausible_geometries(subject)
    slides = [joint for joint in gap.joints if joint.type == "prismatic"]
    travel = sum(abs(j.bounds[1] - j.bounds[0]) if j.bounds else math.inf for j in slides)
    width = _between(gap.shapes, gap.carrier, subject) - travel
    if width <= TOUCHING:
        return 0.0
    body = body_of(subject)[gap.carrier.link.name]
    siblings = (str(joint.child) for joint in tree(subject).child_joints[gap.carrier.link.name])
    welded = (link.name for link in body.links)
    links = subject.robot.link_named
    for other in (*islice(welded, _MOST_NEIGHBOURS), *islice(siblings, _MOST_NEIGHBOURS)):
        if other == name or not links[other].shapes or _hangs_from(other, name, subject):
            continue
        if other not in shaped:  # it may be the very part that spans the gap
            return 0.0
        if _between(gap.shapes, shaped[other], subject) <= TOUCHING:
            is_fixed = other in body_of(subject) and body_of(subject)[other] is body
            if is_fixed or _between(gap.carrier, shaped[other], subject) <= TOUCHING:
                return 0.0
    return width


def _hangs_from(link: str, ancestor: str, subject: Subject) -> bool:
    parent_joint = tree(subject).parent_joint
    for _ in range(_MOST_NEIGHBOURS):
        if link == ancestor or link not in parent_joint:
            break
        link = str(parent_joint[link].parent)
    return link == ancestor


def _between(one: LinkGeometry, other: LinkGeometry, subject: Subject) -> float:
    """0 where it is not known."""
    views = [
        (a.bounds, seen_from(a.link.name, b.link.name, b.bounds, subject))
        for a, b in ((one, other), (other, one))
    ]
    return max((own.gap(seen) for own, seen in views if seen), default=0.0)
