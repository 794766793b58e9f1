from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from urdf_tools.analysis.shapes.mesh_files import MeshFile, mesh_files, meshes_that_are
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.meshes import MeshNotFound
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.load.packages import package_name
from urdf_tools.load.resources import Resource, State
from urdf_tools.load.text import display_name
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule
from urdf_tools.wording import count, respelt

_FILES = {"meshes/arm.obj": ex.TETRAHEDRON_OBJ}
_MOST_SUGGESTIONS = 30

_NO_MESHES = (".mtl", ".png", ".jpg", ".jpeg")


@rule(
    "mesh-missing",
    "error",
    cause=MeshNotFound,
    bad=ex.mesh("meshes/arms.obj", files=_FILES),
    good=ex.mesh("meshes/arm.obj", files=_FILES),
)
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """A mesh file does not exist.

    A folder that is missing is one finding, however many meshes should be in it. Meshes in a git
    submodule that is not checked out are listed as not checked.
    """
    by_gap: dict[Path, list[MeshFile]] = {}
    for file in meshes_that_are(State.MISSING, subject):
        by_gap.setdefault(file.resource.gap or Path(), []).append(file)
    for index, (gap, files) in enumerate(by_gap.items()):
        resource, users = files[0]
        submodules = subject.description.resources.packages.empty_submodules
        if empty := next((f for f in (gap, gap.parent) if f in submodules), None):
            why = "it is an empty git submodule; run `git submodule update --init --recursive`"
            yield NotChecked(f"meshes in {display_name(empty)}", why)
            continue
        message = f"mesh '{resource.uri}' does not exist"
        if gap != resource.wanted:
            more = (
                f", with {count(len(files) - 1, 'more mesh', 'more meshes')}" if files[1:] else ""
            )
            message = (
                f"mesh '{resource.uri}' is missing{more}: there is no folder {display_name(gap)}"
            )
        yield Fault(
            message,
            _advice(resource, gap, subject) if index < _MOST_SUGGESTIONS else "fix the path",
            users[0],
            "filename",
            cause=MeshNotFound(tuple(files)),
        )


def _advice(resource: Resource, gap: Path, subject: Subject) -> str:
    resources = subject.description.resources
    root = resources.packages.find(resource.package) if resource.package else None
    home = root or resources.packages.own  # where a path on another machine often leads
    if home and resource.wanted:
        name = resource.wanted.name
        homes = [
            folder for folder in resources.folders_in(home) if name in resources.listing(folder)
        ]
        if len(homes) == 1:
            inner = (homes[0] / name).relative_to(home).as_posix()
            return f"did you mean package://{resource.package or package_name(home)}/{inner}?"
    # link_6.stl is not a typo of link_1.stl if another link has it.
    taken = {file.resource.wanted for file in mesh_files(subject).values()} | {gap}
    spare = [name for name in resources.listing(gap.parent) if gap.parent / name not in taken]
    spare = [name for name in spare if not name.lower().endswith(_NO_MESHES)]
    if guess := respelt(gap.name, spare, 0.75):
        return f"did you mean '{guess}' for '{gap.name}'?"
    if root and root.parent.name == "share":
        return f"it was looked for in {root}: does the package install that folder?"
    return f"fix the path, or put the file at {display_name(resource.wanted or gap)}"
