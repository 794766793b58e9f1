"""A macro's own fault is shown in the macro, and a bad value at the call that gave it."""

import pytest
from rig import BOOM_SHAPES, PLINTH_MASS, PLINTH_SHAPES
from support import found, only, run

from urdf_tools.rules import examples as ex
from urdf_tools.rules.drive import _examples as demo

DRIVE = "gazebo-drive-mismatch"
SWAPPED = "inertia-axes-swapped"
BOX = "${m*(y*y+z*z)/12}", "${m/12*(x**2+z**2)}", "${m*(pow(x,2)+y*y)/12}"
IGNORE = "<!-- urdf-tools: ignore inertia-axes-swapped -->\n"


def weighed(sizes, formulas=BOX, origin='<origin xyz="0.15 0 0.02"/>', in_macro="", at_call=""):
    inertial = ex.tag("inertial", origin, '<mass value="${m}"/>', in_macro + ex.inertia(*formulas))
    plinth = '<xacro:box m="4" x="0.2" y="0.2" z="0.1"/>' if not origin else PLINTH_MASS
    return ex.xacro(
        ex.tag('xacro:macro name="box" params="m x y z"', inertial),
        ex.tag('link name="plinth"', plinth, PLINTH_SHAPES),
        ex.tag('link name="boom"', f'{at_call}<xacro:box m="0.6" {sizes}/>', BOOM_SHAPES),
        ex.joint_xml("slew", "plinth", "boom", ex.AXIS, ex.LIMIT, kind="revolute"),
    )


def test_a_right_formula_blames_the_call():
    finding = only(run(weighed('x="0.04" y="0.3" z="0.04"')), SWAPPED)
    assert "<xacro:box" in finding.excerpt and finding.used_at and not finding.via


@pytest.mark.parametrize(
    ("formulas", "rule"),
    [
        ((BOX[1], BOX[0], BOX[2]), SWAPPED),
        ([f.replace("12", "0.12") for f in BOX], "inertia-too-large"),
    ],
)
def test_a_wrong_formula_is_the_macro_s(formulas, rule):
    finding = only(run(weighed('x="0.3" y="0.04" z="0.04"', formulas)), rule)
    assert "<inertia" in finding.excerpt and not finding.used_at


@pytest.mark.parametrize("where", ["in_macro", "at_call"])
def test_a_comment_suppresses_it_at_either_place(where):
    result = run(weighed('x="0.04" y="0.3" z="0.04"', **{where: IGNORE}))
    assert result.suppressed == 1 and not found(result, "xml-suppression-unused")


def test_one_call_s_number_is_not_offered_for_a_shared_line():
    findings = found(run(weighed('x="0.3" y="0.04" z="0.04"', origin="")), "mass-centre-unset")
    assert findings and all("use a parameter" in f.help and f.via for f in findings)


@pytest.mark.parametrize(
    ("written", "given", "excerpt"),
    [("${v}", "0", "<xacro:arm"), ("${v*0}", "1", "<limit"), ("${v}", "${shared}", "<limit")],
)
def test_only_a_value_that_the_call_wrote_is_the_call_s(written, given, excerpt):
    limit = f'<limit lower="-1" upper="1" effort="1" velocity="{written}"/>'
    joint = ex.joint_xml("j", "a", "b", ex.AXIS, limit, kind="revolute")
    model = ex.xacro(
        '<xacro:property name="shared" value="0"/>',
        ex.tag('xacro:macro name="arm" params="v"', ex.links_xml("a", "b"), joint),
        f'<xacro:arm v="{given}"/>',
    )
    assert excerpt in only(run(model), "limit-zero").excerpt


def axles(axis, left, right):
    macro = ex.tag('xacro:macro name="axle" params="side y way"', "{}").replace(
        "{}", demo.axle("${side}", "0 ${y} 0", axis)
    )
    calls = (
        f'<xacro:axle side="left" y="0.2" way="{left}"/>',
        f'<xacro:axle side="right" y="-0.2" way="{right}"/>',
    )
    others = (part for name, part in demo.PARTS.items() if name not in ("left", "right"))
    return ex.xacro(macro, *calls, *others).document


def test_no_literal_is_offered_in_place_of_an_expression(write):
    finding = only(run(write("r.xacro", axles("0 ${way} 0", 1, -1))), DRIVE)
    assert 'side="right"' in finding.excerpt and not finding.fix
    assert "write" not in finding.help and 'xyz="0 ${way} 0"' in finding.help


def test_nor_in_place_of_an_element_s_computed_text():
    finding = only(run(axles("0 1 0", 1, 1).replace(">0.4<", ">${2 * 0.3}<")), DRIVE)
    assert "should be 0.4" in finding.help and "${2 * 0.3}" in finding.help


def test_a_shared_line_is_rewritten_only_if_that_suits_every_call(write):
    model = axles("0 -1 0", 0, "${pi}")
    finding = only(run(write("r.xacro", model)), DRIVE)
    assert finding.help.startswith('write <axis xyz="0 1 0"/>') and finding.fix
    assert "parameter" not in finding.help
    mirrored = model.replace('${y} 0"', '${y} 0" rpy="${way} 0 0"')
    finding = only(run(write("r.xacro", mirrored)), DRIVE)
    assert "write" not in finding.help and "use a parameter" in finding.help and not finding.fix
