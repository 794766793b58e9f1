from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator

from urdf_tools.analysis.gazebo import extensions
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.element import Element
from urdf_tools.rules.gazebo import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import clipped

# sdformat takes the number that a text starts with.
_START = re.compile(r"[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf|nan)", re.IGNORECASE | re.ASCII)
_TRUTHS = ("true", "false", "1", "0")


def _numbers(element: Element) -> list[float]:
    starts = map(_START.match, element.text.split())
    return [float(start[0]) if start else math.nan for start in starts]


def _truth(element: Element) -> str | None:
    return None if element.text.strip().lower() in _TRUTHS else "true or false"


def _number(element: Element) -> str | None:
    text = element.text.strip().lower()
    return None if text in _TRUTHS or _START.match(text) else "a number"


def _pose(element: Element) -> str | None:
    values, size = _numbers(element), 7 if element.get("rotation_format") == "quat_xyzw" else 6
    return None if len(values) == size and all(map(math.isfinite, values)) else f"{size} numbers"


def _colour(element: Element) -> str | None:
    values = _numbers(element)
    is_colour = len(values) in (3, 4) and all(0 <= value <= 1 for value in values)
    return None if is_colour else "3 or 4 numbers from 0 to 1"


_NOISE = "noise/(mean|stddev)"
_IMU_AXES = "imu/(angular_velocity|linear_acceleration)/[xyz]"
_CAMERA = f"camera/(horizontal_fov|image/(width|height)|clip/(near|far)|{_NOISE})"
_SCAN = "scan/(horizontal|vertical)/(samples|resolution|min_angle|max_angle)"
_LIDAR = f"(lidar|ray)/({_SCAN}|range/(min|max|resolution)|{_NOISE})"
# What each path below the block must hold. Elsewhere sdformat may not look.
_KINDS: dict[str, Callable[[Element], str | None]] = {
    "gravity|self_collide|kinematic|sensor/(always_on|visualize)": _truth,
    f"sensor/(update_rate|{_CAMERA}|{_LIDAR}|{_IMU_AXES}/{_NOISE})": _number,
    "sensor/(camera/)?pose": _pose,
    "visual/material/(ambient|diffuse|specular|emissive)": _colour,
}


def _sensor(part: str) -> str:
    return f'<sensor name="tilt" type="imu">{part}</sensor>'


@rule(
    "gazebo-value-invalid",
    "warning",
    bad=demo.gazebo("arm", _sensor("<pose>0 0 0.1</pose>")),
    good=demo.gazebo("arm", _sensor("<pose>0 0 0.1 0 0 0</pose>")),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A sensor's setting or a colour in a link's `<gazebo>` block is not of the type SDF wants.

    Such settings are copied into the SDF as they stand, and sdformat then refuses the whole robot.
    """
    for block, reference in extensions(subject):
        link = subject.robot.link_named.get(reference)
        for element in block.walk() if link else ():
            path = "/".join(part.tag for part in element.lineage()[2:])
            if link and path.startswith("visual/") and not link.visuals:
                continue
            where, facts = f"in the <gazebo> block of '{reference}'", {"link": reference}
            if wanted := _wanted(element, path):
                text = clipped(element.text.strip())
                message = f'<{element.tag}> "{text}" {where} is not {wanted}'
                yield Fault(message, f"write {wanted}", element, facts=facts)
            elif re.fullmatch(f"sensor/{_IMU_AXES}/noise", path) and not element.get("type"):
                message = f"an IMU's <noise> {where} has no 'type' attribute"
                yield Fault(message, 'write <noise type="gaussian">', element, facts=facts)


def _wanted(element: Element, path: str) -> str | None:
    """An empty element keeps its default."""
    kind = next((kind for paths, kind in _KINDS.items() if re.fullmatch(paths, path)), None)
    return kind(element) if kind and element.text.strip() else None
