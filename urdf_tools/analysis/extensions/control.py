"""The robot's <ros2_control> blocks, and what the selected distro's parser reads of them."""

from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.gazebo import plugins
from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, MODEL_FILES, written_in
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.model.control import (
    CLASSIC_HARDWARE,
    HUMBLE_FORM,
    LATER_FORM,
    Block,
    Component,
    ElementSchema,
    read_block,
)
from urdf_tools.model.element import Element
from urdf_tools.model.robot import Joint
from urdf_tools.usage import SIMULATORS, Program


@computed
def blocks(subject: Subject) -> list[Block]:
    return [read_block(element) for element in subject.robot.element.findall("ros2_control")]


@computed
def parsed_elements(subject: Subject) -> list[tuple[Element, ElementSchema]]:
    """Every element that the parser looks at, with what it reads there."""
    top = LATER_FORM if subject.settings.since("jazzy") else HUMBLE_FORM
    found = [(block.element, top) for block in blocks(subject)]
    for element, form in found:
        found += [(c, form.children[c.tag]) for c in element.children if c.tag in form.children]
    return found


def has_no_manager(subject: Subject) -> bool:
    """It is launched, and neither its launches nor its plugins start a controller manager."""
    settings, usage = subject.settings, subject.settings.usage
    if not usage.launches or settings.controllers or Program.CONTROLLER_MANAGER in usage.programs:
        return False
    return not any(plugin.is_gz_control or plugin.is_classic_control for plugin in plugins(subject))


def awaits_hardware(subject: Subject) -> bool:
    """The project is simulated and has no driver, so a launch for the real robot is a template."""
    usage = subject.settings.usage
    if Program.CONTROLLER_MANAGER not in usage.programs or Program.MOVEIT in usage.programs:
        return False
    managed = [run for run in usage.runs if run.of(Program.CONTROLLER_MANAGER)]
    if not managed or any(run.of(*SIMULATORS) for run in managed):
        return False
    has_driver = written_in(subject, MODEL_FILES, r"<plugin>\s*(?!gz_|ign_|gazebo_)\S")
    is_simulated = any(block.is_simulated for block in blocks(subject)) and not has_driver
    return is_simulated and bool(written_in(subject, LAUNCH_FILES, r"spawn_entity|ros_(gz|ign)_"))


def is_switched_off(subject: Subject) -> bool:
    """Its xacro arguments leave out the hardware plugin of every block."""
    return all(not block.plugin_name and _has_plugin_in_source(block) for block in blocks(subject))


def _has_plugin_in_source(block: Block) -> bool:
    element = block.element
    return b"<plugin" in element.source.data[element.offset : element.end]


def driven_joints(subject: Subject) -> Iterator[tuple[Block, Component, Joint]]:
    """Each <joint> of a block that names a joint of the robot, with that joint."""
    named = subject.robot.joint_named
    for block in blocks(subject):
        yield from ((block, part, named[part.name]) for part in block.joints if part.name in named)


@computed
def set_in_place(subject: Subject) -> set[str]:
    """Without a PID, Gazebo Classic puts a joint where its position command says."""
    return {
        joint.name
        for block, part, joint in driven_joints(subject)
        if block.plugin_name == CLASSIC_HARDWARE
        if "position" in (names := {interface.name for interface in part.of_kind("command")})
        if "effort" not in names
    }


@computed
def declared_interfaces(subject: Subject) -> dict[str, dict[str, list[str]]]:
    """Component -> command or state -> the interfaces' names, over all blocks."""
    declared: dict[str, dict[str, list[str]]] = {}
    for block in blocks(subject):
        for component in block.components:
            kinds = declared.setdefault(component.name, {"command": [], "state": []})
            for interface in component.interfaces:
                # Gazebo Classic exports its position_pid and velocity_pid without that ending.
                ending = "_pid" if block.plugin_name == CLASSIC_HARDWARE else ""
                kinds[interface.kind].append(interface.name.removesuffix(ending))
    return declared
