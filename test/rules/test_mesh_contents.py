"""Meshes that are there, but unreadable, without their textures, or not installed."""

import mesh_samples as box
import pytest
from rig import PLINTH_MASS, both, mesh, rig, shape, sole
from support import found, only, run, serious

from urdf_tools.rules import examples as ex


def test_lfs_pointers_are_one_finding_and_the_run_goes_on():
    files = {"a.stl": box.POINTER, "b.stl": box.POINTER}
    result = run(
        rig(
            both(mesh("b")),
            xyz='0 0 0.1" rpy="0 0 90',
            plinth=PLINTH_MASS + both(mesh("a")),
            files=files,
        )
    )
    assert serious(result) == ["mesh-unreadable", "frame-rpy-degrees"]
    finding = only(result, "mesh-unreadable")
    assert "1 more" in finding.message and "git lfs pull" in finding.help


def test_a_truncated_mesh_is_an_error_on_its_link():
    finding = sole(rig(both(mesh("a")), files={"a.stl": box.binary_stl()[:400]}), "mesh-unreadable")
    assert finding.severity == "error" and "6 of 12 triangles" in finding.message


def test_a_format_that_is_not_read_is_listed_and_not_passed():
    result = run(ex.mesh("a.fbx", files={"a.fbx": "Kaydara FBX Binary"}))
    assert not found(result, "mesh-unreadable")
    assert any("a.fbx" in entry.what for entry in result.not_checked)


@pytest.mark.parametrize(
    ("tag", "paint", "severity"),
    [
        ("visual", "map_Kd a.png", "warning"),
        ("visual", "bump a.png", "info"),
        ("collision", "map_Kd a.png", "info"),
    ],
)
def test_a_missing_texture_matters_where_it_is_drawn(tag, paint, severity):
    files = {"a.obj": b"mtllib a.mtl\n" + box.obj(), "a.mtl": paint}
    result = run(ex.link(shape(tag, '<mesh filename="a.obj"/>'), files=files))
    assert only(result, "mesh-texture-missing").severity == severity


CMAKE = "project(demo)\nfind_package(ament_cmake REQUIRED)\n{}\nament_package()\n"
SETUP = """from glob import glob
from setuptools import setup
setup(name='demo', description='URDF and meshes',
    data_files=[('share/demo', ['package.xml']), {}])
"""


def not_installed(name, text):
    files = {
        "package.xml": "<package><name>demo</name></package>",
        "meshes/a.obj": box.obj(),
        name: text,
    }
    return found(run(ex.mesh("package://demo/meshes/a.obj", files=files)), "mesh-not-installed")


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        (
            "CMakeLists.txt",
            CMAKE.format("install(DIRECTORY urdf DESTINATION share/${PROJECT_NAME})"),
            3,
        ),
        (
            "CMakeLists.txt",
            CMAKE.format("install(DIRECTORY urdf # meshes\n DESTINATION share/demo)"),
            3,
        ),
        ("CMakeLists.txt", CMAKE.format("if(A AND (B OR C))\nendif()"), 5),
        ("setup.py", SETUP.format("('share/demo/urdf', glob('urdf/*'))"), 4),
    ],
)
def test_a_folder_that_is_surely_not_installed(name, text, line):
    [finding] = not_installed(name, text)
    assert finding.file.endswith(name) and finding.line == line
    assert finding.via[0].file.endswith("robot.urdf") and "'arm'" in finding.message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("CMakeLists.txt", CMAKE.format("install(DIRECTORY urdf meshes DESTINATION share/demo)")),
        ("CMakeLists.txt", CMAKE.format("install(DIRECTORY ${FOLDERS} DESTINATION share/demo)")),
        ("CMakeLists.txt", CMAKE.format("install(DIRECTORY ./ DESTINATION share/demo)")),
        ("CMakeLists.txt", CMAKE.format("add_subdirectory(data)")),
        ("CMakeLists.txt", CMAKE.format('our_install("all (really)")')),
        ("CMakeLists.txt", "project(demo)\ncatkin_package()\n"),
        ("setup.py", SETUP.format("('share/demo/meshes', glob('meshes/*'))")),
        ("setup.py", SETUP.format("('share/demo', glob('**/*.obj'))")),
        ("setup.py", SETUP.format("*everything()")),
        ("setup.py", SETUP.format("*OTHERS")),
        ("setup.py", "setup("),
    ],
)
def test_any_doubt_about_installing_is_silence(name, text):
    assert not not_installed(name, text)
