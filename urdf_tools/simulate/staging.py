"""What an engine is given, and the copy of the robot that it simulates."""

from __future__ import annotations

import glob
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from urdf_tools.analysis.mechanics.bodies import body_of
from urdf_tools.analysis.mechanics.kinematics import kinematic_model
from urdf_tools.analysis.shapes.meshes import meshes
from urdf_tools.analysis.simulation.home import home_pose
from urdf_tools.analysis.subject import Subject
from urdf_tools.editing.mesh_writing import stl
from urdf_tools.export.document import ExportDocument
from urdf_tools.finding import NotChecked
from urdf_tools.load.meshes.mesh import Mesh, Unreadable
from urdf_tools.settings import JointTuning, Settings
from urdf_tools.simulate.plan import servo_kinds

Progress = Callable[[str, float], None]  # what runs now, and the share that is done
_MANY_TRIANGLES = 2000


@dataclass
class TrialSetup:
    """A robot that `is_mobile` has wheels or legs. One that `is_loose` stands on the floor."""

    subject: Subject
    folder: Path
    is_mobile: bool
    is_loose: bool
    seconds: float
    progress: Progress
    not_checked: list[NotChecked] = field(default_factory=list)

    @property
    def source_folder(self) -> Path:
        path = self.subject.description.path
        return path.parent if path else Path.cwd()


def _tag_that_gives_mass(link: str, subject: Subject) -> str | None:
    """A moving body that has no mass is weighed by its collisions, or else by its visuals."""
    body = body_of(subject).get(link)
    if body is None or body.mass or not body.joint:
        return None
    return "collision" if any(each.collisions for each in body.links) else "visual"


def without_visuals(subject: Subject) -> ExportDocument:
    """They are slow to load, and may be absent."""
    document = ExportDocument(subject.description)
    for name, node in document.links.items():
        if _tag_that_gives_mass(name, subject) != "visual":
            node[:] = [part for part in node if part.tag != "visual"]
    return document


def use_hulls(document: ExportDocument, subject: Subject, folder: Path) -> None:
    """MuJoCo collides with a mesh's convex hull, yet takes 1 kB for each triangle of the mesh."""
    written: dict[str, Path | None] = {}
    for name, node in document.links.items():
        if _tag_that_gives_mass(name, subject) == "collision":
            continue
        for mesh in node.findall("collision/geometry/mesh"):
            uri = mesh.get("filename", "")
            if uri not in written and uri in meshes(subject):
                path = folder / f"hull_{len(written)}.stl"
                written[uri] = _write_hull(meshes(subject)[uri][1], path)
            mesh.set("filename", str(written.get(uri) or uri))


def _write_hull(mesh: Mesh | Unreadable, path: Path) -> Path | None:
    if isinstance(mesh, Unreadable) or len(mesh.faces) < _MANY_TRIANGLES:
        return None
    from urdf_tools.derive.hulls import hull_of

    if (hull := hull_of(mesh.vertices)) is None:
        return None
    path.write_bytes(stl(hull.vertices[hull.faces]))
    return path


def settings_of_copy(subject: Subject) -> Settings:
    """The copy lies near no SRDF or controllers, so it is told what follows from those."""
    home, column = home_pose(subject), kinematic_model(subject).column
    tunings = tuple(
        JointTuning(
            (glob.escape(name),),
            actuator=kind,
            home=float(home.q[column[name]]) if name in home.sources else None,
        )
        for name, kind in servo_kinds(subject).items()
        if kind != "position" or name in home.sources
    )
    return replace(subject.settings, simulation=(*subject.settings.simulation, *tunings))
