import subprocess
import sys

import pytest
from support import ARM, ROOT
from urdf_parser_py.urdf import URDF

import urdf_tools
from urdf_tools.rules import examples as ex

REVERSED = ex.limit('lower="1" upper="-1" effort="1" velocity="1"').document


def test_what_is_promised():
    assert urdf_tools.__all__ == ["Finding", "Kinematics", "Report", "UsageError", "check"]
    assert all(getattr(urdf_tools, name) for name in urdf_tools.__all__)


def test_the_version_is_the_manifest_s():
    assert f"<version>{urdf_tools.__version__}</version>" in (ROOT / "package.xml").read_text()


@pytest.mark.parametrize("form", ["path", "str path", "text", "bytes", "object"])
def test_every_form_of_model(write, form):
    path = write("arm.urdf", REVERSED)
    forms = {
        "path": path,
        "str path": str(path),
        "text": REVERSED,
        "bytes": REVERSED.encode("utf-8-sig"),
        "object": URDF.from_xml_string(REVERSED),
    }
    report = urdf_tools.check(forms[form])
    assert (report.robot, report.links, report.joints, report.ok) == ("demo", 2, 1, False)
    assert [(f.rule, f.joint) for f in report.errors] == [("limit-reversed", "shoulder")]
    assert "error[limit-reversed]" in str(report)
    assert report.to_dict()["targets"]["urdfdom"]["outcome"] == "loads"


@pytest.mark.parametrize("model", [ARM, "package://urdf_tools/urdf/six_axis_arm.urdf.xacro"])
def test_the_bundled_arm(model):
    report = urdf_tools.check(model, args={"prefix": "left_"}, strict=True)
    assert report.ok, str(report)


def test_keywords_take_a_string_or_a_list():
    assert urdf_tools.check(REVERSED, ignore="limit-reversed,mass").ok
    assert urdf_tools.check(REVERSED, select=["tree"]).ok


@pytest.mark.parametrize(
    ("model", "options", "cause"),
    [
        ("gone.urdf", {}, "No such file"),
        ("package://nowhere/a.urdf", {}, "package 'nowhere' was not found"),
        (42, {}, "cannot check this int"),
        (REVERSED, {"targets": "webots"}, "unknown target"),
        (REVERSED, {"distro": "noetic"}, "unknown distro"),
    ],
)
def test_a_check_that_cannot_run_raises(model, options, cause):
    with pytest.raises(urdf_tools.UsageError, match=cause):
        urdf_tools.check(model, **options)


def test_a_plain_check_imports_nothing_heavy():
    heavy = {"rclpy", "scipy", "rich", "yaml", "jinja2", "coal", "collada", "trimesh", "xacro"}
    heavy |= {"numpy", "statistics", "subprocess"}
    heavy |= {"urdf_tools.rules.moveit._examples", "urdf_tools.rules.trial._examples"}
    code = (
        "import sys; from urdf_tools.cli.main import main; main(['check', '-', '--no-config']);"
        f" sys.exit(' '.join({heavy} & set(sys.modules)) or 0)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=REVERSED, cwd=ROOT, capture_output=True, text=True
    )
    assert "limit-reversed" in done.stdout
    assert (done.returncode, done.stderr) == (0, "")
