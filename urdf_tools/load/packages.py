"""Finds ROS packages in a sourced workspace or an unbuilt checkout. Nothing is fetched."""

from __future__ import annotations

import os
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from urdf_tools.load.inputs import note
from urdf_tools.model.project import Manifest, Project
from urdf_tools.source import XML_COMMENT_IN_TEXT

if TYPE_CHECKING:  # a third of the xacro process's start-up
    from urdf_tools.settings import Settings

_OWN_NAME = "urdf_tools"
_MANIFEST_NAME = re.compile(r"<name\s*>\s*([^<\s]+(?: +[^<\s]+)*)\s*</name>")
_DEPENDENCY = re.compile(r"<(?:\w+_)?depend\b([^>]*)>\s*([^<\s]+)")
_MAINTAINER = re.compile(r"""<maintainer\s+email\s*=\s*["']([^"']+)""")
_LATER_FORMAT = re.compile(r"""<package\b[^>]*\bformat\s*=\s*["'][2-9]|<(?:exec_)?depend\b""")
_SUBMODULE = re.compile(r"^\s*path\s*=\s*(.*\S)", re.MULTILINE)
_GENERATED = frozenset({"build", "install", "log", "node_modules", "__pycache__"})
_MOST_FOLDERS = 20_000
_LEVELS_UP = 3
_LEVELS_DOWN = 12


class Packages:
    """In order: named packages, package paths, the model's own package, the sourced workspace,
    this package's own files, the model's neighbours, its project, and a folder named like the
    package that is not part of another."""

    def __init__(
        self,
        named: Mapping[str, Path],
        search_paths: Sequence[Path],
        folder: Path | None,
        project: Project | None = None,
    ) -> None:
        self.project = project or Project()
        self._named = dict(named)
        self._search_paths = search_paths
        self._folder = folder
        self._found: dict[str, Path | None] = {}

    @classmethod
    def of(cls, settings: Settings, folder: Path | None) -> Packages:
        return cls(settings.packages, settings.package_paths, folder, settings.project)

    def find(self, name: str) -> Path | None:
        if name not in self._found:
            is_name = re.fullmatch(r"\w[\w. +-]{0,200}", name)
            found = next(filter(None, self._candidates(name)), None) if is_name else None
            self._found[name] = absolute(found) if found else None
        return self._found[name]

    def found(self) -> dict[str, Path]:
        """The packages that were asked for and found."""
        return {name: path for name, path in self._found.items() if path}

    def meant_by(self, path: Path) -> tuple[str, Path] | None:
        """The package and the path in it, for a path of another computer or working folder."""
        near = {manifest.folder.name: manifest for manifest in self.project.packages.values()}
        near.update(self.project.packages)
        for index in reversed(range(len(path.parts) - 1)):
            manifest, inner = near.get(path.parts[index]), Path(*path.parts[index + 1 :])
            if manifest and os.path.isfile(manifest.folder / inner):
                return manifest.name, inner
        return None

    def known_names(self) -> list[str]:
        """Packages near the model, to suggest when a name is misspelt."""
        own = [package_name(self.own) or ""] if self.own else []
        return [*self._named, *own, *self._on_paths[0], *self._neighbours, *self.project.packages]

    @cached_property
    def own(self) -> Path | None:
        """The package that holds the model."""
        return enclosing_package(self._folder) if self._folder else None

    @cached_property
    def empty_submodules(self) -> dict[Path, Path]:
        """The folders that git has yet to fill, each with the .gitmodules that lists it."""
        above = [absolute(self._folder), *absolute(self._folder).parents] if self._folder else []
        root = next((f for f in above if _holds(f, ".gitmodules", os.path.isfile)), None)
        if root is None:
            return {}
        note(file := root / ".gitmodules")
        try:
            paths = _SUBMODULE.findall(file.read_text(encoding="utf-8", errors="replace"))
        except OSError:
            return {}
        return {root / path: file for path in paths if not _has_content(root / path)}

    def manifest_of(self, file: Path | None) -> Manifest | None:
        """That of the package that holds the file."""
        package = enclosing_package(file.parent) if file else None
        return read_manifest(package) if package else None

    def _candidates(self, name: str) -> Iterator[Path | None]:
        yield self._named.get(name)
        yield self._on_paths[0].get(name)
        yield self.own if self.own and package_name(self.own) == name else None
        yield _installed(name)
        yield bundled_share() if name == _OWN_NAME else None
        yield self._neighbours.get(name)
        yield manifest.folder if (manifest := self.project.packages.get(name)) else None
        named = (f for f in self._folders_named(name) if not enclosing_package(f))
        yield from (f for f in named if absolute(f) not in self.empty_submodules)

    def _folders_named(self, name: str) -> Iterator[Path]:
        above = [self._folder, *self._folder.parents] if self._folder else []
        yield from (folder for folder in above if folder.name == name)
        yield from filter(None, [self._on_paths[1].get(name)])
        yield from (f / name for f in above[:_LEVELS_UP] if os.path.isdir(f / name))

    @cached_property
    def _on_paths(self) -> tuple[dict[str, Path], dict[str, Path]]:
        return _scan(self._search_paths, _LEVELS_DOWN)

    @cached_property
    def _neighbours(self) -> dict[str, Path]:
        if self.own is None:
            return {}
        workspace = next((p for p in self.own.parents[: _LEVELS_UP + 1] if p.name == "src"), None)
        wider = _scan([workspace], depth=5)[0] if workspace else {}
        return {**wider, **_scan([self.own.parent], depth=1)[0]}


