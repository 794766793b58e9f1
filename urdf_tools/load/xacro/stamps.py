"""The mark on each DOM element that says where it was written."""

from __future__ import annotations

from functools import cache
from typing import Any, cast

from urdf_tools.frozen import frozen
from urdf_tools.model.element import Element
from urdf_tools.source import Step


@frozen(eq=False, slots=True)
class Stamp:
    """Kept in a DOM element's `namespaceURI`, which cloning copies and xacro never reads.

    `via` is None until xacro has evaluated the element. minidom hashes the stamp, hence eq=False.
    """

    written: Element
    via: tuple[Step, ...] | None = None
    value_from: dict[str, tuple[Step, ...]] | None = None


def stamp_of(dom: Any) -> Stamp:
    return cast(Stamp, dom.namespaceURI)


@cache
def step(kind: str, name: str, at: Element, attribute: str | None = None) -> Step:
    location = at.locate(attribute)
    return Step(kind, name, location.file, location.line or 1, location.column or 1)
