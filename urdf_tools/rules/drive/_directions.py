"""Whether a drive's commands move its base the way that they say."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.mechanics.twins import right_name
from urdf_tools.analysis.mobile.base import WheeledBase
from urdf_tools.analysis.mobile.drives import BaseDrive, Slot
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault, Severity
from urdf_tools.geometry.rotations import dot, unit
from urdf_tools.model.edits import SetAttribute, unsafe
from urdf_tools.model.robot import ZERO, Joint
from urdf_tools.rules.physical import rounded
from urdf_tools.wording import names, number

if TYPE_CHECKING:
    from urdf_tools.analysis.mobile.wheels import Wheel

_ROUGHLY = 0.9  # the cosine of 26 degrees


def direction_faults(subject: Subject, base: WheeledBase, drive: BaseDrive) -> Iterator[Fault]:
    pairs = list(zip(drive.wheels, base.wheels, strict=True))
    if base.kind == "omni":
        yield from _omni(base, drive)
        return
    if fault := _facing(subject, drive, pairs):
        yield fault
        return
    yield from _misaligned(subject, drive, base.wheels)
    yield from _places(drive, pairs, base.middle[0])
    if backwards := [w.joint for s, w in pairs if w.sign * _sense(drive, s) < 0]:
        symptom = "drives backwards"
        if len(backwards) < len(pairs):
            symptom = "spins, since its wheels turn opposite ways,"
        yield reversed_axes(
            backwards, f"with {drive.label} the robot {symptom} when told to go forward"
        )
    yield from _steering(subject, base, drive)


def reversed_axes(joints: Sequence[Joint], consequence: str) -> Fault:
    flipped = [
        SetAttribute(axis, "xyz", " ".join(number(-value, 9) for value in joint.axis or ZERO))
        for joint in joints
        if (axis := joint.element.find("axis"))
    ]
    is_whole = len(flipped) == len(joints)
    wanted: dict[str, list[str]] = {}
    for joint, edit in zip(joints, flipped, strict=False):
        wanted.setdefault(f'<axis xyz="{edit.value}"/>', []).append(joint.name)
    advice = ", and ".join(
        f"{axis} for {names(named)}" if joints[1:] else axis for axis, named in wanted.items()
    )
    subject = "its axis is"
    if len(joints) > 1:
        subject = f"the axes of {names(joint.name for joint in joints)} are"
    return Fault(
        f"{subject} reversed, so {consequence}",
        f"write {advice}" if is_whole else "reverse the <axis>",
        joints[0].element.find("axis") or joints[0].element,
        "xyz",
        fix=unsafe(*flipped) if is_whole else None,
    )


def _sense(drive: BaseDrive, slot: Slot) -> int:
    """A negative radius or multiplier is a way to reverse a wheel."""
    radius = drive.dimensions.get("radius")
    side = "left" if slot.side > 0 else "right"
    is_negated = any(w.text[0] == "-" for w in drive.read(f"{side}_wheel_radius_multiplier"))
    return -1 if is_negated != bool(radius and radius.length < 0) else 1


def _facing(subject: Subject, drive: BaseDrive, pairs: list[tuple[Slot, Wheel]]) -> Fault | None:
    """The wheels agree with each other on a front that is not the frame's +x."""
    left = unit([sum(slot.side * wheel.centre[i] for slot, wheel in pairs) for i in range(3)])
    if sum(slot.side for slot, _ in pairs) or left is None or left[1] > _ROUGHLY:
        return None
    alignments = [dot(left, wheel.axis) for _, wheel in pairs]
    if min(alignments if left[1] < -_ROUGHLY else map(abs, alignments)) < _ROUGHLY:
        return None
    root, first = tree(subject).root, pairs[0][1].joint
    if abs(left[2]) > _ROUGHLY:
        message = f"its wheels lie one above the other in '{root}', so the robot lies on its side"
        advice = f"rotate the robot in '{root}' so that x points forward, y left and z up"
    else:
        yaw = math.atan2(-left[0], left[1])
        front = "-x" if left[1] < -_ROUGHLY else "+y" if yaw > 0 else "-y"
        message = (
            f"the robot's front is along {front} of '{root}', but {drive.label} assumes +x, so"
            " odometry does not follow the robot"
        )
        advice = (
            f'add a new root link, joined by a fixed joint with rpy="0 0 {number(-yaw, 5)}",'
            " and make that link odometry's child frame"
        )
        if max(alignments) < 0:
            advice += "; also reverse each wheel's <axis>, or it drives backwards"
    return Fault(message, advice, first.element)


