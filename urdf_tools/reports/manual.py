"""The rules' documentation, from the rules themselves and real runs of their examples."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import fill

from urdf_tools.engine.run_example import run_example
from urdf_tools.finding import Finding
from urdf_tools.reports.styled import Line
from urdf_tools.reports.text import STYLES, consequences
from urdf_tools.rules.registry import FAMILIES, all_rules, family_of
from urdf_tools.rules.rule import Rule


def listing() -> Iterator[Line]:
    width = max(map(len, all_rules()))
    for rule in all_rules().values():
        level = f"{rule.severity:9}", STYLES[rule.severity]
        yield [(f"{rule.name:{width}}  ", "bold"), level, rule.summary]
    yield []
    yield [
        ("A selected target that rejects, drops or changes something raises the severity.", "dim")
    ]


def explanation(rule: Rule) -> Iterator[Line]:
    finding = _demonstration(rule)
    yield [(rule.name, "bold"), f": {rule.summary}"]
    yield from _paragraph(rule.why)
    for title, style, example in (("Bad", "red", rule.bad), ("Good", "green", rule.good)):
        yield []
        yield [(f"{title}:", f"bold {style}")]
        yield from ([f"    {line}"] for line in example.shown.splitlines())
    yield []
    for label, text in _facts(rule, finding):
        yield [(f"{label}: ", "bold"), text]


def reference() -> str:
    """docs/rules.md."""
    parts = [
        "# Rules",
        "Generated from the code by `make docs`. `urdf-tools explain RULE` prints one entry.\n"
        "[Severity](checking.md#severity) says how targets raise a rule's own severity.",
    ]
    for family in FAMILIES:
        parts.append(f"## {family}")
        for rule in (rule for rule in all_rules().values() if family_of(rule.name) == family):
            parts += [f"### {rule.name}", _escaped(rule.summary), _escaped(rule.why)]
            for title, example in (("Bad", rule.bad), ("Good", rule.good)):
                parts += [f"{title}:", f"```xml\n{example.shown.rstrip()}\n```"]
            parts.append("\n".join(f"- {label}: {text}" for label, text in _own_facts(rule)))
    return "\n\n".join(parts) + "\n"


def _escaped(text: str) -> str:
    pieces = text.split("`")
    pieces[::2] = [piece.replace("<", "&lt;") for piece in pieces[::2]]
    return "`".join(pieces)


def _paragraph(text: str) -> Iterator[Line]:
    for paragraph in text.split("\n\n"):
        yield []
        yield from ([line] for line in fill(paragraph, 96).splitlines())


def _demonstration(rule: Rule) -> Finding | None:
    return next((f for f in run_example(rule.bad).findings if f.rule == rule.name), None)


def _own_facts(rule: Rule) -> Iterator[tuple[str, str]]:
    yield "Severity", rule.severity
    if rule.thresholds:
        yield "Thresholds", ", ".join(f"{k} = {v:g}" for k, v in rule.thresholds.items())


def _facts(rule: Rule, finding: Finding | None) -> Iterator[tuple[str, str]]:
    yield from _own_facts(rule)
    if finding and finding.effects:
        yield "With the bad example", consequences(finding)
    if finding and finding.fix:
        yield "Fix", finding.fix
