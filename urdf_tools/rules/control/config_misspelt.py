from __future__ import annotations

import re
from collections.abc import Iterator

from urdf_tools.analysis.extensions.controllers import configuration
from urdf_tools.analysis.extensions.project_files import written_in
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_suggestions import NameSuggester
from urdf_tools.finding import Fault
from urdf_tools.load.parameters.stock_controllers import STOCK_TYPES
from urdf_tools.rules.control import _examples as demo
from urdf_tools.rules.control._controller_types import TRAJECTORY, replacement
from urdf_tools.rules.rule import rule
from urdf_tools.wording import intended_name, is_typo, nearest

_MANAGER = "controller_manager"
# class in ROS 1 -> its successor
_OF_ROS_1 = {
    "joint_state_controller/JointStateController": "joint_state_broadcaster/JointStateBroadcaster",
    **{
        f"{kind}_controllers/{name}": successor
        for kind in ("position", "velocity", "effort")
        for name, successor in (
            ("JointTrajectoryController", TRAJECTORY),
            (
                f"Joint{kind.title()}Controller",
                f"{kind}_controllers/JointGroup{kind.title()}Controller",
            ),
        )
    },
}


@rule(
    "control-config-misspelt",
    "warning",
    cause=None,
    bad=demo.forward(kind="forward_command_controllers/ForwardCommandController"),
    good=demo.forward(),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A controller's type is misspelt or from ROS 1, or its parameters are under a misspelt name.

    It then fails to load, or starts with no joints.
    """
    controllers = configuration(subject).controllers
    unconfigured = NameSuggester(
        c.name for c in controllers if c.section is None and "broadcaster" not in c.type_name
    )
    for controller in controllers:
        kind = controller.type_name
        meant = _OF_ROS_1.get(kind) or _stock_type(kind.replace("::", "/"))
        if controller.type and meant and kind not in STOCK_TYPES and not _is_own(kind, subject):
            message = (
                f"controller '{controller.name}' has the type '{kind}', which ROS 2 does not have"
            )
            meant = replacement(meant, subject.settings) or meant
            is_idle = not configuration(subject).may_start(controller)
            # Foxy still had it.
            is_idle |= subject.settings.may_be_before_humble and kind.startswith("joint_state_c")
            at = controller.type.location
            yield Fault(message, f"write {meant}", at, severity="info" if is_idle else None)
        if controller.type or not controller.section:
            continue
        if is_typo(controller.name, _MANAGER):
            message = f"no node is called '{controller.name}', so no controller has a type"
            yield Fault(message, f"write {_MANAGER}", controller.place, key="manager")
        elif name := unconfigured.guess(controller.name):
            yield Fault(
                f"the parameters of '{controller.name}' belong to no controller, and '{name}' has"
                " none",
                f"write {name}",
                controller.section.key_location,
                key=("untyped", controller.name),
            )


def _is_own(kind: str, subject: Subject) -> bool:
    """pluginlib lets a project put its class under any package's name."""
    declared = rf"""<class\b[^>]*\bname\s*=\s*["']{re.escape(kind)}["']"""
    return bool(written_in(subject, (".xml",), declared))


def _stock_type(written: str) -> str | None:
    """The one that is meant by a typo, a bare class, or a wrong class of a standard package."""
    package, _, name = written.rpartition("/")
    alike = [t for t in STOCK_TYPES if t.startswith(f"{package}/") or t.endswith(f"/{name}")]
    # A vendor's own package may reuse the name of a standard class.
    is_stock = not package or any(t.startswith(f"{package}/") for t in alike)
    by_half = nearest(written, alike, 0.3) if is_stock and "$" not in written else None
    return intended_name(written, STOCK_TYPES) or by_half
