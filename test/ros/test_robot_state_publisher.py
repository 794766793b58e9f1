"""The TF checks against the real robot_state_publisher."""

import json
import math
import time

import pytest

pytest.importorskip("tf2_msgs", reason="tf2_msgs is not installed")

from ament_index_python import get_package_prefix, get_packages_with_prefixes
from support import ARM

from scripts.rig import JOINT_STATES, TRANSFORMS, joint_state
from urdf_tools.live.status import Level
from urdf_tools.load.description import load_path
from urdf_tools.settings import Settings

NAME = "robot_state_publisher"
if NAME not in get_packages_with_prefixes():
    pytest.skip(f"{NAME} is not installed", allow_module_level=True)


def moving(joints=6):
    now = time.time()
    return joint_state({f"joint_{i}": 1 + 0.5 * math.sin(now + i) for i in range(joints)})


@pytest.fixture
def publish(rig, tmp_path):
    def start(urdf, *remappings):
        file = tmp_path / f"{hash(urdf)}.yaml"
        parameters = {"robot_description": urdf, "frame_prefix": "r1/"}
        file.write_text(json.dumps({"/**": {"ros__parameters": parameters}}))
        program = f"{get_package_prefix(NAME)}/lib/{NAME}/{NAME}"
        options = [word for remapping in remappings for word in ("-r", remapping)]
        return rig.run(program, "--ros-args", "--params-file", file, *options)

    return start


def test_a_stale_second_publisher_and_a_missing_joint(rig, publish):
    urdf = load_path(ARM, Settings()).urdf
    rig.start("state_checker", frame_prefix="r1/", rate=10, hold=0.5)
    publish(urdf)
    joints = rig.stream(moving)
    rig.expect(TRANSFORMS, Level.OK, "8 transforms")
    tool = '<child link="tool0"/>'
    old = (
        urdf.replace("-0.03375 0.39", "-0.03375 0.37")
        .replace('<axis xyz="1 0 0"/>', '<axis xyz="-1 0 0"/>')
        .replace(tool, f'{tool}<origin xyz="0 0 0.01"/>')
    )
    stale = publish(old, "__node:=stale", "robot_description:=old_description")
    told = ["'joint_2': it is off by 0.0200 m", "'joint_3': it shows -", "'arm-tool0': it is off"]
    rig.expect(TRANSFORMS, Level.ERROR, *told)
    stale.stop()
    rig.expect(TRANSFORMS, Level.OK)
    joints.make = lambda: moving(joints=5)
    rig.expect(TRANSFORMS, Level.ERROR, "no frame for 2 links ('link_5' and 'tool0')")
    rig.expect(JOINT_STATES, Level.ERROR, "'joint_5' stale", "'link_5' and 'tool0'")
    joints.make = moving
    rig.expect(TRANSFORMS, Level.OK)
