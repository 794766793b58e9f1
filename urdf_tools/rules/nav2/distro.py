from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from urdf_tools.analysis.extensions.project_files import written_in
from urdf_tools.analysis.extensions.yaml_fixes import rewritten
from urdf_tools.analysis.navigation.parameters import Nav2Node, nav2_nodes
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.finding import Fault, Severity
from urdf_tools.model.edits import unsafe
from urdf_tools.rules.nav2 import _examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.settings import DISTROS
from urdf_tools.wording import series

if TYPE_CHECKING:
    from urdf_tools.load.yaml import Node

_MODELS = {"differential": "DifferentialMotionModel", "omnidirectional": "OmniMotionModel"}
# Humble has a slash in these plugins' names, and later distros have two colons.
_RESPELT = re.compile(r"(nav2_(?:behaviors|(?:navfn|smac|theta_star)_planner))(?:/|::)(\w+)")
_README, _LATER = ("README.md",), "(?i)jazzy|kilted"
_OF_GALACTIC = b"nav2_recoveries/"  # Humble renamed this package
_BUILT_IN = "nav2_compute_path_to_pose_action_bt_node"  # any copy of the stock list has it


def _example(plugin: str) -> Example:
    return demo.configured(demo.node("planner_server", "GridBased:", f"  plugin: {plugin}"))


@rule(
    "nav2-distro",
    "warning",
    cause=None,
    bad=_example("nav2_navfn_planner/NavfnPlanner"),
    good=_example("nav2_navfn_planner::NavfnPlanner"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """Nav2's parameters name a plugin as another distro does.

    That server fails to configure, and the bringup stops. If nothing says which distro the project
    is for, or the README of a project for Humble names a later one too, this is advice. A file that
    is named after another distro is not checked.
    """
    settings, distro = subject.settings, subject.settings.distro.title()
    others = {*DISTROS, "foxy", "galactic", "iron"} - {settings.distro}
    nodes = [node for node in nav2_nodes(subject) if not has_word(Path(node.at.file).name, others)]
    severity: Severity | None = "info" if settings.is_distro_assumed else None
    if nodes and not settings.since("jazzy") and written_in(subject, _README, _LATER):
        severity = "info"
    by_file: dict[str, dict[Node, str]] = {}
    for node in nodes:
        for value, name in _respelt(node, "::" if settings.since("jazzy") else "/"):
            by_file.setdefault(node.at.file, {})[value] = name
        if model := _MODELS.get(node.text("robot_model_type")):
            source = node.parameters["robot_model_type"].source
            is_older = settings.is_distro_assumed and _OF_GALACTIC in source.data
            yield Fault(
                f"since Humble, AMCL has no robot_model_type '{node.text('robot_model_type')}'",
                f"on Foxy or Galactic, keep it; on {distro}, write nav2_amcl::{model}, and compare"
                " the rest of the file with that distro's nav2_params.yaml",
                node.place("robot_model_type"),
                severity="info" if is_older or settings.may_be_before_humble else None,
            )
        libraries = node.parameters.get("plugin_lib_names")
        if settings.since("jazzy") and libraries and _BUILT_IN in (n.text for n in libraries.items):
            yield Fault(
                f"on {distro}, {node.name} loads Nav2's own libraries by itself, and stops when"
                " plugin_lib_names registers them again",
                "list only your own, or remove plugin_lib_names",
                libraries.key_location,
                severity=severity,
            )
    for wrong in by_file.values():
        (first, name), *rest = wrong.items()
        edits = [rewritten(value, "plugin", f'"{right}"') for value, right in wrong.items()]
        yield Fault(
            f"on {distro}, Nav2 has no plugin '{first.text}'",
            f"write {name}" + (f"; also {series([n for _, n in rest])}" if rest else ""),
            first.location,
            severity=severity,
            fix=unsafe(*filter(None, edits)) if all(edits) and not severity else None,
        )


def _respelt(node: Nav2Node, separator: str) -> Iterator[tuple[Node, str]]:
    for parameter, value in node.parameters.items():
        match = _RESPELT.fullmatch(value.text) if parameter.endswith(".plugin") else None
        if match and (name := separator.join(match.groups())) != value.text:
            yield value, name
