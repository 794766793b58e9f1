"""A user's package, tested with the one line that the manual gives."""

import os
import subprocess
import sys

import pytest
from support import ROOT

from urdf_tools.rules import examples as ex

ENVIRONMENT = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
TEST = """from urdf_tools.testing import description_test

MATRIX = {"side": ["left", "right"], "lidar": [True, False]}
test_robot = description_test("urdf/robot.urdf.xacro", args=MATRIX)
"""
MANIFEST = """<package format="3"><name>sample</name><version>0.0.1</version>
<description>A sample</description><maintainer email="sample@sample.example">sample</maintainer>
<license>Apache-2.0</license><export><build_type>ament_python</build_type></export></package>"""
SETUP = """from setuptools import setup
setup(name="sample", version="0.0.1", packages=[], extras_require={"test": ["pytest"]}, data_files=[
    ("share/ament_index/resource_index/packages", ["resource/sample"]),
    ("share/sample", ["package.xml"])])
"""


def sample_package(write, lidar_parent):
    lidar = '<link name="lidar"/>', ex.joint_xml("mount", lidar_parent, "lidar")
    model = ex.xacro(
        '<link name="$(arg side)_base"/>', ex.tag('xacro:if value="$(arg lidar)"', *lidar)
    )
    files = {
        "package.xml": MANIFEST,
        "setup.py": SETUP,
        "resource/sample": "",
        "urdf/robot.urdf.xacro": model.document,
        "test/test_description.py": TEST,
    }
    for name, content in files.items():
        write(f"src/sample/{name}", content)


def output_of(*command):
    environment = {k: v for k, v in ENVIRONMENT.items() if not k.startswith("PYTEST_")}
    environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_one_test_for_each_combination_with_the_readable_report(write):
    sample_package(write, "left_base")
    status, out = output_of(sys.executable, "-m", "pytest", "-q", "src")
    assert status == 1 and "1 failed, 3 passed" in out
    assert "test_robot[side=right-lidar=True]" in out
    assert "error[tree-undefined-link] joint 'mount'" in out and "Traceback" not in out


def test_the_config_file_gives_the_sets_when_the_call_does_not(write):
    sample_package(write, "$(arg side)_base")
    write("src/sample/test/test_description.py", TEST.partition(", args")[0] + ")")
    models = "models: [{path: urdf/robot.urdf.xacro, args: {side: [a, b, c], lidar: true}}]"
    write("src/sample/urdf-tools.yaml", models)
    assert "3 passed" in output_of(sys.executable, "-m", "pytest", "-q", "src")[1]


@pytest.mark.parametrize(("parent", "failures"), [("$(arg side)_base", 0), ("left_base", 1)])
def test_under_real_colcon(write, parent, failures):
    pytest.importorskip("colcon_ros", reason="colcon is not installed for this Python")
    colcon = sys.executable, "-m", "colcon"
    sample_package(write, parent)
    for verb in ("build", "test"):
        status, out = output_of(*colcon, verb)
        assert status == 0, out
    status, out = output_of(*colcon, "test-result", "--verbose")
    assert f"4 tests, 0 errors, {failures} failure" in out
    assert (status, "tree-undefined-link" in out) == (failures, bool(failures))
