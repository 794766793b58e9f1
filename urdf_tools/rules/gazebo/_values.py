"""What SDF wants in the settings that a <gazebo> block hands on unchanged."""

from __future__ import annotations

import math
import re
from collections.abc import Callable

from urdf_tools.model.element import Element

# sdformat uses stod, which takes the number that a text starts with.
NUMBER_START = re.compile(
    r"[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf(?:inity)?|nan)", re.IGNORECASE | re.ASCII
)
_TRUTHS = ("true", "false", "1", "0")
_PIXEL_FORMAT = re.compile(
    r"R8G8B8|B8G8R8|L(_INT)?(8|16)|(RGB|BGR)_INT(8|16|32)|(RGBA|BGRA)_INT8|(R|RGB)_FLOAT(16|32)"
    r"|BAYER_(RGGB|BGGR|GBRG|GRBG)8"
)


def _numbers(element: Element) -> list[float]:
    starts = map(NUMBER_START.match, element.text.split())
    return [float(start[0]) if start else math.nan for start in starts]


def _truth(element: Element) -> str | None:
    return None if element.text.strip().lower() in _TRUTHS else "true or false"


def _number(element: Element) -> str | None:
    text = element.text.strip().lower()
    return None if text in _TRUTHS or NUMBER_START.match(text) else "a number"


def _field_of_view(element: Element) -> str | None:
    return None if 0.1 <= _numbers(element)[0] <= 6.283186 else "0.1 to 6.28 radians"


def _direction(element: Element) -> str | None:
    return None if len(_numbers(element)) >= 3 else "3 numbers"


def _pose(element: Element) -> str | None:
    values, size = _numbers(element), 7 if element.get("rotation_format") == "quat_xyzw" else 6
    return None if len(values) == size and all(map(math.isfinite, values)) else f"{size} numbers"


def _colour(element: Element) -> str | None:
    values = _numbers(element)
    is_colour = len(values) in (3, 4) and all(0 <= value <= 1 for value in values)
    return None if is_colour else "3 or 4 numbers from 0 to 1"


def _pixel_format(element: Element) -> str | None:
    is_read = element.lineage()[2].get("type") != "multicamera"
    is_known = _PIXEL_FORMAT.fullmatch(element.text.strip())
    return "a pixel format, such as R8G8B8 or L8" if is_read and not is_known else None


IMU_NOISE = "link/sensor/imu/(angular_velocity|linear_acceleration)/[xyz]/noise"
_NOISE = "noise/(mean|stddev)"
_CAMERA = f"camera/(image/(width|height)|clip/(near|far)|{_NOISE})"
_SCAN = "scan/(horizontal|vertical)/(samples|resolution|min_angle|max_angle)"
_LIDAR = f"(lidar|ray)/({_SCAN}|range/(min|max|resolution)|{_NOISE})"
# By path, since sdformat does not look into what it does not know.
_KINDS: dict[str, Callable[[Element], str | None]] = {
    "model/self_collide|link/(gravity|self_collide|kinematic|sensor/(always_on|visualize))": _truth,
    f"link/sensor/(update_rate|{_CAMERA}|{_LIDAR})|{IMU_NOISE}/(mean|stddev)": _number,
    "link/sensor/camera/horizontal_fov": _field_of_view,
    "link/sensor/camera/image/format": _pixel_format,
    "model/pose|link/sensor/(camera/)?pose": _pose,
    "link/fdir1": _direction,
    "link/visual/material/(ambient|diffuse|specular|emissive)": _colour,
}


def wanted(element: Element, path: str) -> str | None:
    """What it should hold, if it does not. `path` starts with `model` or `link`."""
    if not element.text.strip():  # it keeps its default
        return None
    kind = next((kind for paths, kind in _KINDS.items() if re.fullmatch(paths, path)), None)
    return kind(element) if kind else None
