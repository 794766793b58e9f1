"""Drake: a discrete MultibodyPlant with a SceneGraph."""

from __future__ import annotations

from importlib import metadata
from typing import Any

import numpy as np
from pydrake.geometry import Role
from pydrake.multibody.parsing import Parser
from pydrake.multibody.plant import AddMultibodyPlantSceneGraph, MultibodyPlant
from pydrake.systems.framework import DiagramBuilder

_SIZES = ("width", "depth", "height", "radius", "length")


def version() -> str:
    Parser(MultibodyPlant(0.0))  # raises if it cannot work here
    try:
        return metadata.version("drake")
    except metadata.PackageNotFoundError:
        return ""


def load(path: str, packages: dict[str, str]) -> Any:
    builder = DiagramBuilder()
    plant, scene = AddMultibodyPlantSceneGraph(builder, 0.001)
    parser = Parser(plant)
    # It would download the packages that it knows by itself.
    for name in parser.package_map().GetPackageNames():
        parser.package_map().Remove(name)
    for name, root in packages.items():
        parser.package_map().Add(name, root)
    [model] = parser.AddModels(path)
    joints = [plant.get_joint(index) for index in plant.GetJointIndices(model)]
    plant.Finalize()
    return builder, plant, scene.model_inspector(), model, joints


def describe(loaded: Any) -> dict[str, Any]:
    _, plant, inspector, model, joints = loaded
    bodies = [plant.get_body(index) for index in plant.GetBodyIndices(model)]
    links = {body.name(): _link(body, plant, inspector) for body in bodies}
    for joint in joints:
        on_parent, on_child = joint.frame_on_parent(), joint.frame_on_child()
        place = on_parent.GetFixedPoseInBodyFrame() @ on_child.GetFixedPoseInBodyFrame().inverse()
        w, *xyz = place.rotation().ToQuaternion().wxyz().tolist()
        where = [joint.parent_body().name(), place.translation().tolist(), [*xyz, w]]
        links.get(joint.child_body().name(), {})["place"] = where
    return {"links": links, "joints": {joint.name(): _joint(joint) for joint in joints}}


def _link(body: Any, plant: Any, inspector: Any) -> dict[str, Any]:
    inertia = body.default_spatial_inertia()
    central = inertia.Shift(inertia.get_com()).CalcRotationalInertia().CopyToFullMatrix3()
    frame = plant.GetBodyFrameIdOrThrow(body.index())
    shapes = map(inspector.GetShape, inspector.GetGeometries(frame, Role.kProximity))
    return {
        "mass": body.default_mass(),
        "moments": np.linalg.eigvalsh(central).tolist(),
        "collisions": [[getattr(s, n)() for n in _SIZES if hasattr(s, n)] for s in shapes],
        "visuals": len(plant.GetVisualGeometriesForBody(body)),
    }


def _joint(joint: Any) -> dict[str, Any]:
    if joint.num_positions() != 1:
        return {}
    axis = joint.revolute_axis() if joint.type_name() == "revolute" else joint.translation_axis()
    return {
        "axis": axis.tolist(),
        "lower": float(joint.position_lower_limits()[0]),
        "upper": float(joint.position_upper_limits()[0]),
        "velocity": float(joint.velocity_upper_limits()[0]),
    }
