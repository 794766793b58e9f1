"""PyBullet's loadURDF. It reads numbers with atof, and checks almost nothing."""

from __future__ import annotations

from collections.abc import Iterable

from urdf_tools.analysis.subject import Subject
from urdf_tools.causes import control, document, joints, masses, meshes, sdf, shapes, structure, usd
from urdf_tools.causes.registry import kinds_in
from urdf_tools.finding import Cause, Effect
from urdf_tools.load.meshes.syntax import Quirk
from urdf_tools.load.packages import absolute
from urdf_tools.load.resources import Resource
from urdf_tools.model.robot import Link
from urdf_tools.targets._common import (
    CRASHES,
    NEWER_ATTRIBUTES,
    NO_LIMITS,
    NO_MESH,
    NO_MIMIC,
    NO_ROTATION,
    ONE_SHAPE,
    REJECTS,
    TINYXML_PARSER,
    WRONG_SHAPE,
    has_collision_mesh,
    holds_no_triangles,
    is_only_rotation,
    joint_type,
    lacks_name,
    refuses_extension,
)
from urdf_tools.targets._numbers import atof, reads
from urdf_tools.targets.target import (
    Found,
    Target,
    changes,
    drops,
    on,
    rejects,
    tolerates,
)

_UNREAD_ELEMENTS = ("calibration", "safety_controller", "mimic")
_FORMATS = ("stl", "ascii-stl", "obj", "dae", "vtk")
_NAN = "keeps the zero axis, and its poses become NaN"


def _number(found: Found[document.UnreadableNumber]) -> Effect | None:
    element, text, size = found.element, found.cause.text, found.cause.size
    kind = joint_type(element)
    if element.tag in _UNREAD_ELEMENTS or found.attribute in NEWER_ATTRIBUTES:
        return None
    if element.tag in ("axis", "limit", "dynamics") and kind in ("fixed", "floating"):
        return None
    if found.attribute in ("lower", "upper") and kind == "continuous":
        return None
    values = [atof(piece) for piece in text.split(" ") if piece] if size > 1 else [atof(text)]
    if len(values) < size or (size == 4 and len(values) > size):
        if element.tag == "axis":
            return REJECTS
        values = [atof(text) if found.attribute == "scale" else 0.0] * size
    return reads(values[:size], found)


def _bound_missing(found: Found[joints.MissingBound]) -> Effect:
    """An absent lower limit is 0, an absent upper one -1."""
    absent = found.cause.absent
    if absent == ("lower",):
        return tolerates("uses 0 for it")
    return NO_LIMITS if "lower" in absent else changes("uses -1 for it")


def _incomplete_inertial(found: Found[masses.IncompleteInertial]) -> Effect:
    is_optional = set(found.cause.absent) <= {"ixy", "ixz", "iyz"}
    return tolerates("uses 0 for it") if is_optional else REJECTS


def _kilogram(links: Iterable[Link]) -> Effect | None:
    bare = [link for link in links if link.inertial is None and link.name != "world"]
    return changes("gives each link with no <inertial> 1 kg") if bare else None


def _no_inertial(found: Found[masses.NoInertial]) -> Effect:
    if not found.cause.are_frames:
        return changes("gives it 1 kg")
    several = len(found.cause.links) > 1
    return changes("gives each of these frames 1 kg" if several else "gives this frame 1 kg")


def _planar(found: Found[Cause]) -> Effect | None:
    joint = found.joint
    child = found.subject.robot.link_named.get(joint.child or "") if joint else None
    is_offset = child and child.inertial and any(child.inertial.origin.xyz or ())
    return changes("puts the child's centre of mass on the joint") if is_offset else None


def _is_found(resource: Resource, subject: Subject) -> bool:
    """It cuts off the scheme, and tries the rest in each folder above the URDF."""
    path = subject.description.path
    if path is None or resource.scheme not in ("package", "model", "relative"):
        return False
    rest = resource.uri.rpartition("://")[2]
    places = (absolute(folder / rest) for folder in absolute(path).parents)
    return any(map(subject.description.resources.is_at, places))


def _not_found(found: Found[meshes.MeshNotFound]) -> Effect | None:
    if all(_is_found(file.resource, found.subject) for file in found.cause.files):
        return tolerates("finds it from a folder further up")
    return NO_MESH


def _scheme(found: Found[meshes.MeshScheme]) -> Effect | None:
    if found.cause.is_remote:
        return NO_MESH
    if found.cause.scheme not in ("package", "model") or found.subject.description.path is None:
        return None
    present = (file.resource for file in found.cause.files if file.resource.path)
    if all(_is_found(resource, found.subject) for resource in present):
        return None
    return rejects("finds a package only as a folder of its name, above or beside the URDF")


