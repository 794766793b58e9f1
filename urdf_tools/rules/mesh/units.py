from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.units.lengths import UNITS
from urdf_tools.analysis.units.wrong_sizes import WrongSize, wrong_sizes
from urdf_tools.finding import Fault
from urdf_tools.model.edits import SetAttribute, unsafe
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import against_evidence
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import number, numbers, series

_FILES = {"arm.obj": ex.TETRAHEDRON_OBJ.replace("0.1", "100")}
_MESH = '<geometry><mesh filename="arm.obj"{}/></geometry>'
_COLLISION = ex.tag("collision", '<geometry><box size="0.1 0.1 0.1"/></geometry>')
_UNIT_OF = {scale: unit for unit, scale in UNITS.items()}


def _link(scale: str) -> Example:
    return ex.link(ex.tag("visual", _MESH.format(scale)), _COLLISION, files=_FILES)


@rule(
    "mesh-units",
    "warning",
    cause=None,
    bad=_link(""),
    good=_link(' scale="0.001 0.001 0.001"'),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A mesh is in millimetres, centimetres or inches, or is scaled when it should not be.

    STL and OBJ carry no unit, and URDF reads them as metres. A mesh is compared with its link's
    other shapes, its inertia, the spacing of its joints and the link that carries it. A small
    part that has the scale of the robot's other meshes passes.
    """
    for wrongs in wrong_sizes(subject).values():
        wrongs = [wrong for wrong in wrongs if wrong.solid.mesh]
        if not wrongs:
            continue
        first, geometry = wrongs[0], wrongs[0].solid.geometry
        places = series(list(dict.fromkeys(f"<{w.solid.shape.element.tag}>" for w in wrongs)))
        edits = (
            SetAttribute(w.solid.geometry.element, "scale", numbers(w.size, 9)) for w in wrongs
        )
        yield Fault(
            f"{_cause(first)}; '{geometry.filename}' {against_evidence(first)}, and would be"
            f" {number(first.length, 3)} m",
            f'write scale="{numbers(first.size, 9)}" in its {places}',
            geometry.element,
            "scale",
            fix=unsafe(*edits) if all(wrong.is_likely for wrong in wrongs) else None,
        )


def _cause(wrong: WrongSize) -> str:
    scale = abs(wrong.size[0])
    if scale == 1:
        return "its mesh is in metres already"
    if scale in _UNIT_OF:
        return f"its mesh looks to be in {_UNIT_OF[scale]}"
    return "the scale of its mesh looks wrong"
