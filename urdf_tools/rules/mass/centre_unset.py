from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.inertia.influence import is_small_part
from urdf_tools.analysis.inertia.masses import Mass, masses
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.geometry.mass_properties import MassProperties
from urdf_tools.model.robot import ZERO
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import placed, rounded
from urdf_tools.rules.rule import rule

_INERTIA = ex.MASS, ex.inertia()
_SHAPE = placed("visual", "0 0 0.15", ex.BOX)
_ALIKE = 0.02


@rule(
    "mass-centre-unset",
    "warning",
    cause=None,
    bad=ex.link(ex.tag("inertial", *_INERTIA), _SHAPE),
    good=ex.link(placed("inertial", "0 0 0.15", *_INERTIA), _SHAPE),
)
def check(subject: Subject, *, least_share: float = 0.25) -> Iterator[Fault]:
    """An inertia was computed for the link's shape, but was not moved with it.

    The tensor is the solid shape's about its own centre, and the shape has an `<origin>`, but the
    inertial has none, or one of zeros. The mass then sits at the joint, where gravity gives no
    torque. The shape must be off by `least_share` of its length. On a small part of a larger rigid
    body it is only advice.
    """
    for mass in masses(subject).values():
        origin = mass.inertial.origin
        if origin.xyz != ZERO or origin.rpy != ZERO or not (mass.bounds and mass.groups):
            continue
        is_off = math.hypot(*mass.bounds.centre) >= least_share * mass.bounds.longest
        if not is_off or any(solid.mesh for group in mass.groups for solid in group):
            continue
        solids = mass.uniform_solids()
        if solids and all(_is_inertia_of(mass, solid) for solid in solids):
            centre = rounded(solids[0].centre)
            yield Fault(
                f"its inertia is that of its shape, whose centre is at {centre}, but its centre of"
                " mass is left at 0 0 0",
                f'write <origin xyz="{centre}"/> in the <inertial>',
                origin.element or mass.inertial.element,
                "xyz",
                severity="info" if is_small_part(mass.link, subject) else None,
                caused_by=(mass.inertial.element, "centre"),
            )


def _is_inertia_of(mass: Mass, solid: MassProperties) -> bool:
    tensor = mass.inertial.tensor
    return tensor is not None and all(
        math.isclose(tensor[i], mass.kilograms * solid.unit_inertia[i], rel_tol=_ALIKE)
        for i in (0, 3, 5)
    )
