"""Whether a file beside the robot, in which a fault was found, is really used with this robot."""

from __future__ import annotations

import re
from pathlib import Path

from urdf_tools.analysis.extensions.companions import MOVEIT_KINDS, Companions, companions
from urdf_tools.analysis.extensions.controllers import controller_files
from urdf_tools.analysis.extensions.project_files import (
    LAUNCH_FILES,
    MODEL_FILES,
    files_ending,
    written_in,
)
from urdf_tools.analysis.extensions.srdf import srdf
from urdf_tools.analysis.navigation.parameters import nav2_files
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.finding import Fault
from urdf_tools.load.packages import real_path
from urdf_tools.load.srdf import robot_name_in
from urdf_tools.load.text import text_or_empty
from urdf_tools.model.element import Element
from urdf_tools.source import XML_COMMENT_IN_TEXT
from urdf_tools.usage import FileKind

# These hold a file's numbers against the robot's build, which differs between its variants.
_OF_THE_BUILD = ("nav2-speed", "nav2-footprint", "nav2-source-unseen", "control-drive-mismatch")
# These hold MoveIt's files against the model's names, limits and shapes.
_OF_THE_PLANNED_MODEL = (
    "srdf-pose", "srdf-unknown-name", "moveit-pose-collision", "moveit-start-bounds",
    "moveit-limit-beyond", "moveit-unknown-name",
)  # fmt: skip
_INCLUDED = re.compile(r"""<xacro:include\s+filename\s*=\s*["'](?:[^"']*[)}])?[./]*([^"']*)""")
_NAMERS = (*LAUNCH_FILES, ".md", ".sh", ".launch.yaml")


def why_unpaired(rule: str, fault: Fault, subject: Subject) -> str | None:
    at = fault.at.locate(None) if isinstance(fault.at, Element) else fault.at
    family = rule.partition("-")[0]
    if at is None or subject.description.robot is None or subject.description.path is None:
        return None
    if rule in _OF_THE_PLANNED_MODEL and _plans_for_another_model(subject):
        return "the MoveIt package has its own model, which does not include this one"
    paths, is_paired = _files(family, subject)
    path = paths.get(at.file)
    if path is None or path in (subject.settings.srdf, subject.settings.controllers):
        return None
    if rule in _OF_THE_BUILD and _is_shared(path, subject):
        return "another robot of the project uses this file too"
    # A launch may publish a camera's own description, and leave the robot's to another launch.
    is_part = family == "nav2" and not any(j.has_position for j in subject.robot.joints)
    if (is_part or not is_paired) and _is_another_robot_s(fault, subject):
        return "another robot or variant has that name, and this file may be for that one"
    if family == "nav2" and not is_paired and _has_no_nav2(path, subject):
        return "no launch file, manifest or README names Nav2 or this file"
    return None


def _files(family: str, subject: Subject) -> tuple[dict[str, Path], bool]:
    """By the names that findings show; and whether a launch or a plugin gives them to the robot."""
    if family == "srdf":
        found = srdf(subject)
        is_launched = FileKind.SRDF in subject.settings.usage.files
        return {found.name: found.files[0]} if found else {}, is_launched
    sets: list[Companions] = []
    if family == "nav2":
        sets = [nav2_files(subject)]
    elif family == "control":
        sets = [controller_files(subject)]
    elif family == "bridge":
        sets = [companions(subject, FileKind.BRIDGE)]
    elif family == "moveit":
        sets = [companions(subject, kind) for kind in MOVEIT_KINDS]
    sources = (root.source for each in sets for root in each.roots)
    return {s.name: s.path for s in sources if s.path}, any(each.is_named for each in sets)


@computed
def _models(subject: Subject) -> dict[Path, str]:
    paths = (path for path in files_ending(subject, MODEL_FILES) if ".srdf" not in path.name)
    return {real_path(path): _without_comments(path) for path in paths}


def _without_comments(model: Path) -> str:
    return XML_COMMENT_IN_TEXT.sub("", text_or_empty(model).decode(errors="replace"))


@computed
def _plans_for_another_model(subject: Subject) -> bool:
    """MoveItConfigsBuilder takes the model that lies beside the SRDF and has its name."""
    from urdf_tools.load.parameters.companions import read_by

    found, settings = srdf(subject), subject.settings
    if not found or settings.srdf or FileKind.SRDF in settings.usage.files:
        return False
    path, own = found.files[0], read_by(subject.description)
    model = real_path(path.with_name(f"{path.name.partition('.')[0]}.urdf.xacro"))
    text = _without_comments(model)
    if model in own or not text:
        return False
    included = tuple(_INCLUDED.findall(text))
    return not any(file.as_posix().endswith(included) for file in own)


def _is_another_robot_s(fault: Fault, subject: Subject) -> bool:
    match fault.caused_by:
        case ("link" | "joint" as kind, str(name)):
            named = rf"""\bname\s*=\s*["'](\$\{{\w+\}})?{re.escape(name)}["']"""
            # The <joint> of a transmission or of <ros2_control> has no type.
            typed = r"(?=[^>]*\btype\s*=)" if kind == "joint" else ""
            defined = re.compile(rf"<{kind}\b{typed}[^>]*{named}")
            is_lacking = name not in {*subject.robot.link_named, *subject.robot.joint_named}
            return is_lacking and any(map(defined.search, _models(subject).values()))
    return False


def _is_shared(path: Path, subject: Subject) -> bool:
    from urdf_tools.load.parameters.companions import read_by

    own, wanted = read_by(subject.description), f"{path.parent.name}/{path.name}"
    others = (text for model, text in _models(subject).items() if model not in own)
    return any(
        wanted in text and robot_name_in(text.encode()) not in (None, subject.robot.name)
        for text in others
    )


def _has_no_nav2(path: Path, subject: Subject) -> bool:
    """Nav2 is often launched by hand, so only a README's silence about it counts."""
    has_readme = bool(files_ending(subject, ("README.md",)))
    return has_readme and not written_in(subject, _NAMERS, rf"(?i:nav2)|{re.escape(path.name)}")
