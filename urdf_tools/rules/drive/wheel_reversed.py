from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.mechanics.actuation import commanded_joints
from urdf_tools.analysis.mechanics.mounting import legs
from urdf_tools.analysis.mobile.base import wheeled_base
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.drive import _examples as demo
from urdf_tools.rules.drive._directions import reversed_axes
from urdf_tools.rules.rule import Example, rule


def _example(axis: str) -> Example:
    return demo.cart(right=demo.axle("right", "0 -0.2 0", axis), plugin="")


@rule("drive-wheel-reversed", "info", cause=None, bad=_example("0 -1 0"), good=_example("0 1 0"))
def check(subject: Subject) -> Iterator[Fault]:
    """A positive speed rolls a wheel backwards, on a robot whose drive is not known.

    Every standard drive needs each wheel's axis to point left, along +y. A driver of your own may
    expect the two sides to mirror, so this is a warning only for one wheel that differs from the
    others on its side, unless other joints are commanded and it is not.
    """
    base = wheeled_base(subject)
    if base is None or base.drive or base.kind == "omni" or legs(subject):
        return
    if backwards := [wheel for wheel in base.wheels if wheel.sign < 0]:
        consequence = "a positive speed drives backwards, which no standard drive expects"
        fault = reversed_axes([wheel.joint for wheel in backwards], consequence)
        is_odd = len(backwards) == 1 and len(base.wheels) > 3
        commanded = commanded_joints(subject)
        is_idler = commanded and backwards[0].joint.name not in commanded
        fault.severity = "warning" if is_odd and not is_idler else None
        yield fault
