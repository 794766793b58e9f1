"""Pinocchio, which parses with urdfdom and then opens every mesh."""

from __future__ import annotations

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Effect, Fault
from urdf_tools.targets import urdfdom
from urdf_tools.targets._common import (
    MESH_NOT_FOUND_RULES,
    NO_MESH,
    NO_MIMIC,
    REJECTS,
    element_of,
    joint_of,
    joint_type,
)
from urdf_tools.targets.target import Target, changes, each, gravest, rejects, tolerates, when

_NAN = tolerates("loads it, but its dynamics give NaN")


def _negative(fault: Fault, subject: Subject) -> Effect | None:
    is_read = fault.attribute in ("effort", "velocity") and joint_type(element_of(fault)) != "fixed"
    return REJECTS if is_read else urdfdom.TARGET.effect("limit-negative", fault, subject)


def _planar(fault: Fault, subject: Subject) -> Effect | None:
    joint = joint_of(fault, subject)
    if joint and joint.axis and joint.axis[:2] == (0, 0):
        return None
    return changes("ignores the axis, and moves it in the xy plane")


def _scheme(fault: Fault, _subject: Subject) -> Effect | None:
    scheme = fault.facts["scheme"]
    if scheme == "relative":
        return rejects("finds relative paths only if package_dirs names their folder")
    return None if scheme in ("package", "model", "file", "absolute") else NO_MESH


def _too_new(fault: Fault, subject: Subject) -> Effect | None:
    """It has no use for acceleration and jerk limits."""
    if element_of(fault).tag == "limit":
        return None
    return urdfdom.TARGET.effect("robot-version-too-low", fault, subject)


TARGET = Target(
    "pinocchio",
    "Pinocchio",
    "measured on Pinocchio 4.1",
    {
        **urdfdom.TARGET.reactions,
        **each(MESH_NOT_FOUND_RULES, NO_MESH),
        "robot-version-too-low": _too_new,
        "tree-multiple-parents": REJECTS,
        "joint-axis-zero": lambda fault, subject: gravest(
            _NAN, urdfdom.TARGET.effect("joint-axis-zero", fault, subject)
        ),
        "joint-planar": _planar,
        "limit-negative": _negative,
        "mimic-ignored": NO_MIMIC,
        "mass-missing": _NAN,
        "mesh-path-scheme": _scheme,
        "mesh-format-unportable": when(lambda fault, _: fault.facts["format"] == "vtk", NO_MESH),
    },
)
