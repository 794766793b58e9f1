"""The bundled arm, against its reference poses and an independent integration of its shapes."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import xacro
from reference_poses import REFERENCE_POSES
from scipy.spatial.transform import Rotation
from support import ARM, ROOT, run, serious

from urdf_tools.settings import DISTROS

BODIES = ["base_link", *(f"link_{index}" for index in range(6))]


def expanded(**arguments):
    return ElementTree.fromstring(xacro.process_file(str(ARM), mappings=arguments).toxml())


def numbers(element, attribute):
    text = "0 0 0" if element is None else element.get(attribute, "0 0 0")
    return np.array(text.split(), dtype=float)


@pytest.mark.parametrize(("angles", "position", "z_axis"), REFERENCE_POSES)
def test_tool0_reaches_the_reference_poses(angles, position, z_axis):
    place, turn = np.zeros(3), Rotation.identity()
    for joint, angle in zip(expanded().findall("joint"), [0, *angles, 0], strict=True):
        place = place + turn.apply(numbers(joint.find("origin"), "xyz"))
        turn = turn * Rotation.from_euler("xyz", numbers(joint.find("origin"), "rpy"))
        turn = turn * Rotation.from_rotvec(angle * numbers(joint.find("axis"), "xyz"))
    assert place == pytest.approx(position, abs=1e-6)
    assert turn.apply([0, 0, 1]) == pytest.approx(z_axis, abs=1e-6)


def test_prefix_goes_on_every_name_but_world():
    robot = expanded(prefix="left_")
    names = [part.get("name") for part in robot if part.tag in ("link", "joint")]
    assert [name for name in names if not name.startswith("left_")] == ["world"]


@pytest.mark.parametrize("name", BODIES)
def test_inertial_is_that_of_the_mesh(name):
    mesh = pytest.importorskip("trimesh").load(ROOT / "meshes" / f"{name}.stl")
    inertial = expanded().find(f"link[@name='{name}']/inertial")
    mesh.density = 1500
    tensor = [
        [float(inertial.find("inertia").get("i" + "".join(sorted(row + column)))) for row in "xyz"]
        for column in "xyz"
    ]
    assert mesh.is_watertight
    # The mesh is faceted and chamfered, so it is a little lighter than the cylinders.
    assert mesh.mass == pytest.approx(float(inertial.find("mass").get("value")), rel=0.02)
    assert mesh.center_mass == pytest.approx(numbers(inertial.find("origin"), "xyz"), abs=1e-4)
    np.testing.assert_allclose(mesh.moment_inertia, tensor, rtol=0.04, atol=1e-9)


def test_meshes_are_what_the_script_makes(tmp_path):
    trimesh = pytest.importorskip("trimesh")
    subprocess.run([sys.executable, ROOT / "scripts" / "make_meshes.py", tmp_path], check=True)
    for name in BODIES:
        made, kept = (trimesh.load(at / f"{name}.stl") for at in (tmp_path, ROOT / "meshes"))
        np.testing.assert_allclose(made.bounds, kept.bounds, atol=1e-7)
        assert made.volume == pytest.approx(kept.volume)


@pytest.mark.parametrize("distro", DISTROS)
def test_it_checks_with_no_warning(distro):
    assert serious(run(ARM, targets=("urdfdom", "rviz", "gazebo"), distro=distro)) == []
