from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.meshes import meshes
from urdf_tools.analysis.mujoco_meshes import served_by
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.meshes.mesh import Mesh
from urdf_tools.model.robot import Geometry
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, rule


def _example(second: str) -> Example:
    files = {"left/jaw.obj": ex.TETRAHEDRON_OBJ, second: ex.TETRAHEDRON_OBJ.replace(".1", "-.1")}
    shapes = (ex.tag("geometry", f'<mesh filename="{name}"/>') for name in files)
    return ex.link(*(ex.tag("collision", shape) for shape in shapes), files=files)


@rule("mesh-name-shared", "info", bad=_example("right/jaw.obj"), good=_example("right/claw.obj"))
def check(subject: Subject) -> Iterator[Fault]:
    """Two different meshes have the same name, but for their folder or extension.

    MuJoCo knows a mesh by that bare name, and uses the first file for both without a word. Only
    the meshes that it reads are compared, and all are noted together.
    """
    pairs = [pair for pair in served_by(subject).values() if _differ(*pair, subject)]
    if pairs:
        (mesh, first), *others = pairs
        more = f" (and {len(others)} more)" if others else ""
        yield Fault(
            f"mesh '{mesh.filename}' has the bare name of another, '{first.filename}'{more}",
            "for MuJoCo, rename one of the files",
            mesh.element,
            "filename",
        )


def _differ(mesh: Geometry, first: Geometry, subject: Subject) -> bool:
    if mesh.filename == first.filename:
        return False
    loaded = (meshes(subject).get(geometry.filename or "") for geometry in (mesh, first))
    one, other = (found.content if found else None for found in loaded)
    if not isinstance(one, Mesh) or not isinstance(other, Mesh):
        return False
    if len(one.faces) != len(other.faces):
        return True
    import numpy as np

    # The same triangles may come in another order, and with fewer digits.
    a, b = (np.sort(m.vertices[m.faces].reshape(-1, 3), axis=0) for m in (one, other))
    return not np.allclose(a, b, rtol=0, atol=1e-4 * max(one.extents))
