from __future__ import annotations

import math
from collections.abc import Iterator

from urdf_tools.analysis.mechanics.bodies import body_of
from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.mobile.base import wheeled_base
from urdf_tools.analysis.sensing.sensors import SAME_PLACE, Sensor, frame_setting, sensors
from urdf_tools.analysis.subject import Subject
from urdf_tools.analysis.syntax.name_words import has_word
from urdf_tools.finding import Fault
from urdf_tools.rules.gazebo import _sensor_examples as demo
from urdf_tools.rules.rule import rule
from urdf_tools.wording import number

_OPTICAL_POSE = "<pose>0 0 0 0 -1.570796 1.570796</pose>"
_SIDEWAYS = math.cos(math.radians(45))


@rule(
    "gazebo-sensor-pose",
    "warning",
    cause=None,
    bad=demo.mounted(demo.lidar("<gz_frame_id>base_link</gz_frame_id>")),
    good=demo.mounted(demo.lidar(demo.FRAME)),
)
def check(
    subject: Subject, *, metres: float = SAME_PLACE[0], degrees: float = SAME_PLACE[1]
) -> Iterator[Fault]:
    """A lidar or camera is not placed or aimed like the frame of its messages.

    ROS places a scan by its frame alone, so walls are shifted or rotated in the map. Gazebo's
    cameras look along x, but in an optical frame x points to the right. Gazebo Classic's point
    clouds need such a frame. A wheeled robot's only lidar must scan level, or SLAM refuses it.
    """
    for sensor in sensors(subject):
        if sensor.kind == "lidar" and tree(subject).is_sound:
            yield from _lidar(sensor, subject, metres, degrees)
            yield from _upright_scan(sensor, subject)
        elif sensor.kind == "camera" and has_word(sensor.link, ("optical",)):
            yield from _camera(sensor, subject)
        elif sensor.type == "depth" and tree(subject).is_sound:
            yield from _point_cloud(sensor, subject)


def _lidar(sensor: Sensor, subject: Subject, metres: float, degrees: float) -> Iterator[Fault]:
    setting = frame_setting(sensor, subject)
    frame = setting.text.strip() if setting else ""
    if frame not in subject.robot.link_named or (frame == sensor.link and not sensor.text("pose")):
        return
    from urdf_tools.analysis.sensing.view import offset_from

    if (offset := offset_from(frame, sensor, subject)) is None:
        return
    shift, angle = offset
    if angle > degrees:
        how = f"is rotated by {angle:.0f} degrees from"
    elif shift > metres:
        how = f"is {number(shift, 2)} m away from"
    elif body_of(subject)[frame] is not body_of(subject)[sensor.link]:
        how = "moves relative to"
    else:
        return
    is_offset = frame == sensor.link
    yield Fault(
        f"{sensor.label} {how} '{frame}', the frame of its messages, so ROS puts what it sees in"
        " the wrong place",
        "remove the sensor's <pose>; only if the link is then wrong, change its joint's <origin>"
        if is_offset
        else f"name the link where the sensor is: {sensor.link}",
        sensor.find("pose") if is_offset else setting,
        link=sensor.link,
    )


def _upright_scan(sensor: Sensor, subject: Subject) -> Iterator[Fault]:
    if sum(other.kind == "lidar" for other in sensors(subject)) > 1 or not wheeled_base(subject):
        return
    from urdf_tools.analysis.sensing.view import pose_of, rays_of

    pose, rays = pose_of(sensor, subject), rays_of(sensor)
    # A narrow fan is a range finder, which may look down.
    if pose is None or rays is None or rays.directions[:, 0].min() > _SIDEWAYS:
        return
    joint = tree(subject).parent_joint.get(sensor.link)
    if (
        abs(pose[2, 2]) < _SIDEWAYS
        and body_of(subject)[sensor.link] is body_of(subject)[tree(subject).order[0]]
    ):
        yield Fault(
            f"{sensor.label} does not scan level, so it sees the floor and the ceiling",
            "give its link z up; to rotate a mesh, use the <origin> of the <visual>",
            joint.element if joint else sensor.element,
            link=sensor.link,
        )


def _point_cloud(sensor: Sensor, subject: Subject) -> Iterator[Fault]:
    from urdf_tools.analysis.mechanics.kinematics import start_poses
    from urdf_tools.analysis.sensing.view import pose_of

    setting = sensor.find("plugin/frame_name")
    frame = setting.text.strip() if setting else ""
    pose, stamped = pose_of(sensor, subject), start_poses(subject).get(frame)
    if pose is not None and stamped is not None and pose[:3, 0] @ stamped[:3, 2] < _SIDEWAYS:
        yield Fault(
            f"{sensor.label} does not look along z of '{frame}', the frame of its messages, so"
            " its point cloud is rotated",
            'name an optical frame: a child of the link, with rpy="-1.570796 0 -1.570796"',
            setting,
            link=sensor.link,
        )


def _camera(sensor: Sensor, subject: Subject) -> Iterator[Fault]:
    from urdf_tools.analysis.mechanics.kinematics import start_poses
    from urdf_tools.analysis.sensing.view import pose_of

    pose, joint = pose_of(sensor, subject), tree(subject).parent_joint.get(sensor.link)
    if pose is None or joint is None or not joint.origin.rpy:
        return
    is_optical = abs(math.sin(joint.origin.rpy[0])) > _SIDEWAYS
    if is_optical and pose[:3, 0] @ start_poses(subject)[sensor.link][:3, 2] < _SIDEWAYS:
        yield Fault(
            f"{sensor.label} does not look along z of that optical frame: Gazebo's cameras look"
            " along their x",
            f"give the sensor {_OPTICAL_POSE}",
            sensor.find("pose") or sensor.element,
            link=sensor.link,
        )
