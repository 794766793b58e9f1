import pytest
from support import found, only, run, serious

from urdf_tools.rules import examples as ex

DECLARATION = '<?xml version="1.0"?>'


def around(inner="", before="", after=""):
    return f'{before}<robot name="r">\n<link name="a"/>\n{inner}\n</robot>{after}'


# The outcomes are those of the real urdfdom 3.1 (Humble) and 4.0 (Jazzy).
@pytest.mark.parametrize(
    ("text", "humble", "jazzy"),
    [
        (around(before="\n" + DECLARATION), "loads", "loads"),
        (around(before="<!-- c -->" + DECLARATION), "loads", "rejects"),
        (around(before="hello\n" + DECLARATION), "rejects", "rejects"),
        (around(before=DECLARATION * 2), "loads", "loads"),
        (around(DECLARATION), "loads", "rejects"),
        (around("<!-- a -- b -->"), "loads", "loads"),
        (around('<gazebo a="x & y"/>'), "loads", "loads"),
        (around("<gazebo>x & y</gazebo>"), "loads", "loads"),
        (around('<gazebo a="&nbsp;"/>'), "loads", "loads"),
        (around('<gazebo a="x<y"/>'), "loads", "loads"),
        (around('<gazebo a="1"b="2"/>'), "loads", "loads"),
        (around('<gazebo a="\x1b"/>'), "loads", "loads"),
        (around("<gazebo a=1 />"), "loads", "rejects"),
        (around('<gazebo a="1" a="2"/>'), "rejects", "rejects"),
        (around(after="junk"), "loads", "rejects"),
        (around(after="</robot>"), "loads", "loads"),
        (around(after='<link name="b"/>'), "alters", "alters"),
    ],
)
def test_a_syntax_fault_is_read_past_and_judged_as_urdfdom_does(text, humble, jazzy):
    for distro, outcome in (("humble", humble), ("jazzy", jazzy)):
        result = run(text, distro=distro, select=("xml",))
        assert len(serious(result)) == 1
        assert (result.links, result.targets["urdfdom"].outcome) == (1, outcome)


@pytest.mark.parametrize(
    ("inner", "line", "words"),
    [
        (
            '<link name="b">\n<visual>\n</link>',
            4,
            "<visual> of link 'b' is never closed before </link> at line 5",
        ),
        ('<link name="b">', 3, "<link> 'b' is never closed"),
        ('<link name="b"/>\n<visual/>\n</link>', 3, "<link> 'b' ends with />"),
        ('<link name="b"/>\n<joint/>\n</link>', 5, "</link> does not close <robot>"),
        ('<link name="b">\n</lnk>', 4, "</lnk> does not close <link> of line 3"),
        ('<link name="b/>\n<link name="c"/>', 3, "tag cannot be read"),
        ("<link name=“b c”/>", 3, "tag cannot be read"),
        ('<link name="b"\n<link name="c"/>', 3, "tag cannot be read"),
        ("<!-- open", 3, "comment is never closed"),
        ("<<<<<<< HEAD\n=======\n>>>>>>> other", 3, "merge conflict"),
    ],
)
def test_a_fatal_syntax_fault_points_at_its_cause(inner, line, words):
    result = run(around(inner))
    finding = only(result, "xml-malformed")
    assert (finding.severity, finding.line) == ("error", line)
    assert words in finding.message
    assert (result.robot, result.links, result.targets["urdfdom"].outcome) == (
        None,
        None,
        "rejects",
    )


def test_a_syntax_fault_hides_no_other_finding():
    text = around('<!-- a -- b -->\n<link name="x & y"/>', before="\n" + DECLARATION)
    result = run(text)
    assert serious(result) == [
        "xml-before-declaration",
        "xml-malformed",
        "tree-multiple-roots",
        "xml-malformed",
    ]
    assert only(result, "tree-multiple-roots").link == "x & y"


@pytest.mark.parametrize(
    ("example", "severity", "advice"),
    [
        (ex.joint(ex.AXIS, ex.LIMIT.replace("limit", "limits")), "error", "<limit>"),
        (ex.joint(ex.AXIS, ex.LIMIT.replace("effort", "efort")), "error", "effort"),
        (ex.joint(ex.AXIS, ex.LIMIT.replace("upper", "max")), "warning", "upper"),
        (ex.joint('<axes xyz="0 0 1"/>', ex.LIMIT), "warning", "<axis>"),
        (ex.joint('<Origin xyz="0 0 1"/>', kind="fixed"), "warning", "<origin>"),
        (ex.joint('<origin ryp="0 0 1"/>', kind="fixed"), "warning", "rpy"),
        (
            ex.link(ex.INERTIAL.replace("inertial", "intertial"), ex.tag("visual", ex.BOX)),
            "error",
            "<inertial>",
        ),
        (ex.inertial(ex.MASS, ex.inertia().replace("inertia", "intertia")), "error", "<inertia>"),
        (
            ex.visual('<geometry><cylindre radius="1" length="1"/></geometry>'),
            "error",
            "<cylinder>",
        ),
        (ex.visual('<geometry><cylinder radius="1" height="1"/></geometry>'), "error", "length"),
        (
            ex.visual(ex.BOX, '<material name="m"><colour rgba="1 1 1 1"/></material>'),
            "warning",
            "<color>",
        ),
    ],
)
def test_a_slip_is_one_finding_with_the_weight_of_what_it_loses(example, severity, advice):
    result = run(example)
    assert serious(result) == ["xml-misspelt"]
    finding = only(result, "xml-misspelt")
    assert (finding.severity, finding.help) == (severity, f"write {advice}")


