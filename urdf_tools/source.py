"""Texts that users wrote, and places in them."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import field
from functools import cached_property
from pathlib import Path

from urdf_tools.frozen import frozen

LINE_END = re.compile(rb"\r\n?|\n")
XML_COMMENT = re.compile(rb"<!--.*?-->", re.DOTALL)
XML_COMMENT_IN_TEXT = re.compile(r"<!--.*?-->", re.DOTALL)
_EXCERPT_BYTES = 400
# What starts at an offset: a comment, tag, attribute, quoted text, flat list, ${...} or word.
_TOKEN = re.compile(
    rb"""<!--.*?-->
    | <[^<>"']*(?:(?:"[^"]*"|'[^']*')[^<>"']*)*>
    | (?:[\w:.-]+=)?(?:"[^"\r\n]*"|'[^'\r\n]*')
    | \[[^\]\r\n]*\]
    | \$\{[^}\r\n]*\} | \$\([^)\r\n]*\)
    | \S(?:[^\s<>,:\]}]|:(?=\S))*""",
    re.VERBOSE | re.DOTALL,
)


@frozen(enforced=True)
class Step:
    """A place that led to a line: a macro call, an include, or where a value was defined."""

    kind: str
    name: str
    file: str
    line: int
    column: int


@frozen(enforced=True)
class Range:
    """A stretch of text. Counts start at 1; the end is the position after its last character."""

    line: int
    column: int
    end_line: int
    end_column: int


@frozen(enforced=True)
class TextEdit:
    """`text` replaces the range, which is empty for an insertion."""

    file: str
    range: Range
    text: str


@frozen(enforced=True)
class Location:
    """Lines and columns count characters from 1. `via` lists the innermost step first."""

    file: str
    line: int | None = None
    column: int | None = None
    via: tuple[Step, ...] = ()
    excerpt: str = ""
    range: Range | None = field(default=None, compare=False)


@frozen(eq=False)
class Source:
    """One text. Offsets index `data`, which is UTF-8 whatever `encoding` the file has."""

    name: str
    data: bytes
    path: Path | None = None
    encoding: str = "utf-8"
    bom: bytes = b""

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in LINE_END.finditer(self.data))]

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def locate(
        self, offset: int, via: tuple[Step, ...] = (), span: tuple[int, int] | None = None
    ) -> Location:
        """Its range is `span`, which starts on the same line; by default, the token at `offset`."""
        line = self.line_of(offset)
        start = self._line_starts[line - 1]
        column = self._width(start, offset) + 1
        # A whole robot may be on one line: then show the part that matters.
        excerpt = self._excerpt(start if offset - start < _EXCERPT_BYTES // 2 else offset)
        first, last = span or self._token_at(offset)
        marked = self._range(line, column + self._width(offset, first), first, last)
        return Location(self.name, line, column, via, excerpt, marked)

    def locate_line(self, line: int, column: int = 1) -> Location:
        """For parsers that give lines, not offsets."""
        marked = self._range(line, column, *self._token_at(self.offset_at(line, column)))
        return Location(self.name, line, column, (), self._excerpt(self.offset_at(line, 1)), marked)

    def _excerpt(self, offset: int) -> str:
        shown = LINE_END.split(self.data[offset : offset + _EXCERPT_BYTES], maxsplit=1)[0]
        return shown.decode(errors="ignore").rstrip()

    def offset_at(self, line: int, column: int) -> int:
        start = self._line_starts[max(0, min(line, len(self._line_starts)) - 1)]
        # A character has at most four bytes.
        before = self.data[start : start + 4 * column].decode(errors="ignore")[: column - 1]
        return start + len(before.encode())

    def range_of(self, start: int, end: int) -> Range:
        line = self.line_of(start)
        return self._range(line, self._width(self._line_starts[line - 1], start) + 1, start, end)

    def _token_at(self, offset: int) -> tuple[int, int]:
        token = _TOKEN.match(self.data, offset)
        return token.span() if token else (offset, offset)

    def _range(self, line: int, column: int, start: int, end: int) -> Range:
        """From `start`, which is at that line and column, to `end`."""
        end_line = self.line_of(end)
        if end_line <= line:
            return Range(line, column, line, column + self._width(start, end))
        return Range(line, column, end_line, self._width(self._line_starts[end_line - 1], end) + 1)

    def _width(self, start: int, end: int) -> int:
        return len(self.data[start:end].decode(errors="replace"))

    def encode(self, data: bytes) -> bytes:
        """The bytes to store for an edited copy of `data`, in the file's own encoding."""
        return self.bom + data.decode().encode(self.encoding, errors="xmlcharrefreplace")
