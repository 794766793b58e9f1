"""Finds the project that a model belongs to."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from urdf_tools.errors import UsageError
from urdf_tools.load.packages import absolute, enclosing_package, packages_below, read_manifest
from urdf_tools.load.yaml import Node, read_yaml
from urdf_tools.model.project import Manifest, Project
from urdf_tools.workspace.copies import copied_repositories

# A repository that starts further above a package is more likely a home folder under git.
_LEVELS_TO_REPOSITORY = 4
_LISTS = (".repos", ".rosinstall")


@dataclass
class Projects:
    """Reads each project once. `checked` are the folders that the user named."""

    checked: list[Path] = field(default_factory=list)
    _manifests: dict[Path, list[Manifest]] = field(default_factory=dict)
    _copies: dict[Path, tuple[Path, ...]] = field(default_factory=dict)
    _projects: dict[tuple[Path, Path], Project] = field(default_factory=dict)

    def around(self, folder: Path) -> Project:
        """The outermost of the folder's package, its repository and the checked folders."""
        folder = absolute(folder)
        own = enclosing_package(folder)
        roots = [root for root in map(absolute, self.checked) if folder.is_relative_to(root)]
        roots += [repository_of(own) or own] if own else []
        if not roots:
            return Project()
        key = min(roots, key=lambda root: len(root.parts)), own or folder
        if key not in self._projects:
            self._projects[key] = self._read(*key)
        return self._projects[key]

    def _read(self, root: Path, home: Path) -> Project:
        if root not in self._manifests:
            self._manifests[root] = list(filter(None, map(read_manifest, packages_below(root))))
            self._copies[root] = copied_repositories(root, self._manifests[root])
        # Colcon would pass over a package inside another, but its model was asked for.
        manifests = [*filter(None, [read_manifest(home)]), *self._manifests[root]]
        packages: dict[str, Manifest] = {}
        for manifest in sorted(manifests, key=lambda m: -len(os.path.commonpath([m.folder, home]))):
            packages.setdefault(manifest.name, manifest)
        repositories = dict(_repositories(folders_up_to(root, home)))
        # What the user names is theirs.
        named = [*map(absolute, self.checked)] or [home]
        copies = (c for c in self._copies[root] if not any(n.is_relative_to(c) for n in named))
        return Project(root, packages, repositories, tuple(copies))


def repository_of(package: Path) -> Path | None:
    above = [package, *package.parents[:_LEVELS_TO_REPOSITORY]]
    return next((folder for folder in above if os.path.exists(folder / ".git")), None)


def folders_up_to(root: Path, folder: Path) -> list[Path]:
    """The folder and those above it, as far as the root."""
    return [above for above in (folder, *folder.parents) if above.is_relative_to(root)]


def _repositories(folders: list[Path]) -> Iterator[tuple[str, Path]]:
    """By the name of the folder that vcstool makes, and by the name in the address."""
    files = (p for f in folders for end in _LISTS for p in sorted(f.glob(f"*{end}")))
    for path in files:
        try:
            root = read_yaml(path, merge_repeats=True)
        except UsageError:
            continue  # it then declares nothing, so a package that it names is reported as missing
        for text in _names_and_addresses(root):
            yield text.rstrip("/").rpartition("/")[2].removesuffix(".git"), path


def _names_and_addresses(root: Node) -> Iterator[str]:
    """vcstool reads both its own format and rosinstall's, which is a list."""
    listed = (root.get("repositories") or root).entries
    older = [entry for item in root.items for entry in item.entries.values()]
    yield from listed if root.get("repositories") else ()
    for entry in (*listed.values(), *older):
        yield from (node.text for key in ("url", "uri", "local-name") if (node := entry.get(key)))
