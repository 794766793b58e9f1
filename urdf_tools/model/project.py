"""The packages around a model, and what they say that they need."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from pathlib import Path

from urdf_tools.frozen import frozen


@frozen()
class Manifest:
    """A package.xml. `conditional` are those of its `dependencies` that have a condition."""

    name: str
    folder: Path
    dependencies: frozenset[str] = frozenset()
    conditional: frozenset[str] = frozenset()
    maintainers: frozenset[str] = frozenset()  # their email addresses
    run_tag: str = "exec_depend"  # format 1 has another


@frozen()
class Project:
    """A checked folder or a repository. Of two packages with one name it has the nearer."""

    root: Path | None = None
    packages: Mapping[str, Manifest] = field(default_factory=dict)
    repositories: Mapping[str, Path] = field(default_factory=dict)  # the .repos file of each
    copies: tuple[Path, ...] = ()  # folders that hold other people's repositories

    def copy_with(self, path: Path) -> Path | None:
        return next((folder for folder in self.copies if path.is_relative_to(folder)), None)

    def needed_by(self, manifest: Manifest) -> set[str]:
        """Its dependencies, and those of the project's packages among them."""
        needed = list(manifest.dependencies)
        for name in needed:
            if name in self.packages:
                needed += self.packages[name].dependencies.difference(needed)
        return set(needed)
