"""Tells a robot from a macro library, and from a fragment that only makes sense inside a robot."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from fnmatch import fnmatchcase

from urdf_tools.load import xml
from urdf_tools.load.description import is_srdf
from urdf_tools.load.text import read_source
from urdf_tools.model.element import Element
from urdf_tools.model.xacro_syntax import COMPUTED, CONDITIONS
from urdf_tools.workspace.include_graph import SourceFile, reach

_OTHER_FORMAT = re.compile(r"\.(srdf|sdf|world|launch|mjcf)\.", re.IGNORECASE)
_BACKUP = re.compile(r"([ _.-]+\(?(copy|backup|bak)[ _]?\d*\)?| ?\(\d\))(?=\.)", re.IGNORECASE)
_MAKES_NO_LINK = frozenset(
    {"material", "gazebo", "transmission", "ros2_control", "mujoco", "webots", "macro", "property"}
    | {f"xacro:{name}" for name in ("macro", "property", "arg", "include")}
)
_DEFINITIONS = ("link", "xacro:macro", "xacro:property", "xacro:arg")


def is_top_level(file: SourceFile, files: Collection[SourceFile]) -> bool:
    """Whether it is meant to be expanded alone. `files` are all the descriptions around it."""
    if _OTHER_FORMAT.search(file.path.name) or _is_backup(file, files):
        return False
    root = _root(file) if file.included_by else file.root
    if root is None:
        is_stub = file.path.suffix == ".xacro" and not read_source(file.path)[0].data.strip()
        return not file.included_by and not is_stub
    if root.tag != "robot" or is_srdf(root):
        return not file.is_xacro and not file.included_by  # named .urdf, so say what it is
    # A loop of includes has no other top.
    if includers := [other for other in file.included_by if other not in reach(file)]:
        if not root.get("name") or not _stands_alone(file, root, includers):
            return False
    elif _is_part(file, root, files):
        return False
    makes_links = any(_makes_links(part) for part in reach(file))
    return makes_links or (file.has_unknown_include and not root.find("xacro:macro"))


def _is_backup(file: SourceFile, files: Iterable[SourceFile]) -> bool:
    """Such as `arm (copy).urdf` or `arm_backup.urdf`, beside `arm.urdf`."""
    original = file.path.parent / _BACKUP.sub("", file.path.name)
    return original != file.path and any(other.path == original for other in files)


def _is_part(file: SourceFile, root: Element, files: Collection[SourceFile]) -> bool:
    """Of a file that nobody includes."""
    if not _is_self_contained(root):
        return not root.get("name") or _is_attachment(file, files)
    # A spare gripper is whole, but is not named as a URDF where its folder's robots are.
    named = {other.path for other in files if ".urdf" in other.path.name.lower()}
    is_spare = file.path not in named and file.path.parent in {path.parent for path in named}
    return is_spare and not root.get("name")


def _stands_alone(file: SourceFile, root: Element, includers: list[SourceFile]) -> bool:
    """An included file is also a robot if it is named like one and takes nothing from outside."""
    values = (value for element in root.walk() for value in element.attrib.values())
    if not file.is_xacro and any(map(COMPUTED.search, values)):
        return False  # only its includer expands that
    if all(other.package != file.package for other in includers) and _is_self_contained(root):
        return True
    parts = reach(file)
    if any(part.has_unknown_include for part in parts):
        return False
    # One link alone is a robot's base or a sensor, not a robot.
    has_joints = any(e.tag == "joint" for part in parts for e in _elements(part))
    if ".urdf" not in file.path.name.lower() or not has_joints or _is_rootless(parts):
        return False
    above = list(includers)
    for other in above:
        above += [outer for outer in other.included_by if outer not in above]
    around = {part for other in above for part in reach(other)}.difference(parts)
    return not _words(parts) & (_defined(around) - _defined(parts))


def _is_attachment(file: SourceFile, files: Iterable[SourceFile]) -> bool:
    """All of it is attached to links of another file, as an optional tool does.

    A robot with a misspelt parent still has its root link, and a robot that lacks its root
    shares link names with its sister or lacks only `world`. Both are checked.
    """
    parts = reach(file)
    if not file.is_xacro or not _is_rootless(parts):
        return False
    own = _names(parts, "link")
    mounts = _ends(parts, "parent") - own
    home = file.package, file.package or file.path.parent
    near = (f for f in files if (f.package, f.package or f.path.parent) == home and f not in parts)
    hosts = (links for other in near if not (links := _names([other], "link")) & own)
    patterns = {COMPUTED.sub("*", link) for links in hosts for link in links} - {"*", "world"}
    return bool(mounts) and all(any(fnmatchcase(m, p) for p in patterns) for m in mounts)


def _is_rootless(parts: list[SourceFile]) -> bool:
    """Links are written outside of macros, and each is the child of a joint."""
    tops = [e for part in parts if (root := _root(part)) for e in _outside_macros(root)]
    links = {e.get("name") for e in tops if e.tag == "link"}
    has_calls = any(e.tag.startswith("xacro:") and e.tag not in _MAKES_NO_LINK for e in tops)
    made = _names(parts, "link") if has_calls else links
    return bool(links) and made <= _ends(parts, "child")


def _root(file: SourceFile) -> Element | None:
    return file.root or xml.parse(read_source(file.path)[0]).root


def _elements(file: SourceFile) -> Iterable[Element]:
    return root.walk() if (root := _root(file)) else ()


def _names(files: Iterable[SourceFile], *tags: str) -> set[str]:
    return {e.get("name") or "" for file in files for e in _elements(file) if e.tag in tags}


def _ends(files: Iterable[SourceFile], end: str) -> set[str]:
    return {e.get("link") or "" for file in files for e in _elements(file) if e.tag == end}


def _defined(files: Collection[SourceFile]) -> set[str]:
    """The names of links, macros, their parameters, properties and arguments."""
    macros = (e for file in files for e in _elements(file) if e.tag == "xacro:macro")
    parameters = (re.findall(r"(?<![^\s*])\w+", macro.get("params") or "") for macro in macros)
    return _names(files, *_DEFINITIONS).union(*parameters)


def _words(files: Iterable[SourceFile]) -> set[str]:
    """What could be a use of such a name: a call, a whole value, or a word in an expression."""
    words = set()
    for element in (element for file in files for element in _elements(file)):
        is_call = element.tag.startswith("xacro:")
        words |= {element.tag.removeprefix("xacro:")} if is_call else set()
        for key, value in (*element.attrib.items(), ("", element.text)):
            words |= {value} if is_call or key == "link" else set()
            words.update(re.findall(r"\w+", " ".join(COMPUTED.findall(value))))
    return words


def _outside_macros(root: Element) -> Iterator[Element]:
    for child in root.children:
        yield from _outside_macros(child) if child.tag in CONDITIONS else [child]


def _makes_links(file: SourceFile) -> bool:
    return not file.root or any(e.tag not in _MAKES_NO_LINK for e in _outside_macros(file.root))


def _is_self_contained(root: Element) -> bool:
    parts = list(_outside_macros(root))
    links = {part.get("name") for part in parts if part.tag == "link"}
    parents = (parent for part in parts if part.tag == "joint" for parent in part.findall("parent"))
    return bool(links) and all(parent.get("link") in links for parent in parents)
