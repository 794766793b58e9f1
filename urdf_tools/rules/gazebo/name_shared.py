from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.extensions.gazebo import extensions, plugins
from urdf_tools.analysis.sensing.sensors import descendant
from urdf_tools.analysis.sensing.topics import GazeboTopic, gazebo_topics
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.model.gazebo import Plugin
from urdf_tools.rules import examples as ex
from urdf_tools.rules.gazebo import _sensor_examples as demo
from urdf_tools.rules.rule import Example, rule


def _example(topic: str) -> Example:
    sensors = (
        ex.tag(f'sensor name="{name}" type="imu"', f"<topic>{own}</topic>")
        for name, own in (("front", "imu"), ("rear", topic))
    )
    return demo.mounted(ex.tag('gazebo reference="mount"', *sensors))


@rule("gazebo-name-shared", "warning", cause=None, bad=_example("imu"), good=_example("rear_imu"))
def check(subject: Subject) -> Iterator[Fault]:
    """Two sensors publish on one topic, or two plugins of Gazebo Classic have one node name.

    Readers get both sensors' data mixed, and the second plugin does not start. This is usually a
    macro that is called twice. In the new Gazebo, a camera's `camera_info` is beside its image
    topic, so each camera needs a namespace of its own.
    """
    topics: dict[str, GazeboTopic] = {}
    told = set()
    for topic in (each for each in gazebo_topics(subject) if each.owner.tag == "sensor"):
        first = topics.setdefault(topic.name, topic)
        # The colour and depth sensors of one camera may share their calibration.
        is_one_device = topic.message == "CameraInfo" and first.owner.get(
            "type"
        ) != topic.owner.get("type")
        if first.owner is not topic.owner and topic.owner not in told and not is_one_device:
            told.add(topic.owner)
            yield Fault(
                f"{topic.label} publishes on '{topic.name}', as {first.label} does",
                "give each a <topic> in a namespace of its own",
                topic.owner.find("topic") or topic.owner,
            )
    nodes: dict[tuple[str, str], Plugin] = {}
    known = {"", *subject.robot.link_named, *subject.robot.joint_named}
    dropped = {e for block, name in extensions(subject) if name not in known for e in block.walk()}
    loaded = (plugin for plugin in plugins(subject) if plugin.element not in dropped)
    for plugin in (p for p in loaded if p.library.startswith("gazebo_ros_")):
        namespace = descendant(plugin.element, "ros/namespace")
        name = namespace.text.strip("/ \n") if namespace else "", plugin.name
        is_ros_2 = plugin.element.find("ros") or plugin.element.find("frame_name")
        if (other := nodes.setdefault(name, plugin)) is not plugin and is_ros_2:
            yield Fault(
                f"{plugin.label} has the name of another plugin, so its node does not start",
                f"give each a name of its own; the first is at {other.element.place()}",
                plugin.element,
                "name",
            )
