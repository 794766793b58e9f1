import json

import pytest
from machines import chain, joint, link, robot
from support import ARM


def test_prints_the_tip_at_the_start_pose(cli):
    status, out, err = cli("pose", ARM)
    assert (status, err) == (0, "")
    assert out.splitlines()[:2] == [
        "tool0 in world",
        "  xyz         0.372500  0.048750  0.430000  m",
    ]
    assert "z axis      0.000000  0.000000 -1.000000" in out


def test_joint_values_and_xacro_arguments_mix(cli):
    values = [f"a_joint_{i}={v}" for i, v in enumerate([-2, 1, -1, 1.5, 0.4, -0.6])]
    words = [*values[:3], "--link", "a_tool0", "prefix:=a_", *values[3:], "--format", "json"]
    report = json.loads(cli("pose", ARM, *words).out)
    tool = report["links"]["a_tool0"]
    assert tool["xyz"] == pytest.approx([-0.258159, -0.639123, 0.350142], abs=1e-6)
    z_axis = [row[2] for row in tool["matrix"][:3]]
    assert z_axis == pytest.approx([-0.736434, -0.673365, -0.065153], abs=1e-6)
    assert (report["schema_version"], report["frame"]) == (1, "world")
    assert report["joints"]["a_joint_3"] == 1.5


def test_degrees_and_another_frame(cli, write):
    model = write("r.urdf", chain(3, at=(1, 0, 0), axis=(0, 0, 1)))
    out = cli("pose", model, "to_l1=90deg", "--link", "l0", "--relative-to", "l2").out
    assert "l0 in l2" in out and "-1.000000  1.000000  0.000000  m" in out
    assert "(0 0 -90 deg)" in out


def test_a_value_beyond_the_limits_is_used_with_a_warning(cli, write):
    status, out, err = cli("pose", write("r.urdf", chain(2, kind="prismatic")), "to_l1=4")
    assert status == 0 and "4.000000" in out
    assert "to_l1=4 is outside its limits, -3 to 3" in err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["to_b"], "expected JOINT=VALUE"),
        (["to_b=nan"], "expected JOINT=VALUE"),
        (["to_b=1,5"], "expected JOINT=VALUE"),
        (["to_b=5deg"], "in metres"),
        (["tob=1"], "did you mean 'to_b'"),
        (["--link", "x"], "unknown link 'x'"),
        (["--link", "c"], "cannot be placed: joint 'to_c': its axis"),
        (["--link", "loose"], "not joined to 'a'"),
    ],
)
def test_a_bad_request_says_why(cli, write, words, said):
    joints = joint("a", "b", kind="prismatic"), joint("b", "c", axis=(0, 0, 0))
    model = write("r.urdf", robot(*map(link, ["a", "b", "c", "loose"]), *joints))
    status, out, err = cli("pose", model, *words)
    assert (status, out) == (2, "") and said in err
    assert cli("pose", model, "--link", "b").status == 0
