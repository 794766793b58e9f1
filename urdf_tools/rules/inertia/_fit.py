"""Shared by the rules that compare a tensor with its link's shape."""

from __future__ import annotations

import math

from urdf_tools.analysis.inertia.influence import (
    has_influence,
    is_only_shown,
    is_prop,
    never_rotates,
)
from urdf_tools.analysis.inertia.masses import Mass
from urdf_tools.analysis.inertia.shape_fit import InertiaFit, power_of_ten
from urdf_tools.analysis.inertia.tensors import Tensor
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.wording import number

_TYPOS = {
    -9: "it looks converted from g mm^2 twice",
    -6: "it looks converted from kg mm^2 twice",
    3: "it looks like g m^2: divide by 1000",
    4: "it looks like kg cm^2: divide by 1e4",
    6: "it looks like kg mm^2: divide by 1e6",
    7: "it looks like g cm^2: divide by 1e7",
    9: "it looks like g mm^2: divide by 1e9",
}


def blame(
    mass: Mass, tensor: Tensor, message: str, advice: str, is_felt: bool, size: float | None = None
) -> Fault:
    """It merges into a placeholder's finding, or into one that blames the mass."""
    return Fault(
        message,
        advice,
        tensor.element,
        severity=None if is_felt else "info",
        caused_by=(mass.link.element, "tensor") if is_typed(tensor) else mass.key,
        size=size,
    )


def is_typed(tensor: Tensor) -> bool:
    """The same power of ten about every axis."""
    least, _, most = tensor.moments
    return least == most and math.log10(most).is_integer()


def matters(tensor: Tensor, subject: Subject) -> bool:
    """A placeholder is enough where nothing turns by it; a computed tensor must be right."""
    is_guessed = tensor.moments[0] == tensor.moments[2]
    is_enough = is_guessed and (never_rotates(tensor.link, subject) or is_only_shown(subject))
    is_enough |= is_guessed and is_prop(subject)
    return not is_enough and has_influence(tensor, subject)


def has_wrong_exponent(fit: InertiaFit) -> bool:
    """Whether every moment has a solid's digits, and one has another exponent."""
    for _, expected in fit.against_solids():
        powers = [power_of_ten(a / b) for a, b in zip(fit.written, expected, strict=True)]
        if None not in powers and any(powers):
            return True
    return False


def advice_for(fit: InertiaFit) -> str:
    """The unit that would explain the whole tensor, and what its shape would give."""
    solids = fit.against_solids()
    expected = solids[0][1] if solids else fit.boxed
    ratios = sorted(a / b for a, b in zip(fit.written, expected, strict=True))
    typo = _TYPOS.get(round(math.log10(ratios[1]))) if ratios[2] < 20 * ratios[0] else None
    what = (
        "box"
        if not solids
        else "convex hull (the mesh is open)"
        if solids[0][0].is_hull
        else "shape"
    )
    xx, yy, zz = (number(fit.mass.kilograms * moment, 3) for moment in expected)
    solid = (
        f'at this mass its solid {what} has ixx="{xx}" iyy="{yy}" izz="{zz}" in the link\'s axes'
    )
    doubt = "check the exponents, the mass, and that the shape shows the whole link"
    return f"{typo or doubt}; {solid}"
