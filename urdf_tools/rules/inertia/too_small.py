from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.inertia.influence import is_lost_in_body
from urdf_tools.analysis.inertia.shape_fit import InertiaFit, doubted_fits, power_of_ten, swaps
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.robot import Vector
from urdf_tools.rules import examples as ex
from urdf_tools.rules.inertia._fit import advice_for, blame, matters
from urdf_tools.rules.inertia._tensor import is_lent_inertia
from urdf_tools.rules.physical import VISUAL_BOX
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number

_DUMMY_KG = 0.001


@rule(
    "inertia-too-small",
    "warning",
    cause=None,
    bad=ex.link(ex.tag("inertial", ex.MASS, ex.inertia(2.17e-5, 1.67e-5, 8.3e-6)), VISUAL_BOX),
    good=ex.link(ex.INERTIAL, VISUAL_BOX),
)
def check(subject: Subject, *, most_shortfall: float = 60) -> Iterator[Fault]:
    """An inertia is far too small for that mass in that shape.

    It is less than the solid shape's by a factor of over `most_shortfall`, or by exactly a power of
    ten. The link then spins at the smallest torque, and the simulation jitters. A point mass that
    is fixed to a link with inertia gets only advice, and so does a small part of a larger rigid
    body.
    """
    for fit in doubted_fits(subject):
        is_short = any(5 * a < b for a, b in zip(fit.written, fit.boxed, strict=True))
        if not is_short or fit.mass.link.name in swaps(subject) or _is_too_large(fit):
            continue
        expected = [moments for _, moments in fit.against_solids()]
        shortfall, axis = min((_shortfall(fit, moments) for moments in expected), default=(0.0, 0))
        if shortfall > most_shortfall or any(
            _has_smaller_exponent(fit, moments) for moments in expected
        ):
            kilograms, (least, _, most) = fit.mass.kilograms, fit.tensor.moments
            is_dummy = kilograms <= _DUMMY_KG and is_lost_in_body(kilograms, fit.mass.link, subject)
            yield blame(
                fit.mass,
                fit.tensor,
                f"its inertia of {number(kilograms * fit.written[axis])} about {'xyz'[axis]} is"
                f" {number(shortfall, 3)} times too small for {number(kilograms)} kg in that"
                " shape",
                advice_for(fit),
                not is_dummy
                and matters(fit.tensor, subject)
                and not (least == most and is_lent_inertia(fit.tensor, subject)),
                shortfall,
            )


def _is_too_large(fit: InertiaFit) -> bool:
    return any(a > 2 * b for a, b in zip(fit.written, fit.most, strict=True))


def _shortfall(fit: InertiaFit, expected: Vector) -> tuple[float, int]:
    return max((expected[axis] / fit.written[axis], axis) for axis in range(3))


def _has_smaller_exponent(fit: InertiaFit, expected: Vector) -> bool:
    """Whether every moment has the solid's digits, and one has a smaller exponent."""
    powers = [power_of_ten(a / b) for a, b in zip(fit.written, expected, strict=True)]
    return None not in powers and any(power and power < 0 for power in powers)
