"""Which of the ledger's consumers are targets."""

from __future__ import annotations

import re
from collections.abc import Collection

from urdf_tools.analysis.ledger.record import reading
from urdf_tools.analysis.subject import Subject

_REMARK = re.compile(r"\([^()]*\)")
_RELEASE = re.compile(r"(sim)?(v?\d[\d.]*|fortress|garden|harmonic|ionic|jetty)?$")
_GAZEBO_CLASSIC = re.compile(r"gazebo\W*(classic|9|11)")  # another program than the target


def default_targets(subject: Subject, targets: Collection[str]) -> tuple[str, ...]:
    """Those of `targets` that the ledger names; none if there is no ledger to read."""
    read = reading(subject)
    named = {bare(c.text) for c in read.ledger.consumers} if read and read.ledger else set()
    return tuple(target for target in targets if bare(target) in named)


def bare(consumer: str) -> str:
    """`RViz 2` is `rviz`, and `Gazebo Harmonic` is `gazebo`."""
    words = consumer[:200].casefold()
    if _GAZEBO_CLASSIC.match(words):
        return words
    return _RELEASE.sub("", re.sub(r"[\s_-]", "", _REMARK.sub("", words)))
