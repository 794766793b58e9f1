"""Mesh files that are damaged or unusual, made afresh beside the cases' sound ones."""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence
from pathlib import Path

Triangle = Sequence[Sequence[float]]

_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:%b\nsize 684\n" % (b"4d" * 32)
_CORNERS = ((0, 0, 0), (0.2, 0, 0), (0, 0.2, 0), (0, 0, 0.2), (0.2, 0.2, 0))
_WEDGE = ((0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3))
_PLATE = ((0, 1, 2), (1, 4, 2))


def _triangles(faces: Sequence[Sequence[int]]) -> list[Triangle]:
    return [[_CORNERS[index] for index in face] for face in faces]


def _stl(triangles: Sequence[Triangle], header: bytes = b"") -> bytes:
    records = (struct.pack("<12fH", 0, 0, 0, *a, *b, *c, 0) for a, b, c in triangles)
    return header.ljust(80) + struct.pack("<I", len(triangles)) + b"".join(records)


def _obj(triangles: Sequence[Triangle]) -> bytes:
    corners = list(dict.fromkeys(corner for triangle in triangles for corner in triangle))
    lines = [f"v {x} {y} {z}" for x, y, z in corners]
    lines += ["f " + " ".join(str(corners.index(c) + 1) for c in t) for t in triangles]
    return "\n".join([*lines, ""]).encode()


def files(sound: Path) -> dict[str, bytes]:
    """By their names below the folder of the sound meshes."""
    wedge, dae = _triangles(_WEDGE), (sound / "cube.dae").read_bytes()
    shapes = {
        "other/cube": wedge,
        "cube1": wedge,
        "with space": wedge,
        "flat": _triangles(_PLATE),
        "triangle": wedge[:1],
        "open": wedge[:3],
        "inside-out": [triangle[::-1] for triangle in wedge],
        "faceless": [],
        "nan": [[(math.nan, 0, 0), *wedge[0][1:]], *wedge[1:]],
    }
    return {
        **{f"{name}.stl": _stl(triangles) for name, triangles in shapes.items()},
        **{f"{name}.obj": _obj(triangles) for name, triangles in shapes.items()},
        **{f"pointer.{kind}": _POINTER for kind in ("stl", "obj", "dae")},
        **{f"empty.{kind}": b"" for kind in ("stl", "obj", "dae")},
        "cut.stl": _stl(wedge)[:-30],
        "cut.dae": dae[: len(dae) // 2],
        "padded.stl": _stl(wedge) + b"\0\0",
        "solid.stl": _stl(wedge, b"solid wedge"),
        "upper.STL": _stl(wedge),
        "upper.OBJ": _obj(wedge),
        "upper.DAE": dae,
        "unpainted.obj": b"mtllib absent.mtl\nusemtl red\n" + _obj(wedge),
        "wedge.step": b"ISO-10303-21;\nEND-ISO-10303-21;\n",
    }
