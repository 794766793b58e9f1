from __future__ import annotations

import re
from collections.abc import Iterator

from urdf_tools.analysis.extensions.gazebo import extensions, is_left_out, plugins
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_suggestions import NameSuggester
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.finding import Fault, Severity
from urdf_tools.model.control import trimmed
from urdf_tools.model.element import Element
from urdf_tools.model.gazebo import Plugin
from urdf_tools.rules.gazebo import _examples as demo
from urdf_tools.rules.rule import rule

_JOINT_TAG = re.compile(
    r"(\w*(left|right|steering|wheel|front|rear)\w*_?[jJ]oint|joint_name|jointName|joint|mimicJoint)"
)
_LINK_TAGS = ("link_name", "linkName", "parent_link", "body_name", "bodyName", "body_link")
_FRAME_TAGS = ("gz_frame_id", "ignition_frame_id", "optical_frame_id", "frame_name")
_REMOVE = "remove the plugin, if it is left over"
# These only read or follow a joint, which may be fixed.
_OBSERVERS = {
    "state", "sensor", "ft", "force", "forcetorque", "grasp", "detach", "detachable", "mimic",
}  # fmt: skip


@rule(
    "gazebo-plugin-unknown-name",
    "warning",
    cause=None,
    bad=demo.drive(left="left_wheel"),
    good=demo.drive(),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A plugin or sensor names something that the robot lacks, or drives a fixed joint.

    The robot spawns, and then does not move, or its data has a frame that TF does not know.
    It is advice for a plugin of ROS 1, which ROS 2 does not read, and for a frame that a xacro
    condition leaves out. So is a leftover: a plugin whose joint another plugin drives, or whose
    parent and child link are both gone.
    """
    robot = subject.robot
    # A <gazebo> block may add links and joints of its own, to close a loop.
    added = {
        trimmed(c) for b, _ in extensions(subject) for c in b.children if c.tag in ("link", "joint")
    }
    joints, links = NameSuggester(robot.joint_named), NameSuggester(robot.link_named)
    for plugin in plugins(subject):
        joins_nothing = _joins_nothing(plugin, subject)
        severity: Severity | None = "info" if plugin.is_of_ros_1 or joins_nothing else None
        for child in plugin.element.children:
            name = child.text.strip()
            if not name or name in added or "::" in name:
                continue
            if _JOINT_TAG.fullmatch(child.tag):
                # ROS 1's plugins take a list.
                for each in name.split(",") if child.tag == "jointName" else [name]:
                    for fault in _joint(plugin, child, each.strip(), joints, subject):
                        fault.severity = severity or fault.severity
                        yield fault
            elif child.tag in _LINK_TAGS and name not in robot.link_named and name != "world":
                message = (
                    f"{plugin.label} has the <{child.tag}> '{name}', which is not a link of the"
                    " robot"
                )
                yield Fault(
                    message,
                    _REMOVE if joins_nothing else links.advice(name, "name a link"),
                    child,
                    link=name,
                    severity=severity,
                    caused_by=("link", name),
                )
    yield from _frames(subject, links)


def _joint(
    plugin: Plugin, child: Element, name: str, suggester: NameSuggester, subject: Subject
) -> Iterator[Fault]:
    said = f"{plugin.label} has the <{child.tag}> '{name}'"
    joint = subject.robot.joint_named.get(name)
    if joint is None:
        above = tree(subject).parent_joint.get(name)
        advice = (
            f"that is a link: write {above.name}"
            if above
            else suggester.advice(name, "name a joint")
        )
        is_taken = _is_driven_by_another(suggester.guess(name), plugin, subject)
        yield Fault(
            f"{said}, which is not a joint of the robot",
            _REMOVE if is_taken else advice,
            child,
            joint=name,
            severity="info" if is_taken else None,
            caused_by=("joint", name),
        )
    elif joint.type == "fixed" and not has_word(plugin.library, _OBSERVERS):
        advice = f"make it movable at {joint.element.place()}"
        yield Fault(f"{said}, which is fixed", advice, child, joint=name)
    elif "right" in child.tag and (left := _on_the_left(plugin, name)):
        yield Fault(
            f"{said}, which is also its <{left.tag}>",
            "name the other side's joint",
            child,
            joint=name,
        )


def _joins_nothing(plugin: Plugin, subject: Subject) -> bool:
    ends = [plugin.element.find(tag) for tag in ("parent_link", "child_link")]
    suggester = NameSuggester(subject.robot.link_named)
    names = [end.text.strip() for end in ends if end]
    return len(names) == 2 and not any(
        _is_part(n, subject) or suggester.correction(n) for n in names
    )


def _is_driven_by_another(joint: str | None, plugin: Plugin, subject: Subject) -> bool:
    """With the right name, the two would fight over it."""
    drivers = {p.element: p for p in plugins(subject) if not has_word(p.library, _OBSERVERS)}
    others = (e for e, p in drivers.items() if e is not plugin.element and not p.is_of_ros_1)
    named = (c.text.strip() for e in others for c in e.children if _JOINT_TAG.fullmatch(c.tag))
    return plugin.element in drivers and any(name == joint for name in named)


def _on_the_left(plugin: Plugin, name: str) -> Element | None:
    return next(
        (c for c in plugin.element.children if "left" in c.tag and c.text.strip() == name), None
    )


def _is_part(name: str | None, subject: Subject) -> bool:
    return name in subject.robot.link_named or name in subject.robot.joint_named


def _frames(subject: Subject, suggester: NameSuggester) -> Iterator[Fault]:
    # The sensors of other blocks never run, which other rules report.
    read = (block for block, name in extensions(subject) if _is_part(name, subject))
    for sensor in (sensor for block in read for sensor in block.findall("sensor")):
        # SDF 1.12, which came with Kilted's Gazebo, gave sensors a <frame_id>.
        frame_id = sensor.find("frame_id") if subject.settings.since("kilted") else None
        for element in sensor.walk():
            name = element.text.strip() if element.tag in _FRAME_TAGS or element is frame_id else ""
            # What is before a slash is a namespace, which frame_prefix adds to the links too.
            if name and not any(
                n in subject.robot.link_named for n in (name, name.rpartition("/")[2])
            ):
                yield Fault(
                    f"sensor '{trimmed(sensor)}' has the <{element.tag}> '{name}', which is not a"
                    " link of the robot",
                    suggester.advice(name, "name a link, or publish that frame from another node"),
                    element,
                    severity="info" if is_left_out(name, element, subject) else None,
                    caused_by=("link", name),
                )
