"""Reads launch files without running them. The reader is imported only where there is one."""

from __future__ import annotations

import re
from pathlib import Path

from urdf_tools.errors import UsageError
from urdf_tools.load.text import read_bytes
from urdf_tools.source import XML_COMMENT
from urdf_tools.workspace.discovery import files_below, is_description

_SUFFIXES = (".py", ".xml", ".yaml", ".yml", ".launch")
_ROS_1 = re.compile(rb"\$\((find|arg|optenv) |<rosparam\b|<node\b[^>]*\stype\s*=")


def is_launch_file(path: Path) -> bool:
    """By its name, or by that of a folder that it lies in, such as launch/include/."""
    is_named = "launch" in path.name or "launch" in path.parts[-3:]
    return is_named and path.suffix in _SUFFIXES and not is_description(path)


def launch_files(folder: Path) -> list[Path]:
    """Not launch tests: they load robots as no user would."""
    inner = (path.relative_to(folder) for path in files_below(folder))
    return [folder / p for p in inner if is_launch_file(p) and not {"test", "tests"} & {*p.parts}]


def holds_launch(path: Path) -> bool:
    """A URDF may also be named .xml, and lie among the launch files."""
    return is_launch_file(path) and not (path.suffix == ".xml" and b"<robot" in content(path))


def is_python(launch: bytes) -> bool:
    return b"def generate_launch_description" in launch


def is_ros_1(launch: bytes) -> bool:
    return not is_python(launch) and _ROS_1.search(XML_COMMENT.sub(b"", launch)) is not None


def may_load(package: Path, model: Path) -> bool:
    """Whether its launch/ folder makes the package worth reading for this one model."""
    marks = model.name.partition(".")[0].encode(errors="replace"), b"MoveItConfigsBuilder"
    texts = map(content, files_below(package / "launch"))
    return any(mark in text for text in texts for mark in marks)


def content(path: Path) -> bytes:
    try:
        return read_bytes(path)
    except UsageError:
        return b""
