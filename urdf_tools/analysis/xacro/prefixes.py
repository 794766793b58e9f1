"""Names of links and joints that lack the prefix which the names around them have."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.xacro.program import parameters, statements, xacro_program
from urdf_tools.model.element import Element

_PREFIX_NAME = r"(\w*(?:prefix|namespace)|(?:\w+_)?ns)"
_PREFIX = re.compile(rf"\$\{{\s*{_PREFIX_NAME}\s*\}}|\$\(arg\s+{_PREFIX_NAME}\s*\)")
_REFERENCES = {
    "parent": "link", "child": "link", "mimic": "joint", "gazebo": "reference", "joint": "name",
}  # fmt: skip
_NAMING_TAG = r"(?i)(frame|joint|link|body)(_?(name|id))?$"  # in a plugin or sensor
_MOST_NEIGHBOURS = 0.75  # the share of prefixed definitions that makes the others stand out


class _WrittenName(NamedTuple):
    """As written: `prefix` then `bare`. With no `attribute` it is the element's text."""

    element: Element
    attribute: str | None
    prefix: str
    bare: str
    is_definition: bool


class Unprefixed(NamedTuple):
    """`other` has the prefix. If it is the same name, the two agree only while that is empty."""

    name: _WrittenName
    other: _WrittenName


def unprefixed_names(subject: Subject) -> Iterator[Unprefixed]:
    """Only where the prefix is in reach. A macro's caller knows which one it passed."""
    if not any(_PREFIX.search(source.data.decode()) for source in subject.description.sources):
        return
    program, expanded = xacro_program(subject), _Expanded(subject)
    macros = {m: list(_names(statements(m))) for each in program.macros.values() for m in each}
    top = [name for root in program.roots.values() for name in _names(statements(root))]
    defined = [name for names in (top, *macros.values()) for name in names if name.is_definition]
    for macro, names in ((None, top), *macros.items()):
        # A macro for <ros2_control> or <gazebo> is passed the prefix of the one that has the links.
        passed = {f"${{{name}}}" for name in parameters(macro)} if macro else set()
        has_parts = any(name.is_definition for name in names)
        around = [] if has_parts else [name for name in defined if name.prefix in passed]
        mismatched = {each.name: each for each in _mismatched(names, around, expanded)}
        yield from (each for each in mismatched.values() if not _is_for_tf(each.other, defined))
        yield from (each for each in _left_out(names, expanded) if each.name not in mismatched)


def _is_for_tf(name: _WrittenName, defined: list[_WrittenName]) -> bool:
    """A frame's prefix that no link has is the one that robot_state_publisher adds."""
    is_frame = name.attribute is None and "frame" in name.element.tag.lower()
    return is_frame and not any(each.prefix for each in defined)


class _Expanded:
    def __init__(self, subject: Subject) -> None:
        self._elements = defaultdict(list)
        for element in subject.robot.element.walk():
            self._elements[element.source, element.offset].append(element)

    def values(self, name: _WrittenName) -> set[str | None]:
        elements = self._elements.get((name.element.source, name.element.offset), ())
        return {e.get(name.attribute) if name.attribute else e.text.strip() for e in elements}


def _mismatched(
    names: list[_WrittenName], around: list[_WrittenName], expanded: _Expanded
) -> Iterator[Unprefixed]:
    by_bare = defaultdict(list)
    for name in (*names, *around):
        by_bare[name.bare].append(name)
    for name in (name for name in names if not name.prefix):
        same = by_bare[name.bare]
        is_defined_bare = any(each.is_definition and not each.prefix for each in same)
        if is_defined_bare and (not name.is_definition or sum(n.is_definition for n in same) > 1):
            continue
        # With a prefix that is not empty, the bare name is another part's.
        values = expanded.values(name) or {name.bare}
        others = (n for n in same if n.prefix and n.is_definition != name.is_definition)
        if other := next((each for each in others if values & expanded.values(each)), None):
            yield Unprefixed(name, other)


def _left_out(names: list[_WrittenName], expanded: _Expanded) -> Iterator[Unprefixed]:
    defined = [name for name in names if name.is_definition and name.bare != "world"]
    for prefix, count in Counter(name.prefix for name in defined).most_common(1):
        if prefix and count >= _MOST_NEIGHBOURS * len(defined):
            other = next(name for name in defined if name.prefix == prefix)
            for name in defined:
                is_fixed = not name.prefix and "$" not in name.bare and "world" not in name.bare
                if is_fixed and expanded.values(name):
                    yield Unprefixed(name, other)


def _names(elements: Iterable[Element]) -> Iterator[_WrittenName]:
    for element in elements:
        tag = element.tag
        is_definition = tag == "link" or (tag == "joint" and "type" in element.attrib)
        attribute = "name" if is_definition else _REFERENCES.get(tag)
        if attribute in element.attrib:
            text = element.attrib[attribute or ""]
        elif element.text and re.search(_NAMING_TAG, tag):
            text, attribute, is_definition = element.text.strip(), None, False
        else:
            continue
        prefix = match[0] if (match := _PREFIX.match(text)) else ""
        if bare := text.removeprefix(prefix):
            yield _WrittenName(element, attribute, prefix, bare, is_definition)
