"""Pinocchio: the model, and its collision and visual geometry."""

from __future__ import annotations

import math
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pinocchio


def version() -> str:
    return str(pinocchio.__version__)


def load(path: str, packages: dict[str, str]) -> Any:
    # It looks for a package as a folder of that name.
    folder = tempfile.mkdtemp(dir=".")
    for name, root in packages.items():
        Path(folder, name).symlink_to(root, target_is_directory=True)
    model = pinocchio.buildModelFromUrdf(path)
    kinds = pinocchio.GeometryType.COLLISION, pinocchio.GeometryType.VISUAL
    folders = [str(Path(folder).resolve())]
    return model, *(
        pinocchio.buildGeomFromUrdf(model, path, k, package_dirs=folders) for k in kinds
    )


def describe(loaded: Any) -> dict[str, Any]:
    model, collisions, visuals = loaded
    frames = [frame for frame in model.frames if frame.type == pinocchio.FrameType.BODY]
    carried: dict[int, str] = {}
    for frame in frames:
        carried.setdefault(frame.parentJoint, frame.name)
    links, joints = {}, {}
    if len(carried) < model.njoints or len({frame.name for frame in frames}) < len(frames):
        return {"links": {f.name: {} for f in frames}, "notes": ["a link was loaded twice"]}
    for index in range(1, model.njoints):
        inertia, place = model.inertias[index], model.jointPlacements[index]
        rotation = pinocchio.Quaternion(place.rotation).coeffs().tolist()
        links[carried[index]] = {
            "mass": inertia.mass,
            "moments": np.linalg.eigvalsh(inertia.inertia).tolist(),
            "collisions": [_size(s) for s in collisions.geometryObjects if s.parentJoint == index],
            "visuals": sum(shape.parentJoint == index for shape in visuals.geometryObjects),
            "place": [carried[model.parents[index]], place.translation.tolist(), rotation],
        }
        joints[model.names[index]] = _joint(model, model.joints[index])
    links[carried[0]] = {
        "collisions": [_size(s) for s in collisions.geometryObjects if s.parentJoint == 0],
        "visuals": sum(shape.parentJoint == 0 for shape in visuals.geometryObjects),
    }
    return {"links": links, "joints": joints, "merged": [frame.name for frame in frames]}


def _size(shape: Any) -> list[float]:
    solid = shape.geometry
    if hasattr(solid, "halfSide"):
        return [2 * float(half) for half in solid.halfSide]
    length = [2 * solid.halfLength] if hasattr(solid, "halfLength") else []
    return [solid.radius, *length] if hasattr(solid, "radius") else []


def _joint(model: Any, joint: Any) -> dict[str, Any]:
    if joint.nv != 1:
        return {}
    is_bounded = joint.nq == 1
    return {
        "lower": float(model.lowerPositionLimit[joint.idx_q]) if is_bounded else -math.inf,
        "upper": float(model.upperPositionLimit[joint.idx_q]) if is_bounded else math.inf,
        "effort": float(model.effortLimit[joint.idx_v]),
        "velocity": float(model.velocityLimit[joint.idx_v]),
        "mimic": False,
    }
