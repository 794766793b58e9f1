from __future__ import annotations

import os
from collections.abc import Iterator

from urdf_tools.analysis.dependencies import absent_dependency, declaring_advice, intended_package
from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, written_in
from urdf_tools.analysis.shapes.mesh_files import MeshFile, meshes_that_are
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.meshes import MeshNotFound
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.load.packages import package_name
from urdf_tools.load.resources import UNFOUND_PACKAGE, State
from urdf_tools.rules import examples as ex
from urdf_tools.rules.mesh._package_names import NAME_RULE, is_legal, renaming_advice
from urdf_tools.rules.rule import rule
from urdf_tools.usage import RESOURCE_PATH_PATTERN
from urdf_tools.wording import count

_FILES = {"package.xml": "<package><name>demo</name></package>", "arm.obj": ex.TETRAHEDRON_OBJ}


@rule(
    "mesh-package-missing",
    "warning",
    cause=MeshNotFound,
    bad=ex.mesh("package://demos/arm.obj", files=_FILES),
    good=ex.mesh("package://demo/arm.obj", files=_FILES),
)
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """The package that holds meshes was not found.

    It may be missing only on this machine, so it is one warning for the package, and its meshes are
    listed as not checked. There is no warning if package.xml, a `.repos` file or
    `.gitmodules` declares it.
    """
    by_package: dict[str, list[MeshFile]] = {}
    for file in meshes_that_are(State.NO_PACKAGE, subject):
        by_package.setdefault(file.resource.package or "", []).append(file)
    for name, files in by_package.items():
        guess = intended_package(name, subject)
        if elsewhere := _only_absent_here(name, files[0], guess, subject):
            yield elsewhere
            continue
        advice = f"source its workspace, or pass --package {name}=DIR"
        advice += declaring_advice(name, subject) * (files[0].resource.scheme != "model")
        if not is_legal(name) and files[0].resource.scheme != "model":
            advice = f"no ROS package can have that name: {NAME_RULE}. If it is your package's"
            advice += f" name, {renaming_advice(name)}"
        inner = files[0].resource.uri.partition(f"/{name}/")[2]
        if own := _own_package_with(f"{name}/{inner}".rpartition("/")[0] + "/", subject):
            advice = f"'{name}' is a folder of package '{own}': write package://{own}/{name}/"
        elif own := _own_package_with(inner, subject):
            advice = f"package '{own}' has {inner}: if it was renamed, write '{own}' for '{name}'"
        elif guess:
            advice = f"did you mean '{guess}'? Otherwise {advice}"
        yield Fault(
            f"package '{name}' was not found, so {count(len(files), 'mesh', 'meshes')} cannot be"
            f" opened, such as '{files[0].resource.uri.replace(UNFOUND_PACKAGE, '')}'",
            advice,
            files[0].users[0],
            "filename",
            cause=MeshNotFound(tuple(files)),
            caused_by=("package", name),
        )
        yield NotChecked(f"meshes of package '{name}'", "the package was not found")


def _only_absent_here(
    name: str, file: MeshFile, guess: str | None, subject: Subject
) -> NotChecked | None:
    if absent := absent_dependency(name, subject):
        return absent
    if subject.settings.recording and subject.description.path is None:
        why = "the description was recorded, and the package is not on this machine"
        return NotChecked(f"meshes of package '{name}'", why)
    if file.resource.scheme == "model" and _may_be_on_path(name, guess, subject):
        return NotChecked(f"meshes of model '{name}'", "Gazebo finds them on its resource path")
    return None


def _own_package_with(path: str, subject: Subject) -> str | None:
    """A `path` that ends with a slash is a folder."""
    own = subject.description.resources.packages.own
    is_there = os.path.isdir if path.endswith("/") else os.path.isfile
    return package_name(own) if own and is_there(own / path.lstrip("/")) else None


def _may_be_on_path(model: str, guess: str | None, subject: Subject) -> bool:
    path = subject.description.source.path
    if path and any(folder.name == model for folder in path.parents):
        return True
    return not guess and bool(written_in(subject, LAUNCH_FILES, RESOURCE_PATH_PATTERN))
