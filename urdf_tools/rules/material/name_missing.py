from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.edits import (
    SetAttribute,
    safe,
)
from urdf_tools.model.robot import Material
from urdf_tools.rules import examples as ex
from urdf_tools.rules.material._uses import in_reading_order, is_global
from urdf_tools.rules.rule import rule

_COLOR = '<color rgba="0.1 0.6 0.7 1"/>'


@rule(
    "material-name-missing",
    "warning",
    bad=ex.visual(ex.BOX, ex.tag("material", _COLOR)),
    good=ex.visual(ex.BOX, ex.tag('material name="teal"', _COLOR)),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A material has no name.

    urdfdom requires the attribute, even on a colour that is used once.
    """
    materials = in_reading_order(subject)
    taken = {material.name for material in materials}
    unnamed = [material for material in materials if material.name is None]
    for index, material in enumerate(unnamed):
        element, name = material.element, _name_for(material)
        is_free = name and name not in taken and not is_global(material)
        yield Fault(
            "a <material> has no name",
            f'write <material name="{name or "..."}">',
            element,
            facts={"repeated": index > 0},
            fix=safe(SetAttribute(element, "name", name)) if is_free else None,
            caused_by=(element, "name"),
        )


def _name_for(material: Material) -> str:
    """After its colour, so that the name is right wherever the line is expanded."""
    if not material.rgba or material.texture or not all(0 <= v <= 1 for v in material.rgba):
        return ""
    return "rgba_" + "".join(f"{round(value * 255):02x}" for value in material.rgba)
