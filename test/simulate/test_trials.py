"""What the trials find, in the real engines. `make gazebo` runs those that need Gazebo."""

from pathlib import Path

import carts
import machines as m
import numpy as np
import pytest
from support import ARM, found, only, serious

from urdf_tools.rules import examples as ex
from urdf_tools.rules.drive import _examples as cart
from urdf_tools.rules.registry import all_rules, family_of
from urdf_tools.rules.trial import _examples as demo

RULES = {name: rule for name, rule in all_rules().items() if family_of(rule.name) == "trial"}
REPORTED = Path(__file__).with_name("reported")
# The rule, the static rule that explains it, and the line at fault.
CASES = {
    "arm-root-not-world": ("trial-creeps", "stand-unanchored", 3),
    "caster-without-collision": ("trial-tips", "stand-unsupported", 68),
    "drive-sides-swapped": ("trial-drive", "gazebo-drive-mismatch", 94),
    "wheel-axes-both-reversed": ("trial-drive", "control-drive-mismatch", 43),
    "wheel-collision-is-mesh": ("trial-jitter", "drive-wheel-faceted", 36),
}


def recording(result, name):
    return next(each for each in result.trials.recordings if each.trial.name == name)


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_rule_finds_its_bad_example_and_passes_its_good_one(in_mujoco, rule):
    assert only(in_mujoco(rule.bad), rule.name).line
    good = in_mujoco(rule.good)
    assert not found(good, rule.name) and good.exit_status() == 0


@pytest.mark.parametrize("case", CASES)
def test_a_reported_fault_fails_at_its_cause_and_its_fix_passes(in_each, case):
    rule, cause, line = CASES[case]
    bad, good = (in_each(next((REPORTED / case / k).glob("robot.*"))) for k in ("bad", "good"))
    assert serious(bad) == [rule] and bad.exit_status() == 1
    assert f"[{cause}]" in only(bad, rule).help and only(bad, rule).line == line
    assert good.findings == () and good.exit_status() == 0


def test_the_arm_reaches_the_ends_of_its_joints(in_each):
    result = in_each(ARM)
    assert serious(result) == []
    turned = recording(result, "move joint_0").positions["joint_0"]
    assert turned.min() < -2.6 and turned.max() > 2.6


@pytest.mark.parametrize(
    ("path", "args"),
    [
        ("ur_description/urdf/ur.urdf.xacro", {"name": "ur", "ur_type": "ur5e"}),
        ("g1_description/g1_29dof_rev_1_0_with_inspire_hand_DFQ.urdf", {}),
    ],
    ids=["ur5e", "g1"],
)
def test_a_makers_robot_passes(in_mujoco, shared, path, args):
    result = in_mujoco(shared / "robots" / path, args=args)
    assert result.exit_status() == 0 and len(result.trials.recordings) >= 7
    # The G1's thumbs really do drive their followers past their limits.
    assert all("[mimic-range]" in f.help for f in result.findings if f.severity != "info")


def test_a_weak_joint_is_one_finding_with_its_cause(in_each):
    result = in_each(demo.boom(demo.shoulder(demo.limit(effort=2))))
    assert serious(result) == ["trial-cannot-hold"]
    assert "[limit-effort-too-low]" in result.findings[0].help


def test_a_joint_that_holds_but_cannot_lift_is_a_warning(in_each):
    hanging = demo.bar("boom", "0 0 -0.2")
    result = in_each(ex.robot('<link name="world"/>', hanging, demo.shoulder(demo.limit(1, -2, 2))))
    assert only(result, "trial-cannot-move").severity == "warning"


def test_a_slow_joint_keeps_its_velocity_limit_and_is_not_stuck(in_mujoco):
    result = in_mujoco(demo.boom(demo.shoulder(demo.limit().replace('"3"', '"0.1"'))))
    assert result.findings == ()
    speeds = recording(result, "move shoulder").velocities["shoulder"][10:]
    assert abs(speeds).mean() == pytest.approx(0.1, rel=0.1)


def test_a_joint_with_no_range_is_not_passed_silently(in_mujoco):
    result = in_mujoco(demo.boom(demo.shoulder(demo.limit(lower=0, upper=0))))
    assert [entry.what for entry in result.not_checked] == ["moving 'shoulder'"]


def test_the_start_pose_is_inside_limits_that_leave_out_zero(in_each):
    result = in_each(demo.boom(demo.shoulder(demo.limit(lower=0.5, upper=1.5))))
    assert result.findings == ()
    assert recording(result, "settle and hold").positions["shoulder"] == pytest.approx(1, abs=0.02)
    assert recording(result, "move shoulder").positions["shoulder"].max() > 1.3


