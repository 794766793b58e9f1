"""SARIF 2.1.0, for code scanning."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from urdf_tools import __version__
from urdf_tools.engine import Result
from urdf_tools.finding import Finding
from urdf_tools.reports.text import details, label
from urdf_tools.rules.registry import all_rules
from urdf_tools.source import Step

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


def render(results: Sequence[Result]) -> str:
    used = sorted({finding.rule for result in results for finding in result.findings})
    notes = [
        {"level": "note", "message": _text(f"{label(r)}: not checked: {e.what}: {e.why}")}
        for r in results
        for e in r.not_checked
    ]
    run = {
        "tool": {
            "driver": {
                "name": "urdf-tools",
                "version": __version__,
                "rules": list(map(_rule, used)),
            }
        },
        "invocations": [
            {
                "executionSuccessful": not any(result.crashes for result in results),
                "toolExecutionNotifications": notes,
            }
        ],
        "columnKind": "unicodeCodePoints",
        "results": [_result(f, used.index(f.rule), r) for r in results for f in r.findings],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _text(text: str) -> dict[str, str]:
    """Braces would be placeholders, and `[a](b)` a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "\\](")}


def _rule(name: str) -> dict[str, Any]:
    rule = all_rules()[name]
    return {
        "id": name,
        "shortDescription": _text(rule.summary),
        "fullDescription": _text(" ".join(rule.why.split())),
        "help": _text(f"Run: urdf-tools explain {name}"),
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _result(finding: Finding, rule_index: int, result: Result) -> dict[str, Any]:
    related = [
        {"id": index, "message": _text(f"{step.kind} '{step.name}'"), **_location(step)}
        for index, step in enumerate((*finding.via, *finding.value_from))
    ]
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": _text("\n".join([finding.message, *details(finding)])),
        "locations": [_location(finding)],
        "relatedLocations": related,
        "properties": {"description": label(result)},
    }


def _location(place: Finding | Step) -> dict[str, Any]:
    path = Path(place.file)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    physical: dict[str, Any] = {"artifactLocation": {"uri": uri}}
    if place.line:
        physical["region"] = {"startLine": place.line, "startColumn": place.column or 1}
    return {"physicalLocation": physical}
