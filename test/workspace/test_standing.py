"""In a folder, a fault that the project never feels is advice. A named file keeps its warnings."""

import json

import launches
import pytest

from urdf_tools.model.control import GZ_HARDWARE, MOCK_HARDWARE
from urdf_tools.rules import examples as ex
from urdf_tools.rules.control import _examples as control
from urdf_tools.rules.registry import all_rules

SHOW = launches.python("actions = [publisher(expanded())]")
WARNING, INFO = {"warning"}, {"info"}


@pytest.fixture
def grades(cli):
    def of(rule, *words):
        robots = json.loads(cli("check", *words, "--format", "json").out)["descriptions"]
        return {f["severity"] for robot in robots for f in robot["findings"] if f["rule"] == rule}

    return of


def test_masses_in_a_project_that_simulates_nothing(write, grades):
    rule = "inertia-too-large"
    launches.package(write, {"show.launch.py": SHOW}, all_rules()[rule].bad.document)
    assert grades(rule) == INFO
    assert grades(rule, "bot/urdf/bot.urdf.xacro") == WARNING
    assert grades(rule, ".", "--target", "mujoco") != INFO
    write("sim/package.xml", "<package><name>sim</name><depend>pinocchio</depend></package>")
    assert grades(rule) == WARNING


@pytest.mark.parametrize(("command", "expected"), [("position", INFO), ("effort", WARNING)])
def test_masses_of_a_robot_that_is_driven(command, expected, write, grades):
    rule = "inertia-too-large"
    joint = ex.tag('joint name="shoulder"', f'<command_interface name="{command}"/>')
    model = all_rules()[rule].bad.document.replace(
        "</robot>", control.block_xml(joint) + "</robot>"
    )
    launches.package(write, {"show.launch.py": SHOW}, model)
    assert grades(rule) == expected


def test_masses_of_a_robot_that_another_project_may_simulate(write, grades):
    rule = "inertia-too-large"
    model = all_rules()[rule].bad.document.replace("</robot>", "<gazebo/></robot>")
    launches.package(write, {"show.launch.py": SHOW}, model)
    assert grades(rule) == WARNING


def test_a_plain_urdf_beside_the_launched_xacro(write, grades):
    rule = "limit-equal"
    write("bot/urdf/export.urdf", all_rules()[rule].bad.document)
    assert grades(rule) == WARNING
    launches.package(write, {"show.launch.py": SHOW})
    assert grades(rule) == INFO
    assert grades(rule, "bot/urdf/export.urdf") == WARNING
    write("bot/launch/show.launch.py", SHOW + "# or export.urdf")
    assert grades(rule) == INFO
    write("bot/launch/show.launch.py", SHOW + "OTHER = 'export.urdf'")
    assert grades(rule) == WARNING


@pytest.mark.parametrize(
    ("default", "expected"), [(MOCK_HARDWARE[0], INFO), (GZ_HARDWARE[0], WARNING)]
)
def test_a_choice_that_does_not_fit_the_rest_of_its_launch(default, expected, write, grades):
    launch = launches.python(f"""
        actions = [
            DeclareLaunchArgument("hardware", default_value={default!r},
                                  choices={[MOCK_HARDWARE[0], GZ_HARDWARE[0]]}),
            publisher(expanded("hardware:=", LaunchConfiguration("hardware"))),
            Node(package="controller_manager", executable="ros2_control_node",
                 parameters=[SHARE + "/config/controllers.yaml"])]
    """)
    block = control.block_xml(control.SHOULDER, plugin="$(arg hardware)")
    model = ex.xacro('<xacro:arg name="hardware" default=""/>', control.ARM, block)
    launches.package(write, {"run.launch.py": launch}, model.document)
    write("bot/config/controllers.yaml", "controller_manager: {ros__parameters: {update_rate: 50}}")
    assert grades("control-hardware-simulated") == expected
    assert grades("control-hardware-simulated", "bot/launch/run.launch.py") == WARNING


