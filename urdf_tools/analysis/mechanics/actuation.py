"""Which joints are meant to be driven, so that their motor's limits matter."""

from __future__ import annotations

from urdf_tools.analysis.exporters import exporter_of
from urdf_tools.analysis.extensions.control import declared_interfaces
from urdf_tools.analysis.extensions.gazebo import extensions, plugins
from urdf_tools.analysis.extensions.srdf import planned_joints
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.model.robot import Joint

_MOTORS = ("controller", "drive", "steering", "trajectory")  # words of a Gazebo plugin's file
_JOINTS_OF_A_LIMB = 3  # a suspension or a steering has fewer in a row


@computed
def commanded_joints(subject: Subject) -> set[str]:
    """By ros2_control, or else by a transmission; and by Gazebo's own controllers."""
    declared = declared_interfaces(subject)
    found = {name for name, kinds in declared.items() if kinds["command"]}
    for transmission in () if found else subject.robot.element.findall("transmission"):
        found.update(joint.get("name") or "" for joint in transmission.findall("joint"))
    return (found & set(subject.robot.joint_named)) | joints_of_gazebo_motors(subject)


def joints_of_gazebo_motors(subject: Subject) -> set[str]:
    motors = (plugin for plugin in plugins(subject) if has_word(plugin.library, _MOTORS))
    named = {element.text.strip() for plugin in motors for element in plugin.element.walk()}
    return named & set(subject.robot.joint_named)


def may_be_commanded(joint: Joint, subject: Subject) -> bool:
    commanded = commanded_joints(subject)
    return joint.name in commanded if commanded else is_alone(subject)


def is_alone(subject: Subject) -> bool:
    """Of a file that is checked without its project, nothing is known."""
    return not (subject.settings.usage.launches or subject.settings.standing)


@computed
def actuated_joints(subject: Subject) -> set[str]:
    """Those that are commanded or planned; where at most wheels are, those that look driven."""
    named = commanded_joints(subject) | set(planned_joints(subject))
    moving = [joint for joint in subject.robot.joints if joint.has_position]
    if not any(joint.is_bounded and joint.name in named for joint in moving):
        # Without wheels nothing else moves it. An exporter writes limits for passive joints too.
        is_any = is_alone(subject) or all(joint.is_bounded for joint in moving)
        named |= {j.name for j in moving if is_any or not exporter_of(j.element, subject)}
        named |= _in_limbs(subject)
    sprung = {name for block, name in extensions(subject) if block.find("springStiffness")}
    free = (sprung - commanded_joints(subject)) | {j.name for j in moving if j.mimic}
    return named - free


def _in_limbs(subject: Subject) -> set[str]:
    shape, found = tree(subject), set[str]()
    for link in shape.order if shape.is_sound else ():
        if not shape.child_joints[link]:
            above = (shape.parent_joint[name] for name in shape.lineage(link)[:-1])
            chain = [joint.name for joint in above if joint.is_bounded]
            found.update(chain if len(chain) >= _JOINTS_OF_A_LIMB else ())
    return found


def is_sensor_mount(joint: Joint, subject: Subject) -> bool:
    """It is locked so that Gazebo does not merge a sensor's link into its parent."""
    is_locked = bool(joint.bounds and joint.bounds[0] == joint.bounds[1])
    if not is_locked or joint.name in commanded_joints(subject) or not tree(subject).is_sound:
        return False
    below = tree(subject).subtree(str(joint.child))
    is_rigid = all(j.type == "fixed" for name in below for j in tree(subject).child_joints[name])
    return is_rigid and any(n in below and block.find("sensor") for block, n in extensions(subject))
