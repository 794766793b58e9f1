"""`diff --git`, on real repositories."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from urdf_tools.rules import examples as ex

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")

MODEL = "repo/robot/urdf/a.urdf.xacro"
# Large enough to be unpacked only on demand.
MESH = ex.TETRAHEDRON_OBJ + "# padding\n" * 20_000
LONGER_MESH = MESH.replace("v 0 0 0", "v -0.1 0 0")
PLAIN = "repo/a.urdf"


def git(*words, folder="repo"):
    identity = [
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    ]
    subprocess.run(["git", *identity, "-C", folder, *words], check=True, capture_output=True)


def commit(folder="repo"):
    git("init", folder=folder)
    git("add", ".", folder=folder)
    git("commit", "-m", "Change the robot", folder=folder)


def arm(radius):
    visual = ex.tag("visual", '<geometry><mesh filename="package://parts/part.obj"/></geometry>')
    collision = f'<collision><geometry><sphere radius="{radius}"/></geometry></collision>'
    inertial = ex.tag("inertial", "<mass value=\"${sizes['mass']}\"/>", ex.inertia())
    return ex.xacro(ex.tag('link name="arm"', inertial, visual, collision)).document


@pytest.fixture
def repository(write):
    for name in ("robot", "parts"):
        write(f"repo/{name}/package.xml", f"<package><name>{name}</name></package>")
    sizes = """<xacro:property name="sizes" value="${xacro.load_yaml('$(find robot)/a.yaml')}"/>"""
    write(MODEL, ex.xacro(sizes, '<xacro:include filename="$(find parts)/arm.xacro"/>').document)
    write("repo/robot/a.yaml", "mass: 2")
    write("repo/parts/arm.xacro", arm(0.1))
    write("repo/parts/part.obj", MESH)
    commit()


def change_everything(write):
    write("repo/robot/a.yaml", "mass: 3")
    write("repo/parts/arm.xacro", arm(0.2))
    write("repo/parts/part.obj", LONGER_MESH)


@pytest.fixture
def kinds(cli):
    def run(*words):
        done = cli("diff", "--format", "json", "--git", *words)
        assert done.status < 2, done.err
        assert "urdf-tools-" not in done.out
        return [change["kind"] for change in json.loads(done.out)["changes"]]

    return run


EVERYTHING = ["total-mass", "mass", "mesh", "shape"]


def test_includes_yaml_and_meshes_come_from_the_revision(repository, write, kinds):
    def state():
        return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in Path().rglob("*") if p.is_file()}

    assert kinds("HEAD", MODEL) == []
    change_everything(write)
    git("add", "robot")
    before = state()
    assert kinds("HEAD", MODEL) == EVERYTHING
    assert state() == before


def test_two_revisions(repository, write, kinds):
    change_everything(write)
    commit()
    shutil.rmtree("repo/robot")
    assert kinds("HEAD~..HEAD", MODEL) == EVERYTHING


def test_installed_copies_do_not_hide_a_change(repository, write, kinds, monkeypatch):
    shutil.copytree("repo/parts", "install/share/parts")
    write("install/share/ament_index/resource_index/packages/parts", "")
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(Path("install").resolve()))
    change_everything(write)
    assert kinds("HEAD", MODEL) == EVERYTHING


def test_absolute_paths_into_the_work_tree(write, kinds):
    mesh = write("repo/part.obj", MESH).resolve()
    part = write("repo/part.xacro", ex.xacro(ex.mesh(f"file://{mesh}").shown).document).resolve()
    write("repo/a.xacro", ex.xacro(f'<xacro:include filename="{part}"/>').document)
    commit()
    write(mesh, LONGER_MESH)
    write(part, part.read_text().replace('"arm"', '"boom"'))
    assert kinds("HEAD", "repo/a.xacro") == ["renamed", "mesh"]


def test_a_relative_path_out_of_the_repository(write, cli):
    write("other/part.obj", MESH)
    write(PLAIN, ex.mesh("../other/part.obj").document)
    commit()
    assert cli("diff", "--git", "HEAD", PLAIN).out.endswith("\n\nNo change\n")


def test_submodules_and_symlinks(write, kinds):
    write("repo/vendor/part.obj", MESH)
    commit("repo/vendor")
    Path("repo/meshes").symlink_to("vendor")
    write(PLAIN, ex.mesh("meshes/part.obj").document)
    commit()
    write("repo/vendor/part.obj", LONGER_MESH)
    assert kinds("HEAD", PLAIN) == ["mesh"]


def test_git_lfs(write, cli, kinds):
    oid = hashlib.sha256(MESH.encode()).hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {len(MESH)}\n"
    write("repo/part.obj", pointer)
    write(PLAIN, ex.mesh("part.obj").document)
    commit()
    write("repo/part.obj", LONGER_MESH)
    assert "git lfs fetch" in cli("diff", "--git", "HEAD", PLAIN).out
    write(f"repo/.git/lfs/objects/{oid[:2]}/{oid[2:4]}/{oid}", MESH)
    assert kinds("HEAD", PLAIN) == ["mesh"]


def test_what_was_lost_is_located_in_the_revision(write, cli):
    write(PLAIN, ex.limit('lower="-90" upper="90" effort="1" velocity="1"').document)
    commit()
    write(PLAIN, ex.joint(ex.AXIS, ex.LIMIT).document)
    assert " HEAD:a.urdf:" in cli("diff", "--git", "HEAD", PLAIN).out.partition("Findings lost")[2]


@pytest.mark.parametrize(
    ("flag", "model", "says"),
    [
        ("--git=nowhere", MODEL, "'nowhere' is not a revision"),
        ("--git=--all", MODEL, "is not a revision"),
        ("--git=HEAD", "repo/new.urdf", "there is no file HEAD:new.urdf"),
        ("--git=HEAD", "outside.urdf", "not in a Git repository"),
    ],
)
def test_trouble_exits_2(repository, cli, flag, model, says):
    done = cli("diff", flag, model)
    assert done.status == 2 and says in done.err
