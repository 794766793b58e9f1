"""The forms in which people really save a file give the clean file's findings."""

import json
import os
import subprocess
import sys

import pytest
from support import ROOT, only, run, serious

from urdf_tools.rules import examples as ex

CLEAN = """<?xml version="1.0"?>
<robot name="Käfer">
  <link name="Fuß"/> <link name="Zeh"><inertial><mass value="1,5"/></inertial></link>
  <joint name="Gelenk" type="revolute">
    <parent link="Fuß"/>
    <child link="Zeh"/>
    <limit effort="1" velocity="1"
           lower="1" upper="0"/>
  </joint>
</robot>
"""


def places(result, leave_out=()):
    kept = (f for f in result.findings if f.severity != "info" and f.rule not in leave_out)
    return [(f.rule, f.line, f.column, f.message) for f in kept]


def declared(encoding):
    return CLEAN.replace('"1.0"', f'"1.0" encoding="{encoding}"')


def test_columns_count_characters_and_a_later_line_s_attribute_is_pointed_at(write):
    assert [place[:3] for place in places(run(write("a.urdf", CLEAN)))] == [
        ("inertia-incomplete", 3, 39),
        ("number-malformed", 3, 49),
        ("limit-reversed", 8, 12),
    ]


@pytest.mark.parametrize("name", ["a.urdf", "A.URDF", "my robot é.urdf", "a.urdf.xacro", "A.XACRO"])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n  ", "\n\t\t"),
        CLEAN.replace('"', "'"),
        CLEAN.replace("<robot ", '<robot xmlns="http://www.ros.org" xmlns:a="b" '),
        CLEAN.rstrip(),
    ],
    ids=["bom", "crlf", "cr", "tabs", "quotes", "namespaces", "no-final-newline"],
)
def test_the_same_findings_at_the_same_places(write, name, content):
    assert places(run(write(name, content))) == places(run(CLEAN))


def test_declared_latin_1_is_read_but_xacro_refuses_it(write):
    content = declared("ISO-8859-1").encode("latin-1")
    assert places(run(write("a.urdf", content))) == places(run(CLEAN))
    result = run(write("a.xacro", content))
    assert only(result, "xml-encoding").severity == "error"
    assert places(result, ["xml-encoding"]) == places(run(CLEAN))


def test_undeclared_latin_1_is_a_warning_at_the_first_odd_byte(write):
    finding = only(run(write("a.urdf", CLEAN.encode("latin-1"))), "xml-encoding")
    assert (finding.severity, finding.line, finding.column) == ("warning", 2, 15)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_a_wide_encoding_is_the_finding_and_hides_no_other(write, encoding):
    result = run(write("a.urdf", declared("UTF-16").encode(encoding)))
    assert places(result, ["xml-encoding"]) == places(run(CLEAN))
    assert result.targets["urdfdom"].because == ("xml-encoding",)


@pytest.mark.parametrize("name", ["é.urdf", "é.xacro"])
def test_an_ascii_locale(write, name):
    path = write(name, CLEAN)
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONPATH": str(ROOT)}
    environment = {**os.environ, **plain, "PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}

    def output(*words):
        command = [sys.executable, "-m", "urdf_tools", *words, str(path)]
        done = subprocess.run(command, env=environment, capture_output=True)
        assert done.stderr == b""
        return done.stdout

    assert b"number-malformed" in output("check")
    assert b"Gelenk" in output("tree")
    assert json.loads(output("check", "--format", "json"))["descriptions"][0]["robot"] == "Käfer"


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.sdf", '<sdf version="1.9"><model name="m"/></sdf>', "SDF"),
        ("a.xml", "<mujoco><worldbody/></mujoco>", "MJCF"),
        ("a.srdf", '<robot name="r"><group name="arm"/></robot>', "SRDF"),
        ("a.dae", '<COLLADA xmlns="http://www.collada.org"/>', "COLLADA"),
        ("a.STL", bytes(range(256)), "STL"),
        ("a.urdf", "solid part\nendsolid\n", "STL"),
        ("a.obj", ex.TETRAHEDRON_OBJ, "OBJ"),
        ("a.glb", b"glTF\x02\0\0\0", "glTF"),
    ],
)
def test_another_format_is_named_for_what_it_is(write, name, content, kind):
    result = run(write(name, content))
    assert serious(result) == ["robot-not-urdf"]
    assert kind in result.findings[0].message
