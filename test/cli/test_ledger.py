import codecs
import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from ledgers import ARM_LEDGER, SWING, copy_of_the_arm, ledger_rules
from support import ARM, run

from urdf_tools.rules import examples as ex

LEDGER = Path("robot.ledger.yaml")
SECTIONS = ["Robot", "Links", "Joints", "Geometry", "Inertials", "Assumptions"]


def leaves(value):
    if isinstance(value, dict):
        return [leaf for inner in value.values() for leaf in leaves(inner)]
    return [value]


def headings(markdown):
    return [line[3:] for line in markdown.splitlines() if line.startswith("## ")]


def test_init_invents_nothing_and_serves_every_variant(cli, tmp_path):
    model = copy_of_the_arm(tmp_path)
    ledger = model.with_name(ARM_LEDGER.name)
    ledger.unlink()
    assert "written, with 31 blank entries" in cli("ledger", "init", model, "prefix:=left_").out
    written = yaml.safe_load(ledger.read_text())
    jsonschema.validate(written, json.loads(cli("ledger", "schema").out))
    assert set(leaves(written)) == {1, None}
    assert list(written["links"])[:2] == ["world", "${prefix}base_link"]
    assert "nothing to add" in cli("ledger", "init", model).out
    result = run(model, args={"prefix": "right_"}, select=("ledger",))
    assert set(ledger_rules(result)) == {"ledger-motion-missing", "ledger-frame-unmarked"}
    assert result.verdict.level == "provisional"


@pytest.mark.parametrize(
    ("bom", "encoding", "line_end"),
    [
        (b"", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (b"", "latin-1", "\n"),
    ],
)
def test_init_only_inserts(cli, write, bom, encoding, line_end):
    def stored(text):
        return bom + text.replace("\n", line_end).encode(encoding)

    head = "# à moi\nversion: 1\nlinks:\n    base:   {role: 'base'}   # 90°\n"
    tail = '\n# later\njoints:\n    "sh*": {source: CAD, positive_motion: left}'
    write("robot.urdf", SWING.document)
    write(LEDGER, stored(head + tail))
    assert cli("ledger", "init", "robot.urdf").out == "robot.ledger.yaml: added 1 blank entry\n"
    added = "    arm:\n        role:  # it has no mass and no geometry\n        frame:\n"
    assert LEDGER.read_bytes() == stored(head + added + tail)


def test_odd_names_survive_init(cli, write):
    names = ["007", "no", "a: b", "*", "#x", "臂", "a'b", "[0]", "&lt;a", "${p}a"]
    joints = [ex.joint_xml(name, "base", name) for name in names]
    write("robot.urdf", ex.robot(ex.links_xml("base", *names), *joints).document)
    write(LEDGER, "# é\nversion: 1\n".encode("latin-1"))
    assert cli("ledger", "init", "robot.urdf").status == 0
    assert set(ledger_rules(run(Path("robot.urdf")))) == {"ledger-frame-unmarked"}


@pytest.mark.parametrize("action", ["init", "render"])
@pytest.mark.parametrize(
    ("content", "place"),
    [
        ("version: 1\nlinks: [a\n", ":3:1:"),
        ("version: 2\n", ":1:1:"),
        ("version: 1\nlnks:", ":2:1:"),
    ],
)
def test_a_broken_ledger_is_located_and_never_overwritten(cli, write, action, content, place):
    write("robot.urdf", SWING.document)
    write(LEDGER, content)
    status, out, err = cli("ledger", action, "robot.urdf")
    assert (status, out) == (2, "") and f"robot.ledger.yaml{place}" in err
    assert LEDGER.read_text() == content


def test_init_never_writes_over_the_model(cli, write):
    model = write("robot.urdf", SWING.document)
    assert cli("ledger", "init", model, "--ledger", model).status == 2
    assert model.read_text() == SWING.document


def test_a_model_that_does_not_load_gets_no_ledger(cli, write):
    assert cli("ledger", "init", write("robot.urdf", "not XML")).status == 1
    assert not LEDGER.exists()


def test_xacro_arguments_may_follow_the_flags(cli):
    out = cli("ledger", "render", ARM, "--ledger", ARM_LEDGER, "prefix:=left_").out
    assert "`left_joint_0`" in out


def test_render_joins_the_ledger_with_the_facts(cli):
    out = cli("ledger", "render", ARM).out
    assert headings(out) == SECTIONS
    assert "**provisional** (structurally valid but spatially provisional)" in out
    row = next(line for line in out.splitlines() if line.startswith("| `joint_2`<br>revolute |"))
    assert "`-1.57 to 1.57 rad`" in row
    assert "lowers the forearm<br>verified: 'tool0' moves along -z in 'base_link'" in row
    assert "`ASSUMED_DENSITY`" in out and "`1500`" in out and "unknown" not in out


def test_render_without_a_ledger_says_unknown(cli, write):
    out = cli("ledger", "render", write("robot.urdf", SWING.document)).out
    assert "**undocumented**" in out and "| `arm` | unknown | unknown | `shoulder` |" in out


def test_users_text_stays_text_in_the_markdown(cli, write):
    parser = pytest.importorskip("markdown_it").MarkdownIt("js-default", {"html": True})
    name = "&lt;img src=x&gt;|`[a](b)"
    write("robot.urdf", ex.robot(ex.links_xml(name)).document.replace("demo", name))
    write(LEDGER, 'version: 1\ndefaults:\n  links: {frame: "<img src=y>\\n\\n# *a* | [a](b)"}')
    html = parser.render(cli("ledger", "render", "robot.urdf").out)
    assert "<img" not in html and "<a " not in html
    assert "<td>&lt;img src=y&gt; # *a* | [a](b)</td>" in html


@pytest.mark.parametrize(
    "model",
    [
        "g1_description/g1_29dof_rev_1_0_with_inspire_hand_DFQ.urdf",
        "ur_description/urdf/ur.urdf.xacro name:=ur ur_type:=ur5e",
    ],
)
def test_init_and_render_on_real_robots(cli, shared, tmp_path, model):
    path, *args = model.split()
    words = [shared / "robots" / path, *args, "--ledger", tmp_path / "a.yaml"]
    assert cli("ledger", "init", *words).status == 0
    first = (tmp_path / "a.yaml").read_bytes()
    assert "nothing to add" in cli("ledger", "init", *words).out
    assert (tmp_path / "a.yaml").read_bytes() == first
    assert headings(cli("ledger", "render", *words).out) == SECTIONS
