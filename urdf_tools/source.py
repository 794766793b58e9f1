"""Texts that users wrote, and places in them."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_LINE_END = re.compile(rb"\r\n?|\n")
_EXCERPT_BYTES = 400


@dataclass(frozen=True)
class Step:
    """A place that led to a line: a macro call, an include, or where a value was defined."""

    kind: str
    name: str
    file: str
    line: int
    column: int


@dataclass(frozen=True)
class Location:
    """Lines and columns count characters from 1. `via` lists the innermost step first."""

    file: str
    line: int | None = None
    column: int | None = None
    via: tuple[Step, ...] = ()
    excerpt: str = ""


@dataclass(frozen=True, eq=False)
class Source:
    """One text. Offsets index `data`, which is UTF-8 whatever `encoding` the file has."""

    name: str
    data: bytes
    path: Path | None = None
    encoding: str = "utf-8"
    bom: bytes = b""

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self.data))]

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def locate(self, offset: int, via: tuple[Step, ...] = ()) -> Location:
        line = self.line_of(offset)
        start = self._line_starts[line - 1]
        column = len(self.data[start:offset].decode(errors="replace")) + 1
        # A whole robot may stand on one line: then show the part that matters.
        shown_from = start if offset - start < _EXCERPT_BYTES // 2 else offset
        shown = _LINE_END.split(self.data[shown_from : shown_from + _EXCERPT_BYTES], maxsplit=1)[0]
        return Location(self.name, line, column, via, shown.decode(errors="ignore").rstrip())

    def locate_line(self, line: int, column: int = 1) -> Location:
        """For parsers that give lines, not offsets."""
        start = self._line_starts[max(0, min(line, len(self._line_starts)) - 1)]
        return Location(self.name, line, column, (), self.locate(start).excerpt)

    def encode(self, data: bytes) -> bytes:
        """The bytes to store for an edited copy of `data`, in the file's own encoding."""
        return self.bom + data.decode().encode(self.encoding, errors="xmlcharrefreplace")
