"""A value as the user gave it, in YAML, Python or a flag, and the ways to read one."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from urdf_tools.errors import UsageError
from urdf_tools.frozen import frozen
from urdf_tools.load.packages import absolute
from urdf_tools.load.yaml import Node, YamlError
from urdf_tools.model.numbers import read
from urdf_tools.wording import unknown_choice

_TRUTHS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}

T = TypeVar("T")
A = TypeVar("A")


@frozen()
class Given:
    """Every scalar is text. `place` is its YAML node, or the flag or keyword that carried it."""

    value: dict[str, Given] | list[Given] | str | None
    place: Node | str

    @classmethod
    def in_yaml(cls, node: Node) -> Given:
        if isinstance(node.value, dict):
            return cls({key: cls.in_yaml(value) for key, value in node.value.items()}, node)
        if isinstance(node.value, list):
            return cls([cls.in_yaml(item) for item in node.value], node)
        return cls(None if node.value is None else node.text, node)

    @classmethod
    def in_python(cls, value: object, name: str) -> Given:
        if isinstance(value, Mapping):
            return cls({str(key): cls.in_python(v, name) for key, v in value.items()}, name)
        if isinstance(value, str | bytes | os.PathLike):
            return cls(os.fsdecode(value), name)
        if isinstance(value, Iterable):
            return cls([cls.in_python(item, name) for item in value], name)
        return cls(None if value is None else str(value), name)

    @property
    def key(self) -> Given:
        """The key that it is under, for a complaint about that."""
        node = self.place
        return Given.in_yaml(node.key) if isinstance(node, Node) and node.key else self

    @property
    def base_folder(self) -> Path:
        """Where its relative paths start: in a file, at that file's folder."""
        file = self.place.source.path if isinstance(self.place, Node) else None
        return file.parent if file else Path()

    def error(self, message: str) -> UsageError:
        if isinstance(self.place, Node):
            return YamlError(message, self.place.location)
        return UsageError(f"{self.place}: {message}")

    def checked(self, function: Callable[[A], T], argument: A) -> T:
        """Call the function, and give its complaint this value's place."""
        try:
            return function(argument)
        except UsageError as error:
            raise self.error(str(error)) from error

    def entries(self, keys: Collection[str] | None = None) -> dict[str, Given]:
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self.error("expected `key: value` pairs here")
        for key, value in self.value.items():
            if keys is not None and key not in keys:
                raise value.key.error(unknown_choice("key", key, keys))
        return self.value

    def items(self) -> list[Given]:
        """One value may stand for a list of one."""
        if self.value is None:
            return []
        return self.value if isinstance(self.value, list) else [self]

    def text(self) -> str:
        if isinstance(self.value, dict | list):
            raise self.error("expected a single value here")
        return self.place.text if isinstance(self.place, Node) else self.value or ""

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def names(self, check: Callable[[list[str]], object]) -> tuple[str, ...]:
        """A list, or words with commas between, in any case. `check` raises for a wrong one."""
        names = []
        for item in self.items():
            words = item.text().lower().replace(",", " ").split()
            item.checked(check, words)
            names += words
        return tuple(names)

    def choice(self, kind: str, choices: Collection[str]) -> str:
        if self.text().lower() not in choices:
            raise self.error(unknown_choice(kind, self.text(), choices))
        return self.text().lower()

    def number(self) -> float:
        values = read(self.text(), 1).values
        if values is None or values[0] < 0:
            raise self.error(f"expected a number of 0 or more, not '{self.text()}'")
        return float(values[0])

    def signed_number(self) -> float:
        values = read(self.text(), 1).values
        if values is None:
            raise self.error(f"expected a number, not '{self.text()}'")
        return float(values[0])

    def truth(self) -> bool:
        if self.text().lower() not in _TRUTHS:
            raise self.error(f"expected true or false, not '{self.text()}'")
        return _TRUTHS[self.text().lower()]

    def path(self) -> Path:
        """In a file, from that file's folder."""
        if not self.text() or "\0" in self.text():
            raise self.error("expected a path here")
        path = Path(os.path.expanduser(self.text()))  # noqa: PTH111 (Path raises for ~nobody)
        return absolute(self.base_folder / path) if isinstance(self.place, Node) else path

    def file(self) -> Path:
        if not os.path.isfile(path := self.path()):
            raise self.error(f"there is no file {path}")
        return path

    def folder(self) -> Path:
        if not os.path.isdir(path := self.path()):
            raise self.error(f"there is no folder {path}")
        return path
