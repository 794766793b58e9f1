"""The other files of the robot's project. Ask only when about to report: it walks the packages."""

from __future__ import annotations

import re
from pathlib import Path

from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.source import Location

LAUNCH_FILES = (".py", ".xml", ".launch")
MODEL_FILES = (".xacro", ".urdf")
_HIDDEN = (".devcontainer", ".docker")


def written_in(subject: Subject, endings: tuple[str, ...], pattern: str) -> Location | None:
    """Where a file whose name has one of the endings first matches. Launches of the robot lead."""
    from urdf_tools.load.project_search import first_match

    return first_match(files_ending(subject, endings), pattern)


def files_ending(subject: Subject, endings: tuple[str, ...]) -> list[Path]:
    """The ending Dockerfile also stands for such as Dockerfile.humble."""
    return [p for p in _files(subject) if p.name.endswith(endings) or p.stem in endings]


def static_transform_of(frame: str) -> str:
    """A pattern for a launch file that publishes the frame itself."""
    return rf"(?s:static_transform_publisher.{{,400}}\b{re.escape(frame)}\b)"


@computed
def _files(subject: Subject) -> list[Path]:
    # A text from a topic is not the user's own: it must not make this open their files.
    if subject.description.path is None:
        return []
    from urdf_tools.load.project_search import files_below

    project, own = subject.settings.project, subject.description.resources.packages.own
    folders = dict.fromkeys(filter(None, (own, *(m.folder for m in project.packages.values()))))
    files = [*subject.settings.usage.launches, *(p for f in folders for p in files_below(f))]
    tops = [project.root, *(project.root / name for name in _HIDDEN)] if project.root else []
    return list(dict.fromkeys([*files, *(p for top in tops for p in files_below(top, 1))]))
