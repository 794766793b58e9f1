"""The lengths that a description states, as evidence of the size of its parts."""

from __future__ import annotations

import math

from urdf_tools.analysis.shapes.link_geometry import link_geometries
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.syntax.name_words import has_word, words_of
from urdf_tools.geometry.averages import median
from urdf_tools.model.robot import Joint, Link

UNITS = {"millimetres": 0.001, "centimetres": 0.01, "inches": 0.0254}
ABSURD = 30.0  # metres: no part of a robot is so long

_SCENERY = ("world", "ground", "groundplane", "floor", "plane", "terrain", "wall", "room",
            "building", "environment")  # fmt: skip
_QUALIFIERS = ("link", "frame", "base", "visual", "collision", "mesh", "left", "right", "front",
               "back", "rear", "north", "south", "east", "west")  # fmt: skip
_MOST = 1e30  # keeps ratios of lengths finite
_GIANT = 5.0  # metres: no robot's typical length
_LIGHTEST_GIANT = 1.0  # kg per cubic metre of bounding box


def offset_of(joint: Joint) -> float:
    return min(math.hypot(*joint.origin.xyz), _MOST) if joint.origin.xyz else 0.0


def length_by_inertia(link: Link) -> float:
    """About the length of a solid bar with the link's mass and inertia; 0 if they do not tell.

    The same inertia about all axes is more often typed than measured.
    """
    if not (link.inertial and link.inertial.tensor and link.mass and link.mass > 0):
        return 0.0
    least, middle, most = sorted(link.inertial.tensor[index] for index in (0, 3, 5))
    if least <= 0 or (least == most and math.log10(most).is_integer()):
        return 0.0
    length = math.sqrt(6 * (most + middle - least) / link.mass)
    return length if 1 / _MOST < length < _MOST else 0.0


def is_scenery(link: Link) -> bool:
    """A floor or a room may be of any size beside the robot.

    The last noun says what a thing is: `north_wall` is scenery, and `wall_bracket` is not.
    """
    nouns = [word for word in words_of(link.name) if len(word) > 1 and word not in _QUALIFIERS]
    return bool(nouns) and has_word(nouns[-1], _SCENERY)


@computed
def typical_offset(subject: Subject) -> float:
    """The median distance between joints, of those that are apart; else 0."""
    offsets = sorted(filter(None, map(offset_of, subject.robot.joints)))
    return offsets[(len(offsets) - 1) // 2] if offsets else 0.0


@computed
def giant_length(subject: Subject) -> float | None:
    """The robot's typical length, if joints and shapes agree on one that cannot be metres."""
    offset, shaped = typical_offset(subject), link_geometries(subject).values()
    if 0 < offset < _GIANT:
        return None
    parts = [shapes for shapes in shaped if not is_scenery(shapes.link)]
    sizes = [shapes.bounds.longest for shapes in parts]
    typed = sum(any(solid.mesh is None for solid in shapes.solids) for shapes in parts)
    stated = typed + sum(offset_of(joint) >= _GIANT for joint in subject.robot.joints)
    if stated < 2 or (sizes and median(sizes) < _GIANT):
        return None
    volumes = ((shapes.link.mass, math.prod(shapes.bounds.extents)) for shapes in parts)
    densities = [mass / volume for mass, volume in volumes if mass and volume]
    if densities and median(densities) > _LIGHTEST_GIANT:
        return None
    return median(sizes) if sizes else offset


@computed
def longest_length(subject: Subject) -> float:
    """Of any link, or between any two joints."""
    sizes = (shapes.bounds.longest for shapes in link_geometries(subject).values())
    return max((*sizes, *map(offset_of, subject.robot.joints)), default=0.0)
