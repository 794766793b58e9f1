from __future__ import annotations

import re
import shlex
from collections.abc import Iterator

from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, written_in
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.document import NotUrdf
from urdf_tools.finding import Fault, NotChecked
from urdf_tools.load.description import STEP_FILE
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Stage, rule
from urdf_tools.wording import clipped

_FORMATS = {
    "sdf": "an SDF file",
    "mujoco": "a MuJoCo MJCF file",
    "COLLADA": "a COLLADA mesh",
    "launch": "a launch file",
    "package": "a package manifest",
    "html": "a web page",
    "robot": "a MoveIt SRDF",
}


@rule(
    "robot-not-urdf",
    "error",
    cause=NotUrdf(),
    bad=ex.document('<sdf version="1.9">\n  <model name="demo"/>\n</sdf>'),
    good=ex.document('<robot name="demo">\n  <link name="base"/>\n</robot>'),
    stage=Stage.SOURCE,
)
def check(subject: Subject) -> Iterator[Fault | NotChecked]:
    """The file is something other than a URDF.

    SDF, MJCF, STEP, SRDF and mesh files are recognised. `urdf-tools import` converts
    the first three. SDF that a launch file hands to Gazebo's spawner is listed as not checked.
    """
    advice = 'give the URDF or xacro, whose root is <robot name="...">'
    for problem in subject.problems("foreign"):
        help = _convert(subject, " --density KG_PER_M3") if problem.name == STEP_FILE else advice
        yield Fault(f"this is {problem.name}, not a URDF", help, problem.location)
    root = subject.description.root
    if root is None or subject.description.robot or subject.problems("too-large"):
        return
    if root.tag == "sdf" and _is_spawned(subject):
        yield NotChecked(subject.description.name, "it is SDF, which a launch file gives to Gazebo")
        return
    if root.tag in ("sdf", "mujoco"):
        advice = _convert(subject)
    if kind := _FORMATS.get(root.tag):
        more = ", and this file with --srdf" if root.tag == "robot" else ""
        yield Fault(f"this is {kind}, not a URDF", advice + more, root)
    else:
        yield Fault(f"the root element is <{clipped(root.tag)}>, not <robot>", advice, root)


def _is_spawned(subject: Subject) -> bool:
    """A launch file names it and spawns from files."""
    path = subject.description.path
    if path is None:
        return False
    pattern = rf"(?s:\A(?=.*\b{re.escape(path.name)})(?=.*[\s'\"]-file\b))"
    return bool(written_in(subject, LAUNCH_FILES, pattern))


def _convert(subject: Subject, flags: str = "") -> str:
    file = shlex.quote(subject.description.name) if subject.description.path else "FILE"
    return f"convert it with `urdf-tools import {file}{flags} -o DIR`"
