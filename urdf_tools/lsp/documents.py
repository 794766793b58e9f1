"""Texts as the editor holds them, and places that follow their line through edits."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import field
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lsprotocol import types

from urdf_tools.errors import UsageError
from urdf_tools.frozen import frozen
from urdf_tools.load import xml
from urdf_tools.load.packages import real_path
from urdf_tools.load.text import read_source
from urdf_tools.load.yaml import YamlError, parse_yaml
from urdf_tools.lsp.tags import Tag, scan
from urdf_tools.model.element import Span
from urdf_tools.source import Source

YAML = (".yaml", ".yml")
_LINE_START = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")
# What the protocol counts columns in: a codec, and the bytes of one unit.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@frozen(eq=False)
class Document:
    """One state of a file's text. `path` is real; `version` is None unless the editor has it."""

    path: Path
    uri: str
    text: str
    encoding: str
    version: int | None = None
    _matches: WeakKeyDictionary[Document, dict[int, int]] = field(default_factory=WeakKeyDictionary)

    @cached_property
    def lines(self) -> list[str]:
        return _LINE_START.split(self.text)

    @cached_property
    def tags(self) -> list[Tag]:
        return [] if self.path.suffix in (*YAML, ".py") else scan(self.text)

    @cached_property
    def parses(self) -> bool:
        """As YAML or as an SRDF's XML. Any other file counts as valid."""
        source = Source(self.path.name, self.text.encode(errors="replace"))
        if self.path.suffix not in YAML:
            return ".srdf" not in self.path.name or xml.parse(source).root is not None
        try:
            parse_yaml(source, merge_repeats=True)
        except YamlError:
            return False
        return True

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(match.start() for match in _LINE_START.finditer(self.text))]

    def line_of(self, offset: int) -> int:
        """Counted from 0."""
        return bisect_right(self._starts, offset) - 1

    def offset(self, line: int, column: int = 0) -> int:
        """Of a line and a character, both counted from 0."""
        if line >= len(self.lines):
            return len(self.text)
        return self._starts[line] + min(column, len(self.lines[line].rstrip("\r\n")))

    def offset_of(self, position: types.Position) -> int:
        codec, width = _UNITS[self.encoding]
        line = "".join(self.lines[position.line : position.line + 1])
        before = line.encode(codec, "replace")[: position.character * width]
        return self.offset(position.line, len(before.decode(codec, "ignore")))

    def range(self, span: Span) -> types.Range:
        return types.Range(self._position(span.start), self._position(span.end))

    def moved(self, offset: int, newer: Document) -> int | None:
        """Where that character is in another state. None if its line was changed."""
        if newer.text == self.text:
            return offset
        if newer not in self._matches:
            self._matches[newer] = _matching_lines(self.lines, newer.lines)
        line = self.line_of(offset)
        now = self._matches[newer].get(line)
        return None if now is None else newer.offset(now, offset - self._starts[line])

    def _position(self, offset: int) -> types.Position:
        codec, width = _UNITS[self.encoding]
        line = self.line_of(offset)
        before = self.text[self._starts[line] : offset]
        return types.Position(line, len(before.encode(codec, "replace")) // width)


def _matching_lines(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """The equal ends are taken off first: a URDF has so many equal lines that difflib is slow."""
    most = min(len(old), len(new))
    head = next((i for i in range(most) if old[i] != new[i]), most)
    tail = next((i for i in range(most - head) if old[-1 - i] != new[-1 - i]), most - head)
    middle = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    blocks = [(head + a, head + b, size) for a, b, size in middle.get_matching_blocks()]
    blocks += [(0, 0, head), (len(old) - tail, len(new) - tail, tail)]
    return {a + i: b + i for a, b, size in blocks for i in range(size)}


class DocumentSpan(NamedTuple):
    document: Document
    span: Span

    @property
    def location(self) -> types.Location:
        return types.Location(self.document.uri, self.document.range(self.span))

    def moved(self, newer: Document) -> DocumentSpan | None:
        start, end = (self.document.moved(offset, newer) for offset in self.span)
        return None if start is None or end is None else DocumentSpan(newer, Span(start, end))


@frozen(eq=False)
class OpenDocuments:
    """What the editor has open at one moment, by real path, and the other files as saved."""

    folders: tuple[Path, ...]
    opened: Mapping[Path, Document]
    encoding: str
    _saved: dict[Path, Document] = field(default_factory=dict)

    @cached_property
    def unsaved(self) -> dict[Path, bytes]:
        return {path: each.text.encode(errors="replace") for path, each in self.opened.items()}

    def get(self, file: Path | str) -> Document:
        path = real_path(Path(file))
        return self.opened.get(path) or self.saved(path)

    def saved(self, path: Path) -> Document:
        """Empty if it cannot be read."""
        if path not in self._saved:
            try:
                text = read_source(path)[0].data.decode()
            except UsageError:
                text = ""
            self._saved[path] = Document(path, self.uri(path), text, self.encoding)
        return self._saved[path]

    def uri(self, path: Path) -> str:
        """By the editor's name for the file or its folder, which may pass through a symlink."""
        if path in self.opened:
            return self.opened[path].uri
        for folder in self.folders:
            if path.is_relative_to(real := real_path(folder)):
                return (folder / path.relative_to(real)).as_uri()
        return path.as_uri()
