"""What a check learns from the project around a robot."""

import json

import pytest
from support import serious

from urdf_tools import check
from urdf_tools.rules import examples as ex

INCLUDE = '<xacro:include filename="$(find camera_description)/camera.xacro"/>'
WITH_CAMERA = ex.xacro('<link name="base"/>', INCLUDE).document
CAMERA = "<robot/>"
MASSLESS = ex.joint(ex.AXIS, ex.LIMIT).document
SIMULATED = (
    '<robot name="r"><link name="base"/><link name="arm"/>'
    '<joint name="j" type="continuous"><parent link="base"/><child link="arm"/></joint>'
    '<gazebo reference="arm"/></robot>'
)


@pytest.fixture(autouse=True)
def no_sourced_distro(monkeypatch):
    monkeypatch.delenv("ROS_DISTRO", raising=False)


def manifest(name, *needs):
    depends = "".join(f"<exec_depend>{need}</exec_depend>" for need in needs)
    return f"<package><name>{name}</name>{depends}</package>"


def camera(write, folder, *needs):
    write(f"{folder}/package.xml", manifest("camera_description", *needs))
    write(f"{folder}/camera.xacro", CAMERA)


def test_a_package_anywhere_below_the_checked_folder_or_the_repository_is_found(write, cli):
    camera(write, "repo/parts/optics/camera")
    write("repo/robots/bot/package.xml", manifest("bot", "camera_description"))
    model = write("repo/robots/bot/bot.xacro", WITH_CAMERA)
    assert cli("check", "repo").status == 0
    assert check(model).links is None
    write("repo/.git/HEAD", "")
    assert check(model).ok


def test_of_two_packages_with_one_name_the_nearer_serves(write, cli):
    write("a/parts/camera/package.xml", manifest("camera_description"))
    camera(write, "b/parts/camera")
    write("b/robots/bot/package.xml", manifest("bot", "camera_description"))
    write("b/robots/bot/bot.xacro", WITH_CAMERA)
    assert cli("check").status == 0


def test_a_folder_inside_a_package_is_not_another_package(write):
    write("zoo/package.xml", manifest("zoo"))
    write("zoo/crane/a.obj", ex.TETRAHEDRON_OBJ)
    model = write("zoo/crane/crane.urdf", ex.mesh("package://crane/a.obj").document)
    assert serious(check(model)) == ["mesh-package-missing"]


@pytest.mark.parametrize(
    ("needs", "repos", "command"),
    [
        (["camera_description"], "", "rosdep install --from-paths bot --ignore-src"),
        ([], "repositories: {camera-ros: {type: git}}", "vcs import . < bot/deps.repos"),
        ([], "- git: {local-name: camera-ros, uri: x}", "vcs import . < bot/deps.repos"),
    ],
)
def test_a_declared_dependency_that_is_absent_is_not_checked(write, needs, repos, command):
    write("bot/package.xml", manifest("bot", *needs))
    write("bot/deps.repos", repos)
    report = check(write("bot/bot.xacro", WITH_CAMERA))
    assert (serious(report), report.verdict, report.ok) == ([], "unchecked", False)
    assert str(report).count(command) == 1
    report = check(write("bot/a.urdf", ex.mesh("package://camera_description/a.stl").document))
    assert (serious(report), report.ok) == ([], True)
    assert command in report.not_checked[0].why


def test_a_urdf_that_includes_a_declared_package_is_not_checked(write):
    write("bot/package.xml", manifest("bot", "camera_description"))
    report = check(write("bot/bot.urdf", WITH_CAMERA))
    assert report.links is None and not serious(report)


def test_a_urdf_that_only_sets_up_webots_is_no_robot(write, cli):
    write("bot/bot.urdf", MASSLESS)
    write("bot/driver.urdf", '<robot name="bot"><webots><plugin type="a.B"/></webots></robot>')
    assert cli("check").status == 0


@pytest.mark.parametrize(
    "step", ["apt install ros-$ROS_DISTRO-camera-description", "git clone x/camera_description.git"]
)
def test_an_absent_package_that_only_the_readme_installs_is_a_warning(write, step):
    write("bot/package.xml", manifest("bot"))
    write("bot/README.md", step)
    report = check(write("bot/bot.xacro", WITH_CAMERA))
    assert (serious(report), report.errors, report.ok) == (["xacro-package-missing"], (), False)


def test_a_mesh_of_an_absent_package_after_three_slashes(write):
    write("bot/package.xml", manifest("bot", "camera_description"))
    mesh = '<geometry><mesh filename="file:///$(find camera_description)/a.stl"/></geometry>'
    model = ex.xacro(ex.tag('link name="base"', ex.tag("visual", mesh)))
    assert serious(check(write("bot/bot.xacro", model.document))) == []


def test_meshes_under_the_package_s_old_name(write):
    write("rover/package.xml", manifest("rover"))
    write("rover/meshes/a.obj", ex.TETRAHEDRON_OBJ)
    report = check(write("rover/a.urdf", ex.mesh("package://cart/meshes/a.obj").document))
    assert "write 'rover' for 'cart'" in report.warnings[0].help


