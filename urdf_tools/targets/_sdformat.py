"""sdformat's conversion: it merges links on fixed joints, then drops the bodies with no mass."""

from __future__ import annotations

import math
import sys

from urdf_tools.analysis.extensions.gazebo_bodies import (
    Weight,
    dropped_links,
    gazebo_body_of,
    massless_bodies,
    weights_of,
)
from urdf_tools.analysis.mechanics.bodies import Body
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.finding import Effect
from urdf_tools.frozen import frozen
from urdf_tools.model.robot import Link
from urdf_tools.targets.target import drops, rejects
from urdf_tools.wording import count

_WORLD = "world"
_NOISE = 10 * sys.float_info.epsilon
_NO_OFFSET = 1e-9  # metres


@frozen()
class Conversion:
    """`losses` says what becomes of each massless body that is reached.

    The link 'world' becomes no link: it only anchors what is joined to it.
    """

    subject: Subject
    body_of: dict[str, Body]
    dropped: frozenset[str]
    losses: dict[Body, Effect]
    is_empty: bool

    def keeps(self, link: str | None) -> bool:
        """Where nothing is left, all counts as kept, to tell what else stands in the way."""
        return link in self.body_of and (self.is_empty or link not in self.dropped)

    def effect_on(self, link: str) -> Effect | None:
        """What becomes of the merged body that the link belongs to."""
        body = self.body_of.get(link)
        if body is None or body.name == _WORLD:
            return None
        if body.name in self.dropped:
            return self.losses.get(body)
        return None if _has_valid_inertia(body, self.subject) else rejects()

    def effect_on_point_mass(self, link: str) -> Effect | None:
        """Merging moves a tensor there and back, which leaves rounding errors in one of zeros."""
        body = self.body_of.get(link)
        if body is None or body.name in {_WORLD, *self.dropped} or not self.is_merged(link):
            return None
        (only, weight), *others = weights_of(body, self.subject)
        if others or any(weight.tensor) or _axes_of_offset(only, body, self.subject) < 2:
            return None  # along one axis, the errors are mostly those of a valid rod
        return rejects(f"merges it into '{body.name}', and most likely rejects that inertia")

    def is_merged(self, link: str) -> bool:
        return link in self.body_of and self.body_of[link].name != link

    def reads_blocks_of(self, link: str) -> bool:
        return link != _WORLD

    @property
    def reaches_nothing(self) -> bool:
        """No joint leads from the root to anything that could become a link."""
        return tree(self.subject).order == (_WORLD,)

    @property
    def loss_of_world(self) -> Effect:
        what = f"all that '{_WORLD}' holds"
        return rejects(f"drops {what}, and has no robot left") if self.is_empty else drops(what)


@computed
def conversion(subject: Subject) -> Conversion:
    body_of, lost = gazebo_body_of(subject), massless_bodies(subject)
    dropped = dropped_links(subject)
    is_empty = dropped >= body_of.keys() - {_WORLD}
    leaders = {
        joint.mimic.leader
        for joint in subject.robot.joints
        if joint.mimic and joint.has_position and joint.child not in dropped
    }
    losses = {
        body: _loss(body, [body_of[name] for name in links], is_empty, leaders)
        for body, links in lost.items()
    }
    return Conversion(subject, body_of, dropped, losses, is_empty)


def _loss(body: Body, lost: list[Body], is_empty: bool, leaders: set[str | None]) -> Effect:
    """`lost` has the body of each link that goes. What still refers to one fails the load."""
    below = f" and the {count(len(lost) - 1, 'link')} below it" if lost[1:] else ""
    what = f"'{body.name}'{below}"
    if is_empty:
        return rejects(f"drops {what}, and so has no robot left")
    is_anchored = body.joint and body.joint.type == "fixed" and body.joint.parent == _WORLD
    if is_anchored and lost[1:]:
        return rejects(f"drops '{body.name}', and then fails on the joints below it")
    if any(part.links[1:] for part in lost):
        return rejects(f"drops {what}, and then fails on their fixed frames")
    if any(part.joint and part.joint.name in leaders for part in lost):
        return rejects(f"drops {what}, and then fails on a mimic of their joints")
    return drops(what)


