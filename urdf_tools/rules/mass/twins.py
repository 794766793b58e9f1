from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.inertia.influence import is_lost_in_body
from urdf_tools.analysis.inertia.masses import OSMIUM, Mass, densities, masses
from urdf_tools.analysis.mechanics.twins import twin_links
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.units.lengths import length_by_inertia
from urdf_tools.finding import Fault
from urdf_tools.geometry.averages import median
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import hinge, weighing
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import number

_LEAST_GAP_KG = 0.005


def _example(kilograms: float) -> Example:
    sides = ("left", "0 0.2 0"), ("right", "0 -0.2 0")
    joints = "".join(hinge(f"{side}_hip", "base", f"{side}_leg", xyz) for side, xyz in sides)
    legs = weighing("left_leg", 2), weighing("right_leg", kilograms)
    return ex.robot(*legs, hidden=weighing("base", 2) + joints)


@rule("mass-twins", "warning", cause=None, bad=_example(0.2), good=_example(2))
def check(subject: Subject, *, most_ratio: float = 1.3) -> Iterator[Fault]:
    """A left link and its right twin have different masses.

    One was changed and the other forgotten, and the robot leans or drives in a curve. Twins are
    paired by name, and pass if their shapes differ in size. A difference of over 5% gets advice,
    and one over `most_ratio` a warning, unless the link is welded into a far heavier body.
    """
    known = masses(subject)
    pairs = twin_links(subject).items()
    for left, right in ((known[a], known[b]) for a, b in pairs if a in known and b in known):
        ratio = max(left.kilograms, right.kilograms) / min(left.kilograms, right.kilograms)
        if ratio <= min(1.05, most_ratio) or not _look_alike(left, right):
            continue
        odd, other = (
            (left, right)
            if _misfit(left, subject) > _misfit(right, subject) + 0.1
            else (right, left)
        )
        gap = abs(left.kilograms - right.kilograms)
        is_felt = gap > _LEAST_GAP_KG and not is_lost_in_body(gap, odd.link, subject)
        is_clear = ratio > most_ratio and is_felt
        yield Fault(
            f"its mass is {number(odd.kilograms)} kg, but that of its twin '{other.link.name}' is"
            f" {number(other.kilograms)} kg",
            f"write one mass for both; the other is at {other.element.place()}",
            odd.element,
            "value",
            severity=None if is_clear else "info",
            key=odd.key if is_clear else None,
            caused_by=odd.key,
        )


def _look_alike(left: Mass, right: Mass) -> bool:
    if not (left.shapes and right.shapes):
        return bool(left.link.shapes) == bool(right.link.shapes)
    sides = zip(
        sorted(left.shapes.bounds.extents), sorted(right.shapes.bounds.extents), strict=True
    )
    return all(math.isclose(a, b, rel_tol=0.1) for a, b in sides)


def _misfit(mass: Mass, subject: Subject) -> float:
    """How badly the mass fits the link's own inertia and shape, or without those, the robot."""
    if densities(subject).get(mass.link.name, 0) > OSMIUM:
        return 1000
    if mass.bounds and (length := length_by_inertia(mass.link)):
        return 2 * abs(math.log(length / mass.bounds.longest))
    return abs(math.log(mass.kilograms / _usual(subject))) / 20


@computed
def _usual(subject: Subject) -> float:
    return median(mass.kilograms for mass in masses(subject).values())
