from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.inertia.influence import is_small_part
from urdf_tools.analysis.inertia.tensors import Validity
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.masses import BadTensor
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.inertia._tensor import bad_tensor, having, is_lent_inertia
from urdf_tools.rules.rule import rule
from urdf_tools.wording import numbers


@rule(
    "inertia-singular",
    "warning",
    cause=BadTensor,
    bad=ex.inertial(ex.MASS, ex.inertia(0.02, 0.02, 0)),
    good=ex.inertial(ex.MASS, ex.inertia(0.02, 0.02, 0.0001)),
)
def check(subject: Subject) -> Iterator[Fault]:
    """An inertia tensor is zero about one axis.

    That is an ideal rod. Any torque about that axis gives it infinite acceleration. On a small
    part of a larger rigid body it is only advice.
    """
    for tensor in having(subject, Validity.SINGULAR):
        is_lent = not tensor.link.mass and is_lent_inertia(tensor, subject)
        yield bad_tensor(
            tensor,
            f"its inertia is 0 about one axis: principal moments 0 {numbers(tensor.moments[1:])}",
            "give the rod its radius: mass x radius^2 / 2 about that axis",
            "info" if is_lent or is_small_part(tensor.link, subject) else None,
        )
