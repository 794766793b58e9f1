"""A file, a xacro or a text, loaded as far as it goes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from urdf_tools.errors import UsageError
from urdf_tools.load import limits, xml
from urdf_tools.load.collector import paused_collector
from urdf_tools.load.packages import Packages, absolute
from urdf_tools.load.resources import Resources
from urdf_tools.load.robot import build_robot
from urdf_tools.load.step import is_step
from urdf_tools.load.text import decode, display_name, read_bytes
from urdf_tools.load.xacro.expansion import Expansion, ExpansionRequest, Failure
from urdf_tools.model.element import Element
from urdf_tools.model.problem import Problem
from urdf_tools.model.robot import Robot
from urdf_tools.settings import Settings
from urdf_tools.source import Source

INCLUDE_KINDS = ("xacro-file", "xacro-package")
STEP_FILE = "a STEP file"
_SYNTAX_KINDS = ("encoding", "prolog", "malformed")
_NOT_XML = {
    ".stl": "an STL mesh",
    ".obj": "an OBJ mesh",
    ".ply": "a PLY mesh",
    ".glb": "a glTF mesh",
    ".gltf": "a glTF mesh",
    ".yaml": "a YAML file",
    ".py": "a Python file",
}


@dataclass(eq=False)
class Description:
    """`robot` is None if there is no URDF to read; `problems` then say why."""

    source: Source
    resources: Resources
    problems: list[Problem] = field(default_factory=list)
    root: Element | None = None
    robot: Robot | None = None
    expansion: Expansion | None = None

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def path(self) -> Path | None:
        return self.source.path

    @property
    def sources(self) -> list[Source]:
        """Every XML file that went into it."""
        return self.expansion.sources if self.expansion else [self.source]

    @property
    def urdf(self) -> str | None:
        """The text that a consumer is given."""
        return self.expansion.urdf if self.expansion else self.source.data.decode()

    @property
    def can_be_judged(self) -> bool:
        """False when no consumer would ever get a URDF, or when it was refused here."""
        kinds = {problem.kind for problem in self.problems}
        if kinds & {"too-large", "entity"}:
            return False
        if self.expansion is None:
            return True
        return self.root is not None and not kinds.intersection(_SYNTAX_KINDS)


def load_path(
    model: str | Path, settings: Settings, edited: Mapping[Path, bytes] | None = None
) -> Description:
    """Load a path, `package://` or `file://`. Raises UsageError if it cannot be opened.

    `edited` holds bytes to read in place of a file's, by absolute path.
    """
    given = model_path(model, settings)
    path, name = absolute(given), display_name(given) if "://" in str(model) else str(model)
    raw = edited[path] if edited and path in edited else read_bytes(given)
    return _load(*decode(raw, name, path), settings, path.parent, True, edited)


def load_text(
    text: str | bytes, name: str, settings: Settings, *, expand: bool, folder: Path | None = None
) -> Description:
    """Load a text. xacro runs Python, so `expand` only what the user gave in person.

    Relative paths start at `folder`; without one they are not checked.
    """
    raw = text.encode(errors="replace") if isinstance(text, str) else text
    return _load(*decode(raw, name), settings, folder, expand)


def model_path(model: str | Path, settings: Settings) -> Path:
    if "://" not in str(model):
        return Path(model)
    packages = Packages.of(settings, Path.cwd())
    resource = Resources(packages, Path.cwd()).resolve(str(model))
    if resource.path is not None:
        return resource.path
    if resource.wanted is not None:
        raise UsageError(f"cannot read {model}: {resource.wanted} does not exist")
    if resource.package is not None:
        raise UsageError(
            f"cannot read {model}: package '{resource.package}' was not found. Source its"
            f" workspace, or pass --package {resource.package}=DIR"
        )
    raise UsageError(f"cannot read {model}: give a path, package://NAME/FILE or file:///PATH")


@paused_collector()
def _load(
    source: Source,
    problems: list[Problem],
    settings: Settings,
    folder: Path | None,
    expand: bool,
    edited: Mapping[Path, bytes] | None = None,
) -> Description:
    packages = Packages.of(settings, folder)
    description = Description(source, Resources(packages, folder), problems)
    if any(problem.kind == "too-large" for problem in problems):
        return description
    if kind := _foreign_format(source):
        description.problems = [Problem("foreign", "format", source, name=kind)]
        return description
    document = xml.parse(source)
    has_find = settings.usage.runs_xacro and b"$(find " in source.data
    if expand and (has_find or is_xacro(source, document.root)):
        _expand(
            description,
            document,
            ExpansionRequest(source, settings.args, description.resources, folder, edited),
        )
    else:
        description.root = document.root
        problems += document.problems
    root = description.root
    if root is not None and root.tag == "robot" and not is_srdf(root):
        links = root.findall("link")
        if len(links) > limits.LINKS:
            last = links[limits.LINKS]
            problems.append(Problem("too-large", "links", last.source, last.offset))
        else:
            description.robot = build_robot(root)
    return description


def _expand(description: Description, document: xml.ParsedXml, request: ExpansionRequest) -> None:
    from urdf_tools.load.xacro.process import expand

    description.problems += document.problems
    if document.root is None:
        description.expansion = Expansion([description.source])
        return
    expansion, root = expand(request)
    for name in expansion.packages:
        description.resources.packages.find(name)
    manifests = description.resources.packages.project.packages.values()
    absent = {problem.name for problem in expansion.problems if problem.kind == "xacro-package"}
    is_declared = any(absent & manifest.dependencies for manifest in manifests)
    if (
        root is None
        and not is_declared
        and _is_leftover(description.source, document.root, expansion)
    ):
        # An include that is not found here may be found by the launch.
        description.problems += [p for p in expansion.problems if p.kind in INCLUDE_KINDS]
        description.root = document.root
    else:
        description.expansion, description.root = expansion, root
        description.problems += expansion.problems


def _is_leftover(source: Source, root: Element, failed: Expansion) -> bool:
    """Whether a .urdf that xacro cannot expand is plain URDF, except for some xacro elements."""
    name = source.name.lower()
    if not name.endswith(".urdf") or ".xacro." in name or not root.find("link"):
        return False
    tags = {element.tag for element in root.walk()}
    # With definitions of its own it is meant as xacro, and xacro's failure says more.
    is_meant = tags & {"xacro:macro", "xacro:include", "xacro:property", "xacro:arg"}
    if is_meant and not any(map(_lacks_another_file, failed.problems)):
        return False
    parts = (part for part in root.children if part.tag in ("link", "joint"))
    plain = (e for part in parts for e in part.walk() if not e.tag.startswith("xacro:"))
    return any(tag.startswith("xacro:") for tag in tags) and not any(map(_has_expression, plain))


def _lacks_another_file(problem: Problem) -> bool:
    """An include that is not found, or a macro of which no file has a trace."""
    if isinstance(problem, Failure) and (problem.kind, problem.form) == (
        "xacro-undefined",
        "macro",
    ):
        return not (problem.guess or problem.reason)
    return problem.kind in INCLUDE_KINDS


def _has_expression(element: Element) -> bool:
    return any("${" in value or "$(" in value for value in (*element.attrib.values(), element.text))


def _foreign_format(source: Source) -> str | None:
    """What a file is that is not even XML, where its first bytes or its name tell."""
    head = source.data[:200].lstrip()
    if head.startswith(b"version https://git-lfs"):
        return "a Git LFS pointer"
    if head.startswith(b"<") or not head:
        return None
    if is_step(source.name, head):
        return STEP_FILE
    if head.startswith((b"solid ", b"solid\n")):
        return _NOT_XML[".stl"]
    return _NOT_XML.get(".glb" if head.startswith(b"glTF") else Path(source.name).suffix.lower())


def is_xacro(source: Source, root: Element | None) -> bool:
    """By content. The file's name decides only where the content could be either."""
    data = source.data
    if source.name.lower().endswith(".xacro"):
        return True
    if root is None:
        return b"<xacro:" in data
    if b"xacro" not in data:
        return False
    declared = "xmlns:xacro" in root.attrib
    return any(
        element.tag.startswith("xacro:") or (declared and _has_expression(element))
        for element in root.walk()
    )


def is_srdf(root: Element) -> bool:
    tags = {child.tag for child in root.children}
    return "link" not in tags and bool(tags & {"group", "disable_collisions", "virtual_joint"})
