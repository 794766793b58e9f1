from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.gazebo import extensions
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.typos import is_keyword_typo
from urdf_tools.causes.sdf import UnreadSetting
from urdf_tools.finding import Fault
from urdf_tools.model.edits import Fix, RenameAttribute, RenameElement, safe, unsafe
from urdf_tools.model.element import Element
from urdf_tools.model.gazebo import JOINT_SETTINGS, LINK_SETTINGS
from urdf_tools.rules.gazebo import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import intended_name, is_switched_off, is_typo, nearest

_KNOWN = (*LINK_SETTINGS, *JOINT_SETTINGS, "static", "sensor", "plugin")
_OTHER_WORDS = {"mu": "mu1", "friction": "mu1"}
# SDF's own elements, which sdformat copies as they are.
_NATIVE = ("self_collide", "canonicalBody")
# A simulation that works without these may get worse with their untried values.
_TUNING = ("kp", "kd", "minDepth", "maxVel", "maxContacts", "stopCfm", "stopErp", "fudgeFactor")
_FOR_REFERENCE = ("ref", "link", "joint", "name")


@rule(
    "gazebo-misspelt",
    "warning",
    cause=UnreadSetting(),
    bad=demo.gazebo("arm", "<mu_1>0.8</mu_1>"),
    good=demo.gazebo("arm", "<mu1>0.8</mu1>"),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A `<gazebo>` block's reference or one of its settings is misspelt.

    sdformat copies what it does not know into the model, where nothing reads it. Letter case
    counts. It is advice for settings that only tune Gazebo Classic's solver, such as `minDepth`.
    """
    for block, reference in extensions(subject):
        for attribute, value in () if reference else block.attrib.items():
            is_part = value in subject.robot.link_named or value in subject.robot.joint_named
            is_other_word = attribute in _FOR_REFERENCE and is_part
            if attribute != "reference" and (is_other_word or is_typo(attribute, "reference")):
                is_sure = is_other_word or is_keyword_typo(attribute, "reference")
                yield Fault(
                    f"<gazebo> has no attribute '{attribute}', so the block does not apply to"
                    f" '{value}'",
                    f'write reference="{value}"',
                    block,
                    attribute,
                    fix=safe(RenameAttribute(block, attribute, "reference")) if is_sure else None,
                    key=(block, "reference"),
                )
        for child in block.children:
            if (
                child.tag not in _KNOWN
                and child.tag not in _NATIVE
                and (meant := _meant(child.tag))
            ):
                is_tuning = meant in _TUNING
                yield Fault(
                    f"<{child.tag}> is not read in the <gazebo> block of "
                    + (f"'{reference}'" if reference else "the model"),
                    f"remove it; or write <{meant}>, and check its value, which has had no effect"
                    if is_tuning
                    else f"write <{meant}>",
                    child,
                    severity="info" if is_tuning else None,
                    cause=UnreadSetting(is_empty=is_tuning),
                    fix=None if is_tuning else _renaming(child, meant),
                )


def _renaming(child: Element, meant: str) -> Fix | None:
    edit = RenameElement(child, meant)
    if is_keyword_typo(child.tag, meant):
        return safe(edit)
    return unsafe(edit) if child.tag in _OTHER_WORDS else None


def _meant(tag: str) -> str | None:
    if any(is_switched_off(tag, known) for known in _KNOWN):
        return None
    plain = tag.replace("_", "").lower()
    alike = next((known for known in _KNOWN if known.lower() == plain), None)
    return (
        alike
        or _OTHER_WORDS.get(tag)
        or (intended_name(tag, _KNOWN) if nearest(tag, _KNOWN, 0.8) else None)
    )
