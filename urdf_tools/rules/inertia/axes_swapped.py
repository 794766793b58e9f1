from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.inertia.shape_fit import doubted_fits, swaps
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.edits import SetAttribute, unsafe
from urdf_tools.model.element import Element
from urdf_tools.model.xacro_syntax import COMPUTED
from urdf_tools.rules import examples as ex
from urdf_tools.rules.inertia._fit import blame
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number, numbers, series

_ROD = ex.tag("visual", '<geometry><cylinder radius="0.03" length="0.4"/></geometry>')


@rule(
    "inertia-axes-swapped",
    "warning",
    cause=None,
    bad=ex.link(ex.tag("inertial", ex.MASS, ex.inertia(0.0009, 0.0271, 0.0271)), _ROD),
    good=ex.link(ex.tag("inertial", ex.MASS, ex.inertia(0.0271, 0.0271, 0.0009)), _ROD),
)
def check(subject: Subject, *, least_kg: float = 0.03) -> Iterator[Fault]:
    """An inertia fits its link's shape, but about the wrong axes.

    Usually the shape was rotated by its origin and the inertial was not, as with a wheel. On a
    link under `least_kg` that is fixed to another, it is only advice.
    """
    for fit in doubted_fits(subject):
        if swap := swaps(subject).get(fit.mass.link.name):
            written = [fit.mass.kilograms * moment for moment in fit.written]
            corrected = dict(
                zip(("ixx", "iyy", "izz"), (number(written[i], 6) for i in swap.order), strict=True)
            )
            moved = series([axis for i, axis in enumerate("xyz") if swap.order[i] != i])
            is_rotated = any(fit.mass.inertial.origin.rpy or ())
            fault = blame(
                fit.mass,
                fit.tensor,
                f"its inertia, {numbers(written, 3)} about the link's x y z, fits its shape only"
                f" with the axes {moved} swapped",
                _advice(fit.tensor.element, corrected, is_rotated),
                is_felt=fit.mass.kilograms >= min(least_kg, fit.mass.body.mass or 0),
            )
            if not is_rotated and not any(fit.tensor.entries[i] for i in (1, 2, 4)):
                fault.fix = unsafe(
                    *(SetAttribute(fit.tensor.element, *e) for e in corrected.items())
                )
            yield fault


def _advice(inertia: Element, corrected: dict[str, str], is_rotated: bool) -> str:
    values = " ".join(f'{name}="{value}"' for name, value in corrected.items())
    values += " and no rpy in the inertial's origin" * is_rotated
    if not any(COMPUTED.search(inertia.written(name) or "") for name in corrected):
        return f"write {values}"
    # Numbers in a macro would be wrong for its other calls.
    return (
        "if its shape is rotated, give the <inertial> the same rpy; else check which size goes"
        f" with which axis. This link needs {values}"
    )
