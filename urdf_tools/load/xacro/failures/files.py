"""Failures to read an included file or a YAML file."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

import yaml

from urdf_tools.errors import UsageError
from urdf_tools.load.packages import absolute
from urdf_tools.load.resources import UNFOUND_PACKAGE
from urdf_tools.load.text import read_source
from urdf_tools.load.xacro.expansion import Failure
from urdf_tools.load.xacro.failures.context import FailureContext
from urdf_tools.load.xacro.origins import Definition
from urdf_tools.wording import intended_name, respelt


def blame_unfound_package(context: FailureContext) -> bool:
    """If the file lies in a package that was not found, that problem becomes the failure."""
    filename = str(context.cause.filename) if isinstance(context.cause, OSError) else ""
    if UNFOUND_PACKAGE not in filename:
        return False
    name = filename.partition(UNFOUND_PACKAGE)[2].partition("/")[0]
    problems = context.tracer.expansion.problems
    needed = [i for i, p in enumerate(problems) if p.kind == "xacro-package" and p.name == name]
    for index in needed:
        problems[index] = replace(problems[index], form="needed")
    return bool(needed)


def unreadable(context: FailureContext) -> Failure | None:
    cause = context.cause
    if isinstance(cause, OSError) and cause.filename:
        return _missing(absolute(Path(os.fsdecode(cause.filename))), cause.strerror or "", context)
    if context.local("load_yaml", "f") is not None:
        return _broken_yaml(absolute(Path(str(context.local("load_yaml", "filename")))), context)
    return None


def _missing(path: Path, why: str, context: FailureContext) -> Failure:
    state, tracer = context.state, context.tracer
    text = state.text or (state.element.get("filename") if state.element else "") or ""
    state = replace(state, attribute=state.attribute or (None if state.text else "filename"))
    ancestry = list(tracer.origins.ancestry(text, state.symbols))
    gap = next((p for p in (*reversed(path.parents), path) if not os.path.exists(p)), None)
    listing = tracer.request.resources.listing(gap.parent) if gap else []
    if argument := _argument_to_blame(ancestry, gap, listing, context):
        definition, choices = argument
        name, declaration = definition.name, definition.element
        return Failure(
            "xacro-argument",
            "given" if name in tracer.request.args else "default",
            declaration.source,
            declaration.offset,
            name=name,
            detail=str(path),
            value=tracer.arguments[name],
            choices=choices,
            via=(*definition.via, *state.as_use(name)[:1]),
        )
    related = [each.step for each in ancestry if gap and gap.name in each.text][:1]
    return state.failure(
        "xacro-file",
        "missing" if gap else "unreadable",
        *related,
        name=str(path),
        detail=gap.name if gap else why,
        guess=(respelt(gap.name, listing, 0.75) if gap else None) or "",
        choices=tuple(listing[:500]),
    )


def _argument_to_blame(
    ancestry: list[Definition], gap: Path | None, listing: list[str], context: FailureContext
) -> tuple[Definition, tuple[str, ...]] | None:
    """The argument that picks the file, with the values that would name one that exists."""
    arguments = [(d, context.tracer.arguments[d.name]) for d in ancestry if d.kind == "argument"]
    for definition, value in arguments:
        if gap and value and (choices := _fitting_values(value, gap, listing)):
            return definition, choices
    empty = next((definition for definition, value in arguments if not value), None)
    if empty is None or (gap and intended_name(gap.name, listing)):
        return None
    return empty, tuple(n for n in listing if gap and os.path.exists(gap.parent / n / gap.name))


def _fitting_values(value: str, gap: Path, listing: list[str]) -> tuple[str, ...]:
    before, found, after = gap.name.partition(value)
    fitting = (name for name in listing if name.startswith(before) and name.endswith(after))
    alike = (name for name in fitting if os.path.isdir(gap.parent / name) != bool(gap.suffix))
    return tuple(name[len(before) : len(name) - len(after)] for name in alike) if found else ()


def _broken_yaml(path: Path, context: FailureContext) -> Failure:
    cause, state = context.cause, context.state
    mark, detail = None, context.message
    if isinstance(cause, yaml.MarkedYAMLError):
        # An unclosed bracket or quote shows only where the file ends, or much later.
        is_unclosed = any(
            word in (cause.context or "") for word in ("flow", "quoted", "simple key")
        )
        mark = cause.context_mark if is_unclosed else cause.problem_mark
        detail = ", ".join(filter(None, (cause.context, cause.problem)))
    elif node := context.local("construct_object", "node"):
        mark = getattr(node, "start_mark", None)
    try:
        source = read_source(path)[0]
    except UsageError:
        return state.failure("xacro-failed", "yaml", name=path.name, detail=detail)
    offset = len(source.data.decode()[: mark.index].encode()) if mark else 0
    via = state.as_use(path.name)
    return Failure("xacro-failed", "yaml", source, offset, detail=detail, name=path.name, via=via)
