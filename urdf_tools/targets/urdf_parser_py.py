"""urdf_parser_py, ROS's Python parser. It checks each element, and nothing between them."""

from __future__ import annotations

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Effect, Fault
from urdf_tools.model.element import Element
from urdf_tools.model.schema import INTRODUCED
from urdf_tools.targets._common import (
    ANY_PARSER,
    NO_ROTATION,
    NUMBER_RULES,
    REJECTS,
    element_of,
    ignored,
    lacks_name,
)
from urdf_tools.targets._numbers import reads
from urdf_tools.targets.target import Reaction, Target, changes, drops, each, when

_KEEPS_LAST = changes("finds only the last by that name")


def _floats(text: str, size: int) -> list[float] | None:
    words = text.split() if size > 1 else [text]
    try:
        return [float(word) for word in words] if len(words) == size else None
    except ValueError:
        return None


def _number(fault: Fault, _subject: Subject) -> Effect | None:
    if (element_of(fault).tag, fault.attribute) in INTRODUCED:
        return None
    values = _floats(fault.facts["text"], fault.facts["size"])
    return REJECTS if values is None else reads(values, fault)


def _spoils(stranger: Element) -> bool:
    """A <geometry> may hold nothing but its shape. An <origin> is read in a <link> too."""
    holder = stranger.parent.tag if stranger.parent else ""
    if (holder, stranger.tag) == ("link", "origin"):
        texts = (stranger.attrib.get(name, "0 0 0") for name in ("xyz", "rpy"))
        return any(_floats(text, 3) is None for text in texts)
    return holder == "geometry"


def _misplaced(fault: Fault, subject: Subject) -> Effect | None:
    is_fatal = fault.attribute is None and _spoils(element_of(fault))
    return REJECTS if is_fatal else ignored(fault, subject)


def _unknown(fault: Fault, _subject: Subject) -> Effect | None:
    children = (stranger.child for stranger in fault.facts["strangers"])
    return REJECTS if any(child and _spoils(child) for child in children) else None


def _newer_feature(fault: Fault, _subject: Subject) -> Effect | None:
    return {None: REJECTS, "quat_xyzw": NO_ROTATION}.get(fault.attribute)


def _link_missing(fault: Fault, _subject: Subject) -> Effect | None:
    element = element_of(fault)
    if element.tag == "joint":
        return REJECTS
    return None if "link" in element.attrib else changes("reads the name 'None'")


def _is_visible(fault: Fault, _subject: Subject) -> bool:
    """It does not know an element that a default namespace renames."""
    if not isinstance(fault.at, Element) or fault.at.parent is None:
        return True
    return not any(element.get("xmlns") for element in fault.at.lineage())


def _namespace(fault: Fault, _subject: Subject) -> Effect:
    element = element_of(fault)
    if element.parent is None:
        return drops("every link and joint")
    is_required = element.tag in ("parent", "child", "mass", "geometry")
    return REJECTS if is_required or _spoils(element) else drops(f"this {element.tag}")


_REJECTED = """
    xml-malformed xml-before-declaration robot-version-unsupported robot-version-newer
    joint-safety-incomplete limit-incomplete mimic-leader-missing geometry-missing
    geometry-incomplete geometry-multiple-shapes material-incomplete
"""
_ON_WHAT_IT_READS: dict[str, Reaction] = {
    **ANY_PARSER,
    **each(_REJECTED, REJECTS),
    **each(NUMBER_RULES, _number),
    **each("tree-duplicate-link tree-duplicate-joint", _KEEPS_LAST),
    **each("robot-name-missing tree-name-missing material-name-missing", when(lacks_name, REJECTS)),
    **each("robot-version-too-low robot-version-feature", _newer_feature),
    **each("xml-misspelt xml-misplaced", _misplaced),
    "xml-unknown": _unknown,
    "xml-encoding": when(lambda fault, _: fault.facts["form"] == "invalid", REJECTS),
    "joint-type-invalid": when(lambda f, _: element_of(f).get("type") != "unknown", REJECTS),
    "joint-link-missing": _link_missing,
    "joint-axis-zero": when(lambda fault, _: fault.attribute is None, REJECTS),
    "joint-axis-idle": REJECTS,
    "joint-transmission-invalid": when(lambda fault, _: fault.facts["incomplete"], REJECTS),
    "inertia-incomplete": when(lambda fault, _: fault.facts["absent"] != ["inertia"], REJECTS),
    "material-duplicate": when(lambda fault, _: fault.facts["differs"], _KEEPS_LAST),
}

TARGET = Target(
    "urdf_parser_py",
    "urdf_parser_py",
    "measured on urdf_parser_py 1.2.1",
    {
        **{rule: when(_is_visible, reaction) for rule, reaction in _ON_WHAT_IT_READS.items()},
        "xml-namespace": _namespace,
        "xml-prefix-undeclared": REJECTS,
    },
)
