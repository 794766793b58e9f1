"""The files that launches open, against what the project's packages hold and install."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from urdf_tools.analysis.subject import Subject
from urdf_tools.load.inputs import note
from urdf_tools.load.packages import enclosing_package, package_name
from urdf_tools.load.text import read_bytes
from urdf_tools.source import Location

if TYPE_CHECKING:
    from urdf_tools.load.install_rules import Omission

# setup.py's lists, CMake's FILES, and its DIRECTORY with a slash at the end
_MOVES_FILES = re.compile(rb"data_files|\bFILES\b|\w/\s+DESTINATION")
# CMake's DIRECTORY, of a folder that is computed or lies above the package
_TAKES_FROM_OUTSIDE = re.compile(rb"\bDIRECTORY\s+\"?(\.\.|\$\{(?!CMAKE_CURRENT_SOURCE_DIR\}/\w))")
# CMake's DIRECTORY, put into a folder below the package's share
_NESTS = re.compile(rb"\bDIRECTORY\s[^()]*?DESTINATION\s+\"?share/[^/\s]+/([\w/-]+)")


class AbsentFile(NamedTuple):
    """`name` is below its package. `siblings` are the files of its kind that are there."""

    package: str
    name: str
    siblings: list[str]
    at: Location


def absent_files(subject: Subject) -> Iterator[AbsentFile]:
    """Except those that the build may make, or may install from another folder."""
    for path, at in subject.settings.usage.named_files:
        note(path)
        root = None if os.path.exists(path) else _source_package(path)
        if root is None:
            continue
        from urdf_tools.load.project_search import files_below

        files, stem = list(files_below(root)), path.name.partition(".")[0]
        builds = [read_bytes(f) for f in files if f.name in ("CMakeLists.txt", "setup.py")]
        is_made = any(f"{stem}.".encode() in text or b"xacro_add" in text for text in builds)
        is_flat = any(f.name == path.name for f in files) and any(map(_MOVES_FILES.search, builds))
        is_made |= any(map(_TAKES_FROM_OUTSIDE.search, builds))
        nests = (root / os.fsdecode(nest) for text in builds for nest in _NESTS.findall(text))
        is_nested = any(root / path.relative_to(n) in files for n in nests if n in path.parents)
        if not (is_made or is_flat or is_nested):
            siblings = [f.relative_to(root).as_posix() for f in files if f.suffix == path.suffix]
            siblings = [name for name in siblings if not at.file.endswith(name)]
            name = path.relative_to(root).as_posix()
            yield AbsentFile(str(package_name(root)), name, siblings, at)


def uninstalled_folders(subject: Subject) -> Iterator[tuple[Path, Omission]]:
    """The first file that a launch needs from each, as a path that starts at its package."""
    usage = subject.settings.usage
    sources = [source.path for source in subject.description.sources if usage.launches]
    firsts: dict[tuple[Path, str], Path] = {}
    for path in (*(path for path, _ in usage.named_files), *filter(None, sources)):
        root = _source_package(path) if os.path.isfile(path) else None
        if root and root != path.parent:
            firsts.setdefault((root, path.relative_to(root).parts[0]), path.relative_to(root))
    for (root, folder), path in firsts.items():
        from urdf_tools.load.install_rules import omission

        if omitted := omission(root, folder):
            yield path, omitted


def _source_package(path: Path) -> Path | None:
    root = enclosing_package(path.parent)
    is_source = root and root.parent.name != "share" and ".." not in path.parts
    return root if root and is_source and path.is_relative_to(root) else None
