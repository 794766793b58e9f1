"""What a rule proposes to change. Repair turns these into byte edits, or declines."""

from __future__ import annotations

from dataclasses import dataclass

from urdf_tools.model.element import Element
from urdf_tools.source import Source


@dataclass(frozen=True)
class SetAttribute:
    element: Element
    name: str
    value: str


@dataclass(frozen=True)
class RenameAttribute:
    element: Element
    name: str
    new_name: str


@dataclass(frozen=True)
class RenameElement:
    element: Element
    new_tag: str


@dataclass(frozen=True)
class AppendChild:
    """Here and below, `xml` may span lines, with two spaces a level: the file's style is used."""

    element: Element
    xml: str


@dataclass(frozen=True)
class ReplaceElement:
    """With all its content. An empty `xml` removes it, and its lines if it has them to itself."""

    element: Element
    xml: str


@dataclass(frozen=True)
class ReplaceBytes:
    source: Source
    start: int
    end: int
    data: bytes


Edit = SetAttribute | RenameAttribute | RenameElement | AppendChild | ReplaceElement | ReplaceBytes


@dataclass(frozen=True)
class Fix:
    """Edits that go together. `safe` means that what the author meant is certain."""

    edits: tuple[Edit, ...]
    safe: bool


def safe(*edits: Edit) -> Fix:
    return Fix(edits, safe=True)


def unsafe(*edits: Edit) -> Fix:
    return Fix(edits, safe=False)
