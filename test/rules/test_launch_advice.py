"""Where the launch rules point, and what they advise."""

import json
from dataclasses import replace

import launches
import pytest
from support import only, run

from urdf_tools.rules.launch import _examples as demo
from urdf_tools.rules.registry import rule_named
from urdf_tools.source import Location
from urdf_tools.usage import Program


@pytest.fixture
def missing(write, cli):
    def of(name, *files):
        text = launches.python(f"""
            # "{name}"
            path = SHARE + "/{name}"
            actions = [publisher(expanded()),
                       Node(package="bot", executable="a", parameters=[path]),
                       Node(package="bot", executable="b", parameters=[path])]
        """)
        launches.package(write, {"run.launch.py": text})
        for file in files:
            write(f"bot/{file}", "{}")
        (robot,) = json.loads(cli("check", ".", "--format", "json").out)["descriptions"]
        findings = (f for f in robot["findings"] if f["rule"] == "launch-file-missing")
        return [(text.splitlines()[f["line"] - 1].strip(), f["help"]) for f in findings]

    return of


def test_a_missing_file_is_reported_once_where_it_is_named(missing):
    assert [line for line, _ in missing("config/a.yaml")] == ['path = SHARE + "/config/a.yaml"']


@pytest.mark.parametrize(
    ("there", "advice"),
    [
        ("config/slams.params.yaml", "did you mean config/slams.params.yaml?"),
        ("other/slam.params.yaml", "did you mean other/slam.params.yaml?"),
        ("config/sim.params.yaml", "that folder has sim.params.yaml and sizes.yaml"),
        ("config/slam.yaml", "that folder has sizes.yaml and slam.yaml"),
    ],
)
def test_a_guess_needs_a_like_stem_and_the_same_ending(there, advice, missing):
    assert missing("config/slam.params.yaml", there)[0][1].endswith(advice)


@pytest.mark.parametrize(("below", "count"), [("config/", 0), ("other/", 1), ("", 1)])
def test_a_folder_that_is_installed_below_another(below, count, missing, write):
    write("bot/CMakeLists.txt", f"install(DIRECTORY config DESTINATION share/bot/{below})")
    assert len(missing("config/config/sizes.yaml")) == count


def test_odometry_is_remapped_in_the_controller_manager():
    manager = demo.node(
        "controller_manager", "ros2_control_node", programs=frozenset({Program.CONTROLLER_MANAGER})
    )
    manager = replace(manager, at=Location(demo.AT.file, 7, 1))
    example = demo.launched(
        rule_named("launch-odometry-missing").bad, demo.spawner("drive"), manager
    )
    assert only(run(example), "launch-odometry-missing").line == 7


def test_a_viewer_without_move_group_needs_no_marker():
    example = demo.launched(demo.ARM, demo.rviz(robot_description_semantic="..."))
    assert only(run(example), "launch-moveit-parameters").severity == "info"


def test_the_joint_gui_is_not_for_a_running_robot():
    rule = "launch-joint-states-missing"
    assert "only if no driver runs" in only(run(rule_named(rule).bad), rule).help
