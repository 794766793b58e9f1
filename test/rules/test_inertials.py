"""The rules that judge masses and tensors by their numbers alone."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from support import found, only, run, serious

from urdf_tools.model.schema import TENSOR_ENTRIES
from urdf_tools.rules import examples as ex


def rules_for(*moments, seed=None, digits=17):
    turn = np.eye(3) if seed is None else Rotation.random(None, seed).as_matrix()
    entries = (turn @ np.diag(moments) @ turn.T)[np.triu_indices(3)]
    written = " ".join(
        f'{n}="{v:.{digits}g}"' for n, v in zip(TENSOR_ENTRIES, entries, strict=True)
    )
    result = run(ex.inertial(ex.MASS, f"<inertia {written}/>"), select=("inertia",))
    return [finding.rule for finding in result.findings]


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_a_tensor_is_judged_on_its_principal_moments(seed):
    assert rules_for(0.01, 0.02, 0.025, seed=seed) == []
    assert rules_for(0.01, 0.02, 0.03, seed=seed) == []
    assert rules_for(0.01, 0.02, 0.031, seed=seed, digits=9) == ["inertia-triangle-inequality"]
    assert rules_for(-0.001, 0.02, 0.02, seed=seed) == ["inertia-not-positive-definite"]
    assert rules_for(0, 0.02, 0.02, seed=seed) == ["inertia-singular"]


@pytest.mark.parametrize("seed", range(20))
def test_a_rounded_plate_is_never_an_error(seed):
    assert rules_for(0.0123, 0.0456, 0.0579, seed=seed, digits=4) in ([], ["inertia-rounded"])


def test_one_digit_does_not_excuse_a_large_excess():
    assert rules_for(0.003, 0.003, 0.007, digits=1) == ["inertia-triangle-inequality"]


def test_a_round_inertia_that_fits_the_shape_is_no_placeholder():
    ball = ex.tag("collision", '<geometry><sphere radius="0.05"/></geometry>')
    inertial = ex.tag("inertial", '<mass value="1"/>', ex.inertia(0.001, 0.001, 0.001))
    assert serious(run(ex.link(inertial, ball))) == []


def arm_with(arm, hand):
    return ex.robot(
        ex.tag('link name="base"', ex.INERTIAL),
        ex.tag('link name="arm"', *arm),
        ex.tag('link name="hand"', *hand),
        ex.joint_xml("shoulder", "base", "arm", ex.AXIS, ex.LIMIT, kind="revolute"),
        ex.joint_xml("wrist", "arm", "hand"),
    )


def test_mass_is_judged_after_merging_fixed_links():
    assert serious(run(arm_with([], [ex.INERTIAL]))) == []
    assert serious(run(arm_with([ex.INERTIAL], []))) == []
    assert only(run(arm_with([], [])), "mass-missing").link == "arm"


def test_a_mass_of_zero_on_a_moving_link():
    weightless = ex.tag("inertial", '<mass value="0"/>', ex.inertia(0, 0, 0))
    assert serious(run(arm_with([weightless], []))) == ["mass-missing"]
    assert serious(run(arm_with([ex.INERTIAL], [weightless]))) == []


def test_a_kinematic_model_is_one_note():
    result = run(ex.joint(ex.AXIS, ex.LIMIT))
    assert serious(result) == []
    assert len(found(result, "mass-none")) == 1
