from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.shapes import BadSize
from urdf_tools.finding import Fault
from urdf_tools.model.schema import SHAPES
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule


@rule(
    "geometry-size",
    "warning",
    cause=BadSize(),
    bad=ex.visual('<geometry><box size="0.1 0 0.3"/></geometry>'),
    good=ex.visual(ex.BOX),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A box, cylinder, sphere or capsule has a size of zero or less.

    It has no volume to draw or to collide with. A negative size is an error. A sphere of radius 0
    is a common way to write a contact point, and a shape whose every size is 0 a way to write
    none. Those get only advice.
    """
    for geometry in subject.robot.geometries:
        if geometry.kind == "mesh" or not geometry.size or min(geometry.size) > 0:
            continue
        element, is_negative = geometry.element, min(geometry.size) < 0
        attributes = list(SHAPES[geometry.kind].attributes)
        name = attributes[geometry.size.index(min(geometry.size)) % len(attributes)]
        is_point = not any(geometry.size)
        yield Fault(
            f'{geometry.kind} {name} "{element.attrib[name]}" is'
            f" {'negative' if is_negative else 'zero'}",
            "write sizes above 0, in metres, or remove the shape",
            element,
            name,
            severity="error" if is_negative else "info" if is_point else None,
        )
