from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from urdf_tools.analysis.extensions.control import awaits_hardware
from urdf_tools.analysis.extensions.controllers import (
    Configuration,
    configuration,
    known_parameters,
)
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_suggestions import NameSuggester
from urdf_tools.causes.control import UnloadableController
from urdf_tools.finding import Fault
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.control._controller_types import TRAJECTORY
from urdf_tools.rules.rule import rule
from urdf_tools.usage import SIMULATORS
from urdf_tools.wording import names, series

if TYPE_CHECKING:
    from urdf_tools.load.parameters.controllers import Controller

_UNSURE = UnloadableController(is_certain=False)


@rule(
    "control-config-incomplete",
    "warning",
    cause=UnloadableController,
    bad=demo.trajectory(),
    good=demo.trajectory(demo.STATES),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A controller has no type, or lacks a parameter that it needs.

    It fails to load. A trajectory controller that commands only velocity or effort loads without
    gains, but then commands 0.
    """
    found = configuration(subject)
    if not found.is_readable:
        return
    yield from _undefined(found, subject)
    has_types = any(controller.type for controller in found.controllers)
    for controller in found.controllers:
        if controller.type:
            yield from _lacking(controller, found, subject)
            yield from _without_gains(controller, found)
        elif _needs_type(controller, found):
            yield Fault(
                f"controller '{controller.name}' has no type, so it cannot be loaded",
                f"under controller_manager's ros__parameters, add {controller.name}, and under"
                " that its type",
                controller.place,
                cause=_UNSURE,
                caused_by=("untyped", controller.name) if has_types else "manager",
            )


def _needs_type(controller: Controller, found: Configuration) -> bool:
    """Other nodes' parameters may share the file, and a second file may hold the types."""
    if not any(c.type for c in found.controllers) and not found.usage.is_complete:
        return False
    if found.usage.spawned:
        return controller.name in found.usage.spawned
    return bool(controller.joints()) and "controller" in controller.name


def _undefined(found: Configuration, subject: Subject) -> Iterator[Fault]:
    from urdf_tools.load.parameters.controllers import is_placeholder

    defined = [controller.name for controller in found.controllers]
    first = next((c.type for c in found.controllers if c.type), None)
    if not (first and found.is_named and found.usage.is_complete) or any(
        map(is_placeholder, defined)
    ):
        return
    unused = NameSuggester(name for name in defined if name not in found.usage.spawned)
    for name in found.usage.spawned:
        if name not in defined:
            is_template = not found.usage.programs & SIMULATORS and awaits_hardware(subject)
            nodes = (node for run in found.usage.runs for node in run.nodes)
            at = next((f" at {n.at.file}:{n.at.line}" for n in nodes if name in n.spawned), "")
            yield Fault(
                f"a launch file starts the controller '{name}', which has no type here",
                unused.advice(name, f"add {name} and its type, or do not start it{at}"),
                first.key_location,
                severity="info" if is_template else None,
                cause=_UNSURE,
            )


def _lacking(controller: Controller, found: Configuration, subject: Subject) -> Iterator[Fault]:
    own = [c for c in found.controllers if c.name == controller.name]
    given = {name for table in (*(c.parameters for c in own), *found.managers) for name in table}
    stock = known_parameters(controller, subject)
    absent = [name for name, known in stock.items() if known.is_required and name not in given]
    if not absent or controller is not own[0] or f"{controller.name}.params_file" in given:
        return
    is_misplaced = any(f"{controller.name}.{name}" in given for name in absent)
    is_started = found.is_started(controller)
    # A spawner may bring a second file, which only a launch that was read whole can rule out.
    is_sure = is_started and found.usage.is_complete
    # Parameters under a misspelt name are reported as that.
    has_orphans = any(c.section and not c.type for c in found.controllers)
    if controller.section or is_misplaced or (is_sure and not has_orphans):
        yield Fault(
            f"controller '{controller.name}' has no {series(absent, last='or')}",
            f"move its parameters out of controller_manager, to {controller.name}: ros__parameters:"
            if is_misplaced
            else f"add {'it' if len(absent) == 1 else 'them'} under {controller.name}:"
            " ros__parameters:",
            controller.place,
            severity=None if found.may_start(controller) else "info",
            cause=UnloadableController(is_sure),
            caused_by=("parameters", controller.name),
        )


def _without_gains(controller: Controller, found: Configuration) -> Iterator[Fault]:
    commands = [node.text for node in controller.names_in("command_interfaces")]
    if controller.type_name != TRAJECTORY or commands not in (["velocity"], ["effort"]):
        return
    own = [c for c in found.controllers if c.name == controller.name]
    gains = {name.split(".")[1] for c in own for name in c.parameters if name.startswith("gains.")}
    idle = [node.text for node in controller.joints() if node.text not in gains]
    if idle and not controller.is_set("open_loop_control"):
        yield Fault(
            f"controller '{controller.name}' commands {commands[0]}, but has no gains for"
            f" {names(idle)}, so its command is always 0",
            f"add gains: {{{idle[0]}: {{p: ...}}}} for each joint, or command the position",
            controller.parameters["command_interfaces"].key_location,
            severity=None if found.may_start(controller) else "info",
            cause=_UNSURE,
        )
