"""Each wheel's place, size and sense, in the root's frame at the start pose. Imports numpy."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from urdf_tools.analysis.extensions.gazebo import extensions
from urdf_tools.analysis.mechanics.bodies import body_of
from urdf_tools.analysis.mechanics.kinematics import start_poses
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.shapes.solids import Solid, solids_of
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.units.misplacement import misshapen_links
from urdf_tools.frozen import frozen
from urdf_tools.geometry.bounds import union
from urdf_tools.geometry.rotations import dot, unit
from urdf_tools.geometry.transforms import place, rotate
from urdf_tools.model.control import number_in
from urdf_tools.model.element import Element
from urdf_tools.model.robot import ZERO, Joint, Role, Vector

ALIGNED = 0.95  # the cosine of 18 degrees, which leaves room for camber and toe
_ROUND = 0.1  # how far a wheel's middle may be from its axis, as a fraction of the radius
_FLAT = 0.6  # a shape that is this much lower than it is wide and long lies on its side
_FEWEST_ROLLERS = 4


class Rollers(NamedTuple):
    """`slant` is y / x of the direction in which the wheel grips the floor, rounded.

    That is 0 on an omni wheel, and -1 at the front left of a mecanum base.
    """

    slant: int
    at: Element


@frozen(eq=False)
class Wheel:
    """`radius` is None unless its shapes are known, and round about its axis."""

    joint: Joint
    centre: Vector
    axis: Vector
    radius: float | None
    steering: Joint | None
    rollers: Rollers | None
    side: int = 0  # 1 left of the base's middle, -1 right of it

    @property
    def sign(self) -> int:
        """1 if a positive speed rolls it along +x, -1 if along -x, 0 if it points elsewhere."""
        return round(self.axis[1]) if abs(self.axis[1]) > ALIGNED else 0

    @property
    def heading(self) -> tuple[float, float]:
        """Where a positive speed rolls it."""
        return self.axis[1], -self.axis[0]


def wheel_of(joint: Joint, subject: Subject) -> Wheel | None:
    pose, axis = start_poses(subject).get(str(joint.child)), axis_of(joint, subject)
    if pose is None or axis == ZERO:
        return None
    links = tree(subject).subtree(str(joint.child))
    collides = any(subject.robot.link_named[name].collisions for name in links)
    parts = placed_solids(links, "collision" if collides else "visual", subject)
    centre, radius = pose[:3, 3], None
    if parts:
        box = union([solid.bounds for _, solid in parts])
        middle = centre + dot((box.centre - centre).tolist(), axis) * np.array(axis)
        across = float(np.hypot(*axis[:2]))
        is_upright = across > ALIGNED and box.extents[2] > _FLAT * min(box.extents[:2])
        if is_upright and math.dist(middle, box.centre) < _ROUND * box.extents[2] / 2:
            radius = float(middle[2] - box.low[2])
        centre = middle
    x, y, z = centre.tolist()
    return Wheel(
        joint, (x, y, z), axis, radius, _steering(joint, subject), _rollers(links, subject)
    )


def axis_of(joint: Joint, subject: Subject) -> Vector:
    """Of unit length, or zero if it is unknown."""
    pose = start_poses(subject).get(str(joint.child))
    if pose is None:
        return ZERO
    return unit(rotate(pose, unit(joint.axis) or ZERO).tolist()) or ZERO


def placed_solids(
    links: Iterable[str], role: Role, subject: Subject
) -> list[tuple[str, Solid]] | None:
    """Each with its link. None if one is unusable, or is already blamed for its size."""
    found = []
    for name in links:
        link, pose = subject.robot.link_named[name], start_poses(subject).get(name)
        own = solids_of(link.collisions if role == "collision" else link.visuals, subject)
        if own is None or pose is None or name in misshapen_links(subject):
            return None
        for solid in own:
            if not solid.has_sure_axes:
                return None
            x, y, z = map(tuple, rotate(pose, solid.axes).tolist())
            offset = tuple(place(pose, np.array(solid.offset)).tolist())
            found.append((name, replace(solid, axes=(x, y, z), offset=offset)))
    return found


def _steering(joint: Joint, subject: Subject) -> Joint | None:
    above = body_of(subject)[str(joint.parent)].joint
    if above is None or above.type not in ("revolute", "continuous"):
        return None
    return above if abs(axis_of(above, subject)[2]) > ALIGNED else None


def _rollers(links: list[str], subject: Subject) -> Rollers | None:
    poses, joints = start_poses(subject), (tree(subject).parent_joint[name] for name in links[1:])
    free = [joint for joint in joints if joint.has_position and joint.child in poses]
    if len(free) < _FEWEST_ROLLERS:
        return _friction_direction(links, subject)
    lowest = min(free, key=lambda joint: poses[str(joint.child)][2, 3])
    x, y, _ = axis_of(lowest, subject)
    along = axis_of(tree(subject).parent_joint[links[0]], subject)
    is_square = abs(x * along[0] + y * along[1]) < math.sin(math.radians(20))
    return Rollers(0 if is_square else 1 if x * y > 0 else -1, lowest.element)


def _friction_direction(links: list[str], subject: Subject) -> Rollers | None:
    """Gazebo imitates rollers by friction along one direction that is fixed to the chassis."""
    written = [e for block, name in extensions(subject) if name in links for e in block.walk()]
    tags = {element.tag: element for element in written}
    if (element := tags.get("fdir1")) is None:
        return None
    frame = next((v for k, v in element.attrib.items() if k.endswith("expressed_in")), "")
    along, across = number_in(tags.get("mu") or tags.get("mu1")), number_in(tags.get("mu2"))
    try:
        direction = np.array(element.text.split(), dtype=float).reshape(3)
    except ValueError:
        return None
    if frame in links or frame not in start_poses(subject) or along == across:
        return None
    x, y, _ = (
        unit(rotate(start_poses(subject)[frame], unit(direction.tolist()) or ZERO).tolist()) or ZERO
    )
    grips = 1 if (1 if along is None else along) > (1 if across is None else across) else -1
    return Rollers(grips * round(2 * x * y), element)
