"""How a link's collision shapes differ from its visuals, beyond what simplifying explains."""

from __future__ import annotations

import math
from typing import Literal, NamedTuple

from urdf_tools.analysis.shapes.link_geometry import LinkGeometry, is_marker
from urdf_tools.analysis.shapes.solids import Solid
from urdf_tools.analysis.shapes.specks import without_specks
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.units.lengths import length_by_inertia
from urdf_tools.analysis.units.misplacement import plausible_geometries
from urdf_tools.analysis.units.wrong_sizes import is_scaled_as_usual
from urdf_tools.geometry.bounds import Bounds, union
from urdf_tools.geometry.tensors import box_moments

Kind = Literal["rotated", "size", "offset"]
# A difference that is ignored; an offset that is only advice.
_LEAST_METRES, _MINOR_METRES = 0.005, 0.012
# The collision's longest side over the visual's.
_TINY_SHARE = 1 / 8  # too small to be the part that matters
_MARKER_SHARE = 0.2  # a contact point, not a shape
_SMALL_SHARE = 1 / 3  # may be meant, so only advice
_LARGER = 1.8  # more than padding, and just under a diameter written as a radius
_SURELY_LARGER = 2.5  # more than covering a neighbour explains
_MOST_TIMES = 3  # allowed where a mesh's axes are in doubt
# The visual is blamed only if the inertial fits it clearly worse.
_WORSE_FIT, _NO_MISFIT = 1.5, 1e-6
_ROUNDING = 0.03  # of a size written with two digits


class Mismatch(NamedTuple):
    """`blamed` is the visual where the link's inertial sides with the collision."""

    kind: Kind
    visual: Bounds
    collision: Bounds
    blamed: Solid
    is_sure: bool  # otherwise it may be meant


@computed
def mismatches(subject: Subject) -> dict[str, Mismatch]:
    """By link."""
    found = {}
    for name, shapes in plausible_geometries(subject).items():
        if shapes.visuals and shapes.collisions and not is_marker(shapes.visuals[0]):
            visual, collision = (
                union([s.bounds for s in g]) for g in (shapes.visuals, shapes.collisions)
            )
            if visual != collision and (verdict := _compare(shapes, visual, collision)):
                bulk = union([without_specks(solid).bounds for solid in shapes.visuals])
                if bulk != visual and not _compare(shapes, bulk, collision):
                    continue
                kind, is_sure = verdict
                is_visual = (
                    _misfit(shapes, kind, visual)
                    > _WORSE_FIT * _misfit(shapes, kind, collision) + _NO_MISFIT
                )
                # An inertial is often computed from the same wrong numbers as a box or cylinder.
                if kind == "size" and not any(solid.mesh for solid in shapes.collisions):
                    is_visual &= not all(is_scaled_as_usual(s, subject) for s in shapes.visuals)
                group, other = (
                    (shapes.visuals, collision) if is_visual else (shapes.collisions, visual)
                )
                found[name] = Mismatch(kind, visual, collision, _outermost(group, other), is_sure)
    return found


def _compare(shapes: LinkGeometry, visual: Bounds, collision: Bounds) -> tuple[Kind, bool] | None:
    """Authors let one link's collision cover its neighbour, or only the part that matters."""
    times = collision.longest / visual.longest if visual.longest else 1.0
    if all(map(is_marker, shapes.collisions)) and times < _MARKER_SHARE:
        return "size", False
    if not all(solid.has_sure_axes for solid in shapes.solids):
        return None if _TINY_SHARE < times < _MOST_TIMES else ("size", True)
    is_copy, is_alike = _is_copy(shapes), _has_same_sides(visual, collision)
    if is_alike and _is_rotated(visual, collision, is_copy):
        return "rotated", True
    if len(shapes.solids) == 2 and (is_doubled(collision, visual) or is_doubled(visual, collision)):
        return "size", True
    if _is_larger(collision, visual, is_copy) or (
        is_copy and _is_larger(visual, collision, is_copy)
    ):
        return "size", is_copy or times > _SURELY_LARGER
    if _sticks_out(collision, visual, is_copy):
        is_meant_alike = is_copy or is_alike or collision.gap(visual) > visual.longest / 2
        return "offset", is_meant_alike and math.dist(
            visual.centre, collision.centre
        ) > _MINOR_METRES
    if times < _SMALL_SHARE and any(solid.geometry.kind != "sphere" for solid in shapes.collisions):
        return "size", times < _TINY_SHARE
    return None


