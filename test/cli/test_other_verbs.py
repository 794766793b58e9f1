import json

import pytest
from support import ARM, ROOT

from urdf_tools.cli.main import verb_names
from urdf_tools.rules import examples as ex
from urdf_tools.rules.registry import all_rules


@pytest.mark.parametrize("verb", verb_names())
def test_every_verb_has_help(cli, verb):
    done = cli(verb, "--help")
    assert done.status == 0 and done.out.startswith(f"usage: urdf-tools {verb}")


def test_no_verb_or_a_wrong_one(cli):
    assert cli().status == 2
    assert "invalid choice: 'chek'" in cli("chek").err


def test_tree_shows_types_limits_and_masses(cli):
    lines = cli("tree", ARM, "prefix:=left_").out.splitlines()
    assert lines[0].startswith("six_axis_arm_robot: 9 links, 8 joints (6 moving)")
    assert "left_link_0" in lines[3] and " kg" in lines[3]
    assert "left_joint_0 (revolute, axis 0 0 1, -3.14 to 3.14 rad, 30 N m, 5 rad/s)" in lines[3]


def test_tree_leaves_out_nothing_of_a_broken_robot(write, cli):
    joints = ex.joint_xml("ab", "a", "b"), ex.joint_xml("ba", "b", "a")
    out = cli(
        "tree", write("a.urdf", ex.robot(ex.links_xml("base", "a", "b"), *joints).document)
    ).out
    assert out.count("not in the tree") == 4


def test_tree_says_why_there_is_no_robot(write, cli):
    done = cli("tree", write("a.urdf", "<robot>"))
    assert (done.status, done.out) == (1, "")
    assert "error[xml-malformed]" in done.err


def test_rules_lists_them_all(cli):
    listed = json.loads(cli("rules", "--format", "json").out)["rules"]
    assert [rule["name"] for rule in listed] == list(all_rules())
    assert all(name in cli("rules").out for name in ("xml-malformed", "limit-degrees"))


def test_explain(cli):
    out = cli("explain", "number-malformed").out
    assert 'value="1,5"' in out and 'value="1.5"' in out and "urdfdom" in out
    assert "did you mean 'number-malformed'?" in cli("explain", "number-malformd").err


def test_the_rule_reference_is_current(cli):
    written = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    assert cli("rules", "--format", "markdown").out == written, "run `make docs`"
