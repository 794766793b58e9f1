"""What a project's own files tell of its distro, and of the programs that it runs."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from urdf_tools.load.packages import absolute, enclosing_package, package_name
from urdf_tools.load.text import display_name, text_or_empty
from urdf_tools.model.project import Manifest, Project
from urdf_tools.settings import DEFAULT_DISTRO, Settings, modelled_distro
from urdf_tools.usage import SIMULATORS, Program
from urdf_tools.workspace.project import folders_up_to

_LAST_WITH_CLASSIC = "humble"
# Not gazebo_ros_control: it is ROS 1's, and remains in the manifests that exporters write.
_PACKAGES = {
    Program.GAZEBO_CLASSIC: r"gazebo_(ros|ros_pkgs|ros2_control|plugins|dev)",
    Program.GAZEBO: r"ros_(gz|ign)(_sim|_gazebo|_bridge)?|(gz|ign)_ros2_control",
    Program.RVIZ: r"rviz2?",
    Program.CONTROLLER_MANAGER: r"controller_manager|ros2_control",
    Program.MOVEIT: r"moveit|moveit_ros_move_group|moveit_configs_utils",
    Program.NAV2: r"navigation2|nav2_bringup",
}
_OF_FORTRESS = r"ros_ign(_\w+)?|ign_ros2_control"  # names that ended with Humble
# Rolling is left out: which release it meant depends on when the line was written.
_NAMES = "foxy|galactic|humble|iron|jazzy|kilted|lyrical"
_OLDER = frozenset({"foxy", "galactic"})
_DISTRO_WORD = re.compile(rf"(?<![a-z])({_NAMES})(?![a-z])", re.IGNORECASE)
_DISTRO_IN_PROSE = re.compile(
    rf"\bros[\W_]{{0,3}}2?(?:[\W_]{{1,3}}(?:version|distro|distribution|is))*[\W_]{{0,5}}"
    rf"({_NAMES})(?![a-z])",
    re.IGNORECASE,
)
_DISTRO_IN_LINK = re.compile(rf"(?:docs\.ros\.org/en|/tree)/({_NAMES})\b")
_BUILD_FILES = (
    ".github/workflows/*.y*ml",
    ".gitlab-ci.yml",
    *(
        f"{folder}{name}"
        for folder in ("", "[dD]ocker/", ".docker/", ".devcontainer/")
        for name in ("*[dD]ockerfile*", "*compose*.y*ml")
    ),
)
_NAMED_IN = (
    (_BUILD_FILES, _DISTRO_WORD),
    (("README*",), _DISTRO_IN_PROSE),
    (("*.sh", "scripts/*.sh", "install/setup.sh", ".vscode/*.json"), _DISTRO_IN_PROSE),
    ((".git/HEAD",), _DISTRO_WORD),  # the branch
    (("README*",), _DISTRO_IN_LINK),
)


class LaunchesRead(NamedTuple):
    programs: frozenset[Program] = frozenset()  # that start with any variant of the model
    are_all: bool = False  # the whole project's, not only those of the model's package


def inferred(settings: Settings, model: Path, has_distro: bool, known: LaunchesRead) -> Settings:
    """Fill in what neither the user nor a launch file has said, and note the evidence."""
    folder = absolute(model).parent
    related = _related(settings.project, folder)
    needs = {program: why for program in _PACKAGES if (why := _need(program, related))}
    usage = settings.usage
    starts = _started(usage.programs) if usage.launches else {}
    if not (usage.launches and known.are_all):
        starts = needs | starts
        usage = replace(usage, programs=frozenset(starts), is_complete=False)
    evidence = {program.value: why for program, why in starts.items()}
    distro, is_assumed, may_be_older = settings.distro, False, False
    if not has_distro and not os.environ.get("ROS_DISTRO", "").strip():
        # A variant for the real robot runs on the distro that its twin is simulated on.
        twins = {} if usage.programs & SIMULATORS else _started(known.programs)
        named = _named(settings.project, folder)
        found = _distro(settings.project, folder, named, starts, twins, needs)
        # A file that fits another of the project's distros is no mistake.
        is_assumed = found is None or len(set(map(modelled_distro, named))) > 1
        may_be_older = found is not None and found[0] == "humble" and not named.keys() - _OLDER
        if found and found[0] != distro:
            distro, evidence["distro"] = found
    return replace(
        settings,
        distro=distro,
        usage=usage,
        evidence=evidence,
        is_distro_assumed=is_assumed,
        may_be_before_humble=may_be_older,
    )


def _started(programs: Iterable[Program]) -> dict[Program, str]:
    return {program: f"one of its launch files starts {_title(program)}" for program in programs}


def _title(program: Program) -> str:
    return {Program.RVIZ: "RViz", Program.MOVEIT: "MoveIt"}.get(
        program, program.value.replace("-", " ").title()
    )


def _related(project: Project, folder: Path) -> list[Manifest]:
    """The model's package, those that depend on it, and those named like it.

    A checked folder may hold other people's projects, whose programs never load this robot.
    """
    home = enclosing_package(folder)
    own = project.packages.get(package_name(home) or "") if home else None
    if own is None:
        return []
    family = own.name.partition("_")[0]
    return [
        other
        for other in project.packages.values()
        if other.name.partition("_")[0] == family or own.name in project.needed_by(other)
    ]


def _need(program: Program, manifests: Iterable[Manifest]) -> str | None:
    return _depending_on(_PACKAGES[program], manifests)


def _depending_on(pattern: str, manifests: Iterable[Manifest]) -> str | None:
    for manifest in manifests:
        for name in sorted(manifest.dependencies - manifest.conditional):
            if re.fullmatch(pattern, name):
                return f"package '{manifest.name}' depends on {name}"
    return None


def _distro(
    project: Project, folder: Path, named: dict[str, str], *uses: dict[Program, str]
) -> tuple[str, str] | None:
    """Gazebo Classic alone is the surest sign. Beside the new Gazebo it may be a leftover."""
    classic = [use for use in uses if Program.GAZEBO_CLASSIC in use]
    if named and not any(Program.GAZEBO not in use for use in classic):
        modelled = {modelled_distro(name): why for name, why in sorted(named.items())}
        distro = DEFAULT_DISTRO if DEFAULT_DISTRO in modelled else min(modelled)
        # Of several that are supported, one can run the project's simulation.
        if (
            distro != _LAST_WITH_CLASSIC
            and _LAST_WITH_CLASSIC in modelled
            and _only_classic(project)
        ):
            distro = _LAST_WITH_CLASSIC
        return distro, modelled[distro]
    why = classic[0][Program.GAZEBO_CLASSIC] if classic else _only_classic(project)
    why = why or _depending_on(_OF_FORTRESS, project.packages.values())
    return (_LAST_WITH_CLASSIC, why) if why else None


def _only_classic(project: Project) -> str | None:
    """A workspace is built for one distro, also for those of its robots that nobody simulates."""
    manifests = project.packages.values()
    if _need(Program.GAZEBO, manifests):
        return None
    if why := _need(Program.GAZEBO_CLASSIC, manifests):
        return why
    launches = sorted(path for manifest in manifests for path in manifest.folder.glob("launch/*"))
    texts = {path: text_or_empty(path).decode() for path in launches}
    if any(re.search(_PACKAGES[Program.GAZEBO], text) for text in texts.values()):
        return None
    starts = (path for path, text in texts.items() if re.search(r"\bgazebo_ros\b", text))
    return next((f"{display_name(path)} uses gazebo_ros" for path in starts), None)


def _named(project: Project, folder: Path) -> dict[str, str]:
    """The distros that the most telling kind of file names, each with that file."""
    folders = (
        folders_up_to(project.root, enclosing_package(folder) or folder) if project.root else []
    )
    found = (dict(_distros_named(folders, patterns, word)) for patterns, word in _NAMED_IN)
    return next(filter(None, found), {})


def _distros_named(
    folders: Iterable[Path], patterns: Collection[str], word: re.Pattern[str]
) -> Iterator[tuple[str, str]]:
    for path in sorted(p for folder in folders for glob in patterns for p in folder.glob(glob)):
        for name in sorted({name.lower() for name in word.findall(text_or_empty(path).decode())}):
            yield name, f"{display_name(path)} names {name.title()}"
