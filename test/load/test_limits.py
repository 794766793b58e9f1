import os
import sys

import pytest
from support import only, run, serious

from urdf_tools.errors import UsageError
from urdf_tools.load import limits
from urdf_tools.rules import examples as ex


def chain(length, *extra):
    links = (ex.tag(f'link name="l{i}"', ex.INERTIAL) for i in range(length))
    joints = (
        ex.joint_xml(f"j{i}", f"l{i - 1}", f"l{i}", ex.AXIS, ex.LIMIT, kind="revolute")
        for i in range(1, length)
    )
    return f'<robot name="chain">{"".join([*links, *joints, *extra])}</robot>'


def assert_refused(result, rule, words):
    assert serious(result) == [rule]
    assert words in only(result, rule).message
    assert {target.outcome for target in result.targets.values()} == {"unknown"}


def test_too_many_bytes(write):
    path = write("big.urdf", "<robot>")
    os.truncate(path, limits.DESCRIPTION_BYTES + 1)
    assert_refused(run(path), "xml-too-large", "64 MiB")


def test_too_many_links():
    text = '<robot name="r">' + '<link name="a"/>' * (limits.LINKS + 1) + "</robot>"
    assert_refused(run(text), "xml-too-large", "100,000")


def test_the_depth_limit_is_exact():
    def nested(depth):
        return (
            f'<robot name="r"><link name="a"/>{"<x>" * (depth - 1)}{"</x>" * (depth - 1)}</robot>'
        )

    assert serious(run(nested(limits.XML_DEPTH))) == []
    assert_refused(run(nested(limits.XML_DEPTH + 1)), "xml-too-large", "200 levels")


@pytest.mark.parametrize("name", ["a.urdf", "a.xacro"])
@pytest.mark.parametrize("value", ['"&b;&b;&b;"', 'SYSTEM "secret.txt"'])
def test_entities_are_never_expanded(write, name, value):
    text = f'<!DOCTYPE robot [<!ENTITY a {value}>]><robot name="r"><link name="a"/>&a;</robot>'
    assert_refused(run(write(name, text)), "xml-entity", "'a'")


@pytest.mark.parametrize(
    "filler",
    ["<!-- " * 100_000, "twenty characters...<gazebo/>" * 100_000, "<gazebo>&</gazebo>" * 100_000],
    ids=["open comments", "scattered text", "syntax faults"],
)
def test_a_fault_repeated_without_end_gives_few_findings(filler):
    result = run(f'<robot name="r"><link name="a"/>{filler}</robot>')
    assert 0 < len([finding for finding in result.findings if finding.rule[:3] == "xml"]) <= 51


def test_a_chain_of_ten_thousand_links(write, cli):
    path = write("chain.urdf", chain(10_000))
    result = run(path)
    assert (result.links, result.count("error")) == (10_000, 0)
    assert cli("tree", path).out.count("\n") == 10_001


def test_a_loop_of_thousands_of_links():
    assert "tree-loop" in serious(run(chain(3000, ex.joint_xml("back", "l2999", "l0"))))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no FIFOs")
def test_a_file_that_would_never_end_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.urdf")
    with pytest.raises(UsageError, match="not a regular file"):
        run(tmp_path / "pipe.urdf")
