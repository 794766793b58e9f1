"""urdfdom, the parser behind robot_state_publisher, RViz, MoveIt and most of ROS."""

from __future__ import annotations

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Effect, Fault
from urdf_tools.model.element import Element
from urdf_tools.model.numbers import Flaw
from urdf_tools.model.schema import INTRODUCED, NEWEST_VERSION
from urdf_tools.targets.target import Reaction, Target, changes, drops, rejects, tolerates

_REJECTS = rejects()
_FORGIVES = tolerates("loads it, but stricter parsers do not")
_ALWAYS_FORGIVEN = frozenset(
    {"blank", "comment", "ampersand", "less-than", "no-space", "control", "declaration"}
)
_FORGIVEN_ON_HUMBLE = frozenset({"unquoted", "late-declaration", "trailing-text"})
_LOST_WHEN_IGNORED = frozenset({"link", "joint", "inertial", "mass", "visual", "collision"})


def _path(fault: Fault) -> list[str]:
    """The tags from below <robot> down to the faulty element."""
    return [e.tag for e in fault.at.lineage()[1:]] if isinstance(fault.at, Element) else []


def _version(subject: Subject) -> tuple[int, int]:
    """The version whose features it reads."""
    return min(subject.robot.version or (1, 0), NEWEST_VERSION[subject.settings.distro])


def _gives_up(fault: Fault, _subject: Subject) -> Effect:
    """A bad joint fails the file. A bad part of a link abandons the rest of that link."""
    path = _path(fault)
    if path[0] == "material" or "color" in path:
        return changes("shows it black")
    if path[0] != "link":
        return _REJECTS
    if path[1] == "inertial":
        return drops("this link's inertia, visuals and collisions")
    if path[1] == "visual":
        return drops("this visual, any after it and the link's collisions")
    return drops("this collision and any after it")


def _malformed(fault: Fault, subject: Subject) -> Effect:
    form = fault.facts["form"]
    if form == "trailing-markup":
        lost = fault.facts["holds_parts"]
        return drops("the links and joints written after </robot>") if lost else _FORGIVES
    is_humble = not subject.settings.since("jazzy")
    forgiven = form in _ALWAYS_FORGIVEN or (is_humble and form in _FORGIVEN_ON_HUMBLE)
    return _FORGIVES if forgiven else _REJECTS


def _before_declaration(fault: Fault, subject: Subject) -> Effect:
    form = fault.facts["form"]
    if form == "comment" and not subject.settings.since("jazzy"):
        return tolerates("loads it on Humble, and rejects it from Jazzy on")
    return _FORGIVES if form == "blank" else _REJECTS


def _number(fault: Fault, subject: Subject) -> Effect | None:
    element, attribute = fault.at, fault.attribute
    assert isinstance(element, Element)
    if element.tag == "axis" and element.owner.get("type") in ("fixed", "floating"):
        return None
    if INTRODUCED.get((element.tag, attribute), (1, 0)) > _version(subject):
        return None
    return _gives_up(fault, subject)


def _ignored(fault: Fault, _subject: Subject) -> Effect | None:
    """Something misspelt or misplaced, which is passed over without a word."""
    meant = fault.facts["meant"]
    if not fault.facts["matters"]:
        return None
    if fault.attribute is None and meant in _LOST_WHEN_IGNORED:
        return drops(f"this {meant} without a word")
    return changes("ignores it without a word")


def _newer_feature(fault: Fault, subject: Subject) -> Effect | None:
    if fault.attribute is None:
        return _gives_up(fault, subject)
    if fault.attribute == "quat_xyzw":
        return changes("ignores the rotation")
    return changes("ignores this limit") if subject.settings.since("lyrical") else None


def _loop(fault: Fault, _subject: Subject) -> Effect:
    if fault.facts["detached"]:
        return drops("the links of the loop without a word")
    return rejects("rejects the file, or walks the loop without end")


