"""Runs the expansion in a child process: xacro keeps global state and evaluates Python."""

from __future__ import annotations

import atexit
import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from urdf_tools.errors import UsageError
from urdf_tools.load import inputs, limits
from urdf_tools.load.child_python import command_for
from urdf_tools.load.forks import fork_is_as_good_as_new, run_in_fork
from urdf_tools.load.packages import real_path
from urdf_tools.load.xacro.expansion import Expansion, ExpansionRequest, FlatElement, Reply
from urdf_tools.model.element import Element
from urdf_tools.model.problem import Problem
from urdf_tools.source import Source

if TYPE_CHECKING:
    from urdf_tools.load.xacro.server import XacroServer

_WORKER = "urdf_tools.load.xacro.worker"  # by name: only the child imports xacro
# The worker stops itself by CPU time. This catches one that sleeps, and Windows.
_WALL_SECONDS = limits.XACRO_CPU_SECONDS * (1.5 if sys.platform == "win32" else 12)
_server: ContextVar[XacroServer | None] = ContextVar("xacro_server", default=None)
_trusted: ContextVar[Sequence[Path] | None] = ContextVar("trusted_folders", default=None)


@contextmanager
def served_by(server: XacroServer) -> Iterator[None]:
    """Expansions inside go to this server, where the system can fork."""
    token = _server.set(server if hasattr(os, "fork") else None)
    try:
        yield
    finally:
        _server.reset(token)


@contextmanager
def only_inside(folders: Sequence[Path]) -> Iterator[None]:
    """Expanding a model that lies in none of an editor's folders raises UsageError."""
    token = _trusted.set([real_path(folder) for folder in folders])
    try:
        yield
    finally:
        _trusted.reset(token)


def expand(request: ExpansionRequest) -> tuple[Expansion, Element | None]:
    _refuse_untrusted(request.source)
    recorded, server = inputs.current(), _server.get()
    if recorded:
        request = request._replace(edited={**recorded.unsaved, **(request.edited or {})})
    output = _answer(request, server)
    if output is None:
        return _stopped(request), None
    reply: Reply = pickle.loads(output)
    if recorded:
        recorded.add(reply.states)
    if server:
        server.remember(reply.parsed_yaml)
    _adopt(request.source, reply.expansion)
    return reply.expansion, _elements(reply.elements, reply.expansion.sources)


def _refuse_untrusted(source: Source) -> None:
    folders = _trusted.get()
    if folders is None or (
        source.path and any(map(real_path(source.path).is_relative_to, folders))
    ):
        return
    raise UsageError(
        f"xacro runs Python, and {source.name} is outside the folders that the editor opened."
        " If you trust it, open its folder"
    )


def _answer(request: ExpansionRequest, server: XacroServer | None) -> bytes | None:
    """None if the child had to be stopped."""
    job = pickle.dumps((request, limits.XACRO_CPU_SECONDS, server.parsed_yaml if server else {}))
    if server:
        served = server.run(command_for(_WORKER, "serve_jobs"), job, _WALL_SECONDS)
    else:
        served = _in_fork(job) if fork_is_as_good_as_new() else None
    if served and served[0] <= 0:
        return served[1] if served[0] == 0 else None
    # Also when a fork failed: a process of its own can say why.
    return _in_new_process(job, request.source)


def _in_fork(job: bytes) -> tuple[int, bytes]:
    import_module("yaml")  # xacro needs it, and so does most of what follows
    return run_in_fork(lambda: import_module(_WORKER).answer(job), _WALL_SECONDS)


def _in_new_process(job: bytes, source: Source) -> bytes | None:
    from subprocess import PIPE, Popen, TimeoutExpired

    with Popen(command_for(_WORKER, "main"), stdin=PIPE, stdout=PIPE, stderr=PIPE) as child:
        # The nodes wait here on a daemon thread, whose `finally` does not run at exit.
        atexit.register(child.kill)
        try:
            output, errors = child.communicate(job, _WALL_SECONDS)
        except TimeoutExpired:
            return None
        finally:
            child.kill()
            atexit.unregister(child.kill)
    if child.returncode > 0:
        cause = errors.decode(errors="replace").strip().rpartition("\n")[2]
        raise UsageError(f"cannot run xacro on {source.name}: {cause}")
    return output if child.returncode == 0 else None


def _stopped(request: ExpansionRequest) -> Expansion:
    return Expansion([request.source], problems=[Problem("too-large", "time", request.source)])


def _adopt(source: Source, expansion: Expansion) -> None:
    """Put the caller's own Source in the place of the copy that came back."""
    copy, expansion.sources[0] = expansion.sources[0], source
    problems = expansion.problems
    problems[:] = [replace(p, source=source) if p.source is copy else p for p in problems]


def _elements(nodes: list[FlatElement], sources: list[Source]) -> Element | None:
    elements: list[Element] = []
    for node in nodes:
        parent = elements[node.parent] if node.parent >= 0 else None
        element = Element(node.tag, node.attrib, parent, sources[node.source], node.offset)
        element.end, element.text, element.via = node.end, node.text, node.via
        element.value_from = node.value_from
        if parent is not None:
            parent.children.append(element)
        elements.append(element)
    return elements[0] if elements else None
