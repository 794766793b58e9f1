from __future__ import annotations

import re
from collections.abc import Iterator

from urdf_tools.analysis.extensions.control import blocks, parsed_elements
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.typos import is_keyword_typo
from urdf_tools.causes.control import BadAttribute
from urdf_tools.finding import Fault
from urdf_tools.model.control import (
    BLOCK_TYPES,
    CLASSIC_HARDWARE,
    DATA_TYPES,
    MOCK_HARDWARE,
    trimmed,
)
from urdf_tools.model.edits import SetAttribute, safe
from urdf_tools.model.element import Element
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.control._wording import label
from urdf_tools.rules.rule import rule
from urdf_tools.wording import and_more, clipped, intended_name, series

_BOOLEAN = "(?i:true|false)", "true or false"
_POSITIVE = "[1-9][0-9]{0,8}", "a whole number above 0"
# attribute -> what the parser takes, and that in words
_SYNTAX = {
    "type": ("|".join(BLOCK_TYPES), series(BLOCK_TYPES, last="or")),
    **dict.fromkeys(("is_async", "mimic", "enable", "read_only", "print_warnings"), _BOOLEAN),
    **dict.fromkeys(("size", "thread_priority"), _POSITIVE),
    # Read with stoi, which stops at the first character that is not a digit.
    "rw_rate": (r"(\+?[0-9]{1,9}|-0+)([^0-9].*)?", "a rate in Hz that is not negative"),
    "affinity": (r"\[\s*(-?[0-9]+\s*(,\s*-?[0-9]+\s*)*)?\]", "a list of cores such as [2, 3]"),
}


@rule(
    "control-attribute-invalid",
    "warning",
    cause=BadAttribute(),
    bad=demo.block(demo.SHOULDER, opening='name="drives" type="system" is_async="1"'),
    good=demo.block(demo.SHOULDER, opening='name="drives" type="system" is_async="true"'),
)
def check(subject: Subject) -> Iterator[Fault]:
    """An attribute in a `<ros2_control>` block has a value that is not allowed.

    The parser throws on a bad size, rate, priority or boolean; from Jazzy on, 1 and 0 are not
    booleans. A block whose type is not system, actuator or sensor is ignored. From Jazzy on an
    unknown `data_type` stops the hardware from loading, unless the driver makes its own interfaces.
    Gazebo Classic loads a block of any type, so there a wrong one is advice.
    """
    in_classic = [b.element for b in blocks(subject) if b.plugin_name == CLASSIC_HARDWARE]
    for element, form in parsed_elements(subject):
        for attribute in form.required + form.optional:
            if attribute not in _SYNTAX or not _is_read(element, attribute):
                continue
            pattern, wanted = _SYNTAX[attribute]
            text = element.attrib[attribute]
            if not re.fullmatch(pattern, text.strip() if subject.settings.since("jazzy") else text):
                meant = _meant(attribute, text, pattern)
                sure = meant if attribute != "type" or is_keyword_typo(text, meant or "") else None
                is_read = attribute != "type" or element not in in_classic
                yield Fault(
                    f'{attribute} "{clipped(text)}" on {label(element)} is not {wanted}',
                    f'write {attribute}="{meant}"' if meant else f"write {wanted}",
                    element,
                    attribute,
                    fix=safe(SetAttribute(element, attribute, sure)) if sure else None,
                    severity=None if is_read else "info",
                    cause=BadAttribute(is_read=is_read),
                    key=(element, attribute),
                )
    if subject.settings.since("jazzy"):
        yield from _data_types(subject)


def _data_types(subject: Subject) -> Iterator[Fault]:
    for block in blocks(subject):
        by_type: dict[str, list[Element]] = {}
        for element, _ in (i for part in block.components for i in part.interfaces):
            if "data_type" in element.attrib and trimmed(element, "data_type") not in DATA_TYPES:
                by_type.setdefault(trimmed(element, "data_type"), []).append(element)
        for text, (first, *others) in by_type.items():
            more = and_more(len(others))
            yield Fault(
                f'data_type "{clipped(text)}" on {label(first)} is not a type that ros2_control'
                f" has{more}",
                f"write one of {', '.join(DATA_TYPES)}",
                first,
                "data_type",
                cause=BadAttribute(is_mock=block.plugin_name in MOCK_HARDWARE),
            )


def _is_read(element: Element, attribute: str) -> bool:
    if attribute == "thread_priority" and element.tag == "ros2_control":
        return attribute in element.attrib and trimmed(element, "is_async").lower() == "true"
    return attribute in element.attrib


def _meant(attribute: str, text: str, pattern: str) -> str | None:
    if pattern == _BOOLEAN[0]:
        return {"1": "true", "yes": "true", "0": "false", "no": "false"}.get(text.strip().lower())
    return intended_name(text, BLOCK_TYPES) if attribute == "type" else None