@pytest.mark.parametrize(
    ("rest", "expected"),
    [("value", WARNING), ("value if isinstance(value, LaunchConfiguration) else 1", set())],
)
def test_a_helper_that_takes_plain_values_and_arguments(rest, expected, write, grades):
    launch = launches.python(f"""
        def word(value):
            return "false" if value == False else {rest}
        actions = [publisher(expanded("sim:=", word(LaunchConfiguration("sim", default="true"))))]
    """)
    launches.package(write, {"show.launch.py": launch})
    assert grades("launch-argument-misread") == expected


@pytest.mark.parametrize(
    ("library", "more", "expected"),
    [
        ("gazebo_ros_control", "", INFO),
        ("gazebo_ros2_control", "", WARNING),
        ("gazebo_ros_control", "PACKAGE = 'gazebo_ros'", INFO),
        ("gazebo_ros_control", "PACKAGE = 'ros_gz_sim'", WARNING),
    ],
)
def test_a_plugin_of_ros_1_is_no_sign_of_a_simulation(library, more, expected, write, grades):
    rule = "inertia-too-large"
    block = f'<gazebo><plugin name="control" filename="lib{library}.so"/></gazebo></robot>'
    model = all_rules()[rule].bad.document.replace("</robot>", block)
    launches.package(write, {"show.launch.py": SHOW + more}, model)
    assert grades(rule) == expected


@pytest.mark.parametrize(
    ("name", "in_launch", "expected"),
    [
        ("Old/arm.xacro", "", set()),
        ("arm_backup.urdf.xacro", "", set()),
        ("temp/arm.xacro", "", set()),
        ("temp_probe.xacro", "", {"error"}),
        ("holder.xacro", "", {"error"}),
        ("Old/arm.xacro", "FOLDER = 'Old'\nNAME = FOLDER + '.xacro'", {"error"}),
        ("Old/arm.xacro", "NAME = 'arm.xacro'", {"error"}),
    ],
)
def test_a_xacro_that_was_set_aside(name, in_launch, expected, write, grades):
    rule = "inertia-triangle-inequality"
    launches.package(write, {"show.launch.py": SHOW + in_launch})
    write(f"bot/urdf/{name}", all_rules()[rule].bad.document)
    assert grades(rule) == expected
    assert grades(rule, f"bot/urdf/{name}") == {"error"}


def test_only_a_lowered_finding_says_why(write, cli):
    launches.package(write, {"show.launch.py": SHOW})
    write("bot/urdf/export.urdf", all_rules()["limit-equal"].bad.document)
    why = "no launch file uses this file"
    assert cli("check", "--info").out.count(f"= only advice, as {why}") == 1
    assert f'"advice_because": "{why}"' in cli("check", "--format", "json").out
    assert why not in cli("check", "--info", "bot/urdf/export.urdf").out


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ('<transmission name="t"><joint name="${name}"/></transmission>', set()),
        (
            '<transmission name="t"/><material name="${name}"/><transmission></transmission>',
            WARNING,
        ),
        ('<transmission name="${name}"><plugin>a/B</plugin></transmission>', WARNING),
    ],
)
def test_unexpanded_macros_that_hold_only_transmissions(inside, expected, write, grades):
    macro = f'<xacro:macro name="m" params="name">{inside}</xacro:macro><xacro:m name="shoulder"/>'
    launch = launches.python("actions = [publisher(open(MODEL).read())]")
    launches.package(write, {"show.launch.py": launch}, ex.xacro(control.ARM, macro).document)
    assert grades("launch-description-unread") == expected


