"""Something that went wrong while loading, for a rule to report."""

from __future__ import annotations

from urdf_tools.frozen import frozen
from urdf_tools.source import Location, Source, Step


@frozen()
class Problem:
    """`kind` picks the rule and `form` the case; `offset` and `end` span the faulty bytes."""

    kind: str
    form: str
    source: Source
    offset: int = 0
    end: int = 0
    detail: str = ""
    name: str = ""
    choices: tuple[str, ...] = ()
    via: tuple[Step, ...] = ()

    @property
    def location(self) -> Location:
        return self.source.locate(self.offset, self.via)
