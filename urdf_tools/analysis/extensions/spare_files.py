"""Which of several parameter files of one kind the project's launch files do not use."""

from __future__ import annotations

import re
from pathlib import Path

from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, files_ending
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.load.packages import enclosing_package, package_name
from urdf_tools.load.text import text_or_empty
from urdf_tools.usage import FileKind

WHY_SPARE = "the project uses another file of its kind, and no launch file passes this one"
_COMMENT = re.compile(r"(?m)(^|\s)#.*$|(?s:<!--.*?-->)")
_DEFAULT = re.compile(r"""default(_value)?\s*=""")
_ARGUMENT = re.compile(r"""(?:DeclareLaunchArgument\(\s*(?:name\s*=\s*)?|<arg\s+name=)["'](\w+)""")


def spare_files(subject: Subject, kind: FileKind, seen: list[Path]) -> list[Path]:
    """None is spare unless another one is used."""
    rivals = list(dict.fromkeys([*seen, *(_nav2_files(subject) if kind is FileKind.NAV2 else ())]))
    if len(rivals) < 2:
        return []
    used = [path for path in rivals if _is_passed(path, rivals, subject)]
    if not used and kind is FileKind.NAV2:
        used = [p for p in rivals if has_word(_package(p), ("nav", "nav2", "navigation"))]
    return [path for path in seen if used and path not in used]


def _nav2_files(subject: Subject) -> list[Path]:
    """Of all packages. A file for AMCL alone replaces no whole one."""
    from urdf_tools.load.parameters.companions import kind_of, yaml_files

    packages = subject.settings.project.packages.values()
    paths = (path for each in packages for path in yaml_files(each.folder, subject.description))
    return [
        p for p in paths if b"local_costmap" in text_or_empty(p) and kind_of(p) is FileKind.NAV2
    ]


@computed
def _launch_texts(subject: Subject) -> dict[Path, str]:
    texts = {
        p: text_or_empty(p) for p in files_ending(subject, LAUNCH_FILES) if p.name != "setup.py"
    }
    return {path: _COMMENT.sub("", text.decode(errors="replace")) for path, text in texts.items()}


def _package(path: Path) -> str:
    root = enclosing_package(path.parent)
    return (package_name(root) if root else None) or ""


def _is_passed(path: Path, rivals: list[Path], subject: Subject) -> bool:
    homes = {_package(rival) for rival in rivals if rival.name == path.name}
    for launch, text in _launch_texts(subject).items():
        for match in re.finditer(rf"\b{re.escape(path.name)}", text) if path.name in text else ():
            before = text[: match.start()]
            line = before.rpartition("\n")[2]
            meant = (
                _among(homes, line) or _among(homes, text) or homes & {_package(launch)} or homes
            )
            if _package(path) in meant and not _is_replaced(before, launch, subject):
                return True
    return False


def _among(packages: set[str], text: str) -> set[str]:
    return {name for name in packages if re.search(rf"""["'/ ]{re.escape(name)}["'/)]""", text)}


def _is_replaced(before: str, launch: Path, subject: Subject) -> bool:
    """What follows is an argument's default, and each launch that includes this one sets it."""
    declared = list(_ARGUMENT.finditer(before))
    if not declared:
        return False
    since = before[declared[-1].start() :]
    is_open = since.count("(") > since.count(")") if launch.suffix == ".py" else ">" not in since
    if not (is_open and _DEFAULT.search(since)):
        return False
    named = re.compile(rf"""["'/]{re.escape(launch.name)}""")
    includers = [t for p, t in _launch_texts(subject).items() if p != launch and named.search(t)]
    passed = re.compile(rf"""["']{declared[-1][1]}["']\s*(:|value=)""")
    return bool(includers) and all(map(passed.search, includers))
