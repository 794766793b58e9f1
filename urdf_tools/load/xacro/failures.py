"""Turns what xacro raised into a located problem."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from xacro.substitution_args import ArgException

from urdf_tools.load.resources import UNFOUND_PACKAGE
from urdf_tools.load.xacro.tracer import Stop, Tracer
from urdf_tools.model.problem import Problem


def explain(error: BaseException, tracer: Tracer) -> list[Problem]:
    chain = list(_causes(error))
    cause = chain[-1]
    if isinstance(error, Stop):
        return [tracer.problem("too-large", error.args[0])] if error.args else []
    if any(isinstance(link, MemoryError) for link in chain):
        return [tracer.problem("too-large", "memory")]
    if any(isinstance(link, RecursionError) for link in chain) and tracer.via:
        return [_endless(tracer)]
    _move_to_lazy_property(chain, tracer)
    if isinstance(cause, ArgException):
        known = tuple(tracer.expansion.args)
        return [tracer.problem("xacro-argument", "missing", name=str(cause), choices=known)]
    if isinstance(cause, OSError) and cause.filename:
        return _missing_file(str(cause.filename), tracer)
    message = " ".join(str(error).split()) or type(error).__name__
    return [_undefined(message, chain, tracer) or _failed(message, cause, tracer)]


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = getattr(error, "exc", None)


def _locals_of(chain: list[BaseException], function: str) -> list[dict[str, Any]]:
    frames = (frame for link in chain for frame, _ in traceback.walk_tb(link.__traceback__))
    return [frame.f_locals for frame in frames if frame.f_code.co_name == function]


def _move_to_lazy_property(chain: list[BaseException], tracer: Tracer) -> None:
    """A property is evaluated when first used, but its mistake is where it is defined."""
    keys = [scope.get("key") for scope in _locals_of(chain, "_resolve_")]
    if keys and keys[-1] in tracer.definitions:
        tracer.current, tracer.via = tracer.definitions[str(keys[-1])]


def _endless(tracer: Tracer) -> Problem:
    innermost = tracer.via[0]
    problem = tracer.problem("xacro-endless", innermost.kind, name=innermost.name)
    return replace(problem, via=tuple(dict.fromkeys(tracer.via)))


def _missing_file(filename: str, tracer: Tracer) -> list[Problem]:
    if not filename.startswith(UNFOUND_PACKAGE):
        return [tracer.problem("xacro-file", "missing", name=filename)]
    name = filename.removeprefix(UNFOUND_PACKAGE).partition("/")[0]
    problems = tracer.expansion.problems
    problems[:] = [
        replace(p, form="needed") if (p.kind, p.name) == ("xacro-package", name) else p
        for p in problems
    ]
    return []


def _undefined(message: str, chain: list[BaseException], tracer: Tracer) -> Problem | None:
    def problem(form: str, name: str, choices: Any) -> Problem:
        return tracer.problem("xacro-undefined", form, name=name, choices=tuple(map(str, choices)))

    if match := re.match(r"name '(\w+)' is not defined", message):
        names: list[str] = []
        table = tracer.symbols
        while hasattr(table, "parent"):
            names += dict.keys(table)
            table = table.parent
        return problem("property", match[1], names)
    if match := re.match(r"unknown macro name: xacro:(\S+)", message):
        builtin = ("include", "property", "macro", "arg", "if", "unless", "insert_block")
        return problem("macro", match[1], [*tracer.expansion.macros, *builtin])
    if match := re.match(r'Invalid parameter "(.*)"', message):
        scopes = _locals_of(chain, "handle_macro_call")
        return problem("parameter", match[1], scopes[-1]["m"].params if scopes else ())
    return None


def _failed(message: str, cause: BaseException, tracer: Tracer) -> Problem:
    if match := re.match(r"Undefined parameters \[(.*)\]", message):
        return tracer.problem("xacro-failed", "parameters", name=match[1])
    if isinstance(cause, KeyError):
        message = f"there is no key or argument {message}"
    return tracer.problem("xacro-failed", "other", detail=message)
