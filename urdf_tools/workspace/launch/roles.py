"""What one process means for a robot: the program that it is, and the files that it takes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from urdf_tools.usage import FileKind, Program
from urdf_tools.workspace.launch.context import Context, Process
from urdf_tools.workspace.launch.moveit import KIND_OF_PARAMETER
from urdf_tools.workspace.launch.values import GAP, LoadedFile, text

# Matched against "PACKAGE EXECUTABLE FIRST_ARGUMENT"; a plain command has no package.
_PROGRAMS = {
    Program.GAZEBO: r"(ros_gz_sim|ros_ign_gazebo) | (gz sim|ign gazebo)$",
    Program.GAZEBO_CLASSIC: r"gazebo_ros | (gazebo|gzserver) ",
    Program.RVIZ: r"\S* rviz2 |urdf_launch display|nav2_bringup rviz",
    Program.CONTROLLER_MANAGER: r"\S* ros2_control_node ",
    Program.MOVEIT: r"moveit_(ros_move_group|servo) ",
    Program.NAV2: r"nav2_(bringup (bringup|navigation)|controller |planner |costmap_2d )",
}
PUBLISHERS = ("robot_state_publisher", "create", "spawn_entity.py")  # or spawners
_BRIDGES = ("ros_gz_bridge", "ros_ign_bridge")
_MODEL = re.compile(r"\.(urdf|xacro)(\.xml)?$", re.IGNORECASE)
_OTHER_FORMAT = re.compile(r"\.(srdf|sdf|world|mjcf)(\.|$)", re.IGNORECASE)
_SDF = re.compile(r"\.sdf(\.xacro)?$")
_MOVEIT_FILES = {"kinematics": FileKind.KINEMATICS, "joint_limits": FileKind.JOINT_LIMITS,
                 "moveit_controllers": FileKind.MOVEIT_CONTROLLERS}  # fmt: skip
_SPAWNER_OPTIONS = re.compile(
    r"-[cpnt]$|--.*(manager|file|namespace|timeout|type|args|state|time)$"
)


def programs_of(process: Process) -> list[Program]:
    line = f"{process.package} {process.executable} {text(next(iter(process.arguments), ''))}"
    found = [program for program, pattern in _PROGRAMS.items() if re.match(pattern, line)]
    return found + [Program.MOVEIT] * ("robot_description_semantic" in _named(process))


def is_robot(document: LoadedFile) -> bool:
    return not _OTHER_FORMAT.search(Path(document.path).name)


def descriptions_of(process: Process, context: Context) -> Iterator[LoadedFile]:
    named = _named(process)
    if process.package == "urdf_launch":
        share = context.share(text(named.get("urdf_package")))
        yield LoadedFile(str(Path(share, text(named.get("urdf_package_path")))), process.at, {})
        return
    values = [] if ".launch" in process.executable else [named.get("robot_description")]
    if process.executable in PUBLISHERS:
        values += [named.get("string"), named.get("file"), *process.arguments]
    found = [
        LoadedFile(value, process.at) if isinstance(value, str) else value
        for value in values
        if isinstance(value, LoadedFile) or (isinstance(value, str) and _MODEL.search(value))
    ]
    if not found and process.executable == "robot_state_publisher":
        found = [LoadedFile(GAP, process.at)]
    yield from filter(is_robot, found)


def spawn_only_sdf(processes: Iterable[Process]) -> bool:
    """Whether each spawner is given an SDF file."""
    spawners = [p for p in processes if p.executable in PUBLISHERS[1:]]
    given = ([*p.arguments, *_named(p).values()] for p in spawners)
    return bool(spawners) and all(any(_SDF.search(file_name(v)) for v in each) for each in given)


def file_name(value: Any) -> str:
    return value.path if isinstance(value, LoadedFile) else text(value)


def files_of(process: Process) -> Iterator[tuple[FileKind, Any]]:
    named, programs = _named(process), programs_of(process)
    whole = [value for value in process.parameters if not isinstance(value, dict)]
    yield from ((kind, named[name]) for name, kind in KIND_OF_PARAMETER.items() if name in named)
    if Program.CONTROLLER_MANAGER in programs:
        yield from ((FileKind.CONTROLLERS, value) for value in whole)
    elif Program.NAV2 in programs:
        listed = [named["params_file"]] if "params_file" in named else whole
        yield from ((FileKind.NAV2, value) for value in listed)
    elif Program.MOVEIT in programs:
        for value in whole:
            stem = Path(file_name(value)).stem
            yield from ((kind, value) for word, kind in _MOVEIT_FILES.items() if stem == word)
    if process.package in _BRIDGES and "config_file" in named:
        yield FileKind.BRIDGE, named["config_file"]
    words = list(map(text, process.arguments))
    for before, word in pairwise(words):
        if process.package in _BRIDGES and word.startswith("config_file:="):
            yield FileKind.BRIDGE, word.partition(":=")[2]
        elif process.executable.startswith("spawner") and before in ("-p", "--param-file"):
            yield FileKind.CONTROLLERS, word


def bridged(process: Process) -> list[str]:
    return list(map(text, process.arguments)) if process.package in _BRIDGES else []


def spawned(process: Process) -> list[str]:
    words = list(map(text, process.arguments))
    if (process.executable, words[:2]) == ("ros2", ["control", "load_controller"]):
        words = words[2:]
    elif (process.package, process.executable.removesuffix(".py")) != (
        "controller_manager",
        "spawner",
    ):
        return []
    words = words[: words.index("--ros-args")] if "--ros-args" in words else words
    pairs = pairwise(["", *words])
    return [w for before, w in pairs if w[:1] not in "-" and not _SPAWNER_OPTIONS.match(before)]


def _named(process: Process) -> dict[str, Any]:
    tables = (table for table in process.parameters if isinstance(table, dict))
    return {name: value for table in tables for name, value in table.items()}
