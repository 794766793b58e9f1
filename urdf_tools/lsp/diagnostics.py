"""The findings of all robots, as the protocol's diagnostics on the text that is open now."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from lsprotocol import types

from urdf_tools.finding import SEVERITIES
from urdf_tools.lsp.checks import Mark
from urdf_tools.lsp.documents import DocumentSpan, OpenDocuments
from urdf_tools.lsp.robots import Robots
from urdf_tools.reports.finding_text import consequences
from urdf_tools.wording import printable

SOURCE = "urdf-tools"
Diagnostics = dict[str, list[types.Diagnostic]]  # by URI
_SEVERITY = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
}
_STEP_WORDS = {
    "macro": "macro '{}' is called here",
    "include": "{} is included here",
    "use": "'{}' is used here",
}
_MOST_MESSAGES = 3  # a macro's line may be at fault once for each call
_MOST_RELATED = 20


def diagnostics(robots: Robots, documents: OpenDocuments) -> Diagnostics:
    """One rule at one place is one diagnostic, whichever robots and calls reach it."""
    groups: dict[tuple[str, DocumentSpan], list[Mark]] = defaultdict(list)
    failures = dict(robots.failures)
    for robot in robots.all():
        for mark in robot.marks():
            for place in shown_at(mark, documents):
                groups[mark.finding.rule, place].append(mark)
        if robot.failure:
            failures |= dict.fromkeys(robot.files.intersection(documents.opened), robot.failure)
    found = defaultdict(list)
    for (_, place), marks in groups.items():
        found[place.document.uri].append(_diagnostic(place, marks, documents))
    for path, reason in failures.items():
        found[documents.uri(path)].append(_not_checked(reason))
    return found


def shown_at(mark: Mark, documents: OpenDocuments) -> Iterator[DocumentSpan]:
    """An error in a file that is not open also shows on an open line that leads to or uses it."""
    places = [mark.place]
    if mark.finding.severity == "error" and mark.place.document.path not in documents.opened:
        steps = (*mark.finding.via, mark.finding.used_at)
        leading = [(step, place) for step, place in mark.steps if step in steps]
        places += [place for _, place in leading if place.document.path in documents.opened][:1]
    return filter(None, (_now(place, documents) for place in places))


def _now(place: DocumentSpan, documents: OpenDocuments) -> DocumentSpan | None:
    path = place.document.path
    return place.moved(documents.opened.get(path) or documents.saved(path))


def _diagnostic(
    place: DocumentSpan, marks: Sequence[Mark], documents: OpenDocuments
) -> types.Diagnostic:
    worst = min(marks, key=lambda mark: SEVERITIES.index(mark.finding.severity))
    finding = worst.finding
    messages = list(dict.fromkeys(mark.finding.message for mark in (worst, *marks)))
    lines = messages[:_MOST_MESSAGES]
    if more := len(messages) - len(lines):
        lines.append(f"and {more} more like these")
    related = {at: _words(s.kind, s.name) for mark in marks for s, at in mark.steps}
    if worst.place.document.path != place.document.path:
        lines[0] = f"in {Path(finding.file).name}:{finding.line}: {lines[0]}"
        related = {worst.place: "the fault is here", **related}
    lines += filter(None, [consequences(finding), f"help: {finding.help}"])
    moved = {_now(at, documents): words for at, words in related.items()}
    return types.Diagnostic(
        place.location.range,
        "\n".join(map(printable, lines)),
        _SEVERITY[finding.severity],
        code=finding.rule,
        source=SOURCE,
        related_information=[
            types.DiagnosticRelatedInformation(at.location, words)
            for at, words in moved.items()
            if at and at != place
        ][:_MOST_RELATED],
    )


def _words(kind: str, name: str) -> str:
    return printable(_STEP_WORDS.get(kind, f"{kind} '{{}}'").format(name))


def _not_checked(reason: str) -> types.Diagnostic:
    first_line = types.Range(types.Position(0, 0), types.Position(1, 0))
    message = "\n".join(map(printable, f"not checked: {reason}".splitlines()))
    return types.Diagnostic(first_line, message, types.DiagnosticSeverity.Warning, source=SOURCE)
