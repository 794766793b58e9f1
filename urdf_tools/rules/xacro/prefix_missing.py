from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.spelling import spelling
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.edits import (
    RenameElement,
    safe,
)
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule

_MACRO = ex.tag('xacro:macro name="wheel"', '<link name="wheel"/>')


@rule(
    "xacro-prefix-missing",
    "warning",
    bad=ex.xacro(_MACRO, "<wheel/>"),
    good=ex.xacro(_MACRO, "<xacro:wheel/>"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A macro call or xacro directive lacks `xacro:`.

    Old ROS 1 versions took it without. Now it is copied to the output, where nothing reads it.
    """
    for stranger in spelling(subject).unprefixed:
        name, call = stranger.name, stranger.child
        if call is not None:
            label = f' name="{call.get("name")}"' if call.get("name") else ""
            yield Fault(
                f"<{name}{label}> lacks the xacro: prefix, so it is not expanded",
                f"write <xacro:{name}>",
                call,
                fix=safe(RenameElement(call, f"xacro:{name}")),
                key=(stranger.holder, "content"),
            )
