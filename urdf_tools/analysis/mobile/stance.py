"""How a wheeled base comes to rest on a flat floor, taken as one rigid body. Imports numpy."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from urdf_tools.analysis.inertia.masses import LEAST_KG, MOST_KG
from urdf_tools.analysis.mechanics.bodies import body_of
from urdf_tools.analysis.mechanics.kinematics import start_poses
from urdf_tools.analysis.mechanics.mounting import is_mounted
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.mobile.base import WheeledBase, is_endless, wheeled_base
from urdf_tools.analysis.mobile.wheels import placed_solids
from urdf_tools.analysis.shapes.solids import Solid
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.frozen import frozen
from urdf_tools.geometry.transforms import Floats, is_usable, place

_TOUCHING = 0.001  # metres: a simulator's contacts are about this soft
_BALANCED = 0.002  # metres: a centre of mass this near the axle may fall to either side
_FAR = 1e3  # metres
_MOST_PIVOTS = 100
_LEVEL_SINE = 0.1  # of the slope of a cylinder that lies on its side


class FloorPart(NamedTuple):
    """A collision shape. `gap` is to the floor at rest, and `load` its share of the weight.

    `height` is that of its lowest point above the driven wheels' lowest, with the base level.
    """

    link: str
    solid: Solid
    point: Floats
    gap: float
    height: float
    load: float

    @property
    def touches(self) -> bool:
        return self.gap <= _TOUCHING


@frozen(eq=False)
class Stance:
    """In the root's frame. At rest the floor is z = plane . (x, y, 1); None if the robot falls.

    `floor` is the height of the driven wheels' lowest point. `is_rigid` is false where a joint, as
    of a suspension or a leg, can lift what touches the floor.
    """

    floor: float
    centre_of_mass: Floats
    plane: Floats | None
    parts: list[FloorPart]
    is_rigid: bool

    @property
    def contacts(self) -> list[FloorPart]:
        return [part for part in self.parts if part.touches]

    @property
    def tilt(self) -> float:
        """Radians."""
        return _tilt(self.plane)


@computed
def stance(subject: Subject) -> Stance | None:
    """None with no wheeled base, or if a collision shape, a driven wheel's or a mass is unknown."""
    base = wheeled_base(subject)
    if base is None or is_mounted(subject) or not all(wheel.radius for wheel in base.wheels):
        return None
    solids = placed_solids(tree(subject).order, "collision", subject)
    centre = _centre_of_mass(subject)
    colliding = {link for link, _ in solids or ()}
    if not solids or centre is None:
        return None
    if not all(colliding & {*tree(subject).subtree(str(w.joint.child))} for w in base.wheels):
        return None
    floor = min(wheel.centre[2] - (wheel.radius or 0) for wheel in base.wheels)
    clouds = [_low_points(link, solid, subject) for link, solid in solids]
    points = np.concatenate(clouds)
    nudges = ((0, 0), (_BALANCED, 0), (-_BALANCED, 0), (0, _BALANCED), (0, -_BALANCED))
    rests = (_rest(points, centre[:2] + nudge) for nudge in nudges)
    plane, loads = min(rests, key=lambda rest: round(_tilt(rest[0]), 6))
    parts, start = [], 0
    for (link, solid), cloud in zip(solids, clouds, strict=True):
        level = np.array([0, 0, points[:, 2].min()]) if plane is None else plane
        gaps = cloud[:, 2] - cloud[:, :2] @ level[:2] - level[2]
        load, height = loads[start : start + len(cloud)].sum(), cloud[:, 2].min() - floor
        point, start = cloud[gaps.argmin()], start + len(cloud)
        parts.append(FloorPart(link, solid, point, float(gaps.min()), float(height), float(load)))
    low = {part.link for part in parts if part.touches} | {str(w.joint.child) for w in base.wheels}
    return Stance(floor, centre, plane, parts, not any(_can_lift(k, base, subject) for k in low))


def _centre_of_mass(subject: Subject) -> Floats | None:
    total, moment = 0.0, np.zeros(3)
    for name, pose in start_poses(subject).items():
        if inertial := subject.robot.link_named[name].inertial:
            if inertial.mass is None or not is_usable(inertial.origin.xyz):
                return None
            if LEAST_KG <= inertial.mass < MOST_KG:
                total += inertial.mass
                moment += inertial.mass * place(pose, np.array(inertial.origin.xyz))
    return moment / total if total else None


def _low_points(link: str, solid: Solid, subject: Subject) -> Floats:
    """Those that may touch the floor. What rolls does so straight below its axis."""
    kind, (x, y, _), low = solid.geometry.kind, solid.bounds.centre, solid.bounds.low[2]
    joint = body_of(subject)[link].joint
    is_level = kind in ("cylinder", "capsule") and abs(solid.axes[2][2]) < _LEVEL_SINE
    if kind == "sphere" or (joint and is_endless(joint)):
        return np.array([[x, y, low]])
    if is_level:
        half = np.array([*solid.axes[2][:2], 0]) * solid.size[1] / 2
        middle = np.array([x, y, low])
        return np.array([middle + half, middle - half])
    return solid.vertices()


def _rest(points: Floats, centre: Floats) -> tuple[Floats | None, Floats]:
    """The face of the points' hull that lies below `centre`, and each point's share of the load.

    This is the simplex method. It starts from three points far out and far up, and a robot that
    still leans on one of those at the end has fallen.
    """
    props = _FAR * np.array([[1, 0, _FAR], [-1, 1, _FAR], [-1, -1, _FAR]])
    every = np.concatenate([props, points - (*centre, 0)])
    rows = np.column_stack([every[:, :2], np.ones(len(every))])
    basis, loads = [0, 1, 2], np.zeros(len(every))
    for _ in range(_MOST_PIVOTS):
        inverse = np.linalg.pinv(rows[basis])
        plane, shares = inverse @ every[basis, 2], inverse[2]
        gaps = every[:, 2] - rows @ plane
        lowest = int(gaps.argmin())
        if gaps[lowest] > -1e-6:
            break
        step = rows[lowest] @ inverse
        ratios = np.where(step > 1e-12, shares / np.maximum(step, 1e-12), np.inf)
        basis[int(ratios.argmin())] = lowest
    if min(basis) < len(props):
        return None, loads[len(props) :]
    loads[basis] = shares
    return plane - (0, 0, plane[:2] @ centre), loads[len(props) :]


def _tilt(plane: Floats | None) -> float:
    return math.pi / 2 if plane is None else math.atan(math.hypot(*plane[:2]))


def _can_lift(link: str, base: WheeledBase, subject: Subject) -> bool:
    shape = tree(subject)
    steering = {wheel.steering.name for wheel in base.wheels + base.idlers if wheel.steering}
    steering |= {wheel.joint.name for wheel in base.wheels}
    joints = (shape.parent_joint[name] for name in shape.lineage(link)[:-1])
    return any(j.type != "fixed" and not is_endless(j) and j.name not in steering for j in joints)