def test_the_reason_is_not_lost_behind_advice_with_the_same_words(write, cli):
    tensor = '<inertia ixx="10" iyy="10" izz="10" ixy="0" ixz="0" iyz="0"/>'
    mass = f'<inertial><mass value="0.01"/>{tensor}</inertial>'
    shape = '<visual><geometry><sphere radius="0.1"/></geometry></visual>'
    links = [f'<link name="{name}">{mass}{shape}</link>' for name in "abcd"]
    joints = [
        f'<joint name="{p}{c}" type="continuous"><parent link="{p}"/><child link="{c}"/></joint>'
        for p, c in ("ab", "bc", "cd")
    ]
    fixed = '<joint name="w" type="fixed"><parent link="world"/><child link="a"/></joint>'
    dead = '<gazebo><plugin name="c" filename="libgazebo_ros_control.so"/></gazebo>'
    model = ex.xacro('<link name="world"/>', fixed, *links, *joints, dead).document
    driver = 'Node(package="bot", executable="driver")'
    launch = launches.python(f"actions = [publisher(expanded()), {driver}]")
    launches.package(write, {"run.launch.py": launch}, model)
    shown = cli("check", "--info", "--select", "inertia-placeholder").out
    assert "only advice, as nothing in the project simulates this robot" in shown


@pytest.mark.parametrize("rule", ["collision-mismatch", "limit-zero"])
def test_a_robot_that_nothing_moves(rule, write, grades):
    launches.package(write, {"show.launch.py": SHOW}, all_rules()[rule].bad.document)
    assert grades(rule) == INFO
    assert grades(rule, "bot/urdf/bot.urdf.xacro") == WARNING
    planner = 'Node(package="moveit_ros_move_group", executable="move_group")'
    write(
        "bot/launch/plan.launch.py",
        launches.python(f"actions = [publisher(expanded()), {planner}]"),
    )
    assert grades(rule) == WARNING


def test_errors_in_a_leftover(write, grades):
    launches.package(write, {"show.launch.py": SHOW})
    write("bot/urdf/export.urdf", ex.mesh("file:///home/someone/arm.stl").document)
    assert grades("mesh-missing") == INFO
    assert grades("mesh-missing", ".", "--target", "pybullet") == {"error"}
    write("bot/scripts/solve.py", "robot = load('export.urdf')")
    assert grades("mesh-missing") == {"error"}


def test_a_leftover_that_urdfdom_rejects_is_an_error(write, grades):
    launches.package(write, {"show.launch.py": SHOW})
    write("bot/urdf/export.urdf", all_rules()["tree-undefined-link"].bad.document)
    assert grades("tree-undefined-link") == {"error"}


@pytest.mark.parametrize(
    ("source", "expected"),
    [("", WARNING), ("self.create_publisher(JointState, 'joint_states', 1)", INFO)],
)
def test_a_viewer_beside_a_driver_that_is_started_by_hand(source, expected, write, grades):
    launch = launches.python(
        "actions = [publisher(expanded()), Node(package='rviz2', executable='rviz2')]"
    )
    launches.package(write, {"show.launch.py": launch}, ex.joint(ex.AXIS, ex.LIMIT).document)
    write("bot/bot/driver.py", source)
    assert grades("launch-joint-states-missing") == expected


@pytest.mark.parametrize(
    ("folder", "expected"),
    [("config", WARNING), ("${TOP}/config/", set()), ("../../config", set())],
)
def test_a_file_that_is_installed_from_outside_its_package(folder, expected, write, grades):
    node = 'Node(package="bot", executable="slam", parameters=[SHARE + "/config/slam.yaml"])'
    launches.package(
        write, {"run.launch.py": launches.python(f"actions = [publisher(expanded()), {node}]")}
    )
    write("bot/CMakeLists.txt", f"install(DIRECTORY {folder} DESTINATION share/bot)")
    assert grades("launch-file-missing") == expected


@pytest.mark.parametrize(("readme", "expected"), [("", INFO), ("For ROS 2 Humble", WARNING)])
def test_a_name_of_foxy_where_only_gazebo_classic_tells_the_distro(
    readme, expected, write, grades, monkeypatch
):
    monkeypatch.delenv("ROS_DISTRO", raising=False)
    node = 'Node(package="controller_manager", executable="spawner.py")'
    launches.package(
        write, {"run.launch.py": launches.python(f"actions = [publisher(expanded()), {node}]")}
    )
    write("bot/package.xml", "<package><name>bot</name><depend>gazebo_ros</depend></package>")
    write("README.md", readme)
    assert grades("launch-executable-removed") == expected


