"""What a project makes of each robot that is found in its folder."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from urdf_tools.finding import NotChecked
from urdf_tools.load.packages import absolute, real_path
from urdf_tools.load.text import display_name
from urdf_tools.model.project import Project
from urdf_tools.settings import Settings
from urdf_tools.usage import Program, Standing
from urdf_tools.wording import count, names
from urdf_tools.workspace.unused import Unused

if TYPE_CHECKING:
    from urdf_tools.workspace.launch.survey import Survey

# Packages that compute with a robot's masses. gazebo_ros_control is ROS 1's, left by exporters.
_CLASSIC = re.compile(r"gazebo_(ros|ros_pkgs|ros2_control|plugins)\b")
_NEW_GAZEBO = re.compile(r"ros_(gz|ign)|(gz|ign)_ros2_control")
_DYNAMICS = re.compile(r"mujoco|isaac_?sim|webots|bullet|coppelia|pinocchio|drake|ocs2|crocoddyl")


class Standings:
    def __init__(self, survey: Survey | None, project: Project, models: Mapping[str, bool]) -> None:
        """`models` tells of each whether it was found, and not listed in the config."""
        self._project, self._models = project, models
        self._launched = survey.variants if survey else {}
        self._unused = Unused(project.root, self._launched, map(real_path, map(Path, models)))

    def of(self, model: Path, settings: Settings) -> Iterator[Standing]:
        if self._launched and not (settings.targets or settings.payloads or self._has_library):
            yield from self._in_gazebo
        if real_path(model) not in self._launched:
            yield Standing.UNLAUNCHED
        if settings.usage.spawns_sdf:
            yield Standing.REPLACED
        if settings.usage.is_only_a_choice:
            yield Standing.CHOICE
        yield from filter(None, [self._unused.standing(real_path(model))])

    def worth_checking(self) -> tuple[Mapping[str, bool], list[NotChecked]]:
        """Leaves out strays, and what only a copied repository uses, unless there is no other."""
        discovered = (name for name, found in self._models.items() if found)
        strays = [name for name in discovered if self._unused.is_no_robot(real_path(Path(name)))]
        models = {name: found for name, found in self._models.items() if name not in strays}
        copies = {name: self._unused_copy(Path(name)) for name, found in models.items() if found}
        kept = {name: found for name, found in models.items() if not copies.get(name)}
        notes = [
            NotChecked(
                f"{count(robots, 'robot')} in {display_name(folder)}",
                "that is a copy of another repository; name the folder to check it",
            )
            for folder, robots in Counter(filter(None, copies.values())).items()
        ]
        why = "unused, and set aside or empty; name a file to check it"
        notes += [NotChecked(names(strays, 3), why)] if strays else []
        return (kept, notes) if kept else (self._models, [])

    def _unused_copy(self, model: Path) -> Path | None:
        variants = self._launched.get(real_path(model), ())
        launches = (launch for variant in variants for launch in variant.usage.launches)
        is_used = any(not self._project.copy_with(launch) for launch in launches)
        return None if is_used else self._project.copy_with(absolute(model))

    @cached_property
    def _in_gazebo(self) -> list[Standing]:
        """Templates depend on Gazebo, so only a launch file shows that it is used."""
        programs = {p for each in self._launched.values() for v in each for p in v.usage.programs}
        if Program.GAZEBO in programs or _NEW_GAZEBO.search(self._launch_text):
            return []
        has_classic = Program.GAZEBO_CLASSIC in programs or _CLASSIC.search(self._launch_text)
        return [Standing.AT_MOST_CLASSIC, *([] if has_classic else [Standing.UNSIMULATED])]

    @cached_property
    def _has_library(self) -> bool:
        packages = self._project.packages.values()
        needed = [name for package in packages for name in (package.name, *package.dependencies)]
        return any(map(_DYNAMICS.search, [*needed, self._launch_text]))

    @cached_property
    def _launch_text(self) -> str:
        return b"".join(self._unused.launch_contents).decode(errors="replace")
