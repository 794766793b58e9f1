from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.inertia.influence import is_left_unweighed, is_prop, is_small_part
from urdf_tools.analysis.inertia.masses import OSMIUM, Mass, densities, masses
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.geometry.averages import median
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import VISUAL_BOX, weighing
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number

_TOKEN_KG = 0.02  # what authors write for a small link that they did not weigh
_GUESSED_KG = 0.1  # the least that is typed as a guess, and not converted by mistake
_AIR = 1.2
_FOAM = 100
_LEAST_IF_GRAMS = 1e5  # kg/m^3; a thousandth of it is a light foam
_FELT_KG = 0.001  # on a part that does not move


@rule(
    "mass-density",
    "warning",
    cause=None,
    bad=ex.robot(weighing("arm", 2000, VISUAL_BOX)),
    good=ex.robot(weighing("arm", 2, VISUAL_BOX)),
)
def check(
    subject: Subject, *, most_density: float = OSMIUM, least_density: float = 3.0
) -> Iterator[Fault]:
    """A link's mass is impossible for its size.

    It is denser than osmium, the densest substance, or hardly denser than air. A mesh is too dense
    only if it is so with the volume of its whole bounding box. A placeholder mass on a link that is
    fixed to a heavier one passes. It is only advice between the density of air and 100,000 kg/m^3,
    and for 0.1 kg or more in a model that is drawn too large throughout. A jointless prop that no
    launch file describes passes.
    """
    if is_prop(subject):
        return
    for name, density in densities(subject).items():
        mass = masses(subject)[name]
        if density > most_density:
            yield _too_dense(mass, density, subject)
        elif density < least_density and mass.kilograms > 0.5 * (mass.body.mass or 0):
            yield from _too_light(mass, least_density, subject)


def _too_dense(mass: Mass, density: float, subject: Subject) -> Fault:
    is_slight = mass.kilograms <= _TOKEN_KG or is_small_part(mass.link, subject)
    # A shape may be drawn smaller than its part, and a wheel made heavy for a steady simulation.
    is_clear = density >= (20 * OSMIUM if is_slight else _LEAST_IF_GRAMS)
    advice = "check the mass, and the size of the shape"
    if _LEAST_IF_GRAMS < density < 1000 * OSMIUM:
        advice = f"{advice}; if that is grams, write {number(mass.kilograms / 1000, 9)}"
    return Fault(
        f"its mass of {number(mass.kilograms)} kg makes its density at least"
        f" {number(density, 2)} kg/m^3, where steel has 7850 and nothing exceeds {OSMIUM:.0f}",
        advice,
        mass.element,
        "value",
        severity=None if is_clear else "info",
        key=mass.key if is_clear else None,  # else it would be a warning for another's fault
        caused_by=(subject.robot.element, "grams"),
        size=density / OSMIUM,
    )


def _is_oversized_sketch(mass: Mass, subject: Subject) -> bool:
    """As in a tutorial: links of a metre, and masses such as 0.1 kg and 1 kg."""
    everywhere = densities(subject).values()
    return mass.kilograms >= _GUESSED_KG and len(everywhere) > 2 and median(everywhere) < _FOAM


def _too_light(mass: Mass, least: float, subject: Subject) -> Iterator[Fault]:
    solid = min(mass.uniform_solids(), key=lambda solid: solid.volume, default=None)
    if solid and (density := mass.kilograms / solid.volume) < least:
        hull = " over its convex hull (the mesh is open)" if solid.is_hull else ""
        is_felt = (mass.body.joint or mass.kilograms > _FELT_KG) and density < _AIR
        is_felt = is_felt and not _is_oversized_sketch(mass, subject)
        yield Fault(
            f"its mass of {number(mass.kilograms)} kg makes its density {number(density, 2)}"
            f" kg/m^3{hull}, where air has {_AIR}",
            f"write its real mass: as water it would weigh {number(1000 * solid.volume, 2)} kg",
            mass.element,
            "value",
            severity=None if is_felt and not is_left_unweighed(mass.link, subject) else "info",
            key=mass.key,
            size=least / density if density else None,
        )
