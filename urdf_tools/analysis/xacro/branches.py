"""The branches of a xacro that are off: what they would make, and what they need but lack."""

from __future__ import annotations

import builtins
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.xacro.program import (
    XacroProgram,
    called_macro,
    parameters,
    statements,
    texts,
    xacro_program,
)
from urdf_tools.load.description import load_path
from urdf_tools.load.xacro.lookups import free_names
from urdf_tools.model.element import Element
from urdf_tools.model.xacro_syntax import COMPUTED, CONDITIONS, short_name

_XACROS_OWN = {"xacro", "python", "math", "load_yaml", "abs_filename", "dotify"}
_BUILT_IN = frozenset({*_XACROS_OWN, *dir(builtins), *dir(math)})


class Unprovided(NamedTuple):
    """`kind` is property, macro or file. `conditions` lead to it, the outermost first."""

    kind: str
    name: str
    element: Element
    conditions: tuple[Element, ...]


def unprovided(subject: Subject) -> list[Unprovided]:
    """Suspects only: a name may be defined in a file whose name is computed."""
    if not _has_branches(subject):
        return []
    program = xacro_program(subject)
    found: dict[tuple[str, Element], Unprovided] = {}
    top = next(iter(program.roots.values()))
    pending = [(top, frozenset[str](), tuple[Element, ...]())]
    seen = set()
    while pending:
        scope, visible, outer = pending.pop()
        if (scope, bool(outer)) in seen:
            continue
        seen.add((scope, bool(outer)))
        # A macro sees the parameters of the macros that called it.
        visible |= {name.lstrip("*") for name in parameters(scope)}
        for element in statements(scope):
            above = element.lineage()[len(scope.lineage()) : -1]
            conditions = (*outer, *(each for each in above if each.tag in CONDITIONS))
            if not all(map(texts, conditions)):
                continue  # value="false" is a way to comment out
            pending += [(body, visible, conditions) for body in program.body_of(element)]
            for kind, name in _needs(element, visible, program) if conditions else ():
                found.setdefault((name, element), Unprovided(kind, name, element, conditions))
    return list(found.values())


@computed
def parts_left_out(subject: Subject) -> set[str]:
    """The links and joints that are written, without their prefixes, but that were not made."""
    roots = xacro_program(subject).roots.values() if _has_branches(subject) else ()
    parts = (e for root in roots for e in root.walk() if e.tag in ("link", "joint"))
    written = {COMPUTED.sub("", part.get("name") or "") for part in parts if _is_definition(part)}
    made = (*subject.robot.link_named, *subject.robot.joint_named)
    return {name for name in written if not any(each.endswith(name) for each in made)}


def _is_definition(part: Element) -> bool:
    return part.parent is not None and part.parent.tag.startswith(("robot", "xacro:"))


def _has_branches(subject: Subject) -> bool:
    sources = subject.description.sources
    return any(b"xacro:if" in s.data or b"xacro:unless" in s.data for s in sources)


def stops_at(
    suspects: list[Unprovided], changed: Mapping[str, str], subject: Subject
) -> Unprovided | None:
    """The suspect at which the real xacro stops, with these arguments changed."""
    description = subject.description
    if description.path is None:
        return None
    settings = replace(subject.settings, args={**subject.settings.args, **changed})
    as_read = {s.path: s.encode(s.data) for s in description.sources if s.path}  # perhaps unsaved
    for problem in load_path(description.path, settings, as_read).problems:
        for suspect in suspects if problem.kind in ("xacro-undefined", "xacro-file") else ():
            element = suspect.element
            is_there = problem.source.path == element.source.path
            is_there = is_there and element.offset <= problem.offset <= element.end
            if is_there and (suspect.kind == "file" or short_name(problem.name) == suspect.name):
                return suspect
    return None


def _needs(
    element: Element, visible: frozenset[str], program: XacroProgram
) -> Iterator[tuple[str, str]]:
    if (macro := called_macro(element)) and macro not in program.macros:
        yield "macro", macro
    if (file := program.included.get(element)) and file.path is None:
        yield "file", element.get("filename") or ""
    for name in (name for text in texts(element) for name in free_names(text)):
        if name not in visible and name not in program.properties and name not in _BUILT_IN:
            yield "property", name