def _axes_of_offset(link: Link, body: Body, subject: Subject) -> int:
    """Along how many of the body's axes the link's centre of mass is away from its origin."""
    import numpy as np

    from urdf_tools.analysis.mechanics.kinematics import start_poses
    from urdf_tools.geometry.transforms import matrices_of

    poses = start_poses(subject)
    if link.inertial is None or link.name not in poses:
        return 0
    centre = poses[link.name] @ matrices_of([link.inertial.origin])[0][:, 3]
    offset = np.linalg.solve(poses[body.name], centre)[:3]
    return int(np.count_nonzero(np.abs(offset) > _NO_OFFSET))


def _has_valid_inertia(body: Body, subject: Subject) -> bool:
    """Judged on the merged body, so a heavy neighbour can hide a bad tensor."""
    known = _validity(subject)
    if body not in known:
        least, middle, largest = _moments(weights_of(body, subject), subject)
        slack = _NOISE * abs(least + middle + largest) / 2
        known[body] = least + slack >= 0 and least + middle + slack >= largest
    return known[body]


@computed
def _validity(_subject: Subject) -> dict[Body, bool]:
    return {}


def _moments(weights: list[tuple[Link, Weight]], subject: Subject) -> list[float]:
    entries = weights[0][1].tensor if len(weights) == 1 else _merged_tensor(weights, subject)
    # The SDF is written with 16 digits.
    xx, xy, xz, yy, yz, zz = (float(f"{min(max(e, -1e50), 1e50):.16g}") for e in entries)
    tolerance = 1e-6 * max(xx, yy, zz)
    if max(abs(xy), abs(xz), abs(yz)) <= tolerance:
        return sorted((xx, yy, zz))
    # gz-math solves the cubic in closed form. That loses half the digits where two moments are
    # equal, which is enough to make a thin rod invalid, so the same steps are taken here.
    b = xx + yy + zz
    c = xx * yy - xy**2 + xx * zz - xz**2 + yy * zz - yz**2
    d = xx * yz**2 + yy * xz**2 + zz * xy**2 - xx * yy * zz - 2 * xy * xz * yz
    p, q = b**2 - 3 * c, 2 * b**3 - 9 * b * c - 27 * d
    if p < tolerance**2 or p < 1e-200:
        return [b / 3] * 3
    delta = math.acos(min(max(0.5 * q / p**1.5, -1), 1))
    turns = (0, math.tau, -math.tau)
    return sorted((b + 2 * math.sqrt(p) * math.cos((delta + turn) / 3)) / 3 for turn in turns)


def _merged_tensor(weights: list[tuple[Link, Weight]], subject: Subject) -> tuple[float, ...]:
    import numpy as np

    from urdf_tools.analysis.mechanics.kinematics import start_poses
    from urdf_tools.geometry.transforms import matrices_of

    tensors = np.array([w.tensor for _, w in weights])[:, [0, 1, 2, 1, 3, 4, 2, 4, 5]]
    tensors = np.clip(tensors.reshape(-1, 3, 3), -1e100, 1e100)
    poses = start_poses(subject)
    frames = np.array([poses.get(link.name, np.eye(4)) for link, _ in weights])
    frames = frames @ matrices_of([link.inertial.origin for link, _ in weights if link.inertial])
    masses = np.clip([w.mass for _, w in weights], -1e50, 1e50)
    arms = frames[:, :3, 3] - masses @ frames[:, :3, 3] / (masses.sum() or 1.0)
    spread = np.einsum("n,ni,nj->ij", masses, arms, arms)
    rotated = frames[:, :3, :3] @ tensors @ frames[:, :3, :3].transpose(0, 2, 1)
    total = rotated.sum(axis=0) + np.trace(spread) * np.eye(3) - spread
    return tuple(np.nan_to_num(total)[np.triu_indices(3)].tolist())
