"""The packages that a description uses, compared with those that its project declares."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from urdf_tools.analysis.extensions.project_files import written_in
from urdf_tools.analysis.shapes.mesh_files import mesh_files
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.finding import NotChecked
from urdf_tools.load.packages import package_name, read_manifest
from urdf_tools.load.text import display_name
from urdf_tools.model.project import Manifest
from urdf_tools.source import Location
from urdf_tools.wording import nearest

_USE = re.compile(rb"<!--.*?-->|\$\(find\s+([\w-]+)\s*\)|package://([\w-]+)/", re.DOTALL)
_BUILT_ON = re.compile(
    r"_(bringup|moveit|moveit_config|gazebo|simulation|navigation|control(ler)?s?)$"
)
_SET_UP = (".md", "Dockerfile", ".sh")
_LIKENESS_OF_A_TYPO = 0.85


class UndeclaredUse(NamedTuple):
    """`user` is the package whose file names `package`."""

    package: str
    user: Manifest
    at: Location
    would_loop: bool  # `package` builds on `user`


def intended_package(name: str, subject: Subject) -> str | None:
    known = subject.description.resources.packages.known_names()
    return nearest(name, known, _LIKENESS_OF_A_TYPO)


def declaring_advice(name: str, subject: Subject) -> str:
    """To follow the advice for a package that is neither found nor declared.

    Empty where rosdep would fail on the name: it is no usual package name, or is a folder here.
    """
    resources = subject.description.resources
    own = resources.packages.own
    if own is None or not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
        return ""
    if any(folder.name == name for folder in resources.folders_in(own)):
        return ""
    manifest = read_manifest(own)
    return f"; and add {dependency_tag(name, manifest)} to package.xml" if manifest else ""


def is_installed_by_hand(name: str, subject: Subject) -> bool:
    """A README, a Dockerfile or a script installs the package, by apt's name or from git."""
    either = re.escape(name).replace("_", "[_-]")
    return bool(written_in(subject, _SET_UP, rf"(ros-\S+-|clone .*/){either}\b"))


def dependency_tag(name: str, manifest: Manifest) -> str:
    return f"<{manifest.run_tag}>{name}</{manifest.run_tag}>"


def absent_dependency(name: str, subject: Subject) -> NotChecked | None:
    """For a package that was not found: its entry, if the project declares it."""
    packages = subject.description.resources.packages
    project = packages.project
    manifests = [*_manifests(subject).values(), *project.packages.values()]
    declarer = next((m for m in manifests if name in m.dependencies), None)
    is_meant = declarer or not intended_package(name, subject)
    submodules = {folder.name: file for folder, file in packages.empty_submodules.items()}
    if name in submodules or (is_meant and _listing(name, submodules)):
        why, command = ".gitmodules lists it", "git submodule update --init --recursive"
    elif is_meant and (file := _listing(name, project.repositories)):
        is_workspace = not package_name(file.parent) and os.path.isdir(file.parent / "src")
        folder = shlex.quote(os.path.relpath(file.parent / ("src" if is_workspace else "..")))
        why = f"{file.name} lists it"
        command = f"vcs import {folder} < {shlex.quote(display_name(file))}"
    elif declarer:
        folder = shlex.quote(os.path.relpath(project.root or declarer.folder))
        why = "package.xml declares it"
        command = f"rosdep install --from-paths {folder} --ignore-src"
    else:
        return None
    return NotChecked(f"files of package '{name}'", f"{why}, but it is not here; run `{command}`")


def _listing(name: str, listed: Mapping[str, Path]) -> Path | None:
    """A repository's name starts with its package's, or with the same word. "ros2" is no word."""

    def words(text: str) -> list[str]:
        return [word for word in re.findall(r"[a-z]+", text.lower()) if word != "ros"]

    own = words(name)
    start = own if own[:1] == ["robot"] else own[:1]
    alike = (file for repo, file in listed.items() if start and words(repo)[: len(start)] == start)
    return listed.get(name) or next(alike, None)


def undeclared_uses(subject: Subject) -> Iterator[UndeclaredUse]:
    """Of packages that were found and really used, each once for each package that names it."""
    packages = subject.description.resources.packages
    mesh_files(subject)  # their packages are looked up when they are first asked for
    project, seen = packages.project, set()
    used = {name for name, folder in packages.found().items() if package_name(folder) == name}
    for source in subject.description.sources:
        user = _manifests(subject).get(source.name)
        if user is None or not (undeclared := used - project.needed_by(user) - {user.name}):
            continue
        for match in _USE.finditer(source.data):
            name = (match[1] or match[2] or b"").decode()
            if name in undeclared and (name, user.name) not in seen:
                seen.add((name, user.name))
                other = packages.manifest_of(packages.found()[name] / "package.xml")
                would_loop = other is not None and user.name in project.needed_by(other)
                would_loop |= _is_built_on(name, user.name)
                yield UndeclaredUse(name, user, source.locate(match.start()), would_loop)


def _is_built_on(package: str, base: str) -> bool:
    """By convention, arm_bringup needs arm_description, whether or not it says so."""
    return base.endswith("_description") and _BUILT_ON.search(package) is not None


@computed
def _manifests(subject: Subject) -> dict[str, Manifest]:
    """By the name of each source file that lies in a package."""
    packages = subject.description.resources.packages
    sources = subject.description.sources
    return {s.name: manifest for s in sources if (manifest := packages.manifest_of(s.path))}
