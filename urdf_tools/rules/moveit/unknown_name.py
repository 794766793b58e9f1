from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from urdf_tools.analysis.extensions.moveit import moveit_setup
from urdf_tools.analysis.extensions.srdf import (
    group_joints,
    is_chain,
    planned_joints,
)
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_suggestions import NameSuggester
from urdf_tools.finding import Fault
from urdf_tools.rules.moveit import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import names

if TYPE_CHECKING:
    from urdf_tools.load.yaml import Node


@rule(
    "moveit-unknown-name",
    "warning",
    cause=None,
    bad=demo.beside("kinematics.yaml", "arm:\n  kinematics_solver: pick_ik/PickIkPlugin"),
    good=demo.solver("pick_ik/PickIkPlugin"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """MoveIt's files name a joint that the robot lacks, or a group that the SRDF lacks.

    MoveIt silently ignores the entry. That is a warning where a joint or group that needs such an
    entry has none. Otherwise it is advice, as it may be for another variant.
    """
    setup, planned = moveit_setup(subject), planned_joints(subject)
    if not setup.is_used or not planned:
        return
    joints, groups = subject.robot.joint_named, group_joints(subject)
    for table in (*setup.limits, setup.initial_positions):
        unset = NameSuggester(name for name in planned if name not in table)
        unknown = [v.key for name, v in table.items() if name not in joints and v.key]
        yield from _faults("joint", unknown, unset, "limits")
    listed = [node for controller in setup.controllers for node in controller.joints]
    unset = NameSuggester(planned.keys() - {node.text for node in listed})
    yield from _faults("joint", [n for n in listed if n.text not in joints], unset, "executed")
    unknown = [v.key for name, v in setup.solvers.items() if name not in groups and v.key]
    # The usual solvers take only a chain.
    unset = NameSuggester(
        g for g in groups if g not in setup.solvers and is_chain(groups[g], subject)
    )
    for fault in _faults("group", unknown, unset, "solver"):
        if groups.keys().isdisjoint(setup.solvers):
            fault.severity, fault.key = None, "no solver"
            fault.help = f"name a group of the SRDF, which has {names(groups)}"
        yield fault


def _faults(kind: str, unknown: list[Node], unset: NameSuggester, role: str) -> Iterator[Fault]:
    from urdf_tools.load.parameters.controllers import is_placeholder

    nodes = [node for node in unknown if not is_placeholder(node.text)]
    for node in sorted(nodes, key=lambda node: not unset.guess(node.text))[:1]:
        others, guess = [n.text for n in nodes if n is not node], unset.guess(node.text)
        yield Fault(
            f"MoveIt is given the {kind} '{node.text}', which the"
            f" {'robot' if kind == 'joint' else 'SRDF'} lacks"
            + (f", and also {names(others)}" if others else ""),
            unset.advice(node.text, "remove it, unless another variant has it"),
            node.location,
            joint=node.text if kind == "joint" else None,
            severity=None if guess else "info",
            key=(role, guess) if guess else None,
            caused_by=(kind, node.text),
        )
