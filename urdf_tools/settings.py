"""Everything that a check can be told, from flags, the config file or the Python API."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import TYPE_CHECKING

from urdf_tools.errors import UsageError
from urdf_tools.finding import Severity
from urdf_tools.frozen import frozen
from urdf_tools.model.project import Project
from urdf_tools.usage import Standing, Usage
from urdf_tools.wording import unknown_choice

if TYPE_CHECKING:
    from urdf_tools.recording import RecordedRun

DISTROS = ("humble", "jazzy", "kilted", "lyrical")
REQUIREMENTS = ("provisional", "documented")
ACTUATORS = ("motor", "position", "velocity")
DEFAULT_DISTRO = "jazzy"
_ALIASES = {"rolling": DISTROS[-1]}


def distro_named(name: str) -> str:
    name = _ALIASES.get(name, name)
    if name not in DISTROS:
        raise UsageError(unknown_choice("distro", name, [*DISTROS, *_ALIASES]))
    return name


def sourced_distro() -> str:
    return modelled_distro(os.environ.get("ROS_DISTRO", "").strip().lower() or DEFAULT_DISTRO)


def modelled_distro(name: str) -> str:
    """For one that is not modelled, the newest before it (they go by alphabet)."""
    return max((distro for distro in DISTROS if distro <= name), default=DISTROS[0])


@frozen()
class Override:
    """Re-grades rules, or with no severity ignores them, where the patterns match.

    `paths` start at `folder`, the config file's.
    """

    rules: tuple[str, ...]
    severity: Severity | None
    links: tuple[str, ...] = ()
    joints: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    folder: Path = Path()


@frozen()
class JointTuning:
    """How to simulate the joints that match. What is None is left to the estimate."""

    joints: tuple[str, ...]
    actuator: str | None = None  # one of ACTUATORS, or "none"
    armature: float | None = None
    kp: float | None = None
    kv: float | None = None
    home: float | None = None


@frozen()
class Settings:
    """With no `targets`, the ledger's are selected, else urdfdom."""

    args: Mapping[str, str] = field(default_factory=dict)
    targets: tuple[str, ...] = ()
    distro: str = field(default_factory=sourced_distro)
    packages: Mapping[str, Path] = field(default_factory=dict)
    package_paths: tuple[Path, ...] = ()
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    overrides: tuple[Override, ...] = ()
    thresholds: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    srdf: Path | None = None
    controllers: Path | None = None
    ledger: Path | None = None
    payloads: tuple[tuple[str, float], ...] = ()  # link, kilograms
    simulation: tuple[JointTuning, ...] = ()
    strict: bool = False
    baseline: Path | None = None
    require: str | None = None  # the least verdict that passes
    usage: Usage = field(default_factory=Usage)
    standing: frozenset[Standing] = frozenset()  # empty for a file that the user names
    project: Project = field(default_factory=Project)
    evidence: Mapping[str, str] = field(default_factory=dict)  # for "distro" and each program
    is_distro_assumed: bool = False  # it is only the default, or one of several
    may_be_before_humble: bool = False  # Humble was inferred, but nothing names it or a later one
    recording: RecordedRun | None = None  # what `check --bag` saw

    def since(self, distro: str) -> bool:
        return DISTROS.index(self.distro) >= DISTROS.index(distro)

    def surely_since(self, distro: str) -> bool:
        return self.since(distro) and not self.is_distro_assumed
