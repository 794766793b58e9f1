"""Sorts what URDF does not define into typos, misplaced things, macro calls and extensions."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.syntax.schema_check import UnknownName, conformance
from urdf_tools.model.schema import OPAQUE, ROBOT, Spec
from urdf_tools.wording import intended_name

_DIRECTIVES = frozenset({"include", "property", "macro", "arg", "if", "unless", "insert_block"})

# What people write, from SDF, MJCF or plain English, and what URDF calls it.
_OTHER_WORDS = {
    "inertial": "inertia inertials",
    "inertia": "inertial tensor",
    "origin": "pose transform",
    "geometry": "geom shape",
    "box": "cube cuboid",
    "sphere": "ball",
    "safety_controller": "safety",
    "xyz": "pos position translation",
    "rpy": "euler rot rotation orientation ypr",
    "quat_xyzw": "quat quaternion xyzw",
    "filename": "file uri url path src",
    "length": "height",
    "size": "dimensions dims",
    "rgba": "rgb value",
    "lower": "min minimum low lower_limit",
    "upper": "max maximum high upper_limit",
    "effort": "torque force max_effort",
    "velocity": "speed vel max_velocity",
    "value": "mass kg",
    "link": "name",
    "joint": "name link",
    "multiplier": "ratio factor multiply",
}


@dataclass
class Spelling:
    misspelt: list[tuple[UnknownName, str]] = field(default_factory=list)  # with what was meant
    misplaced: list[tuple[UnknownName, tuple[str, ...]]] = field(default_factory=list)  # its homes
    unprefixed: list[UnknownName] = field(default_factory=list)
    unknown: list[UnknownName] = field(default_factory=list)


@computed
def spelling(subject: Subject) -> Spelling:
    expansion = subject.description.expansion
    macros = expansion.macros | _DIRECTIVES if expansion else set()
    found = Spelling()
    for unknown_name in conformance(subject).unknown_names:
        homes = _homes(unknown_name.name, unknown_name.child is not None)
        call = unknown_name.child
        # Without a name it is some maker's own data.
        is_data = call and call.tag == "property" and "name" not in call.attrib
        if call and unknown_name.name in macros and not homes and not is_data:
            found.unprefixed.append(unknown_name)
        elif meant := _meant(unknown_name):
            found.misspelt.append((unknown_name, meant))
        elif homes := _reachable(unknown_name, homes):
            found.misplaced.append((unknown_name, homes))
        else:
            found.unknown.append(unknown_name)
    return found


def _meant(unknown_name: UnknownName) -> str | None:
    holder, spec, name, child = unknown_name
    if child is None:
        if name in spec.children:
            return None
        absent = [known for known in spec.attributes if known not in holder.attrib]
    elif name == "inertia" and not child.children:
        return None  # the tensor itself, out of place
    else:
        absent = [n for n, inner in spec.children.items() if inner.repeats or not holder.find(n)]
    others = (known for known in absent if name.lower() in _OTHER_WORDS.get(known, "").split())
    return intended_name(name, absent) or next(others, None)


def _reachable(unknown_name: UnknownName, homes: tuple[str, ...]) -> tuple[str, ...]:
    """The homes that the author can have meant. Vendors reuse short names freely."""
    holder, spec, name, child = unknown_name
    if child is not None:
        return homes or (("",) if name in spec.attributes and child.text else ())
    if name in spec.children:
        return ("",)
    siblings = holder.parent.children if holder.parent and holder.parent.parent else []
    near = {*spec.children, *(sibling.tag for sibling in siblings)}
    if name in ("xyz", "rpy"):
        near = set() if holder.tag == "axis" else {"origin"}
    elif name == "scale":
        near = {"mesh"}
    return () if name in ("name", "type") else tuple(home for home in homes if home in near)


@cache
def _homes(name: str, is_element: bool) -> tuple[str, ...]:
    """The elements that do take this child or attribute."""
    specs: list[tuple[str, Spec]] = [("robot", ROBOT)]
    for _, spec in specs:
        specs.extend(item for item in spec.children.items() if item[0] not in OPAQUE)
    homes = (t for t, spec in specs if name in (spec.children if is_element else spec.attributes))
    return tuple(dict.fromkeys(homes))
