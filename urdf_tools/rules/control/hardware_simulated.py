from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from urdf_tools.analysis.extensions.control import awaits_hardware, blocks
from urdf_tools.analysis.extensions.project_files import written_in
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.control import GZ_HARDWARE, MOCK_HARDWARE
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.usage import SIMULATORS, FileKind, Program, Usage


def _launched(plugin: str) -> Example:
    programs = frozenset({Program.CONTROLLER_MANAGER})
    usage = Usage((Path("robot.launch.py"),), programs, {FileKind.CONTROLLERS: ()})
    return replace(demo.block(demo.SHOULDER, plugin=plugin), settings={"usage": usage})


@rule(
    "control-hardware-simulated",
    "warning",
    cause=None,
    bad=_launched(GZ_HARDWARE[0]),
    good=_launched(MOCK_HARDWARE[0]),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A launch file starts `ros2_control_node` for hardware that only Gazebo can load.

    That node cannot find the plugin. Gazebo runs a controller manager of its own. It is advice if
    that launch is for a real robot, and the project has only a simulation and no driver yet;
    or if the README tells how to launch, and never with this file.
    """
    usage = subject.settings.usage
    # Its file shows that the node is for this variant, where a launch loads several.
    is_started = (
        Program.CONTROLLER_MANAGER in usage.programs and FileKind.CONTROLLERS in usage.files
    )
    if not is_started or usage.not_checked:
        return
    simulated = [b for b in blocks(subject) if b.is_simulated]
    managed = [run for run in usage.runs if run.of(Program.CONTROLLER_MANAGER)]
    used = [run for run in managed if not _is_passed_over(run.launch, subject)]
    run = next(iter(used or managed), None)
    is_idle = (managed and not used) or awaits_hardware(subject)
    for block in simulated[:1]:
        hardware = block.element.find("hardware")
        plugin = (hardware.find("plugin") if hardware else None) or block.element
        yield Fault(
            f"only Gazebo can load {block.plugin_name}, but"
            f" {run.launch.name if run else 'a launch file'} gives this robot to ros2_control_node",
            "remove ros2_control_node: Gazebo runs a controller manager of its own"
            if run and run.of(*SIMULATORS)
            else "with Gazebo, do not start ros2_control_node; without it, choose the driver or"
            f" {MOCK_HARDWARE[0]} by a xacro argument at {plugin.place()}",
            run.of(Program.CONTROLLER_MANAGER)[0].at if run else plugin,
            severity="info" if is_idle else None,
            caused_by=(block.element, "doubled"),  # as by the Setup Assistant's mock block
        )


def _is_passed_over(launch: Path, subject: Subject) -> bool:
    is_named = written_in(subject, (".md", ".sh"), rf"\b{re.escape(launch.name)}")
    return not is_named and bool(written_in(subject, (".md",), "ros2 launch"))