@pytest.mark.parametrize(("needs", "expected"), [("xacro", INFO), ("ros_gz_sim", WARNING)])
def test_gazebo_classic_in_a_package_that_names_no_distro(
    needs, expected, write, grades, monkeypatch
):
    monkeypatch.delenv("ROS_DISTRO", raising=False)
    rule = "gazebo-classic-plugin"
    write("bot/package.xml", f"<package><name>bot</name><depend>{needs}</depend></package>")
    write("bot/bot.urdf", all_rules()[rule].bad.document)
    assert grades(rule) == expected
    assert grades(rule, ".", "--distro", "jazzy") == WARNING


def test_a_default_that_the_including_launch_replaces(write, grades):
    slam = launches.python("""
        actions = [DeclareLaunchArgument("file", default_value=SHARE + "/config/absent.yaml"),
                   Node(package="bot", executable="slam", parameters=[LaunchConfiguration("file")])]
    """)
    launches.package(write, {"show.launch.py": SHOW, "slam.launch.py": slam})
    assert grades("launch-file-missing") == WARNING
    whole = 'actions = [include("slam.launch.py", file=SHARE + "/config/sizes.yaml")]'
    write("bot/launch/map.launch.py", launches.python(whole))
    assert grades("launch-file-missing") == set()


@pytest.mark.parametrize(("launch", "expected"), [("", INFO), ("# ros_gz_sim", WARNING)])
def test_a_dependency_on_gazebo_that_no_launch_uses(launch, expected, write, grades):
    rule = "inertia-too-large"
    launches.package(write, {"show.launch.py": SHOW + launch}, all_rules()[rule].bad.document)
    write("bot/package.xml", "<package><name>bot</name><depend>ros_gz_sim</depend></package>")
    assert grades(rule) == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [('"-file", SHARE + "/model.sdf"', INFO), ('"-topic", "robot_description"', WARNING)],
)
def test_a_launch_that_gives_gazebo_a_model_in_sdf(arguments, expected, write, grades):
    spawner = f'Node(package="ros_gz_sim", executable="create", arguments=[{arguments}])'
    launch = launches.python(f"actions = [publisher(expanded()), {spawner}]")
    launches.package(write, {"sim.launch.py": launch}, all_rules()["mass-missing"].bad.document)
    assert grades("mass-missing") == expected
    assert grades("mass-missing", ".", "--target", "gazebo") == {"error"}


def test_an_argument_that_a_found_robot_requires(write, grades, cli):
    rule = "xacro-argument-missing"
    model = write("bot/bot.urdf.xacro", all_rules()[rule].bad.document)
    assert grades(rule) == INFO
    done = cli("check")
    assert done.status == 1 and "it needs 'prefix', which no launch file passes" in done.out
    assert grades(rule, str(model)) == {"error"}


@pytest.mark.parametrize(("speed", "expected"), [(2.0, INFO), (0.0, WARNING)])
def test_zero_limits_that_moveit_replaces(speed, expected, write, grades):
    limits = f"joint_limits: {{shoulder: {{has_velocity_limits: true, max_velocity: {speed}}}}}"
    planner = """Node(package="moveit_ros_move_group", executable="move_group",
                      parameters=[SHARE + "/config/joint_limits.yaml"])"""
    launch = launches.python(f"actions = [publisher(expanded()), {planner}]")
    launches.package(write, {"plan.launch.py": launch}, all_rules()["limit-zero"].bad.document)
    write("bot/config/joint_limits.yaml", limits)
    assert grades("limit-zero") == expected


