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


MANIFEST = "<package><name>demo</name></package>"


def test_meshes_in_an_empty_submodule_are_not_checked(write):
    write(".gitmodules", '[submodule "meshes"]\n\tpath = meshes\n')
    write("package.xml", MANIFEST)
    Path("meshes").mkdir()
    path = write("bot.urdf", ex.mesh("package://demo/meshes/arm.obj").document)
    assert not found(run(path), "mesh-missing")
    write("meshes/leg.obj", ex.TETRAHEDRON_OBJ)
    assert found(run(path), "mesh-missing")


@pytest.mark.parametrize(
    ("folder", "name", "is_listed"),
    [
        ("acme_laser_ROS2", "ros2_acme_simulation", True),
        ("Robot-Parts-main", "robot_parts", True),
        ("robot_tools", "robot_parts", False),
    ],
)
def test_a_submodule_is_named_loosely(write, folder, name, is_listed):
    write(".gitmodules", f'[submodule "x"]\n\tpath = {folder}\n')
    include = f'<xacro:include filename="$(find {name})/a.xacro"/>'
    result = run(write("bot.xacro", ex.xacro(include, '<link name="a"/>').document))
    assert (only(result, "xacro-package-missing").severity == "info") == is_listed


@pytest.mark.parametrize("name", ["meshes", "vendor_arm", "X200"])
def test_a_folder_or_an_odd_name_is_not_offered_as_a_dependency(name):
    files = {"package.xml": MANIFEST, "meshes/leg.obj": "", "urdf/vendor_arm/notes.txt": ""}
    model = ex.mesh(f"package://{name}/arm.obj", files=files)
    advice = only(run(model), "mesh-package-missing").help
    assert "_depend" not in advice and ("package://demo/meshes/" in advice) == (name == "meshes")


def test_sdf_that_a_spawner_is_given_is_no_fault(write):
    write("package.xml", MANIFEST)
    path = write("cube.urdf", '<sdf version="1.6"><model name="cube"/></sdf>')
    assert found(run(path), "robot-not-urdf")
    write("launch/sim.launch.py", "Node(executable='create', arguments=['-file', 'cube.urdf'])")
    assert not serious(run(path))


@pytest.mark.parametrize(
    ("rules", "fails"),
    [
        ("install(DIRECTORY urdf config DESTINATION share/demo)", True),
        ("install(DIRECTORY urdf/ DESTINATION share/demo PATTERN old EXCLUDE)", False),
        ("install(DIRECTORY config DESTINATION share/demo OPTIONAL)", False),
        ("if(EXISTS config)\ninstall(DIRECTORY config DESTINATION share/demo)\nendif()", False),
        ("file(MAKE_DIRECTORY config)\ninstall(DIRECTORY config DESTINATION share/demo)", False),
        ("install(DIRECTORY ${MORE} DESTINATION share/demo)", False),
    ],
)
def test_a_folder_that_is_installed_but_absent(rules, fails):
    files = {"package.xml": MANIFEST, "urdf/a.txt": "", "CMakeLists.txt": rules}
    assert bool(found(run(ex.link(files=files)), "robot-not-installed")) == fails


@pytest.mark.parametrize(
    ("pattern", "fails"),
    [("'meshes/*'", True), ("'demo/meshes/*'", False), ("name + '/meshes/*'", False)],
)
def test_a_glob_that_takes_none_of_the_meshes(pattern, fails):
    setup = f"setup(data_files=[('share/demo/meshes', glob({pattern}))])"
    files = {"package.xml": MANIFEST, "setup.py": setup, "demo/meshes/a.obj": ex.TETRAHEDRON_OBJ}
    result = run(ex.mesh("package://demo/meshes/a.obj", files=files))
    assert bool(found(result, "mesh-not-installed")) == fails


def test_help_does_not_take_a_whole_other_robot_for_one_property():
    other = '<robot xmlns:xacro="x"><xacro:property name="span" value="1"/></robot>'
    model = ex.xacro('<link name="a${span}"/>', files={"package.xml": MANIFEST, "b.xacro": other})
    assert only(run(model), "xacro-undefined").help.startswith("define it")
