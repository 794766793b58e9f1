"""Faults that are planted in MuJoCo's physics, and drivers' habits that are no faults."""

import math
from functools import cache

import numpy as np
import pytest

pytest.importorskip("mujoco", reason="mujoco is not installed")

from scripts.physics_runs import PLANTED, Run, arm_run, cart_run, cart_urdf
from scripts.run_messages import entries_of_run
from urdf_tools.live.expectations import read_expectations
from urdf_tools.live.joints.states import JointMessage
from urdf_tools.live.measurement_watch import MeasurementWatch
from urdf_tools.live.status import Level
from urdf_tools.live.tolerances import Instant, Tolerances
from urdf_tools.live.transforms import Transform

healthy_arm, healthy_cart = cache(lambda: arm_run(1)), cache(lambda: cart_run(1))


@pytest.fixture
def check(replayed):
    return lambda run: replayed(run.urdf, entries_of_run(run))


def with_joints(run, **changes):
    def changed(joints):
        return joints._replace(**{name: f(getattr(joints, name)) for name, f in changes.items()})

    return Run(run.urdf, [each._replace(joints=changed(each.joints)) for each in run.samples])


def with_imu(run, change):
    return Run(run.urdf, [each._replace(imu=change(*each.imu)) for each in run.samples])


def only(result):
    (seen,) = result.observations
    return seen.kind, seen.part, f"{seen.message} {seen.help}"


def why_not(result):
    assert result.observations == ()
    return " ".join(entry.why for entry in result.not_checked)


@pytest.mark.parametrize("planted", PLANTED.values(), ids=PLANTED)
def test_a_planted_fault_is_one_finding(check, planted):
    kind, _, text = only(check(planted.run(0)))
    assert kind == planted.kind and planted.phrase in text


def test_a_mass_is_weighed_within_its_error_bar(check):
    words = only(check(arm_run(2, heavier={"link_5": 0.5})))[2].split()
    at = words.index("+/-")
    assert abs(float(words[at - 1]) - 0.5) < float(words[at + 1]) < 0.05


def test_healthy_runs_pass(check):
    for run, phrase in (
        (healthy_arm(), "effort divided by gravity"),
        (healthy_cart(), "the gyro's turn"),
    ):
        result = check(run)
        assert result.observations == ()
        assert phrase in " ".join(result.passed)


def test_current_is_recognised(check):
    amperes = np.array([0.1, 0.1, -0.15, 0.3, 0.3, 0.3])
    assert "motor current" in why_not(
        check(with_joints(healthy_arm(), efforts=lambda e: e * amperes))
    )


def test_torque_less_gravity_is_recognised(check):
    noise = np.random.default_rng(0)
    run = with_joints(healthy_arm(), efforts=lambda e: noise.normal(0, 0.05, len(e)))
    assert "torque minus gravity" in why_not(check(run))


def test_a_flipped_effort_is_told_from_a_reversed_axis(check):
    def flip(values):
        return values * [1, 1, -1, 1, 1, 1]

    _, joint, text = only(check(with_joints(healthy_arm(), efforts=flip)))
    assert joint == "joint_2" and "flipped sign" in text
    _, joint, text = only(check(with_joints(healthy_arm(), efforts=flip, positions=flip)))
    assert joint == "joint_2" and "turns opposite to" in text


def test_an_arm_that_stands_still_proves_nothing(check):
    run = arm_run(1, 20, {"link_5": 0.5})
    still = [each._replace(joints=run.samples[0].joints) for each in run.samples]
    assert "1 of the 40 different poses" in why_not(check(Run(run.urdf, still)))


def test_a_payload_that_comes_and_goes_is_no_wrong_mass(check):
    loaded = arm_run(1, heavier={"link_5": 0.5}).samples
    pairs = zip(healthy_arm().samples, loaded, strict=True)
    samples = [pair[int(pair[0].time // 10) % 2] for pair in pairs]
    assert check(Run(healthy_arm().urdf, samples)).observations == ()


@pytest.mark.parametrize("roll", [math.pi / 2, math.pi])
def test_an_imu_that_is_mounted_as_described_passes(check, roll):
    result = check(Run(cart_urdf(imu_roll=roll), cart_run(0, 15, imu_roll=roll).samples))
    assert result.observations == ()
    assert "the gyro's turn" in " ".join(result.passed)


def test_an_imu_in_g_or_without_gravity(check):
    assert only(check(with_imu(healthy_cart(), lambda a, w: (a / 9.81, w))))[0] == "imu-unit"
    weightless = with_imu(healthy_cart(), lambda a, w: (a - [0, 0, 9.81], w))
    assert "does not include gravity" in why_not(check(weightless))


def test_a_reversed_gyro_is_no_reversed_wheel(check):
    kind, _, text = only(check(with_imu(healthy_cart(), lambda a, w: (a, -w))))
    assert kind == "drive-direction" and "the gyro turns the opposite way" in text


def test_a_lifted_robot_raises_nothing(check):
    assert "lifted" in why_not(check(with_imu(healthy_cart(), lambda a, w: (a, w * 0.01))))


def test_without_a_gyro_the_true_size_is_not_checked(check):
    samples = [each._replace(imu=None) for each in healthy_cart().samples]
    result = check(Run(healthy_cart().urdf, samples))
    assert "no gyro has shown" in why_not(result)
    assert "odometry's speed is 1.00" in " ".join(result.passed)


def test_a_description_whose_radius_is_not_the_controller_s(check):
    text = only(check(Run(cart_urdf(0.09, 0.09), healthy_cart().samples)))[2]
    assert "a radius of 0.100" in text and "not 0.09" in text


def test_wheel_angles_may_wrap(check):
    run = with_joints(healthy_cart(), positions=lambda q: (q + math.pi) % math.tau - math.pi)
    assert "the gyro's turn" in " ".join(check(run).passed)


def test_a_wheel_is_still_watched_after_minutes_of_driving():
    watch = MeasurementWatch(read_expectations(cart_urdf()), Tolerances())
    names, levels = ["left_wheel_joint", "right_wheel_joint"], {}
    for step in range(1, 3000):
        time, now = step / 10, Instant(step / 10, step / 10)
        travelled = 0.3 * time + 0.1 * max(0, time - 150)  # Then odometry is a third too fast.
        pose = Transform("odom", "base_link", (travelled, 0, 0), (0, 0, 0, 1))
        watch.observe_joints(JointMessage(names, [3 * time] * 2, stamp=time), now)
        watch.observe_transforms([(time, pose)], now, static=False)
        if step % 50 == 0:
            levels[time] = watch.odometry.status(now).level
    assert (levels[145], levels[295]) == (Level.OK, Level.WARN)
