"""The masses and tensors that reach Gazebo, after urdfdom has read them."""

from __future__ import annotations

from typing import NamedTuple

from urdf_tools.analysis.conformance import conformance
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.model.element import Element
from urdf_tools.model.robot import Inertial
from urdf_tools.model.schema import TENSOR_ENTRIES


class Weight(NamedTuple):
    """An <inertial> as urdfdom leaves it, which is zero from its first fault on."""

    mass: float
    tensor: tuple[float, ...]


@computed
def _unreadable(subject: Subject) -> set[tuple[Element, str]]:
    return {(bad.element, bad.attribute) for bad in conformance(subject).bad_numbers}


def weight_of(inertial: Inertial, subject: Subject) -> Weight:
    bad, zeros = _unreadable(subject), (0.0,) * 6
    origin, mass, tensor = map(inertial.element.find, ("origin", "mass", "inertia"))
    if inertial.mass is None or {(origin, "xyz"), (origin, "rpy"), (mass, "value")} & bad:
        return Weight(0.0, zeros)
    is_read = not any((tensor, name) in bad for name in TENSOR_ENTRIES)
    return Weight(inertial.mass, inertial.tensor if inertial.tensor and is_read else zeros)
