from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.exporters import FUSION, Exporter, exporter_of, exporters
from urdf_tools.analysis.inertia.influence import force_driven
from urdf_tools.analysis.inertia.masses import Mass, masses
from urdf_tools.analysis.shapes.solids import mass_properties_of
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, Stage, rule
from urdf_tools.wording import count, names, number

_FACETING = 0.015  # by this share a mesh's volume may differ from the exact part's
_LEAST_LINKS = 2  # one part may be steel
_PRINTED_PLASTIC = 1240  # kg/m^3, of solid PLA


def _example(density: int) -> Example:
    from struct import pack

    o, x, y, z = (0, 0, 0), (100, 0, 0), (0, 100, 0), (0, 0, 100)
    faces = (o + y + x, o + x + z, o + z + y, x + y + z)
    stl = pack("<80xI", 4) + b"".join(pack("<12x9f2x", *face) for face in faces)
    mesh = '<geometry><mesh filename="part_1.stl" scale="0.001 0.001 0.001"/></geometry>'
    parts = (
        ex.tag("inertial", f'<mass value="{density / 6000:.4f}"/>', ex.inertia(1e-3, 1e-3, 1e-3)),
        ex.tag("visual", mesh, '<material name="silver"/>'),
    )
    base = ex.tag('link name="base_link"', *parts) + ex.joint_xml("j", "base_link", "part_1")
    return ex.robot(ex.tag('link name="part_1"', *parts), hidden=base, files={"part_1.stl": stl})


@rule(
    "mass-cad-default",
    "warning",
    cause=None,
    bad=_example(7850),
    good=_example(_PRINTED_PLASTIC),
    stage=Stage.SEARCH,
)
def check(subject: Subject) -> Iterator[Fault]:
    """Most links weigh what they would in the CAD program's default material.

    Fusion makes every new part solid steel, so a printed robot comes out six times too heavy, or
    more. SolidWorks gives a part with no material the density of water; that is near to plastic,
    and gets only advice. So does a project's robot in which no joint is driven by force.
    """
    for exporter in dict.fromkeys(exporters(subject).values()):
        own = [m for m in masses(subject).values() if exporter_of(m.element, subject) is exporter]
        if exporter.density and (found := _at_density(own, exporter.density)):
            yield _fault([mass for mass in own if mass.link.name in found], exporter, subject)


def _at_density(own: list[Mass], density: float) -> set[str]:
    """The links, if they are most of those that can be measured."""
    found, others = set(), 0
    # Integrating a mesh is costly: the small ones go first, and may settle it.
    for mass in sorted(own, key=_triangles):
        solid = (
            mass_properties_of(mass.shapes.visuals) if mass.shapes and _triangles(mass) else None
        )
        if solid is None or solid.is_hull:
            continue
        if math.isclose(mass.kilograms, density * solid.volume, rel_tol=_FACETING):
            found.add(mass.link.name)
        elif (others := others + 1) > len(found) + _LEAST_LINKS:
            break
    return found if len(found) >= max(_LEAST_LINKS, others + 1) else set()


def _triangles(mass: Mass) -> int:
    return sum(len(s.mesh.faces) for s in mass.shapes.visuals if s.mesh) if mass.shapes else 0


def _fault(found: list[Mass], exporter: Exporter, subject: Subject) -> Fault:
    total, density = sum(mass.kilograms for mass in found), exporter.density or 0
    material = "solid steel" if exporter is FUSION else "water"
    return Fault(
        f"{count(len(found), 'link')} weigh as much as {material} ({density:.0f} kg/m^3), which"
        f" {exporter.name} writes when no material was chosen: {number(total, 3)} kg for"
        f" {names(mass.link.name for mass in found)}",
        "choose each part's material in CAD and export again; or weigh the robot, and run:"
        " urdf-tools inertia MODEL --all --mass KG --force --write",
        found[0].element,
        "value",
        link=found[0].link.name,
        severity=None if exporter is FUSION and force_driven(subject) else "info",
    )
