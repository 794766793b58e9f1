"""MuJoCo."""

from __future__ import annotations

import math
from typing import Any

import mujoco

_SIZES = {"BOX": (2, 2, 2), "SPHERE": (1,), "CYLINDER": (1, 2), "CAPSULE": (1, 2)}


def version() -> str:
    return str(mujoco.__version__)


def load(path: str, _packages: dict[str, str]) -> Any:
    return mujoco.MjModel.from_xml_path(path)


def describe(model: Any) -> dict[str, Any]:
    followers = {int(joint) for joint in model.eq_obj1id}
    joints = {model.joint(i).name: _joint(model, i, i in followers) for i in range(model.njnt)}
    planar: dict[str, Any] = {name[:-3]: {} for name in joints if name.endswith("_RZ")}
    return {
        "links": {model.body(i).name: _link(model, i) for i in range(1, model.nbody)},
        "joints": {**planar, **joints},
        "merged": "fixed",
    }


def _link(model: Any, index: int) -> dict[str, Any]:
    body = model.body(index)
    geoms = [model.geom(i) for i in range(body.geomadr[0], body.geomadr[0] + body.geomnum[0])]
    parent = model.body(body.parentid[0])
    w, *xyz = body.quat.tolist()
    return {
        "mass": float(body.mass[0]),
        "moments": sorted(body.inertia.tolist()),
        "collisions": [_size(geom) for geom in geoms if geom.contype[0]],
        "place": [parent.name if parent.id else None, body.pos.tolist(), [*xyz, w]],
    }


def _size(geom: Any) -> list[float]:
    kind = mujoco.mjtGeom(geom.type[0]).name.removeprefix("mjGEOM_")
    return [factor * float(geom.size[i]) for i, factor in enumerate(_SIZES.get(kind, ()))]


def _joint(model: Any, index: int, is_follower: bool) -> dict[str, Any]:
    if model.jnt_type[index] in (mujoco.mjtJoint.mjJNT_FREE, mujoco.mjtJoint.mjJNT_BALL):
        return {}
    bounds = model.jnt_range[index].tolist() if model.jnt_limited[index] else (-math.inf, math.inf)
    is_capped = model.jnt_actfrclimited[index]
    return {
        "axis": model.jnt_axis[index].tolist(),
        "lower": bounds[0],
        "upper": bounds[1],
        "effort": float(model.jnt_actfrcrange[index][1]) if is_capped else math.inf,
        "mimic": is_follower,
    }
