from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from urdf_tools.analysis.extensions.moveit import is_on, moveit_setup, number_of
from urdf_tools.analysis.extensions.ranges import allowed, in_words, is_outside
from urdf_tools.analysis.extensions.srdf import (
    planned_joints,
)
from urdf_tools.analysis.mobile.drives import is_simulated
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.moveit import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import names

if TYPE_CHECKING:
    from urdf_tools.load.yaml import Node

_ANOTHER_UNIT = 10


@rule(
    "moveit-limit-beyond",
    "warning",
    cause=None,
    bad=demo.limits("has_velocity_limits: true", "max_velocity: 90.0", *demo.ACCELERATION),
    good=demo.limits(*demo.VELOCITY, *demo.ACCELERATION),
)
def check(subject: Subject, *, slack: float = 0.01) -> Iterator[Fault]:
    """joint_limits.yaml allows a joint more than the URDF does.

    MoveIt takes the file's value, and plans motions that the simulator or the hardware cannot
    follow. `slack` is the fraction of the range that is allowed for rounding. Outside Gazebo, a
    velocity is only advice, since that file is there to override it, unless it looks like degrees:
    over 10, and ten times the URDF's.
    """
    setup, planned = moveit_setup(subject), planned_joints(subject)
    for table in setup.limits if setup.is_used else ():
        for quantity in ("position", "velocity"):
            beyond = [
                (planned[name], node, bounds)
                for name, own in table.items()
                if name in planned and (bounds := allowed(planned[name], quantity))
                if quantity == "position" or is_on(own, quantity)
                for node in _ends(own, quantity)
                if is_outside(number_of(node) or 0, bounds, slack)
            ]
            for joint, node, bounds in beyond[:1]:
                others = dict.fromkeys(j.name for j, _, _ in beyond if j is not joint)
                is_override = quantity == "velocity" and not is_simulated(subject)
                is_override &= (number_of(node) or 0) < _ANOTHER_UNIT * max(bounds[1], 1)
                yield Fault(
                    f"MoveIt lets joint '{joint.name}' reach a {quantity} of {node.text}, beyond"
                    f" the URDF's limits of {in_words(bounds, joint, quantity)}",
                    "check which of the two is the joint's real limit, and write it in both files"
                    + (f"; the same for {names(others)}" if others else ""),
                    node.location,
                    joint=joint.name,
                    severity="info" if is_override else None,
                )


def _ends(limits: Node, quantity: str) -> list[Node]:
    keys = ("min_position", "max_position") if quantity == "position" else ("max_velocity",)
    return [limits.entries[key] for key in keys if number_of(limits.get(key)) is not None]
