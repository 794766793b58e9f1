"""What the cursor is on, read from the text alone."""

from __future__ import annotations

import re
from functools import cached_property
from html import unescape

from urdf_tools.frozen import frozen
from urdf_tools.lsp.documents import Document
from urdf_tools.lsp.tags import Tag, TagAttribute
from urdf_tools.model.element import Span

# Either may still lack its end. `$${` is xacro's way to write the characters themselves.
_EXPRESSION = re.compile(r"(?<!\$)\$\{[^}]*\}?")
_SUBSTITUTION = re.compile(r"(?<!\$)\$\([^)]*\)?")
_IDENTIFIER = re.compile(r"\w+")
_WORD = re.compile(r"(?:\$\{[^}]*\}|[\w/.-])+")


def holds(span: Span | None, offset: int) -> bool:
    return span is not None and span.start <= offset <= span.end


@frozen()
class Cursor:
    document: Document
    offset: int

    @cached_property
    def tag(self) -> Tag | None:
        """The innermost element around it."""
        around = (
            tag
            for tag in reversed(self.document.tags)
            if tag.start < self.offset < tag.end + (not tag.is_finished)
        )
        return next(around, None)

    @property
    def is_in_start_tag(self) -> bool:
        return self.tag is not None and self.offset < self.tag.head_end + (not self.tag.is_finished)

    @property
    def is_on_tag_name(self) -> bool:
        return self.tag is not None and holds(self.tag.name_span, self.offset)

    @cached_property
    def attribute(self) -> TagAttribute | None:
        """The one whose value it is in."""
        attributes = self.tag.attributes.values() if self.tag else ()
        return next((each for each in attributes if holds(each.value_span, self.offset)), None)

    @cached_property
    def expression(self) -> Span | None:
        """The `$(...)` around it, else the `${...}`."""
        if self.tag is None:
            return None
        for pattern in (_SUBSTITUTION, _EXPRESSION):
            for match in pattern.finditer(self.document.text, *self._region):
                if match.start() <= self.offset < match.end() + (match[0][-1] not in "})"):
                    return Span(*match.span())
        return None

    @property
    def identifier(self) -> Span:
        return self._around(_IDENTIFIER)

    @property
    def value(self) -> Span:
        """An attribute's whole value; elsewhere a word, as in YAML or in an element's text."""
        return self._region if self.attribute else self._around(_WORD)

    @property
    def macro(self) -> Tag | None:
        """The definition that it is in."""
        around = (self.tag, *self.tag.ancestors()) if self.tag else ()
        return next((tag for tag in around if tag.name == "xacro:macro"), None)

    def text_of(self, span: Span) -> str:
        return unescape(self.document.text[slice(*span)])

    @property
    def _region(self) -> Span:
        if self.attribute and self.attribute.value_span:
            return self.attribute.value_span
        text, line = self.document.text, self.document.line_of(self.offset)
        start, end = self.document.offset(line), self.document.offset(line, len(text))
        following = text.find("<", self.offset, end)
        start = max(start, text.rfind("<", start, self.offset))
        return Span(start, end if following < 0 else following)

    def _around(self, pattern: re.Pattern[str]) -> Span:
        spans = (Span(*m.span()) for m in pattern.finditer(self.document.text, *self._region))
        return next((s for s in spans if holds(s, self.offset)), Span(self.offset, self.offset))
