"""Whether the expressions in an `<inertia>` are a textbook formula, whatever they are given."""

from __future__ import annotations

import ast
import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations

from urdf_tools.geometry.tensors import box_moments
from urdf_tools.model.element import Element

MOMENTS = ("ixx", "iyy", "izz")
_MASS, _SIZES = 11.0, (3.0, 5.0, 7.0)
_OPERATORS: Mapping[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}


def is_textbook(inertia: Element, parameters: Sequence[str]) -> bool:
    """For a solid box, cylinder or sphere, with the parameters as its mass and sizes."""
    texts = [(inertia.written(name) or "").strip() for name in MOMENTS]
    if not 2 <= len(parameters) <= 4 or not all(text.startswith("${") for text in texts):
        return False
    try:
        trees = [ast.parse(text[2:-1].strip(), mode="eval").body for text in texts]
        for mass, *sizes in permutations(parameters):
            values = {mass: _MASS, **dict(zip(sizes, _SIZES, strict=False))}
            moments = [_value(tree, values) / _MASS for tree in trees]
            for solid in _solids(sizes):
                if all(abs(a / b - 1) < 0.01 for a, b in zip(moments, solid, strict=True)):
                    return True
    except (SyntaxError, ValueError, LookupError, ArithmeticError, RecursionError):
        pass
    return False


def _solids(sizes: Sequence[str]) -> Iterator[Sequence[float]]:
    radius, length, _ = _SIZES
    initials = "".join(name[0] for name in sizes).lower()
    if len(sizes) < 3 and initials[0] != "r":
        return
    if len(sizes) == 1:
        yield [0.4 * radius**2] * 3
    elif len(sizes) == 2:
        across = radius**2 / 4 + length**2 / 12
        yield across, across, radius**2 / 2
    else:
        # Sizes that are named for the axes must lie along them.
        both = initials, "".join(name[-1] for name in sizes)
        is_mixed = any(set(axes) == set("xyz") and axes != "xyz" for axes in both)
        if not is_mixed and not (set(initials) == set("lwh") and initials[2] != "h"):
            yield box_moments(_SIZES)


def _value(node: ast.expr, values: Mapping[str, float]) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.Name(id=name):
            return values[name]
        case ast.BinOp(left=left, op=op, right=right):
            return _OPERATORS[type(op)](_value(left, values), _value(right, values))
        case ast.Call(func=ast.Name(id="pow"), args=[base, power]):
            return math.pow(_value(base, values), _value(power, values))
    raise ValueError("not plain arithmetic")
