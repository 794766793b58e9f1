from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from urdf_tools.analysis.mobile.base import WheeledBase, wheeled_base
from urdf_tools.analysis.navigation.parameters import Nav2Node, nav2_nodes, number_of
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.numbers import read
from urdf_tools.rules.drive import _examples as drive
from urdf_tools.rules.gazebo._sensor_examples import PACKAGE
from urdf_tools.rules.nav2 import _examples as demo
from urdf_tools.rules.rule import Example, rule
from urdf_tools.wording import number

# Of DWB, MPPI, pure pursuit and the graceful controller; the index is that in (x, y, turning).
_SPEEDS = {
    **dict.fromkeys(("max_vel_x", "vx_max", "desired_linear_vel", "v_linear_max"), 0),
    **dict.fromkeys(("max_vel_theta", "wz_max", "v_angular_max"), 2),
}
_TURNING_LEEWAY = 3
_DRIVE_LIMITS = {
    0: ("max_linear_velocity", "max_velocity", "linear.x.max_velocity"),
    2: ("max_angular_velocity", "max_velocity", "angular.z.max_velocity"),
}


class _TopSpeed(NamedTuple):
    value: float
    why: str


def _example(speed: float) -> Example:
    limited = drive.plugin("<max_linear_velocity>0.5</max_linear_velocity>")
    text = demo.node("controller_server", "FollowPath:", f"  vx_max: {speed}")
    return demo.configured(text, drive.cart(plugin=limited, files=PACKAGE))


@rule("nav2-speed", "warning", cause=None, bad=_example(1.5), good=_example(0.5))
def check(subject: Subject, *, times: float = 1.2) -> Iterator[Fault]:
    """Nav2's controller plans with a speed that the base cannot reach.

    The robot then leaves the path that was checked for obstacles, especially in curves. The limits
    are those of the wheel joints and of the drive, and a base with plain wheels cannot move
    sideways at all. Nav2's own turning speeds are generous, so one gets only advice up to three
    times the limit. So does sideways speed in one of several files, where another has none: each is
    then for another drive.
    """
    servers = [node for node in nav2_nodes(subject) if node.name == "controller_server"]
    base = wheeled_base(subject) if servers else None
    if base is None:
        return
    sideways = [list(_sideways(server, base)) for server in servers]
    for server, faults in zip(servers, sideways, strict=True):
        for fault in faults:
            fault.severity = None if all(sideways) else "info"
            yield fault
        for name, value in server.parameters.items():
            axis, speed = _SPEEDS.get(name.rpartition(".")[2]), number_of(value)
            top = min(_top_speeds(base, axis), default=None) if axis is not None else None
            if top and speed and speed > times * top.value:
                unit = "rad/s" if axis else "m/s"
                yield Fault(
                    f"{name} is {number(speed)} {unit}, but {top.why} allows only"
                    f" {number(top.value, 3)} {unit}",
                    "lower it, or raise that limit if the robot is faster",
                    value.location,
                    severity="info" if axis and speed <= _TURNING_LEEWAY * top.value else None,
                    size=speed / top.value,
                )


def _top_speeds(base: WheeledBase, axis: int) -> Iterator[_TopSpeed]:
    half = base.measured().get("separation", 0) / 2
    # Gazebo Classic's drives set the speed without asking the joint's limit.
    is_classic = base.drive is not None and base.drive.is_plugin and bool(base.drive.stock.child[1])
    is_limited = not is_classic and (base.kind in ("differential", "skid") or not axis)
    for wheel in base.wheels if is_limited else ():
        limit = wheel.joint.limit.velocity if wheel.joint.limit else None
        if limit and limit > 0 and wheel.radius and half and base.kind != "omni":
            speed = limit * wheel.radius / (half if axis else 1)
            yield _TopSpeed(speed, f"the velocity limit of joint '{wheel.joint.name}'")
    for setting in _DRIVE_LIMITS[axis] if base.drive else ():
        assert base.drive
        switch = base.drive.read(setting.replace("max_velocity", "has_velocity_limits"))
        if any(written.text.lower() == "false" for written in switch):
            continue
        for written in base.drive.read(setting):
            if (values := read(written.text, 1).values) and values[0] > 0:
                yield _TopSpeed(values[0], f"{setting} of {base.drive.label}")
                return


def _sideways(server: Nav2Node, base: WheeledBase) -> Iterator[Fault]:
    if not base.drive or base.kind not in ("differential", "skid", "ackermann"):
        return
    for name, value in server.parameters.items():
        planner, _, last = name.rpartition(".")
        is_dwb = server.text(f"{planner}.plugin") in ("", "dwb_core::DWBLocalPlanner")
        is_omni = last == "motion_model" and value.text == "Omni"
        if is_omni or (is_dwb and last == "max_vel_y" and (number_of(value) or 0) > 0):
            model = "Ackermann" if base.kind == "ackermann" else "DiffDrive"
            yield Fault(
                f"{name} is {value.text}, but {base.drive.label} cannot move the robot sideways",
                f"write {model}" if is_omni else "write 0.0, also for min_vel_y",
                value.location,
            )