def test_ignoring_a_slip_shows_what_it_caused_and_changes_no_outcome():
    example = ex.joint(ex.AXIS, ex.LIMIT.replace("limit", "limits"))
    result = run(example, ignore=("xml",))
    assert serious(result) == ["limit-missing"]
    assert result.targets == run(example).targets


@pytest.mark.parametrize(
    "example",
    [
        ex.link(ex.tag("visual", ex.BOX), '<origin xyz="0 0 1"/>'),
        ex.link(ex.tag("visual", ex.BOX, ex.INERTIAL)),
        ex.link(ex.tag("visual", '<box size="1 1 1"/>')),
        ex.link(ex.tag("visual", ex.BOX), '<material name="m"/>'),
        ex.visual('<geometry><origin xyz="0 0 1"/><box size="1 1 1"/></geometry>'),
        ex.link(ex.tag('inertial mass="2"', ex.inertia())),
        ex.inertial("<mass><value>2</value></mass>", ex.inertia()),
        ex.robot('<link name="a">' + ex.joint_xml("j", "a", "b") + '</link><link name="b"/>'),
        ex.robot(
            ex.links_xml("a", "b"), ex.joint_xml("j", "a", "b").replace("type", 'xyz="0 0 1" type')
        ),
    ],
)
def test_a_misplaced_part_is_one_finding(example):
    assert serious(run(example)) == ["xml-misplaced"]


@pytest.mark.parametrize(
    "example",
    [
        ex.link(ex.tag("collision", ex.BOX, '<material name="m"/>'), "<contact><x/></contact>"),
        ex.link('<self_collision_checking><origin xyz="1"/></self_collision_checking>'),
        ex.link('<drake:thing xmlns:drake="d" drake:a="1"/>'),
        ex.link('<origin xyz="0 0 0"/>'),
        ex.robot('<link name="a"/>', "<version>2025-09-17</version>"),
        ex.joint(ex.AXIS, ex.LIMIT, '<dynamics damping="1" D="1" K="7000" mu_viscous="16"/>'),
        ex.joint(ex.AXIS, ex.LIMIT.replace("/>", ' current="3" gear_velocity="1"/>')),
        ex.joint('<axis xyz="0 0 1" rpy="0 0 0"/>', ex.LIMIT),
        ex.joint('<axis xyz="0 0 0"/>', kind="fixed"),
        ex.inertial(ex.MASS, ex.inertia().replace("/>", ' iyx="0" izx="0" izy="0"/>')),
        ex.robot('<link name="a"/>', "<mujoco><compiler/></mujoco>", '<frame name="f" link="a"/>'),
    ],
)
def test_real_extensions_pass(example):
    assert serious(run(example)) == []


def test_a_repeat_that_changes_nothing_is_only_noted():
    origin = '<origin xyz="0 0 1"/>'
    assert only(run(ex.joint(origin, origin, kind="fixed")), "xml-repeated").severity == "info"


def test_a_value_between_tags_is_one_finding():
    result = run(ex.inertial("<mass>2</mass>", ex.inertia()))
    assert serious(result) == ["xml-stray-text"]
    assert found(result, "xml-stray-text")[0].help == 'write <mass value="2"/>'


def test_a_comment_ends_where_the_one_inside_it_does():
    result = run(around('<!-- <link name="old"> <!-- note --> </link> -->'))
    assert result.targets["urdfdom"].outcome == "rejects"


def test_a_stray_material_that_is_defined_already_is_not_moved():
    red = '<material name="red"><color rgba="1 0 0 1"/></material>'
    link = ex.tag('link name="a"', ex.tag("visual", ex.BOX, '<material name="red"/>'), red)
    finding = only(run(ex.robot(red, link)), "xml-misplaced")
    assert finding.severity == "info" and finding.help.startswith("delete it")


@pytest.mark.parametrize(
    "model",
    [
        ex.link(ex.tag("visual", ex.BOX, '<axis xyz="0 0 1"/>')),
        ex.robot(ex.tag('link name="a"', ex.INERTIAL), ex.INERTIAL),
    ],
)
def test_a_stray_element_that_adds_nothing_is_deleted(model):
    finding = only(run(model), "xml-misplaced")
    assert finding.severity == "info" and finding.help.startswith("delete it")


def test_a_stray_colour_is_also_told_its_scale():
    stray = '<material name="m"><color rgba="0 200 0 255"/></material>'
    assert "0 to 1" in only(run(ex.link(ex.tag("visual", ex.BOX), stray)), "xml-misplaced").help


def test_a_macro_s_name_that_starts_with_a_digit():
    finding = only(run(ex.xacro('<link name="a"/>', "<xacro:6dof/>")), "xml-malformed")
    assert "digit" in finding.message and "6dof" in finding.excerpt


@pytest.mark.parametrize(
    ("inner", "matters"),
    [
        (f"<pose>0 0 0 0 0 0</pose>{ex.BOX}", False),
        (f"<pose>0 0 1 0 0 0</pose>{ex.BOX}", True),
        ('<geometry><mesh filename="a.dae"/><material name="grey"/></geometry>', False),
        ('<geometry><mesh filename="a.stl"/><material name="grey"/></geometry>', True),
        ('<geometry><mesh filename="a.stl" scael="1 1.0 1"/></geometry>', False),
        ('<geometry><mesh filename="a.stl" scael="1 10 1"/></geometry>', True),
    ],
)
def test_what_is_ignored_is_advice_where_it_would_change_nothing(inner, matters):
    result = run(ex.link(ex.tag("visual", inner)))
    [finding] = found(result, "xml-misspelt") + found(result, "xml-misplaced")
    assert (finding.severity != "info") == matters
