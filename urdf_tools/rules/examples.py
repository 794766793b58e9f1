"""Builds a whole small robot around the few lines that show a rule."""

from __future__ import annotations

from typing import Any

from urdf_tools.rules.rule import Example

AXIS = '<axis xyz="0 0 1"/>'
LIMIT = '<limit lower="-1.5" upper="1.5" effort="20" velocity="3"/>'
MASS = '<mass value="2"/>'
BOX = '<geometry><box size="0.1 0.2 0.3"/></geometry>'
XACRO_NAMESPACE = 'xmlns:xacro="http://www.ros.org/wiki/xacro"'
TETRAHEDRON_OBJ = "v 0 0 0\nv 0.1 0 0\nv 0 0.1 0\nv 0 0 0.1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


def tag(opening: str, *children: str) -> str:
    """`tag('link name="a"', ...)` as indented XML."""
    if not children:
        return f"<{opening}/>"
    body = "\n".join([line and f"  {line}" for line in "\n".join(children).split("\n")])
    return f"<{opening}>\n{body}\n</{opening.split()[0]}>"


def inertia(
    ixx: object = 0.0217, iyy: object = 0.0167, izz: object = 0.0083, ixy: object = 0
) -> str:
    return f'<inertia ixx="{ixx}" ixy="{ixy}" ixz="0" iyy="{iyy}" iyz="0" izz="{izz}"/>'


INERTIAL = tag("inertial", MASS, inertia())


def joint_xml(name: str, parent: str, child: str, *parts: str, kind: str = "fixed") -> str:
    ends = f'<parent link="{parent}"/>', f'<child link="{child}"/>'
    return tag(f'joint name="{name}" type="{kind}"', *ends, *parts)


def links_xml(*names: str) -> str:
    return "\n".join(f'<link name="{name}"/>' for name in names)


def document(text: str, **options: Any) -> Example:
    return Example(text, text, **options)


def robot(*shown: str, hidden: str = "", version: str = "", **options: Any) -> Example:
    """`shown` and `hidden` are children of <robot>. A version is checked on the newest distro."""
    opening = 'robot name="demo"' + (f' version="{version}"' if version else "")
    if version:
        options["settings"] = {"distro": "lyrical", **options.get("settings", {})}
    text = tag(opening, *shown) if version else "\n".join(shown)
    return Example(text, tag(opening, hidden, *shown), **options)


def xacro(*shown: str, **options: Any) -> Example:
    text = tag(f'robot name="demo" {XACRO_NAMESPACE}', *shown)
    return Example("\n".join(shown), text, "robot.urdf.xacro", **options)


def link(*parts: str, **options: Any) -> Example:
    """The link 'arm', which turns on a base."""
    base = tag('link name="base"', *([INERTIAL] if any("<inertial" in p for p in parts) else []))
    hidden = base + joint_xml("shoulder", "base", "arm", AXIS, LIMIT, kind="revolute")
    return robot(tag('link name="arm"', *parts), hidden=hidden, **options)


def inertial(*parts: str) -> Example:
    return link(tag("inertial", *parts))


def visual(*parts: str, **options: Any) -> Example:
    return link(tag("visual", *parts), **options)


def mesh(filename: str, **options: Any) -> Example:
    return visual(tag("geometry", f'<mesh filename="{filename}"/>'), **options)


def joint(*parts: str, kind: str = "revolute", **options: Any) -> Example:
    shown = joint_xml("shoulder", "base", "arm", *parts, kind=kind)
    return robot(shown, hidden=links_xml("base", "arm"), **options)


def limit(attributes: str, kind: str = "revolute") -> Example:
    return joint(AXIS, f"<limit {attributes}/>", kind=kind)


def jaws(left: str, right: str, left_kind: str = "revolute") -> Example:
    """The joints 'left' and 'right', each with one more child."""
    return robot(
        joint_xml("left", "palm", "left_jaw", *filter(None, (AXIS, LIMIT, left)), kind=left_kind),
        joint_xml("right", "palm", "right_jaw", AXIS, LIMIT, right, kind="revolute"),
        hidden=links_xml("palm", "left_jaw", "right_jaw"),
    )
