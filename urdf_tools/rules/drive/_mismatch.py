"""Compares a drive plugin or controller with the wheels that the robot has."""

from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.mobile.base import WheeledBase, driven_bases, is_endless
from urdf_tools.analysis.mobile.drives import BaseDrive
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.drive._directions import direction_faults
from urdf_tools.wording import names, number


def mismatches(subject: Subject, tolerance: float, *, of_plugins: bool) -> Iterator[Fault]:
    for base in driven_bases(subject):
        drive = base.drive
        if drive is None or drive.is_plugin != of_plugins:
            continue
        if len({slot.joint for slot in drive.wheels}) < len(drive.wheels):
            yield from () if of_plugins else [_repeated(drive)]
            continue
        for fault in direction_faults(subject, base, drive):
            # A real driver may reverse a motor, or be wired to the other one.
            fault.severity = fault.severity if drive.is_simulated else "info"
            yield fault
        yield from _dimensions(base, drive, tolerance)
        yield from _bounded(base, drive)


def _repeated(drive: BaseDrive) -> Fault:
    joints = [slot.joint for slot in drive.wheels]
    slot = next(s for index, s in enumerate(drive.wheels) if s.joint in joints[:index])
    return Fault(f"{drive.label} names '{slot.joint}' twice", "name each wheel once", slot.at)


def _dimensions(base: WheeledBase, drive: BaseDrive, tolerance: float) -> Iterator[Fault]:
    measured = base.measured()
    is_parallel = base.kind == "omni" or len({abs(wheel.sign) for wheel in base.wheels}) == 1
    is_upright = all(abs(wheel.axis[2]) < math.hypot(*wheel.axis[:2]) for wheel in base.wheels)
    for meaning, stated in drive.dimensions.items() if is_parallel and is_upright else ():
        real, length = measured.get(meaning), abs(stated.length)
        if not real or not length or abs(length - real) <= tolerance * real:
            continue
        # Skidding wheels turn a robot less, which a wider separation makes up for.
        if meaning == "separation" and base.kind == "skid" and length > real:
            continue
        right = number(real * stated.factor)
        wheels = names((wheel.joint.name for wheel in base.wheels), 2)
        has = f"has the {stated.setting} {number(stated.value)} m"
        if stated.at is None:
            has = f"has no <{stated.setting}> and uses {number(stated.value)} m"
        advice = (
            f"write {right}" if stated.at else f"add <{stated.setting}>{right}</{stated.setting}>"
        )
        if not drive.is_simulated:
            advice = "measure the real robot, and correct whichever is wrong: the model, or this"
        yield Fault(
            f"{drive.label} {has}, but that of {wheels} is {right} m, so speed and odometry are"
            " off",
            advice,
            stated.at or drive.at,
            caused_by=None if stated.at else (drive.at, stated.setting),
        )


def _bounded(base: WheeledBase, drive: BaseDrive) -> Iterator[Fault]:
    for joint in (wheel.joint for wheel in base.wheels if not is_endless(wheel.joint)):
        if joint.bounds and joint.bounds[0] < joint.bounds[1]:
            yield Fault(
                f"{drive.label} drives it as a wheel, but it is {joint.type} and stops at"
                f" {number(joint.bounds[1])}",
                'write type="continuous", and remove lower and upper',
                joint.element,
                "type",
            )
