from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.extensions.yaml_fixes import rewritten
from urdf_tools.analysis.navigation.footprint import Footprint, Point, footprint_of, outline
from urdf_tools.analysis.navigation.parameters import Nav2Node, nav2_nodes
from urdf_tools.analysis.shapes.mesh_files import mesh_files
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.model.edits import Fix, unsafe
from urdf_tools.rules.nav2 import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number, series

_ROUND = 1.1  # a round robot reaches no farther than that times its narrowest side


@rule(
    "nav2-footprint",
    "warning",
    cause=None,
    bad=demo.configured(demo.costmap("robot_radius: 0.15")),
    good=demo.configured(demo.costmap(demo.FOOTPRINT)),
)
def check(
    subject: Subject, *, overhang: float = 0.04, times: float = 3.0
) -> Iterator[Fault | NotChecked]:
    """A costmap's footprint or radius does not fit the robot.

    What sticks out by more than `overhang` metres, about one cell of a costmap, hits walls and
    door frames. A footprint several `times` the robot's size finds no way through a door. A
    polygon may have been measured on the real robot, so then the model may be what is wrong.
    """
    groups: dict[tuple[str, str, str], list[tuple[Nav2Node, Footprint]]] = {}
    for node in nav2_nodes(subject):
        frame = node.text("robot_base_frame") or "base_link"
        if node.is_costmap and frame in subject.robot.link_named and (told := footprint_of(node)):
            groups.setdefault((node.at.file, frame, repr(told)), []).append((node, told))
    for (file, frame, _), costmaps in groups.items():
        (first, told), points = costmaps[0], outline(frame, subject)
        if not points:
            yield NotChecked(f"the footprint in {file}", "the robot's outline is not known")
            continue
        worst = max(points, key=told.overhang)
        reach, outside = max(math.hypot(*point) for point in points), told.overhang(worst)
        if outside > overhang:
            flaw = (
                f"the robot sticks out of it by {number(outside, 2)} m, at x {worst[0]:.2f},"
                f" y {worst[1]:.2f} from '{frame}'"
            )
            points = [*points, *told.corners]  # the robot may carry more than is described
        elif told.reach > times * reach and _has_all_meshes(subject):
            flaw = f"the robot reaches only {number(reach, 2)} m from '{frame}'"
        else:
            continue
        key, text = _fitting(points, reach, told)
        yield Fault(
            f"{_described(told, [node for node, _ in costmaps])}, but {flaw}",
            f"check the model against the real robot; if it is right, write {key}: {text}"
            if told.corners
            else f"write {key}: {text}",
            first.place(told.setting),
            size=outside if outside > overhang else told.reach / max(reach, overhang),
            fix=_fix([node for node, _ in costmaps], key, text),
        )


def _has_all_meshes(subject: Subject) -> bool:
    return all(file.resource.path for file in mesh_files(subject).values())


def _described(told: Footprint, costmaps: list[Nav2Node]) -> str:
    owners = f"{series([node.name for node in costmaps])} {'have' if costmaps[1:] else 'has'}"
    if told.corners:
        return f"{owners} a footprint that reaches {number(told.reach, 2)} m"
    by_default = "" if "robot_radius" in costmaps[0].parameters else " by default"
    return f"{owners} robot_radius {number(told.radius)}{by_default}"


def _fix(costmaps: list[Nav2Node], key: str, text: str) -> Fix | None:
    """Unsafe, since the real robot may carry more than its description."""
    entries = (c.parameters.get(key) or c.parameters.get("robot_radius") for c in costmaps)
    edits = [rewritten(entry, key, text) if entry else None for entry in entries]
    return unsafe(*filter(None, edits)) if all(edits) else None


def _fitting(points: list[Point], reach: float, told: Footprint) -> tuple[str, str]:
    """The parameter to write, and its value as YAML."""
    front, back, left, right = (
        sign * _rounded_up(max(sign * point[axis] for point in points)) + 0.0
        for axis in (0, 1)
        for sign in (1, -1)
    )
    if not told.corners and reach < _ROUND * min(front, -back, left, -right):
        return "robot_radius", str(_rounded_up(reach))
    corners = [[front, left], [front, right], [back, right], [back, left]]
    return "footprint", f'"{corners}"'


def _rounded_up(metres: float) -> float:
    return math.ceil(metres * 100 - 0.01) / 100
