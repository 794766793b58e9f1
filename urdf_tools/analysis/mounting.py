"""Which joints hold their links up from a base that stands still.

A URDF does not say how a robot meets the ground, so this goes by its structure and its names.
"""

from __future__ import annotations

import re

from urdf_tools.analysis.bodies import bodies, body_of
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.tree import tree
from urdf_tools.model.robot import Joint

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_WORLDS = {"world", "ground"}
_LEGS = {
    "leg", "hip", "thigh", "knee", "calf", "shin", "shank", "ankle", "foot", "toe", "coxa", "femur",
    "tibia", "haa", "hfe", "kfe", "lleg", "rleg", "uleg",
}  # fmt: skip
_WHEELS = {"wheel", "wheels", "caster", "castor", "tire", "tyre", "sprocket", "flipper", "bogie"}
_ARMS = {"arm", "shoulder", "elbow", "wrist", "forearm", "manipulator"}
_SHORTEST_ARM = 3
_MOST_ARMS = 3


def held_joints(subject: Subject) -> list[Joint]:
    """Parents first: every moving joint of a robot that is fixed to the world, else those of its
    arms, and those that carry a payload. A robot on legs has no base that stands still."""
    shape = tree(subject)
    moving = [body.joint for body in bodies(subject) if body.joint]
    is_free = any(joint.type in ("floating", "planar") for joint in moving)
    if str(shape.root).lower() in _WORLDS and not is_free:
        return moving
    held = {joint.name for limb in _arms(subject) for joint in limb}
    for link, _ in subject.settings.payloads:
        while joint := shape.parent_joint.get(link):
            held.add(joint.name)
            link = str(joint.parent)
    return [joint for joint in moving if joint.name in held and joint.has_position]


def _arms(subject: Subject) -> list[list[Joint]]:
    limbs = [(limb, _words(limb, subject)) for limb in _limbs(subject)]
    if any(words & _LEGS for _, words in limbs):
        return []
    if len(limbs) == 1:
        return [limb for limb, words in limbs if not words & _WHEELS]
    long = [(limb, w) for limb, w in limbs if len(limb) >= _SHORTEST_ARM and not w & _WHEELS]
    if len(long) > _MOST_ARMS:
        return []
    # Two long limbs with no telling names may as well be legs.
    return [limb for limb, words in long if len(long) == 1 or words & _ARMS]


def _limbs(subject: Subject) -> list[list[Joint]]:
    """The joints that move by themselves, grouped by where they leave the base."""
    limbs: list[list[Joint]] = []
    limb_of: dict[str, list[Joint]] = {}
    for body in bodies(subject):
        if body.joint is None:
            continue
        limb = limb_of.get(body_of(subject)[str(body.joint.parent)].name)
        if limb is None and body.joint.has_position:
            limb = []
            limbs.append(limb)
        if limb is not None:
            limb += [] if body.joint.mimic else [body.joint]
            limb_of[body.name] = limb
    return list(filter(None, limbs))


def _words(limb: list[Joint], subject: Subject) -> set[str]:
    links = (link.name for joint in limb for link in body_of(subject)[str(joint.child)].links)
    text = " ".join([*(joint.name for joint in limb), *links])
    return {word.lower() for word in _WORD.findall(text)}
