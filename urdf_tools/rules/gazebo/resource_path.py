from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, written_in
from urdf_tools.analysis.sensing.sensors import simulator
from urdf_tools.analysis.shapes.mesh_files import MeshFile, meshes_that_are
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.resources import State
from urdf_tools.rules import examples as ex
from urdf_tools.rules.gazebo import _sensor_examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.usage import RESOURCE_PATH_PATTERN, Program

_EXPORT = '<gazebo_ros gazebo_model_path="${prefix}/.."/>'
_REWRITE = r"""(replace|sub)\(\s*\w?["']package://"""  # a launch that makes the paths absolute
# Launch files, environment hooks, containers, and instructions to set it by hand.
_SETTERS = (
    *LAUNCH_FILES, ".dsv", ".in", "sh", "shrc", ".txt", ".md", ".env", ".envrc", ".yml",
    "Dockerfile", "compose.yaml", "devcontainer.json", "Makefile", "pixi.toml",
)  # fmt: skip


def _example(*exports: str) -> Example:
    manifest = ex.tag("package", "<name>demo</name>", ex.tag("export", *exports))
    mesh = '<geometry><mesh filename="package://demo/arm.obj"/></geometry>'
    link = ex.tag('link name="base"', ex.tag("visual", mesh))
    files = {"package.xml": manifest, "arm.obj": ex.TETRAHEDRON_OBJ}
    example = ex.robot(link, demo.system("imu", "Imu"), files=files)
    return replace(example, shown=manifest) if exports else example


@rule("gazebo-resource-path", "warning", cause=None, bad=_example(), good=_example(_EXPORT))
def check(subject: Subject) -> Iterator[Fault]:
    """Nothing tells Gazebo where the package of a `package://` mesh is.

    Gazebo does not ask ROS: it searches its own resource path. The robot shows in RViz, but in
    Gazebo it is invisible or does not spawn.
    """
    usage, gazebo = subject.settings.usage, simulator(subject)
    # ROS 1 found the packages for Gazebo Classic, so there only a ROS 2 launch is evidence.
    is_run = gazebo in usage.programs if usage.launches else gazebo is Program.GAZEBO
    if not is_run or usage.sets_resource_path:
        return
    packages = subject.description.resources.packages
    by_package: dict[str, list[MeshFile]] = {}
    for file in meshes_that_are(State.FOUND, subject):
        name = file.resource.package or ""
        folder = packages.find(name) if file.resource.scheme == "package" else None
        # A package from elsewhere may bring its own hook.
        if folder and (folder == packages.own or name in subject.settings.project.packages):
            by_package.setdefault(name, []).append(file)
    if not by_package or _is_set(subject):
        return
    for name, (first, *others) in by_package.items():
        more = f" and {len(others)} more" if others else ""
        yield Fault(
            f"Gazebo will not find '{first.resource.uri}'{more}: no export, hook or launch file"
            f" puts package '{name}' on its resource path",
            f"add {_EXPORT} to the <export> of that package.xml, or in a xacro write"
            f" file://$(find {name})/ for package://{name}/",
            first.users[0],
            "filename",
        )


def _is_set(subject: Subject) -> bool:
    """An export counts only if it leads above the package, whose name is a part of the path."""
    export = r"""gazebo_(model|media)_path\s*=\s*["'][^"']*\.\."""
    return bool(
        written_in(subject, ("package.xml",), export)
        or written_in(subject, _SETTERS, RESOURCE_PATH_PATTERN)
        or written_in(subject, LAUNCH_FILES, _REWRITE)
    )
