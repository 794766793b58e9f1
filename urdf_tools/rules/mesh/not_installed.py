from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from urdf_tools.analysis.shapes.mesh_files import MeshFile, meshes_that_are
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.resources import State
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, rule
from urdf_tools.source import Step

_URI = "package://demo/meshes/arm.obj"
_CMAKE = """project(demo)
find_package(ament_cmake REQUIRED)
install(DIRECTORY {} DESTINATION share/${{PROJECT_NAME}})
ament_package()
"""


def _example(folders: str) -> Example:
    files = {
        "package.xml": "<package><name>demo</name></package>",
        "CMakeLists.txt": _CMAKE.format(folders),
        "meshes/arm.obj": ex.TETRAHEDRON_OBJ,
        "urdf/README.md": "",
    }
    return replace(ex.mesh(_URI, files=files), shown=_CMAKE.format(folders).splitlines()[2])


@rule(
    "mesh-not-installed", "warning", cause=None, bad=_example("urdf"), good=_example("urdf meshes")
)
def check(subject: Subject) -> Iterator[Fault]:
    """A package's CMakeLists.txt or setup.py does not install the folder that holds its meshes.

    `package://` means the installed share folder, so the meshes are found in the checkout and
    missing once it is built. A build file that computes what it installs is not checked.
    """
    yield from _left_behind(subject)
    by_folder: dict[tuple[Path, str], list[MeshFile]] = {}
    for file in meshes_that_are(State.FOUND, subject):
        resource = file.resource
        root = subject.description.resources.packages.find(resource.package or "")
        if root and resource.path and resource.path.parent.is_relative_to(root):
            for folder in resource.path.parent.relative_to(root).parts[:1]:
                by_folder.setdefault((root, folder), []).append(file)
    for (root, folder), files in by_folder.items():
        from urdf_tools.load.install_rules import omission

        if omitted := omission(root, folder):
            resource, (user, *_) = files[0]
            use, link = user.locate("filename"), user.owner.get("name")
            step = Step("mesh", resource.uri, use.file, use.line or 1, use.column or 1)
            yield Fault(
                f"{Path(omitted.source.name).name} of package '{resource.package}' does not install"
                f" the folder '{folder}', so once it is built, '{resource.uri}' of link '{link}' is"
                " missing" + (f", with {len(files) - 1} more" if files[1:] else ""),
                f"add {omitted.advice}",
                omitted.source.locate(omitted.offset, (step,)),
                link=link,
            )


def _left_behind(subject: Subject) -> Iterator[Fault]:
    """Meshes that are elsewhere in the package, where no glob of its setup.py looks."""
    root = subject.description.resources.packages.own
    for resource, _ in meshes_that_are(State.RELOCATED, subject):
        path, wanted = resource.path, resource.wanted
        if root and path and wanted and path.is_relative_to(root) and wanted.is_relative_to(root):
            from urdf_tools.load.install_rules import untaken

            here, there = (file.parent.relative_to(root) for file in (path, wanted))
            if at := untaken(root, here.parts[0]):
                yield Fault(
                    f"setup.py installs nothing from '{here.as_posix()}', where the meshes are, so"
                    f" once the package is built, '{there.as_posix()}/{path.name}' is missing",
                    f"move the meshes to '{there.as_posix()}', and have data_files install that",
                    at,
                )
                return
