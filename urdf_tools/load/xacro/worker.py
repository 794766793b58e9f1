"""The child process: reads a Request, expands it under caps, and writes the result."""

from __future__ import annotations

import contextlib
import os
import pickle
import signal
import sys
from pathlib import Path
from typing import Any

import xacro

from urdf_tools.load import limits
from urdf_tools.load.xacro.expansion import Expansion, Node, Request
from urdf_tools.load.xacro.failures import explain
from urdf_tools.load.xacro.tracer import Stop, Tracer, stamp_of
from urdf_tools.model.problem import Problem


def main() -> None:
    request = pickle.load(sys.stdin.buffer)
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    _cap_resources()
    pickle.dump(_expand(request), output)
    output.flush()
    os._exit(0)  # freeing a large DOM takes longer than building it


def _cap_resources() -> None:
    if sys.platform == "win32":
        return
    import resource

    def out_of_time(*_: object) -> None:
        raise Stop("time")

    signal.signal(signal.SIGPROF, out_of_time)
    signal.setitimer(signal.ITIMER_PROF, limits.XACRO_CPU_SECONDS)
    # The second cap ends an expression that never looks at signals.
    caps = {
        resource.RLIMIT_AS: limits.XACRO_MEMORY_BYTES,
        resource.RLIMIT_CPU: limits.XACRO_CPU_SECONDS + 3,
        resource.RLIMIT_CORE: 0,
    }
    for kind, cap in caps.items():
        with contextlib.suppress(ValueError, OSError):  # a lower cap is already in force
            resource.setrlimit(kind, (cap, cap))


def _expand(request: Request) -> tuple[Expansion, list[Node]]:
    tracer = Tracer(request)
    expansion = tracer.expansion
    try:
        document = tracer.run()
        urdf = document.toprettyxml(indent="  ")
        if len(urdf) > limits.DESCRIPTION_BYTES:
            raise Stop("bytes")
        nodes = _flatten(document.documentElement)
        expansion.urdf = urdf
    except (Exception, Stop) as error:
        expansion.problems += explain(error, tracer)
        return expansion, []
    finally:
        expansion.files += map(Path, xacro.all_includes)
    for name in request.args.keys() - tracer.used_args:
        known = tuple(tracer.used_args)
        unused = Problem("xacro-argument", "unused", request.source, name=name, choices=known)
        expansion.problems.append(unused)
    return expansion, nodes


def _flatten(root: Any) -> list[Node]:
    nodes: list[Node] = []
    pending = [(root, -1, 1)]
    while pending:
        dom, parent, depth = pending.pop()
        if depth > limits.XML_DEPTH:
            raise Stop("depth")
        stamp, children = stamp_of(dom), dom.childNodes
        texts = (c.data for c in children if c.nodeType in (c.TEXT_NODE, c.CDATA_SECTION_NODE))
        text = "".join(text for text in texts if not text.isspace())
        written = stamp.written
        place = (written.source, written.offset, written.end, stamp.via or (), stamp.value_from)
        nodes.append(Node(parent, dom.tagName, dict(dom.attributes.items()), text, *place))
        below = (c for c in reversed(children) if c.nodeType == c.ELEMENT_NODE)
        pending.extend((child, len(nodes) - 1, depth + 1) for child in below)
    return nodes
