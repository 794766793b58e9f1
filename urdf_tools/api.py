"""The Python API."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from urdf_tools.engine.conclude import conclude
from urdf_tools.engine.run import Result
from urdf_tools.errors import UsageError
from urdf_tools.finding import Finding, NotChecked, Outcome
from urdf_tools.load.collector import paused_collector
from urdf_tools.load.description import Description, load_path, load_text
from urdf_tools.reports import json as json_report
from urdf_tools.reports import text as text_report
from urdf_tools.settings import Settings
from urdf_tools.workspace.jobs import Planner
from urdf_tools.workspace.options import OPTIONS, read_options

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
    verdict: str

    def __init__(self, result: Result) -> None:
        self._result = result.detached()
        self.path, self.robot = result.path, result.robot
        self.links, self.joints = result.links, result.joints
        self.findings, self.not_checked = result.findings, result.not_checked
        self.targets, self.verdict = result.targets, result.verdict.level

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "error")

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "warning")

    @property
    def ok(self) -> bool:
        """Whether the command would exit with 0."""
        return self._result.exit_status() == 0

    def to_dict(self) -> dict[str, Any]:
        """One entry of `descriptions` in the JSON report."""
        return json_report.describe(self._result)

    def __str__(self) -> str:
        return text_report.render([self._result], text_report.Detail(vendor=not self.ok))

    def __repr__(self) -> str:
        return f"<Report {self.path!r}: {text_report.tally([self._result])}>"


def check(
    model: StrPath | bytes | Any,
    *,
    args: Mapping[str, object] | None = None,
    targets: Iterable[str] | str | None = None,
    distro: str | None = None,
    packages: Mapping[str, StrPath] | None = None,
    package_paths: Iterable[StrPath] | StrPath | None = None,
    select: Iterable[str] | str | None = None,
    ignore: Iterable[str] | str | None = None,
    srdf: StrPath | None = None,
    controllers: StrPath | None = None,
    ledger: StrPath | None = None,
    payloads: Mapping[str, float] | None = None,
    strict: bool | None = None,
    baseline: StrPath | None = None,
    require: str | None = None,
    config: StrPath | Literal[False] | None = None,
    **other_options: Any,
) -> Report:
    """Check a path, a `package://` URI, XML text, or a `urdf_parser_py` URDF object.

    The keywords are the config file's keys; `args` are xacro arguments. xacro evaluates Python,
    so check only what you would run. Raises UsageError if the check cannot run.
    """
    named = {name: value for name, value in locals().items() if name in OPTIONS}
    with paused_collector():  # else it walks the whole model between the two steps
        description, settings = load(model, config, args, **named, **other_options)
        result = conclude(description, settings)
    if result.crashes:
        raise UsageError("; ".join(result.crashes))
    return Report(result)


def load(
    model: Any,
    config: StrPath | Literal[False] | None = None,
    args: Mapping[str, object] | None = None,
    **options: Any,
) -> tuple[Description, Settings]:
    """What `check` does before it runs the rules."""
    flags = read_options(options)
    flags["args"] = {name: _xacro_text(value) for name, value in (args or {}).items()}
    planner = Planner(flags, Path(config) if config else None if config is None else False)
    if hasattr(model, "to_xml_string"):
        settings = planner.settings(None)[0]
        return load_text(model.to_xml_string(), "<URDF object>", settings, expand=False), settings
    if isinstance(model, bytes) or (isinstance(model, str) and _is_text(model)):
        settings = planner.settings(None)[0]
        return load_text(model, "<string>", settings, expand=True, folder=Path.cwd()), settings
    if isinstance(model, str | os.PathLike):
        settings = planner.settings(os.fspath(model))[0]
        return load_path(os.fspath(model), settings), settings
    raise UsageError(f"cannot check this {type(model).__name__}: give a path, XML or a URDF object")


def _is_text(model: str) -> bool:
    return not model.strip() or "\n" in model or model.lstrip("\ufeff \t").startswith("<")


def _xacro_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
