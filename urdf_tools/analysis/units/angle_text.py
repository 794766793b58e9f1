"""Angles as a fix writes them: `${pi/2}` in xacro, digits in URDF."""

from __future__ import annotations

import math
import re

from urdf_tools.analysis.subject import Subject
from urdf_tools.model.element import Element
from urdf_tools.wording import number

_SHARES_OF_PI = (1, 2, 3, 4, 6)
_OWN_PI = re.compile(rb"""<xacro:property\s[^<>]*\bname\s*=\s*["']pi["']""")


def angle_text(degrees: float, element: Element, subject: Subject) -> str:
    """In radians, for an attribute of `element`."""
    expansion, source = subject.description.expansion, element.source
    # An included .urdf may also be read on its own, without xacro.
    is_xacro = source.name.endswith(".xacro") or b"<xacro:" in source.data
    if not (expansion and is_xacro and degrees):
        return number(math.radians(degrees), 11)
    from fractions import Fraction

    share, sign = Fraction(abs(degrees)) / 180, "-" if degrees < 0 else ""
    # Many files define a `pi` of their own, with a few digits.
    pi = "math.pi" if any(_OWN_PI.search(each.data) for each in expansion.sources) else "pi"
    if share.denominator not in _SHARES_OF_PI:
        return f"${{radians({number(degrees, 11)})}}"
    times = f"{share.numerator}*" if share.numerator > 1 else ""
    over = f"/{share.denominator}" if share.denominator > 1 else ""
    return f"${{{sign}{times}{pi}{over}}}"
