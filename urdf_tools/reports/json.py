"""The JSON report. Keys may be added, never removed."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from urdf_tools.engine import Result
from urdf_tools.finding import Finding

SCHEMA_VERSION = 1


def render(results: Sequence[Result]) -> str:
    report = {"schema_version": SCHEMA_VERSION, "descriptions": [describe(r) for r in results]}
    return json.dumps(report, indent=2) + "\n"


def describe(result: Result) -> dict[str, Any]:
    return {
        "path": result.path,
        "robot": result.robot,
        "links": result.links,
        "joints": result.joints,
        "args": dict(result.args),
        "distro": result.distro,
        "suppressed": result.suppressed,
        "baselined": result.baselined,
        "verdict": result.verdict.level,
        "ledger": result.verdict.ledger,
        "assumptions": [assumption._asdict() for assumption in result.verdict.assumptions],
        "findings": [_finding(finding) for finding in result.findings],
        "not_checked": [asdict(entry) for entry in result.not_checked],
        "targets": {
            name: {"outcome": t.outcome, "because": list(t.because), "selected": t.selected}
            for name, t in result.targets.items()
        },
    }


def _finding(finding: Finding) -> dict[str, Any]:
    plain = ("rule", "severity", "message", "help", "link", "joint", "file", "line", "column")
    return {
        **{key: getattr(finding, key) for key in plain},
        "via": [vars(step).copy() for step in finding.via],
        "value_from": [vars(step).copy() for step in finding.value_from],
        "effects": {
            name: {"harm": effect.harm.value, "text": effect.text}
            for name, effect in finding.effects.items()
        },
        "fix": finding.fix,
    }
