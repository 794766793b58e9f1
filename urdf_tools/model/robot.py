"""The robot as written: duplicates stay, and a bad value is None, never a placeholder."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from urdf_tools.frozen import frozen
from urdf_tools.model.element import Element

Role = Literal["visual", "collision"]
Vector = tuple[float, float, float]
ZERO: Vector = (0.0, 0.0, 0.0)


class Pose(NamedTuple):
    """An <origin>; absent, it is zero and has no element. A quaternion is given as `rpy`."""

    element: Element | None
    xyz: Vector | None
    rpy: Vector | None


class Inertial(NamedTuple):
    element: Element
    origin: Pose
    mass: float | None
    tensor: tuple[float, ...] | None  # ixx ixy ixz iyy iyz izz, in the frame of `origin`


class Geometry(NamedTuple):
    """`size` is a box's x y z, a sphere's radius, radius and length, or a mesh's scale."""

    element: Element
    kind: str  # box, sphere, cylinder, capsule or mesh
    size: tuple[float, ...] | None
    filename: str | None


class Material(NamedTuple):
    element: Element
    name: str | None
    rgba: tuple[float, ...] | None
    texture: str | None


class Shape(NamedTuple):
    """A <visual> or a <collision>."""

    element: Element
    origin: Pose
    geometry: Geometry | None
    material: Material | None

    @property
    def role(self) -> Role:
        return "visual" if self.element.tag == "visual" else "collision"


class Link(NamedTuple):
    element: Element
    name: str  # empty when absent
    inertial: Inertial | None
    visuals: tuple[Shape, ...]
    collisions: tuple[Shape, ...]

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return self.visuals + self.collisions

    @property
    def mass(self) -> float | None:
        return self.inertial.mass if self.inertial else None


class Limit(NamedTuple):
    """Each value is None when absent or bad; `element.attrib` tells which."""

    element: Element
    lower: float | None
    upper: float | None
    effort: float | None
    velocity: float | None


class Mimic(NamedTuple):
    element: Element
    leader: str | None
    multiplier: float | None  # 1 when absent
    offset: float | None  # 0 when absent


class Dynamics(NamedTuple):
    element: Element
    damping: float | None  # 0 when absent
    friction: float | None  # 0 when absent


class SafetyController(NamedTuple):
    element: Element
    soft_lower: float | None
    soft_upper: float | None


class Joint(NamedTuple):
    element: Element
    name: str  # empty when absent
    type: str | None  # as written, so not always one of JOINT_TYPES
    parent: str | None
    child: str | None
    origin: Pose
    axis: Vector | None  # as written, so not always of unit length; x with no <axis>
    limit: Limit | None
    mimic: Mimic | None
    dynamics: Dynamics | None
    safety: SafetyController | None

    @property
    def is_bounded(self) -> bool:
        """Whether its type has position limits."""
        return self.type in ("revolute", "prismatic")

    @property
    def has_position(self) -> bool:
        """Whether one number gives its position."""
        return self.type in ("revolute", "prismatic", "continuous")

    @property
    def bounds(self) -> tuple[float, float] | None:
        """Lower and upper as urdfdom takes them (0 when absent), if it has them and they read."""
        if not self.is_bounded or self.limit is None:
            return None
        written = self.limit.element.attrib
        lower = self.limit.lower if "lower" in written else 0.0
        upper = self.limit.upper if "upper" in written else 0.0
        return None if lower is None or upper is None else (lower, upper)


@frozen(eq=False)
class Robot:
    element: Element
    name: str | None
    version: tuple[int, int] | None  # (1, 0) when absent
    links: tuple[Link, ...]
    joints: tuple[Joint, ...]
    materials: tuple[Material, ...]

    @cached_property
    def link_named(self) -> dict[str, Link]:
        """The first link of each name, in written order."""
        named: dict[str, Link] = {}
        for link in self.links:
            named.setdefault(link.name, link)
        return named

    @cached_property
    def joint_named(self) -> dict[str, Joint]:
        """The first joint of each name, in written order."""
        named: dict[str, Joint] = {}
        for joint in self.joints:
            named.setdefault(joint.name, joint)
        return named

    @cached_property
    def geometries(self) -> list[Geometry]:
        return [s.geometry for link in self.links for s in link.shapes if s.geometry]

    def poses(self) -> Iterator[tuple[Element, Pose]]:
        """Every <origin> that is written, with its element."""
        for link in self.links:
            for part in (link.inertial, *link.shapes):
                if part and part.origin.element:
                    yield part.origin.element, part.origin
        for joint in self.joints:
            if joint.origin.element:
                yield joint.origin.element, joint.origin

    def is_at_least(self, major: int, minor: int) -> bool:
        return self.version is not None and self.version >= (major, minor)
