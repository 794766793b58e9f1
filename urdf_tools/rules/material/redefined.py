from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.shapes import RedefinedMaterial
from urdf_tools.finding import Fault
from urdf_tools.model.robot import Material
from urdf_tools.rules import examples as ex
from urdf_tools.rules.material._uses import in_reading_order, is_global
from urdf_tools.rules.rule import rule
from urdf_tools.wording import numbers

_SHADE = 0.2  # between two greys that differ by a tenth
_TEAL = ex.tag('material name="teal"', '<color rgba="0.1 0.6 0.7 1"/>')


def _painted(name: str) -> str:
    material = ex.tag(f'material name="{name}"', '<color rgba="0.9 0.1 0.1 1"/>')
    return ex.tag('link name="base"', ex.tag("visual", ex.BOX, material))


@rule(
    "material-redefined",
    "warning",
    cause=RedefinedMaterial,
    bad=ex.robot(_TEAL, _painted("teal")),
    good=ex.robot(_TEAL, _painted("red")),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A visual gives a new colour to a material name that is taken.

    Material names are global, and the first definition wins. Another shade of the same colour
    is only advice.
    """
    firsts: dict[str, Material] = {}
    reported = set()
    for material in in_reading_order(subject):
        name, rgba = material.name, material.rgba
        if not name or not (rgba or material.texture):
            continue
        first = firsts.setdefault(name, material)
        if is_global(material) or not rgba or not first.rgba or (name, rgba) in reported:
            continue
        if (gap := math.dist(rgba, first.rgba)) > 1e-10:
            is_visible = gap > _SHADE
            digits = 4 if gap > 0.002 else 12
            reported.add((name, rgba))
            yield Fault(
                f"material '{name}' is given the colour {numbers(rgba, digits)}, but is already"
                f" {numbers(first.rgba, digits)} at {first.element.place()}",
                "give this colour a name of its own",
                material.element,
                severity=None if is_visible else "info",
                cause=RedefinedMaterial(is_visible),
            )
