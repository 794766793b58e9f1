"""Gazebo, which parses with urdfdom, converts to SDF and validates that. It opens no meshes."""

from __future__ import annotations

from collections.abc import Iterable

from urdf_tools.analysis.extensions.gazebo import extensions
from urdf_tools.analysis.extensions.gazebo_bodies import unmerged_in_gazebo
from urdf_tools.analysis.inertia.tensors import Validity
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes import control, document, joints, masses, meshes, sdf, shapes, structure, usd
from urdf_tools.causes.registry import kinds_in
from urdf_tools.finding import Cause, Effect
from urdf_tools.load.robot import scalar
from urdf_tools.targets import urdfdom
from urdf_tools.targets._common import (
    REJECTS,
    part_of,
    path_of,
)
from urdf_tools.targets._sdformat import conversion
from urdf_tools.targets.target import (
    Found,
    Reactions,
    Target,
    changes,
    drops,
    on,
    rejects,
    tolerates,
    worst_effect,
)
from urdf_tools.usage import SIMULATORS, Program


def _parsed_and_converted(found: Found[Cause]) -> Effect | None:
    """Of two equally severe effects, the conversion's says more."""
    parsed = urdfdom.TARGET.effect(found)
    if parsed == REJECTS:
        return parsed
    return worst_effect(_AFTER_PARSING[type(found.cause)](found), parsed)


def _newer_feature(found: Found[document.NewerFeature]) -> Effect | None:
    if not found.cause.is_allowed:
        return urdfdom.TARGET.effect(found)
    return drops("the capsule") if found.attribute is None else None


def _body(found: Found[Cause]) -> Effect | None:
    return conversion(found.subject).effect_on(found.link.name) if found.link else None


def _tensor(found: Found[Cause]) -> Effect | None:
    effect, settings = _body(found), found.subject.settings
    is_classic = settings.usage.programs & SIMULATORS == {Program.GAZEBO_CLASSIC}
    if effect == REJECTS and is_classic and "gazebo" not in settings.targets:
        return tolerates("loads it in Gazebo Classic; the new Gazebo rejects the file")
    return effect


def _negative_limit(found: Found[Cause]) -> Effect:
    """-1 is how SDF says so."""
    is_meant = found.attribute and scalar(found.element, found.attribute) == -1
    return (tolerates if is_meant else changes)("treats it as no limit")


def _point_mass(found: Found[Cause]) -> Effect | None:
    return conversion(found.subject).effect_on_point_mass(found.link.name) if found.link else None


def _is_converted(found: Found[Cause]) -> bool:
    """What is dropped is not validated."""
    joint = found.joint
    link = joint.child if joint else found.element.owner.get("name")
    return conversion(found.subject).keeps(link)


def _moves(found: Found[Cause]) -> bool:
    joint = found.joint
    return joint is not None and joint.has_position and _is_converted(found)


def _has_mimics(found: Found[Cause]) -> bool:
    """Humble's sdformat 12 does not convert them."""
    return found.subject.settings.since("jazzy") and _moves(found)


def _fixed_leader(found: Found[Cause]) -> Effect | None:
    """disableFixedJointLumping makes a fixed joint a revolute one with no range."""
    joint = found.joint
    leader = joint.mimic.leader if joint and joint.mimic else None
    options = {
        o.tag for block, name in extensions(found.subject) if name == leader for o in block.children
    }
    is_hinge = leader in unmerged_in_gazebo(found.subject) and "preserveFixedJoint" not in options
    return None if is_hinge and "disableFixedJointLumping" in options else REJECTS


def _mimic(found: Found[Cause]) -> Effect:
    if found.subject.settings.since("jazzy"):
        return tolerates("converts it, but not every physics engine supports it")
    return tolerates("leaves it to ros2_control")


def _shared(found: Found[structure.SharedName]) -> Effect | None:
    keeps = conversion(found.subject).keeps
    clashes = (keeps(joint.name) and keeps(joint.child) for joint in found.cause.joints)
    return REJECTS if any(clashes) else None


def _reserved(found: Found[structure.ReservedName]) -> Effect | None:
    converted = conversion(found.subject)
    is_seen = (link is None or converted.keeps(link) for link in found.cause.links)
    return REJECTS if any(is_seen) else None


def _any_kept(links: Iterable[str | None], subject: Subject) -> Effect | None:
    return REJECTS if any(map(conversion(subject).keeps, links)) else None


def _massless_merge(found: Found[sdf.MasslessMerge]) -> Effect | None:
    """A body that stays without mass is dropped, and its centre with it."""
    converted = conversion(found.subject)
    is_kept = any(link.name not in converted.dropped for link in found.cause.links)
    return rejects("gets NaN for the centre of mass, and rejects the file") if is_kept else None


