from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.inertia.influence import is_left_unweighed
from urdf_tools.analysis.inertia.masses import LEAST_KG, MOST_KG, OSMIUM, densities
from urdf_tools.analysis.mechanics.bodies import Body, bodies, body_of
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.geometry.averages import median
from urdf_tools.model.robot import Joint
from urdf_tools.rules import examples as ex
from urdf_tools.rules.physical import hinge, weighing
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import number

_KNUCKLE_KG = 0.005  # what builders write between a steering joint and its wheel, and it works
_LIGHT_LOAD = 10  # times its own mass
_LEAST_DENSITY = 100  # kg/m^3, of a part that is light because it is small


def _example(kilograms: float) -> Example:
    joints = hinge("slew", "base", "gimbal", "0 0 0.1") + hinge("tilt", "gimbal", "arm", "0 0 0.1")
    others = weighing("base", 2) + weighing("arm", 2)
    return ex.robot(weighing("gimbal", kilograms), hidden=others + joints)


@rule("mass-ratio", "warning", cause=None, bad=_example(0.0001), good=_example(0.1))
def check(subject: Subject, *, most_ratio: float = 1000) -> Iterator[Fault]:
    """The masses on the two sides of a joint differ by more than 1000 times.

    Iterative solvers then converge badly: the joint sags, drifts or explodes. The finding is put on
    the one that is further from the robot's usual mass. A light part whose shape fits its
    mass, and that carries nothing heavy, gets only advice. So does one that carries
    little and has no collision shape, a link of 5 g or more at up to five times that ratio, and a
    placeholder mass in a robot that no launch file simulates.
    """
    weights = {b: kg for b in bodies(subject) if (kg := b.mass) and LEAST_KG <= kg < MOST_KG}
    blamed: dict[Body, Fault] = {}
    usual = median(map(math.log, weights.values())) if weights else 0.0
    for child, kilograms in weights.items():
        parent = body_of(subject)[str(child.joint.parent)] if child.joint else None
        if parent not in weights or parent is None or child.joint is None:
            continue
        light, heavy = (child, parent) if kilograms < weights[parent] else (parent, child)
        if weights[heavy] > most_ratio * weights[light]:
            is_heavy_odd = _is_heavy_odd(weights[light], weights[heavy], usual, heavy, subject)
            odd, other = (heavy, light) if is_heavy_odd else (light, heavy)
            is_harmless = (
                odd is child is light
                and _LEAST_DENSITY < densities(subject).get(light.name, 0) < OSMIUM
            )
            is_harmless |= (
                weights[light] >= _KNUCKLE_KG
                and weights[heavy] < 5 * most_ratio * weights[light]
                and odd is light
            )
            is_harmless |= child is light and _touches_nothing(child, subject)
            is_harmless |= all(is_left_unweighed(link, subject) for link in light.links)
            if odd not in blamed or blamed[odd].severity:
                blamed[odd] = _fault(odd, other, child.joint, weights, is_harmless)
    yield from blamed.values()


def _touches_nothing(body: Body, subject: Subject) -> bool:
    """As a propeller or a dummy link: no contact and no heavier link loads its joint."""
    links = [subject.robot.link_named[name] for name in tree(subject).subtree(body.name)]
    is_unloaded = sum(link.mass or 0 for link in links) <= _LIGHT_LOAD * (body.mass or 0)
    return is_unloaded and not any(link.collisions for link in links)


def _is_heavy_odd(light: float, heavy: float, usual: float, body: Body, subject: Subject) -> bool:
    if known := [densities(subject)[k.name] for k in body.links if k.name in densities(subject)]:
        return max(known) > OSMIUM
    return math.log(heavy) - usual > usual - math.log(light) + 1e-9


def _fault(
    odd: Body, other: Body, joint: Joint, weights: dict[Body, float], is_harmless: bool
) -> Fault:
    inertial = max((k.inertial for k in odd.links if k.inertial), key=lambda i: i.mass or 0)
    ratio, is_heavier = weights[odd] / weights[other], weights[odd] > weights[other]
    return Fault(
        f"at {number(weights[odd])} kg it is {max(ratio, 1 / ratio):,.0f} times"
        f" {'heavier' if is_heavier else 'lighter'} than '{other.name}' across joint"
        f" '{joint.name}', which makes simulation unstable",
        "check both masses; a link between two joints needs a few percent of its neighbours' mass",
        inertial.element.find("mass"),
        "value",
        severity="info" if is_harmless else None,
        key=None if is_harmless else (inertial.element, "mass"),
        caused_by=(inertial.element, "mass"),
        size=max(ratio, 1 / ratio),
    )
