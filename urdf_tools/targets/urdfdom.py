"""urdfdom, the parser behind robot_state_publisher, RViz, MoveIt and most of ROS."""

from __future__ import annotations

from urdf_tools.analysis.shapes.spare_materials import is_in_spare_material
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes import control, document, joints, masses, meshes, sdf, shapes, structure, usd
from urdf_tools.causes.registry import kinds_in
from urdf_tools.finding import Cause, Effect
from urdf_tools.model.schema import INTRODUCED, NEWEST_VERSION
from urdf_tools.targets._common import (
    FORGIVES,
    NO_ROTATION,
    ONE_SHAPE,
    REJECTS,
    TINYXML_PARSER,
    joint_type,
    lacks_name,
    path_of,
    tinyxml_syntax,
)
from urdf_tools.targets.target import (
    Found,
    Target,
    changes,
    drops,
    on,
    rejects,
    tolerates,
)

# Humble's urdfdom parses with the first TinyXML.
_FORGIVEN_ON_HUMBLE = frozenset({"unquoted", "late-declaration", "trailing-text"})
_UNTIL_JAZZY = tolerates("loads it on Humble, and rejects it from Jazzy on")
_BLACK = changes("shows it black")


def _version(subject: Subject) -> tuple[int, int]:
    """The version whose features it reads."""
    return min(subject.robot.version or (1, 0), NEWEST_VERSION[subject.settings.distro])


def _is_1_2(found: Found[Cause]) -> bool:
    """URDF 1.2 checks signs, order and sizes."""
    return _version(found.subject) >= (1, 2)


def _gives_up(found: Found[Cause]) -> Effect:
    """A bad joint fails the file. A bad part of a link abandons the rest of that link."""
    path = path_of(found.element)
    if path[0] == "material" or "color" in path:
        return _BLACK
    if path[0] != "link":
        return REJECTS
    if path[1] == "inertial":
        return drops("this link's inertia, visuals and collisions")
    if path[1] == "visual":
        return drops("this visual, any after it and the link's collisions")
    return drops("this collision and any after it")


def _malformed(found: Found[document.BadSyntax]) -> Effect:
    if found.cause.form in _FORGIVEN_ON_HUMBLE and not found.subject.settings.since("jazzy"):
        return FORGIVES
    return tinyxml_syntax(found)


def _before_declaration(found: Found[document.BeforeDeclaration]) -> Effect:
    form = found.cause.form
    if form == "comment" and not found.subject.settings.since("jazzy"):
        return _UNTIL_JAZZY
    return FORGIVES if form == "blank" else REJECTS


def _number(found: Found[Cause]) -> Effect | None:
    element = found.element
    if element.tag == "axis" and joint_type(element) in ("fixed", "floating"):
        return None
    if INTRODUCED.get((element.tag, found.attribute), (1, 0)) > _version(found.subject):
        return None
    if is_in_spare_material(element, found.subject):
        return tolerates("makes it black, but no link uses it")
    return _gives_up(found)


def _too_new(found: Found[Cause]) -> Effect | None:
    if found.attribute is None:
        return _gives_up(found)
    if found.attribute == "quat_xyzw":
        return NO_ROTATION
    return changes("ignores this limit") if found.subject.settings.since("lyrical") else None


def _loop(found: Found[structure.Loop]) -> Effect:
    if found.cause.is_detached:
        return drops("the links of the loop with no warning")
    return rejects("rejects the file, or follows the loop forever")


def _axis_zero(found: Found[Cause]) -> Effect:
    return tolerates("keeps the zero axis") if found.attribute else changes("uses the axis 0 0 0")


def _material_name_missing(found: Found[shapes.UnnamedMaterial]) -> Effect | None:
    if not lacks_name(found):
        return None
    if found.element.owner.tag == "link":
        return _gives_up(found)
    return REJECTS if found.cause.is_repeated else changes("cannot use this material")