def _axis_zero(fault: Fault, _subject: Subject) -> Effect:
    return tolerates("keeps the zero axis") if fault.attribute else changes("takes the axis 0 0 0")


def _from_1_2(reaction: Reaction) -> Reaction:
    """URDF 1.2 checks signs, order and sizes."""

    def strict(fault: Fault, subject: Subject) -> Effect | None:
        if _version(subject) < (1, 2):
            return None
        return reaction(fault, subject) if callable(reaction) else reaction

    return strict


def _reversed_on_any_joint(fault: Fault, subject: Subject) -> Effect | None:
    return _REJECTS if fault.facts["reversed"] and _version(subject) >= (1, 2) else None


def _bound_missing(_fault: Fault, subject: Subject) -> Effect:
    return _REJECTS if _version(subject) >= (1, 2) else tolerates("takes 0 for it")


def _name_missing(fault: Fault, _subject: Subject) -> Effect | None:
    assert isinstance(fault.at, Element)
    if fault.at.tag == "joint":
        return None if "name" in fault.at.attrib else _REJECTS
    return _REJECTS if len(fault.at.lineage()[0].findall("link")) > 1 else None


def _material_name_missing(fault: Fault, subject: Subject) -> Effect:
    if _path(fault)[0] == "link":
        return _gives_up(fault, subject)
    return _REJECTS if fault.facts["repeated"] else changes("cannot use this material")


_REJECTED = """
    robot-not-urdf robot-no-links robot-version-unsupported tree-duplicate-link
    tree-duplicate-joint tree-undefined-link tree-multiple-roots joint-type-invalid
    joint-link-missing joint-dynamics-empty joint-safety-incomplete limit-missing limit-incomplete
    mimic-leader-missing material-duplicate
"""
_ABANDONED = "inertia-incomplete geometry-missing geometry-incomplete"
_NUMBER_RULES = (f"number-{flaw.name.lower().replace('_', '-')}" for flaw in Flaw)

TARGET = Target(
    "urdfdom",
    "urdfdom",
    "measured on urdfdom 3.0, 3.1, 4.0, 5.1 and 6.0",
    {
        **dict.fromkeys(_REJECTED.split(), _REJECTS),
        **dict.fromkeys(_ABANDONED.split(), _gives_up),
        **dict.fromkeys(_NUMBER_RULES, _number),
        "xml-malformed": _malformed,
        "xml-before-declaration": _before_declaration,
        "xml-encoding": lambda fault, _: _REJECTS if fault.facts["form"] == "wide" else None,
        "xml-misspelt": _ignored,
        "xml-misplaced": _ignored,
        "xml-stray-text": _ignored,
        "xml-repeated": tolerates("uses the first"),
        "xacro-prefix-missing": drops("all that it would have made"),
        "xacro-unexpanded": drops("all that xacro would have made"),
        "robot-name-missing": lambda _, subject: _REJECTS if subject.robot.name is None else None,
        "robot-version-too-low": _newer_feature,
        "tree-name-missing": _name_missing,
        "tree-loop": _loop,
        "tree-multiple-parents": tolerates("keeps both joints, which TF cannot"),
        "joint-axis-zero": _axis_zero,
        "limit-bound-missing": _bound_missing,
        "limit-reversed": _from_1_2(_REJECTS),
        "limit-negative": _from_1_2(_REJECTS),
        "limit-on-continuous": _reversed_on_any_joint,
        "geometry-size": _from_1_2(_gives_up),
        "geometry-multiple-shapes": drops("all but the first shape without a word"),
        "material-name-missing": _material_name_missing,
        "material-redefined": changes("keeps the first colour"),
        "material-color-range": _gives_up,
        "material-empty": changes("shows it black"),
        "frame-rotation-conflict": lambda fault, subject: (
            _gives_up(fault, subject) if _version(subject) >= (1, 1) else None
        ),
    },
)
