from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.controllers import has_known_claims
from urdf_tools.analysis.extensions.launch_runs import active_controllers, runs
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.launch import _examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import names


def _example(*options: str) -> Example:
    return demo.launched(demo.ARM, demo.spawner("move"), demo.spawner("jog", *options))


@rule(
    "launch-controller-conflict", "warning", cause=None, bad=_example(), good=_example("--inactive")
)
def check(subject: Subject) -> Iterator[Fault]:
    """A launch activates two controllers that command one interface.

    Only one controller can claim it. Whichever spawner comes second fails, and which one that is
    may differ from run to run. It is advice unless both are standard controllers.
    """
    is_humble = not subject.settings.since("jazzy")
    for run in runs(subject):
        if any("switch_controller" in str(w) for node in run.nodes for w in node.arguments):
            continue
        owners: dict[str, str] = {}
        active = list(active_controllers(run, subject))
        known = {c.name for c, _ in active if has_known_claims(c, subject)}
        for controller, node in active:
            claims = (c for c in controller.claims(is_humble) if c.kind == "command")
            wanted = [f"{claim.joint}/{claim.interface}" for claim in claims]
            taken = [n for n in wanted if owners.setdefault(n, controller.name) != controller.name]
            if taken and node.is_plain:
                yield Fault(
                    f"'{controller.name}' and '{owners[taken[0]]}' are both activated, but only"
                    f" one can command {names(taken, 3)}",
                    "spawn one of them with --inactive, or give each its own joints",
                    node.at,
                    severity=None if {controller.name, owners[taken[0]]} <= known else "info",
                )
