"""One walk that checks the document against the URDF schema."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.model.element import Element
from urdf_tools.model.numbers import Flaw, read
from urdf_tools.model.schema import INTRODUCED, OPAQUE, ROBOT, Spec

_VERSIONED_TAGS = frozenset(tag for tag, _ in INTRODUCED)


class BadNumber(NamedTuple):
    element: Element
    attribute: str
    size: int
    flaw: Flaw

    @property
    def text(self) -> str:
        return self.element.attrib[self.attribute]


class UnknownName(NamedTuple):
    """A child or an attribute of `holder` that its `spec` does not define."""

    holder: Element
    spec: Spec
    name: str
    child: Element | None = None


@dataclass
class Conformance:
    """Nothing below an unknown or a repeated element is looked at, as no consumer reads it."""

    bad_numbers: list[BadNumber] = field(default_factory=list)
    unknown_names: list[UnknownName] = field(default_factory=list)
    repeated: list[tuple[Element, Element]] = field(default_factory=list)  # the first, the repeat
    with_text: list[tuple[Element, Spec]] = field(default_factory=list)
    versioned: list[tuple[Element, str | None]] = field(default_factory=list)  # keys of INTRODUCED
    is_plain: bool = True  # every element was visited, and has only URDF's attributes


@computed
def conformance(subject: Subject) -> Conformance:
    found = Conformance()
    _visit(subject.robot.element, ROBOT, found)
    return found


def _visit(element: Element, spec: Spec, found: Conformance) -> None:
    for name, text in element.attrib.items():
        size = spec.attributes.get(name)
        if size:
            if flaw := read(text, size).flaw:
                found.bad_numbers.append(BadNumber(element, name, size, flaw))
        elif size is None and not name.startswith("xmlns:"):
            found.is_plain = False
            if ":" not in name and name not in spec.extensions:
                found.unknown_names.append(UnknownName(element, spec, name))
    if element.tag in _VERSIONED_TAGS:
        names = (None, *element.attrib)
        found.versioned += [(element, name) for name in names if (element.tag, name) in INTRODUCED]
    if element.text:
        found.with_text.append((element, spec))
    if element.children:
        _visit_children(element, spec, found)


def _visit_children(element: Element, spec: Spec, found: Conformance) -> None:
    firsts: dict[str, Element] = {}
    for child in element.children:
        tag = child.tag
        inner = spec.children.get(tag)
        if inner is None:
            if ":" not in tag and tag not in spec.extensions:
                found.unknown_names.append(UnknownName(element, spec, tag, child))
        elif not inner.repeats and firsts.setdefault(tag, child) is not child:
            if element.tag != "geometry":
                found.repeated.append((firsts[tag], child))
        elif tag not in OPAQUE:
            _visit(child, inner, found)
            continue
        found.is_plain = False
