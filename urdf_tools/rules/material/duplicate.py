from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.shapes import DuplicateMaterial
from urdf_tools.finding import Fault
from urdf_tools.model.robot import Material
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule

_TEAL = ex.tag('material name="teal"', '<color rgba="0.1 0.6 0.7 1"/>')
_BASE = '<link name="base"/>'


@rule(
    "material-duplicate",
    "warning",
    cause=DuplicateMaterial,
    bad=ex.robot(_TEAL, _TEAL, hidden=_BASE),
    good=ex.robot(_TEAL, hidden=_BASE),
)
def check(subject: Subject) -> Iterator[Fault]:
    """Two of the robot's materials have the same name.

    The usual cause is a file of colours that is included twice, or a macro that defines one.
    """
    firsts: dict[str, Material] = {}
    for material in subject.robot.materials:
        element, name = material.element, material.name
        if name is not None and (first := firsts.setdefault(name, material)) is not material:
            yield Fault(
                f"material '{name}' is defined twice; the first is at {first.element.place()}",
                "keep one definition, outside any macro, in a file that is included only once",
                element,
                cause=DuplicateMaterial(
                    differs=(first.rgba, first.texture) != (material.rgba, material.texture)
                ),
            )
