"""Problems from public threads and fix commits, each as an edit to a sound project."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

from urdf_tools.cli.main import main

HERE = Path(__file__).parent
LAYERS = {"cart": ["cart"], "arm": ["arm"], "classic": ["cart", "classic"]}


def cases():
    for path in sorted(HERE.glob("*.yaml")):
        for name, case in yaml.safe_load(path.read_text(encoding="utf-8")).items():
            if "found" in case:
                yield pytest.param(case, id=f"{path.stem}-{name}")


def build(folder, project, *edits):
    for layer in LAYERS[project]:
        shutil.copytree(HERE / "projects" / layer, folder, dirs_exist_ok=True)
    for name, old, new in zip(edits[::3], edits[1::3], edits[2::3], strict=True):
        path = folder / name
        pattern = ".*?".join(map(re.escape, old.split(" ... ")))
        text = path.read_text(encoding="utf-8") if path.exists() else ""
        match = re.search(pattern, text, re.DOTALL)
        assert match, f"{name} has no {old}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text[: match.start()] + new + text[match.end() :], encoding="utf-8")
    return folder


def warnings_in(folder, capsys):
    assert main(["check", str(folder), "--format", "json"]) in (0, 1)
    results = json.loads(capsys.readouterr().out)["descriptions"]
    assert results
    return [f for result in results for f in result["findings"] if f["severity"] != "info"]


@pytest.fixture(autouse=True)
def _no_distro(monkeypatch):
    monkeypatch.delenv("ROS_DISTRO", raising=False)


@pytest.mark.parametrize("project", LAYERS)
def test_the_sound_project_is_quiet(project, tmp_path, capsys):
    assert warnings_in(build(tmp_path / LAYERS[project][0], project), capsys) == []


@pytest.mark.parametrize("case", list(cases()))
def test_a_warning_names_the_cause(case, tmp_path, capsys):
    rule, word = case["found"]
    found = warnings_in(build(tmp_path / LAYERS[case["edit"][0]][0], *case["edit"]), capsys)
    assert any(f["rule"] == rule and word in f"{f['message']} {f['help']}" for f in found), found


SIM, ROBOT, DISPLAY = (f"launch/{name}.launch.xml" for name in ("sim", "robot", "display"))
PUBLISHER = '<node pkg="joint_state_publisher" exec="joint_state_publisher">{}</node></launch>'
GUI = '<node pkg="joint_state_publisher_gui" ... />'
STATIC = '<node pkg="tf2_ros" exec="static_transform_publisher" args="{}"/></launch>'
PYTHON = "launch/sim.launch.py"
# Each is one step from a reported problem, and sound.
SOUND = {
    "own node may publish states": ["cart", DISPLAY, GUI, '<node pkg="cart" exec="driver"/>'],
    "unread include may publish states": [
        "cart", DISPLAY, GUI, '<include file="$(find-pkg-share other)/launch/a.launch.py"/>',
    ],
    "includer publishes states": [
        "cart", DISPLAY, GUI, "", "launch/all.launch.xml", "",
        '<launch><include file="$(dirname)/display.launch.xml"/>' + PUBLISHER.format(""),
    ],
    "publisher merges states": [
        "cart", ROBOT, "</launch>", PUBLISHER.format('<param name="source_list" value="[a]"/>'),
    ],
    "static frame of its own": ["cart", ROBOT, "</launch>", STATIC.format("0 0 1 0 0 0 laser tip")],
    "static frame for the driver": [
        "cart", ROBOT, 'value="laser"', 'value="beam"',
        ROBOT, "</launch>", STATIC.format("--frame-id laser --child-frame-id beam"),
    ],
    "filter publishes map": [
        "cart", "config/controllers.yaml", "tf: false", "tf: true",
        "config/ekf.yaml", "world_frame: odom", "world_frame: map",
    ],
    "clock set for all": [
        "cart", SIM, '<param name="use_sim_time" value="true"/>\n  </node>\n  <include',
        "</node><include",
        SIM, "<launch>", '<launch><set_parameter name="use_sim_time" value="1"/>',
    ],
    "clock set in the file": [
        "cart", SIM, 'slam.yaml"/> ... />', 'slam.yaml"/>',
        "config/slam.yaml", "odom_frame", "use_sim_time: true\n    odom_frame",
    ],
    "spawner waits for play": [
        "arm", PYTHON, "-r empty", "empty", PYTHON, "list(arguments)",
        '[*arguments, "--switch-timeout", "100"]',
    ],
    "file made by the build": [
        "cart", DISPLAY, "view.rviz", "made.rviz",
        "CMakeLists.txt", "ament_package()", "configure_file(a.in made.rviz)\nament_package()",
    ],
    "a model in SDF may publish states": [
        "cart", SIM, "-topic robot_description", "-file $(dirname)/model.sdf",
        "urdf/gazebo.xacro", '<plugin filename="gz-sim-joint-state ... </plugin>', "",
    ],
    "argument is compared as text": [
        "arm", PYTHON, "    return LaunchDescription",
        "    from launch.actions import OpaqueFunction\n"
        "    from launch.substitutions import LaunchConfiguration\n"
        "    gui = LaunchConfiguration('gui', default='true')\n"
        "    shown = lambda context: [rviz] if gui.perform(context) == 'true' else []\n"
        "    actions += [OpaqueFunction(function=shown)]\n    return LaunchDescription",
    ],
    "move_group shares the SRDF": [
        "arm", PYTHON, "to_dict(), clock]",
        "to_dict(), clock, {'publish_robot_description_semantic': True}]",
        PYTHON, "actions = [", "actions = [Node(package='moveit_servo', executable='servo_node'), ",
    ],
    "RViz watches a running robot": [
        "cart", DISPLAY, GUI, "",
        "config/view.rviz", "  Global", "    - Class: rviz_default_plugins/LaserScan\n  Global",
    ],
    "includer overrides a property": [
        "arm", "urdf/parts.xacro", '<xacro:macro name="block"',
        '<xacro:property name="heavy" value="2"/><xacro:macro name="block"',
        "urdf/parts.xacro", 'value="${m}"', 'value="${m*heavy}"',
        "urdf/arm.urdf.xacro", '<link name="world"/>',
        '<xacro:property name="heavy" value="1"/><link name="world"/>',
        "urdf/arm.urdf.xacro", 'effort="30"', 'effort="${30*heavy}"',
    ],
    "depth image is bridged": [
        "cart", "urdf/gazebo.xacro", 'type="camera"', 'type="rgbd_camera"',
        "urdf/gazebo.xacro", "camera/image", "camera",
        "config/bridge.yaml", "camera/image", "camera/depth_image",
    ],
    "parameter beats argument": [
        "cart", DISPLAY, 'exec="robot_state_publisher"',
        'exec="robot_state_publisher" args="$(find-pkg-share cart)/urdf/cart.urdf.xacro"',
    ],
    "project is for Foxy": [
        "cart", "README.md", "", "For ROS 2 Foxy.", ROBOT, 'exec="spawner"', 'exec="spawner.py"',
        "config/nav2.yaml", "nav2_amcl::DifferentialMotionModel", "differential",
    ],
    "no distro is named": [
        "cart", "config/nav2.yaml", "amcl:", "planner_server:\n  ros__parameters:\n"
        "    GridBased: {plugin: nav2_navfn_planner/NavfnPlanner}\namcl:",
    ],
}  # fmt: skip


@pytest.mark.parametrize("edit", SOUND.values(), ids=SOUND)
def test_a_sound_neighbour_is_quiet(edit, tmp_path, capsys):
    assert warnings_in(build(tmp_path / edit[0], *edit), capsys) == []


TESTED = (
    "    from launch.substitutions import LaunchConfiguration\n"
    "    gui = LaunchConfiguration('gui', default='false')\n"
    "    actions += [rviz] if {} else []\n    return LaunchDescription"
)
# Each is another way to make a reported mistake.
KIN = {
    "argument as a truth": (
        "launch-argument-misread",
        ["arm", PYTHON, "    return LaunchDescription", TESTED.format("not gui")],
    ),
    "argument against a text": (
        "launch-argument-misread",
        ["arm", PYTHON, "    return LaunchDescription", TESTED.format("gui == 'true'")],
    ),
    "xacro is not run": (
        "launch-description-unread", ["cart", DISPLAY, "command 'xacro", "command 'cat"],
    ),
    "Jazzy's name on Humble": (
        "nav2-distro",
        ["classic", "config/nav2.yaml", "amcl:", "behavior_server:\n  ros__parameters:\n"
         '    spin: {plugin: "nav2_behaviors::Spin"}\namcl:'],
    ),
    "stock libraries listed": (
        "nav2-distro",
        ["cart", "README.md", "", "ROS 2 Jazzy", "config/nav2.yaml", "amcl:",
         "bt_navigator:\n  ros__parameters:\n"
         "    plugin_lib_names: [nav2_compute_path_to_pose_action_bt_node]\namcl:"],
    ),
}  # fmt: skip


@pytest.mark.parametrize(("rule", "edit"), KIN.values(), ids=KIN)
def test_the_whole_kind_is_found(rule, edit, tmp_path, capsys):
    found = warnings_in(build(tmp_path / LAYERS[edit[0]][0], *edit), capsys)
    assert {finding["rule"] for finding in found} == {rule}
