"""Write the bundled arm's visual meshes: its collision cylinders, with chamfered edges.

Usage: python scripts/make_meshes.py [FOLDER]    (needs trimesh; the default folder is meshes/)
"""

import sys
from pathlib import Path
from xml.etree import ElementTree

import trimesh
import xacro

PROJECT = Path(__file__).resolve().parent.parent
ARM = PROJECT / "urdf" / "six_axis_arm.urdf.xacro"
SIDES = 48
CHAMFER = 0.0015


def chamfered_cylinder(collision: ElementTree.Element) -> trimesh.Trimesh:
    origin, cylinder = collision.find("origin"), collision.find("geometry/cylinder")
    radius, top = float(cylinder.get("radius")), float(cylinder.get("length")) / 2
    upper_outline = [(radius, top - CHAMFER), (radius - CHAMFER, top), (0, top)]
    outline = [(r, -z) for r, z in reversed(upper_outline)] + upper_outline
    pose = trimesh.transformations.compose_matrix(
        angles=[float(word) for word in origin.get("rpy").split()],
        translate=[float(word) for word in origin.get("xyz").split()],
    )
    return trimesh.creation.revolve(outline, sections=SIDES, transform=pose)


def write_meshes(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    robot = ElementTree.fromstring(xacro.process_file(str(ARM)).toxml())
    for link in robot.iter("link"):
        parts = [chamfered_cylinder(collision) for collision in link.iter("collision")]
        if parts:
            path = folder / f"{link.get('name')}.stl"
            trimesh.util.concatenate(parts).export(path)
            print(path)


if __name__ == "__main__":
    write_meshes(Path(sys.argv[1]) if len(sys.argv) > 1 else PROJECT / "meshes")
