from __future__ import annotations

from collections.abc import Iterator, Sequence

from urdf_tools.analysis.extensions.control import blocks
from urdf_tools.analysis.extensions.gazebo import is_classic_harmless, plugins
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.model.control import CLASSIC_HARDWARE, GZ_HARDWARE, Block
from urdf_tools.model.gazebo import GZ_CONTROL, GZ_CONTROL_CLASSES, Plugin
from urdf_tools.rules import examples as ex
from urdf_tools.rules.control._examples import ARM
from urdf_tools.rules.gazebo import _examples as demo
from urdf_tools.rules.rule import rule

_GZ_PLUGIN = f'<plugin filename="{GZ_CONTROL}" name="{GZ_CONTROL_CLASSES[GZ_CONTROL]}">'
_CLASSIC_PLUGIN = '<plugin filename="libgazebo_ros2_control.so" name="control">'
# Other packages derive their own simulated hardware.
_MAY_BE_SIMULATED = {
    "gz",
    "gazebo",
    "ign",
    "ignition",
    "sim",
    "simulated",
    "simulation",
    "simulator",
}


@rule(
    "gazebo-control-pair",
    "warning",
    cause=None,
    bad=ex.robot(demo.SIMULATED, hidden=ARM),
    good=ex.robot(demo.SIMULATED, demo.control_plugin(demo.PARAMETERS), hidden=ARM),
)
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """Half of the gz_ros2_control pair is missing, or the halves are for different Gazebo versions.

    Simulation takes the hardware plugin in `<ros2_control>`, and one `<gazebo>` plugin that runs
    the controller manager. With only one of them the spawners wait forever. A plugin with no block
    is advice, unless it has `<parameters>` or a launch spawns controllers.
    """
    managers = [p for p in plugins(subject) if p.is_gz_control or p.is_classic_control]
    simulated = [b for b in blocks(subject) if b.is_simulated]
    if simulated and not managers:
        yield _without_manager(simulated[0], subject)
    if managers:
        yield from _without_hardware(managers[0], simulated, subject)
    for twin in managers[1:]:
        if _settings(twin) == _settings(managers[0]):
            advice = f"keep one; the first is at {managers[0].element.place()}"
            yield Fault(
                f"{twin.label} starts a second controller manager of the same name",
                advice,
                twin.element,
            )
    for block in simulated if subject.settings.since("jazzy") and managers else ():
        if block.plugin_name == CLASSIC_HARDWARE and managers[0].is_classic_control:
            yield _classic(block, subject)


def _classic(block: Block, subject: Subject) -> Fault:
    return Fault(
        f"ros2_control '{block.name}' uses {CLASSIC_HARDWARE}, which is for Gazebo Classic",
        f"write {GZ_HARDWARE[0]}, and load {_GZ_PLUGIN}",
        block.plugin,
        severity="info" if is_classic_harmless(subject) else None,
    )


def _without_manager(block: Block, subject: Subject) -> Fault:
    is_classic = block.plugin_name == CLASSIC_HARDWARE
    if is_classic and subject.settings.since("jazzy"):
        return _classic(block, subject)
    return Fault(
        f"ros2_control '{block.name}' uses {block.plugin_name}, but no <gazebo> plugin runs the"
        " controller manager",
        f"add a <gazebo> with {_CLASSIC_PLUGIN if is_classic else _GZ_PLUGIN} and its <parameters>",
        block.plugin,
        caused_by=(subject.robot.element, "gazebo plugin"),
    )


def _without_hardware(
    manager: Plugin, simulated: list[Block], subject: Subject
) -> Iterator[Fault | NotChecked]:
    needed = (CLASSIC_HARDWARE,) if manager.is_classic_control else GZ_HARDWARE
    if manager.is_classic_control and subject.settings.since("jazzy"):
        return
    if not blocks(subject):
        is_wanted = manager.element.find("parameters") or subject.settings.usage.spawned
        yield Fault(
            f"{manager.label} has no <ros2_control> block to simulate",
            f"if the robot has controllers, add one whose hardware plugin is {needed[0]};"
            " otherwise remove this plugin",
            manager.element,
            severity=None if is_wanted else "info",
            caused_by=(subject.robot.element, "ros2_control"),
        )
    elif not any(block.plugin_name in needed for block in simulated):
        named = [block for block in blocks(subject) if block.plugin_name]
        derived = [b.plugin_name for b in named if has_word(b.plugin_name, _MAY_BE_SIMULATED)]
        if derived and not simulated:
            why = "only its name says that it is made for a simulator"
            yield NotChecked(f"whether Gazebo can load the hardware plugin {derived[0]}", why)
        elif named:
            block = (simulated or named)[0]
            yield Fault(
                f"ros2_control '{block.name}' uses {block.plugin_name}, which the Gazebo"
                f" {manager.label} cannot load",
                f"write {needed[0]}, or leave out the <gazebo> plugin at {manager.element.place()}"
                if simulated
                else f"let a xacro argument choose {needed[0]} for Gazebo, and this hardware"
                f" otherwise; or leave out the <gazebo> plugin at {manager.element.place()}",
                block.plugin,
                severity="info" if not simulated and _is_a_variant(needed, subject) else None,
                caused_by=(block.element, "class"),
            )


def _is_a_variant(hardware: Sequence[str], subject: Subject) -> bool:
    """Whether a xacro argument or a comment switches to it, and Gazebo was not asked for."""
    if "gazebo" in subject.settings.targets:
        return False
    sources = subject.description.sources
    return any(name.encode() in source.data for source in sources for name in hardware)


def _settings(plugin: Plugin) -> list[str]:
    """What tells two controller managers apart."""
    tags = ("namespace", "controller_manager_name", "remapping")
    return [element.text.strip() for element in plugin.element.walk() if element.tag in tags]
