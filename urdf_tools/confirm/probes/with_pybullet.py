"""PyBullet, with its default flags, under which it computes every inertia itself."""

from __future__ import annotations

import math
from importlib import metadata
from typing import Any

import pybullet


def version() -> str:
    return metadata.version("pybullet")


def load(path: str, _packages: dict[str, str]) -> Any:
    pybullet.connect(pybullet.DIRECT)
    return pybullet.loadURDF(path)


def describe(body: Any) -> dict[str, Any]:
    links = {pybullet.getBodyInfo(body)[0].decode(errors="replace"): _link(body, -1)}
    joints = {}
    for index in range(pybullet.getNumJoints(body)):
        info = pybullet.getJointInfo(body, index)
        position, rotation = pybullet.getLinkState(body, index, computeForwardKinematics=1)[4:6]
        place = [None, position, rotation]
        links[info[12].decode(errors="replace")] = {**_link(body, index), "place": place}
        joints[info[1].decode(errors="replace")] = _joint(info)
    return {"links": links, "joints": joints}


def _link(body: Any, index: int) -> dict[str, Any]:
    # It splits and joins shapes as it likes, so only the lack of any tells something.
    bare: dict[str, Any] = {} if pybullet.getCollisionShapeData(body, index) else {"collisions": []}
    return {"mass": pybullet.getDynamicsInfo(body, index)[0], **bare}


def _joint(info: Any) -> dict[str, Any]:
    if info[2] == pybullet.JOINT_FIXED:
        return {"type": "fixed"}
    if info[2] not in (pybullet.JOINT_REVOLUTE, pybullet.JOINT_PRISMATIC):
        return {}
    lower, upper = info[8:10] if info[8] <= info[9] else (-math.inf, math.inf)
    found = {"effort": info[10], "velocity": info[11], "mimic": False}
    # It reports a continuous joint's bounds as written, and does not enforce them.
    return {**found, "lower": lower, "upper": upper, "keeps_idle_bounds": True}
