"""Whether it matters that a consumer ignores something."""

from __future__ import annotations

import re

from urdf_tools.analysis.syntax.schema_check import UnknownName
from urdf_tools.model.element import Element
from urdf_tools.model.schema import SHAPES

_IDLE_WHEN_ZERO = frozenset({"origin", "xyz", "rpy", "dynamics", "damping", "friction", "offset"})
_OF_COLOUR = frozenset({"material", "color", "rgba"})


def matters(unknown_name: UnknownName, meant: str) -> bool:
    """False where the robot would be the same if it were read."""
    holder, _, name, child = unknown_name
    if holder.owner.get("type") == "fixed" and meant in ("axis", "limit", "dynamics"):
        return False
    if child and meant == "version":  # a maker's stamp, unless it reads like URDF's own
        return bool(re.fullmatch(r"1\.[1-9]", child.text.strip()))
    if meant in _OF_COLOUR and any(map(has_own_materials, holder.lineage())):
        return False
    texts = [*child.attrib.values(), child.text] if child else [holder.attrib[name]]
    if meant in ("scale", "multiplier"):
        return not re.fullmatch(r"(\s*1(\.0*)?(\s+|$))+", " ".join(texts))
    is_zero = not re.search(r"[^\s0.+-]", " ".join(texts)) and not (child and child.children)
    return not (is_zero and meant in _IDLE_WHEN_ZERO)


def has_own_materials(visual: Element) -> bool:
    """RViz shows a COLLADA mesh in the colours of its file."""
    meshes = (part.get("filename") or "" for part in visual.walk())
    return visual.tag == "visual" and any(name.lower().endswith(".dae") for name in meshes)


def key_of(unknown_name: UnknownName, meant: str) -> tuple[object, str | None]:
    """The key under which other rules report what is absent because of it."""
    holder, spec, _, child = unknown_name
    if child and meant in ("link", "joint", "material") and child.get("name"):
        is_shape_part = meant == "material" and holder.parent is not None
        if not is_shape_part:
            return meant, child.get("name")
    if child and holder.tag == "geometry":
        return holder, "shape"
    if child and holder.tag in ("visual", "collision") and meant in SHAPES:
        return holder, "geometry"
    if child and meant not in spec.children and meant not in spec.attributes:
        if meant in ("inertial", "limit", "axis"):
            return holder.owner, meant
        if meant in ("mass", "inertia"):
            inertial = holder.owner.find("inertial")
            return (inertial, meant) if inertial else (holder.owner, "inertial")
    return holder, meant
