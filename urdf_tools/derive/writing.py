"""Puts derived elements into the source, where that overwrites no expression."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from urdf_tools.analysis.patching import layout, values
from urdf_tools.analysis.subject import Subject
from urdf_tools.errors import UsageError
from urdf_tools.load.description import load_path
from urdf_tools.model.edits import AppendChild, Edit, ReplaceElement
from urdf_tools.model.element import Element
from urdf_tools.repair.atomic import Change, change_of
from urdf_tools.repair.rewrite import rewrite

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


class Writing(NamedTuple):
    """`declined` gives the reason for each link that is not among the `written`."""

    changes: list[Change]
    written: list[str]
    declined: dict[str, str]


def require_file(subject: Subject) -> None:
    if subject.description.path is None:
        raise UsageError("--write needs a file, not standard input")


def planned(tag: str, xml_by_link: Mapping[str, str], subject: Subject) -> Writing:
    """The files as they would be with this XML in place of each link's `tag` elements."""
    groups, declined = {}, {}
    for name, xml in xml_by_link.items():
        link = subject.robot.link_named[name].element
        old = link.findall(tag)
        if reason := next(filter(None, (_why_kept(each, link, subject) for each in old)), None):
            declined[name] = reason
        else:
            groups[name] = _edits(link, old, xml)
    contents, reasons = rewrite(list(groups.values()), subject.description)
    declined |= {name: reason for name, reason in zip(groups, reasons, strict=True) if reason}
    changes = [change_of(source, data) for source, data in contents.items() if data != source.data]
    _refuse_if_broken(changes, subject)
    return Writing(changes, [name for name in groups if name not in declined], declined)


def _edits(link: Element, old: Sequence[Element], xml: str) -> list[Edit]:
    if not old:
        return [AppendChild(link, xml)]
    return [ReplaceElement(old[0], xml), *(ReplaceElement(other, "") for other in old[1:])]


def _why_kept(element: Element, link: Element, subject: Subject) -> str | None:
    if subject.description.expansion is None:
        return None
    where = f"its <{element.tag}> at {element.source.name}:{element.line}"
    if element.source is not link.source or not link.offset < element.offset < link.end:
        return f"{where} is written outside the link, by a macro or a block"
    start_tag = element.source.data[element.offset : layout.start_tag(element).end]
    written = _COMMENT.sub("", (start_tag + layout.content(element)).decode())
    return f"{where} is computed" if "<xacro:" in written or values.is_computed(written) else None


def _refuse_if_broken(changes: list[Change], subject: Subject) -> None:
    path = subject.description.path
    if not changes or path is None:
        return
    edited = load_path(path, subject.settings, {change.path: change.new for change in changes})
    if edited.robot is None or list(edited.robot.link_named) != list(subject.robot.link_named):
        raise UsageError("nothing was written: the edited description would not load as before")
