"""Other people's repositories that were copied into a project, or are its submodules."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from urdf_tools.model.project import Manifest

# CI reads these only at the top of a repository.
_OF_A_REPOSITORY = (".github", ".gitlab-ci.yml", ".travis.yml", ".git")


def copied_repositories(root: Path, manifests: Sequence[Manifest]) -> tuple[Path, ...]:
    """Those that share no maintainer with the packages around them."""
    tops = {manifest: _top(root, manifest.folder) for manifest in manifests}
    own = {name for manifest, top in tops.items() if top is None for name in manifest.maintainers}
    shared = {top for manifest, top in tops.items() if own & manifest.maintainers}
    return tuple(sorted({top for top in tops.values() if top and own} - shared))


def _top(root: Path, package: Path) -> Path | None:
    """A clone does not count: in a workspace of clones, any of them may be the user's."""
    for folder in reversed((package, *package.parents)):
        marks = (folder / name for name in _OF_A_REPOSITORY if root in folder.parents)
        if any(map(os.path.exists, marks)):
            return None if os.path.isdir(folder / ".git") else folder
    return None