def test_an_absent_package_that_nobody_declares_is_an_error(write):
    write("bot/package.xml", manifest("bot"))
    [error] = check(write("bot/bot.xacro", WITH_CAMERA)).errors
    assert "_depend>camera_description</" in error.help


@pytest.mark.parametrize(
    ("needs", "camera_needs", "grades"),
    [([], [], ["warning"]), (["kit"], [], []), ([], ["bot"], ["info"])],
)
def test_a_used_package_must_be_declared(write, needs, camera_needs, grades):
    write(".git/HEAD", "")
    camera(write, "camera", *camera_needs)
    write("kit/package.xml", manifest("kit", "camera_description"))
    write("bot/package.xml", manifest("bot", *needs))
    findings = check(write("bot/bot.xacro", WITH_CAMERA)).findings
    assert [f.severity for f in findings if f.rule == "robot-dependency-undeclared"] == grades


def test_a_description_is_not_told_to_depend_on_its_bringup(write):
    write("bringup/package.xml", manifest("arm_bringup"))
    write("bringup/a.obj", ex.TETRAHEDRON_OBJ)
    write("arm/package.xml", manifest("arm_description"))
    report = check(write("arm/arm.urdf", ex.mesh("package://arm_bringup/a.obj").document))
    [finding] = [f for f in report.findings if f.rule == "robot-dependency-undeclared"]
    assert finding.severity == "info" and "move those files" in finding.help


@pytest.mark.parametrize(
    ("needs", "files", "distro"),
    [
        ([], {}, "jazzy"),
        (["gazebo_ros"], {"README.md": "ROS 2 Jazzy"}, "humble"),
        (["gazebo_ros", "ros_gz_sim"], {}, "humble"),
        (["gazebo_ros", "ros_gz_sim"], {"Dockerfile": "FROM ros:jazzy"}, "jazzy"),
        ([], {".github/workflows/ci.yml": "distro: [humble, jazzy]"}, "jazzy"),
        ([], {".github/workflows/ci.yml": "distro: kilted", "README.md": "ros-humble"}, "kilted"),
        ([], {"README.md": "Tested on ROS 2 Foxy"}, "humble"),
        ([], {"README.md": "My humble robot of iron"}, "jazzy"),
        ([], {"run.sh": "source /opt/ros/humble/setup.bash"}, "humble"),
        ([], {"run.sh": "source /opt/ros/humble/setup.bash", "README.md": "ROS 2 Jazzy"}, "jazzy"),
        ([], {".git/HEAD": "ref: refs/heads/humble-devel"}, "humble"),
        (["ign_ros2_control"], {}, "humble"),
        ([], {"other/package.xml": manifest("other", "gazebo_ros")}, "humble"),
        (["ros_gz_sim"], {"other/package.xml": manifest("other", "gazebo_ros")}, "jazzy"),
        ([], {"bot/launch/world.py": "get_package_share_directory('gazebo_ros')"}, "humble"),
        ([], {"sim/launch/world.py": "get_package_share_directory('gazebo_ros')"}, "humble"),
        ([], {"docker/nav.dockerfile": "FROM ros:humble"}, "humble"),
        ([], {"docker-compose.yml": "image: ros:kilted"}, "kilted"),
        ([], {"README.md": "See https://docs.ros.org/en/humble/index.html"}, "humble"),
        (
            [],
            {
                ".github/workflows/ci.yml": "distro: [humble, jazzy]",
                "other/package.xml": manifest("other", "gazebo_ros"),
            },
            "humble",
        ),
    ],
)
def test_the_distro_is_inferred(write, cli, needs, files, distro):
    write("bot/package.xml", manifest("bot_description"))
    write("sim/package.xml", manifest("sim", "bot_description", *needs))
    for name, text in {"bot/bot.urdf": MASSLESS, **files}.items():
        write(name, text)
    [report] = json.loads(cli("check", "--format", "json").out)["descriptions"]
    assert report["distro"] == distro
    assert (f"checked for {distro.title()}, because" in cli("check").out) == (distro != "jazzy")


def test_the_user_and_the_sourced_distro_beat_inference(write, monkeypatch):
    write("package.xml", manifest("bot", "gazebo_ros"))
    model = write("bot.urdf", MASSLESS)
    assert check(model).to_dict()["distro_evidence"] == "package 'bot' depends on gazebo_ros"
    assert check(model, distro="jazzy").to_dict()["distro"] == "jazzy"
    monkeypatch.setenv("ROS_DISTRO", "kilted")
    assert check(model).to_dict()["distro"] == "kilted"


def test_a_used_consumer_makes_warnings_and_a_selected_one_errors(write):
    def worst(model, **options):
        report = check(model, **options)
        return "error" if report.errors else "warning" if report.warnings else None

    model = write("bot/bot.urdf", SIMULATED)
    assert worst(model) is None
    write("bot/package.xml", manifest("bot", "ros_gz_sim"))
    assert worst(model) == "warning"
    assert "package 'bot' depends on ros_gz_sim" in str(check(model))
    assert worst(model, targets="gazebo") == "error"
    assert worst(model, targets="urdfdom") is None
    never_simulated = SIMULATED.replace('<gazebo reference="arm"/>', "")
    assert worst(write("bot/shown.urdf", never_simulated)) is None
