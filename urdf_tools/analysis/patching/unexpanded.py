"""What the parts of a xacro that were not expanded this time say against an edit."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from functools import cached_property

from urdf_tools.analysis.patching import layout
from urdf_tools.load import xml
from urdf_tools.load.description import Description
from urdf_tools.model.edits import AppendChild, Edit, SetAttribute
from urdf_tools.model.element import Element
from urdf_tools.model.numbers import read
from urdf_tools.source import Step

_COMMENT = re.compile(rb"<!--.*?-->", re.DOTALL)
# Directives that can bring any element. A block that is named like an origin is taken for one.
_OPAQUE = re.compile(rb"<xacro:(?:call|element|include|insert_block(?![^>]*(?:origin|pose)))\s")
_REPEATABLE = (b"visual", b"collision")
_NAMED = re.compile(rb"""<(link|joint|material)\s[^<>]*?\bname\s*=\s*["']([^"'<>]*)["']\s*(/?)""")
_CALL = re.compile(rb"<xacro:([\w.-]+)")


class Unexpanded:
    def __init__(self, description: Description) -> None:
        self._description = description

    def objection(self, edit: Edit) -> str | None:
        if isinstance(edit, AppendChild):
            return self._may_gain(edit)
        if isinstance(edit, SetAttribute):
            return self._defined_elsewhere(edit) or self._called_elsewhere(edit)
        return None

    def _may_gain(self, edit: AppendChild) -> str | None:
        """Whether xacro could put such a child there itself, though it did not this time."""
        added = re.search(rb"<(\w+)", _COMMENT.sub(b"", edit.xml.encode()))
        if added is None or added[1] in _REPEATABLE:
            return None
        texts, followed = [layout.content(edit.element)], set[str]()
        for text in texts:
            text = _COMMENT.sub(b"", text)
            if _OPAQUE.search(text) or re.search(added[0] + rb"[\s/>]", text):
                return f"another call or argument may give it a <{added[1].decode()}> of its own"
            called = {name.decode().rpartition(".")[2] for name in _CALL.findall(text)} - followed
            followed |= called
            texts += [layout.content(macro) for name in called for macro in self._macros[name]]
        return None

    def _defined_elsewhere(self, edit: SetAttribute) -> str | None:
        """A name that looks like a slip may be that of a part which is switched off."""
        kind = edit.element.tag if edit.name == "name" else edit.name
        written = edit.element.written(edit.name)
        if written is None or (kind, written) not in self._definitions:
            return None
        return f"a {kind} '{written}' is defined in a part that is not expanded here"

    def _called_elsewhere(self, edit: SetAttribute) -> str | None:
        """An edit that rests on computed values is known to be right only for the calls seen."""
        element = edit.element
        if _mends_a_number(edit) or not _rests_on_expressions(element):
            return None
        for name in (step.name for step in element.via if step.kind == "macro"):
            if self._written_calls.get(name, 0) > len(self._seen_calls[name]):
                return f"the macro '{name}' has calls that are not expanded here"
        return None

    @cached_property
    def _texts(self) -> list[bytes]:
        return [_COMMENT.sub(b"", source.data) for source in self._description.sources]

    @cached_property
    def _macros(self) -> dict[str | None, list[Element]]:
        macros = defaultdict(list)
        for source in self._description.sources:
            root = xml.parse(source).root
            for element in root.walk() if root else ():
                if element.tag == "xacro:macro":
                    macros[element.get("name")].append(element)
        return macros

    @cached_property
    def _definitions(self) -> set[tuple[str, str]]:
        found = (match for text in self._texts for match in _NAMED.finditer(text))
        # <material name="a"/> uses a material, and defines none.
        return {(m[1].decode(), m[2].decode()) for m in found if m[1] != b"material" or not m[3]}

    @cached_property
    def _written_calls(self) -> Counter[str]:
        return Counter(name.decode() for text in self._texts for name in _CALL.findall(text))

    @cached_property
    def _seen_calls(self) -> dict[str, set[Step]]:
        root, seen = self._description.root, defaultdict(set)
        for via in {element.via for element in root.walk()} if root else ():
            for step in via:
                seen[step.name].add(step)
        return seen


def _mends_a_number(edit: SetAttribute) -> bool:
    old, size = edit.element.get(edit.name), len(edit.value.split())
    return old is not None and bool(read(old, size).flaw) and not read(edit.value, size).flaw


def _rests_on_expressions(element: Element) -> bool:
    """In itself, in what it holds, or in the type of its joint."""
    if "type" in (element.owner.value_from or ()):
        return True
    return any(each.value_from for each in element.walk())
