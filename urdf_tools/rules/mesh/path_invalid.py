from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.shapes.mesh_files import MeshFile, meshes_that_are
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.meshes import MeshNotFound
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.load.resources import State
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule
from urdf_tools.wording import and_more, count

_FILES = {"meshes/arm.obj": ex.TETRAHEDRON_OBJ}


@rule(
    "mesh-path-invalid",
    "error",
    cause=MeshNotFound,
    bad=ex.mesh("meshes\\arm.obj", files=_FILES),
    good=ex.mesh("meshes/arm.obj", files=_FILES),
)
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """A mesh's file name is not a path that anything can open.

    It is empty, has backslashes, stray spaces or an unexpanded `$(find ...)`, or its scheme is
    mistyped. Web addresses are valid, but are never fetched.
    """
    by_cause: dict[str, list[MeshFile]] = {}
    for file in meshes_that_are(State.MALFORMED, subject):
        by_cause.setdefault(_cause(file.resource.uri), []).append(file)
    for cause, files in by_cause.items():
        more = and_more(len(files) - 1)
        yield Fault(
            f"mesh path '{files[0].resource.uri}' {cause}{more}",
            "write package://PACKAGE/folder/file",
            files[0].users[0],
            "filename",
            cause=MeshNotFound(tuple(files)),
            caused_by=(subject.robot.element, "content") if "xacro" in cause else None,
        )
    if remote := meshes_that_are(State.REMOTE, subject):
        yield NotChecked(f"{count(len(remote), 'mesh', 'meshes')} on the web", "nothing is fetched")
    if relative := meshes_that_are(State.NO_FOLDER, subject):
        what = f"{count(len(relative), 'mesh', 'meshes')} with a relative path"
        yield NotChecked(what, "this text has no folder for them to start from")


def _cause(uri: str) -> str:
    if not uri.strip():
        return "is empty"
    if "$" in uri:
        return "holds unexpanded xacro"
    if "\\" in uri:
        return "has backslashes"
    return "has a space at one end" if uri != uri.strip() else "is not a URI as ROS reads it"
