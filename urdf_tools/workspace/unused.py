"""Which robots of a folder nothing in the project loads, or could be asked to load."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

from urdf_tools.load.packages import enclosing_package, read_manifest
from urdf_tools.usage import Standing
from urdf_tools.workspace.discovery import files_below
from urdf_tools.workspace.launch import content, is_ros_1, launch_files

# Not "legacy" or "original", which also name products.
_SET_ASIDE = re.compile(
    r"(?<![a-z])(old|ba?k|bkup|backups?|copy|discard(ed)?|obsolete|unused|archived?)(?![a-z])"
    r"|^te?mp$",
    re.IGNORECASE,
)
# A whole name, or the end of one that a launch completes: `name + "_robot.urdf"`.
_MODEL_NAME = re.compile(r"(?<![\w.-])[\w.-]*\.(?:urdf|xacro)\b")
_COMMENT = re.compile(r"^[ \t]*(#|//).*|(?s:<!--.*?-->)", re.MULTILINE)
_PROGRAMS = (".py", ".cpp", ".cc", ".hpp", ".sh", ".yaml", ".yml", ".ipynb")
_NAMES_NO_PRODUCT = frozenset({"urdf", "urdfs", "xacro", "description", "model", "models", "src"})


class Unused:
    """`launched` and `found` are real paths. With no launched robot, nothing is known of use."""

    def __init__(
        self, root: Path | None, launched: Collection[Path], found: Iterable[Path]
    ) -> None:
        self._root, self._launched = root, launched
        self._robots_in = Counter(enclosing_package(path.parent) for path in {*found, *launched})

    def standing(self, model: Path) -> Standing | None:
        if not self._root or not self._launched or model in self._launched or self._is_named(model):
            return None
        if self._is_set_aside(model) or self._is_export(model) or self._is_included(model):
            return Standing.LEFTOVER
        if self._may_be_chosen(model) or self._is_offered(model):
            return None
        # A maker's other products lie beside the one that its launch files show.
        kinds = {(path.parent, path.suffix) for path in self._launched}
        return Standing.SPARE if (model.parent, model.suffix) in kinds else Standing.LEFTOVER

    def is_no_robot(self, model: Path) -> bool:
        """A backup, or what `xacro ... > robot.urdf` leaves when it fails."""
        if not self.standing(model):
            return False
        return self._is_set_aside(model) or b"<" not in content(model)[:200]

    def _is_named(self, model: Path) -> bool:
        """A script may load a robot that no launch does, as for PyBullet or inverse kinematics."""
        namesakes = [path for path in self._launched if path.name == model.name]
        if namesakes:
            return any(_differ_by_product(model, other) for other in namesakes)
        return model.name in self._in_launches or model.name in self._in_programs

    def _is_set_aside(self, model: Path) -> bool:
        """Its name or its folder's says so, and no launch has that name."""
        top = enclosing_package(model.parent) or model.parent
        names = (*model.parent.relative_to(top).parts, _stem(model))
        marked = [name for name in names if _SET_ASIDE.search(name)]
        return bool(marked) and not any(_has_word(self._launch_text, name) for name in marked)

    def _is_export(self, model: Path) -> bool:
        """A plain URDF where xacro is the source: a CAD export, or what xacro once wrote."""
        package = enclosing_package(model.parent)
        used = {path.suffix for path in self._launched if package and path.is_relative_to(package)}
        return model.suffix.lower() == ".urdf" and used == {".xacro"}

    def _is_included(self, model: Path) -> bool:
        """Then the launched robot speaks for it."""
        included = re.compile(rb"xacro:include[^>]*[/\"']" + re.escape(os.fsencode(model.name)))
        return any(map(included.search, self._launched_contents))

    def _may_be_chosen(self, model: Path) -> bool:
        """A launch builds names such as this one, or loads a robot that it does not name."""
        names = {path.name for path in self._launched}
        if model.name not in names and model.name.endswith(tuple(self._in_launches - names)):
            return True
        unnamed = (path for path in self._launched if path.name not in self._in_launches)
        return any(
            path.suffix == model.suffix and not _is_of_setup_assistant(path) for path in unnamed
        )

    def _is_offered(self, model: Path) -> bool:
        """To other projects: the README names it, or it is what its ROS 2 package is for."""
        package = enclosing_package(model.parent)
        manifest = read_manifest(package) if package else None
        is_alone = self._robots_in[package] == 1 and not (model.parent / "model.config").exists()
        if manifest and is_alone and "catkin" not in manifest.dependencies:
            return True
        is_distinct = not any(_stem(model) in path.name for path in self._launched)
        return is_distinct and _has_word(self._readme_text, _stem(model))

    @cached_property
    def launch_contents(self) -> list[bytes]:
        return list(map(content, launch_files(self._root))) if self._root else []

    @cached_property
    def _launched_contents(self) -> list[bytes]:
        return list(map(content, self._launched))

    @cached_property
    def _launch_text(self) -> str:
        texts = (text for text in self.launch_contents if not is_ros_1(text))
        return _COMMENT.sub("", b"\n".join(texts).decode(errors="replace"))

    @cached_property
    def _in_launches(self) -> set[str]:
        return set(_MODEL_NAME.findall(self._launch_text))

    @cached_property
    def _in_programs(self) -> set[str]:
        files = files_below(self._root) if self._root else ()
        texts = (_text([f]) for f in files if f.suffix in _PROGRAMS and f.name != "setup.py")
        naming = (text for text in texts if ".urdf" in text or ".xacro" in text)
        return {name for text in naming for name in _MODEL_NAME.findall(_COMMENT.sub("", text))}

    @cached_property
    def _readme_text(self) -> str:
        return _text(self._root.glob("README*") if self._root else ())


def _differ_by_product(first: Path, second: Path) -> bool:
    """As `small/robot.urdf` and `large/robot.urdf` do, but not `urdf/` and `description/`."""
    differing = set(first.parts) ^ set(second.parts)
    return len(first.parts) == len(second.parts) and not differing & _NAMES_NO_PRODUCT


def _is_of_setup_assistant(model: Path) -> bool:
    return os.path.exists(model.parent.parent / ".setup_assistant")


def _stem(model: Path) -> str:
    return model.name.partition(".")[0]


def _has_word(text: str, word: str) -> bool:
    return re.search(rf"\b{re.escape(word)}\b", text) is not None


def _text(files: Iterable[Path]) -> str:
    return b"\n".join(map(content, files)).decode(errors="replace")
