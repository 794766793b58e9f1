"""How the links are connected. Works on a broken robot too, and never recurses."""

from __future__ import annotations

from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.frozen import frozen
from urdf_tools.model.robot import Joint, Robot

_MOST_LOOPS = 100  # a dense graph has too many to list


@frozen()
class Tree:
    """A forest that spans what can be reached from the roots; the root of the largest is first.

    `parent_joint` and `child_joints` hold only the forest's joints. `order` lists its links depth
    first. `incoming` holds every joint whose child exists, whatever its parent. Of duplicate
    names, the first counts.
    """

    roots: tuple[str, ...]
    order: tuple[str, ...]
    parent_joint: dict[str, Joint]
    child_joints: dict[str, list[Joint]]
    incoming: dict[str, list[Joint]]
    is_sound: bool  # one tree that holds every link and every joint

    @property
    def root(self) -> str | None:
        return self.roots[0] if self.roots else None

    def lineage(self, link: str) -> list[str]:
        """The link and those above it, nearest first."""
        links = [link]
        while joint := self.parent_joint.get(links[-1]):
            links.append(str(joint.parent))
        return links

    def subtree(self, link: str) -> list[str]:
        """The link and all below it, parents first."""
        links = [link]
        for name in links:
            links.extend(str(joint.child) for joint in self.child_joints.get(name, ()))
        return links


@computed
def tree(subject: Subject) -> Tree:
    return tree_of(subject.robot)


def tree_of(robot: Robot) -> Tree:
    links = robot.link_named
    incoming: dict[str, list[Joint]] = {}
    outgoing: dict[str, list[Joint]] = {}
    seen = set()
    for joint in robot.joints:
        identity = joint.name, joint.parent, joint.child
        if joint.child in links and identity not in seen:
            seen.add(identity)
            incoming.setdefault(joint.child, []).append(joint)
            if joint.parent in links:
                outgoing.setdefault(joint.parent, []).append(joint)

    parent_joint: dict[str, Joint] = {}
    child_joints: dict[str, list[Joint]] = {name: [] for name in links}
    reached: dict[str, list[str]] = {}
    for root in links:
        if any(joint.parent in links for joint in incoming.get(root, ())):
            continue
        reached[root], pending = [], [root]
        while pending:
            name = pending.pop()
            reached[root].append(name)
            for joint in outgoing.get(name, ()):
                if joint.child not in parent_joint:
                    parent_joint[str(joint.child)] = joint
                    child_joints[name].append(joint)
            pending.extend(str(joint.child) for joint in reversed(child_joints[name]))

    roots = tuple(sorted(reached, key=lambda root: -len(reached[root])))
    order = tuple(name for root in roots for name in reached[root])
    is_sound = len(roots) == 1 and len(order) == len(robot.links) == len(robot.joints) + 1
    return Tree(roots, order, parent_joint, child_joints, incoming, is_sound)


@computed
def reversed_joints(subject: Subject) -> dict[str | None, Joint]:
    """By parent: joints from a part that has no parent, to a link that has a parent already."""
    shape, links = tree(subject), subject.robot.link_named
    later = (joints[1] for joints in shape.incoming.values() if len(joints) == 2)
    return {
        joint.parent: joint
        for joint in later
        if joint.parent in links and joint.parent not in shape.incoming
        if links[joint.parent].shapes and joint.parent != next(iter(links))
    }


@computed
def loops(subject: Subject) -> list[list[Joint]]:
    """Cycles of joints from parent to child. The joint that closes each comes last."""
    shape, links = tree(subject), subject.robot.link_named
    if shape.is_sound:
        return []
    outgoing: dict[str | None, list[Joint]] = {}
    for joints in shape.incoming.values():
        for joint in joints:
            outgoing.setdefault(joint.parent, []).append(joint)
    found: list[list[Joint]] = []
    done: set[str] = set()
    for start in (*shape.roots, *links):
        path: list[Joint] = []
        depth_of, pending = {start: 0}, [] if start in done else [iter(outgoing.get(start, ()))]
        done.add(start)
        while pending and len(found) < _MOST_LOOPS:
            step = next(pending[-1], None)
            if step is None:
                pending.pop()
                del depth_of[str(path.pop().child) if path else start]
            elif step.child in depth_of:
                found.append([*path[depth_of[step.child] :], step])
            elif (child := str(step.child)) not in done:
                done.add(child)
                path.append(step)
                depth_of[child] = len(path)
                pending.append(iter(outgoing.get(child, ())))
    return found
