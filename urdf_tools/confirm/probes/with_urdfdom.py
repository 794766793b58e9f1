"""urdfdom, through check_urdf, which tells only the tree and its errors."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from urdf_tools.confirm.probes import programs
else:
    import programs


def version() -> str:
    programs.require("check_urdf")
    return programs.linked_version("check_urdf", "urdfdom_model")


def load(path: str, _packages: dict[str, str]) -> Any:
    return programs.run("check_urdf", path)


def describe(loaded: Any) -> dict[str, Any]:
    text, errors = loaded
    roots = re.findall(r"(?m)^root Link: (.*) has \d+ child", text)
    children = re.findall(r"(?m)^ +child\(\d+\):  (.*)", text)
    return {"links": {name: {} for name in (*roots, *children)}, "notes": errors}
