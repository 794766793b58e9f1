"""The wheeled base of a robot, with or without a plugin or controller that names its wheels."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.mobile.drives import BaseDrive, drives
from urdf_tools.analysis.mobile.stock_drives import Kind
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.analysis.units.misplacement import misplaced_links
from urdf_tools.frozen import frozen
from urdf_tools.geometry.averages import mean
from urdf_tools.model.robot import Joint

if TYPE_CHECKING:
    from urdf_tools.analysis.mobile.wheels import Wheel

_ENDLESS = 100.0  # radians: CAD exporters give a wheel such limits
_SAME_PLACE = 0.005  # metres


@frozen(eq=False)
class WheeledBase:
    """In the root's frame. `wheels` are the driven ones, in the order of the drive's slots.

    With no `drive`, all wheels but casters count as driven. `idlers` are the others.
    `pivots` are where the joints that the drive steers are, unless those carry a driven wheel.
    """

    kind: Kind
    wheels: list[Wheel]
    idlers: list[Wheel]
    steering: list[Joint]
    drive: BaseDrive | None
    pivots: tuple[tuple[float, float], ...] = ()

    @property
    def middle(self) -> tuple[float, float]:
        """Of the driven wheels."""
        return mean(w.centre[0] for w in self.wheels), mean(w.centre[1] for w in self.wheels)

    def measured(self) -> dict[str, float]:
        """The dimensions that a drive should be given, as far as the model shows them."""
        found, (x, y) = {}, self.middle
        if radii := [wheel.radius for wheel in self.wheels if wheel.radius]:
            found["radius"] = mean(radii)
        a, b, _ = self.wheels[0].axis
        across = [a * (w.centre[0] - x) + b * (w.centre[1] - y) for w in self.wheels]
        along = [b * w.centre[0] - a * w.centre[1] for w in self.wheels + self.idlers]
        found["separation"] = 2 * mean(map(abs, across))
        found["wheelbase"] = max(along) - min(along)
        if self.pivots:  # other wheels may be a trailer's
            found["wheelbase"] = abs(mean(b * (px - x) - a * (py - y) for px, py in self.pivots))
        found["reach"] = (found["separation"] + found["wheelbase"]) / 2
        if self.kind == "omni":
            found["reach"] = mean(math.dist(w.centre[:2], (x, y)) for w in self.wheels)
        return {name: length for name, length in found.items() if length > 0}


@computed
def wheeled_base(subject: Subject) -> WheeledBase | None:
    """As its first drive sees it. Costs nothing on a robot that has no wheels."""
    if driven := driven_bases(subject):
        return driven[0]
    wheels = _rolling(subject, [])
    if len(wheels) < 2:
        return None
    steering = list({w.steering.name: w.steering for w in wheels if w.steering}.values())
    kind = _kind(wheels)
    return WheeledBase(kind, _sided(wheels), [], steering, None) if kind else None


@computed
def driven_bases(subject: Subject) -> list[WheeledBase]:
    """One for each drive whose wheels the robot has."""
    found, joints = [], subject.robot.joint_named
    for drive in drives(subject):
        named = [joints[slot.joint] for slot in drive.wheels if slot.joint in joints]
        if not (drive.kind and named) or not all(joint.has_position for joint in named):
            continue
        every = {wheel.joint.name: wheel for wheel in _rolling(subject, named)}
        if all(slot.joint in every for slot in drive.wheels):
            wheels = [every[slot.joint] for slot in drive.wheels]
            idlers = [wheel for wheel in every.values() if wheel not in wheels]
            steering = [joints[slot.joint] for slot in drive.steering if slot.joint in joints]
            kind = "skid" if drive.kind == "differential" and len(wheels) > 2 else drive.kind
            pivots = () if any(wheel.steering for wheel in wheels) else _pivots(steering, subject)
            found.append(WheeledBase(kind, _sided(wheels), idlers, steering, drive, pivots))
    return found


def _pivots(steering: list[Joint], subject: Subject) -> tuple[tuple[float, float], ...]:
    from urdf_tools.analysis.mobile.wheels import wheel_of

    knuckles = (wheel_of(joint, subject) for joint in steering)
    return tuple(knuckle.centre[:2] for knuckle in knuckles if knuckle)


def is_endless(joint: Joint) -> bool:
    lower, upper = joint.bounds or (0.0, 0.0)
    return joint.type == "continuous" or (joint.type == "revolute" and upper - lower > _ENDLESS)


def _rolling(subject: Subject, named: list[Joint]) -> list[Wheel]:
    if not (named or any(map(is_endless, subject.robot.joints))):
        return []
    if not tree(subject).is_sound or misplaced_links(subject):
        return []
    from urdf_tools.analysis.mobile.wheels import wheel_of
    from urdf_tools.analysis.simulation.ground import wheels

    joints = {joint.name: joint for joint in (*named, *wheels(subject))}
    rollers = {link for j in joints.values() for link in tree(subject).subtree(str(j.child))[1:]}
    found = [wheel_of(j, subject) for j in joints.values() if j.child not in rollers or j in named]
    return [w for w in found if w and (w.joint in named or not _is_caster(w))]


def _is_caster(wheel: Wheel) -> bool:
    """It swivels freely, and trails behind the swivel's axis."""
    swivel = wheel.steering
    if swivel is None or not is_endless(swivel):
        return False
    trail = math.hypot(*(wheel.joint.origin.xyz or (0, 0))[:2])
    return trail > _SAME_PLACE and not has_word(swivel.name, ("steer", "steering"))


def _kind(wheels: list[Wheel]) -> Kind | None:
    """None for wheels that make no base, such as those of a conveyor."""
    from urdf_tools.analysis.mobile.wheels import ALIGNED

    if any(wheel.steering for wheel in wheels):
        return "ackermann"
    a, b, _ = wheels[0].axis
    if any(abs(a * w.axis[0] + b * w.axis[1]) < ALIGNED for w in wheels):
        return "omni" if len(wheels) > 2 else None
    across = [a * w.centre[0] + b * w.centre[1] for w in wheels]
    if max(across) - min(across) < _SAME_PLACE:
        return None
    if len(wheels) == 2:
        return "differential"
    is_named = has_word(f"{wheels[0].joint.name} {wheels[0].joint.child}", ("mecanum",))
    return "mecanum" if is_named or any(w.rollers and w.rollers.slant for w in wheels) else "skid"


def _sided(wheels: list[Wheel]) -> list[Wheel]:
    middle = mean(wheel.centre[1] for wheel in wheels)
    offsets = (wheel.centre[1] - middle for wheel in wheels)
    sides = ((y > _SAME_PLACE) - (y < -_SAME_PLACE) for y in offsets)
    return [replace(wheel, side=side) for wheel, side in zip(wheels, sides, strict=True)]
