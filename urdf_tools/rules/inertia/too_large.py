from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.inertia.influence import adds_little
from urdf_tools.analysis.inertia.masses import masses
from urdf_tools.analysis.inertia.shape_fit import InertiaFit, doubted_fits, swaps
from urdf_tools.analysis.inertia.tensors import Validity, tensors
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.units.lengths import longest_length
from urdf_tools.finding import Fault
from urdf_tools.model.robot import ZERO
from urdf_tools.rules import examples as ex
from urdf_tools.rules.inertia._fit import advice_for, blame, has_wrong_exponent, is_typed, matters
from urdf_tools.rules.physical import VISUAL_BOX, sides
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number

# A shape often leaves out a motor, and builders raise an inertia to stabilise a simulation.
_PADDING = 8
_GROSS_EXCESS = 300  # from here on it matters on a light part too


@rule(
    "inertia-too-large",
    "warning",
    cause=None,
    bad=ex.link(ex.tag("inertial", ex.MASS, ex.inertia(21700, 16700, 8300)), VISUAL_BOX),
    good=ex.link(ex.INERTIAL, VISUAL_BOX),
)
def check(subject: Subject, *, margin: float = 1.2, least_kg: float = 0.02) -> Iterator[Fault]:
    """An inertia is larger than that mass could have inside that shape.

    Even all the mass in the corners of the link's bounding box would give less. It is
    in g mm^2 or kg mm^2, has a wrong exponent, or was taken about the link's origin and not its
    centre of mass. It is only advice up to ten times that, unless one of those mistakes explains
    it; under `least_kg`; and on a small part of a larger rigid body. Without a shape, the inertia
    is compared with the size of the whole robot.
    """
    for fit in doubted_fits(subject):
        excess, axis = max(
            (a / b, i) for i, (a, b) in enumerate(zip(fit.written, fit.most, strict=True))
        )
        kilograms = fit.mass.kilograms
        if excess > margin and fit.mass.bounds and fit.mass.link.name not in swaps(subject):
            is_slight = kilograms < least_kg and (excess < _GROSS_EXCESS or is_typed(fit.tensor))
            is_guessed = all(m > 0 and round(math.log10(m), 6) % 1 == 0 for m in fit.tensor.moments)
            is_slight = is_slight or (is_guessed and adds_little(fit.tensor, subject))
            is_clear = (
                excess > _PADDING * margin or has_wrong_exponent(fit) or _is_about_origin(fit)
            )
            yield blame(
                fit.mass,
                fit.tensor,
                f"its inertia of {number(kilograms * fit.written[axis])} about {'xyz'[axis]} is"
                f" {number(excess, 3)} times the most that {number(kilograms)} kg can have within"
                f" {sides(fit.mass.bounds)}",
                advice_for(fit),
                not is_slight and is_clear and matters(fit.tensor, subject),
                excess,
            )
    yield from _beyond_the_robot(subject, least_kg)


def _is_about_origin(fit: InertiaFit) -> bool:
    """Whether it would fit without the parallel-axis terms of its centre of mass."""
    squares = [value * value for value in fit.mass.inertial.origin.xyz or ZERO]
    moments = zip(fit.written, squares, fit.most, strict=True)
    return all(0 < written - (sum(squares) - own) <= most for written, own, most in moments)


def _beyond_the_robot(subject: Subject, least_kg: float) -> Iterator[Fault]:
    longest = longest_length(subject)
    for tensor in tensors(subject):
        mass = masses(subject).get(tensor.link.name)
        if not mass or mass.bounds or tensor.validity is not Validity.VALID or is_typed(tensor):
            continue
        radius = math.sqrt(tensor.moments[2] / mass.kilograms)
        if longest and radius > max(3.0, 5 * longest):
            yield blame(
                mass,
                tensor,
                f"its inertia of {number(tensor.moments[2])} would need its"
                f" {number(mass.kilograms)} kg to lie {number(radius, 2)} m from their centre,"
                " far beyond the robot",
                "write it in kg m^2: kg mm^2 / 1e6, g mm^2 / 1e9",
                mass.kilograms >= least_kg,
                (radius / longest) ** 2,
            )
