from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.extensions.project_files import LAUNCH_FILES, written_in
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.sensing.sensors import sensors, simulator
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.rules.gazebo import _sensor_examples as demo
from urdf_tools.rules.rule import Stage, rule
from urdf_tools.usage import SIMULATORS, Program

_FILTERS = "laser_filter|scan_filter|laser_merger|scan_merger|ira_laser_tools|(body|self)_filter"
_LONGEST_MINIMUM = 0.3  # metres
_NEARLY_BLIND = 0.5  # of the view


@rule(
    "gazebo-sensor-blocked",
    "warning",
    cause=None,
    bad=demo.mounted(demo.lidar(demo.FRAME), xyz="-0.3 0 0"),
    good=demo.mounted(demo.lidar(demo.FRAME, angle=1.57), xyz="0.3 0 0"),
    stage=Stage.SEARCH,
)
def check(subject: Subject, *, scan: float = 0.1, image: float = 0.5) -> Iterator[Fault]:
    """A lidar or camera looks at the robot's own body.

    The scan has an obstacle that follows the robot, or the image is one flat colour. `scan` and
    `image` are the fractions of the view that may be blocked, such as by the posts of an upper
    deck. It is a warning where half of the view is lost, or the way ahead. It is advice in a
    project that filters its scans, for a robot whose launches start no Gazebo, and for a sensor of
    Gazebo Classic with no plugin to publish it.
    """
    usage = subject.settings.usage
    is_unsimulated = usage.launches and not usage.programs & SIMULATORS
    for sensor in sensors(subject):
        is_run = sensor.is_rendered or simulator(subject) is Program.GAZEBO_CLASSIC
        if sensor.kind not in ("lidar", "camera") or not (is_run and tree(subject).is_sound):
            continue
        from urdf_tools.analysis.sensing.view import obstruction

        is_lidar, hit = sensor.kind == "lidar", obstruction(sensor, subject)
        if hit is None or hit.share <= (scan if is_lidar else image):
            continue
        clear = math.floor(hit.farthest * 100 + 1) / 100
        # A long minimum range would hide real obstacles in every direction.
        by_range = f", or set its <range><min> to {clear}" if clear <= _LONGEST_MINIMUM else ""
        advice = (
            f"move it away from that link, or narrow its angles{by_range}"
            if is_lidar
            else f"move it in front of that link, or rotate it: it looks along x of '{sensor.link}'"
        )
        is_filtered = is_lidar and written_in(subject, LAUNCH_FILES, _FILTERS)
        is_slight = hit.share < _NEARLY_BLIND and not hit.is_ahead
        is_unread = simulator(subject) is Program.GAZEBO_CLASSIC and not sensor.find("plugin")
        yield Fault(
            f"{sensor.label} sees the robot itself in {hit.share:.0%} of its view, mostly the"
            f" {'visual' if sensor.is_rendered else 'collision'} of '{hit.link}', within {clear} m",
            advice,
            sensor.element,
            link=sensor.link,
            severity="info" if is_slight or is_unsimulated or is_filtered or is_unread else None,
            size=hit.share,
        )
