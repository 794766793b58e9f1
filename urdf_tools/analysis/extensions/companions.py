"""The YAML files that go with the robot: its controllers', MoveIt's, Nav2's and the bridge's."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from urdf_tools.analysis.extensions.spare_files import WHY_SPARE, spare_files
from urdf_tools.analysis.extensions.srdf import srdf
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.errors import UsageError
from urdf_tools.finding import NotChecked
from urdf_tools.load.packages import enclosing_package, real_path
from urdf_tools.load.text import display_name
from urdf_tools.usage import FileKind

if TYPE_CHECKING:
    from urdf_tools.load.yaml import Node, YamlError

MOVEIT_KINDS = (
    FileKind.JOINT_LIMITS,
    FileKind.KINEMATICS,
    FileKind.MOVEIT_CONTROLLERS,
    FileKind.INITIAL_POSITIONS,
)
# Of the joints that a file names. The rest may be the mistakes that are looked for.
_LEAST_SHARE_KNOWN = 0.5


@dataclass
class Companions:
    """The files of one kind. `is_named`: a launch or the user gave them; else they were found."""

    is_named: bool = False
    roots: list[Node] = field(default_factory=list)
    errors: list[YamlError] = field(default_factory=list)
    not_checked: list[NotChecked] = field(default_factory=list)

    @property
    def was_seen(self) -> bool:
        return bool(self.roots or self.errors or self.not_checked)


def companions(subject: Subject, kind: FileKind) -> Companions:
    """Those that a launch passes, else those near the model that are surely this robot's."""
    if kind not in subject.results:
        named = subject.settings.usage.files.get(kind)
        subject.results[kind] = read_named(named) if named else _found(subject, kind)
    found: Companions = subject.results[kind]
    return found


def read_named(paths: Iterable[Path]) -> Companions:
    from urdf_tools.load.yaml import YamlError, read_yaml

    found = Companions(is_named=True)
    for path in paths:
        try:
            found.roots.append(read_yaml(path, merge_repeats=True))
        except YamlError as error:
            found.errors.append(error)
        except UsageError as error:
            found.not_checked.append(NotChecked(display_name(path), str(error)))
    return found


def _found(subject: Subject, kind: FileKind) -> Companions:
    seen = _seen(subject).get(kind)
    if seen and kind in MOVEIT_KINDS and _srdf_folder(subject) is None:
        from urdf_tools.load.parameters.companions import read_by

        seen = [path for path in seen if real_path(path) not in read_by(subject.description)]
    if not seen:
        return Companions()
    spare = spare_files(subject, kind, seen)
    read = read_named(path for path in seen if path not in spare)
    found = Companions(not_checked=read.not_checked)
    found.not_checked += [NotChecked(display_name(path), WHY_SPARE) for path in spare]
    for root in read.roots:
        if doubt := _doubt(subject, kind, root):
            found.not_checked.append(NotChecked(root.source.name, doubt))
        else:
            found.roots.append(root)
    if len(seen) == 1 and _is_alone(subject):
        found.errors = read.errors
    else:
        found.not_checked += [NotChecked(e.location.file, "it is not YAML") for e in read.errors]
    return found


@computed
def _seen(subject: Subject) -> dict[FileKind, list[Path]]:
    """In the model's package, and in the MoveIt package whose SRDF is the robot's."""
    description = subject.description
    # A text from a topic is not the user's own: it must not make this open their files.
    if description.path is None:
        return {}
    own, moveit = description.resources.packages.own, _srdf_folder(subject)
    if own is None and moveit is None:
        return {}
    from urdf_tools.load.parameters import companions as files

    paths = list(files.yaml_files(own, description)) if own else []
    if moveit:
        paths += files.yaml_files_in(moveit, description)
        if package := enclosing_package(moveit):
            paths += files.yaml_files_in(package / "config", description)
    seen: dict[FileKind, list[Path]] = {}
    for path in dict.fromkeys(paths):
        # Deeper down, such files are tables that a xacro loads for each of its variants.
        is_deep = own is not None and own in path.parents[2:] and path.parent != moveit
        if (kind := files.kind_of(path)) and not (is_deep and kind in MOVEIT_KINDS):
            seen.setdefault(kind, []).append(path)
    return seen


def _srdf_folder(subject: Subject) -> Path | None:
    found = srdf(subject)
    return found.files[0].absolute().parent if found and found.is_srdf else None


@computed
def _is_alone(subject: Subject) -> bool:
    from urdf_tools.load.parameters.companions import has_other_robots

    return not has_other_robots(subject.description)


def _doubt(subject: Subject, kind: FileKind, root: Node) -> str | None:
    """Why a file may be another robot's."""
    assert root.source.path
    manifest = subject.description.resources.packages.manifest_of(root.source.path)
    if manifest and "catkin" in manifest.dependencies - manifest.conditional:
        return "its package is for ROS 1"
    if kind in MOVEIT_KINDS and _srdf_folder(subject) is None:
        return "no SRDF of this robot was found"
    joints = set(_joints_in(kind, root))
    known = joints.intersection(subject.robot.joint_named)
    if len(known) < _LEAST_SHARE_KNOWN * len(joints):
        return "no launch file passes it, and most of its joints are not this robot's"
    path, moveit = root.source.path, _srdf_folder(subject)
    if moveit and path.parent == moveit and len(_srdfs_in(subject, moveit)) == 1:
        return None
    if _is_alone(subject) or _is_named_after_robot(subject, path):
        return None
    return "no launch file passes it, and its package has several robots"


def _srdfs_in(subject: Subject, folder: Path) -> set[str]:
    listing = subject.description.resources.listing(folder)
    return {name.partition(".")[0] for name in listing if ".srdf" in name}


def _is_named_after_robot(subject: Subject, path: Path) -> bool:
    """Whether the file or its folder is called after the robot, and not after a longer name."""
    name = re.escape(subject.robot.name or "/")
    roles = "ros2?|controllers?|control|nav2?|navigation|params?|gz|bridge|config|moveit"
    called = re.compile(rf"(({roles})_)*{name}(_({roles}))*", re.IGNORECASE)
    return any(map(called.fullmatch, (path.stem, path.parent.name)))


def _joints_in(kind: FileKind, root: Node) -> Iterator[str]:
    if kind is FileKind.CONTROLLERS:
        from urdf_tools.load.parameters.controllers import read_controllers

        yield from (n.text for c in read_controllers(root).controllers for n in c.joints())
    elif kind in MOVEIT_KINDS:
        for key, node in root.entries.items():
            if key in ("joint_limits", "initial_positions"):
                yield from node.entries
            elif key == "joints":
                yield from (item.text for item in node.items)
            else:
                yield from _joints_in(kind, node)
