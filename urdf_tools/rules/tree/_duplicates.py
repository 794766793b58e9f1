"""Shared by the rules on duplicate names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from urdf_tools.finding import Fault
from urdf_tools.model.robot import Joint, Link


def duplicates(
    parts: Sequence[Link | Joint], firsts: Mapping[str, Link | Joint]
) -> Iterator[Fault]:
    for part in parts:
        first, element = firsts[part.name].element, part.element
        if part.name and first is not element:
            same_line = (first.source, first.offset) == (element.source, element.offset)
            is_link = element.tag == "link"
            yield Fault(
                f"{element.tag} '{part.name}' is defined twice; the first is at {first.place()}",
                "make the name differ by a macro parameter, or drop one call or include"
                if same_line
                else "rename or remove one",
                element,
                "name",
                link=part.name if is_link else None,
                joint=None if is_link else part.name,
                key=(element.tag, part.name),
            )
