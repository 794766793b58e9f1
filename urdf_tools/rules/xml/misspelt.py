from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.spelling import spelling
from urdf_tools.analysis.syntax.typos import is_keyword_typo
from urdf_tools.causes.document import Ignored
from urdf_tools.finding import Fault
from urdf_tools.model.edits import Edit, RenameAttribute, RenameElement, safe
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule
from urdf_tools.rules.xml._ignored import key_of, matters


@rule(
    "xml-misspelt",
    "warning",
    cause=Ignored,
    bad=ex.link(ex.tag("colision", ex.BOX)),
    good=ex.link(ex.tag("collision", ex.BOX)),
)
def check(subject: Subject) -> Iterator[Fault]:
    """An element or attribute is misspelt.

    Parsers ignore what they do not know, so the robot loads without it. Where that changes
    nothing, as with an origin of zeros, it is only advice.
    """
    for unknown_name, meant in spelling(subject).misspelt:
        holder, _, name, child = unknown_name
        edit: Edit
        if child:
            message, advice = f"<{name}> is not a URDF element", f"write <{meant}>"
            edit = RenameElement(child, meant)
        else:
            message, advice = f"<{holder.tag}> has no attribute '{name}'", f"write {meant}"
            edit = RenameAttribute(holder, name, meant)
        is_unlimited = meant == "limit" and child and "-1" in child.attrib.values()
        if is_unlimited:  # SDF's way, which URDF refuses
            advice = "remove it, or write <limit> with real values in place of -1"
        defined = child.get("name") if child and meant in ("link", "joint", "material") else None
        is_wrapper = child and child.find(meant)  # <visuals> around <visual>
        is_fixable = is_keyword_typo(name, meant) and not (is_wrapper or is_unlimited)
        counts = matters(unknown_name, meant)
        yield Fault(
            f"{message}, so the {meant}{f' {defined!r}' if defined else ''} is not read",
            advice,
            child or holder,
            None if child else name,
            severity=None if counts else "info",
            cause=Ignored(meant, counts),
            fix=safe(edit) if is_fixable else None,
            key=key_of(unknown_name, meant),
        )
