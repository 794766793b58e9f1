from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.joints import BoundsOnContinuous
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number

_NEARLY_A_TURN = 6.2  # radians


@rule(
    "limit-on-continuous",
    "info",
    cause=BoundsOnContinuous,
    bad=ex.joint(ex.AXIS, ex.LIMIT, kind="continuous"),
    good=ex.limit('effort="20" velocity="3"', "continuous"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A continuous joint has position limits.

    They are ignored. It is a warning when they span less than a full turn, since the joint was
    then most likely meant to be revolute, unless it mimics a joint that bounds it. Drake enforces
    them, so 0 to 0 locks the joint there.
    """
    for joint in subject.robot.joints:
        limit = joint.limit
        if not limit or joint.is_bounded or (limit.lower is None and limit.upper is None):
            continue
        lower, upper = limit.lower or 0.0, limit.upper or 0.0
        if joint.type == "continuous" or lower > upper:
            yield Fault(
                f"it is {joint.type}, so its limits {number(lower)} to {number(upper)} are ignored",
                'remove lower and upper if it turns freely; if it has stops, write type="revolute"',
                limit.element,
                severity="warning"
                if joint.has_position and not joint.mimic and 0 < upper - lower < _NEARLY_A_TURN
                else None,
                cause=BoundsOnContinuous(is_reversed=lower > upper),
            )
