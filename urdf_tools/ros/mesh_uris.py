"""Lets RViz find the meshes of a model that is not installed."""

import os
import re
from html import escape, unescape
from pathlib import Path

from urdf_tools.load.description import Description
from urdf_tools.load.resources import Resource, State

_FILENAME = re.compile(r"""(<(?:mesh|texture)\b[^<>]*?\bfilename\s*=\s*)(["'])(.*?)\2""")


def with_reachable_meshes(description: Description) -> tuple[str, int]:
    """The URDF with file:// for each file that was found here but that ROS would not find, and
    the number of such files. Every line keeps its number."""
    rewritten = set()

    def rewrite(match: re.Match[str]) -> str:
        resource = description.resources.resolve(unescape(match[3]))
        if resource.path is None or resource.state is State.WRONG_CASE or _ros_finds(resource):
            return match[0]
        rewritten.add(resource.path)
        return f'{match[1]}"{escape(resource.path.as_uri())}"'

    return _FILENAME.sub(rewrite, description.urdf or ""), len(rewritten)


def _ros_finds(resource: Resource) -> bool:
    if resource.scheme != "package":
        return resource.scheme == "file" and resource.state is State.FOUND
    prefixes = filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep))
    inner = resource.uri.removeprefix("package://")
    return any(Path(prefix, "share", inner).is_file() for prefix in prefixes)
