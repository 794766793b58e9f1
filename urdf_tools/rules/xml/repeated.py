from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.schema_check import conformance
from urdf_tools.causes.document import Repeated
from urdf_tools.finding import Fault
from urdf_tools.model.element import Element
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule


@rule(
    "xml-repeated",
    "warning",
    cause=Repeated(),
    bad=ex.joint('<origin xyz="0 0 0.4"/>', '<origin rpy="0 0 0.5"/>', kind="fixed"),
    good=ex.joint('<origin xyz="0 0 0.4" rpy="0 0 0.5"/>', kind="fixed"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """An element that may appear only once is repeated.

    Most parsers use the first, some the last, and none combines them.
    """
    for first, repeat in conformance(subject).repeated:
        same = _content(first) == _content(repeat)
        split = "give each shape its own <visual> or <collision>"
        yield Fault(
            f"<{repeat.tag}> is repeated; the first is at {first.place()}",
            split if repeat.tag == "geometry" else "keep one, with all the values",
            repeat,
            severity="info" if same else None,
        )


def _content(element: Element) -> list[tuple[str, dict[str, list[float | str]]]]:
    return [
        (part.tag, {name: list(map(_value, text.split())) for name, text in part.attrib.items()})
        for part in element.walk()
    ]


def _value(word: str) -> float | str:
    try:
        return float(word)
    except ValueError:
        return word
