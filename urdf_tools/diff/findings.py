"""Which findings are new, and which are gone."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from pathlib import Path

from urdf_tools.diff.matching import Matching
from urdf_tools.finding import Finding

_QUOTED = re.compile(r"'([^'\s]+)'")


def gained_and_lost(
    old: Sequence[Finding], new: Sequence[Finding], matching: Matching
) -> tuple[list[Finding], list[Finding]]:
    """A finding stays the same one when its line or figures change, or its part is renamed."""
    gained, lost = list(new), list(old)
    for by_words in (True, False):
        before = [_identity(finding, by_words, matching) for finding in lost]
        after = [_identity(finding, by_words, None) for finding in gained]
        gained, lost = _unmatched(gained, after, before), _unmatched(lost, before, after)
    return gained, lost


def _identity(finding: Finding, by_words: bool, matching: Matching | None) -> Hashable:
    link, joint, quoted = finding.link, finding.joint, _QUOTED.findall(finding.message)
    if matching:
        link, joint = matching.links.get(link or "", link), matching.joints.get(joint or "", joint)
        quoted = [matching.new_name(name) for name in quoted]
    # A finding on no link or joint is told from others by the first name that it gives.
    subject = (link, joint) if link or joint else tuple(Path(name).name for name in quoted[:1])
    return finding.rule, finding.severity, subject, by_words and _QUOTED.sub("", finding.message)


def _unmatched(
    findings: list[Finding], own: list[Hashable], other: list[Hashable]
) -> list[Finding]:
    spare, left = Counter(other), []
    for finding, identity in zip(findings, own, strict=True):
        spare[identity] -= 1
        if spare[identity] < 0:
            left.append(finding)
    return left