@pytest.mark.parametrize(
    ("robot", "drives"),
    [(carts.steered(), 2), (carts.car(), 2), (carts.four_wheeler(), 2)],
    ids=["car-with-plugin", "car", "skid"],
)
def test_other_kinds_of_base_drive_and_turn(in_each, robot, drives):
    result = in_each(robot)
    assert result.exit_status() == 0
    driven = [each for each in result.trials.recordings if each.trial.kind == "drive"]
    assert len(driven) == drives
    # The angle, not its sine: in Gazebo the skid-steered base turns by just half a turn.
    headings = np.unwrap(np.arctan2(driven[1].root[:, 1, 0], driven[1].root[:, 0, 0]))
    assert headings[-1] - headings[0] > 0.1


def test_a_car_that_is_fixed_to_the_world_still_steers(in_each):
    stand = m.link("world") + m.joint("world", "base_link", kind="fixed", at=(0, 0, 0.5))
    car = carts.edited(carts.steered(), ("</robot>", stand + "</robot>"))
    assert serious(in_each(car)) == ["trial-drive"]


def test_a_wrong_wheel_radius_is_a_warning(in_mujoco):
    result = in_mujoco(cart.cart(plugin=cart.plugin().replace("0.05", "0.1")))
    assert only(result, "trial-drive").severity == "warning"
    assert "0.5 m/s forwards, but the robot does 0.25 m/s" in result.findings[0].message


def test_wheels_with_no_rollers_are_not_driven_sideways(in_mujoco):
    result = in_mujoco(carts.mecanum(rollers=0))
    assert result.findings == ()
    assert [entry.what for entry in result.not_checked] == ["driving sideways, and turning"]


def test_a_base_that_a_plugin_pushes_needs_no_grip(in_mujoco):
    slippery = "".join(cart.friction(f"{side}_wheel", 0) for side in ("left", "right"))
    result = in_mujoco(cart.cart(plugin=carts.system("velocity-control"), friction=slippery))
    assert result.findings == () and [entry.what for entry in result.not_checked] == ["driving"]


def test_a_biped_that_falls_is_not_at_fault(in_mujoco):
    parts = [m.link("body", cart.inertial(5, 0.05, "0.1 0 0"), m.cube(0.1))]
    for side, y in (("left", 0.1), ("right", -0.1)):
        foot = ex.tag("collision", '<origin xyz="0 0 -0.4"/>', cart.BALL)
        parts.append(m.link(f"{side}_leg", cart.inertial(1, 0.01, "0 0 -0.2"), foot))
        parts.append(demo.pivot(f"{side}_hip", "body", f"{side}_leg", f"0 {y} 0", demo.limit()))
    result = in_mujoco(ex.robot(*parts))
    assert result.findings == ()
    assert "balance controller" in result.not_checked[0].why
    assert recording(result, "move left_hip").positions["left_hip"].max() > 0.95


def test_an_absent_visual_mesh_does_not_matter(in_mujoco):
    visual = '<visual><geometry><mesh filename="gone.stl"/></geometry></visual><collision>'
    result = in_mujoco(
        carts.edited(demo.boom(demo.shoulder(demo.limit())), ("<collision>", visual))
    )
    assert result.exit_status() == 0 and len(result.trials.recordings) == 2


def test_a_comment_suppresses_a_trials_finding(in_mujoco):
    comment = "<!-- urdf-tools: ignore[trial-cannot-hold] -->"
    result = in_mujoco(demo.boom(comment, demo.shoulder(demo.limit(effort=2))))
    assert result.suppressed == 1 and not found(result, "trial-cannot-hold")


def test_gazebo_runs_the_robots_own_joint_controller(in_gazebo):
    def with_gain(p_gain):
        own = carts.system(
            "joint-position-controller", joint_name="shoulder", p_gain=p_gain, d_gain=p_gain / 20
        )
        return in_gazebo(demo.boom(demo.shoulder(demo.limit()), own))

    assert serious(with_gain(200)) == []
    assert serious(with_gain(5)) == ["trial-cannot-hold"]


def test_gazebo_names_a_plugin_that_it_cannot_load_and_a_mimic_that_it_ignores(in_gazebo):
    robot = carts.edited(
        RULES["trial-mimic-lags"].good, ("</robot>", carts.plugin("absent", "a::B") + "</robot>")
    )
    result = in_gazebo(robot)
    assert [entry.what for entry in result.not_checked] == ["plugin 'absent'"]
    assert only(result, "trial-mimic-lags").joint == "elbow"
