"""MoveIt's SRDF: reading one, and finding the one that belongs to a robot."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from urdf_tools.frozen import frozen
from urdf_tools.load.description import Description, load_path
from urdf_tools.load.inputs import Listing, note
from urdf_tools.load.packages import Packages, package_name
from urdf_tools.load.text import display_name, text_or_empty
from urdf_tools.model.control import trimmed
from urdf_tools.model.element import Element
from urdf_tools.model.problem import Problem
from urdf_tools.model.robot import Robot
from urdf_tools.settings import Settings

_FOLDERS = ("", "config", "srdf", "urdf", "moveit", "config/moveit", "moveit_config")
_SUFFIXES = (".srdf", ".srdf.xacro")
_ROBOT_NAME = re.compile(rb"""<robot\s(?:[^<>]*?\s)?name\s*=\s*["']([^"']*)""")
_LEAST_SHARE_KNOWN = 0.75
_MOST_EXPANSIONS = 3

# element -> attribute -> what it names
_NAMING = {
    "link": {"name": "link"},
    "joint": {"name": "joint"},
    "passive_joint": {"name": "joint"},
    "joint_property": {"joint_name": "joint"},
    "chain": {"base_link": "link", "tip_link": "link"},
    "virtual_joint": {"child_link": "link"},
    "end_effector": {"parent_link": "link", "group": "group", "parent_group": "group"},
    "group_state": {"group": "group"},
    "disable_collisions": {"link1": "link", "link2": "link"},
    "enable_collisions": {"link1": "link", "link2": "link"},
    "disable_default_collisions": {"link": "link"},
    "link_sphere_approximation": {"link": "link"},
}


class NameReference(NamedTuple):
    kind: str  # link, joint or group
    name: str
    element: Element
    attribute: str


@frozen(eq=False)
class Srdf:
    """`root` is None if there is nothing to read; `problems` then say why."""

    name: str
    root: Element | None
    problems: tuple[Problem, ...]
    files: tuple[Path, ...]
    is_given: bool  # by the user, rather than found near the model
    loaded: Description | None = None

    @property
    def is_srdf(self) -> bool:
        """False for another kind of XML, such as the URDF itself."""
        return self.root is not None and self.root.tag == "robot" and not self.root.find("link")

    def findall(self, tag: str) -> list[Element]:
        return self.root.findall(tag) if self.root else []

    def defined(self, tag: str) -> dict[str, Element]:
        """The first group, virtual joint or the like of each name."""
        return {trimmed(element): element for element in reversed(self.findall(tag))}

    @cached_property
    def mentions(self) -> list[NameReference]:
        """Every use of the name of a link, a joint or a group."""
        found = []
        for element in self.root.walk() if self.root and self.is_srdf else ():
            is_subgroup = element.tag == "group" and element.parent is not self.root
            naming = {"name": "group"} if is_subgroup else _NAMING.get(element.tag, {})
            for attribute, kind in naming.items():
                if name := trimmed(element, attribute):
                    found.append(NameReference(kind, name, element, attribute))
        return found

    def is_disabled(self, link: str, other: str) -> bool:
        """Whether MoveIt lets these two links touch."""
        pair = frozenset((link, other))
        by_default = bool(pair & self._disabled_links) and pair not in self._enabled_pairs
        return by_default or pair in self.disabled_pairs

    @cached_property
    def disabled_pairs(self) -> frozenset[frozenset[str]]:
        return self._pairs("disable_collisions")

    @cached_property
    def _enabled_pairs(self) -> frozenset[frozenset[str]]:
        return self._pairs("enable_collisions")

    @cached_property
    def _disabled_links(self) -> frozenset[str]:
        return frozenset(trimmed(e, "link") for e in self.findall("disable_default_collisions"))

    def _pairs(self, tag: str) -> frozenset[frozenset[str]]:
        elements = self.findall(tag)
        return frozenset(frozenset((trimmed(e, "link1"), trimmed(e, "link2"))) for e in elements)


def load_srdf(path: Path, settings: Settings, *, is_given: bool = True) -> Srdf:
    """A xacro gets the model's arguments. Raises UsageError if the file cannot be opened."""
    loaded = load_path(display_name(path), settings)
    files = loaded.expansion.files if loaded.expansion else []
    return Srdf(loaded.name, loaded.root, tuple(loaded.problems), (path, *files), is_given, loaded)


class SrdfSearch(NamedTuple):
    found: Srdf | None = None
    passed_over: Mapping[str, str] = {}  # files that may be the robot's, each with why


def find_srdf(description: Description, settings: Settings) -> SrdfSearch:
    """The SRDF near the model that has the robot's name and fits its links and joints best."""
    robot = description.robot
    if robot is None or not robot.name or description.path is None:
        return SrdfSearch()
    paths = [path for path in _nearby(description, settings) if _may_be_named(path, robot.name)]
    plain = [path for path in paths if path.suffix == ".srdf"]
    xacros = [path for path in paths if path not in plain]
    unread: dict[str, str] = {}
    unfit: dict[str, str] = {}
    for batch in (plain, xacros[:_MOST_EXPANSIONS]):
        loaded = [load_srdf(path, settings, is_given=False) for path in batch]
        for srdf in loaded:
            if srdf.root is None:
                unread[srdf.name] = "it cannot be read as an SRDF; pass it with --srdf to see why"
            elif trimmed(srdf.root) == robot.name:
                unfit[srdf.name] = (
                    "too few of its links and joints are this robot's; --srdf reads it"
                )
        best = max(loaded, key=lambda srdf: _fit(srdf, robot), default=None)
        if best and _fit(best, robot)[0] >= _LEAST_SHARE_KNOWN:
            return SrdfSearch(best, unread)  # the unfit are those of other variants
    why = f"only {_MOST_EXPANSIONS} xacro SRDFs are tried; --srdf reads it"
    untried = dict.fromkeys(map(display_name, xacros[_MOST_EXPANSIONS:]), why)
    return SrdfSearch(None, unread | unfit | untried)


def _nearby(description: Description, settings: Settings) -> Iterator[Path]:
    assert description.path
    folder, packages = description.path.parent, description.resources.packages
    beside = [folder.parent / inner for inner in ("srdf", "config") if folder.name == "urdf"]
    roots = [packages.own, *_moveit_configs(packages, settings)] if packages.own else []
    within = [root / inner for root in roots for inner in _FOLDERS]
    for place in dict.fromkeys([folder, *beside, *within]):
        note(Listing(place, _SUFFIXES))
        listing = description.resources.listing(place)
        yield from (place / name for name in listing if name.endswith(_SUFFIXES))


def _moveit_configs(packages: Packages, settings: Settings) -> Iterator[Path]:
    """Those that depend on the model's package, or are named after it."""
    assert packages.own
    own = package_name(packages.own) or ""
    # A finder of its own, so that the model does not seem to use these packages.
    finder = Packages.of(settings, packages.own)
    for name in dict.fromkeys(packages.known_names()):
        if name.endswith("_moveit_config") and (root := finder.find(name)):
            is_namesake = name.removesuffix("_moveit_config") == own.removesuffix("_description")
            if is_namesake or f">{own}<".encode() in text_or_empty(root / "package.xml"):
                yield root


def robot_name_in(text: bytes) -> str | None:
    """As it is written, without parsing the file."""
    match = _ROBOT_NAME.search(text)
    return match[1].decode() if match else None


def _may_be_named(path: Path, name: str) -> bool:
    written = robot_name_in(text_or_empty(path)) or ""
    return written == name or "$" in written


def _fit(srdf: Srdf, robot: Robot) -> tuple[float, int]:
    """The share and the number of its links and joints that the robot has."""
    if srdf.root is None or trimmed(srdf.root) != robot.name:
        return 0.0, 0
    named = {(m.kind, m.name) for m in srdf.mentions if m.kind != "group"}
    named -= {("joint", name) for name in srdf.defined("virtual_joint")}
    known = sum(n in (robot.link_named if k == "link" else robot.joint_named) for k, n in named)
    return known / max(1, len(named)), known
