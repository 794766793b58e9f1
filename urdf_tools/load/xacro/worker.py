"""The child process: reads a Request, expands it under caps, and writes the result."""

from __future__ import annotations

import contextlib
import gc
import os
import pickle
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import xacro

from urdf_tools.load import limits
from urdf_tools.load.inputs import Inputs, recording
from urdf_tools.load.packages import absolute
from urdf_tools.load.xacro.documents import Stop
from urdf_tools.load.xacro.environment import XacroEnvironment
from urdf_tools.load.xacro.evaluations import watch
from urdf_tools.load.xacro.expansion import Expansion, ExpansionRequest, Failure, FlatElement, Reply
from urdf_tools.load.xacro.lookups import all_lookups
from urdf_tools.load.xacro.stamps import stamp_of
from urdf_tools.load.xacro.tracer import MOST_FRAMES, TooDeep, Tracer
from urdf_tools.load.xacro.yaml_files import YamlFiles
from urdf_tools.model.problem import Problem

_RESERVE_BYTES = 32 << 20  # given back when memory runs out, to say where


def main() -> None:
    output = sys.stdout.buffer
    output.write(answer(sys.stdin.buffer.read()))
    output.flush()
    os._exit(0)  # freeing a large DOM takes longer than building it


def serve_jobs() -> None:
    from urdf_tools.load.xacro.server import serve

    import_module("urdf_tools.load.xacro.failures.explain")  # most half-typed text needs it
    serve(answer)


def answer(job: bytes) -> bytes:
    request, seconds, known_yaml = pickle.loads(job)
    sys.stdout = sys.stderr
    sys.setrecursionlimit(4 * MOST_FRAMES)
    gc.set_threshold(100_000, 50, 100)  # most of the DOM lives to the end
    _cap_resources(seconds)
    yaml_files = YamlFiles(known_yaml)
    yaml_files.install()
    with recording(Inputs(request.edited)) as inputs:
        return pickle.dumps(Reply(*_expand(request), inputs.states, yaml_files.parsed))


def _cap_resources(seconds: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    def out_of_time(*_: object) -> None:
        raise Stop("time")

    signal.signal(signal.SIGPROF, out_of_time)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    # The second cap ends an expression that never looks at signals.
    caps = {
        resource.RLIMIT_AS: limits.XACRO_MEMORY_BYTES,
        resource.RLIMIT_CPU: seconds + 3,
        resource.RLIMIT_CORE: 0,
    }
    for kind, cap in caps.items():
        with contextlib.suppress(ValueError, OSError):  # a lower cap is already in force
            resource.setrlimit(kind, (cap, cap))


def _stop_the_clock() -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, 0)


def _expand(request: ExpansionRequest) -> tuple[Expansion, list[FlatElement]]:
    tracer, reserve = Tracer(request), [bytes(_RESERVE_BYTES)]
    expansion, nodes = tracer.expansion, []
    XacroEnvironment(tracer).install()
    if request.watched:
        watch(tracer, request.watched)
    try:
        document = tracer.run()
        flat = _flatten(document.documentElement, expansion)
        urdf = document.toprettyxml(indent="  ")
        if len(urdf) > limits.DESCRIPTION_BYTES:
            raise Stop("bytes")
        _stop_the_clock()
        expansion.urdf, nodes = urdf, flat
        expansion.problems += _unused_arguments(tracer)
    except (Exception, Stop, TooDeep) as error:
        _stop_the_clock()
        reserve.clear()
        from urdf_tools.load.xacro.failures.explain import explain

        expansion.problems += explain(error, tracer)
    expansion.args = dict(tracer.arguments)
    expansion.files = list(dict.fromkeys(absolute(Path(file)) for file in xacro.all_includes))
    return expansion, nodes


def _unused_arguments(tracer: Tracer) -> list[Problem]:
    """One that is declared, or read in a part that was not expanded, is in use."""
    unread = [name for name in tracer.request.args if name not in tracer.arguments.read]
    known = {*tracer.arguments.read}
    for element in tracer.documents.elements() if unread else ():
        if element.tag == "xacro:arg":
            known.add(element.get("name") or "")
        for text in (element.text, *element.attrib.values()):
            known.update(each.name for each in all_lookups(text) if each.kind == "argument")
    source, choices = tracer.request.source, tuple(sorted(known))
    unused = (name for name in unread if name not in known)
    return [Problem("xacro-argument", "unused", source, name=n, choices=choices) for n in unused]


def _flatten(root: Any, expansion: Expansion) -> list[FlatElement]:
    nodes: list[FlatElement] = []
    pending = [(root, -1, 1)]
    size, index_of = 0, {source: index for index, source in enumerate(expansion.sources)}
    while pending:
        dom, parent, depth = pending.pop()
        stamp, children, attrib = stamp_of(dom), dom.childNodes, _attributes(dom, expansion)
        texts = (c.data for c in children if c.nodeType in (c.TEXT_NODE, c.CDATA_SECTION_NODE))
        text = "".join(text for text in texts if not text.isspace())
        size += len(text) + sum(map(len, attrib.values()))
        if depth > limits.XML_DEPTH or size > limits.DESCRIPTION_BYTES:
            raise Stop("depth" if depth > limits.XML_DEPTH else "bytes")
        written, origins = stamp.written, stamp.value_from or None
        place = (index_of[written.source], written.offset, written.end, stamp.via or (), origins)
        nodes.append(FlatElement(parent, dom.tagName, attrib, text, *place))
        below = (c for c in reversed(children) if c.nodeType == c.ELEMENT_NODE)
        pending.extend((child, len(nodes) - 1, depth + 1) for child in below)
    return nodes


def _attributes(dom: Any, expansion: Expansion) -> dict[str, str]:
    """Before 2.2, <xacro:attribute> stores a number as one, which xacro then cannot print."""
    attrib = {name: value or "" for name, value in dom.attributes.items()}
    for name in (name for name, value in attrib.items() if not isinstance(value, str)):
        stamp = stamp_of(dom)
        via = (*(stamp.via or ()), *(stamp.value_from or {}).get(name, ())[:1])
        place = stamp.written.source, stamp.written.offset
        expansion.problems.append(Failure("xacro-failed", "not-text", *place, name=name, via=via))
        raise Stop
    return attrib
