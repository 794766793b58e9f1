"""Reading a running robot's description once, for `check --topic`."""

import math
import os
import time
from typing import Any

from urdf_tools.errors import UsageError
from urdf_tools.live.waiting import why_nothing_arrived
from urdf_tools.ros.runner import import_rclpy

_POLL_SECONDS = 0.1  # Python sees Ctrl-C only between waits.


def read_description(topic: str, timeout: float) -> str:
    """The text that is latched on `topic`, waiting at most `timeout` seconds for it."""
    if not 0 < timeout < math.inf:
        raise UsageError(f"the timeout must be a positive number of seconds, not {timeout:g}")
    rclpy = import_rclpy("reading a topic")
    context = rclpy.Context()  # Its own, so that a caller's ROS is left as it was.
    try:
        context.init(args=[])
        node = rclpy.create_node(
            f"_urdf_tools_{os.getpid()}",
            context=context,
            enable_rosout=False,
            start_parameter_services=False,
        )
    except RuntimeError as error:
        context.try_shutdown()
        raise UsageError(f"ROS could not start: {error}") from error
    try:
        return _await_text(node, topic, timeout)
    finally:
        node.destroy_node()
        context.try_shutdown()


def _await_text(node: Any, topic: str, timeout: float) -> str:
    from rclpy.exceptions import NameValidationException
    from rclpy.executors import SingleThreadedExecutor
    from std_msgs.msg import String

    from urdf_tools.ros.latched import latched_qos

    texts: list[str] = []
    try:
        topic = node.create_subscription(
            String, topic, lambda message: texts.append(message.data), latched_qos()
        ).topic_name
    except (NameValidationException, RuntimeError, ValueError) as error:
        reason = str(error).splitlines()[0].rstrip(":")
        raise UsageError(f"cannot subscribe to {topic!r}: {reason}") from error
    executor = SingleThreadedExecutor(context=node.context)
    executor.add_node(node)
    deadline = time.monotonic() + timeout
    while not texts and time.monotonic() < deadline:
        executor.spin_once(timeout_sec=_POLL_SECONDS)
    executor.shutdown()
    if not texts:
        raise UsageError(f"no description on {topic} after {timeout:g} s: {_cause(node, topic)}")
    return texts[-1]


def _cause(node: Any, topic: str) -> str:
    from urdf_tools.ros.latched import publishers_of

    types = dict(node.get_topic_names_and_types())
    if other_types := [name for name in types.get(topic, ()) if name != "std_msgs/msg/String"]:
        return f"it carries {other_types[0]}, not std_msgs/msg/String"
    publishers = list(publishers_of(node, topic).values())
    elsewhere = [name for name in types if name != topic and name.endswith("/robot_description")]
    if elsewhere and not publishers:
        return f"nobody publishes it, but there is {', '.join(sorted(elsewhere))}"
    return why_nothing_arrived(publishers)
