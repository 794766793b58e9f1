"""How a project uses one robot, as its launch files and manifests tell."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from enum import Enum
from pathlib import Path
from typing import TypeVar

from urdf_tools.finding import NotChecked
from urdf_tools.frozen import frozen
from urdf_tools.source import Location

T = TypeVar("T")


class Program(Enum):
    GAZEBO = "gazebo"
    GAZEBO_CLASSIC = "gazebo-classic"
    RVIZ = "rviz"
    CONTROLLER_MANAGER = "controller-manager"  # a node of its own, not the one inside Gazebo
    MOVEIT = "moveit"
    NAV2 = "nav2"


# Both Gazebos turn a URDF into SDF with sdformat, and lose the same things on the way.
TARGET_OF = {
    Program.GAZEBO: "gazebo",
    Program.GAZEBO_CLASSIC: "gazebo",
    Program.RVIZ: "rviz",
}


SIMULATORS = frozenset({Program.GAZEBO, Program.GAZEBO_CLASSIC})
# The environment variables that tell a Gazebo where models and meshes are.
RESOURCE_PATHS = (
    "GZ_SIM_RESOURCE_PATH", "IGN_GAZEBO_RESOURCE_PATH", "GAZEBO_MODEL_PATH", "SDF_PATH",
    "GZ_FILE_PATH", "IGN_FILE_PATH",
)  # fmt: skip
# For a search of text, where SDF_PATH is more often a script's own constant.
RESOURCE_PATH_PATTERN = "|".join(name for name in RESOURCE_PATHS if name != "SDF_PATH")


class Standing(Enum):
    """Why some faults of a robot that was found in a folder have no consequence."""

    UNSIMULATED = "unsimulated"
    AT_MOST_CLASSIC = "at-most-classic"  # no other simulator is in the project
    CHOICE = "choice"
    UNLAUNCHED = "unlaunched"
    LEFTOVER = "leftover"  # and nothing else could load it
    SPARE = "spare"  # a leftover that may be another product, so its errors stay
    REPLACED = "replaced"  # in Gazebo, by a model in SDF


class FileKind(Enum):
    CONTROLLERS = "controllers"
    SRDF = "srdf"
    JOINT_LIMITS = "joint-limits"
    KINEMATICS = "kinematics"
    MOVEIT_CONTROLLERS = "moveit-controllers"
    INITIAL_POSITIONS = "initial-positions"
    NAV2 = "nav2"
    BRIDGE = "bridge"


@frozen()
class StartedNode:
    """A node, a command, or the launch file of a well-known package. Unknown text is None.

    `parameters` are those written in the launch, and `files` its parameter files. It `is_plain` if
    these and its `remappings` are all that it gets, and it has no namespace.
    """

    package: str
    executable: str
    at: Location
    arguments: tuple[str | None, ...] = ()
    parameters: Mapping[str, str | None] = field(default_factory=dict)
    files: tuple[Path, ...] = ()
    remappings: Mapping[str, str] = field(default_factory=dict)
    name: str = ""
    programs: frozenset[Program] = frozenset()
    spawned: tuple[str, ...] = ()
    is_plain: bool = True
    unexpanded: Path | None = None  # a model that it gets without xacro having run


@frozen()
class LaunchRun:
    """What one launch file starts with its default arguments, if that is for one robot alone.

    It `is_whole` if all of it was read and no other launch includes it.
    """

    launch: Path
    nodes: tuple[StartedNode, ...]
    is_whole: bool = True

    def running(self, *executables: str) -> list[StartedNode]:
        return [node for node in self.nodes if node.executable in executables]

    def of(self, *programs: Program) -> list[StartedNode]:
        return [node for node in self.nodes if node.programs.intersection(programs)]


@frozen()
class Usage:
    """Empty when nothing is known. With `launches`, `programs` is what they start.

    `is_complete` is false where a part of a launch could not be read, such as an include from a
    package that is not here: then the absence of a program, a file or a setting proves nothing.
    """

    launches: tuple[Path, ...] = ()
    programs: frozenset[Program] = frozenset()
    files: Mapping[FileKind, tuple[Path, ...]] = field(default_factory=dict)
    is_complete: bool = False
    runs_xacro: bool = False  # whatever the model's name is
    sets_resource_path: bool = False  # one of RESOURCE_PATHS
    bridged: tuple[str, ...] = ()  # parameter_bridge's arguments: /scan@ROS_TYPE[GZ_TYPE
    spawned: tuple[str, ...] = ()  # the controllers that a spawner is asked for
    passed_at: Mapping[str, Location] = field(default_factory=dict)  # by xacro argument
    unknown_args: frozenset[str] = frozenset()  # passed, but checked with the xacro's defaults
    untyped_at: tuple[Location, ...] = ()  # where launch will read the URDF's text as YAML
    srdf_args: Mapping[str, str] = field(default_factory=dict)  # for an SRDF that is xacro
    is_edited: bool = False  # a launch changes the text that xacro gives
    is_only_a_choice: bool = False  # no launch gives this variant by default
    spawns_sdf: bool = False  # Gazebo gets another model, and this one only goes to TF
    runs: tuple[LaunchRun, ...] = ()
    named_files: tuple[tuple[Path, Location], ...] = ()  # that the launches open, there or not
    misread: tuple[Location, ...] = ()  # where Python's test of a launch argument cannot work
    executables: tuple[tuple[str, Location], ...] = ()  # that they run: "PACKAGE NAME"
    not_checked: tuple[NotChecked, ...] = ()  # what could not be evaluated

    def noting(self, notes: Iterable[NotChecked]) -> Usage:
        return replace(self, not_checked=_joined([self.not_checked, notes]))


def merged(usages: Sequence[Usage]) -> Usage:
    """Of several launches of one robot."""
    kinds = _joined(usage.files for usage in usages)
    unknown = [usage.unknown_args for usage in usages]
    simulated = [usage for usage in usages if usage.programs & SIMULATORS]
    return Usage(
        launches=_joined(usage.launches for usage in usages),
        programs=frozenset(_joined(usage.programs for usage in usages)),
        files={kind: _joined(usage.files.get(kind, ()) for usage in usages) for kind in kinds},
        is_complete=all(usage.is_complete for usage in usages),
        runs_xacro=bool(usages) and all(usage.runs_xacro for usage in usages),
        sets_resource_path=any(usage.sets_resource_path for usage in usages),
        bridged=_joined(usage.bridged for usage in usages),
        spawned=_joined(usage.spawned for usage in usages),
        passed_at={name: at for usage in reversed(usages) for name, at in usage.passed_at.items()},
        unknown_args=frozenset(
            name for name in _joined(unknown) if all(name in each for each in unknown)
        ),
        untyped_at=_joined(usage.untyped_at for usage in usages),
        srdf_args=next((u.srdf_args for u in usages if FileKind.SRDF in u.files), {}),
        is_edited=any(usage.is_edited for usage in usages),
        is_only_a_choice=bool(usages) and all(usage.is_only_a_choice for usage in usages),
        spawns_sdf=bool(simulated) and all(usage.spawns_sdf for usage in simulated),
        runs=tuple(run for usage in usages for run in usage.runs),
        named_files=_joined(usage.named_files for usage in usages),
        misread=_joined(usage.misread for usage in usages),
        executables=_joined(usage.executables for usage in usages),
        not_checked=_joined(usage.not_checked for usage in usages),
    )


def _joined(groups: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))
