"""Another repository that was copied into the project is the vendor's."""

import json

import launches
import pytest

from urdf_tools.rules import examples as ex

STUCK = ex.limit('lower="1" upper="1" effort="1" velocity="1"').document


def manifest(name, email):
    return f'<package><name>{name}</name><maintainer email="{email}">x</maintainer></package>'


@pytest.fixture
def check(write, cli):
    write("bot/package.xml", manifest("bot", "me@example.org"))
    write("bot/bot.urdf", ex.link().document)
    write("parts/lidar/package.xml", manifest("lidar", "maker@example.org"))
    write("parts/lidar/lidar.urdf", STUCK)
    write("parts/.github/workflows/ci.yml", "")

    def robots(*words):
        report = json.loads(cli("check", *words, "--format", "json").out)
        return {robot["path"].rpartition("/")[2]: robot for robot in report["descriptions"]}

    return robots


def test_its_own_robots_are_listed_as_not_checked(check, cli):
    assert list(check()) == ["bot.urdf"]
    assert "1 robot in parts" in cli("check").out


@pytest.mark.parametrize("path", ["parts", "parts/lidar", "parts/lidar/lidar.urdf"])
def test_what_is_named_is_checked(check, path):
    [finding] = [f for f in check(path)["lidar.urdf"]["findings"] if f["rule"] == "limit-equal"]
    assert not finding["vendor"]


def test_its_part_of_the_project_s_robot_is_the_vendor_s(check, write):
    include = '<xacro:include filename="$(find lidar)/lidar.urdf"/>'
    write("bot/whole.xacro", ex.xacro(include).document)
    [finding] = [f for f in check()["whole.xacro"]["findings"] if f["rule"] == "limit-equal"]
    assert finding["vendor"]


def test_a_robot_that_the_project_launches_is_checked(check, write):
    model = 'open(get_package_share_directory("lidar") + "/lidar.urdf").read()'
    write("bot/launch/run.launch.py", launches.python(f"actions = [publisher({model})]"))
    assert "lidar.urdf" in check()


def test_the_only_robot_is_checked(check, write):
    write("bot/bot.urdf", '<robot name="macros"/>')
    assert list(check()) == ["lidar.urdf"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("parts/.git/HEAD", ""), ("parts/lidar/package.xml", manifest("lidar", "me@example.org"))],
)
def test_a_clone_and_a_folder_of_the_same_maintainer_are_no_copies(check, write, name, text):
    write(name, text)
    assert list(check()) == ["bot.urdf", "lidar.urdf"]


@pytest.mark.parametrize(
    ("email", "is_copy"), [("maker@example.org", True), ("me@example.org", False)]
)
def test_a_released_package_of_another_maintainer(check, write, email, is_copy):
    write("camera/package.xml", manifest("camera", email))
    write("camera/camera.urdf", STUCK)
    assert "camera.urdf" in check()
    write("camera/CHANGELOG.rst", "")
    assert ("camera.urdf" not in check()) == is_copy


def test_a_released_package_that_is_named_as_its_repository(check, write):
    write("arm_ros/extra/package.xml", manifest("extra", "me@example.org"))
    write("arm_ros/extra/extra.urdf", ex.link().document)
    write("arm_ros/model/package.xml", manifest("arm_description", "colleague@example.org"))
    write("arm_ros/model/CHANGELOG.rst", "")
    write("arm_ros/model/arm.urdf", STUCK)
    assert "arm.urdf" in check("arm_ros")
