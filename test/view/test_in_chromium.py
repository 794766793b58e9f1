"""The command, as a user meets it."""

import io
import os
import re
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from browser import open_tab
from machines import joint, link, robot
from support import ROOT

from urdf_tools.rules import examples as ex

NAME = "<img src=x onerror=window.ran=1>"
ESCAPED = NAME.replace("<", "&lt;")
YELLOW = '<material name="yellow"><color rgba="1 1 0 1"/></material>'
MODEL = robot(
    link("base"),
    link("boom", ex.tag("visual", ex.BOX, YELLOW)),
    joint("base", "boom", kind="prismatic", axis=(0, 0, 1), effort=0).replace("to_boom", ESCAPED),
)


@pytest.fixture
def served(write):
    pytest.importorskip("viser")
    path = write("r.urdf", MODEL)
    command = [sys.executable, "-m", "urdf_tools", "view", str(path), "--port", "0"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            url = next(
                match[0] for line in process.stdout if (match := re.search(r"http\S+", line))
            )
            yield path, url, process
        finally:
            process.kill()


def sightings(page, channels):
    """Again and again, the middle row of what is bright in these colour channels alone."""
    image = pytest.importorskip("PIL.Image")
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline:
        shot = page.screenshot(clip={"x": 330, "y": 0, "width": 240, "height": 500})
        pixels = np.asarray(image.open(io.BytesIO(shot)).convert("RGB"), dtype=int)
        dark = np.delete(pixels, channels, axis=2).max(axis=2)
        rows = np.nonzero(pixels[..., channels].min(axis=2) - dark > 70)[0]
        if len(rows) > 2000:
            yield rows.mean()
        page.wait_for_timeout(300)
    pytest.fail("the scene did not show what was expected")


def test_the_page_shows_moves_highlights_and_reloads(served):
    path, url, process = served
    yellow, magenta = [0, 1], [0, 2]
    with open_tab(url, 900, 500) as (page, errors, outside):
        page.get_by_text(f"joint '{NAME}': its effort limit is 0").wait_for()
        at_rest = next(sightings(page, yellow))

        slider = page.get_by_text(NAME, exact=True)
        number = slider.locator('xpath=following::input[@type="text"][1]')
        number.fill("0.15")
        number.blur()
        assert any(row < at_rest - 50 for row in sightings(page, yellow))

        page.get_by_text("Highlight boom").click()
        next(sightings(page, magenta))

        path.write_text("<html/>")
        page.get_by_text("The description does not load").wait_for()
        path.write_text(MODEL.replace('effort="0"', 'effort="5"'))
        page.get_by_text("0 errors, 0 warnings").wait_for()
        assert next(sightings(page, yellow)) < at_rest - 50

        assert page.locator(".tabler-icon-share").count() == 0
        assert (page.evaluate("window.ran"), errors, outside) == (None, [], [])
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 0
