"""What a rule proposes to change. Repair turns these into byte edits, or declines."""

from __future__ import annotations

from urdf_tools.frozen import frozen
from urdf_tools.model.element import Element
from urdf_tools.source import Source


@frozen()
class SetAttribute:
    element: Element
    name: str
    value: str


@frozen()
class RenameAttribute:
    element: Element
    name: str
    new_name: str


@frozen()
class RenameElement:
    element: Element
    new_tag: str


@frozen()
class AppendChild:
    """Here and below, `xml` may span lines, with two spaces a level: the file's style is used."""

    element: Element
    xml: str


@frozen()
class ReplaceElement:
    """With all its content. An empty `xml` removes it, and its lines if it has them to itself."""

    element: Element
    xml: str


@frozen()
class ReplaceBytes:
    source: Source
    start: int
    end: int
    data: bytes


Edit = SetAttribute | RenameAttribute | RenameElement | AppendChild | ReplaceElement | ReplaceBytes


@frozen()
class Fix:
    """Edits that go together. `safe` means that what the author meant is certain."""

    edits: tuple[Edit, ...]
    safe: bool


def safe(*edits: Edit) -> Fix:
    return Fix(edits, safe=True)


def unsafe(*edits: Edit) -> Fix:
    return Fix(edits, safe=False)
