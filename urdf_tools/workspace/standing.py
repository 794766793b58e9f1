"""What a project makes of each robot that is found in its folder."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from urdf_tools.finding import NotChecked
from urdf_tools.load.packages import absolute, enclosing_package, real_path
from urdf_tools.load.text import display_name
from urdf_tools.model.project import Project
from urdf_tools.settings import Settings
from urdf_tools.usage import SIMULATORS, Standing
from urdf_tools.wording import count
from urdf_tools.workspace.discovery import files_below
from urdf_tools.workspace.launch import content, launch_files

if TYPE_CHECKING:
    from urdf_tools.workspace.launch.survey import Survey

# Packages that compute with a robot's masses. gazebo_ros_control is ROS 1's, left by exporters.
_GAZEBO = re.compile(
    r"gazebo_(ros|ros_pkgs|ros2_control|plugins)\b|ros_(gz|ign)|(gz|ign)_ros2_control"
)
_DYNAMICS = re.compile(r"mujoco|isaac_?sim|webots|bullet|coppelia|pinocchio|drake|ocs2|crocoddyl")
# Not "legacy" or "original", which also name products.
_SET_ASIDE = re.compile(
    r"(?<![a-z])(old|bak|backups?|copy|discard(ed)?|obsolete|unused|archived?)(?![a-z])", re.I
)
_MODEL_NAME = re.compile(r"(?<![\w.-])[\w.-]+\.(?:urdf|xacro)\b")
_PROGRAMS = (".py", ".cpp", ".cc", ".hpp", ".sh", ".yaml", ".yml", ".ipynb")


class Standings:
    def __init__(self, survey: Survey | None, project: Project) -> None:
        self._project = project
        self._launched = survey.variants if survey else {}
        self._has_unread_launch = bool(survey and survey.not_checked)

    def of(self, model: Path, settings: Settings) -> Iterator[Standing]:
        if self._launched and not (settings.targets or settings.payloads or self._has_dynamics):
            yield Standing.UNSIMULATED
        if real_path(model) not in self._launched:
            yield Standing.UNLAUNCHED
        if settings.usage.spawns_sdf:
            yield Standing.REPLACED
        if settings.usage.is_only_a_choice:
            yield Standing.CHOICE
        if self._is_leftover(real_path(model)) or self._is_set_aside(real_path(model)):
            yield Standing.LEFTOVER
        elif self._is_spare(real_path(model)):
            yield Standing.SPARE

    def without_copies(
        self, models: Mapping[str, bool]
    ) -> tuple[Mapping[str, bool], list[NotChecked]]:
        """Leaves out the robots that only a copied repository uses, unless there is no other."""
        copies = {name: self._unused_copy(Path(name)) for name, found in models.items() if found}
        kept = {name: found for name, found in models.items() if not copies.get(name)}
        notes = [
            NotChecked(
                f"{count(robots, 'robot')} in {display_name(folder)}",
                "that is a copy of another repository; name the folder to check it",
            )
            for folder, robots in Counter(filter(None, copies.values())).items()
        ]
        return (kept, notes) if kept else (models, [])

    def _unused_copy(self, model: Path) -> Path | None:
        variants = self._launched.get(real_path(model), ())
        launches = (launch for variant in variants for launch in variant.usage.launches)
        is_used = any(not self._project.copy_with(launch) for launch in launches)
        return None if is_used else self._project.copy_with(absolute(model))

    @cached_property
    def _has_dynamics(self) -> bool:
        if any(v.usage.programs & SIMULATORS for vs in self._launched.values() for v in vs):
            return True
        packages = self._project.packages.values()
        names = [name for package in packages for name in (package.name, *package.dependencies)]
        # Templates depend on Gazebo, so only a launch file shows that it is used.
        has_gazebo = bool(_GAZEBO.search(self._launch_text))
        return has_gazebo or any(map(_DYNAMICS.search, [*names, self._launch_text]))

    @cached_property
    def _launch_text(self) -> str:
        files = launch_files(self._project.root) if self._project.root else []
        return b"".join(map(content, files)).decode(errors="replace")

    @cached_property
    def _named_models(self) -> set[str]:
        """A script may load a robot that no launch does, as for PyBullet or inverse kinematics."""
        files = files_below(self._project.root) if self._project.root else ()
        programs = (f for f in files if f.suffix in _PROGRAMS and f.name != "setup.py")
        texts = (content(path).decode(errors="replace") for path in programs)
        return {name for text in chain([self._launch_text], texts) for name in _models_in(text)}

    def _is_set_aside(self, model: Path) -> bool:
        """Its name or its folder's says so, and nothing that runs has that name."""
        package = enclosing_package(model.parent)
        if not self._launched or model in self._launched or package is None:
            return False
        names = (*model.parent.relative_to(package).parts, model.name.partition(".")[0])
        marked = [name for name in names if _SET_ASIDE.search(name)]
        named = rf"\b({'|'.join(map(re.escape, marked))})\b"
        is_aside = bool(marked) and not re.search(named, self._launch_text)
        return is_aside and model.name not in self._named_models

    def _is_leftover(self, model: Path) -> bool:
        """A plain URDF where xacro is the source: a CAD export, or what xacro once wrote.

        An unlaunched xacro is more often another product, which an argument selects.
        """
        if model in self._launched or model.suffix.lower() != ".urdf":
            return False
        package = enclosing_package(model.parent)
        used = [path for path in self._launched if package and path.is_relative_to(package)]
        is_replaced = bool(used) and all(path.suffix == ".xacro" for path in used)
        return is_replaced and model.name not in self._named_models

    def _is_spare(self, model: Path) -> bool:
        """A launched robot includes it and so speaks for it, or no launch could choose it."""
        if not self._launched or model in self._launched or model.name in self._named_models:
            return False
        included = re.compile(rb"xacro:include[^>]*[/\"']" + re.escape(os.fsencode(model.name)))
        if any(included.search(content(path)) for path in self._launched):
            return True
        name = re.escape(model.name.partition(".")[0])
        return self._launches_are_fixed and not re.search(rf"\b{name}\b", self._readme_text)

    @cached_property
    def _launches_are_fixed(self) -> bool:
        """Each names its model outright. Else an argument may make the name of another product."""
        named = set(_models_in(self._launch_text))
        others = (path for path in self._launched if path.name not in named)
        is_of_moveit = (os.path.exists(path.parent.parent / ".setup_assistant") for path in others)
        return not self._has_unread_launch and all(is_of_moveit)

    @cached_property
    def _readme_text(self) -> str:
        files = self._project.root.glob("README*") if self._project.root else ()
        return b"".join(map(content, files)).decode(errors="replace")


def _models_in(text: str) -> list[str]:
    return _MODEL_NAME.findall(text) if ".urdf" in text or ".xacro" in text else []
