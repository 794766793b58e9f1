"""`urdf-tools.yaml`. docs/configuration.md describes it."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from dataclasses import field
from itertools import product
from pathlib import Path
from typing import TypeVar

from urdf_tools.errors import UsageError
from urdf_tools.frozen import frozen
from urdf_tools.load.inputs import note
from urdf_tools.load.packages import absolute
from urdf_tools.load.yaml import read_yaml
from urdf_tools.workspace.given import Given
from urdf_tools.workspace.options import OPTIONS, Options

VERSION = 1
FILE_NAMES = ("urdf-tools.yaml", "urdf-tools.yml")
_MOST_ARGUMENT_SETS = 1000

T = TypeVar("T")


@frozen()
class Model:
    path: Path
    argument_sets: list[dict[str, str]]
    options: Options


@frozen()
class Config:
    path: Path | None = None
    options: Options = field(default_factory=dict)
    models: tuple[Model, ...] = ()
    exclude: tuple[str, ...] = ()


def find_config(folder: Path) -> Path | None:
    """The nearest one, in the folder or above it."""
    folder = absolute(folder)
    for path in (above / name for above in (folder, *folder.parents) for name in FILE_NAMES):
        note(path)
        if path.is_file():
            return path
    return None


def read_config(path: Path) -> Config:
    """Raises a UsageError that names the line of the first mistake."""
    root = Given.in_yaml(read_yaml(path))
    if version := root.entries().get("version"):
        if version.text().isdecimal() and float(version.text()) > VERSION:
            raise version.error(f"version {version.text()} needs a newer urdf_tools")
        version.choice("version", [str(VERSION)])
    entries = root.entries(["version", *OPTIONS, "models", "exclude"])
    models = tuple(map(_model, entries["models"].items())) if "models" in entries else ()
    exclude = entries["exclude"].texts() if "exclude" in entries else ()
    return Config(absolute(path), _options(entries), models, exclude)


def argument_sets(matrix: Mapping[str, Collection[T]]) -> list[dict[str, T]]:
    """Every combination of the values."""
    if math.prod(map(len, matrix.values())) > _MOST_ARGUMENT_SETS:
        raise UsageError(f"these arguments make more than {_MOST_ARGUMENT_SETS} combinations")
    if empty := [name for name, values in matrix.items() if not values]:
        raise UsageError(f"the argument '{empty[0]}' has an empty list of values")
    return [dict(zip(matrix, values, strict=True)) for values in product(*matrix.values())]


def _options(entries: Mapping[str, Given]) -> Options:
    return {
        key: OPTIONS[key].read(given)
        for key, given in entries.items()
        if key in OPTIONS and given.value is not None
    }


def _model(given: Given) -> Model:
    if not isinstance(given.value, dict):
        return Model(given.file(), [{}], {})
    entries = given.entries(["path", "args", *OPTIONS])
    if "path" not in entries:
        raise given.error("this model has no path")
    sets = []
    for matrix in entries["args"].items() if "args" in entries else ():
        values = {k: ("",) if v.value is None else v.texts() for k, v in matrix.entries().items()}
        sets += matrix.checked(argument_sets, values)
    return Model(entries["path"].file(), sets or [{}], _options(entries))
