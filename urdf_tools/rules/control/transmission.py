from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

from urdf_tools.analysis.extensions.control import blocks
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_suggestions import NameSuggester
from urdf_tools.causes.control import TransmissionMismatch
from urdf_tools.finding import Fault
from urdf_tools.model.control import TRANSMISSIONS, Block, trimmed
from urdf_tools.model.element import Element
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import count


@rule(
    "control-transmission",
    "warning",
    cause=TransmissionMismatch(),
    bad=demo.block(demo.SHOULDER, demo.transmission("sholder")),
    good=demo.block(demo.SHOULDER, demo.transmission("shoulder")),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A transmission names a joint that is not there, or has the wrong number of them.

    In a `<ros2_control>` block it may use only that block's joints, and in an actuator exactly one.
    A ROS 1 `<transmission>` directly under `<robot>` must name a joint of the robot; beside a
    `<ros2_control>` block, or in a robot that ROS 2 launches, it is a leftover, and gets only
    advice.
    """
    named = subject.robot.joint_named
    for block in blocks(subject):
        listed = dict.fromkeys(part.name for part in block.joints)
        suggester = NameSuggester(listed)
        for transmission in block.element.findall("transmission"):
            yield from _unknown_names(
                transmission, listed, suggester, f"ros2_control '{block.name}'"
            )
            yield from _counts(block, transmission)
    suggester, is_dead = NameSuggester(named), blocks(subject) or subject.settings.usage.launches
    for transmission in subject.robot.element.findall("transmission"):
        for fault in _unknown_names(transmission, named, suggester, "the robot"):
            yield replace(fault, severity="info") if is_dead else fault


def _unknown_names(
    transmission: Element, known: Collection[str], suggester: NameSuggester, holder: str
) -> Iterator[Fault]:
    for joint in transmission.findall("joint"):
        name = trimmed(joint)
        if name and name not in known:
            yield Fault(
                f"transmission '{trimmed(transmission)}' names the joint '{name}', which"
                f" {holder} lacks",
                suggester.advice(name, "name one of its joints, or remove the transmission"),
                joint,
                "name",
                fix=suggester.fix(joint, "name"),
                caused_by=("listed" if holder != "the robot" else "joint", name),
            )


def _counts(block: Block, transmission: Element) -> Iterator[Fault]:
    plugin, is_actuator = transmission.find("plugin"), block.type == "actuator"
    kind = plugin.text.strip() if plugin else ""
    needed = 1 if is_actuator else TRANSMISSIONS.get(kind)
    # SimpleTransmission's loader does not look at actuators.
    for tag in ("joint", "actuator") if needed == 2 else ("joint",):
        written = len(transmission.findall(tag))
        if needed and (written != needed if is_actuator else written < needed):
            yield Fault(
                f"transmission '{trimmed(transmission)}' has {count(written, tag)}, where"
                f" {'an actuator block' if is_actuator else kind} takes {needed}",
                f"give it {count(needed, f'<{tag}> element')}",
                transmission,
                cause=TransmissionMismatch(is_loaded=is_actuator or block.may_load_transmissions),
                caused_by=(transmission, tag),
            )
