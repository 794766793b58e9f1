"""urdf_parser_py."""

from __future__ import annotations

from collections import Counter
from importlib import metadata
from pathlib import Path
from typing import Any

from urdf_parser_py import urdf

_ENTRIES = ("ixx", "ixy", "ixz", "iyy", "iyz", "izz")


def version() -> str:
    try:
        return metadata.version("urdfdom-py")
    except metadata.PackageNotFoundError:
        return ""


def load(path: str, _packages: dict[str, str]) -> Any:
    return urdf.URDF.from_xml_string(Path(path).read_bytes())


def describe(robot: Any) -> dict[str, Any]:
    links = {name: _link(link) for name, link in robot.link_map.items()}
    parents = Counter(joint.child for joint in robot.joints)
    for joint in robot.joint_map.values():
        origin = joint.origin or urdf.Pose([0, 0, 0], [0, 0, 0])
        if parents[joint.child] == 1 and joint.child in links:
            links[joint.child]["place"] = [joint.parent, origin.xyz, origin.rpy]
    return {"links": links, "joints": {n: _joint(joint) for n, joint in robot.joint_map.items()}}


def _link(link: Any) -> dict[str, Any]:
    found = {
        "mass": link.inertial.mass if link.inertial else 0.0,
        "collisions": [_size(collision.geometry) for collision in link.collisions],
        "visuals": len(link.visuals),
    }
    if link.inertial and link.inertial.inertia:
        found["tensor"] = [getattr(link.inertial.inertia, name) for name in _ENTRIES]
    return found


def _size(shape: Any) -> list[float]:
    scalars = [getattr(shape, name) for name in ("radius", "length") if hasattr(shape, name)]
    return list(getattr(shape, "size", scalars))


def _joint(joint: Any) -> dict[str, Any]:
    found = {"type": joint.type, "axis": joint.axis or [1, 0, 0], "mimic": bool(joint.mimic)}
    if joint.limit:
        found |= {
            key: getattr(joint.limit, key) for key in ("lower", "upper", "effort", "velocity")
        }
    return {**found, "keeps_idle_bounds": True}
