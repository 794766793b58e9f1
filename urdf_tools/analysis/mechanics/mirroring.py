"""Whether two joints are mirror images of each other at the zero pose. Imports numpy."""

from __future__ import annotations

import numpy as np

from urdf_tools.analysis.mechanics.kinematics import zero_poses
from urdf_tools.analysis.subject import Subject
from urdf_tools.geometry.rotations import unit
from urdf_tools.model.robot import ZERO, Joint

_ALIGNED = 0.99  # the cosine of 8 degrees
_LEAST_METRES = 1e-4  # nearer than this, two joints show no mirror plane


def mirror_sense(left: Joint, right: Joint, subject: Subject) -> int:
    """1 where equal positions are mirror images, -1 where opposite ones are, 0 if unknown."""
    frames = [zero_poses(subject).get(str(joint.child)) for joint in (left, right)]
    if frames[0] is None or frames[1] is None or not (left.axis and right.axis):
        return 0
    with np.errstate(all="ignore"):
        apart = frames[0][:3, 3] - frames[1][:3, 3]
        # Twins stand straight across the robot; any other line is not a mirror's normal.
        if not _LEAST_METRES < _ALIGNED * np.linalg.norm(apart) < np.abs(apart).max():
            return 0
        vectors = apart, frames[0][:3, :3] @ left.axis, frames[1][:3, :3] @ right.axis
        normal, axis, twin = np.array([unit(vector.tolist()) or ZERO for vector in vectors])
        # A mirror reverses the direction of a rotation.
        image = (axis - 2 * (axis @ normal) * normal) * (1 if left.type == "prismatic" else -1)
        alignment = float(image @ twin)
        # One finger's frame, turned half round: they slide past each other, as no mirror shows.
        is_turned = left.axis == right.axis and float(axis @ twin) < -_ALIGNED
    if left.type == "prismatic" and is_turned and alignment < 0:
        return 0
    return 1 if alignment > _ALIGNED else -1 if alignment < -_ALIGNED else 0
