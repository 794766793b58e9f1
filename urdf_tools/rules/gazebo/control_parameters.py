from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from urdf_tools.analysis.extensions.gazebo import is_left_to_launch, parameter_files, plugins
from urdf_tools.analysis.extensions.launch_runs import runs, spawners
from urdf_tools.analysis.extensions.project_files import written_in
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_suggestions import NameSuggester
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.load.resources import State
from urdf_tools.rules.gazebo import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.usage import Program

_OWN_SETTINGS = ("-p", "--param-file", "-t", "--controller-type")
_CONTAINERS = ("Dockerfile", "compose.yaml", "compose.yml", "devcontainer.json")


@rule(
    "gazebo-control-parameters",
    "warning",
    cause=None,
    bad=demo.simulated(demo.control_plugin()),
    good=demo.simulated(demo.control_plugin(demo.PARAMETERS)),
)
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """Gazebo's control plugin has no controllers file, or one that its package lacks.

    Without the file gz_ros2_control does not start the controller manager. Gazebo Classic's plugin
    does, so it is reported only if a launch spawns a controller that then has no type, or the tag
    lies beside the plugin. A path in someone's home folder is reported if it is not there, leads to
    a file of the project's own packages, and no launch replaces it.
    """
    for plugin in plugins(subject):
        given = plugin.element.findall("parameters")
        is_beside = plugin.element.owner.find("parameters") is not None
        is_needed = plugin.is_gz_control or (
            plugin.is_classic_control and (is_beside or _spawns_untyped(subject))
        )
        if is_needed and not (given and (given[0].text or is_left_to_launch(subject, given[0]))):
            yield Fault(
                f"{plugin.label} has {'an empty' if given else 'no'} <parameters>",
                "move the <parameters> from beside the <plugin> into it"
                if is_beside
                else "write <parameters>$(find PACKAGE)/config/controllers.yaml</parameters>",
                given[0] if given else plugin.element,
            )
    resources = subject.description.resources
    for element in parameter_files(subject):
        file = resources.resolve(element.text.strip())
        if file.state in (State.FOUND, State.RELOCATED):
            continue
        roots = resources.packages.found().values()
        if (
            file.wanted
            and file.scheme != "relative"
            and any(map(file.wanted.is_relative_to, roots))
        ):
            siblings = resources.listing(file.wanted.parent)
            yield Fault(
                f"the <parameters> file {file.wanted.name} is not in {file.wanted.parent}",
                NameSuggester(siblings).advice(
                    file.wanted.name, "fix the path, or install the file"
                ),
                element,
            )
        elif own := _own_copy(file.uri, subject):
            yield Fault(
                f"the <parameters> file {own.name} is in one user's home folder, so on other"
                " machines the controller manager does not start",
                f"write {own.as_posix()}, and load the robot through xacro",
                element,
            )
        elif subject.settings.controllers is None:
            why = "it was not found here; pass it with --controllers"
            yield NotChecked(f"the controllers file {Path(file.uri).name}", why)


def _spawns_untyped(subject: Subject) -> bool:
    simulated = (run for run in runs(subject) if run.of(Program.GAZEBO_CLASSIC))
    return any(
        not node.files and not any(w is None or w.startswith(_OWN_SETTINGS) for w in node.arguments)
        for run in simulated
        for node in spawners(run)
    )


def _own_copy(uri: str, subject: Subject) -> Path | None:
    """The project's file that a path in a home folder stands for, unless a container has it."""
    home = re.match(r"/(home|Users)/[^/]+", uri)
    if not home or written_in(subject, _CONTAINERS, re.escape(home[0])):
        return None
    if written_in(subject, (".py",), rf"<parameters>|{re.escape(uri)}"):
        return None  # a launch replaces the path
    meant = subject.description.resources.packages.meant_by(Path(uri))
    return Path(f"$(find {meant[0]})", meant[1]) if meant else None
