"""The controllers that are configured for the robot."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from urdf_tools.analysis.extensions.companions import Companions, companions, read_named
from urdf_tools.analysis.extensions.control import blocks
from urdf_tools.analysis.extensions.gazebo import parameter_files
from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, written_in
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.finding import NotChecked
from urdf_tools.load.packages import real_path
from urdf_tools.load.parameters.stock_controllers import (
    STOCK_PACKAGES,
    StockParameter,
    stock_parameters,
)
from urdf_tools.load.text import read_bytes
from urdf_tools.usage import FileKind, Usage

if TYPE_CHECKING:
    from urdf_tools.load.parameters.controllers import Controller
    from urdf_tools.load.parameters.syntax import Refusal
    from urdf_tools.load.yaml import Node, YamlError


@dataclass
class Configuration:
    """`is_given`: by the user. `is_named`: by the user, a launch or the robot's Gazebo plugin."""

    usage: Usage
    is_given: bool
    is_named: bool
    errors: list[YamlError]
    not_checked: list[NotChecked]
    is_in_launch_files: Callable[[str], bool]
    controllers: list[Controller] = field(default_factory=list)
    managers: list[dict[str, Node]] = field(default_factory=list)
    strays: list[Node] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)

    @property
    def was_seen(self) -> bool:
        return bool(self.managers or self.errors or self.not_checked)

    @property
    def is_readable(self) -> bool:
        """Whether all was read, so that what is not in it is really absent."""
        return bool(self.managers) and not (self.errors or self.strays or self.not_checked)

    def is_started(self, controller: Controller) -> bool:
        return self.is_given or (self.is_named and controller.name in self.usage.spawned)

    def may_start(self, controller: Controller) -> bool:
        """False if it may be for another variant: others are spawned, or it is one of several."""
        if not self.is_named and len(self.managers) > 1:
            return False
        if self.is_given or self.usage.spawned:
            return self.is_given or controller.name in self.usage.spawned
        # The launch that spawns them may be one that does not load the robot.
        others = (c.name for c in self.controllers if c.type and "Broadcaster" not in c.type_name)
        is_named = self.is_in_launch_files
        return is_named(controller.name) or not any(map(is_named, others))


@computed
def configuration(subject: Subject) -> Configuration:
    files, settings = controller_files(subject), subject.settings
    is_given = settings.controllers is not None

    @cache
    def is_in_launch_files(name: str) -> bool:
        # Between tags it is a dependency in package.xml.
        return bool(written_in(subject, LAUNCH_FILES, rf"(?<![\w>]){re.escape(name)}(?![\w<])"))

    found = Configuration(
        settings.usage,
        is_given,
        files.is_named,
        files.errors,
        files.not_checked,
        is_in_launch_files,
    )
    for root in files.roots:
        from urdf_tools.load.parameters.controllers import read_controllers
        from urdf_tools.load.parameters.syntax import refusals

        file = read_controllers(root)
        found.controllers += file.controllers
        found.managers.append(file.manager)
        found.strays += file.strays
        found.refusals += () if file.strays else refusals(root.source)
    found.controllers = _joined(found.controllers)
    return found


def known_parameters(controller: Controller, subject: Subject) -> dict[str, StockParameter]:
    """Empty where the project has a package of its own with the stock controller's name."""
    if controller.type_name.partition("/")[0] in subject.settings.project.packages:
        return {}
    return stock_parameters(controller.type_name, subject.settings.distro)


def has_known_claims(controller: Controller, subject: Subject) -> bool:
    """Only its code tells what a type from outside ros2_controllers makes of its parameters."""
    package = controller.type_name.partition("/")[0]
    is_stock = package in STOCK_PACKAGES and package not in subject.settings.project.packages
    return is_stock or not controller.type


def _joined(controllers: list[Controller]) -> list[Controller]:
    """One file may give a controller's type, and another its parameters."""
    types = {c.name: c.type for c in controllers if c.type and not c.section}
    configured = {c.name for c in controllers if c.section}
    return [
        replace(c, type=c.type or types.get(c.name))
        for c in controllers
        if c.section or c.name not in configured
    ]


@computed
def controller_files(subject: Subject) -> Companions:
    if given := subject.settings.controllers:
        read_bytes(given)  # it is an error if the user's own file cannot be opened
        return read_named([given])
    launched = subject.settings.usage.files.get(FileKind.CONTROLLERS, ())
    if named := {real_path(path): path for path in (*launched, *_plugin_files(subject))}:
        return read_named(named.values())
    nearby = companions(subject, FileKind.CONTROLLERS)
    if blocks(subject):
        return nearby
    unread = () if subject.settings.usage.launches else nearby.roots
    why = "the robot has no <ros2_control> block"
    return Companions(not_checked=[NotChecked(root.source.name, why) for root in unread])


def _plugin_files(subject: Subject) -> list[Path]:
    # A text from a topic is not the user's own: it must not make this open their files.
    if subject.description.path is None:
        return []
    # With real hardware the plugin is unused, and launch picks the controllers.
    if not any(block.is_simulated for block in blocks(subject)):
        return []
    resolve = subject.description.resources.resolve
    paths = (resolve(element.text.strip()).path for element in parameter_files(subject))
    return [path for path in paths if path and os.access(path, os.R_OK) and path.is_file()]
