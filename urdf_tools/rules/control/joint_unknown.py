from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from urdf_tools.analysis.extensions.control import blocks
from urdf_tools.analysis.extensions.controllers import configuration
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_suggestions import NameSuggester
from urdf_tools.causes.control import UncontrollableJoint
from urdf_tools.finding import Fault
from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.rule import rule


@rule(
    "control-joint-unknown",
    "warning",
    cause=UncontrollableJoint(),
    bad=demo.block(ex.tag('joint name="shoulder_joint"', demo.COMMAND, demo.STATE)),
    good=demo.block(demo.SHOULDER),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A `<ros2_control>` block lists a joint that the robot lacks.

    From Jazzy on the parser throws. Humble drives it, but nothing in the model moves. With a
    real driver that is advice, unless a joint of the model is clearly meant.
    """
    named = subject.robot.joint_named
    for block in blocks(subject):
        unknown_names = [part for part in block.joints if part.name not in named]
        if not unknown_names:
            continue
        listed = {part.name for part in block.joints}
        suggester = NameSuggester(
            n for n, j in named.items() if j.type != "fixed" and n not in listed
        )
        guesses = Counter(suggester.guess(part.name) for part in unknown_names)
        is_tolerated = block.has_driver and not subject.settings.since("jazzy")
        for part in unknown_names:
            if "name" in part.element.attrib:
                is_link = part.name in subject.robot.link_named
                driver = tree(subject).parent_joint.get(part.name)
                guess = suggester.guess(part.name)
                if guesses[guess] > 1:  # two motors cannot both be that joint
                    guess = suggester.correction(part.name)
                advice = (
                    f"did you mean '{guess}'?" if guess else "name a movable joint, or use <gpio>"
                )
                if driver:
                    advice = f"did you mean its joint, '{driver.name}'?"
                controllers = configuration(subject).controllers
                uses = [n.location for c in controllers for n in c.joints() if n.text == part.name]
                if uses:
                    advice += f" (change it at {uses[0].file}:{uses[0].line} too)"
                yield Fault(
                    f"ros2_control '{block.name}' lists the joint '{part.name}', which "
                    + ("is a link" if is_link else "the robot lacks"),
                    advice,
                    part.element,
                    "name",
                    fix=None if uses else suggester.fix(part.element, "name"),
                    severity="info" if is_tolerated and not (guess or driver) else None,
                    key=("listed", suggester.guess(part.name)),
                    caused_by=("joint", part.name),
                )
