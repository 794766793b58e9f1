"""No number, however wild, crashes a rule that holds a link against its shape."""

import random
import re
from dataclasses import replace

import pytest
from rig import ALONG_X, BOX, ROD, inertial, mesh, rig, shape
from support import run

from urdf_tools.rules import examples as ex

WILD = "0", "-1", "1e-320", "1e-29", "1e-8", "0.001", "2", "1000", "1e29", "1e308", "-1e308", "x"
NUMBER = re.compile(r'(?<=[" ])-?\d[\d.e-]*(?=[" ])')


def side(name, y, kind):
    link = ex.tag(
        f'link name="{name}"',
        inertial(),
        shape("visual", ROD, ALONG_X),
        shape("collision", mesh("m", 1)),
    )
    parts = f'<origin xyz="0.3 {y} 0" rpy="0 0 0"/>', ex.AXIS, ex.LIMIT.replace("-1.5", "-1")
    return link + ex.joint_xml(f"{name}_joint", "boom", name, *parts, kind=kind)


@pytest.mark.filterwarnings("error::RuntimeWarning:urdf_tools.analysis")
@pytest.mark.parametrize("kind", ["revolute", "prismatic", "fixed"])
def test_wild_numbers(kind):
    shapes = shape("visual", mesh("mm", 0.001)) + shape("collision", BOX)
    sound, rng = (
        rig(shapes, more=side("left", 0.1, kind) + side("right", -0.1, kind)),
        random.Random(kind),
    )
    rules = set()
    for _ in range(60):
        share, values = rng.choice((0.02, 0.1, 0.5)), rng.sample(WILD, rng.randint(1, 3))
        text = NUMBER.sub(
            lambda m, s=share, v=values: rng.choice(v) if rng.random() < s else m[0], sound.document
        )
        result = run(
            replace(sound, document=text),
            select=(
                "mesh",
                "mass",
                "inertia",
                "geometry",
                "frame",
                "limit-twins",
                "collision-mismatch",
                "robot",
            ),
        )
        assert result.crashes == ()
        rules |= {finding.rule for finding in result.findings}
    assert {"mass-centre-outside", "collision-mismatch"} <= rules
