import pytest
from ledgers import SWING, audit, ledger_rules
from support import found, only

from urdf_tools.analysis.ledger.record import record
from urdf_tools.rules import examples as ex

FRAMES = "defaults:\n  links: {role: frame-only, frame: at the hub}\n  joints: {source: CAD}\n"
MOTION = "joints:\n  {}: {{positive_motion: swings left}}\n"


def test_patterns_and_defaults_leave_nothing_missing():
    assert ledger_rules(audit(SWING, FRAMES + MOTION.format("sh*"))) == []


def test_the_own_entry_beats_the_longer_pattern_which_beats_the_shorter_and_the_default():
    said = record(
        audit(
            SWING,
            "defaults:\n  links: {role: other, frame: default, note: default}\n"
            "links:\n  a*: {role: base, frame: short}\n  ar*: {role: tool, frame: long}\n"
            "  arm: {role: unknown, frame: }\n",
        ).subject
    )
    fields = [said.said("links", "arm", field).text for field in ("role", "frame", "note")]
    assert fields == ["unknown", "long", "default"]


def test_a_new_link_or_joint_is_one_finding_in_the_model():
    findings = found(
        audit(ex.link(ex.INERTIAL, ex.tag("visual", ex.BOX)), ""), "ledger-entry-missing"
    )
    assert {finding.link or finding.joint for finding in findings} == {"base", "arm", "shoulder"}
    arm = next(finding for finding in findings if finding.link == "arm")
    assert arm.message.endswith("links, geometry or inertials") and arm.file.endswith(".urdf")
    assert set(ledger_rules(audit(SWING, ""))) == {"ledger-entry-missing"}


def test_a_renamed_joint_is_one_finding_in_the_ledger():
    result = audit(SWING, FRAMES + MOTION.format("sholder"))
    assert ledger_rules(result) == ["ledger-entry-left-over"]
    finding = only(result, "ledger-entry-left-over")
    assert finding.line == 6 and "'shoulder'" in finding.help


@pytest.mark.parametrize(
    ("ledger", "words"),
    [
        ('links:\n  "*_finger_*": {}\n', "no link matches '*_finger_*'"),
        ("links:\n  ${side}a: {}\n  ${side}b: {}\n", "'side' is not an argument"),
        ("inertials:\n  arm: {}\n", "it has no <inertial>"),
        ("links:\n  gone: {}\ngeometry:\n  gone: {}\n", "under links and geometry"),
    ],
)
def test_what_is_left_over_is_named_unless_optional(ledger, words):
    whole = FRAMES + MOTION.format("shoulder")
    assert words in only(audit(SWING, whole + ledger), "ledger-entry-left-over").message
    assert ledger_rules(audit(SWING, whole + ledger.replace("{}", "{optional: true}"))) == []


def test_an_assumption_about_a_property_that_is_gone_is_left_over():
    model = ex.xacro('<xacro:property name="ASSUMED_MASS" value="2"/>', ex.links_xml("base"))
    result = audit(model, FRAMES + "assumptions:\n  - property: ASSUMED_MAS\n")
    assert "'ASSUMED_MASS'" in only(result, "ledger-entry-left-over").help


@pytest.mark.parametrize("words", ["", "unknown", "TODO", "'?'"])
def test_an_admission_is_no_positive_motion(words):
    result = audit(SWING, FRAMES + f"joints:\n  shoulder:\n    positive_motion: {words}\n")
    assert only(result, "ledger-motion-missing").joint == "shoulder"


def test_a_frame_may_have_a_mass_of_zero_but_no_shape():
    massless = ex.inertial('<mass value="0"/>', ex.inertia(0, 0, 0))
    assert all(f.link != "arm" for f in found(audit(massless, FRAMES), "ledger-frame-not-empty"))
    assert "<visual>" in only(audit(ex.visual(ex.BOX), FRAMES), "ledger-frame-not-empty").message


def test_an_empty_tool_link_is_told_how_to_be_both():
    result = audit(SWING, FRAMES + "links:\n  arm: {role: tool}\n")
    assert "[tool, frame-only]" in only(result, "ledger-frame-unmarked").help


@pytest.mark.parametrize(
    ("units", "file", "scale", "advice"),
    [
        ("mm", "a.stl", "0.001 -0.001 0.001", None),
        ("in", "a.stl", "0.0254 0.0254 0.0254", None),
        ("m", "a.stl", "1.05 1.05 1.05", None),
        ("m", "a.stl", "1 1 0.2", None),
        ("mm", "a.dae", "1 1 1", None),
        ("unknown", "a.stl", "0.001 0.001 0.001", None),
        ("mm", "a.stl", "1 -1 1", 'write scale="0.001 -0.001 0.001", or `mesh_units: m`'),
        ("m", "a.dae", "0.001 0.001 0.001", 'write scale="1 1 1", or `mesh_units: mm`'),
        (
            "in",
            "a.stl",
            "0.01 0.01 0.01",
            'write scale="0.0254 0.0254 0.0254", or `mesh_units: cm`',
        ),
    ],
)
def test_mesh_units_against_scale(units, file, scale, advice):
    mesh = ex.tag("geometry", f'<mesh filename="{file}" scale="{scale}"/>')
    model = ex.link(ex.tag("visual", mesh), ex.tag("collision", mesh))
    findings = found(audit(model, f"robot: {{mesh_units: {units}}}"), "ledger-mesh-units")
    assert [finding.help.partition(" at ")[0] for finding in findings] == (
        [advice] if advice else []
    )


def test_exact_is_doubted_where_the_numbers_or_the_source_admit_a_guess():
    exact = "inertials:\n  arm: {{confidence: exact, source: {}}}\n"
    assumed = ex.xacro(
        '<xacro:property name="ASSUMED_MASS" value="2"/>',
        ex.tag(
            'link name="arm"', ex.tag("inertial", '<mass value="${ASSUMED_MASS}"/>', ex.inertia())
        ),
    )
    rule = "ledger-exact-placeholder"
    assert "ASSUMED_MASS" in only(audit(assumed, exact.format("CAD")), rule).message
    assert "'a guess'" in only(audit(ex.link(ex.INERTIAL), exact.format("a guess")), rule).message


def test_two_origins_at_zero_are_no_copy():
    model = ex.link(ex.INERTIAL, ex.tag("visual", ex.BOX))
    assert "ledger-origin-copied" not in ledger_rules(audit(model, ""))
