"""Other people's repositories that were copied into a project, or are its submodules."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from urdf_tools.model.project import Manifest

# CI reads these only at the top of a repository.
_OF_A_REPOSITORY = (".github", ".gitlab-ci.yml", ".travis.yml", ".git")


def copied_repositories(root: Path, manifests: Sequence[Manifest]) -> tuple[Path, ...]:
    """Those that share no maintainer with the packages around them."""
    released = {_family(manifest) for manifest in manifests if _is_released(root, manifest)}
    tops = {
        m: _top(root, m.folder) or (m.folder if _family(m) in released else None) for m in manifests
    }
    own = {name for manifest, top in tops.items() if top is None for name in manifest.maintainers}
    shared = {top for manifest, top in tops.items() if own & manifest.maintainers}
    return tuple(sorted({top for top in tops.values() if top and own} - shared))


def _family(manifest: Manifest) -> tuple[str, frozenset[str]]:
    return manifest.name.partition("_")[0], manifest.maintainers


def _is_released(root: Path, manifest: Manifest) -> bool:
    """A release leaves a changelog. One that is named as the repository is its own."""
    own_words = re.split(r"[\W_]", root.name.lower())
    is_foreign = root in manifest.folder.parents and _family(manifest)[0] not in own_words
    in_clone = any(os.path.isdir(f / ".git") for f in _below(root, manifest.folder))
    return is_foreign and not in_clone and os.path.exists(manifest.folder / "CHANGELOG.rst")


def _below(root: Path, package: Path) -> list[Path]:
    return [folder for folder in (*reversed(package.parents), package) if root in folder.parents]


def _top(root: Path, package: Path) -> Path | None:
    """A clone does not count: in a workspace of clones, any of them may be the user's."""
    for folder in _below(root, package):
        if any(os.path.exists(folder / name) for name in _OF_A_REPOSITORY):
            return None if os.path.isdir(folder / ".git") else folder
    return None
