"""The text of a model and of those that it includes.

Sensors and plugins are copied from here: sdformat's own copy of a sensor leaves out much of it.
"""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element as Node

from urdf_tools.editing.xml_nodes import parse
from urdf_tools.errors import UsageError
from urdf_tools.load import xml
from urdf_tools.load.packages import Packages, absolute
from urdf_tools.load.resources import Resources
from urdf_tools.load.text import read_source
from urdf_tools.settings import Settings
from urdf_tools.usage import RESOURCE_PATHS

CONFIG = "model.config"
_FUEL = re.compile(r"https?://[^/]+/[\d.]+/[^/]+/models/([^/]+)(?:/[^/]+/files)?(?:/\d+$)?")
_LEVELS = 4  # how many folders, from the file's own upwards, may hold other models


class ModelFinder:
    """Finds a model as a folder on Gazebo's paths or near the file, or else as a ROS package."""

    def __init__(self, settings: Settings, folder: Path) -> None:
        lists = (os.environ.get(name, "").split(os.pathsep) for name in RESOURCE_PATHS)
        gazebo = (Path(path) for each in lists for path in each if path)
        near = [folder, *folder.parents][:_LEVELS]
        self.folder, self._settings = folder, settings
        self._places = [*settings.package_paths, *gazebo, *near]
        self._packages = Packages.of(settings, folder)

    def find(self, uri: str, folder: Path) -> Path | None:
        """A relative path starts at `folder`. A model of Gazebo Fuel is not downloaded."""
        if fuel := _FUEL.match(uri):
            uri = unquote(f"model://{fuel[1]}{uri[fuel.end() :]}")
        elif uri and "://" not in uri and not (os.path.isabs(uri) or os.path.exists(folder / uri)):
            uri = f"model://{uri}"  # Gazebo looks on its paths for a bare name too
        scheme, _, rest = uri.partition("://")
        if scheme not in ("model", "package"):
            return Resources(self._packages, folder).resolve(uri).path
        name, _, inner = rest.partition("/")
        named = self._settings.packages.get(name)
        roots = [named, *(place / name for place in self._places), self._packages.find(name)]
        return next((absolute(r / inner) for r in roots if r and os.path.exists(r / inner)), None)


def model_file(path: Path) -> Path:
    """For a Gazebo model's folder, the newest SDF that its config names. Otherwise `path`."""
    if not os.path.isfile(path / CONFIG):
        return path
    newest = max(read_xml(path / CONFIG).findall("sdf"), key=_version, default=Node("sdf"))
    return path / (newest.text or "").strip()


def read_xml(path: Path) -> Node:
    """Its root element."""
    document = xml.parse(read_source(path)[0])
    if document.root is None:
        raise UsageError(f"{path} is damaged: its XML is broken")
    return next(node for node in parse(document.wellformed) if isinstance(node.tag, str))


@dataclass
class ModelText:
    """Names are scoped, as in `arm::base`."""

    finder: ModelFinder
    named: dict[str, Node] = field(default_factory=dict)  # links and joints
    others: list[tuple[str, Node]] = field(default_factory=list)  # with their model's scope

    def add(self, model: Node, scope: str, folder: Path) -> None:
        for node in model:
            if node.tag in ("link", "joint"):
                self.named[scope + node.get("name", "")] = node
            elif node.tag == "model":
                self.add(node, _inner_scope(node, node.get("name", ""), scope), folder)
            elif node.tag == "include":
                self._include(node, scope, folder)
            elif isinstance(node.tag, str):
                self.others.append((scope, node))

    def included(self, include: Node, folder: Path) -> tuple[Node, Path] | None:
        """The model and its folder. None if it is not found, or is URDF."""
        path = self.finder.find(include.findtext("uri", "").strip(), folder)
        path = model_file(path) if path else None
        model = read_xml(path).find("model") if path and path.is_file() else None
        return (model, path.parent) if path and model is not None else None

    def _include(self, include: Node, scope: str, folder: Path) -> None:
        if found := self.included(include, folder):
            model, folder = found
            name = include.findtext("name", "").strip() or model.get("name", "")
            scope = _inner_scope(include, name, scope)
            self.add(model, scope, folder)
        self.others += [(scope, plugin) for plugin in include.findall("plugin")]


def _inner_scope(node: Node, name: str, scope: str) -> str:
    return scope if node.get("merge", "").lower() in ("true", "1") else f"{scope}{name}::"


def _version(node: Node) -> list[int]:
    return [int(part) for part in node.get("version", "").split(".") if part.isdecimal()]
