from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.inertia.influence import adds_little
from urdf_tools.analysis.inertia.masses import masses
from urdf_tools.analysis.inertia.tensors import Validity
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.geometry.tensors import box_moments
from urdf_tools.model.robot import Shape
from urdf_tools.rules import examples as ex
from urdf_tools.rules.inertia._fit import matters
from urdf_tools.rules.inertia._tensor import fault, having
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number

_NEAR = 3  # times, about every axis
_SHAPE = ex.tag("collision", ex.BOX)
_ROUND = frozenset(float(f"1e{exponent}") for exponent in range(-9, 4))
_HUGE_RADIUS = 1.0  # metres, of the ball that has this mass and inertia
_FELT_MOMENT = 0.01  # kg m^2


@rule(
    "inertia-placeholder",
    "warning",
    cause=None,
    bad=ex.link(ex.tag("inertial", ex.MASS, ex.inertia(1, 1, 1)), _SHAPE),
    good=ex.link(ex.INERTIAL, _SHAPE),
)
def check(subject: Subject, *, least_kg: float = 0.02) -> Iterator[Fault]:
    """An inertia tensor is a placeholder, such as the identity.

    The same power of ten about all three axes was typed, not computed. It passes where the link's
    own shape gives about that value, and gets only advice on a link that is tiny, has no shape,
    never rotates, or is a small part of a larger rigid body or slides on one; and in a robot that
    the launch files only show. So does one that is near what a solid of the link's size would have,
    and one of a jointless prop that no launch file describes.
    """
    for tensor in having(subject, Validity.VALID):
        xx, xy, xz, yy, yz, zz = tensor.entries
        mass = tensor.link.mass
        if not (xx == yy == zz and xx in _ROUND) or xy or xz or yz or not mass or mass < 0:
            continue
        if any(_gives(shape, xx / mass) for shape in tensor.link.shapes):
            continue
        radius = math.sqrt(2.5 * xx / mass)
        is_felt = tensor.link.shapes and (
            mass >= least_kg or (radius > _HUGE_RADIUS and xx >= _FELT_MOMENT)
        )
        is_felt = is_felt and not _is_near(tensor.link.name, xx / mass, subject)
        is_felt = is_felt and not adds_little(tensor, subject)
        found = fault(
            tensor,
            f"its inertia of {number(xx)} about every axis is a placeholder; at {number(mass)} kg"
            f" that is a solid ball {number(2 * radius, 2)} m across",
            "compute the tensor from its shape",
            None if is_felt and matters(tensor, subject) else "info",
        )
        yield found


def _is_near(link: str, per_kilogram: float, subject: Subject) -> bool:
    mass = masses(subject).get(link)
    moments = box_moments(mass.bounds.extents) if mass and mass.bounds else ()
    return bool(moments) and all(m / _NEAR <= per_kilogram <= m * _NEAR for m in moments)


def _gives(shape: Shape, per_kilogram: float) -> bool:
    """Whether a solid primitive has about that inertia about every axis."""
    if not shape.geometry or not shape.geometry.size or shape.geometry.kind == "mesh":
        return False
    squares = [size * size for size in shape.geometry.size]
    if shape.geometry.kind == "box":
        moments = [(sum(squares) - square) / 12 for square in squares]
    elif shape.geometry.kind == "sphere":
        moments = [0.4 * squares[0]]
    else:
        moments = [squares[0] / 2, squares[0] / 4 + squares[1] / 12]
    return all(per_kilogram / 2 <= moment <= per_kilogram * 2 for moment in moments)