def _format(found: Found[meshes.MeshFormat]) -> Effect | None:
    if found.cause.format not in _FORMATS:
        return rejects("accepts only STL, OBJ, COLLADA and VTK meshes")
    return _no_shape(found) if found.cause.format == "ascii-stl" else None


def _no_shape(found: Found[meshes.MeshCause]) -> Effect:
    return drops("these shapes" if has_collision_mesh(found) else "these visuals")


def _mesh_syntax(found: Found[meshes.MeshQuirk]) -> Effect | None:
    quirk = found.cause.quirk
    if quirk is Quirk.COMMA_IN_PLACEMENT:
        return changes("reads each number only up to its comma, and so misplaces the mesh")
    if quirk in (Quirk.BYTE_ORDER_MARK, Quirk.CONTINUED_VERTEX, Quirk.COMMA_IN_SHAPE):
        return WRONG_SHAPE
    return None if quirk in (Quirk.CONTINUED_COMMENT, Quirk.LONG_ACCESSOR) else _no_shape(found)


def _unnamed(found: Found[structure.NoName]) -> Effect | None:
    if lacks_name(found):
        return REJECTS
    return CRASHES if found.element.tag == "joint" else None


_UNAFFECTED = (
    document.DefaultNamespace, document.UndeclaredPrefix, document.UnknownElements,
    document.BadVersion, structure.ReservedName, structure.SharedName, structure.TwoRotations,
    joints.UnusedAxis, joints.NegativeDynamics, joints.MissingAttribute, joints.NegativeLimit,
    joints.ZeroLimit, joints.BoundsOnContinuous, joints.BadTransmission, joints.NoLeader,
    joints.UnusableMimic, joints.MimicCycle, masses.Negligible, masses.NegativeMass,
    masses.InertiaWithoutMass, masses.BadTensor, masses.MassOnRoot, masses.MassOnWorld,
    shapes.BadSize, shapes.ZeroScale, shapes.BadShapeName, shapes.DuplicateMaterial,
    shapes.RedefinedMaterial, shapes.UndefinedMaterial, shapes.EmptyMaterial,
    shapes.IncompleteMaterial, shapes.ColorOutOfRange, shapes.MissingTexture, meshes.FlatMesh,
    *kinds_in(control, sdf, usd),
)  # fmt: skip

TARGET = Target(
    "pybullet",
    "PyBullet",
    "measured on PyBullet 3.2.7",
    rank=60,
    reactions={
        **TINYXML_PARSER,
        **refuses_extension("pybullet"),
        **on(document.UnreadableNumber, _number),
        **on(document.NewerFeature, NO_ROTATION, when=is_only_rotation),
        **on(structure.NoName, _unnamed),
        **on((structure.NoLinks, structure.DuplicateLink, structure.UndefinedLink), REJECTS),
        **on((structure.DuplicateJoint, structure.SeveralRoots, structure.SeveralParents), CRASHES),
        **on(
            structure.Loop,
            drops("the links of the loop with no warning"),
            when=lambda f: f.cause.is_detached,
            otherwise=rejects("rejects the file, or crashes"),
        ),
        **on((joints.MissingEnd, joints.EmptyDynamics, joints.MissingLimit), REJECTS),
        **on(joints.BadJointType, REJECTS, when=lambda f: f.element.get("type") != "spherical"),
        **on(joints.ZeroAxis, tolerates(_NAN), when=lambda f: f.attribute, otherwise=changes(_NAN)),
        **on(joints.FloatingJoint, changes("holds the joint fixed")),
        **on(joints.PlanarJoint, _planar),
        **on(joints.MissingBound, _bound_missing),
        **on(joints.EmptyRange, NO_LIMITS, when=lambda f: f.cause.is_reversed),
        **on(joints.HasMimic, NO_MIMIC),
        **on(masses.MasslessBody, lambda f: _kilogram(f.cause.links)),
        **on(masses.NoMassAtAll, lambda f: _kilogram(f.subject.robot.links)),
        **on(masses.NoInertial, _no_inertial),
        **on(masses.IncompleteInertial, _incomplete_inertial),
        **on(shapes.MissingShape, REJECTS, when=lambda f: f.element.tag not in ("plane", "cdf")),
        **on(shapes.IncompleteShape, REJECTS),
        **on(shapes.SeveralShapes, ONE_SHAPE),
        **on(shapes.UnnamedMaterial, REJECTS, when=lambda f: f.element.owner is not f.element),
        **on(meshes.MeshNotFound, _not_found),
        **on(meshes.MeshScheme, _scheme),
        **on(meshes.MeshFormat, _format),
        **on(meshes.UnreadableMesh, _no_shape, when=holds_no_triangles),
        **on(meshes.MeshQuirk, _mesh_syntax),
        **on(meshes.OddStl, _no_shape, when=lambda f: f.cause.form == "padded"),
    },
    unaffected=_UNAFFECTED,
)
