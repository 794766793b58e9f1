from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.contact.exemptions import colliders
from urdf_tools.analysis.extensions.moveit import moveit_setup
from urdf_tools.analysis.extensions.srdf import (
    movable_above,
    planned_joints,
    srdf,
)
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.load.robot import scalar
from urdf_tools.load.srdf import Srdf
from urdf_tools.model.control import trimmed
from urdf_tools.model.element import Element
from urdf_tools.rules import examples as ex
from urdf_tools.rules.collision import _self
from urdf_tools.rules.moveit._start import start_positions
from urdf_tools.rules.rule import Example, Stage, rule
from urdf_tools.usage import Program, Usage
from urdf_tools.wording import series

_WHAT = "MoveIt's start state and named poses, for collisions"


def _example(*pairs: tuple[str, str]) -> Example:
    lines = (f'<disable_collisions link1="{a}" link2="{b}"/>' for a, b in pairs)
    group = ex.tag('group name="manipulator"', '<chain base_link="base" tip_link="hand"/>')
    text = ex.tag('robot name="demo"', group, *lines)
    settings = {"usage": Usage(programs=frozenset({Program.MOVEIT}))}
    return Example(text, _self.example(0.19).document, files={"a.srdf": text}, settings=settings)


@rule(
    "moveit-pose-collision",
    "warning",
    cause=None,
    bad=_example(("base", "arm")),
    good=_example(("base", "arm"), ("arm", "hand")),
    stage=Stage.SEARCH,
)
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """Two links collide at the start, or in a named pose, and the SRDF does not allow it.

    MoveIt plans nothing from or to that state. It checks neighbours and welded links too, so a
    link that was added after the Setup Assistant ran is a common cause.
    """
    semantics = srdf(subject)
    if not (semantics and moveit_setup(subject).is_used and planned_joints(subject)):
        return
    if not (shapes := sum(map(len, colliders(subject).values()))):
        return
    try:
        from urdf_tools.analysis.contact import planning
    except ImportError:
        yield NotChecked(_WHAT, "coal is missing: install it with `pip install coal`")
        return
    if shapes > planning.MOST_SHAPES:
        yield NotChecked(_WHAT, f"the robot has more than {planning.MOST_SHAPES} collision shapes")
        return
    shape, planned = tree(subject), planned_joints(subject)
    moved = {link for joint in planned.values() for link in shape.subtree(str(joint.child))}
    scene = planning.PlanningScene(subject, semantics, moved)
    start = {name: position.value for name, position in start_positions(subject).items()}
    at_start = scene.collisions(start)
    certain = [pair for pair in at_start if _is_settled(pair, start, subject)]
    yield from _at_start(certain, subject)
    for state, pose in _named_poses(semantics):
        pairs = [p for p in scene.collisions(start | pose) if p not in certain]
        # The other groups may stand anywhere.
        for a, b in [p for p in pairs if _between(p, subject) <= pose.keys()][:1]:
            yield Fault(
                f"in the pose '{trimmed(state)}', '{b}' collides with '{a}', so MoveIt cannot plan"
                " to it",
                f"change the pose; {_self.to_disable(a, b)}",
                state,
            )


def _at_start(pairs: list[tuple[str, str]], subject: Subject) -> Iterator[Fault]:
    for a, b in pairs[:1]:
        others = [f"'{d}' with '{c}'" for c, d in pairs[1:]]
        advice = f"change the start pose or a collision shape; {_self.to_disable(a, b)}"
        if others and all(len(_between(pair, subject)) <= 1 for pair in pairs):
            advice = "let the Setup Assistant generate the SRDF's collision matrix again"
        elif others:
            # A new matrix would turn off every pair that collides now, for all poses.
            advice = (
                "change the start pose, or the joint origins and shapes that make them overlap;"
                " disable in the SRDF only the pairs that always touch"
            )
        yield Fault(
            f"it collides with '{a}' at the start, so MoveIt refuses to plan"
            + (f"; so does {series(others, 4)}" if others else ""),
            advice,
            colliders(subject)[b][0].shape.element,
            key=frozenset((a, b)),
            caused_by=_self.burial_key(b),
        )


def _between(pair: tuple[str, str], subject: Subject) -> set[str]:
    """The joints that move one link against the other, a follower by its leader."""
    a, b = (set(movable_above(link, tree(subject))) for link in pair)
    joints = (subject.robot.joint_named[name] for name in a ^ b)
    return {str(joint.mimic.leader) if joint.mimic else joint.name for joint in joints}


def _is_settled(pair: tuple[str, str], start: dict[str, float], subject: Subject) -> bool:
    """Where the start is not known, only neighbours and two fingers are sure to meet."""
    a, b = (set(movable_above(link, tree(subject))) for link in pair)
    return max(len(a - b), len(b - a)) <= 1 or _between(pair, subject) <= start.keys()


def _named_poses(semantics: Srdf) -> Iterator[tuple[Element, dict[str, float]]]:
    for state in semantics.findall("group_state"):
        values = ((trimmed(joint), scalar(joint, "value")) for joint in state.findall("joint"))
        yield state, {name: value for name, value in values if value is not None}
