from __future__ import annotations

import re
from collections.abc import Iterator

from urdf_tools.analysis.gazebo import extensions
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.element import Element
from urdf_tools.model.robot import Link
from urdf_tools.rules.gazebo import _examples as demo
from urdf_tools.rules.gazebo._values import IMU_NOISE, wanted
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import clipped


def _example(pose: str) -> Example:
    return demo.gazebo("arm", f'<sensor name="tilt" type="imu"><pose>{pose}</pose></sensor>')


@rule("gazebo-value-invalid", "warning", bad=_example("0 0 0.1"), good=_example("0 0 0.1 0 0 0"))
def check(subject: Subject) -> Iterator[Fault]:
    """A pose, a colour or a sensor's setting in a `<gazebo>` block is not what SDF allows there.

    Such settings are copied into the SDF as they stand, and sdformat then refuses the whole robot.
    The common settings of cameras, lidars and IMUs are checked.
    """
    for block, reference in extensions(subject):
        link = subject.robot.link_named.get(reference)
        if reference and link is None:
            continue
        where = f"in the <gazebo> block of '{reference}'" if link else "in a <gazebo> block"
        for element in (
            e for child in block.children if _is_used(child, link) for e in child.walk()
        ):
            path = "/".join(["link" if link else "model", *(e.tag for e in element.lineage()[2:])])
            if lack := _lack(element, path):
                facts = {"link": link.name if link else None}
                message = f"<{element.tag}> {where} {lack[0]}"
                yield Fault(message, lack[1], element, facts=facts, caused_by=(element, "value"))


def _is_used(setting: Element, link: Link | None) -> bool:
    """Some settings go to each of the link's shapes."""
    shapes = {"visual": link.visuals, "fdir1": link.collisions} if link else {}
    return bool(shapes.get(setting.tag, True))


def _lack(element: Element, path: str) -> tuple[str, str] | None:
    if words := wanted(element, path):
        return f'is "{clipped(element.text.strip())}", not {words}', f"write {words}"
    if re.fullmatch(IMU_NOISE, path) and not element.get("type"):
        return "has no 'type' attribute, which an IMU's needs", 'write <noise type="gaussian">'
    if path == "link/visual/material/script" and not all(map(element.find, ("uri", "name"))):
        return "lacks its <uri> or its <name>", "write <diffuse> and <ambient> in its place"
    return None
