"""Prints docs/faults.md: what each target does with each rule's bad example."""

from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.engine.run_example import run_example
from urdf_tools.finding import Finding
from urdf_tools.reports.text import consequences
from urdf_tools.rules.registry import FAMILIES, all_rules, family_of
from urdf_tools.targets.registry import TARGETS
from urdf_tools.targets.target import rejects

_HEAD = """\
# Who does what with which fault

Generated from the code by `make docs`. Each row is what the [targets](targets.md) say of that
[rule](rules.md)'s bad example, on Jazzy (on Lyrical for URDF 1.1 and later). Another case of the
same rule can fare otherwise: `urdf-tools check` says so for yours.

| cell | meaning |
|---|---|
| **rejects** | it does not load the robot |
| drops | it loads the robot without a link, joint, mass or shape that was written |
| changes | it loads the robot with another value |
| tolerates | it loads the robot as meant, and the words below the table say how |
| empty | it loads the robot as meant |"""


def _findings(family: str) -> Iterator[Finding]:
    for rule in all_rules().values():
        if family_of(rule.name) == family and rule.kind:
            found = (f for f in run_example(rule.bad).findings if f.rule == rule.name and f.effects)
            yield from filter(None, [next(found, None)])


def _row(finding: Finding) -> str:
    harms = (effect.harm.value if effect else "" for effect in map(finding.effects.get, TARGETS))
    cells = " | ".join(harms).replace("rejects", "**rejects**")
    return f"| [{finding.rule}](rules.md#{finding.rule}) | {cells} |"


def page() -> str:
    bases = (f"| `{name}` | {target.basis} |" for name, target in TARGETS.items())
    parts = [_HEAD, "\n".join(["| target | basis |", "|---|---|", *bases])]
    header = [f"| rule | {' | '.join(TARGETS)} |", "|---" * (len(TARGETS) + 1) + "|"]
    for family in FAMILIES:
        if findings := list(_findings(family)):
            telling = (f for f in findings if set(f.effects.values()) != {rejects()})
            words = (f"- `{f.rule}`: {consequences(f).replace('<', '&lt;')}." for f in telling)
            parts += [f"## {family}", "\n".join([*header, *map(_row, findings)]), "\n".join(words)]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    print(page(), end="")
