"""What a launch file's expressions come to. None of these is code that the host could run."""

from __future__ import annotations

import ast
import re
from collections import ChainMap
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from urdf_tools.frozen import frozen
from urdf_tools.source import Source

GAP = "\ue000"  # stands in a text for a part that is not known; the rest of the text still counts
MOST_ITEMS = 100_000  # in one text, list or table


class Unknown:
    """A value that only running the file would tell."""


UNKNOWN = Unknown()


class UnreadableLaunch(Exception):
    """The file cannot be read to its end. The text says why."""


class Place(NamedTuple):
    source: Source
    line: int

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}"


@frozen()
class Name:
    """Something from a library, by its dotted name: `os.path.join`, `launch_ros.actions.Node`."""

    dotted: str

    @property
    def last(self) -> str:
        return self.dotted.rpartition(".")[2]


@dataclass(eq=False)
class Call:
    """A call into a library, such as an action or a substitution, kept until it is needed."""

    kind: str
    args: list[Any]
    keywords: dict[str, Any]
    at: Place

    def get(self, name: str, position: int | None = None, default: Any = None) -> Any:
        if position is not None and position < len(self.args):
            return self.args[position]
        return self.keywords.get(name, default)


@dataclass(eq=False)
class LoadedFile:
    """A file's text, or what xacro makes of the file. `args` is None if xacro is not run."""

    path: str
    at: Place
    args: dict[str, str] | None = None
    is_edited: bool = False
    command: str = ""  # the one that prints it
    data: Any = None  # for YAML text of the launch's own making, which has no file


class Table(dict[Any, Any]):
    """A YAML file's content."""

    path: str


class Actions(list[Any]):
    """A LaunchDescription."""


@dataclass(eq=False)
class Scope:
    source: Source
    names: ChainMap[str, Any]
    owner: Function | None = None


@dataclass(eq=False)
class Function:
    node: ast.FunctionDef | ast.Lambda
    scope: Scope
    defaults: dict[str, Any]
    decorators: tuple[str, ...] = ()
    bound: tuple[Any, ...] = ()
    bases: tuple[Any, ...] = ()  # of the class that defines it


@dataclass(eq=False)
class Object:
    """A module, a class or an instance of the user's.

    A class has what it inherits among its `names`. An instance's `base` is the library's object
    that it extends; that of `super()` is the instance.
    """

    names: dict[str, Any] = field(default_factory=dict)
    bases: tuple[Any, ...] = ()
    is_class: bool = False
    base: Any = None

    def lookup(self, name: str) -> Any:
        if name in self.names:
            return self.names[name]
        classes = (base for base in self.bases if isinstance(base, Object))
        return next((base.names[name] for base in classes if name in base.names), UNKNOWN)


class Method(NamedTuple):
    owner: Any
    name: str


def is_known(value: Any) -> bool:
    """Whether it is plain data with no gap, and small enough to compare or print."""
    pending, size = [value], 0
    while pending and size < MOST_ITEMS:
        item = pending.pop()
        size += 1
        if isinstance(item, str | PurePath):
            size += len(str(item))
            if GAP in str(item):
                return False
        elif isinstance(item, dict | list | tuple | set):
            pending += [*item, *item.values()] if isinstance(item, dict) else item
        elif not (item is None or isinstance(item, int | float)):
            return False
    return not pending


def text(value: Any) -> str:
    """As `str` does. None is a gap: it is what an environment variable gives that is not set."""
    if isinstance(value, str | PurePath):
        return str(value)
    return str(value) if value is not None and is_known(value) else GAP


def truth(value: Any) -> bool | None:
    """None if it is not known."""
    if isinstance(value, str):
        return bool(value) if value.strip(GAP) or not value else None
    if value is UNKNOWN or isinstance(value, Name):
        return None
    return bool(value)


def known_path(value: Any) -> Path | None:
    """A relative path is not known: it starts wherever the launch is run."""
    name = text(value)
    return Path(name) if name.startswith("/") and GAP not in name and "\0" not in name else None


def absent_package(path: str) -> str | None:
    """The package that a path leads into, if that package is not here."""
    match = re.match(f"/{GAP}/([\\w-]+)/", path)
    return match[1] if match else None