def _value(found: Found[sdf.BadCopiedValue]) -> Effect | None:
    """Merging a link writes its sensors' poses anew."""
    link, element = found.cause.link, found.element
    if link is None:
        return REJECTS
    converted = conversion(found.subject)
    if not converted.reads_blocks_of(link):
        return None
    if converted.is_merged(link) and path_of(element)[1:] == ["sensor", "pose"]:
        return changes("reads what it can of it")
    return _any_kept([link], found.subject)


def _shape_name(found: Found[shapes.BadShapeName]) -> Effect | None:
    links = (shape.owner.get("name") for shape in found.cause.shapes)
    return _any_kept(links, found.subject) if found.cause.form == "scoped" else None


def _size(found: Found[Cause]) -> Effect | None:
    return changes("uses a size of 1") if found.subject.settings.since("lyrical") else None


def _setting(found: Found[sdf.BadSetting]) -> Effect:
    start = found.cause.start
    return REJECTS if start is None else changes(f"reads {start}")


_NO_MESH = tolerates("spawns the robot without it")
_NO_PLUGIN = tolerates("spawns the robot without this plugin")
_UNCONVERTED = rejects("cannot convert this type of joint, and rejects the file")
_AFTER_PARSING: Reactions = {
    **on(document.UnreadableNumber, _body, when=lambda f: part_of(f.element) == "inertial"),
    **on(structure.NoName, REJECTS, when=lambda f: f.element.parent and _is_converted(f)),
    **on(joints.ZeroAxis, REJECTS, when=_moves),
    **on(
        joints.EmptyRange, changes("swaps them"), when=lambda f: f.cause.is_reversed and _moves(f)
    ),
    **on(joints.NegativeLimit, _negative_limit, when=_moves),
    **on((masses.MasslessBody, masses.NegativeMass, masses.IncompleteInertial), _body),
    **on(masses.BadTensor, _tensor, when=lambda f: f.cause.tensor.validity is not Validity.VALID),
    **on(masses.Negligible, _point_mass),
    **on(shapes.BadSize, _size),
}

_UNAFFECTED = (
    document.DefaultNamespace, document.UndeclaredPrefix, document.UnknownElements,
    document.BadExtension, joints.UnusedAxis, joints.NegativeDynamics, joints.ZeroLimit,
    joints.BadTransmission, masses.NoInertial, masses.InertiaWithoutMass,
    masses.MassOnRoot, shapes.ZeroScale, shapes.UndefinedMaterial, shapes.IncompleteMaterial,
    shapes.MissingTexture, meshes.MeshScheme, meshes.MeshFormat, meshes.MeshQuirk, meshes.OddStl,
    meshes.FlatMesh,
    *kinds_in(control, usd),
)  # fmt: skip

TARGET = Target(
    "gazebo",
    "Gazebo",
    "measured on sdformat 14.8 and 16.0",
    rank=40,
    reactions={
        **urdfdom.TARGET.reactions,
        **on(tuple(_AFTER_PARSING), _parsed_and_converted),
        **on(document.NewerFeature, _newer_feature),
        **on(structure.SeveralParents, REJECTS),
        **on(
            structure.Loop,
            rejects("drops the links of the loop, and has no robot left"),
            when=lambda f: conversion(f.subject).reaches_nothing,
            otherwise=urdfdom.TARGET.effect,
        ),
        **on(structure.ReservedName, _reserved),
        **on(structure.SharedName, _shared),
        **on((joints.FloatingJoint, joints.PlanarJoint), _UNCONVERTED, when=_is_converted),
        **on(joints.HasMimic, _mimic),
        **on(joints.UnusableMimic, _fixed_leader, when=_has_mimics),
        **on(joints.MimicCycle, REJECTS, when=lambda f: f.cause.length == 1 and _has_mimics(f)),
        **on(
            masses.NoMassAtAll, rejects("drops every link without mass, and so has no robot left")
        ),
        **on(masses.MassOnWorld, lambda f: conversion(f.subject).loss_of_world),
        **on(shapes.BadShapeName, _shape_name),
        **on(meshes.MeshNotFound, _NO_MESH, when=lambda f: not f.cause.is_relocated),
        **on(meshes.UnreadableMesh, _NO_MESH),
        **on(sdf.UnreadSetting, changes("ignores it"), when=lambda f: not f.cause.is_empty),
        **on(sdf.UnusableSensor, changes("never runs it")),
        **on(sdf.BadSetting, _setting),
        **on(sdf.BadCopiedValue, _value),
        **on(sdf.MasslessMerge, _massless_merge),
        **on(sdf.InvalidElement, REJECTS),
        **on(
            sdf.UnloadablePlugin,
            REJECTS,
            when=lambda f: f.cause.breaks_schema,
            otherwise=_NO_PLUGIN,
        ),
    },
    unaffected=_UNAFFECTED,
)
