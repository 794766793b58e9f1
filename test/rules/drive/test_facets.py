"""Wheels that collide as meshes."""

import math

from support import only, run

from urdf_tools.rules.drive import _examples as demo


def faceted(rings, sides):
    """Each ring is a radius and a height."""
    turns = [i * math.tau / sides for i in range(sides)]
    lines = [f"v {r * math.cos(a)} {r * math.sin(a)} {z}" for r, z in rings for a in turns]
    for start in range(1, sides * (len(rings) - 1), sides):
        for i in range(sides):
            a, b = start + i, start + (i + 1) % sides
            lines.append(f"f {a} {b} {b + sides} {a + sides}")
    wheels = "\n".join(demo.wheel(side, '<mesh filename="w.obj"/>') for side in ("left", "right"))
    return only(run(demo.cart({"w.obj": "\n".join(lines)}, wheels=wheels)), "drive-wheel-faceted")


def test_a_ball_is_offered_a_sphere():
    rings = [(0.05 * math.cos(a), 0.05 * math.sin(a)) for a in (-1.4, -0.7, 0, 0.7, 1.4)]
    assert "<sphere" in faceted(rings, 8).help
    assert "<cylinder" in faceted([(0.05, -0.05), (0.05, 0.05)], 8).help


def test_a_tread_is_judged_by_the_size_of_its_wheel():
    assert faceted([(0.15, z / 1000) for z in range(-15, 15)], 24).severity == "info"
