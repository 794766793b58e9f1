"""Hooks into xacro, to learn where each element was written and which calls led to it.

Works on xacro 2.0 to 2.2, whose functions call each other through module globals.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, cast
from xml.dom import minidom
from xml.parsers.expat import ExpatError

import xacro
from xacro import substitution_args

from urdf_tools.errors import UsageError
from urdf_tools.load import xml
from urdf_tools.load.packages import absolute
from urdf_tools.load.resources import UNFOUND_PACKAGE
from urdf_tools.load.text import decode, display_name, read_source
from urdf_tools.load.xacro.expansion import Expansion, Property, Request
from urdf_tools.model.element import Element
from urdf_tools.model.problem import Problem
from urdf_tools.source import Source, Step

_MOST_NESTED_CALLS = 150


class Stop(BaseException):
    """Ends the expansion, past xacro's own handlers. The argument names the limit, if any."""


class Stamp(NamedTuple):
    """Kept in a DOM element's `namespaceURI`, which cloning copies and xacro never reads."""

    written: Element
    via: tuple[Step, ...] | None = None
    value_from: dict[str, tuple[Step, ...]] | None = None


def stamp_of(dom: Any) -> Stamp:
    return cast(Stamp, dom.namespaceURI)


class Tracer:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.top = request.source.path or (request.folder or Path.cwd()) / "stdin"
        self.expansion = Expansion([request.source], args=dict(request.args))
        self.via: tuple[Step, ...] = ()
        self.current: Element | None = None
        self.used_args: set[str] = set()
        self.symbols: Any = None
        self.definitions: dict[str, tuple[Element, tuple[Step, ...]]] = {}
        self._properties: list[tuple[str, Element, Any]] = []
        self._calls: list[Any] = []
        self._parsed: dict[Path, tuple[Source, xml.Document]] = {}

    def run(self) -> Any:
        for name in ("eval_all", "eval_text", "check_attrs", "handle_macro_call", "grab_macro",
                     "grab_property", "process_include", "abs_filename_spec"):  # fmt: skip
            setattr(xacro, name, _bind(getattr(self, f"_{name}"), getattr(xacro, name)))
        xacro.parse, xacro.warning = self._parse, self._warning
        substitution_args._eval_find = substitution_args._eval_dict["find"] = self._find
        substitution_args._eval_arg = _bind(self._eval_arg, substitution_args._eval_arg)
        xacro.init_stacks(str(self.top))
        source = self.request.source
        document = self._dom(source, xml.parse(source))
        xacro.process_doc(document, mappings=self.expansion.args)
        xacro.substitution_args_context["arg"] = self.expansion.args
        kept = len(self.expansion.problems)
        self.expansion.properties = [self._evaluated(*entry) for entry in self._properties]
        del self.expansion.problems[kept:]  # xacro itself never evaluates an unused property
        return document

    def problem(self, kind: str, form: str, **facts: Any) -> Problem:
        """A problem at the element that xacro is working on."""
        at = self.current
        source, offset = (at.source, at.offset) if at else (self.request.source, 0)
        return Problem(kind, form, source, offset, via=self.via, **facts)

    def _note(self, problem: Problem) -> None:
        key = (problem.kind, problem.name, problem.detail)
        if all((p.kind, p.name, p.detail) != key for p in self.expansion.problems):
            self.expansion.problems.append(problem)

    def _parse(self, _input: None, filename: str) -> Any:
        path = absolute(Path(filename))
        if path not in self._parsed:
            try:
                source, problems = self._read(path)
            except UsageError as error:
                xacro.filestack.pop()
                raise xacro.XacroException(exc=FileNotFoundError(0, str(error), path)) from None
            self._parsed[path] = source, xml.parse(source)
            self.expansion.sources.append(source)
            self.expansion.problems += problems + self._parsed[path][1].problems
        return self._dom(*self._parsed[path])

    def _read(self, path: Path) -> tuple[Source, list[Problem]]:
        edited = (self.request.edited or {}).get(path)
        return read_source(path) if edited is None else decode(edited, display_name(path), path)

    def _dom(self, source: Source, document: xml.Document) -> Any:
        if document.root is None:
            raise Stop
        try:
            dom: Any = minidom.parseString(document.wellformed.decode())
        except ExpatError as error:
            self._note(_namespace_problem(source, document.root, error))
            raise Stop from None
        for node, written in zip(dom.getElementsByTagName("*"), document.root.walk(), strict=True):
            node.namespaceURI = Stamp(written)
            for name in written.attrib.keys() - node.attributes.keys():
                node.setAttribute(name, written.attrib[name])  # blanked to get past a fault
        return dom

    def _eval_all(self, real: Any, node: Any, macros: Any, symbols: Any) -> None:
        outer, outer_element = self.via, self.current
        stamp = stamp_of(node)
        if node.tagName == "xacro:macro":
            call = self._calls[-1]
            self._enter("macro", call.tagName.removeprefix("xacro:"), stamp_of(call).written)
        elif stamp.via is None:
            node.namespaceURI = stamp._replace(via=self.via)
        self.current = stamp.written
        real(node, macros, symbols)
        self.via, self.current = outer, outer_element

    def _enter(self, kind: str, name: str, at: Element) -> None:
        if len(self.via) >= _MOST_NESTED_CALLS:
            raise RecursionError
        self.via = (step(kind, name, at), *self.via)

    def _eval_text(self, real: Any, text: str, symbols: Any) -> Any:
        if "$" not in text:
            return text
        self.symbols = symbols
        return real(text, symbols)

    def _check_attrs(self, real: Any, node: Any, required: Any, optional: Any) -> Any:
        self.current = stamp_of(node).written
        return real(node, required, optional)

    def _handle_macro_call(self, real: Any, node: Any, macros: Any, symbols: Any) -> Any:
        self._calls.append(node)
        self.current = stamp_of(node).written
        handled = real(node, macros, symbols)
        self._calls.pop()
        return handled

    def _process_include(self, real: Any, node: Any, macros: Any, symbols: Any, func: Any) -> None:
        def enter_file(root: Any, *scope: Any) -> None:
            outer = self.via
            included = stamp_of(root).written.source
            self._enter("include", included.name, stamp_of(node).written)
            func(root, *scope)
            self.via = outer

        real(node, macros, symbols, enter_file)

    def _grab_macro(self, real: Any, node: Any, macros: Any) -> None:
        self.expansion.macros.add(node.getAttribute("name").removeprefix("xacro:"))
        real(node, macros)

    def _grab_property(self, real: Any, node: Any, table: Any) -> None:
        name, written = node.getAttribute("name"), stamp_of(node).written
        real(node, table)
        self.definitions[name] = written, self.via
        if name.startswith("ASSUMED_"):
            self._properties.append((name, written, table))

    def _evaluated(self, name: str, written: Element, table: Any) -> Property:
        try:
            value = str(table[name])
        except Exception:
            value = None
        text = written.get("value") or written.get("default")
        return Property(name, text, value, step("property", name, written))

    def _abs_filename_spec(self, real: Any, filename: Any) -> Any:
        spec = real(filename)
        wanted = absolute(Path(spec))
        moved = None if wanted.exists() else self.request.resources.relocate(wanted)
        if moved is None:
            return spec
        self._note(self.problem("xacro-relocated", "file", name=str(wanted), detail=str(moved)))
        return str(moved)

    def _find(self, name: str) -> str:
        self.expansion.packages.add(name)
        packages = self.request.resources.packages
        if folder := packages.find(name):
            return str(folder)
        known = tuple(packages.known_names())
        self._note(self.problem("xacro-package", "used", name=name, choices=known))
        return UNFOUND_PACKAGE + name

    def _eval_arg(self, real: Any, name: str, args: Any) -> Any:
        self.used_args.add(name)
        return real(name, args)

    def _warning(self, *parts: object, **_options: object) -> None:
        self._note(self.problem("xacro-warning", "printed", detail=" ".join(map(str, parts))))


def step(kind: str, name: str, at: Element) -> Step:
    location = at.locate()
    return Step(kind, name, location.file, location.line or 1, location.column or 1)


def _bind(hook: Callable[..., Any], real: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args, **options: hook(real, *args, **options)


def _namespace_problem(source: Source, root: Element, error: ExpatError) -> Problem:
    for element in root.walk():
        declared = {name for above in element.lineage() for name in above.attrib}
        for name in (element.tag, *element.attrib):
            prefix = re.match(r"(?!xml)([^:]+):", name)
            if prefix and f"xmlns:{prefix[1]}" not in declared:
                return Problem("malformed", "prefix", source, element.offset, name=prefix[1])
    return Problem("malformed", "other", source, detail=str(error))