def absolute(path: Path) -> Path:
    """Without following symlinks, which a workspace built with --symlink-install is made of."""
    return Path(os.path.abspath(path))


def real_path(path: Path) -> Path:
    """Past every symlink. Unlike `Path.resolve`, it takes a loop of them."""
    return Path(os.path.realpath(path))


def package_name(folder: Path) -> str | None:
    manifest = read_manifest(folder)
    return manifest.name if manifest else None


def read_manifest(folder: Path) -> Manifest | None:
    if not _holds(folder, "package.xml", os.path.isfile):
        return None
    note(path := folder / "package.xml")
    try:
        with path.open(encoding="utf-8", errors="replace") as file:
            text = XML_COMMENT_IN_TEXT.sub("", file.read(1 << 16))
    except OSError:
        return None
    name, needs = _MANIFEST_NAME.search(text), _DEPENDENCY.findall(text)
    return Manifest(
        name[1] if name else folder.name,
        folder,
        frozenset(need for _, need in needs),
        frozenset(need for attributes, need in needs if "condition" in attributes),
        frozenset(_MAINTAINER.findall(text)),
        "exec_depend" if _LATER_FORMAT.search(text) else "run_depend",
    )


def _has_content(folder: Path) -> bool:
    try:
        return any(folder.iterdir())
    except (OSError, ValueError):
        return False


def enclosing_package(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if package_name(above)), None)


def is_passed_over(folder: Path) -> bool:
    """Hidden and generated folders, and those that colcon is told to ignore."""
    if folder.name.startswith(".") or folder.name in _GENERATED:
        return True
    marks = ("COLCON_IGNORE", "AMENT_IGNORE", "CATKIN_IGNORE", "pyvenv.cfg")
    return any(_holds(folder, mark, os.path.exists) for mark in marks)


def _holds(folder: Path, name: str, test: Callable[[str], bool]) -> bool:
    """A walk asks this of every folder, and to join Paths takes longer than to look."""
    return test(f"{folder}{os.sep}{name}")


def bundled_share() -> Path | None:
    """Where this package's urdf/ and meshes/ are: in a checkout, or as pip installed them."""
    code = Path(__file__).resolve().parents[1]
    prefixes = [*code.parents[:5], Path(sys.prefix)]
    candidates = [code.parent, *(prefix / "share" / _OWN_NAME for prefix in prefixes)]
    return next((folder for folder in candidates if package_name(folder) == _OWN_NAME), None)


def _installed(name: str) -> Path | None:
    for prefix in filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)):
        if Path(prefix, "share/ament_index/resource_index/packages", name).is_file():
            return Path(prefix, "share", name)
    return None


def packages_below(root: Path) -> list[Path]:
    """As colcon finds them, shallowest first."""
    return [folder for folder, name in _walk([root], _LEVELS_DOWN) if name]


def _scan(roots: Sequence[Path], depth: int) -> tuple[dict[str, Path], dict[str, Path]]:
    """Packages by their manifest's name, and all folders by their own. The shallowest wins."""
    packages: dict[str, Path] = {}
    folders: dict[str, Path] = {}
    for folder, name in _walk(roots, depth):
        folders.setdefault(folder.name, folder)
        if name:
            packages.setdefault(name, folder)
    return packages, folders


def _walk(roots: Sequence[Path], depth: int) -> Iterator[tuple[Path, str | None]]:
    pending = deque((absolute(root), 0) for root in roots)
    for _ in range(_MOST_FOLDERS):
        if not pending:
            break
        folder, level = pending.popleft()
        yield folder, (name := package_name(folder))
        if level < depth and not (name and level):
            pending.extend((child, level + 1) for child in subfolders(folder))


def subfolders(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            names = sorted(entry.name for entry in entries if entry.is_dir())
    except OSError:
        return []
    return [child for name in names if not is_passed_over(child := folder / name)]
