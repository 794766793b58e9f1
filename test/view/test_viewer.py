"""The viewer on a real viser server, without a browser."""

import os
import socket
import sys
import time

import pytest
from machines import cube, joint, link, mass, robot
from numpy.testing import assert_allclose
from support import run

from urdf_tools.rules import examples as ex
from urdf_tools.view.drawings import Layer
from urdf_tools.view.scene import HIGHLIGHT
from urdf_tools.view.server import serve
from urdf_tools.view.viewer import Viewer

SLIDE = {"kind": "prismatic", "axis": (1, 0, 0), "bounds": (-1, 1)}
GRIPPER = robot(
    *(link(name, ex.tag("visual", ex.BOX), cube(0.1), mass(1)) for name in ("palm", "a", "b")),
    joint("palm", "a", at=(0, 1, 0), effort=0, **SLIDE),
    joint("palm", "b", '<mimic joint="to_a" multiplier="-1"/>', at=(0, -1, 0), **SLIDE),
)


@pytest.fixture
def server():
    pytest.importorskip("viser")
    with serve(0) as running:
        yield running


@pytest.fixture
def view(server):
    return lambda path: Viewer(server, run(path), lambda: run(path))


def save(path, text):
    """A save that shows even where the file system's clock is coarse."""
    path.write_text(text)
    os.utime(path, ns=(time.time_ns(),) * 2)


def test_a_slider_moves_its_link_and_the_mimic_follower(view, write):
    viewer = view(write("r.urdf", GRIPPER))
    assert list(viewer.controls.sliders) == ["to_a"]
    viewer.controls.sliders["to_a"].value = 0.25
    assert_allclose(viewer.scene.frames["a"].position, [0.25, 1, 0])
    assert_allclose(viewer.scene.frames["b"].position, [-0.25, -1, 0])
    viewer.controls.reset()
    assert_allclose(viewer.scene.frames["b"].position, [0, -1, 0])


def test_each_layer_can_be_shown_and_hidden(view, write):
    viewer = view(write("r.urdf", GRIPPER))
    assert list(viewer.scene.meshes) == [Layer.VISUAL]
    for layer, box in viewer.controls.layers.items():
        for is_shown in (True, False):
            box.value = is_shown
            assert {mesh.visible for _, mesh in viewer.scene.meshes[layer]} == {is_shown}


def test_a_joints_finding_highlights_the_link_that_it_moves(view, write):
    viewer = view(write("r.urdf", GRIPPER))

    def lit():
        visuals = viewer.scene.meshes[Layer.VISUAL]
        return [drawing.link for drawing, mesh in visuals if tuple(mesh.color) == HIGHLIGHT]

    assert "a" in dict(viewer.findings.buttons) and lit() == []
    viewer.findings.toggle("a")
    assert lit() == ["a"]
    viewer.findings.toggle("a")
    assert lit() == []


def test_a_save_reloads_and_keeps_the_pose(view, write):
    viewer = view(path := write("r.urdf", GRIPPER))
    viewer.controls.sliders["to_a"].value = 0.25
    assert not viewer.refresh()
    save(path, GRIPPER.replace('xyz="0.0 1.0 0.0"', 'xyz="0 2 0"'))
    assert viewer.refresh()
    assert_allclose(viewer.scene.frames["a"].position, [0.25, 2, 0])


def test_a_broken_or_removed_file_leaves_the_last_robot(view, write):
    viewer = view(path := write("r.urdf", GRIPPER))
    scene = viewer.scene
    for damage in (lambda: save(path, "<html/>"), path.unlink):
        damage()
        assert viewer.refresh() and viewer.scene is scene
        assert viewer.state.startswith("does not load") and "r.urdf" in viewer.state
        assert "last robot that loaded" in viewer.findings.status.content
    save(path, GRIPPER)
    assert viewer.refresh() and viewer.scene is not scene
    assert "does not load" not in viewer.findings.status.content


def test_a_xacro_that_starts_broken_is_mended_in_its_include(view, write):
    opening = f'<robot name="r" {ex.XACRO_NAMESPACE}>'
    part = write("part.xacro", opening + '<link name="${oops}"/></robot>')
    viewer = view(write("r.xacro", opening + '<xacro:include filename="part.xacro"/></robot>'))
    assert viewer.scene is None and "oops" in viewer.state
    save(part, opening + '<link name="base"/></robot>')
    assert viewer.refresh() and list(viewer.scene.frames) == ["base"]


def test_what_has_a_pose_is_drawn_and_the_rest_named(view, write):
    joints = joint("a", "b", kind="floating"), joint("b", "c", axis=(0, 0, 0))
    viewer = view(write("r.urdf", robot(*map(link, "abc"), *joints)))
    assert list(viewer.scene.frames) == ["a", "b"] and len(viewer.controls.sliders) == 6
    assert "Not drawn" in viewer.findings.status.content


def test_listens_on_loopback_and_cannot_be_shared(server):
    assert server.get_host() == "127.0.0.1"
    assert server.request_share_url.__module__ == serve.__module__


def test_a_port_that_is_taken_is_an_error(cli, write):
    pytest.importorskip("viser")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = cli("view", write("r.urdf", GRIPPER), "--port", taken.getsockname()[1])
    assert status == 2 and "cannot listen on port" in err


def test_without_viser_or_a_file_it_says_so(cli, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "viser", None)
    status, _, err = cli("view", write("r.urdf", GRIPPER))
    assert status == 2 and "pip install viser" in err
    status, _, err = cli("view", "absent.urdf")
    assert status == 2 and "absent.urdf" in err
