"""The meshes that MuJoCo opens. It knows each by its bare name and scale, not by its path."""

from __future__ import annotations

from pathlib import PurePosixPath

from urdf_tools.analysis.mujoco_options import mujoco_options
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.model.element import Element
from urdf_tools.model.robot import Geometry


@computed
def served_by(subject: Subject) -> dict[Element, tuple[Geometry, Geometry]]:
    """For each <mesh> that it reads: that mesh, and the one whose file is opened for it."""
    reads_visuals = mujoco_options(subject).reads_visuals
    firsts: dict[object, Geometry] = {}
    served = {}
    for link in subject.robot.links:
        shapes = {shape.element: shape.geometry for shape in link.collisions}
        if reads_visuals:
            shapes |= {shape.element: shape.geometry for shape in link.visuals}
        for mesh in map(shapes.get, link.element.children):
            if mesh and mesh.filename:
                name = PurePosixPath(mesh.filename.replace("\\", "/")).stem
                served[mesh.element] = mesh, firsts.setdefault((name, mesh.size), mesh)
    return served
