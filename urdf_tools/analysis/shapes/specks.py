"""Stray bits that an exporter left far from a mesh, and that say nothing about its size."""

from __future__ import annotations

from dataclasses import replace

from urdf_tools.analysis.shapes.solids import Solid
from urdf_tools.load.meshes.mesh import Mesh

_MOST_STRAY = 0.02  # of the surface or of the triangles, on each side


def without_specks(solid: Solid) -> Solid:
    """Costly for a large mesh: ask only about one that seems wrong."""
    if solid.mesh is None:
        return solid
    return replace(solid, mesh=_bulk(_bulk(solid.mesh, by_area=True), by_area=False))


def _bulk(mesh: Mesh, by_area: bool) -> Mesh:
    """Without the triangles that lie further from the bulk of it than that is long."""
    import numpy as np

    triangles = mesh.vertices[mesh.faces]
    edges = triangles[:, 1:] - triangles[:, :1]
    areas = np.linalg.norm(np.cross(edges[:, 0], edges[:, 1]), axis=1)
    weights = areas if by_area else np.ones(len(areas))
    lows, highs = triangles.min(axis=1), triangles.max(axis=1)

    def reach(ends: np.typing.NDArray[np.float64]) -> float:
        """The least end, once the stray share is passed."""
        order = np.argsort(ends)
        passed = np.cumsum(weights[order])
        return float(ends[order[np.searchsorted(passed, _MOST_STRAY * passed[-1])]])

    low = np.array([reach(ends) for ends in lows.T])
    high = -np.array([reach(-ends) for ends in highs.T])
    length = (high - low).max()
    is_near = ((highs >= low - length) & (lows <= high + length)).all(axis=1)
    if is_near.all() or not length > 0:
        return mesh
    vertices = triangles[is_near].reshape(-1, 3)
    return Mesh(mesh.format, vertices, np.arange(len(vertices), dtype=np.int64).reshape(-1, 3))
