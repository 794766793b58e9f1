import pytest
from support import only, run, serious

from urdf_tools.model.numbers import Flaw, last_digit, read
from urdf_tools.rules import examples as ex


@pytest.mark.parametrize("text", ["1", "1.", ".5", "+1", "-0", "1E+2", "1e-400", " 1", "\t1"])
def test_what_urdfdom_reads(text):
    assert read(text, 1) == ((float(text),), None)


@pytest.mark.parametrize(
    ("text", "size", "flaw"),
    [
        *[
            (text, 1, Flaw.MALFORMED)
            for text in ("0x10", "1e", "1_0", "--1", "\u0663", "1,5", "2kg")
        ],
        *[(text, 1, Flaw.NOT_FINITE) for text in ("nan", "-Inf", "1e400")],
        ("", 1, Flaw.COUNT),
        ("1 2", 3, Flaw.COUNT),
        ("1 ", 1, Flaw.WHITESPACE),
        ("1\t2\t3", 3, Flaw.WHITESPACE),
        ("1\n 2 3", 3, Flaw.WHITESPACE),
        ("1\u00a02 3", 3, Flaw.WHITESPACE),
        ("${x}", 1, Flaw.UNEXPANDED),
        (" 1  2 3 ", 3, None),
        ("1 \t2 \n3", 3, None),
    ],
)
def test_what_stops_it(text, size, flaw):
    assert read(text, size).flaw is flaw


def test_the_worth_of_the_last_digit():
    assert [last_digit(text) for text in ("0.125", "3", "2.5e-4", "1E3")] == [1e-3, 1, 1e-5, 1e3]


@pytest.mark.parametrize(
    ("xyz", "mended"),
    [
        ("0,1 0,2 0", "0.1 0.2 0"),
        ("0.1, 0.2, 0.3", "0.1 0.2 0.3"),
        ("0,0,1", "0 0 1"),
        ("0,1, 0,2, 0", "0.1 0.2 0"),
        ("[1, 2, 3]", "1 2 3"),
        ("\u22121 0 0", "-1 0 0"),
        ("1d-1 0 0", "1e-1 0 0"),
    ],
)
def test_the_help_gives_the_number_to_write(xyz, mended):
    finding = only(run(ex.joint(f'<origin xyz="{xyz}"/>', kind="fixed")), "number-malformed")
    assert (finding.help, finding.fix) == (f"write {mended}", "safe")


def test_a_comma_that_may_group_thousands_is_not_guessed():
    finding = only(run(ex.inertial('<mass value="1,500"/>', ex.inertia())), "number-malformed")
    assert (finding.help, finding.fix) == ("write 1.500 or 1500", None)


def test_a_bad_mass_is_not_also_a_missing_one():
    result = run(ex.inertial('<mass value="1,5"/>', ex.inertia()))
    assert serious(result) == ["number-malformed"]
    assert only(result, "number-malformed").message == "link 'arm': mass \"1,5\" is not a number"
    assert result.targets["urdfdom"].outcome == "alters"


def test_urdfdom_does_not_read_a_fixed_joint_s_axis():
    result = run(ex.joint('<axis xyz="0,5"/>', kind="fixed"))
    assert result.targets["urdfdom"].outcome == "loads"


def test_xacro_turns_a_tab_into_a_space():
    joint = ex.joint_xml("j", "a", "b", '<origin xyz="0\t0\t1"/>')
    assert serious(run(ex.robot(ex.links_xml("a", "b"), joint))) == ["number-whitespace"]
    assert serious(run(ex.xacro(ex.links_xml("a", "b"), joint))) == []


@pytest.mark.parametrize(("name", "severity"), [("grey", "warning"), ("spare", "info")])
def test_a_colour_matters_where_it_is_shown(name, severity):
    shape = '<geometry><sphere radius="0.1"/></geometry>'
    link = ex.tag('link name="base"', ex.tag("visual", shape, '<material name="grey"/>'))
    material = ex.tag(f'material name="{name}"', '<color rgba="0 0 0 0.5 1"/>')
    assert only(run(ex.robot(material, link)), "number-count").severity == severity
