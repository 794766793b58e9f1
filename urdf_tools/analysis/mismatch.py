"""How a link's collision shapes differ from its visuals, beyond what simplifying explains."""

from __future__ import annotations

import math
from typing import Literal, NamedTuple

from urdf_tools.analysis.bounds import Bounds, union
from urdf_tools.analysis.forms import Form, is_marker
from urdf_tools.analysis.lengths import length_by_inertia
from urdf_tools.analysis.mass_properties import moments_of
from urdf_tools.analysis.misplacement import sound_forms
from urdf_tools.analysis.solids import Solid
from urdf_tools.analysis.subject import Subject, computed

Kind = Literal["turned", "size", "offset", "partial"]
_LEAST_METRES = 0.005


class Mismatch(NamedTuple):
    """`blamed` is the visual where the link's inertial sides with the collision."""

    kind: Kind
    visual: Bounds
    collision: Bounds
    blamed: Solid


@computed
def mismatches(subject: Subject) -> dict[str, Mismatch]:
    """By link."""
    found = {}
    for name, form in sound_forms(subject).items():
        if form.visuals and form.collisions and not is_marker(form.visuals[0]):
            seen, felt = (union([s.bounds for s in g]) for g in (form.visuals, form.collisions))
            if seen != felt and (kind := _compare(form, seen, felt)):
                is_visual = _misfit(form, kind, seen) > 1.5 * _misfit(form, kind, felt) + 1e-6
                group, other = (form.visuals, felt) if is_visual else (form.collisions, seen)
                found[name] = Mismatch(kind, seen, felt, _outermost(group, other))
    return found


def _compare(form: Form, seen: Bounds, felt: Bounds) -> Kind | None:
    if all(map(is_marker, form.collisions)) and seen.longest > 5 * felt.longest:
        return "partial"
    if not all(solid.has_sure_axes for solid in form.solids):
        return "size" if not 1 / 8 < felt.longest / seen.longest < 2.5 else None
    is_copy = _is_copy(form)
    if _is_turned(seen, felt, is_copy):
        return "turned"
    if _is_larger(felt, seen, is_copy) or (is_copy and _is_larger(seen, felt, is_copy)):
        return "size"
    if len(form.solids) == 2 and (is_doubled(felt, seen) or is_doubled(seen, felt)):
        return "size"
    if _sticks_out(felt, seen, is_copy):
        return "offset"
    if felt.longest < seen.longest / 3 and any(
        s.geometry.kind != "sphere" for s in form.collisions
    ):
        return "size" if felt.longest < seen.longest / 8 else "partial"
    return None


def _is_copy(form: Form) -> bool:
    """One visual and one collision, of one kind or one file: they were meant to be the same."""
    first, *others = ((solid.geometry.kind, solid.mesh) for solid in form.solids)
    return others == [first]


def _is_turned(seen: Bounds, felt: Bounds, is_copy: bool) -> bool:
    """The same three sides, in another order."""
    in_order = zip(sorted(seen.extents), sorted(felt.extents), strict=True)
    if not all(math.isclose(a, b, rel_tol=0.25, abs_tol=0.05 * seen.longest) for a, b in in_order):
        return False
    least = 1.3 if is_copy else 1.8
    return bool(_larger_sides(seen, felt, least, 0.2) and _larger_sides(felt, seen, least, 0.2))


def _is_larger(large: Bounds, small: Bounds, is_copy: bool) -> bool:
    if large.longest > 1.8 * small.longest + _LEAST_METRES:
        return True
    return _larger_sides(large, small, 1.8, 0.05 if is_copy else 0.4) >= 2 or bool(
        _larger_sides(large, small, 5, 0.25) and is_copy
    )


def is_doubled(large: Bounds, small: Bounds) -> bool:
    """Exactly twice as large across, as a diameter in place of a radius makes it."""
    sides = list(zip(large.extents, small.extents, strict=True))
    doubled, same = (sum(math.isclose(a, n * b, rel_tol=0.03) for a, b in sides) for n in (2, 1))
    return doubled >= 2 and doubled + same == 3


def _larger_sides(large: Bounds, small: Bounds, times: float, share: float) -> int:
    """How many sides are so many times longer, and longer by that share of the whole."""
    least = max(_LEAST_METRES, share * small.longest)
    sides = zip(large.extents, small.extents, strict=True)
    return sum(a > times * b and a - b > least for a, b in sides)


def _sticks_out(felt: Bounds, seen: Bounds, is_copy: bool) -> bool:
    """Whether much of the collision lies beyond one side of the visual, and not by padding."""
    share, least = (0.25, 0.08) if is_copy else (0.4, 0.15)
    for axis, side in enumerate(felt.extents):
        over, under = felt.high[axis] - seen.high[axis], seen.low[axis] - felt.low[axis]
        beyond = max(over, under) - max(0.0, min(over, under))
        if beyond > max(share * side, least * seen.longest, _LEAST_METRES):
            return True
    return False


def _misfit(form: Form, kind: Kind, bounds: Bounds) -> float:
    """How badly the link's inertial fits these bounds; 0 where it does not tell."""
    inertial = form.link.inertial
    if not (inertial and inertial.origin.xyz and inertial.mass and inertial.tensor):
        return 0.0
    if kind == "offset":
        return math.dist(inertial.origin.xyz, bounds.centre)
    if not length_by_inertia(form.link) or any(inertial.origin.rpy or ()):
        return 0.0
    expected = moments_of([side * side / 12 for side in bounds.extents])
    written = (inertial.tensor[index] / inertial.mass for index in (0, 3, 5))
    return sum(abs(a - b) / (a + b) for a, b in zip(expected, written, strict=True) if a + b)


def _outermost(group: list[Solid], other: Bounds) -> Solid:
    return max(group, key=lambda solid: union([solid.bounds, other]).diagonal)
