"""`check` in a project that has launch files."""

import json

import pytest
from launches import XACRO, package, python

CHOICES = python("""
    actions = [DeclareLaunchArgument("size", default_value="small", choices=["small", "large"]),
               DeclareLaunchArgument("gui", default_value="true", choices=["true", "false"]),
               publisher(expanded("size:=", LaunchConfiguration("size")))]
""")
CLASSIC = 'Node(package="gazebo_ros", executable="spawn_entity.py")'


def passing(words, *others):
    return python(f'actions = [publisher(expanded("{words}")), {", ".join(others)}]')


@pytest.fixture
def check(cli, monkeypatch):
    monkeypatch.delenv("ROS_DISTRO", raising=False)
    return lambda *words: json.loads(cli("check", *words, "--format", "json").out)["descriptions"]


def args_of(descriptions):
    return [description["args"] for description in descriptions]


def serious(description):
    return [finding for finding in description["findings"] if finding["severity"] != "info"]


def test_each_choice_is_checked_once(write, check):
    same = {"b.launch.py": passing("size:=large sim:=False"), "c.launch.py": passing("sim:=false")}
    package(write, {"a.launch.py": CHOICES, **same})
    assert [args.get("size") for args in args_of(check("."))] == [None, "large"]


def test_the_users_arguments_beat_the_launchs(write, check):
    package(write, {"a.launch.py": CHOICES})
    assert args_of(check(".", "size:=tiny")) == [{"size": "tiny"}]
    write("urdf-tools.yaml", "models:\n- {path: bot/urdf/bot.urdf.xacro, args: {sim: 'true'}}")
    assert args_of(check(".")) == [{"sim": "true"}]


def test_a_launch_file_takes_launch_arguments(write, check, cli):
    (path,) = package(write, {"a.launch.py": CHOICES})
    assert args_of(check(path, "size:=large", "gui:=false")) == [{"size": "large"}]
    for word, why in (("size:=huge", "one of: small, large"), ("sise:=large", "'size'")):
        run = cli("check", path, word)
        assert run.status == 2 and why in run.err


def test_a_model_alone_keeps_its_defaults(write, check):
    package(write, {"a.launch.py": passing("size:=large")})
    assert args_of(check("bot/urdf/bot.urdf.xacro")) == [{}]


def test_all_variants_share_the_distro_of_the_simulated_one(write, check):
    package(write, {"a.launch.py": passing(""), "b.launch.py": passing("sim:=true", CLASSIC)})
    both = [*check("."), *check("bot/urdf/bot.urdf.xacro")]
    assert [description["distro"] for description in both] == ["humble"] * 3


@pytest.mark.parametrize(
    "xacro", [XACRO, XACRO.replace('<xacro:arg name="size" default="small"/>', "")], ids="ab"
)
def test_a_misspelt_argument_is_one_finding_in_the_launch_file(write, check, xacro):
    (path,) = package(write, {"a.launch.py": passing("sizes:=large")}, xacro)
    (finding,) = serious(*check("."))
    assert (finding["rule"], finding["help"]) == ("launch-argument-unknown", "did you mean 'size'?")
    assert finding["file"] == "bot/launch/a.launch.py"
    line = path.read_text().splitlines()[finding["line"] - 1]
    assert line[finding["column"] - 1 :].startswith("sizes:=")


def test_an_extra_argument_beside_the_right_one_is_advice(write, check):
    package(write, {"a.launch.py": passing("sizes:=a size:=small")})
    (description,) = check(".")
    assert not serious(description)
    assert "launch-argument-unknown" in [finding["rule"] for finding in description["findings"]]


def test_a_launch_whose_model_is_not_known_is_listed(write, check):
    text = python('actions = [publisher(open(os.environ["BOT_UNSET"]).read())]')
    package(write, {"a.launch.py": text})
    (description,) = check(".")
    assert "$BOT_UNSET is not set" in str(description["not_checked"])


def test_a_baseline_of_the_model_holds_for_its_launched_variants(write, cli):
    package(write, {}, XACRO.replace("</robot>", '<material name="red"/><lnik/></robot>'))
    assert cli("check", ".", "--strict").status == 1
    cli("check", ".", "--baseline", "known.json", "--update-baseline")
    write("bot/launch/a.launch.py", passing("size:=large"))
    assert cli("check", ".", "--strict", "--baseline", "known.json").status == 0


@pytest.mark.parametrize(("value", "is_found"), [('""', True), ("input()", False)])
def test_a_default_is_not_blamed_for_a_value_that_is_not_known(write, check, value, is_found):
    plugin = (
        '<xacro:arg name="file" default=""/><gazebo><plugin filename="gz_ros2_control-system"'
        ' name="gz_ros2_control::GazeboSimROS2ControlPlugin"><parameters>$(arg file)</parameters>'
        "</plugin></gazebo></robot>"
    )
    spawner = 'Node(package="ros_gz_sim", executable="create")'
    text = python(f'actions = [publisher(expanded("file:=", {value})), {spawner}]')
    package(write, {"a.launch.py": text}, XACRO.replace("</robot>", plugin))
    rules = [finding["rule"] for finding in check(".")[0]["findings"]]
    assert ("gazebo-control-parameters" in rules) == is_found


def test_a_urdf_among_the_launch_files_is_still_a_model(write, check):
    path = write("launch/bot.xml", '<robot name="bot"><link name="base"/></robot>')
    assert check(path)[0]["links"] == 1


def test_a_model_that_is_installed_in_another_layout_is_found(write, check, tmp_path):
    package(write, {"a.launch.py": passing("size:=large")})
    (tmp_path / "bot/description").mkdir()
    (tmp_path / "bot/urdf").rename(tmp_path / "bot/description/urdf")
    assert args_of(check(".")) == [{"size": "large"}]


def test_a_misread_argument_in_an_expression_is_shown_at_the_expression(write, check):
    test = """PythonExpression(["bool('", LaunchConfiguration("gui", default="false"), "')"])"""
    launch = passing(
        "sim:=false", f'Node(package="a", executable="b", condition=IfCondition({test}))'
    )
    package(write, {"a.launch.py": launch})
    (line,) = {f["line"] for f in check(".")[0]["findings"] if f["rule"].endswith("-misread")}
    assert "PythonExpression([" in launch.splitlines()[line - 1]
