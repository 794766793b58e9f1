from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.inertia.influence import is_small_part, never_moves
from urdf_tools.analysis.inertia.masses import Mass, masses
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.shapes.relative_bounds import point_seen_from
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.units.lengths import longest_length
from urdf_tools.finding import Fault
from urdf_tools.geometry.bounds import Bounds
from urdf_tools.model.edits import SetAttribute, unsafe
from urdf_tools.model.robot import ZERO, Vector
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import VISUAL_BOX, placed, rounded
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number, numbers

_INERTIA = ex.MASS, ex.inertia()
_TOKEN_KG = 0.01


@rule(
    "mass-centre-outside",
    "warning",
    cause=None,
    bad=ex.link(placed("inertial", "0 0 0.5", *_INERTIA), VISUAL_BOX),
    good=ex.link(placed("inertial", "0 0 0.05", *_INERTIA), VISUAL_BOX),
)
def check(subject: Subject, *, margin_share: float = 0.2) -> Iterator[Fault]:
    """A link's centre of mass lies outside the link.

    CAD tools give it in millimetres, or in the assembly's frame; URDF needs the link's own frame.
    Parts that are not drawn may pull it a little way out, so within `margin_share` of the link's
    length it is only advice, unless one of those mistakes explains it. Without a shape, it is
    compared with the size of the whole robot. It is also only advice near a small part of a larger
    rigid body, or a base that never moves; and at any distance for a few grams on a heavy body, or
    a link that is fixed to `world`.
    """
    for mass in masses(subject).values():
        origin, xyz, _ = mass.inertial.origin
        bounds = mass.bounds or _robot_wide(subject)
        if xyz is None or bounds is None:
            continue
        distance = bounds.distance(xyz)
        if distance > max(0.005, min(0.05, margin_share) * bounds.longest):
            outside = (
                f"{number(distance, 2)} m outside its shape, which spans {rounded(bounds.low)} to"
                f" {rounded(bounds.high)}"
                if mass.bounds
                else "far beyond the robot"
            )
            advice, corrected = _advice(mass, xyz, bounds, subject)
            is_far = distance > max(0.01, margin_share * bounds.longest)
            is_sure = corrected or is_far
            is_unfelt = is_small_part(mass.link, subject) or never_moves(mass.link, subject)
            is_slight = (distance < bounds.longest and is_unfelt) or _moves_nothing(mass, subject)
            # A centre just outside may be real, and fit another frame by chance.
            corrected = corrected if is_far else None
            yield Fault(
                f"its centre of mass, {numbers(xyz)}, is {outside}",
                advice,
                origin or mass.inertial.element,
                "xyz",
                severity=None if is_sure and not is_slight else "info",
                fix=unsafe(SetAttribute(origin, "xyz", corrected))
                if origin and corrected
                else None,
                key=(mass.inertial.element, "centre") if is_sure else None,
                caused_by=(mass.link.element, "place"),
                size=distance,
            )


@computed
def _robot_wide(subject: Subject) -> Bounds | None:
    """Holds whatever a link of unknown shape can reach."""
    reach = max(3.0, 10 * longest_length(subject))
    return (
        Bounds((-reach, -reach, -reach), (reach, reach, reach)) if longest_length(subject) else None
    )


def _moves_nothing(mass: Mass, subject: Subject) -> bool:
    """The world holds it, or it is a gram that is written only so that a link has an inertial."""
    if mass.body.joint is None and tree(subject).root == "world":
        return True
    is_token = mass.kilograms <= _TOKEN_KG or not any(mass.inertial.origin.xyz or ZERO)
    return is_token and mass.kilograms <= 0.01 * (mass.body.mass or 0)


def _advice(mass: Mass, xyz: Vector, bounds: Bounds, subject: Subject) -> tuple[str, str | None]:
    """With the xyz to write, where one mistake explains it."""
    shape, name = tree(subject), mass.link.name
    guesses: list[tuple[str, Vector | None]] = []
    if math.hypot(*xyz) > 5 * bounds.diagonal or not mass.bounds:
        guesses.append(("in millimetres", (xyz[0] / 1000, xyz[1] / 1000, xyz[2] / 1000)))
    if mass.bounds and any(xyz) and (joint := shape.parent_joint.get(name)):
        for frame in dict.fromkeys((str(shape.root), str(joint.parent))):
            guesses.append(
                (f"in the frame of '{frame}'", point_seen_from(name, frame, xyz, subject))
            )
    for cause, point in guesses:
        if point and bounds.distance(point) == 0:
            return f'it looks to be {cause}: write xyz="{rounded(point)}"', rounded(point)
    if solids := mass.uniform_solids():
        body = "convex hull (the mesh is open)" if solids[0].is_hull else "shape"
        return (
            f"check which is wrong, this origin or the shape, which may show only a part of the"
            f' link; the centre of its {body} is at xyz="{rounded(solids[0].centre)}"'
        ), None
    return "write it in metres, in the link's own frame", None
