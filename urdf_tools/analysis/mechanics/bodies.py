"""Rigid bodies: links merged across their fixed joints, as simulators merge them."""

from __future__ import annotations

from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.frozen import frozen
from urdf_tools.model.robot import Joint, Link


@frozen(eq=False)
class Body:
    """`links` lists parents first. `joint` carries the body; the root's body has none."""

    links: list[Link]
    joint: Joint | None

    @property
    def name(self) -> str:
        return self.links[0].name

    @property
    def mass(self) -> float | None:
        """None if any link's mass cannot be read."""
        masses = [link.inertial.mass for link in self.links if link.inertial]
        return None if None in masses else sum(filter(None, masses))


@computed
def body_of(subject: Subject) -> dict[str, Body]:
    """Each link's body."""
    return merge_fixed_joints(subject, frozenset())


@computed
def bodies(subject: Subject) -> list[Body]:
    """Parents first."""
    return list(dict.fromkeys(body_of(subject).values()))


def merge_fixed_joints(subject: Subject, kept: frozenset[str]) -> dict[str, Body]:
    """Each link's body, when the fixed joints named in `kept` are not merged."""
    shape, links = tree(subject), subject.robot.link_named
    merged: dict[str, Body] = {}
    for name in shape.order:
        joint = shape.parent_joint.get(name)
        is_welded = joint is not None and joint.type == "fixed" and joint.name not in kept
        merged[name] = merged[str(joint.parent)] if joint and is_welded else Body([], joint)
        merged[name].links.append(links[name])
    return merged


@computed
def is_kinematic(subject: Subject) -> bool:
    """Whether the robot has no inertials at all."""
    return not any(link.inertial for link in subject.robot.links)
