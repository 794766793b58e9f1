"""The processes of one reading, as the plain values that rules get."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from urdf_tools.source import Location
from urdf_tools.usage import LaunchRun, StartedNode
from urdf_tools.workspace.launch import roles
from urdf_tools.workspace.launch.context import Context, Process
from urdf_tools.workspace.launch.values import GAP, Call, LoadedFile, Place, known_path, text

_OPENED = (".yaml", ".yml", ".rviz", ".urdf", ".xacro", ".srdf")


def run_of(context: Context, launch: Path) -> LaunchRun:
    nodes = tuple(_node(process, context) for process in context.processes)
    return LaunchRun(launch, nodes, is_whole=not context.skipped)


def named_files(context: Context) -> Iterator[tuple[Path, Location]]:
    """The includes, models, parameter files and RViz configs whose whole path is known."""
    named = list(context.named)
    for process in context.processes:
        given = [value for value in process.parameters if not isinstance(value, dict)]
        given += [*roles.descriptions_of(process, context)]
        given += [value for _, value in roles.files_of(process) if isinstance(value, str)]
        given += process.arguments if process.executable == "rviz2" else []
        places = (value.at if isinstance(value, LoadedFile) else process.at for value in given)
        found = zip(map(roles.file_name, given), places, strict=True)
        named += [(name, at) for name, at in found if name.endswith(_OPENED)]
    for name, at in named:
        if os.path.isabs(name) and (path := known_path(name)):
            found_at = context.file(name)
            yield (
                found_at or path,
                at.source.locate_line(at.line if found_at else _line_of(path.name, at)),
            )


def _line_of(name: str, use: Place) -> int:
    """Where a file's name is written, nearest to its use. The use itself if it is computed."""
    written = re.compile(rf"""(?!\s*<!--)[^#]*["'/ ]{re.escape(name)}(?![\w.])""")
    lines = (line.decode(errors="replace") for line in use.source.data.splitlines())
    numbers = (number for number, line in enumerate(lines, 1) if written.match(line))
    return min(numbers, key=lambda number: abs(number - use.line), default=use.line)


def executables(context: Context) -> Iterator[tuple[str, Location]]:
    for process in context.processes:
        yield (
            f"{process.package} {process.executable}",
            process.at.source.locate_line(process.at.line),
        )
        for model in (d for d in roles.descriptions_of(process, context) if d.command):
            yield f"xacro {model.command}", model.at.source.locate_line(model.at.line)


def misread(context: Context) -> Iterator[Location]:
    """Where Python compares an argument that has no value yet, or takes "false" for a truth."""
    places = list(context.compared)
    for value, at in context.tested:
        if isinstance(value, Call) and value.kind == "LaunchConfiguration":
            declared = context.choices.get(text(value.get("variable_name", 0)))
            value = declared[0] if declared else text(value.get("default", 1))
        if isinstance(value, str) and value.lower() in ("true", "false"):
            places.append(at)
    return (at.source.locate_line(at.line) for at in places)


def _node(process: Process, context: Context) -> StartedNode:
    tables = [table for table in process.parameters if isinstance(table, dict)]
    given = [value for value in process.parameters if not isinstance(value, dict)]
    files = [context.file(roles.file_name(value)) for value in given]
    parameters = {name: _known(value) for table in tables for name, value in table.items()}
    words = [*parameters, *(word for pair in process.remappings for word in pair)]
    is_open = GAP in "".join(words) or "--ros-args" in map(text, process.arguments)
    is_scoped = context.has_scoped_settings or process.namespace.strip("/")
    # The first counts: robot_state_publisher reads its argument only if it has no parameter.
    models = [d for d in list(roles.descriptions_of(process, context))[:1] if d.args is None]
    return StartedNode(
        process.package,
        process.executable.removesuffix(".py"),
        process.at.source.locate_line(process.at.line),
        tuple(map(_known, process.arguments)),
        parameters,
        tuple(filter(None, files)),
        dict(process.remappings),
        process.name,
        frozenset(roles.programs_of(process)),
        tuple(name for name in roles.spawned(process) if GAP not in name),
        is_plain=all(files) and not is_open and not is_scoped,
        unexpanded=next((context.file(d.path) for d in models if not d.is_edited), None),
    )


def _known(value: Any) -> str | None:
    written = text(value)
    return None if GAP in written else written
