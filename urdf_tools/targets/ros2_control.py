"""ros2_control: hardware_interface's parser, and the resource manager that loads its result."""

from __future__ import annotations

from dataclasses import replace

from urdf_tools.analysis.subject import Subject
from urdf_tools.causes import control, document, joints, masses, meshes, sdf, shapes, structure, usd
from urdf_tools.causes.registry import kinds_in
from urdf_tools.finding import Cause, Effect, Harm
from urdf_tools.targets import urdfdom
from urdf_tools.targets.target import (
    Found,
    Target,
    changes,
    drops,
    on,
    rejects,
    tolerates,
)

_THROWS = rejects("rejects the description")
_CANNOT_LOAD = rejects("cannot load this hardware")
_CANNOT_ACTIVATE = rejects("cannot activate this controller")
_IGNORES = changes("silently ignores it")
_READ_ON_HUMBLE = (
    document.BadSyntax,
    document.BeforeDeclaration,
    document.BadEncoding,
    document.Instruction,
    document.NotUrdf,
)


def _as_urdfdom(found: Found[Cause]) -> Effect | None:
    """From Jazzy on it hands the text to urdfdom. Humble reads only the XML, with TinyXML-2."""
    settings = found.subject.settings
    if not settings.since("jazzy"):
        if not isinstance(found.cause, _READ_ON_HUMBLE):
            return None
        on_jazzy = Subject(found.subject.description, replace(settings, distro="jazzy"))
        found = replace(found, subject=on_jazzy)
    effect = urdfdom.TARGET.effect(found)
    return effect if effect and effect.harm is Harm.REJECTS else None


def _from_jazzy(found: Found[Cause]) -> Effect:
    if found.subject.settings.since("jazzy"):
        return _THROWS
    return tolerates("loads it on Humble, and rejects it from Jazzy on")


def _unknown_setting(found: Found[control.UnknownSetting]) -> Effect:
    return _THROWS if _is_child_of_block(found) else _IGNORES


def _is_child_of_block(found: Found[Cause]) -> bool:
    """Only there does it refuse what it does not know."""
    holder = found.element.parent
    return found.attribute is None and holder is not None and holder.tag == "ros2_control"


def _duplicate(found: Found[control.DeclaredTwice]) -> Effect:
    if found.cause.what == "block":
        return _THROWS
    if found.cause.what == "command" and found.subject.settings.since("jazzy"):
        return drops("all command interfaces of the second block")
    return changes("uses only one of them")


def _attribute(found: Found[control.BadAttribute]) -> Effect | None:
    if found.attribute == "data_type":
        return _CANNOT_LOAD if found.cause.is_mock else None
    return rejects("does not load this block") if found.attribute == "type" else _THROWS


def _parameter(found: Found[control.BadParameter]) -> Effect:
    is_refused = found.cause.is_zero or found.cause.name == "initial_value"
    return _CANNOT_LOAD if is_refused else changes("ignores the value")


def _range(found: Found[control.BadCommandRange]) -> Effect | None:
    is_narrowed = found.subject.settings.since("jazzy") and not found.cause.is_reversed
    return tolerates("narrows it to the joint's limits") if is_narrowed else None


def _transmission(found: Found[control.TransmissionMismatch]) -> Effect | None:
    """Mock and simulated hardware load no transmissions."""
    return _THROWS if found.cause.is_loaded and found.element.owner.tag == "ros2_control" else None


_UNAFFECTED = (
    document.DefaultNamespace, document.UndeclaredPrefix, document.UnknownElements,
    document.BadExtension, structure.ReservedName, structure.SharedName, joints.FloatingJoint,
    joints.PlanarJoint, joints.UnusedAxis, joints.NegativeDynamics, joints.ZeroLimit,
    joints.BadTransmission, joints.HasMimic, joints.UnusableMimic, joints.MimicCycle,
    masses.NoMassAtAll, masses.MasslessBody, masses.NoInertial, masses.Negligible,
    masses.NegativeMass, masses.InertiaWithoutMass, masses.BadTensor, masses.MassOnRoot,
    masses.MassOnWorld, shapes.ZeroScale, shapes.BadShapeName, shapes.UndefinedMaterial,
    shapes.IncompleteMaterial, shapes.MissingTexture,
    *kinds_in(meshes, sdf, usd),
)  # fmt: skip

TARGET = Target(
    "ros2_control",
    "ros2_control",
    "read from the source of its humble, jazzy, kilted and master branches, as of August 2026",
    rank=30,
    reactions={
        **on(tuple(urdfdom.TARGET.reactions), _as_urdfdom),
        **on(control.InvalidBlock, _THROWS),
        **on(control.UnknownSetting, _unknown_setting, when=lambda f: not f.cause.is_default),
        **on(control.BadPlugin, _CANNOT_LOAD, when=lambda f: f.cause.is_loaded),
        **on(control.BadAttribute, _attribute, when=lambda f: f.cause.is_read),
        **on(control.BadParameter, _parameter, when=lambda f: f.cause.is_loaded),
        **on(control.UncontrollableJoint, _from_jazzy),
        **on(
            control.UndeclaredMimic,
            _IGNORES,
            when=lambda f: f.element.tag == "param",
            otherwise=_THROWS,
        ),
        **on(control.DeclaredTwice, _duplicate),
        **on(control.BadCommandRange, _range),
        **on(control.TransmissionMismatch, _transmission),
        **on(control.MalformedConfig, rejects("cannot start the controller manager")),
        **on(
            control.RemovedController,
            rejects("cannot load this controller"),
            when=lambda f: f.subject.settings.controllers is not None,
        ),
        **on(
            control.UnloadableController,
            rejects("cannot load this controller"),
            when=lambda f: f.cause.is_certain,
        ),
        **on(control.UnmetClaim, _CANNOT_ACTIVATE, when=lambda f: f.cause.is_certain),
    },
    unaffected=_UNAFFECTED,
)
