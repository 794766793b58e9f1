from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.units.angle_text import angle_text
from urdf_tools.finding import Fault
from urdf_tools.model.edits import SetAttribute, unsafe
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number

_FREELY = 14.0
_MOST_DEGREES = 720
_PI_ERROR = 6e-4  # relative; 3.14 is off by 5e-4
_MOST_MISS = 0.02  # half turns; past this, any number is near some multiple of pi


@rule(
    "limit-degrees",
    "warning",
    cause=None,
    bad=ex.limit('lower="-90" upper="90" effort="20" velocity="3"'),
    good=ex.limit('lower="-1.5708" upper="1.5708" effort="20" velocity="3"'),
)
def check(subject: Subject, *, least_radians: float = 10.0) -> Iterator[Fault]:
    """A revolute joint's limits look like degrees.

    URDF angles are radians. Wrists that really make several turns pass, since their limits are
    whole degrees written in radians; so do huge numbers that stand for "no limit". About 10 may
    mean either, and gets advice unless another joint is clearly in degrees. Where only one limit
    looks like degrees, it may be a typo, and no value is offered.
    """
    reaches = [
        (joint, max(map(abs, joint.bounds)))
        for joint in subject.robot.joints
        if joint.type == "revolute" and joint.bounds and any(joint.bounds)
    ]
    # A robot whose joints all reach 10 or so most likely means them to turn freely.
    if len(reaches) > 1 and all(math.tau < reach < _FREELY for _, reach in reaches):
        return
    has_degrees = any(_FREELY <= r <= _MOST_DEGREES and not _is_converted(r) for _, r in reaches)
    for joint, reach in reaches:
        if not joint.limit or not joint.bounds:
            continue
        if (
            not least_radians <= reach <= _MOST_DEGREES
            or not _is_round(reach)
            or _is_converted(reach)
        ):
            continue
        element, key = joint.limit.element, (joint.element, "range")
        near, far = sorted(joint.bounds, key=abs)
        if not _is_round(abs(near)) and abs(near) < math.tau:
            if joint.bounds[0] < joint.bounds[1]:  # otherwise limit-reversed says it
                name = "lower" if far == joint.bounds[0] else "upper"
                yield Fault(
                    f"its {name} limit {number(far)} is {number(reach / math.tau, 3)} turns, but"
                    f" the other, {number(near)}, looks like radians",
                    f"check the {name} limit: it may be in degrees, or have lost its decimal point",
                    element,
                    name,
                    key=key,
                )
            continue
        pairs = zip(("lower", "upper"), joint.bounds, strict=True)
        radians = {name: angle_text(value, element, subject) for name, value in pairs}
        edits = (SetAttribute(element, name, value) for name, value in radians.items())
        yield Fault(
            f"its limits {number(joint.bounds[0])} to {number(joint.bounds[1])} look like degrees;"
            f" as radians they reach {number(reach / math.tau, 3)} turns",
            ("write " if has_degrees else "if they are degrees, write ")
            + " ".join(f'{name}="{value}"' for name, value in radians.items()),
            element,
            "lower",
            severity=None if has_degrees else "info",
            fix=unsafe(*edits) if has_degrees else None,
            key=key,
        )


def _is_round(value: float) -> bool:
    """Past four turns any number is suspect; below, only one that a person would type."""
    return value > 4 * math.tau or math.isclose(value * 2, round(value * 2))


def _is_converted(radians: float) -> bool:
    turns = radians / math.pi
    return radians != round(radians) and abs(turns - round(turns)) < _PI_ERROR * turns < _MOST_MISS
