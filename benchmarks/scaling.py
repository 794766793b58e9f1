"""Start-up time, and how a check scales with the number of links."""

from __future__ import annotations

import gc
import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from urdf_parser_py.urdf import URDF

import urdf_tools
from benchmarks.measure import ONE_THREAD, URDF_TOOLS, compare, report
from urdf_tools.rules.registry import all_rules
from urdf_tools.rules.rule import Stage

_LINKS_PER_LIMB = 10


def robot(links: int, shapes: bool = True) -> str:
    """A sound robot: limbs of ten links on a trunk, with numbers that differ from link to link."""
    parts = ['<robot name="generated">']
    for index in range(links):
        length, mass = 0.2 + index * 1e-6, 1 + index * 1e-4
        across, along = mass * (length**2 + 0.05**2) / 12, mass * 0.05**2 / 6
        origin = f'<origin xyz="0 0 {length / 2:.7f}" rpy="0 0 0"/>'
        box = f'{origin}<geometry><box size="0.05 0.05 {length:.6f}"/></geometry>'
        solid = f"<visual>{box}</visual>\n<collision>{box}</collision>" if shapes else ""
        parts.append(
            f'<link name="link_{index}">\n<inertial>{origin}<mass value="{mass:.4f}"/>\n'
            f'<inertia ixx="{across:.8f}" ixy="0" ixz="0" iyy="{across:.8f}" iyz="0"'
            f' izz="{along:.8f}"/></inertial>\n{solid}</link>'
        )
        if index:
            starts_limb = index % _LINKS_PER_LIMB == 0
            parent = index - _LINKS_PER_LIMB if starts_limb else index - 1
            xyz = "0.051 0 0" if starts_limb else f"0 0 {length:.6f}"
            parts.append(
                f'<joint name="joint_{index}" type="revolute">\n<parent link="link_{parent}"/>'
                f'<child link="link_{index}"/>\n<origin xyz="{xyz}" rpy="0 0 0"/>'
                '<axis xyz="0 1 0"/>\n<limit lower="-1" upper="1" effort="1e7" velocity="2"/>'
                "</joint>"
            )
    return "\n".join([*parts, "</robot>"])


def seconds(*tasks: Callable[[], object], rounds: int = 7) -> list[float]:
    """The least CPU time of each, taking turns."""
    best = [float("inf")] * len(tasks)
    for _ in range(rounds):
        for index, task in enumerate(tasks):
            gc.collect()
            start = time.process_time()
            task()
            best[index] = min(best[index], time.process_time() - start)
    return best


def peak_megabytes(task: Callable[[], object]) -> float:
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def start_up() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "robot.urdf")
        path.write_text(robot(60, shapes=False))
        numpy = (sys.executable, "-c", "import numpy")
        costs = compare({"check": (*URDF_TOOLS, "check", str(path)), "numpy": numpy}, rounds=15)
    ours, theirs = costs["check"].seconds, costs["numpy"].seconds
    what = f"60 links, whole process, over `import numpy` ({ours:.3f} s, {theirs:.3f} s)"
    return report(what, ours / theirs, at_most=2.5)


def against_parser() -> bool:
    text = robot(500)
    searches = [rule.name for rule in all_rules().values() if rule.stage is Stage.SEARCH]
    ours, theirs = seconds(
        lambda: urdf_tools.check(text, ignore=searches), lambda: URDF.from_xml_string(text)
    )
    what = f"500 links, no searches, over urdf_parser_py's parse ({ours:.3f} s, {theirs:.3f} s)"
    return report(what, ours / theirs, at_most=1.5)


def growth() -> bool:
    checks = [lambda text=text: urdf_tools.check(text) for text in (robot(500), robot(5000))]
    small, large = seconds(*checks, rounds=3)
    quick = report(
        f"time, 5,000 links over 500 ({large:.2f} s, {small:.3f} s)", large / small, at_most=15
    )
    small, large = map(peak_megabytes, checks)
    what = f"memory, 5,000 links over 500 ({large:.0f} MB, {small:.1f} MB)"
    return report(what, large / small, at_most=15) and quick


if __name__ == "__main__":
    os.environ.update(ONE_THREAD)
    sys.exit(0 if all([start_up(), against_parser(), growth()]) else 1)
