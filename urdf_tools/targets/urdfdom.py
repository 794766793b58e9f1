"""urdfdom, the parser behind robot_state_publisher, RViz, MoveIt and most of ROS."""

from __future__ import annotations

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Effect, Fault
from urdf_tools.model.schema import INTRODUCED, NEWEST_VERSION
from urdf_tools.targets._common import (
    FORGIVES,
    NO_ROTATION,
    NUMBER_RULES,
    ONE_SHAPE,
    REJECTS,
    TINYXML_PARSER,
    element_of,
    joint_type,
    lacks_name,
    path_of,
    tinyxml_syntax,
)
from urdf_tools.targets.target import Target, changes, drops, each, rejects, tolerates, when

# Humble's urdfdom parses with the first TinyXML.
_FORGIVEN_ON_HUMBLE = frozenset({"unquoted", "late-declaration", "trailing-text"})
_UNTIL_JAZZY = tolerates("loads it on Humble, and rejects it from Jazzy on")
_BLACK = changes("shows it black")


def _version(subject: Subject) -> tuple[int, int]:
    """The version whose features it reads."""
    return min(subject.robot.version or (1, 0), NEWEST_VERSION[subject.settings.distro])


def _is_1_2(_fault: Fault, subject: Subject) -> bool:
    """URDF 1.2 checks signs, order and sizes."""
    return _version(subject) >= (1, 2)


def _gives_up(fault: Fault, _subject: Subject) -> Effect:
    """A bad joint fails the file. A bad part of a link abandons the rest of that link."""
    path = path_of(element_of(fault))
    if path[0] == "material" or "color" in path:
        return _BLACK
    if path[0] != "link":
        return REJECTS
    if path[1] == "inertial":
        return drops("this link's inertia, visuals and collisions")
    if path[1] == "visual":
        return drops("this visual, any after it and the link's collisions")
    return drops("this collision and any after it")


def _malformed(fault: Fault, subject: Subject) -> Effect:
    if fault.facts["form"] in _FORGIVEN_ON_HUMBLE and not subject.settings.since("jazzy"):
        return FORGIVES
    return tinyxml_syntax(fault, subject)


def _before_declaration(fault: Fault, subject: Subject) -> Effect:
    form = fault.facts["form"]
    if form == "comment" and not subject.settings.since("jazzy"):
        return _UNTIL_JAZZY
    return FORGIVES if form == "blank" else REJECTS


def _number(fault: Fault, subject: Subject) -> Effect | None:
    element = element_of(fault)
    if element.tag == "axis" and joint_type(element) in ("fixed", "floating"):
        return None
    if INTRODUCED.get((element.tag, fault.attribute), (1, 0)) > _version(subject):
        return None
    return _gives_up(fault, subject)


def _too_new(fault: Fault, subject: Subject) -> Effect | None:
    if fault.attribute is None:
        return _gives_up(fault, subject)
    if fault.attribute == "quat_xyzw":
        return NO_ROTATION
    return changes("ignores this limit") if subject.settings.since("lyrical") else None


def _loop(fault: Fault, _subject: Subject) -> Effect:
    if fault.facts["detached"]:
        return drops("the links of the loop without a word")
    return rejects("rejects the file, or walks the loop without end")


def _axis_zero(fault: Fault, _subject: Subject) -> Effect:
    return tolerates("keeps the zero axis") if fault.attribute else changes("takes the axis 0 0 0")


def _name_missing(fault: Fault, subject: Subject) -> Effect | None:
    element = element_of(fault)
    if element.tag == "joint":
        is_repeat = subject.robot.joint_named[""].element is not element
        return None if "name" in element.attrib and not is_repeat else REJECTS
    return REJECTS if len(subject.robot.links) > 1 else None


def _material_name_missing(fault: Fault, subject: Subject) -> Effect | None:
    if not lacks_name(fault, subject):
        return None
    if element_of(fault).owner.tag == "link":
        return _gives_up(fault, subject)
    return REJECTS if fault.facts["repeated"] else changes("cannot use this material")


_REJECTED = """
    robot-no-links robot-version-unsupported tree-duplicate-link tree-duplicate-joint
    tree-undefined-link tree-multiple-roots joint-type-invalid joint-link-missing
    joint-dynamics-empty joint-safety-incomplete limit-missing limit-incomplete
    mimic-leader-missing material-duplicate
"""

TARGET = Target(
    "urdfdom",
    "urdfdom",
    "measured on urdfdom 3.0, 3.1, 4.0, 5.1 and 6.0",
    {
        **TINYXML_PARSER,
        **each(_REJECTED, REJECTS),
        **each("inertia-incomplete geometry-missing geometry-incomplete", _gives_up),
        **each(NUMBER_RULES, _number),
        "xml-malformed": _malformed,
        "xml-before-declaration": _before_declaration,
        "xml-instruction": when(lambda _, s: s.settings.since("jazzy"), REJECTS, _UNTIL_JAZZY),
        "robot-name-missing": when(lambda _, subject: subject.robot.name is None, REJECTS),
        "robot-version-too-low": _too_new,
        "tree-name-missing": _name_missing,
        "tree-loop": _loop,
        "tree-multiple-parents": tolerates("keeps both joints, which TF cannot"),
        "joint-axis-zero": _axis_zero,
        "limit-bound-missing": when(_is_1_2, REJECTS, tolerates("takes 0 for it")),
        "limit-reversed": when(_is_1_2, REJECTS),
        "limit-negative": when(_is_1_2, REJECTS),
        "limit-on-continuous": when(lambda f, s: f.facts["reversed"] and _is_1_2(f, s), REJECTS),
        "geometry-size": when(_is_1_2, _gives_up),
        "geometry-multiple-shapes": ONE_SHAPE,
        "material-name-missing": _material_name_missing,
        "material-redefined": when(lambda f, _: f.facts["visible"], changes("keeps the first")),
        "material-color-range": _gives_up,
        "material-empty": _BLACK,
        "frame-rotation-conflict": when(lambda _, s: _version(s) >= (1, 1), _gives_up),
    },
)
