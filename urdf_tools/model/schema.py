"""What URDF defines: which elements and attributes go where, and which hold numbers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field

from urdf_tools.frozen import frozen

TEXT = 0
JOINT_TYPES = ("revolute", "continuous", "prismatic", "fixed", "floating", "planar")
TENSOR_ENTRIES = ("ixx", "ixy", "ixz", "iyy", "iyz", "izz")

# (element, attribute or None) -> the URDF version that brought it
INTRODUCED: Mapping[tuple[str, str | None], tuple[int, int]] = {
    ("capsule", None): (1, 1),
    ("origin", "quat_xyzw"): (1, 1),
    ("limit", "acceleration"): (1, 2),
    ("limit", "deceleration"): (1, 2),
    ("limit", "jerk"): (1, 2),
}
NEWEST_VERSION = {"humble": (1, 0), "jazzy": (1, 0), "kilted": (1, 0), "lyrical": (1, 2)}


@frozen()
class Spec:
    """`attributes` gives how many numbers each holds, or TEXT.

    `extensions` are children and attributes that real tools read and urdfdom ignores.
    """

    attributes: Mapping[str, int] = field(default_factory=dict)
    children: Mapping[str, Spec] = field(default_factory=dict)
    extensions: frozenset[str] = frozenset()
    repeats: bool = False


def _scalars(*names: str) -> dict[str, int]:
    return dict.fromkeys(names, 1)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NAME = {"name": TEXT}
_ORIGIN = Spec({"xyz": 3, "rpy": 3, "quat_xyzw": 4})
_MATERIAL_PARTS = {"color": Spec({"rgba": 4}), "texture": Spec({"filename": TEXT})}
_MATERIAL_EXTENSIONS = _words("specular")

SHAPES = {
    "box": Spec({"size": 3}),
    "cylinder": Spec(_scalars("radius", "length")),
    "sphere": Spec(_scalars("radius")),
    "capsule": Spec(_scalars("radius", "length")),
    "mesh": Spec({"filename": TEXT, "scale": 3}),
}
_PLACED_SHAPE = {"origin": _ORIGIN, "geometry": Spec(children=SHAPES)}

_LINK = Spec(
    {"name": TEXT, "type": TEXT},
    {
        "inertial": Spec(
            children={
                "origin": _ORIGIN,
                "mass": Spec(_scalars("value")),
                "inertia": Spec(_scalars(*TENSOR_ENTRIES), extensions=_words("iyx izx izy")),
            }
        ),
        "visual": Spec(
            _NAME,
            {**_PLACED_SHAPE, "material": Spec(_NAME, _MATERIAL_PARTS, _MATERIAL_EXTENSIONS)},
            _words("group"),
            repeats=True,
        ),
        "collision": Spec(
            _NAME,
            _PLACED_SHAPE,
            _words("material group concave contact_coefficients surface verbose"),
            repeats=True,
        ),
    },
    _words(
        "contact contact_coefficients self_collision_checking collision_checking self_filter"
        " gravity concave sensor audio_source"
    ),
    repeats=True,
)

_JOINT = Spec(
    {"name": TEXT, "type": TEXT},
    {
        "origin": _ORIGIN,
        "parent": Spec({"link": TEXT}),
        "child": Spec({"link": TEXT}),
        "axis": Spec({"xyz": 3}),
        "limit": Spec(
            _scalars("lower", "upper", "effort", "velocity", "acceleration", "deceleration", "jerk")
        ),
        "dynamics": Spec(_scalars("damping", "friction")),
        "calibration": Spec(_scalars("rising", "falling"), extensions=_words("reference_position")),
        "mimic": Spec({"joint": TEXT, **_scalars("multiplier", "offset")}),
        "safety_controller": Spec(
            _scalars("soft_lower_limit", "soft_upper_limit", "k_position", "k_velocity")
        ),
    },
    _words("dont_collapse joint_properties"),
    repeats=True,
)

ROBOT = Spec(
    {"name": TEXT, "version": TEXT},
    {
        "link": _LINK,
        "joint": _JOINT,
        "material": Spec(_NAME, _MATERIAL_PARTS, _MATERIAL_EXTENSIONS, repeats=True),
        "gazebo": Spec(repeats=True),
        "ros2_control": Spec(repeats=True),
        "transmission": Spec(repeats=True),
    },
    _words("mujoco frame sensor contact loop_joint force_element cable webots deformable xmlns"),
)
# Children of <robot> whose content other parsers define.
OPAQUE = frozenset({"gazebo", "ros2_control", "transmission"})
