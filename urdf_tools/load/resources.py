"""Resolves the file names in a description: package://, file://, absolute and relative."""

from __future__ import annotations

import os
import re
from enum import Enum
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from urdf_tools.load.inputs import note
from urdf_tools.load.packages import Packages, absolute, subfolders

# What $(find NAME) expands to, followed by the name, when the package is not found.
UNFOUND_PACKAGE = "/package-not-found/"
_SCHEME = re.compile(r"([A-Za-z][\w+.-]+):(/*)")
_MOST_FOLDERS = 5000


class State(Enum):
    FOUND = "found"
    RELOCATED = "relocated"  # elsewhere in its package, as before it is installed
    WRONG_CASE = "wrong case"
    MISSING = "missing"
    NO_PACKAGE = "no package"
    NO_FOLDER = "no folder"  # a relative path in a text that has no file
    REMOTE = "remote"
    MALFORMED = "malformed"


class Resource(NamedTuple):
    """`path` is the file that serves, if any. `wanted` is where it was looked for.

    For a missing file, `gap` is the first part of `wanted` that does not exist.
    """

    uri: str
    scheme: str  # package, model, file, absolute, relative, or a URL's own
    state: State
    path: Path | None = None
    wanted: Path | None = None
    package: str | None = None
    gap: Path | None = None
    has_rival: bool = False  # more than one file differs from it only in letter case


class Resources:
    def __init__(self, packages: Packages, folder: Path | None) -> None:
        self.packages = packages
        self._folder = folder
        self._resolved: dict[str, Resource] = {}
        self._listings: dict[Path, list[str]] = {}
        self._package_folders: dict[Path, list[Path]] = {}

    def resolve(self, uri: str) -> Resource:
        if uri not in self._resolved:
            resource = self._resolved[uri] = self._resolve(uri)
            for path in filter(None, (resource.wanted, resource.path)):
                note(path)
        return self._resolved[uri]

    def is_at(self, path: Path) -> bool:
        """Whether a file is at exactly this absolute path. It is not looked for elsewhere."""
        note(path)
        return os.path.exists(path) and self.resolve(str(path)).path == path

    def _resolve(self, uri: str) -> Resource:
        match = _SCHEME.match(uri)
        scheme = match[1] if match else "absolute" if os.path.isabs(uri) else "relative"
        rest = uri.partition("://")[2] if match else uri
        if scheme in ("http", "https", "ftp"):
            return Resource(uri, scheme, State.REMOTE)
        if _is_malformed(uri, scheme, rest):
            return Resource(uri, scheme, State.MALFORMED)
        _, unfound, after = rest.partition(UNFOUND_PACKAGE)
        if scheme in ("package", "model") or unfound:
            name, _, inner = (after if unfound else rest).partition("/")
            return self._in_package(uri, scheme, name, inner)
        if scheme == "file":
            rest = rest if os.path.exists(rest) else unquote(rest)
            rest = rest.removeprefix("/") if os.name == "nt" and rest[2:3] == ":" else rest
        path = Path(rest)
        if not path.is_absolute():
            if self._folder is None:
                return Resource(uri, scheme, State.NO_FOLDER)
            path = self._folder / path
        return self.look(uri, scheme, absolute(path))

    def _in_package(self, uri: str, scheme: str, name: str, inner: str) -> Resource:
        root = self.packages.find(name)
        if root is None:
            return Resource(uri, scheme, State.NO_PACKAGE, package=name)
        return self.look(uri, scheme, absolute(root / inner.lstrip("/")))._replace(package=name)

    def look(self, uri: str, scheme: str, wanted: Path) -> Resource:
        """Compare names with the folders' listings, so that case counts on every system."""
        reached, matches = Path(wanted.anchor), 0
        for part in wanted.parts[1:]:
            listing = self.listing(reached)
            if part not in listing:
                alike = [name for name in listing if name.casefold() == part.casefold()]
                if not alike and not os.path.exists(reached / part):
                    moved = self.relocate(wanted) if scheme != "relative" else None
                    state = State.RELOCATED if moved else State.MISSING
                    return Resource(uri, scheme, state, moved, wanted, gap=reached / part)
                matches = max(matches, len(alike))
                part = alike[0] if alike else part
            reached /= part
        if not os.path.exists(reached):  # a broken symlink
            return Resource(uri, scheme, State.MISSING, None, wanted, gap=reached)
        state = State.WRONG_CASE if matches else State.FOUND
        return Resource(uri, scheme, state, reached, wanted, has_rival=matches > 1)

    def listing(self, folder: Path) -> list[str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = sorted(entry.name for entry in folder.iterdir())
            except (OSError, ValueError):
                self._listings[folder] = []
        return self._listings[folder]

    def relocate(self, wanted: Path) -> Path | None:
        """The one file in an unbuilt package that could be installed as `wanted`."""
        for root in self.packages.found().values():
            if wanted.is_relative_to(root) and root.parent.name != "share":
                inner = wanted.relative_to(root)
                matches = [f / inner for f in self.folders_in(root) if os.path.isfile(f / inner)]
                # A bare name that matches somewhere below is a forgotten folder, not a layout.
                if len(matches) == 1 and len(inner.parts) > 1:
                    return matches[0]
        return None

    def folders_in(self, root: Path) -> list[Path]:
        if root not in self._package_folders:
            folders = [root]
            for folder in folders:
                if len(folders) < _MOST_FOLDERS:
                    folders.extend(f for f in subfolders(folder) if not f.is_symlink())
            self._package_folders[root] = folders
        return self._package_folders[root]


def _is_malformed(uri: str, scheme: str, rest: str) -> bool:
    if scheme not in ("package", "model", "file", "absolute", "relative") or not rest:
        return True
    if scheme in ("package", "model") and (rest[0] == "/" or len(PurePosixPath(rest).parts) < 2):
        return True
    unexpanded = "$(" in uri or "${" in uri
    backslash = "\\" in uri and (os.name != "nt" or scheme == "package")
    return unexpanded or backslash or uri != uri.strip() or "\0" in unquote(uri)
