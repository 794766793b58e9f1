"""The formats that only trimesh reads."""

from __future__ import annotations

import io
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from urdf_tools.load.meshes.assembly import joined
from urdf_tools.load.meshes.mesh import Defect, Format, Mesh, MeshError


def read(data: bytes, path: Path) -> Mesh:
    return Mesh(Format.OTHER, *joined(scene_parts(data, path, {})))


def scene_parts(data: bytes, path: Path, files: Mapping[str, bytes]) -> list[tuple[Any, Any, Any]]:
    """Vertices, faces and transform of each part. trimesh gets no file but `files`."""
    try:
        import trimesh
    except ImportError as error:
        advice = "needs trimesh to be read: pip install trimesh"
        raise MeshError(Defect.UNSUPPORTED, advice) from error
    logging.getLogger("trimesh").setLevel(logging.CRITICAL)
    scene: Any = trimesh.load(
        io.BytesIO(data),
        file_type=path.suffix[1:].lower(),
        resolver=dict(files),
        force="scene",
        process=False,
        skip_materials=True,
    )
    placed = (scene.graph[node] for node in scene.graph.nodes_geometry)
    parts = ((scene.geometry[name], transform) for transform, name in placed)
    return [(p.vertices, p.faces, transform) for p, transform in parts if hasattr(p, "faces")]
