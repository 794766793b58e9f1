from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from urdf_tools.analysis.extensions.launch_files import uninstalled_folders
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.launch import _examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.usage import Usage
from urdf_tools.wording import names

_INSTALL = "install(DIRECTORY {} DESTINATION share/demo)"


def _example(folders: str) -> Example:
    files = {
        "package.xml": "<package><name>demo</name></package>",
        "CMakeLists.txt": f"{_INSTALL.format(folders)}\nament_package()",
        "config/ekf.yaml": "{}",
        "launch/README.md": "",
    }
    settings = {"usage": Usage(named_files=((Path("config/ekf.yaml"), demo.AT),))}
    return replace(ex.link(files=files, settings=settings), shown=_INSTALL.format(folders))


@rule(
    "robot-not-installed",
    "warning",
    cause=None,
    bad=_example("launch"),
    good=_example("launch config"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A package does not install a folder from which a launch takes the model or a config.

    A launch reads the installed share folder, so the file is in the checkout and missing once it
    is built. A build file that computes what it installs is not checked. The reverse is
    reported too: `install(DIRECTORY)` of a folder that does not exist stops the build.
    """
    yield from _absent(subject)
    for path, omitted in uninstalled_folders(subject):
        yield Fault(
            f"{Path(omitted.source.name).name} does not install the folder '{path.parts[0]}', so"
            f" once the package is built, a launch cannot find {path.as_posix()}",
            f"add {omitted.advice}",
            omitted.source.locate(omitted.offset),
        )


def _absent(subject: Subject) -> Iterator[Fault]:
    packages = subject.description.resources.packages
    if packages.own is None:
        return
    from urdf_tools.load.install_rules import absent_folders

    for folders, at in absent_folders(packages.own):
        if folders := [f for f in folders if packages.own / f not in packages.empty_submodules]:
            yield Fault(
                f"CMakeLists.txt installs {names(folders)}, which the package does not have, so"
                " `colcon build` fails",
                "commit a file there, as git keeps no empty folder; or if nothing needs it, remove"
                " it from install(DIRECTORY ...)",
                at,
            )
