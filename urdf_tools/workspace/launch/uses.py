"""From the processes that a launch starts to its robots, and what goes with each."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from urdf_tools.source import Location
from urdf_tools.usage import RESOURCE_PATHS, SIMULATORS, FileKind, Program, Usage
from urdf_tools.workspace.launch import roles, runs
from urdf_tools.workspace.launch.context import Context, Process
from urdf_tools.workspace.launch.values import GAP, LoadedFile


def robots(context: Context, launch: Path) -> Iterator[tuple[LoadedFile, Usage]]:
    """Each description that a process is given. Its path may have gaps."""
    given = [(p, d) for p in context.processes for d in roles.descriptions_of(p, context)]
    # A launch may also write what xacro gives to a file, where it cannot be followed.
    documents = [d for _, d in given] or [d for d in context.expanded if roles.is_robot(d)]
    for identity, document in {_identity(d): d for d in documents}.items():
        takers = [p for p, d in given if _identity(d) == identity]
        others = [p for p, d in given if _identity(d) != identity]
        own = [p for p in context.processes if _belongs(p, takers, others)]
        programs = {program for p in context.processes for program in roles.programs_of(p)}
        if others and not any(p.executable in roles.PUBLISHERS for p in takers):
            programs -= SIMULATORS
        yield document, _usage(context, launch, document, own, programs, bool(others))


def _usage(
    context: Context,
    launch: Path,
    document: LoadedFile,
    own: list[Process],
    programs: set[Program],
    is_shared: bool,
) -> Usage:
    named = [(kind, value) for process in own for kind, value in roles.files_of(process)]
    named += [
        (FileKind.INITIAL_POSITIONS, value)
        for name, value in (document.args or {}).items()
        if "initial_positions" in name
    ]
    files: dict[FileKind, tuple[Path, ...]] = {}
    for kind, value in named:
        path = context.file(roles.file_name(value))
        if path and path not in files.get(kind, ()):
            files[kind] = (*files.get(kind, ()), path)
    bridged = [word for process in own for word in roles.bridged(process)]
    spawned = [name for process in own for name in roles.spawned(process)]
    has_gaps = GAP in "".join([*bridged, *spawned, *(roles.file_name(value) for _, value in named)])
    has_gaps |= any(
        kind is FileKind.CONTROLLERS and not context.file(roles.file_name(value))
        for kind, value in named
    )
    srdf = next(
        (v for kind, v in named if kind is FileKind.SRDF and isinstance(v, LoadedFile)), None
    )
    untyped = [d.at for d in context.untyped if _identity(d) == _identity(document)]
    return Usage(
        launches=(launch,),
        programs=frozenset(programs),
        files=files,
        is_complete=not (context.skipped or has_gaps or is_shared or document.is_edited),
        runs_xacro=document.args is not None,
        sets_resource_path=not context.variables_set.isdisjoint(RESOURCE_PATHS),
        bridged=tuple(word for word in bridged if "@" in word and GAP not in word),
        spawned=tuple(name for name in spawned if GAP not in name),
        untyped_at=tuple(at.source.locate_line(at.line) for at in untyped),
        srdf_args=known_arguments(srdf) if srdf else {},
        is_edited=document.is_edited,
        spawns_sdf=roles.spawn_only_sdf(context.processes),
        runs=() if is_shared else (runs.run_of(context, launch),),
        passed_at={name: _place_of(name, document) for name in document.args or ()},
    )


def known_arguments(document: LoadedFile) -> dict[str, str]:
    return {name: value for name, value in (document.args or {}).items() if GAP not in name + value}


def _identity(document: LoadedFile) -> tuple[str, frozenset[tuple[str, str]]]:
    return os.path.normpath(document.path), frozenset((document.args or {}).items())


def _belongs(process: Process, takers: list[Process], others: list[Process]) -> bool:
    """Among several robots, a process goes with the only one that its launch file loads."""
    if not others or any(process is taker for taker in takers):
        return True
    return process.file in {p.file for p in takers} - {p.file for p in others}


def _place_of(name: str, document: LoadedFile) -> Location:
    """Where the name is written as an argument or a key, nearest to the call of xacro."""
    source, line = document.at
    word = re.escape(name.encode(errors="replace"))
    for pattern in (rb"(?<![\w-])%b(?=:=)" % word, rb"""(?<=["'])%b(?=["']\s*:)""" % word):
        if spans := [match.span() for match in re.finditer(pattern, source.data)]:
            span = min(spans, key=lambda span: abs(source.line_of(span[0]) - line))
            return source.locate(span[0], span=span)
    return source.locate_line(line)
