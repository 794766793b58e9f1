"""The output is xacro's own, and the warnings are those that xacro prints."""

import csv
import os
import subprocess
import sys

import pytest
from support import ARM, ROOT, found, only, run, serious

from urdf_tools.load.description import load_path
from urdf_tools.settings import Settings

# The library without the tracer. It is told only where the loader found packages and files.
REAL_XACRO = """
import ast, os, sys, xacro
from xacro import substitution_args
path, args, packages, moved = ast.literal_eval(sys.argv[1])
substitution_args._eval_find = lambda name: packages.get(name, "/package-not-found/" + name)
plain = xacro.abs_filename_spec
xacro.abs_filename_spec = lambda name: moved.get(os.path.abspath(plain(name)), plain(name))
xacro.init_stacks(path)
document = xacro.parse(None, path)
xacro.process_doc(document, mappings=args)
sys.stdout.write(document.toprettyxml(indent="  "))
"""
COUNTDOWN = """
<xacro:macro name="chain" params="n">
  <link name="link_${n}"/>
  <xacro:if value="${n}"><xacro:chain n="${n - 1}"/></xacro:if>
</xacro:macro>
<xacro:chain n="$(arg depth)"/>"""


def same_as_real_xacro(path, **settings):
    """Asserts it, and returns the description."""
    description = load_path(path, Settings(**settings))
    packages = {name: str(at) for name, at in description.resources.packages.found().items()}
    moved = {p.name: p.detail for p in description.problems if p.kind == "xacro-relocated"}
    job = repr((str(path.absolute()), settings.get("args", {}), packages, moved))
    real = subprocess.run([sys.executable, "-c", REAL_XACRO, job], capture_output=True, text=True)
    assert description.urdf == (real.stdout or None), (path, real.stderr[-300:])
    warned = any(problem.kind == "xacro-warning" for problem in description.problems)
    assert real.returncode or warned == bool(real.stderr), path
    return description


def test_the_arm_expands_as_with_real_xacro():
    assert same_as_real_xacro(ARM, args={"prefix": "left_"}).robot.link_named["left_tool0"]


def test_the_vendors_robots_expand_as_with_real_xacro(shared):
    robots = shared / "robots"
    with (robots / "ENTRIES.tsv").open() as file:
        rows = [
            row for row in csv.DictReader(file, delimiter="\t") if row["path"].endswith("xacro")
        ]
    assert rows
    for row in rows:
        args = dict(word.split(":=") for word in row["xacro_args"].split())
        loaded = same_as_real_xacro(robots / row["path"], args=args, package_paths=(robots,))
        assert len(loaded.robot.links) == int(row["links"])


@pytest.mark.parametrize(("depth", "links"), [(240, 241), (340, None)])
def test_recursion_goes_as_deep_as_with_real_xacro(project, depth, links):
    path = project.add("robot.xacro", COUNTDOWN)
    robot = same_as_real_xacro(path, args={"depth": str(depth)}).robot
    assert (robot and len(robot.links)) == links


@pytest.mark.parametrize(
    ("line", "severity"),
    [
        ('<xacro:property name="pi" value="3.14"/>', "warning"),
        ('<xacro:property name="a" vaule="3"/>', "warning"),
        ('<xacro:include filename="none_*.xacro"/>', "warning"),
        ("<gazebo>${xacro.warning('old arm')}</gazebo>", "warning"),
        ("<gazebo>${xacro.message('hello')}</gazebo>", "info"),
    ],
)
def test_a_warning_is_located(project, line, severity):
    path = project.add("robot.xacro", f'<link name="a"/>\n{line} <!--@at-->')
    finding = only(run(path), "xacro-warning")
    assert (project.names([finding]), finding.severity) == (["at"], severity)


def test_a_glob_in_a_missing_package_is_no_second_finding(project):
    text = '<link name="a"/><xacro:include filename="$(find absent)/*.xacro"/>'
    assert serious(run(project.add("robot.xacro", text))) == ["xacro-package-missing"]


def test_an_argument_is_unused_only_if_nothing_could_read_it(project):
    text = """
        <xacro:arg name="declared" default=""/>
        <link name="${xacro.arg('by_function')}"/>
        <gazebo>$(eval by_eval)</gazebo>
        <xacro:if value="0"><gazebo>$(arg switched_off)</gazebo></xacro:if>"""
    given = dict.fromkeys(("declared", "by_function", "by_eval", "switched_off", "other"), "a")
    result = run(project.add("robot.xacro", text), args=given)
    assert [
        ("'other'" in f.message, f.severity) for f in found(result, "xacro-argument-unused")
    ] == [(True, "info")]


def test_odd_paths_and_letters_work_in_the_c_locale(project):
    project.add("mön robot/config/größe.yaml", "name: bäse")
    project.add("mön robot/package.xml", "<package><name>demo</name></package>")
    link = "<link name=\"${xacro.load_yaml('$(find demo)/config/größe.yaml').name}\"/>"
    path = project.add("mön robot/my arm.xacro", link)
    environment = {**os.environ, "LC_ALL": "C", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "urdf_tools", "tree", str(path)]
    done = subprocess.run(command, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "bäse".encode() in done.stdout


def test_a_module_in_the_working_directory_is_not_imported(project):
    project.add("json.py", "raise SystemExit('imported')")
    assert project.load('<link name="a"/>').robot.links


def test_a_number_in_xacro_attribute_goes_as_with_real_xacro(project):
    """xacro 2.1 fails on it, and 2.2 does not."""
    text = '<link> <!--@at-->\n<xacro:attribute name="name" value="${1}"/></link>'
    description = same_as_real_xacro(project.add("robot.xacro", text))
    places = project.names(problem.location for problem in description.problems)
    assert places == ([] if description.robot else ["at"])
