from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.mechanics.twins import twin_joints
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.robot import ZERO, Joint, Vector
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import hinge, rounded
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import number

_SAME_METRES = 0.001


def _example(right: str) -> Example:
    return ex.robot(
        hinge("left_hip", "base", "left_leg", "0.1 0.2 0"),
        hinge("right_hip", "base", "right_leg", right),
        hidden=ex.links_xml("base", "left_leg", "right_leg"),
    )


@rule(
    "joint-twins", "warning", cause=None, bad=_example("0.01 -0.2 0"), good=_example("0.1 -0.2 0")
)
def check(subject: Subject, *, least_metres: float = 0.01) -> Iterator[Fault]:
    """A left joint and its right twin do not mirror in origin or axis.

    A sign or a digit was changed on one side only, and the robot limps or drives in a curve. Twins
    are paired by name, and checked only where the rest of their limbs mirror in the root's x-z
    plane. Real robots are often not symmetric, so an origin gets a warning only where one sign or
    one decimal point explains a difference of `least_metres` or more.
    """
    if not twin_joints(subject):
        return
    from urdf_tools.analysis.mechanics.symmetry import mirrored_limbs

    blamed: set[str] = set()
    for pair in (pair for limb in mirrored_limbs(subject).values() for pair in limb):
        left, right = pair.left, pair.right
        if pair.mirrors or not left.has_position or right.child in blamed:
            continue
        if pair.miss and _mirror_on_their_parent(left, right):
            continue
        twin = f"if the twin at {left.element.place()} is right"
        if pair.miss >= least_metres or not pair.is_parallel:
            blamed.update(tree(subject).subtree(str(right.child)))
        if pair.miss:
            is_typo = _is_typo(right.origin.xyz or ZERO, pair.origin)
            yield Fault(
                f"its origin is {number(pair.miss, 2)} m from the mirror image of its twin"
                f" '{left.name}'",
                f'{twin}, write xyz="{rounded(pair.origin)}"'
                if is_typo
                else f"if the two sides are alike, compare it with {left.element.place()}",
                right.origin.element or right.element,
                "xyz",
                severity=None if is_typo and pair.miss >= least_metres else "info",
                caused_by="lifted" if right.type == "continuous" else None,
            )
        elif right.type != "continuous":  # wheels have their own rules
            yield Fault(
                f"its axis does not mirror that of its twin '{left.name}'",
                f"{twin}, this axis lies along {rounded(pair.axis)}; or else correct the rpy of"
                " the origin",
                right.element.find("axis") or right.element,
                caused_by=(right.element, "axis"),
            )


def _is_typo(written: Vector, mirrored: Vector) -> bool:
    """Only one coordinate differs, by its sign or its decimal point."""
    odd = [(a, b) for a, b in zip(written, mirrored, strict=True) if abs(a - b) > _SAME_METRES]
    return len(odd) == 1 and any(
        math.isclose(odd[0][0], factor * odd[0][1], rel_tol=0.01) for factor in (-1, 10, 0.1)
    )


def _mirror_on_their_parent(left: Joint, right: Joint) -> bool:
    """As the fingers of a hand that is turned, or is not in the robot's middle."""
    x, y, z = left.origin.xyz or ZERO
    return left.parent == right.parent and bool(y) and right.origin.xyz == (x, -y, z)