def _misaligned(subject: Subject, drive: BaseDrive, wheels: list[Wheel]) -> Iterator[Fault]:
    from urdf_tools.analysis.mechanics.kinematics import start_poses

    for wheel in (wheel for wheel in wheels if not wheel.sign and not wheel.steering):
        joint, axis = wheel.joint, wheel.joint.element.find("axis")
        left = start_poses(subject)[str(joint.child)][1, :3].tolist()
        yield Fault(
            f"it turns about {rounded(wheel.axis)} in '{tree(subject).root}', not about y, so"
            f" {drive.label} cannot drive the robot forward",
            f'write <axis xyz="{rounded(tuple(round(value, 2) for value in left))}"/>',
            axis or joint.element,
            caused_by=(joint.element, "axis"),
        )


def _places(drive: BaseDrive, pairs: list[tuple[Slot, Wheel]], middle: float) -> Iterator[Fault]:
    separation = drive.dimensions.get("separation")
    left = -1 if separation and separation.length < 0 else 1
    if crossed := [(s, w) for s, w in pairs if s.side * w.side * left < 0]:
        slot, wheel = next(((s, w) for s, w in crossed if s.side > 0), crossed[0])
        said, real = ("left", "right") if slot.side > 0 else ("right", "left")
        message = (
            f"{drive.label} uses '{slot.joint}' as a {said} wheel, but it is on the {real}"
            f" (y = {number(round(wheel.centre[1], 4))}), so the robot turns the wrong way"
        )
        # Up to Kinetic, ROS 1's plugin exchanged the sides by itself.
        is_legacy = drive.read("leftJoint") and "false" not in (
            w.text for w in drive.read("legacyMode")
        )
        severity: Severity | None = "info" if is_legacy else None
        if slot.side > 0 and right_name(slot.joint) in [s.joint for s, _ in crossed]:
            advice = "left is +y: swap the places of the left and right wheels"
            yield Fault(
                message,
                advice,
                wheel.joint.origin.element or wheel.joint.element,
                severity=severity,
            )
        else:
            yield Fault(
                message,
                f"swap {names(s.joint for s, _ in crossed)}",
                slot.at,
                severity=severity,
            )
    elif ends := [s for s, w in pairs if s.end * (w.centre[0] - middle) < 0]:
        yield Fault(
            f"{drive.label} has front and rear mixed up in {names(s.joint for s in ends)}, so the"
            " robot does not go sideways as commanded",
            "swap the front and rear joints: the front is +x",
            ends[0].at,
        )


def _steering(subject: Subject, base: WheeledBase, drive: BaseDrive) -> Iterator[Fault]:
    from urdf_tools.analysis.mechanics.kinematics import start_poses
    from urdf_tools.analysis.mobile.wheels import axis_of

    poses, wheels = start_poses(subject), base.wheels + base.idlers
    fixed = [wheel.centre[0] for wheel in wheels if not wheel.steering]
    # A steering axle behind the fixed one must turn the other way, and some drives can be told so.
    front = [j for j in base.steering if fixed and poses[str(j.child)][0, 3] > max(fixed)]
    if downward := [joint for joint in front if axis_of(joint, subject)[2] < -_ROUGHLY]:
        yield reversed_axes(downward, f"with {drive.label} a left turn steers to the right")
    if len(front) == len(drive.steering) == 2:
        first, second = (poses[str(joint.child)][1, 3] for joint in front)
        if (first - second) * drive.steering[0].side < 0:
            yield Fault(
                f"{drive.label} has its left and right steering joints swapped, so the outer"
                " wheel steers more than the inner one",
                f"swap {names(joint.name for joint in front)}",
                drive.steering[0].at,
            )


def _omni(base: WheeledBase, drive: BaseDrive) -> Iterator[Fault]:
    if "offset" not in drive.dimensions:
        return
    (x, y), backwards = base.middle, []
    for index, (slot, wheel) in enumerate(zip(drive.wheels, base.wheels, strict=True)):
        said = drive.dimensions["offset"].length + math.tau * index / len(base.wheels)
        real = math.atan2(wheel.centre[1] - y, wheel.centre[0] - x)
        if math.cos(said - real) < _ROUGHLY:
            yield Fault(
                f"{drive.label} expects '{slot.joint}' at {number(round(said % math.tau, 3))} rad"
                f" from +x, but it is at {number(round(real % math.tau, 3))}, so the robot drives"
                " in the wrong direction",
                "list the wheels anticlockwise, and make wheel_offset the angle of the first",
                slot.at,
            )
            return
        if dot(wheel.heading, (math.sin(said), -math.cos(said))) < -_ROUGHLY:
            backwards.append(wheel.joint)
    if backwards:
        yield reversed_axes(backwards, f"with {drive.label} the robot does not drive as commanded")
