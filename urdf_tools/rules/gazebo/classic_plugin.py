from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.gazebo import is_classic_harmless, plugins
from urdf_tools.analysis.sensing.sensors import simulator
from urdf_tools.analysis.subject import Subject
from urdf_tools.causes.sdf import UnloadablePlugin
from urdf_tools.finding import Fault
from urdf_tools.model.control import GZ_HARDWARE
from urdf_tools.model.gazebo import GZ_CONTROL, GZ_CONTROL_CLASSES, GZ_SYSTEMS, Plugin
from urdf_tools.rules.gazebo import _examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.usage import Program
from urdf_tools.wording import count

_SUCCESSORS = {
    "gazebo_ros_control": GZ_CONTROL,
    "gazebo_ros2_control": GZ_CONTROL,
    "gazebo_ros_diff_drive": "gz-sim-diff-drive-system",
    "gazebo_ros_skid_steer_drive": "gz-sim-diff-drive-system",
    "gazebo_ros_ackermann_drive": "gz-sim-ackermann-steering-system",
    "gazebo_ros_planar_move": "gz-sim-velocity-control-system",
    "gazebo_ros_joint_state_publisher": "gz-sim-joint-state-publisher-system",
    "gazebo_ros_p3d": "gz-sim-odometry-publisher-system",
}


@rule(
    "gazebo-classic-plugin",
    "warning",
    cause=UnloadablePlugin(),
    bad=demo.gazebo("", '<plugin name="drive" filename="libgazebo_ros_diff_drive.so"/>'),
    good=demo.drive(),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A plugin is for Gazebo Classic, but the robot runs in the new Gazebo.

    Humble is the last distro with Gazebo Classic. The new Gazebo spawns the robot without the
    plugin, so nothing drives it and its sensors reach no ROS topic. On Humble a plugin is reported
    if a launch starts the new Gazebo, or if only the new Gazebo's plugins drive the robot.
    It is only advice where other xacro arguments give the new Gazebo its own plugins, in a
    robot that the launch files never simulate, and in a package that names neither a distro nor
    the new Gazebo. So is a plugin of ROS 1, other than a drive, that stayed behind when the robot
    got plugins of the new Gazebo.
    """
    if subject.settings.since("jazzy"):
        why = f"which {subject.settings.distro.title()} does not have"
    elif _is_left_over(subject):
        why = "but the robot is set up for the new Gazebo"
    else:
        return
    by_library: dict[str, list[Plugin]] = {}
    for plugin in plugins(subject):
        if plugin.is_classic:
            by_library.setdefault(plugin.library, []).append(plugin)
    for first, *others in by_library.values():
        also = f" and {count(len(others), 'other')} need" if others else " needs"
        is_dead = _has_new(subject) and all(_is_unported(p) for p in (first, *others))
        yield Fault(
            f"{first.label}{also} {first.filename} of Gazebo Classic, {why}",
            _advice(first),
            first.element,
            "filename",
            severity="info" if is_dead or is_classic_harmless(subject) else None,
            key=(first.element, "classic"),
        )


def _has_new(subject: Subject) -> bool:
    return any(p.is_gz_control or p.library.startswith("gz-sim-") for p in plugins(subject))


def _is_unported(plugin: Plugin) -> bool:
    """It never ran in ROS 2, and is not what would drive the robot."""
    return plugin.is_of_ros_1 and (plugin.library not in _SUCCESSORS or "control" in plugin.library)


def _is_left_over(subject: Subject) -> bool:
    """A robot that has a drive for each Gazebo is written for both, and each skips the other's."""
    usage, found = subject.settings.usage, plugins(subject)
    if usage.launches and Program.GAZEBO_CLASSIC in usage.programs:
        return False
    if _has_new(subject):
        return not any(p.library in _SUCCESSORS for p in found)
    return simulator(subject) is Program.GAZEBO


def _advice(plugin: Plugin) -> str:
    if library := _SUCCESSORS.get(plugin.library):
        name = {**GZ_SYSTEMS, **GZ_CONTROL_CLASSES}[library]
        hardware = f", with the hardware {GZ_HARDWARE[0]}" if library == GZ_CONTROL else ""
        return f'write filename="{library}" name="{name}"{hardware}'
    if plugin.element.parent and plugin.element.parent.tag == "sensor":
        return "remove it, give the sensor a <topic>, and bridge that with ros_gz_bridge"
    return "use one of the new Gazebo's systems, or run it in Gazebo Classic on Humble"
