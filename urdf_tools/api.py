"""The Python API."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from urdf_tools import engine
from urdf_tools.errors import UsageError
from urdf_tools.finding import Finding, NotChecked, Outcome
from urdf_tools.load.description import Description, load_path, load_text
from urdf_tools.reports import json as json_report
from urdf_tools.reports import text as text_report
from urdf_tools.settings import Settings, distro_named, sourced_distro

StrPath = str | os.PathLike[str]


class Report:
    """What a check found. `str(report)` is the text that the command prints."""

    path: str
    robot: str | None
    links: int | None
    joints: int | None
    findings: tuple[Finding, ...]
    not_checked: tuple[NotChecked, ...]
    targets: Mapping[str, Outcome]

    def __init__(self, result: engine.Result) -> None:
        self._result = result.detached()
        self.path, self.robot = result.path, result.robot
        self.links, self.joints = result.links, result.joints
        self.findings, self.not_checked = result.findings, result.not_checked
        self.targets = result.targets

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "error")

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "warning")

    @property
    def ok(self) -> bool:
        """Whether there is no error."""
        return not self.errors

    def to_dict(self) -> dict[str, Any]:
        """One entry of `descriptions` in the JSON report."""
        return json_report.describe(self._result)

    def __str__(self) -> str:
        return text_report.render([self._result])

    def __repr__(self) -> str:
        return f"<Report {self.path!r}: {text_report.tally([self._result])}>"


def check(
    model: StrPath | bytes | Any,
    *,
    args: Mapping[str, object] | None = None,
    targets: Iterable[str] | str = (),
    distro: str | None = None,
    packages: Mapping[str, StrPath] | None = None,
    package_paths: Iterable[StrPath] | StrPath = (),
    select: Iterable[str] | str = (),
    ignore: Iterable[str] | str = (),
) -> Report:
    """Check a path, a `package://` URI, XML text, or a `urdf_parser_py` URDF object.

    The keywords are the command's flags; `args` are xacro arguments. xacro evaluates Python, so
    check only what you would run. Raises UsageError if the check cannot run.
    """
    if isinstance(package_paths, str | os.PathLike):
        package_paths = [package_paths]
    settings = Settings(
        args={name: _xacro_text(value) for name, value in (args or {}).items()},
        targets=_names(targets),
        distro=distro_named(distro) if distro else sourced_distro(),
        packages={name: Path(folder) for name, folder in (packages or {}).items()},
        package_paths=tuple(map(Path, package_paths)),
        select=_names(select),
        ignore=_names(ignore),
    )
    result = engine.run(_load(model, settings), settings)
    if result.crashes:
        raise UsageError("; ".join(result.crashes))
    return Report(result)


def _names(given: Iterable[str] | str) -> tuple[str, ...]:
    return tuple(given.replace(",", " ").split() if isinstance(given, str) else given)


def _xacro_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _load(model: Any, settings: Settings) -> Description:
    if hasattr(model, "to_xml_string"):
        return load_text(model.to_xml_string(), "<URDF object>", settings, expand=False)
    if isinstance(model, bytes) or (isinstance(model, str) and _is_text(model)):
        return load_text(model, "<string>", settings, expand=True, folder=Path.cwd())
    if isinstance(model, str | os.PathLike):
        return load_path(os.fspath(model), settings)
    raise UsageError(f"cannot check a {type(model).__name__}: give a path, XML or a URDF object")


def _is_text(model: str) -> bool:
    return not model.strip() or "\n" in model or model.lstrip("\ufeff \t").startswith("<")
