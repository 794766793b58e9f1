"""YAML to plain values that know where they were written. Scalars are typed as in YAML 1.2."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from urdf_tools.errors import UsageError
from urdf_tools.frozen import frozen
from urdf_tools.load.text import read_source
from urdf_tools.source import Location, Source

_DEEPEST = 64
_MOST_VALUES = 1_000_000  # with every alias written out
_WORDS: dict[str, bool | float | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys((".inf", "+.inf", ".Inf", ".INF"), float("inf")),
    **dict.fromkeys(("-.inf", "-.Inf", "-.INF"), float("-inf")),
    **dict.fromkeys((".nan", ".NaN", ".NAN"), float("nan")),
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")


class YamlError(UsageError):
    """A file that cannot be read as YAML. Its text is `file:line:column: message`."""

    def __init__(self, message: str, location: Location) -> None:
        super().__init__(message, location)
        self.message, self.location = message, location

    def __str__(self) -> str:
        return f"{self.location.file}:{self.location.line}:{self.location.column}: {self.message}"


@frozen(eq=False, slots=True)
class Node:
    """`value` is a dict of Nodes by their keys' text, a list of Nodes, or a scalar."""

    value: dict[str, Node] | list[Node] | str | int | float | bool | None
    source: Source
    line: int
    column: int
    text: str = ""  # a scalar as written, for names such as 007 that look like numbers
    key: Node | None = None  # in a mapping, the key that it is under
    size: int = 1
    depth: int = 0

    @property
    def location(self) -> Location:
        return self.source.locate_line(self.line, self.column)

    @property
    def key_location(self) -> Location:
        return (self.key or self).location

    @property
    def entries(self) -> dict[str, Node]:
        """Empty unless this is a mapping."""
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list[Node]:
        """Empty unless this is a list."""
        return self.value if isinstance(self.value, list) else []

    def get(self, key: str) -> Node | None:
        return self.entries.get(key)

    def plain(self) -> Any:
        """As ordinary dicts, lists and scalars."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value


def read_yaml(path: Path, name: str | None = None, *, merge_repeats: bool = False) -> Node:
    """Raises UsageError if the file cannot be opened, and YamlError if it cannot be read."""
    source, problems = read_source(path, name)
    if any(problem.kind == "too-large" for problem in problems):
        raise YamlError("the file is too large", source.locate(0))
    return parse_yaml(source, merge_repeats=merge_repeats)


def parse_yaml(source: Source, *, merge_repeats: bool = False) -> Node:
    """An empty text gives None as its value.

    A repeated key or a second document is an error, unless `merge_repeats`: then mappings are
    joined and the last scalar wins, as in a ROS parameter file.
    """
    import yaml

    text = source.data.decode()
    # libyaml is the faster; the pure parser words its errors better.
    for loader in (getattr(yaml, "CSafeLoader", yaml.SafeLoader), yaml.SafeLoader):
        try:
            return _Composer(source, yaml.parse(text, loader), merge_repeats).document()
        except yaml.YAMLError as error:
            failure = error
    raise _located(failure, source, text)


def _located(error: Any, source: Source, text: str) -> YamlError:
    if not hasattr(error, "problem_mark"):
        offset = len(text[: error.position].encode())
        message = f"the character U+{error.character:04X} is not allowed in YAML"
        return YamlError(message, source.locate(offset))
    mark, opened = error.problem_mark, error.context_mark
    message = str(error.problem)
    # Text that is pasted from a web page; the parser stumbles only on the line after it.
    first = max(mark.line - 1, 0)
    for number, line in enumerate(text.split("\n")[first : mark.line + 1], first + 1):
        if unseen := re.match(r" *([\u00a0\u200b-\u200d\u2060])", line):
            message = f"this line has the invisible character U+{ord(unseen[1]):04X}"
            return YamlError(message, source.locate_line(number, unseen.end()))
    if "'\\t'" in message:
        message = "there is a tab where YAML allows only spaces"
    elif error.context and opened and opened.line != mark.line:
        message += f" ({error.context} that starts on line {opened.line + 1})"
    return YamlError(message, source.locate_line(mark.line + 1, mark.column + 1))


class _Composer:
    def __init__(self, source: Source, events: Iterator[Any], merge_repeats: bool) -> None:
        self._source, self._events, self._merge_repeats = source, events, merge_repeats
        self._anchors: dict[str, Node] = {}
        self._size = 0

    def document(self) -> Node:
        root = None
        for event in self._events:
            if _kind(event) == "DocumentStart":
                if root is not None and not self._merge_repeats:
                    raise self._error("a second YAML document starts here", event)
                root = _merged(root, self._node(next(self._events), 0))
        return root or Node(None, self._source, 1, 1)

    def _node(self, event: Any, level: int) -> Node:
        kind = _kind(event)
        node = self._anchors.get(event.anchor) if kind == "Alias" else None
        if kind == "Alias" and node is None:
            raise self._error(f"the alias *{event.anchor} has no complete anchor before it", event)
        self._size += node.size if node else 1
        if self._size > _MOST_VALUES:
            raise self._error(f"it expands to more than {_MOST_VALUES:,} values", event)
        if level + (node.depth if node else 0) > _DEEPEST:
            raise self._error(f"it is nested more than {_DEEPEST} levels deep", event)
        if node is None:
            node = self._scalar(event) if kind == "Scalar" else self._collection(event, level)
            if event.anchor:
                self._anchors[event.anchor] = node
        return node

    def _scalar(self, event: Any) -> Node:
        mark, text = event.start_mark, event.value
        value = _typed(text) if event.implicit[0] else text
        return Node(value, self._source, mark.line + 1, mark.column + 1, text)

    def _collection(self, start: Any, level: int) -> Node:
        before, nodes = self._size, []
        while not _kind(event := next(self._events)).endswith("End"):
            nodes.append(self._node(event, level + 1))
        return Node(
            self._mapping(nodes) if _kind(start) == "MappingStart" else nodes,
            self._source,
            start.start_mark.line + 1,
            start.start_mark.column + 1,
            size=self._size - before + 1,
            depth=1 + max((node.depth for node in nodes), default=0),
        )

    def _mapping(self, nodes: list[Node]) -> dict[str, Node]:
        own: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        for key, node in zip(nodes[::2], nodes[1::2], strict=True):
            if isinstance(key.value, dict | list):
                raise YamlError("a key must be text: put it in quotes", key.location)
            if key.text == "<<":
                for base in node.items or [node]:
                    if not isinstance(base.value, dict):
                        raise YamlError("<< takes a mapping or a list of them", key.location)
                    inherited = {**base.value, **inherited}
                continue
            first = own.get(key.text)
            if first and not self._merge_repeats:
                message = f"the key '{key.text}' is repeated from line {first.key_location.line}"
                raise YamlError(message, key.location)
            own[key.text] = _merged(first, replace(node, key=key))
        return {**inherited, **own}

    def _error(self, message: str, event: Any) -> YamlError:
        mark = event.start_mark
        return YamlError(message, self._source.locate_line(mark.line + 1, mark.column + 1))


def _kind(event: Any) -> str:
    return type(event).__name__.removesuffix("Event")


def _typed(text: str) -> str | int | float | bool | None:
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _FLOAT.fullmatch(text) else text


def _merged(first: Node | None, later: Node) -> Node:
    if first is None or not first.entries or not later.entries:
        return later
    joined = {key: _merged(first.get(key), node) for key, node in later.entries.items()}
    return replace(first, value={**first.entries, **joined})
