"""A robot that nothing could load gets advice; one that may be another product keeps its errors."""

import json

import launches
import pytest

from urdf_tools.rules import examples as ex
from urdf_tools.rules.registry import all_rules

SHOW = launches.python("actions = [publisher(expanded())]")
RULE = "limit-reversed"
FAULTY = all_rules()[RULE].bad.document


def robots(cli):
    return {r["path"]: r for r in json.loads(cli("check", "--format", "json").out)["descriptions"]}


@pytest.mark.parametrize(
    ("path", "files", "expected"),
    [
        ("bot/drafts/rover.urdf.xacro", {}, "info"),
        ("bot/urdf/rover.urdf.xacro", {}, "error"),
        ("bot/description/bot.urdf.xacro", {}, "info"),
        ("bot/drafts/rover.urdf.xacro", {"README.md": "There is a rover too."}, "error"),
        ("bot/drafts/bot.xacro", {"README.md": "This is bot."}, "info"),
        ("bot/drafts/rover.urdf.xacro", {"bot/run.sh": "xacro drafts/rover.urdf.xacro"}, "error"),
        ("bot/drafts/rover.urdf.xacro", {"bot/run.sh": "# xacro rover.urdf.xacro"}, "info"),
        ("bot/drafts/rover_arm.xacro", {"bot/launch/a.py": "name = kind + '_arm.xacro'"}, "error"),
        ("bot/drafts/rover.xacro", {"bot/launch/a.py": "name = kind + '_arm.xacro'"}, "info"),
        ("bot/a/b.xacro", {"bot/launch/a.launch": '<a b="$(find bot)/a/b.xacro"/>'}, "info"),
        ("hand/hand.xacro", {"hand/package.xml": launches.MANIFEST.format("hand")}, "error"),
        ("hand/hand.xacro", {"hand/package.xml": "<package><depend>catkin</depend>"}, "info"),
    ],
)
def test_an_error_in_a_robot_that_no_launch_loads(path, files, expected, write, cli):
    launches.package(write, {"show.launch.py": SHOW})
    for name, text in {path: FAULTY, **files}.items():
        write(name, text)
    findings = robots(cli)[path]["findings"]
    assert [f["severity"] for f in findings if f["rule"] == RULE] == [expected]
    assert ("no launch file uses it" in cli("check").out) == (expected == "info")


def test_products_whose_files_share_a_name(write, cli):
    launch = SHOW.replace('"urdf", "bot.urdf.xacro"', '"small", "robot.xacro"')
    launches.package(write, {"show.launch.py": launch})
    write("bot/small/robot.xacro", launches.XACRO)
    write("bot/large/robot.xacro", FAULTY)
    assert f"error[{RULE}]" in cli("check").out


@pytest.mark.parametrize("text", ["", "xacro: command not found\n"])
def test_what_a_failed_redirect_left(text, write, cli):
    write("robot.urdf", text)
    assert cli("check").status == 1
    launches.package(write, {"show.launch.py": SHOW})
    done = cli("check")
    assert done.status == 0 and "not checked: 'robot.urdf': unused" in done.out


@pytest.mark.parametrize("start", ["/home/someone/ws/src", "src"])
def test_a_launch_with_a_path_that_works_only_for_its_author(start, write, cli):
    launch = launches.python(f"""
        actions = [publisher(Command("xacro {start}/bot/urdf/bot.urdf.xacro size:=large"))]
    """)
    launches.package(write, {"show.launch.py": launch})
    assert robots(cli)["bot/urdf/bot.urdf.xacro"]["args"] == {"size": "large"}


def test_an_include_with_a_path_that_works_only_for_its_author(write, cli):
    include = '<xacro:include filename="/home/someone/ws/src/bot/urdf/base.xacro"/>'
    launches.package(write, {}, ex.xacro(include).document)
    write("bot/urdf/base.xacro", ex.xacro(ex.links_xml("base")).document)
    assert list(robots(cli)) == ["bot/urdf/bot.urdf.xacro"]
    assert "write $(find bot)/urdf/base.xacro" in cli("check").out
