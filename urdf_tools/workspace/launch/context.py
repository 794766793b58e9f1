"""The state of one reading of a launch file: its arguments, its environment, what it started."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from urdf_tools.load.packages import absolute
from urdf_tools.load.resources import Resources
from urdf_tools.workspace.launch.values import (
    GAP,
    LoadedFile,
    Object,
    Place,
    UnreadableLaunch,
    known_path,
)

_MOST_STEPS = 200_000  # the largest of 1,000 public launch files takes 8,000


@dataclass
class Process:
    """A node or a command that the launch starts, with its substitutions evaluated."""

    package: str
    executable: str
    arguments: list[Any]
    parameters: list[Any]
    file: Path  # the launch file that starts it
    at: Place
    name: str = ""
    namespace: str = ""
    remappings: list[tuple[str, str]] = field(default_factory=list)


@dataclass(eq=False)
class Context:
    resources: Resources
    environment: dict[str, Any]
    configurations: dict[str, Any]
    trees: dict[Path, Any]  # parsed files, shared between readings
    files: list[Path] = field(default_factory=list)  # the chain of includes, outermost first
    modules: dict[Path, Object] = field(default_factory=dict)
    choices: dict[str, tuple[str, list[str]]] = field(default_factory=dict)  # the one made, and all
    declared: set[str] = field(default_factory=set)
    processes: list[Process] = field(default_factory=list)
    expanded: list[LoadedFile] = field(default_factory=list)
    untyped: list[LoadedFile] = field(default_factory=list)  # given to a node with no value_type
    included: set[Path] = field(default_factory=set)
    variables_set: set[str] = field(default_factory=set)
    lacking: list[str] = field(default_factory=list)  # inputs that would fill a gap
    skipped: list[str] = field(default_factory=list)  # parts that could not be read
    named: list[tuple[str, Place]] = field(default_factory=list)  # the files of its includes
    tested: list[tuple[Any, Place]] = field(default_factory=list)  # for truth, by Python
    compared: list[Place] = field(default_factory=list)  # a LaunchConfiguration with a text
    has_scoped_settings: bool = False  # such as SetParameter, which reach the nodes after them
    steps: int = 0

    def step(self, amount: int = 1) -> None:
        self.steps += amount
        if self.steps > _MOST_STEPS:
            raise UnreadableLaunch(f"it takes more than {_MOST_STEPS:,} steps")

    def skip(self, at: Place, what: str) -> None:
        self.skipped.append(f"{at}: {what}")

    def share(self, package: str) -> str:
        """For a package that is not here, a path with a gap that still tells the package."""
        found = None if GAP in package else self.resources.packages.find(package)
        return str(found) if found else f"/{GAP}/{package or GAP}"

    def file(self, name: Any) -> Path | None:
        """Some packages install their files in another layout than they are written in."""
        path = known_path(name)
        if path is None:
            return None
        return absolute(path) if os.path.isfile(path) else self.resources.relocate(absolute(path))

    def file_meant(self, name: str) -> Path | None:
        """By a path that works on its author's computer, or from the top of the workspace."""
        packages = self.resources.packages
        meant = None if GAP in name or "\0" in name else packages.meant_by(Path(name))
        return packages.project.packages[meant[0]].folder / meant[1] if meant else None

    def variable(self, name: str, default: Any) -> Any:
        if name not in self.environment and default in (None, GAP):
            self.lacking.append(f"${name} is not set")
        return self.environment.get(name, default)


def environment_for(distro: str) -> Mapping[str, str]:
    return {**os.environ, "ROS_DISTRO": distro, "ROS_VERSION": "2"}
