from __future__ import annotations

from collections.abc import Hashable, Iterator

from urdf_tools.analysis.mesh_files import MeshFile
from urdf_tools.analysis.meshes import meshes
from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import Fault
from urdf_tools.load.meshes.mesh import Mesh, Reference
from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import rule

_FILES = {"arm.obj": "mtllib arm.mtl\n" + ex.TETRAHEDRON_OBJ}


@rule(
    "mesh-texture-missing",
    "warning",
    bad=ex.mesh("arm.obj", files=_FILES),
    good=ex.mesh("arm.obj", files={**_FILES, "arm.mtl": "newmtl grey\nKd 0.5 0.5 0.5\n"}),
)
def check(subject: Subject) -> Iterator[Fault]:
    """A visual's mesh names a texture or a material library that does not exist.

    The mesh is then drawn without its colours. It is only noted for a bump or normal map, which
    RViz does not draw, and for a mesh that is used for collision alone.
    """
    by_lack: dict[Hashable, tuple[list[Reference], list[MeshFile]]] = {}
    for file, content in meshes(subject).values():
        lacking = (
            [r for r in content.references if not r.exists] if isinstance(content, Mesh) else []
        )
        if lacking and file.resource.path:
            by_lack.setdefault((file.resource.path.parent, *lacking), (lacking, []))[1].append(file)
    for lacking, files in by_lack.values():
        drawn = [u for f in files for u in f.users if any(e.tag == "visual" for e in u.lineage())]
        user = (drawn or files[0].users)[0]
        first = min(lacking, key=lambda reference: reference.kind == "map")
        more = f" (and {len(lacking) - 1} more)" if lacking[1:] else ""
        yield Fault(
            f"mesh '{user.get('filename')}' names the {first.kind} '{first.name}'{more}, which"
            " does not exist",
            "put it at that path from the mesh's folder, in that letter case, or export the mesh"
            " without it",
            user,
            "filename",
            severity=None if drawn and first.kind != "map" else "info",
            facts={"files": files, "references": lacking},
        )
