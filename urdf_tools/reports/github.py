"""Workflow commands, which GitHub Actions shows as annotations on the lines."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from urdf_tools.engine import Result
from urdf_tools.reports import text
from urdf_tools.wording import printable

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}


def render(results: Sequence[Result], info: bool = False) -> str:
    # Variants of one model often share a finding.
    lines = dict.fromkeys(line for result in results for line in _commands(result, info))
    return "".join(f"{line}\n" for line in (*lines, f"urdf-tools: {text.tally(results)}"))


def _commands(result: Result, info: bool) -> Iterator[str]:
    for group in text.grouped(f for f in result.findings if info or f.severity != "info"):
        first = group[0]
        place = {"file": _in_workspace(first.file), "line": first.line, "col": first.column}
        body = [first.message, *text.details(first, group[1:])]
        yield _command(_COMMANDS[first.severity], body, **place, title=first.rule)
    for shortfall in result.shortfalls:
        yield _command("error", [shortfall], title=text.label(result))
    for entry in result.not_checked:
        yield _command("notice", [f"not checked: {entry.what}: {entry.why}"], title=result.path)


def _in_workspace(file: str) -> str:
    """Annotations are relative to the checkout, wherever the step runs."""
    workspace, path = os.environ.get("GITHUB_WORKSPACE"), Path(os.path.abspath(file))
    if workspace and path.is_relative_to(workspace):
        return path.relative_to(workspace).as_posix()
    return Path(file).as_posix()


def _command(name: str, body: list[str], **properties: object) -> str:
    def escaped(words: object) -> str:
        return printable(str(words)).replace("%", "%25")

    listed = ",".join(
        f"{key}={escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
        if value is not None
    )
    return f"::{name} {listed}::{'%0A'.join(map(escaped, body))}"
