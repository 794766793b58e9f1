"""Nothing of the user's is lost, and nothing is written outside the folder."""

from pathlib import Path

import pytest

from urdf_tools.rules.examples import TETRAHEDRON_OBJ, mesh

ROBOT = mesh("meshes/part.obj").document


def everything(folder="."):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


@pytest.fixture
def model(write):
    write("src/meshes/part.obj", TETRAHEDRON_OBJ)
    return write("src/robot.urdf", ROBOT)


def test_a_folder_with_files_needs_force(cli, model, write):
    write("out/.notes", "mine")
    before = everything()
    done = cli("export", model, "-o", "out")
    assert (done.status, everything()) == (2, before)
    assert "--force" in done.err


def test_force_replaces_only_what_is_written(cli, model, write):
    kept = write("out/meshes/mine.stl", "mine")
    entry = write("out/robot.urdf", "old")
    assert cli("export", model, "-o", "out", "--force").status == 0
    assert set(everything("out")) == {entry, kept, kept.parent, kept.with_name("part.obj")}
    assert kept.read_text() == "mine"
    assert "<robot" in entry.read_text()


@pytest.mark.parametrize("name", ["robot.urdf", "other.urdf"])
def test_force_never_replaces_the_models_own_files(cli, model, name):
    model = model.rename(model.with_name(name))
    before = everything()
    done = cli("export", model, "-o", "src", "--force")
    assert (done.status, everything()) == (2, before)
    assert "model's own files" in done.err


def test_a_symlinked_subfolder_is_not_followed(cli, model, write):
    write("precious/part.obj", "mine")
    Path("out").mkdir()
    Path("out/meshes").symlink_to("../precious")
    before = everything()
    done = cli("export", model, "-o", "out", "--force")
    assert (done.status, everything()) == (2, before)
    assert "symlink" in done.err


def test_a_symlinked_file_is_replaced_not_written_through(cli, model, write):
    precious = write("precious.txt", "mine")
    Path("out").mkdir()
    Path("out/robot.urdf").symlink_to("../precious.txt")
    assert cli("export", model, "-o", "out", "--force").status == 0
    assert precious.read_text() == "mine"
    assert not Path("out/robot.urdf").is_symlink()


@pytest.mark.parametrize("obstacle", ["out", "out/meshes", "out/robot.urdf/inside"])
def test_the_wrong_kind_of_thing_in_the_way(cli, model, write, obstacle):
    write(obstacle, "mine")
    before = everything()
    assert cli("export", model, "-o", "out", "--force").status == 2
    assert everything() == before


def test_a_refused_export_leaves_no_folder(cli, model):
    Path("src/meshes/part.obj").unlink()
    before = everything()
    done = cli("export", model, "-o", "deep/down/out")
    assert (done.status, everything()) == (1, before)
    assert "mesh-missing" in done.err


def test_a_move_that_fails_half_way_is_undone(cli, model, write, monkeypatch):
    write("out/meshes/part.obj", "old mesh")
    write("out/robot.urdf", "old robot")
    before, replace = everything(), Path.replace

    def fail_on_the_entry(source, target):
        if source.name == "robot.urdf" and source.parent.name == "new":
            raise OSError("the disk is full")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", fail_on_the_entry)
    assert cli("export", model, "-o", "out", "--force").status == 2
    assert everything() == before


def test_odd_names_stay_inside(cli, write):
    write("src/a b;x#.obj", "mtllib ../secret.txt\n" + TETRAHEDRON_OBJ)
    write("secret.txt", "mine")
    text = mesh("../src/a b;x#.obj").document.replace('"arm"', '"../../arm"')
    before = set(everything())
    assert cli("export", write("src/robot.urdf", text), "-o", "out").status == 0
    new = {path.as_posix() for path in set(everything()) - before}
    assert new == {"src/robot.urdf", "out", "out/robot.urdf", "out/meshes", "out/meshes/a_b_x.obj"}
