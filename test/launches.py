"""Small packages with launch files, each written in another of the usual ways."""

from textwrap import dedent, indent

MANIFEST = '<package format="3"><name>{}</name></package>'
XACRO = """\
<robot name="bot" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="size" default="small"/>
  <xacro:arg name="sim" default="false"/>
  <link name="$(arg size)_$(arg sim)"/>
</robot>
"""
_IMPORTS = """\
import os
from pathlib import Path
import xacro, yaml
from ament_index_python.packages import get_package_share_directory
from launch import LaunchDescription
from launch.actions import (DeclareLaunchArgument, ExecuteProcess, GroupAction,
    IncludeLaunchDescription, OpaqueFunction, SetEnvironmentVariable, SetLaunchConfiguration)
from launch.conditions import IfCondition, UnlessCondition
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch.substitutions import (Command, EnvironmentVariable, LaunchConfiguration,
    PathJoinSubstitution, PythonExpression, ThisLaunchFileDir)
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue
from launch_ros.substitutions import FindPackageShare

SHARE = get_package_share_directory("bot")
MODEL = os.path.join(SHARE, "urdf", "bot.urdf.xacro")

def publisher(description, **more):
    return Node(package="robot_state_publisher", executable="robot_state_publisher",
                parameters=[{"robot_description": description}], **more)

def expanded(*words):
    return ParameterValue(Command(["xacro ", MODEL, " ", *words]), value_type=str)

def include(name, **arguments):
    source = PythonLaunchDescriptionSource([SHARE, "/launch/", name])
    return IncludeLaunchDescription(source, launch_arguments=arguments.items())

def generate_launch_description():
"""


def python(body):
    """`body` ends with the list `actions`."""
    return _IMPORTS + indent(dedent(body) + "\nreturn LaunchDescription(actions)\n", "    ")


def package(write, launches, xacro=XACRO):
    write("bot/package.xml", MANIFEST.format("bot"))
    write("bot/urdf/bot.urdf.xacro", xacro)
    write("bot/config/sizes.yaml", "arm: {size: large}")
    if "part.launch" in str(launches):
        write("bot/launch/part.launch.py", PART)
    return [write(f"bot/launch/{name}", text).absolute() for name, text in launches.items()]


PART = python("""
    actions = [DeclareLaunchArgument("size", default_value="small"),
               publisher(expanded("size:=", LaunchConfiguration("size")))]
""")
_XML_MODEL = "$(find-pkg-share bot)/urdf/bot.urdf.xacro"
# Each gives the robot with size:=large, and no other.
LARGE = {
    "default.launch.py": python("""
        path = PathJoinSubstitution([FindPackageShare("bot"), "urdf", "bot.urdf.xacro"])
        actions = [DeclareLaunchArgument("size", default_value="large"),
                   publisher(Command(["xacro ", path, " size:=", LaunchConfiguration("size")]))]
    """),
    "python.launch": python('actions = [publisher(expanded("size:=large"))]'),
    "process_file.launch.py": python("""
        path = Path(__file__).parent.parent / "urdf" / "bot.urdf.xacro"
        actions = [publisher(xacro.process_file(str(path), mappings={"size": "large"}).toxml())]
    """),
    "process_doc.launch.py": python("""
        with open(MODEL) as file:
            document = xacro.parse(file)
        xacro.process_doc(document, mappings=dict(size="LARGE".lower()))
        actions = [publisher(document.toprettyxml(indent=" "))]
    """),
    "opaque.launch.py": python("""
        def set_up(context, stem):
            if LaunchConfiguration("big").perform(context) == "yes":
                return [publisher(expanded(f"size:={stem}ge"))]
            return [publisher(expanded())]
        actions = [DeclareLaunchArgument("big", default_value="yes"),
                   OpaqueFunction(function=set_up, args=["lar"])]
    """),
    "conditions.launch.py": python("""
        is_big = PythonExpression(["'", LaunchConfiguration("kind", default="b"), "' != 'a'"])
        actions = [publisher(expanded("size:=large"), condition=IfCondition(is_big)),
                   publisher(expanded("size:=tiny"), condition=UnlessCondition(is_big))]
    """),
    "include.launch.py": python('actions = [include("part.launch.py", size="large")]'),
    "scopes.launch.py": python("""
        actions = [SetLaunchConfiguration("size", "large"),
                   GroupAction([SetLaunchConfiguration("size", "tiny")]),
                   include("part.launch.py")]
    """),
    "table.launch.py": python("""
        try:
            table = yaml.safe_load(Path(SHARE, "config/sizes.yaml").read_text())["leg"]
        except KeyError:
            table = yaml.safe_load(open(SHARE + "/config/sizes.yaml"))["arm"]
        actions = [publisher(expanded(" ".join("%s:=%s" % pair for pair in table.items())))]
    """),
    "class.launch.py": python("""
        class Sized:
            def __init__(self, size):
                self.size = size
            @property
            def word(self):
                return "size:={}".format(self.size)
        class Large(Sized):
            def __init__(self):
                super().__init__("large")
        actions = []
        for each in [Large()]:
            actions += [publisher(expanded(each.word))]
    """),
    "environment.launch.py": python("""
        actions = [SetEnvironmentVariable("BOT_SIZE", os.getenv("BOT_UNSET", "large")),
                   publisher(expanded("size:=", EnvironmentVariable("BOT_SIZE")))]
    """),
    "tags.launch.xml": f"""<launch>
        <arg name="big" default="true"/>
        <let name="size" value="large" if="$(var big)"/>
        <let name="size" value="tiny" unless="$(eval '1 &lt; 2')"/>
        <node pkg="robot_state_publisher" exec="robot_state_publisher">
          <param name="robot_description"
                 value="$(command 'xacro {_XML_MODEL} size:=$(var size)')"/>
        </node>
    </launch>""",
    "include.launch.yaml": dedent("""
        launch:
        - group:
          - include:
              file: $(dirname)/part.launch.py
              arg:
              - {name: size, value: large}
    """),
}