@pytest.mark.parametrize(("named", "expected"), [("", WARNING), ("FILE = 'nav2.yaml'", set())])
def test_a_spare_parameter_file(named, expected, write, grades):
    amcl = "amcl:\n  ros__parameters:\n    base_frame_id: {}\n"
    launches.package(write, {"show.launch.py": SHOW + named}, ex.link().document)
    write("bot/config/nav2.yaml", amcl.format("base"))
    write("bot/config/fleet.yaml", amcl.format("robot0base"))
    assert grades("nav2-frame-unknown") == expected


@pytest.mark.parametrize(
    ("model", "readme", "expected"),
    [
        ('"bot.urdf.xacro"', "", INFO),
        ('"bot.urdf.xacro"', "Pass model:=rover for the other one.", WARNING),
        ('[LaunchConfiguration("name", default="bot"), ".urdf.xacro"]', "", WARNING),
    ],
)
def test_a_robot_that_no_launch_can_choose(model, readme, expected, write, grades):
    launch = launches.python(f"""
        path = PathJoinSubstitution([SHARE, "urdf", {model}])
        actions = [publisher(ParameterValue(Command(["xacro ", path]), value_type=str))]
    """).replace('MODEL = os.path.join(SHARE, "urdf", "bot.urdf.xacro")', "")
    launches.package(write, {"show.launch.py": launch})
    write("README.md", readme)
    write("bot/urdf/rover.urdf.xacro", all_rules()["limit-equal"].bad.document)
    assert grades("limit-equal") == expected
    write("bot/urdf/rover.urdf.xacro", all_rules()["limit-reversed"].bad.document)
    assert grades("limit-reversed") == {"error"}


def test_a_launched_robot_speaks_for_the_file_that_it_includes(write, grades):
    name = "gz_ros2_control::GazeboSimROS2ControlPlugin"
    parameters = "<parameters>package://bot/config/sizes.yaml</parameters>"
    plugin = ex.tag(f'plugin filename="gz_ros2_control-system" name="{name}"', parameters)
    block = control.block_xml(control.SHOULDER, plugin=GZ_HARDWARE[0])
    write("bot/urdf/arm.urdf", ex.robot(control.ARM, ex.tag("gazebo", plugin)).document)
    write("README.md", "The arm is in arm.urdf.")
    launches.package(write, {"show.launch.py": SHOW})
    write(
        "bot/urdf/bot.urdf.xacro", ex.xacro('<xacro:include filename="arm.urdf"/>', block).document
    )
    assert grades("gazebo-control-pair") == INFO
    assert grades("gazebo-control-pair", "bot/urdf/arm.urdf") == WARNING


def test_types_may_be_in_a_parameter_file_that_was_not_found(write, grades):
    launch = launches.python("""
        files = [SHARE + "/config/made_by_the_build.yaml", SHARE + "/config/rate.yaml"]
        actions = [publisher(expanded()),
                   Node(package="controller_manager", executable="ros2_control_node",
                        parameters=files),
                   Node(package="controller_manager", executable="spawner", arguments=["arm"])]
    """)
    model = ex.xacro(control.ARM, control.block_xml(control.SHOULDER)).document
    launches.package(write, {"run.launch.py": launch}, model)
    write("bot/config/rate.yaml", "arm: {ros__parameters: {state_publish_rate: 50.0}}")
    assert grades("control-config-incomplete") == set()
    write("bot/config/made_by_the_build.yaml", "other: {ros__parameters: {rate: 1}}")
    assert grades("control-config-incomplete") == WARNING


@pytest.mark.parametrize(("distros", "expected"), [("humble, jazzy", INFO), ("jazzy", WARNING)])
def test_a_file_for_one_of_the_project_s_distros(distros, expected, write, grades, monkeypatch):
    monkeypatch.delenv("ROS_DISTRO", raising=False)
    launches.package(write, {"show.launch.py": SHOW}, ex.link().document)
    plugin = "GridBased: {plugin: nav2_navfn_planner/NavfnPlanner}"
    write("bot/config/nav2.yaml", f"planner_server:\n  ros__parameters:\n    {plugin}\n")
    write(".github/workflows/ci.yml", f"distro: [{distros}]")
    assert grades("nav2-distro") == expected
