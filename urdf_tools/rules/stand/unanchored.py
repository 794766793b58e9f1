from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.gazebo import extensions, plugins
from urdf_tools.analysis.mechanics.bodies import body_of, is_kinematic
from urdf_tools.analysis.mechanics.mounting import LOOSE_ARM, arms, legs
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.mobile.base import driven_bases, wheeled_base
from urdf_tools.analysis.mobile.drives import drives, is_simulated
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.gazebo import _examples as gazebo
from urdf_tools.rules.physical import hinge, weighing
from urdf_tools.rules.rule import Example, rule

_BOLTS = ex.joint_xml("anchor", "{0}", "base")
_ARM = weighing("base", 2) + weighing("arm", 2) + hinge("shoulder", "base", "arm", "0 0 0.3")
_MOVERS = ("drive", "steering", "move", "velocity", "motor", "thruster", "vehicle", "buoyancy")


def _example(root: str) -> Example:
    return ex.robot(f'<link name="{root}"/>', _BOLTS.format(root), hidden=_ARM + gazebo.SIMULATED)


@rule("stand-unanchored", "warning", cause=None, bad=_example("floor"), good=_example("world"))
def check(subject: Subject) -> Iterator[Fault]:
    """A simulated arm is not fixed to `world`, or a robot that should drive is.

    Gazebo holds only a link of exactly that name in place. Under any other root the arm is
    not held, and falls over or slides when it moves. It is only advice where an argument such as
    `add_world:=false` asks for that.
    """
    shape = tree(subject)
    root = subject.robot.link_named.get(shape.root or "")
    if root is None or not shape.is_sound:
        return
    joints = shape.child_joints[root.name]
    if root.name == "world":
        for base in driven_bases(subject):
            carrier = body_of(subject)[str(base.wheels[0].joint.parent)]
            if base.drive and base.drive.is_simulated and carrier.joint is None:
                yield Fault(
                    f"it fixes the robot to 'world', so {base.drive.label} cannot move it",
                    "remove this joint and the link 'world'",
                    joints[0].element,
                )
    elif _is_simulated(subject) and not is_kinematic(subject) and _is_loose_arm(subject):
        is_frame = not (root.inertial or root.shapes or has_word(root.name, ("base",)))
        yield Fault(
            "it is the root of a simulated arm, but Gazebo holds only a link named 'world' in"
            " place, so the arm can fall over or slide",
            "rename it to 'world'"
            if is_frame
            else "add a link 'world', and a fixed joint from it to this one",
            root.element,
            "name",
            severity="info" if _is_switched_off(subject) else None,
            key=LOOSE_ARM,
        )


def _is_switched_off(subject: Subject) -> bool:
    """An argument that is named for the world was passed as false."""
    args = subject.settings.args
    return any(has_word(name, ("world",)) and args[name].lower() == "false" for name in args)


def _is_simulated(subject: Subject) -> bool:
    servos = (p for p in plugins(subject) if "joint" in p.library and "controller" in p.library)
    return is_simulated(subject) or any(servos)


def _is_loose_arm(subject: Subject) -> bool:
    if not arms(subject) or legs(subject) or drives(subject) or wheeled_base(subject):
        return False
    if any(has_word(plugin.library, _MOVERS) for plugin in plugins(subject)):
        return False
    moving = [joint for joint in subject.robot.joints if joint.type != "fixed"]
    if any(not joint.has_position for joint in moving):
        return False
    # A vehicle that a plugin pushes has these too, but fixed.
    if any(has_word(j.name, ("wheel", "rotor", "propeller")) for j in subject.robot.joints):
        return False
    for element in (e for block, _ in extensions(subject) for e in block.walk()):
        if (element.tag, element.text.strip()) in (
            ("static", "true"),
            ("static", "1"),
            ("kinematic", "true"),
            ("kinematic", "1"),
            ("parent", "world"),
        ):
            return False
    return True