def _unnamed(found: Found[structure.NoName]) -> Effect | None:
    element, robot = found.element, found.subject.robot
    if element is robot.element:
        return REJECTS if robot.name is None else None
    if element.tag == "joint":
        is_repeat = robot.joint_named[""].element is not element
        return None if "name" in element.attrib and not is_repeat else REJECTS
    return REJECTS if len(robot.links) > 1 else None


_UNAFFECTED = (
    document.DefaultNamespace, document.UndeclaredPrefix, document.UnknownElements,
    document.BadExtension, structure.ReservedName, structure.SharedName, joints.FloatingJoint,
    joints.PlanarJoint, joints.UnusedAxis, joints.NegativeDynamics, joints.ZeroLimit,
    joints.BadTransmission, joints.HasMimic, joints.UnusableMimic, joints.MimicCycle,
    masses.NoMassAtAll, masses.MasslessBody, masses.NoInertial, masses.Negligible,
    masses.NegativeMass, masses.InertiaWithoutMass, masses.BadTensor, masses.MassOnRoot,
    masses.MassOnWorld, shapes.ZeroScale, shapes.BadShapeName, shapes.UndefinedMaterial,
    shapes.IncompleteMaterial, shapes.MissingTexture,
    *kinds_in(meshes, control, sdf, usd),
)  # fmt: skip

TARGET = Target(
    "urdfdom",
    "urdfdom",
    "measured on urdfdom 3.0, 3.1, 4.0, 5.1 and 6.0",
    rank=10,
    reactions={
        **TINYXML_PARSER,
        **on(document.BadSyntax, _malformed),
        **on(document.BeforeDeclaration, _before_declaration),
        **on(
            document.Instruction,
            REJECTS,
            when=lambda f: f.subject.settings.since("jazzy"),
            otherwise=_UNTIL_JAZZY,
        ),
        **on(document.UnreadableNumber, _number),
        **on(document.BadVersion, REJECTS, when=lambda f: not f.cause.is_supported),
        **on(document.NewerFeature, _too_new, when=lambda f: not f.cause.is_allowed),
        **on(structure.NoName, _unnamed),
        **on((structure.NoLinks, structure.UndefinedLink, structure.SeveralRoots), REJECTS),
        **on((structure.DuplicateLink, structure.DuplicateJoint), REJECTS),
        **on(structure.Loop, _loop),
        **on(structure.SeveralParents, tolerates("keeps both joints, which TF cannot")),
        **on(structure.TwoRotations, _gives_up, when=lambda f: _version(f.subject) >= (1, 1)),
        **on((joints.BadJointType, joints.MissingEnd, joints.EmptyDynamics), REJECTS),
        **on((joints.MissingAttribute, joints.MissingLimit, joints.NoLeader), REJECTS),
        **on(joints.ZeroAxis, _axis_zero),
        **on(joints.MissingBound, REJECTS, when=_is_1_2, otherwise=tolerates("uses 0 for it")),
        **on(joints.EmptyRange, REJECTS, when=lambda f: f.cause.is_reversed and _is_1_2(f)),
        **on(joints.BoundsOnContinuous, REJECTS, when=lambda f: f.cause.is_reversed and _is_1_2(f)),
        **on(joints.NegativeLimit, REJECTS, when=_is_1_2),
        **on((masses.IncompleteInertial, shapes.MissingShape, shapes.IncompleteShape), _gives_up),
        **on(shapes.BadSize, _gives_up, when=_is_1_2),
        **on(shapes.SeveralShapes, ONE_SHAPE),
        **on(shapes.UnnamedMaterial, _material_name_missing),
        **on(shapes.DuplicateMaterial, REJECTS),
        **on(
            shapes.RedefinedMaterial, changes("keeps the first"), when=lambda f: f.cause.is_visible
        ),
        **on(shapes.ColorOutOfRange, _gives_up),
        **on(shapes.EmptyMaterial, _BLACK),
    },
    unaffected=_UNAFFECTED,
)
