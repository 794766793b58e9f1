import json

import jsonschema
import pytest
import yaml
from ledgers import ARM_LEDGER, FROZEN, SWING, audit, ledger_rules
from support import ROOT, only, run

from urdf_tools.analysis.ledger.claims import trials
from urdf_tools.analysis.ledger.record import record
from urdf_tools.load.ledger import place, reader

SCHEMA = json.loads((ROOT / "urdf_tools/load/ledger/schema.json").read_text())
SAMPLE = FROZEN / "gripper.ledger.yaml"


@pytest.mark.parametrize("side", ["left", "right"])
def test_the_frozen_version_1_sample_means_what_it_always_did(side):
    result = run(FROZEN / "gripper.urdf.xacro", args={"side": side})
    said = record(result.subject)
    assert ledger_rules(result) == []
    assert [name for name, target in result.targets.items() if target.selected] == ["pinocchio"]
    assert [trial.outcome for trial in trials(result.subject)] == ["holds"] * 3
    assert said.said("links", f"{side}_finger_a", "frame").text == "centre of the finger"
    assert said.said("links", f"{side}_tcp", "role").text == "tool, frame-only"
    units = {
        (link, kind): said.said("geometry", f"{side}_{link}", f"{kind}.mesh_units").text
        for link, kind in [("palm", "visual"), ("palm", "collision"), ("finger_a", "visual")]
    }
    assert list(units.values()) == ["in", "m", "mm"]
    assert [guess.what for guess in result.verdict.assumptions] == [
        "ASSUMED_STROKE = 0.04: each finger travels this far",
        "The pads do not compress.",
        f"estimated inertial for 1 link: '{side}_finger_b'",
    ]


@pytest.mark.parametrize("path", [SAMPLE, ARM_LEDGER])
def test_the_schema_accepts_good_ledgers(path):
    jsonschema.validate(yaml.safe_load(path.read_text(encoding="utf-8")), SCHEMA)


@pytest.mark.parametrize("section", reader.FIELDS)
def test_the_schema_and_the_reader_know_the_same_keys_and_choices(section):
    definitions = {**SCHEMA["definitions"], "robot": SCHEMA["properties"]["robot"]}
    properties = definitions[section]["properties"]
    assert set(properties) == {*reader.FIELDS[section], *reader.OTHER_KEYS[section]}
    for name, choices in reader.FIELDS[section].items():
        field = definitions[name] if "$ref" in properties[name] else properties[name]
        listed = field.get("anyOf", [field])[0].get("enum", ["unknown", None])
        assert listed == [*choices, "unknown", None]


@pytest.mark.parametrize(
    ("ledger", "line", "message", "advice"),
    [
        ("link:\n", 2, "unknown key 'link'", "did you mean 'links'?"),
        ("links:\n  - arm\n", 2, "must hold keys, not a list", "no dash"),
        ("links:\n  arm: physical\n", 3, "'arm' must hold keys", "role"),
        ("links:\n  arm:\n    role: fysical\n", 4, "not a valid role", "'physical'"),
        ("links:\n  arm: {frame: at the hub, z up}\n", 3, "unknown key 'z up'", "comma"),
        ("robot:\n  mesh_units: yards\n", 3, "'yards' is not a valid", "mm, in"),
        ("joints:\n  shoulder:\n    claim: {turns: up}\n", 4, "not a valid direction", "+z"),
        ("joints:\n  shoulder:\n    claim: {link: arm}\n", 4, "no direction", "moves: +z"),
        ("joints:\n  shoulder:\n    positive_motion: {turns: +z}\n", 4, "be text", "'claim'"),
        ("assumptions:\n  - mass: a guess\n", 3, "neither 'what'", "quotes"),
        ("assumptions:\n  - {what: mass, status: done}\n", 3, "not a valid status", "verified"),
    ],
)
def test_a_mistake_is_located_and_the_schema_refuses_it_too(ledger, line, message, advice):
    result = audit(SWING, ledger)
    finding = only(result, "ledger-invalid")
    assert (finding.file.endswith("robot.ledger.yaml"), finding.line) == (True, line)
    assert message in finding.message and advice in finding.help
    assert ledger_rules(result) == ["ledger-invalid"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load("version: 1\n" + ledger), SCHEMA)


@pytest.mark.parametrize(
    ("ledger", "line", "words"),
    [
        ("links:\n  *_finger_*:\n    role: tool\n", 3, "quote a pattern"),
        ("joints:\n  j:\n    claim: {link: ${p}a, moves: +z}\n", 4, "quote a name"),
        ("links:\n  arm:\n    frame: hub: z up\n", 4, "in quotes"),
        ("links:\n\tarm:\n", 3, "a tab"),
        ("links:\n  arm:\n  arm:\n", 4, "repeated from line 3"),
        ("robot:\n  units:\xa0SI\n  note: none\n", 3, "no-break space"),
        ("robot:\n  note: \x93a\x94\n", 3, "UTF-8"),
        ("```\n", 2, "code fence"),
        ("links: {}\n\0", 3, "U+0000"),
    ],
)
def test_broken_yaml_is_located(ledger, line, words):
    finding = only(audit(SWING, ledger), "ledger-invalid")
    assert finding.line == line and words in finding.message + finding.help


@pytest.mark.parametrize(
    ("version", "words"),
    [
        (
            "version: 2\nnew_section: 1\n",
            "format version 2, and this urdf_tools reads only up to 1",
        ),
        ("version: 0\n", "'0' is not a format version"),
        ("version: true\n", "'true' is not a format version"),
        ("links:\n", "no format version"),
        ("", "no format version"),
    ],
)
def test_a_version_that_is_not_ours_is_the_only_complaint(version, words):
    assert words in only(audit(SWING, "", version), "ledger-invalid").message


@pytest.mark.parametrize(
    ("section", "field", "written", "meant"),
    [
        ("links", "role", "Frame only", "frame-only"),
        ("geometry", "source", "cad", "CAD"),
        ("geometry", "source", "primitive", "primitive approximation"),
        ("geometry", "mesh_units", "Millimeters", "mm"),
        ("geometry", "mesh_units", "inches", "in"),
        ("geometry", "mesh_units", "in.", "in"),
        ("geometry", "mesh_units", "\uff4d\uff4d", "mm"),
        ("inertials", "confidence", "TODO", "unknown"),
        ("inertials", "source", "007", "007"),
    ],
)
def test_values_may_be_spelt_as_people_do(section, field, written, meant):
    result = audit(SWING, f"{section}:\n  arm:\n    {field}: {written}\n")
    assert record(result.subject).said(section, "arm", field).text == meant


@pytest.mark.parametrize("model", ["arm.v2.urdf.xacro", "arm.v2.URDF", "arm.v2.xacro", "arm.v2"])
def test_the_ledger_is_named_after_the_model(model, tmp_path):
    assert place.beside(tmp_path / model) == tmp_path / "arm.v2.ledger.yaml"


def test_the_ledger_is_found_through_a_symlink_install(tmp_path):
    (tmp_path / "gripper.urdf.xacro").symlink_to(FROZEN / "gripper.urdf.xacro")
    assert run(tmp_path / "gripper.urdf.xacro").verdict.level == "provisional"


def test_a_ledger_that_cannot_be_opened_is_a_finding(write):
    model = write("robot.urdf", SWING.document)
    model.with_name("robot.ledger.yaml").mkdir()
    assert "it is a folder" in only(run(model), "ledger-invalid").message
