from __future__ import annotations

from collections.abc import Iterator

from urdf_tools.analysis.meshes import meshes
from urdf_tools.analysis.mujoco_meshes import served_by
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.meshes.mesh import Mesh
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example, rule

_THINNEST = 1e-9  # of its width
_SAMPLE = 500  # vertices, which show most meshes to be solid


def _example(content: str) -> Example:
    shape = ex.tag("geometry", '<mesh filename="arm.obj"/>')
    return ex.link(ex.tag("collision", shape), files={"arm.obj": content})


@rule(
    "mesh-flat",
    "info",
    bad=_example("v 0 0 0\nv .1 0 0\nv .1 .1 0\nv 0 .1 0\nf 1 2 3 4\n"),
    good=_example(ex.TETRAHEDRON_OBJ),
)
def check(subject: Subject) -> Iterator[Fault]:
    """All of a collision mesh lies in one plane.

    It has no convex hull, which MuJoCo needs. All are noted together.
    """
    files = [
        file
        for file, mesh in meshes(subject).values()
        if any(user in served_by(subject) for user in file.users)
        if isinstance(mesh, Mesh) and _is_flat(mesh)
    ]
    users = [user for file in files for user in file.users]
    if collisions := [u for u in users if any(part.tag == "collision" for part in u.lineage())]:
        more = f" (and {len(collisions) - 1} more)" if collisions[1:] else ""
        yield Fault(
            f"collision mesh '{collisions[0].get('filename')}' is flat{more}",
            "give it a thickness, or use a thin <box>",
            collisions[0],
            "filename",
            facts={"files": files},
        )


def _is_flat(mesh: Mesh) -> bool:
    import numpy as np

    for vertices in (mesh.vertices[:: len(mesh.vertices) // _SAMPLE + 1], mesh.vertices):
        spread = np.linalg.svd(vertices - vertices[0], compute_uv=False)
        if len(spread) == 3 and spread[2] > _THINNEST * spread[0]:
            return False
    return True
