"""The package that holds the meshes: its name, and its layout before it is installed."""

from pathlib import Path

import pytest
from support import found, only, run, serious

from urdf_tools.rules import examples as ex


def in_package(name, *, place="meshes/arm.obj"):
    manifest = f"<package><name>{name}</name></package>"
    files = {"package.xml": manifest, place: ex.TETRAHEDRON_OBJ}
    return ex.mesh(f"package://{name}/meshes/arm.obj", files=files)


@pytest.mark.parametrize(
    ("name", "severity", "better"),
    [
        ("Arm.SLDASM", "warning", "arm"),
        ("My Arm v2", "warning", "my_arm_v2"),
        ("装配体1", "warning", "robot_1"),
        ("Arm_Description", "info", "arm_description"),
        ("6dof_arm", "info", "robot_6dof_arm"),
    ],
)
def test_a_name_that_ros_does_not_take(name, severity, better):
    finding = only(run(in_package(name)), "mesh-package-name")
    assert finding.severity == severity and f"'{better}'" in finding.help
    assert not found(run(in_package(better)), "mesh-package-name")


def test_a_package_that_is_not_found_is_still_one_finding():
    result = run(ex.mesh("package://My Arm.SLDASM/meshes/arm.obj"))
    assert serious(result) == ["mesh-package-missing"]
    assert "'my_arm'" in only(result, "mesh-package-missing").help


def test_a_folder_that_is_no_ros_package_gets_only_advice():
    files = {"Arm.SLDASM/arm.obj": ex.TETRAHEDRON_OBJ}
    result = run(ex.mesh("package://Arm.SLDASM/arm.obj", files=files))
    assert only(result, "mesh-package-name").severity == "info"


def test_a_relocated_mesh_is_lost_to_a_consumer_that_is_given_the_checkout():
    result = run(in_package("demo", place="description/meshes/arm.obj"))
    assert only(result, "mesh-relocated").severity == "info"
    assert result.targets["pinocchio"].outcome == "rejects"
    assert result.targets["rviz"].outcome == "loads"
    assert run(in_package("demo")).targets["pinocchio"].outcome == "loads"


def test_an_address_that_lacks_the_packages_name_is_no_missing_dependency():
    manifest = "<package><name>demo</name></package>"
    files = {"package.xml": manifest, "meshes/arm.obj": ex.TETRAHEDRON_OBJ}
    advice = only(
        run(ex.mesh("package://meshes/arm.obj", files=files)), "mesh-package-missing"
    ).help
    assert "package://demo/meshes/" in advice and "exec_depend" not in advice


def test_an_empty_submodule_is_an_absent_dependency(write):
    write(".gitmodules", '[submodule "lidar"]\n\tpath = src/lidar\n')
    include = '<xacro:include filename="$(find lidar)/lidar.xacro"/>'
    path = write("src/bot/bot.xacro", ex.xacro(include, '<link name="a"/>').document)
    Path("src/lidar").mkdir()
    result = run(path)
    assert serious(result) == []
    assert "git submodule update" in only(result, "xacro-package-missing").help


@pytest.mark.parametrize(("version", "tag"), [("", "run_depend"), (' format="3"', "exec_depend")])
def test_a_dependency_is_offered_in_the_manifest_s_format(version, tag):
    files = {"package.xml": f"<package{version}><name>demo</name></package>"}
    result = run(ex.mesh("package://parts/arm.obj", files=files))
    assert f"<{tag}>parts<" in only(result, "mesh-package-missing").help