def _is_copy(shapes: LinkGeometry) -> bool:
    """One visual and one collision, of one kind or one file: they were meant to be the same."""
    first, *others = ((solid.geometry.kind, solid.mesh) for solid in shapes.solids)
    return others == [first]


def _has_same_sides(visual: Bounds, collision: Bounds) -> bool:
    """In any order, each within a quarter of itself or a twentieth of the longest."""
    in_order = zip(sorted(visual.extents), sorted(collision.extents), strict=True)
    return all(math.isclose(a, b, rel_tol=0.25, abs_tol=0.05 * visual.longest) for a, b in in_order)


def _is_rotated(visual: Bounds, collision: Bounds, is_copy: bool) -> bool:
    """One side is clearly longer and another clearly shorter. Less is enough for a copy."""
    least = 1.3 if is_copy else _LARGER
    return bool(
        _larger_sides(visual, collision, least, 0.2)
        and _larger_sides(collision, visual, least, 0.2)
    )


def _is_larger(large: Bounds, small: Bounds, is_copy: bool) -> bool:
    """In length, or in two sides beyond padding. For a copy, one side five times over counts."""
    if large.longest > _LARGER * small.longest + _LEAST_METRES:
        return True
    return _larger_sides(large, small, _LARGER, 0.05 if is_copy else 0.4) >= 2 or bool(
        _larger_sides(large, small, 5, 0.25) and is_copy
    )


def is_doubled(large: Bounds, small: Bounds) -> bool:
    """Exactly twice as large across, as a diameter in place of a radius makes it."""
    sides = list(zip(large.extents, small.extents, strict=True))
    doubled, same = (
        sum(math.isclose(a, n * b, rel_tol=_ROUNDING) for a, b in sides) for n in (2, 1)
    )
    return doubled >= 2 and doubled + same == 3


def _larger_sides(large: Bounds, small: Bounds, times: float, share: float) -> int:
    """How many sides are so many times longer, and longer by that share of the whole."""
    least = max(_LEAST_METRES, share * small.longest)
    sides = zip(large.extents, small.extents, strict=True)
    return sum(a > times * b and a - b > least for a, b in sides)


def _sticks_out(collision: Bounds, visual: Bounds, is_copy: bool) -> bool:
    """Whether much of the collision lies beyond one side of the visual, and not by padding."""
    # Shares of the collision's side and of the visual's length. A copy should fit more closely.
    share, least = (0.25, 0.08) if is_copy else (0.4, 0.15)
    for axis, side in enumerate(collision.extents):
        over, under = (
            collision.high[axis] - visual.high[axis],
            visual.low[axis] - collision.low[axis],
        )
        beyond = max(over, under) - max(0.0, min(over, under))
        if beyond > max(share * side, least * visual.longest, _LEAST_METRES):
            return True
    return False


def _misfit(shapes: LinkGeometry, kind: Kind, bounds: Bounds) -> float:
    """How badly the link's inertial fits these bounds; 0 where it does not tell."""
    inertial = shapes.link.inertial
    if not (inertial and inertial.origin.xyz and inertial.mass and inertial.tensor):
        return 0.0
    if kind == "offset":
        is_stated = inertial.origin.element is not None
        return math.dist(inertial.origin.xyz, bounds.centre) if is_stated else 0.0
    if not length_by_inertia(shapes.link) or any(inertial.origin.rpy or ()):
        return 0.0
    expected = box_moments(bounds.extents)
    written = (inertial.tensor[index] / inertial.mass for index in (0, 3, 5))
    return sum(abs(a - b) / (a + b) for a, b in zip(expected, written, strict=True) if a + b)


def _outermost(group: list[Solid], other: Bounds) -> Solid:
    return max(group, key=lambda solid: union([solid.bounds, other]).diagonal)
