"""Which descriptions include which, in any branch, without running any xacro."""

from __future__ import annotations

import glob
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from urdf_tools.load import xml
from urdf_tools.load.packages import (
    absolute,
    enclosing_package,
    package_name,
)
from urdf_tools.load.text import read_source
from urdf_tools.model.element import Element
from urdf_tools.model.xacro_syntax import COMPUTED

DESCRIPTION_NAME = re.compile(r"\.(urdf|xacro|urdf\.xml|xacro\.xml)$", re.IGNORECASE)
_FIND = re.compile(r"\$\(find\s+([\w-]+)\s*\)/+")


@dataclass(eq=False)
class SourceFile:
    path: Path
    root: Element | None = None  # None: not XML, or plain URDF that needs no closer look
    is_xacro: bool = False
    package: str | None = None
    included_by: list[SourceFile] = field(default_factory=list)
    includes: list[SourceFile] = field(default_factory=list)
    has_unknown_include: bool = False
    may_include_any: bool = False  # an argument names the file


def linked(paths: Iterable[Path]) -> dict[Path, SourceFile]:
    files = {path: _read(path) for path in sorted(paths)}
    for file in files.values():
        for element in file.root.walk() if file.root else ():
            if element.tag == "xacro:include":
                filename = element.get("filename") or ""
                matches = _matches(filename, file, files)
                file.may_include_any |= not matches and "$" in filename.rpartition("/")[2]
                file.includes += matches
                file.has_unknown_include |= not matches
                for match in matches:
                    match.included_by.append(file)
    return files


def _read(path: Path) -> SourceFile:
    source = read_source(path)[0]
    is_xacro = b"<xacro:" in source.data or ".xacro" in path.name.lower()
    is_plain_robot = not is_xacro and b"<link" in source.data and b"<robot" in source.data
    package = enclosing_package(path.parent)
    root = None if is_plain_robot else xml.parse(source).root
    return SourceFile(path, root, is_xacro, package_name(package) if package else None)


def _matches(
    filename: str, includer: SourceFile, files: dict[Path, SourceFile]
) -> list[SourceFile]:
    if "$" not in filename and (exact := files.get(absolute(includer.path.parent / filename))):
        return [exact]
    find = _FIND.match(filename)
    pattern = COMPUTED.sub("*", filename[find.end() :] if find else filename)
    if not DESCRIPTION_NAME.sub("", pattern.rpartition("/")[2]).strip("*."):
        return []  # an argument names the file, so it could be any
    if not find and "*" not in pattern:
        return [file for file in files.values() if _is_on_another_computer(file, filename)]
    pattern = "*/" + re.sub(r"^(\.\.?/|\*/)+", "", pattern)
    return [
        file
        for file in files.values()
        if file is not includer and fnmatchcase(file.path.as_posix(), pattern)
        if not find or file.package == find[1] or find[1] in file.path.parts
    ]


def _is_on_another_computer(file: SourceFile, filename: str) -> bool:
    _, package, inner = filename.rpartition(f"/{file.package}/")
    return filename.startswith("/") and bool(package) and file.path.match(glob.escape(inner))


def reach(file: SourceFile) -> list[SourceFile]:
    """The file and all that it includes."""
    reached = [file]
    for current in reached:
        reached.extend(other for other in dict.fromkeys(current.includes) if other not in reached)
    return reached
