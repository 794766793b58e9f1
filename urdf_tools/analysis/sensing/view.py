"""Where a lidar or camera looks, and what it sees of the robot itself. Imports numpy."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from urdf_tools.analysis.mechanics.bodies import body_of
from urdf_tools.analysis.mechanics.kinematics import start_poses
from urdf_tools.analysis.sensing.sensors import Sensor, descendant
from urdf_tools.analysis.shapes.solids import solids
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.units.misplacement import misplaced_links, misshapen_links
from urdf_tools.geometry.rotations import axes_of
from urdf_tools.geometry.transforms import Floats, inverse, place, pose_matrix
from urdf_tools.model.control import number_in
from urdf_tools.model.element import Element
from urdf_tools.model.numbers import read

_SCAN_RAYS = 180
_AHEAD = math.cos(math.radians(5))
_IMAGE_RAYS = 9  # along each side
_TRIANGLES_AT_ONCE = 4000
_FARTHEST = 1e6  # metres
_MOST_PIXELS = 1e6  # of an image's height


class Rays(NamedTuple):
    """In the sensor's frame. What lies nearer than `near` times a direction is not seen."""

    directions: Floats
    near: float


class Obstruction(NamedTuple):
    """`share` of the rays hit the robot, most of them on `link`; the last one `farthest` away."""

    share: float
    link: str
    farthest: float
    is_ahead: bool  # some of them point along the root's x


def pose_of(sensor: Sensor, subject: Subject) -> Floats | None:
    """In the root's frame. None if its <pose> is not six plain numbers from its link."""
    link, written = start_poses(subject).get(sensor.link), sensor.find("pose")
    values = read(sensor.text("pose") or "0 0 0 0 0 0", 6).values
    if link is None or not values or sensor.find("camera/pose"):
        return None
    if written and any(value not in ("", sensor.link) for value in written.attrib.values()):
        return None
    pose: Floats = link @ pose_matrix(values[:3], np.array(axes_of(values[3:])).T)
    return pose if np.abs(pose).max() < _FARTHEST else None


def offset_from(frame: str, sensor: Sensor, subject: Subject) -> tuple[float, float] | None:
    """Metres and degrees. Height is left out: a scan that is a little higher gives the same map."""
    pose, other = pose_of(sensor, subject), start_poses(subject).get(frame)
    if pose is None or other is None:
        return None
    cosine = ((pose[:3, :3] * other[:3, :3]).sum() - 1) / 2
    angle = math.degrees(math.acos(min(1.0, max(-1.0, cosine))))
    return math.dist(pose[:2, 3], other[:2, 3]), angle


def rays_of(sensor: Sensor) -> Rays | None:
    """Of a lidar, the level or most nearly level ring. The defaults are those of SDF."""
    if sensor.kind == "camera":
        camera = sensor.find("camera")
        angle = _number(camera, "horizontal_fov", 1.047)
        width, height = _number(camera, "image/width", 320), _number(camera, "image/height", 240)
        if not (0 < angle < math.pi and width >= 1 and 1 <= height < _MOST_PIXELS):
            return None
        steps = np.linspace(-1, 1, 2 * _IMAGE_RAYS + 1)[1::2] * math.tan(angle / 2)
        y, z = (grid.ravel() for grid in np.meshgrid(steps, steps * height / width))
        return Rays(np.stack([np.ones_like(y), y, z], 1), _number(camera, "clip/near", 0.1))
    lidar = sensor.find("lidar") or sensor.find("ray")
    first, last, low, high = (
        _number(lidar, f"scan/{plane}/{end}_angle", 0)
        for plane in ("horizontal", "vertical")
        for end in ("min", "max")
    )
    if lidar is None or not 0 <= last - first < 2.1 * math.pi:
        return None
    yaw, pitch = np.linspace(first, last, _SCAN_RAYS), min(max(0.0, low), high)
    level = math.cos(pitch)
    directions = [level * np.cos(yaw), level * np.sin(yaw), np.full_like(yaw, math.sin(pitch))]
    return Rays(np.stack(directions, 1), _number(lidar, "range/min", 0))


def obstruction(sensor: Sensor, subject: Subject) -> Obstruction | None:
    """By the links that are fixed to the sensor: one that moves can get out of the way."""
    pose, rays = pose_of(sensor, subject), rays_of(sensor)
    if pose is None or rays is None or misplaced_links(subject):
        return None
    nearest: dict[str, Floats] = {}
    for link, triangles in _surfaces(sensor, inverse(pose), rays, subject):
        hits = _distances(triangles, rays, is_one_sided=sensor.is_rendered)
        nearest[link] = np.minimum(nearest.get(link, hits), hits)
    if not nearest:
        return None
    table = np.array(list(nearest.values()))
    is_hit = np.isfinite(table).any(axis=0)
    if not is_hit.any():
        return None
    link = list(nearest)[int(np.bincount(table.argmin(axis=0)[is_hit]).argmax())]
    farthest = float(table.min(axis=0)[is_hit].max())
    is_ahead = bool((rays.directions[is_hit] @ pose[0, :3] > _AHEAD).any())
    return Obstruction(float(is_hit.mean()), link, farthest, is_ahead)


def _number(holder: Element | None, path: str, default: float) -> float:
    value = number_in(descendant(holder, path))
    return value if value is not None and math.isfinite(value) else default


def _surfaces(
    sensor: Sensor, to_sensor: Floats, rays: Rays, subject: Subject
) -> Iterator[tuple[str, Floats]]:
    """Batches of the triangles that a ray could hit, in the sensor's frame."""
    for link in body_of(subject)[sensor.link].links:
        pose = start_poses(subject).get(link.name)
        if pose is None or link.name in misshapen_links(subject):
            continue
        for shape in link.visuals if sensor.is_rendered else link.collisions:
            solid = solids(subject).get(shape.element)
            if solid is None or not solid.has_sure_axes:
                continue
            triangles = place(to_sensor @ pose, solid.vertices())[solid.faces()]
            if not rays.directions[:, 2].any():
                heights = triangles[:, :, 2]
                triangles = triangles[(heights.min(axis=1) < 0) & (heights.max(axis=1) > 0)]
            elif sensor.kind == "camera":
                triangles = triangles[triangles[:, :, 0].max(axis=1) > rays.near]
            for start in range(0, len(triangles), _TRIANGLES_AT_ONCE):
                yield link.name, triangles[start : start + _TRIANGLES_AT_ONCE]


def _distances(triangles: Floats, rays: Rays, is_one_sided: bool) -> Floats:
    """To each ray's first hit, or infinity. A renderer does not draw the back of a face.

    A ray from the origin meets a triangle if it passes all three edges on the same side.
    """
    a, b, c = triangles.transpose(1, 0, 2)
    sides = np.stack([np.cross(p, q) @ rays.directions.T for p, q in ((a, b), (b, c), (c, a))])
    is_inside = (sides <= 0).all(axis=0)
    if not is_one_sided:
        is_inside |= (sides >= 0).all(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        distance = (np.cross(a, b) * c).sum(axis=1)[:, None] / sides.sum(axis=0)
    is_seen = is_inside & (distance > max(rays.near, 0.0))
    first: Floats = np.where(is_seen, distance, np.inf).min(axis=0)
    return first
