from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.mechanics.twins import twin_joints
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.units.misplacement import misplaced_links
from urdf_tools.finding import Fault
from urdf_tools.model.robot import Joint
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import hinge
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import number

_SAME = 0.02  # of the range
_CLEAR_MISS = 0.15  # a smaller difference is only advice


def _example(right: str) -> Example:
    limit = '<limit {} effort="20" velocity="3"/>'
    return ex.robot(
        hinge("left_hip", "base", "left_leg", "0 0.2 0", limit.format('lower="-0.5" upper="2"')),
        hinge("right_hip", "base", "right_leg", "0 -0.2 0", limit.format(right)),
        hidden=ex.links_xml("base", "left_leg", "right_leg"),
    )


@rule(
    "limit-twins",
    "warning",
    cause=None,
    bad=_example('lower="-0.5" upper="2"'),
    good=_example('lower="-2" upper="0.5"'),
)
def check(subject: Subject, *, most_ratio: float = 1.3) -> Iterator[Fault]:
    """The limits of a left joint and its right twin do not mirror each other.

    Their ranges differ, or one was copied where its axis needs it reversed, or their efforts or
    velocities differ by more than `most_ratio`. Twins are paired by name. Two copies of one arm
    pass.
    """
    joints = subject.robot.joint_named
    for left, right in ((joints[a], joints[b]) for a, b in twin_joints(subject).items()):
        if left.type == right.type and left.has_position and not (left.mimic or right.mimic):
            fault = _ranges(left, right, subject) or _ratings(left, right, most_ratio)
            yield from [fault] if fault else []


def _ranges(left: Joint, right: Joint, subject: Subject) -> Fault | None:
    if not (left.bounds and right.bounds and right.limit):
        return None
    (a, b), (c, d) = left.bounds, right.bounds
    spans = sorted((b - a, d - c))
    # Reversed and empty ranges, and degrees or millimetres on one side, have their own rules.
    if spans[0] <= 0 or spans[1] > 20 * spans[0]:
        return None
    # The twin's range, copied and mirrored. Angles that are a whole turn apart are the same.
    images = {1: (a, b), -1: (-b, -a)}
    for sign, (low, high) in images.items() if left.type == "revolute" else ():
        turns = (c + d - low - high) / 2 / math.tau
        shift = math.tau * round(turns) if math.isfinite(turns) else 0.0
        images[sign] = low + shift, high + shift
    misses = {sign: max(abs(low - c), abs(high - d)) for sign, (low, high) in images.items()}
    if max(misses.values()) <= _SAME * spans[1]:
        return None
    sense = _sense(left, right, subject)
    miss = (misses[sense] if sense else min(misses.values())) / spans[1]
    if miss <= _SAME or (misses[1] == 0 and _is_one_part(left, right, subject)):
        return None
    lower, upper = images[sense or min(misses, key=misses.__getitem__)]
    return Fault(
        f"its range of {number(c)} to {number(d)} does not mirror that of its twin '{left.name}',"
        f" {number(a)} to {number(b)}",
        f'if the twin is right, write lower="{number(lower, 9)}" upper="{number(upper, 9)}"',
        right.limit.element,
        "lower",
        severity=None if miss > _CLEAR_MISS else "info",
        caused_by=(right.element, "range"),
    )


def _ratings(left: Joint, right: Joint, most_ratio: float) -> Fault | None:
    for name in ("effort", "velocity"):
        (least, weak), (most, strong) = sorted(
            ((getattr(j.limit, name, None) or 0.0, j) for j in (left, right)), key=lambda p: p[0]
        )
        if least > 0 and most > most_ratio * least and weak.limit and strong.limit:
            return Fault(
                f"its {name} is {number(least)}, but that of its twin '{strong.name}' is"
                f" {number(most)}",
                f"if they have the same drive, write one {name} for both; the other is at"
                f" {strong.limit.element.place()}",
                weak.limit.element,
                name,
                caused_by=(weak.element, name),
            )
    return None


def _sense(left: Joint, right: Joint, subject: Subject) -> int:
    """1 where equal positions are mirror images, -1 where opposite ones are, 0 if unknown."""
    from urdf_tools.analysis.mechanics.mirroring import mirror_sense

    return 0 if misplaced_links(subject) else mirror_sense(left, right, subject)


def _is_one_part(left: Joint, right: Joint, subject: Subject) -> bool:
    """Whether both sides carry the same bought part, such as a gripper or a whole arm."""
    links = (subject.robot.link_named[str(joint.child)] for joint in (left, right))
    ours, theirs = ([s.geometry[1:] for s in link.shapes if s.geometry] for link in links)
    is_same_mesh = ours == theirs and all(kind == "mesh" for kind, _, _ in ours)
    is_same_place = left.parent != right.parent and left.origin[1:] == right.origin[1:]
    return (is_same_mesh and is_same_place) or _are_copies(left, right, subject)


def _are_copies(left: Joint, right: Joint, subject: Subject) -> bool:
    """Whether they are in two chains of three joints or more that are alike, and not mirrored."""
    pairs = twin_joints(subject)
    first, second = left, right
    parent_joint = tree(subject).parent_joint
    for _ in range(20):
        above = parent_joint.get(str(first.parent)), parent_joint.get(str(second.parent))
        if not (above[0] and above[1]) or pairs.get(above[0].name) != above[1].name:
            break
        first, second = above[0], above[1]
    joints = subject.robot.joint_named
    below = [parent_joint[name] for name in tree(subject).subtree(str(first.child))[1:]]
    chain = [(j, joints[pairs[j.name]]) for j in below if j.has_position and j.name in pairs]
    alike = (
        a.origin[1:] == b.origin[1:] and (a.axis, a.bounds) == (b.axis, b.bounds) for a, b in chain
    )
    return len(chain) >= 2 and all(alike)
