"""Seeded new robots: a random sound one, with one or two deviations in random places."""

from __future__ import annotations

from random import Random
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from conformance.deviations import DEVIATIONS, TEXT_DEVIATIONS, add_link

_TEAL = '<material name="teal"><color rgba="0.1 0.6 0.7 1"/></material>'


def variation(seed: int, index: int) -> tuple[str, str]:
    """Its name, which lists the deviations, and its text."""
    random = Random(f"{seed}/{index}")
    robot = _sound_robot(random)
    chosen = random.choices(list(DEVIATIONS), list(DEVIATIONS.values()), k=random.choice((1, 1, 2)))
    names = []
    for deviation in chosen:
        try:
            deviation(robot, random)
        except IndexError:  # nothing in this robot to choose from
            continue
        names.append(deviation.__name__)
    ElementTree.indent(robot)
    text = ElementTree.tostring(robot, "unicode").replace("&#09;", "\t").replace("&#10;", "\n")
    text = f'<?xml version="1.0"?>\n{text}\n'
    if random.random() < 0.06:
        name = random.choice(sorted(TEXT_DEVIATIONS))
        text = text.replace(*TEXT_DEVIATIONS[name], 1)
        names.append(name)
    return f"{seed}-{index}-{'+'.join(names)}", text


def _sound_robot(random: Random) -> Element:
    robot = ElementTree.fromstring(f'<robot name="demo">{_TEAL}</robot>')
    if random.random() < 0.2:
        robot.append(Element("link", name="world"))
        add_link(robot, random, "fixed")
    else:
        add_link(robot, random, None)
    for _ in range(random.randint(2, 4)):
        kinds = "revolute", "revolute", "prismatic", "continuous", "fixed"
        add_link(robot, random, random.choice(kinds))
    return robot
