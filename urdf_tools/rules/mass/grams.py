from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.inertia.masses import OSMIUM, densities, masses
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.geometry.averages import median
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import VISUAL_BOX, weighing
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import names, number

_LEAST_GRAMS = 20  # of a whole robot


def _example(kilograms: float) -> Example:
    links = (weighing(name, kilograms, VISUAL_BOX) for name in ("base", "mast"))
    return ex.robot(*links, hidden=ex.joint_xml("mount", "base", "mast", '<origin xyz="0 0 0.3"/>'))


@rule("mass-grams", "warning", cause=None, bad=_example(2000), good=_example(2))
def check(subject: Subject) -> Iterator[Fault]:
    """All of the robot's masses look like grams.

    Most links are denser than any substance, and would be of an ordinary density at a thousandth
    of their mass. It is one finding.
    """
    known = densities(subject)
    dense = [name for name, density in known.items() if density > OSMIUM]
    if len(dense) < max(2, 0.75 * len(known)) or median(known.values()) < 3 * OSMIUM:
        return
    total = sum(mass.kilograms for mass in masses(subject).values())
    # A few dense sensors say nothing about links whose shapes are not known.
    if sum(masses(subject)[name].kilograms for name in dense) > max(0.75 * total, _LEAST_GRAMS):
        yield Fault(
            f"the robot weighs {number(total)} kg, and {names(dense)} are denser than any"
            " substance: the masses look like grams",
            "divide every mass by 1000, and every inertia that was computed from one",
            masses(subject)[dense[0]].element,
            "value",
            link=dense[0],
            key=(subject.robot.element, "grams"),
        )
