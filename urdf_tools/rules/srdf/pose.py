from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.extensions.moveit import planning_bounds
from urdf_tools.analysis.extensions.ranges import advice_for, in_words, is_outside
from urdf_tools.analysis.extensions.srdf import srdf
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.control import trimmed
from urdf_tools.model.numbers import read
from urdf_tools.model.robot import Joint
from urdf_tools.rules.rule import rule
from urdf_tools.rules.srdf import _examples as demo
from urdf_tools.wording import clipped, count, number

_VALUES = {"planar": 3, "floating": 7}
_UNSEEN_ANGLE = math.radians(1)
_UNSEEN_LENGTH = 0.002  # metres


@rule("srdf-pose", "warning", cause=None, bad=demo.pose(90), good=demo.pose(1.2))
def check(subject: Subject, *, slack: float = 0.0001) -> Iterator[Fault]:
    """A named pose puts a joint outside its limits, or does not give it a number.

    MoveIt moves such a goal to the limit, so the robot does not reach the pose. Within a degree or
    2 mm of the limit that is advice. `slack` is the fraction of the joint's range that is allowed
    for rounding.
    """
    found = srdf(subject)
    for state in found.findall("group_state") if found else ():
        for element in state.findall("joint"):
            joint = subject.robot.joint_named.get(trimmed(element))
            if (
                joint
                and joint.type != "fixed"
                and (flaw := _flaw(joint, trimmed(element, "value"), slack, subject))
            ):
                yield Fault(
                    f"the pose '{trimmed(state)}' gives joint '{joint.name}' {flaw[0]}",
                    flaw[1],
                    element,
                    "value",
                    joint=joint.name,
                    severity="info" if flaw[2] else None,
                    caused_by=(joint.element, "range"),
                )


def _flaw(joint: Joint, text: str, slack: float, subject: Subject) -> tuple[str, str, bool] | None:
    """What is wrong, the advice, and whether it is slight."""
    size = _VALUES.get(joint.type or "", 1)
    values = read(text, size).values
    if values is None:
        return f'the value "{clipped(text)}"', f"write {count(size, 'plain number')}", False
    bounds = planning_bounds(subject, joint)
    if bounds is None or not is_outside(values[0], bounds, slack):
        return None
    said = f"the value {number(values[0], 6)}, outside its limits of {in_words(bounds, joint)}"
    excess = max(bounds[0] - values[0], values[0] - bounds[1])
    unseen = _UNSEEN_LENGTH if joint.type == "prismatic" else _UNSEEN_ANGLE
    return said, advice_for(values[0], bounds, joint), excess <= unseen
