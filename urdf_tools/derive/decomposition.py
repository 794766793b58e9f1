"""Splits a mesh into nearly convex parts with CoACD.

CoACD runs in a child process: it is native code, which may crash and ignores Ctrl-C.
"""

from __future__ import annotations

import pickle
import subprocess
import sys
from importlib.util import find_spec

from urdf_tools.derive.shapes import UnusableError
from urdf_tools.errors import UsageError
from urdf_tools.geometry.transforms import Floats, Indices
from urdf_tools.load.child_python import command_for

_MOST_SECONDS = 600
# A smaller search than CoACD's own 20 nodes, 150 rounds and depth 3. On a gripper's jaw
# in 8 parts, it took under a third of the time for 3% more volume.
_SEARCH = {"mcts_nodes": 10, "mcts_iterations": 30, "mcts_max_depth": 2, "resolution": 1000}


def require_coacd() -> None:
    if find_spec("coacd") is None:
        raise UsageError("--parts needs CoACD, of the extra 'simulate': pip install coacd")


def convex_parts(vertices: Floats, faces: Indices, most: int) -> list[Floats]:
    """The corners of each part. The same mesh gives the same parts. Raises UnusableError."""
    try:
        child = subprocess.run(
            command_for(__name__, _serve.__name__),
            input=pickle.dumps((vertices, faces, most)),
            capture_output=True,
            timeout=_MOST_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise UnusableError(f"CoACD did not split its mesh in {_MOST_SECONDS} s") from None
    if child.returncode:
        said = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise UnusableError(f"CoACD failed on its mesh: {said or f'status {child.returncode}'}")
    parts: list[Floats] = pickle.loads(child.stdout)
    return parts


def _serve() -> None:
    import os

    import coacd

    answer = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # CoACD prints to standard output
    coacd.set_log_level("error")
    vertices, faces, most = pickle.load(sys.stdin.buffer)
    parts = coacd.run_coacd(coacd.Mesh(vertices, faces), max_convex_hull=most, seed=1, **_SEARCH)
    with answer:
        pickle.dump([corners for corners, _ in parts], answer)
