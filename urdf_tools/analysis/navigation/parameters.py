"""Nav2's parameter files, node by node."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from urdf_tools.analysis.extensions.companions import Companions, companions, read_named
from urdf_tools.analysis.extensions.spare_files import WHY_SPARE, spare_files
from urdf_tools.analysis.mobile.drives import drives
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.finding import NotChecked
from urdf_tools.load.text import display_name
from urdf_tools.source import Location
from urdf_tools.usage import FileKind

if TYPE_CHECKING:
    from urdf_tools.load.yaml import Node


class Nav2Node(NamedTuple):
    """`parameters` are by their dotted names, and include those that its file gives every node."""

    name: str
    parameters: dict[str, Node]
    at: Location

    @property
    def is_costmap(self) -> bool:
        return self.name in ("local_costmap", "global_costmap")

    def text(self, name: str) -> str:
        return self.parameters[name].text if name in self.parameters else ""

    def number(self, name: str, default: float) -> float:
        value = number_of(self.parameters.get(name))
        return default if value is None else value

    def place(self, name: str) -> Location:
        return self.parameters[name].location if name in self.parameters else self.at

    def layers(self, *classes: str) -> list[str]:
        """The costmap's layers of these classes that are listed and switched on."""
        listed = self.parameters["plugins"].items if "plugins" in self.parameters else []
        return [
            layer.text
            for layer in listed
            if self.text(f"{layer.text}.plugin").rpartition("::")[2] in classes
            and self.text(f"{layer.text}.enabled").lower() != "false"
        ]


def number_of(node: Node | None) -> float | None:
    value = node.value if node else None
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_number and math.isfinite(value) else None  # type: ignore[arg-type]


@computed
def nav2_files(subject: Subject) -> Companions:
    """Nav2 is often launched apart from the robot, from a sibling such as NAME_navigation."""
    own = companions(subject, FileKind.NAV2)
    package = subject.description.resources.packages.own
    if own.is_named or own.roots or own.errors or not (package and subject.description.path):
        return own
    if not drives(subject):
        return own
    from urdf_tools.load.parameters.companions import has_other_robots, kind_of, yaml_files

    manifests = subject.settings.project.packages.values()
    family = next((m.name.rpartition("_")[0] for m in manifests if m.folder == package), "")
    siblings = [m for m in manifests if family and m.name.rpartition("_")[0] == family]
    folders = [m.folder for m in siblings if m.folder != package]
    nearby = (path for folder in folders for path in yaml_files(folder, subject.description))
    paths = [path for path in nearby if kind_of(path) is FileKind.NAV2]
    if paths and has_other_robots(subject.description):
        why = "no launch file passes it, and the project has several robots"
        skipped = [NotChecked(display_name(path), why) for path in paths]
        return Companions(not_checked=own.not_checked + skipped)
    if not paths:
        return own
    spare = spare_files(subject, FileKind.NAV2, paths)
    found = read_named(path for path in paths if path not in spare)
    found.not_checked += own.not_checked + [NotChecked(display_name(p), WHY_SPARE) for p in spare]
    return found


@computed
def nav2_nodes(subject: Subject) -> list[Nav2Node]:
    return [node for root in nav2_files(subject).roots for node in _nodes_of(root)]


def _nodes_of(root: Node) -> Iterator[Nav2Node]:
    from urdf_tools.load.parameters.controllers import read_controllers

    sections = read_controllers(root).controllers
    shared = {k: v for s in sections if s.name == "**" for k, v in s.parameters.items()}
    for section in sections:
        if section.section and section.name != "**":
            yield Nav2Node(
                section.name, {**shared, **section.parameters}, section.section.key_location
            )
