"""Shapes whose size is in the wrong unit, judged against every other length around them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from urdf_tools.analysis.lengths import (
    UNITS,
    giant_length,
    is_scenery,
    length_by_inertia,
    offset_of,
)
from urdf_tools.analysis.solids import Solid, solids
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.tree import tree
from urdf_tools.model.robot import Link

# Metres. Between the first two, a shape is never doubted.
_SMALL, _LARGE, _HUGE, _ABSURD = 0.03, 1.0, 3.0, 30.0
_SPECK = 0.002
_TIMES_OWN, _TIMES_NEARBY, _TIMES_ROBOT = 6, 2, 12


class Witness(NamedTuple):
    """`says` completes "but ...": "its inertia suggests 0.3 m"."""

    length: float
    says: str
    is_own: bool = False  # it measures this very link


class WrongSize(NamedTuple):
    solid: Solid
    witness: Witness | None
    size: tuple[float, ...]  # what to write: a mesh's scale, or a primitive's lengths
    length: float  # the shape's, once that is written


@computed
def wrong_sizes(subject: Subject) -> dict[str, list[WrongSize]]:
    """By link. Empty when the whole robot is in another unit."""
    known, found = solids(subject), dict[str, list[WrongSize]]()
    doubted = {s.shape.element.parent for s in known.values() if _is_doubted(s)}
    if not doubted or giant_length(subject):
        return found
    for name in tree(subject).order:
        link = subject.robot.link_named[name]
        if link.element in doubted and not is_scenery(link):
            parts = [known[shape.element] for shape in link.shapes if shape.element in known]
            if wrong := list(_judge(link, parts, _nearby(link, found, subject), subject)):
                found[name] = wrong
    return found


def _is_doubted(solid: Solid) -> bool:
    length = solid.length
    return length >= _LARGE or (length < _SMALL and solid.mesh is not None)


def _judge(
    link: Link, parts: list[Solid], nearby: list[Witness], subject: Subject
) -> Iterator[WrongSize]:
    by_inertia = Witness(length_by_inertia(link), "its inertia suggests {} m", is_own=True)
    spacing = max(map(offset_of, tree(subject).child_joints[link.name]), default=0.0)
    common = [by_inertia, Witness(spacing, "its joints are {} m apart")]
    lengths = {tag: [0.0] for tag in ("visual", "collision")}
    for part in parts:
        # Two meshes that are both far too large do not vouch for each other.
        if part.mesh is None or part.length < _LARGE or not _is_too_large(part, common, nearby):
            lengths[part.shape.element.tag].append(part.length)
    longest = {tag: max(values) for tag, values in lengths.items()}
    for part in filter(_is_doubted, parts):
        tag = part.shape.element.tag
        other = "visual" if tag == "collision" else "collision"
        length = longest[other]
        if part.mesh is None and length >= _LARGE and _is_too_large(part, common, nearby):
            length = 0.0
        own = [Witness(length, f"its {other} is {{}} m long", is_own=True), *common]
        own = [witness for witness in own if witness.length > _SPECK]
        if part.length >= _LARGE and _is_too_large(part, own, nearby):
            yield _mended(part, next(iter(own + nearby), None))
        elif part.length < _SMALL and (wrong := _too_small(part, longest[tag], own + nearby)):
            yield wrong


def _nearby(link: Link, wrong: dict[str, list[WrongSize]], subject: Subject) -> list[Witness]:
    """Lengths on the nearest links above it that state any, longest first."""
    shape, known = tree(subject), solids(subject)
    found: list[Witness] = []
    name = link.name
    for _ in range(4):
        if found or (joint := shape.parent_joint.get(name)) is None:
            break
        name = str(joint.parent)
        lengths = {w.solid.shape.element: w.length for w in wrong.get(name, ())}
        for part in subject.robot.link_named[name].shapes:
            if part.element in known:
                length = lengths.get(part.element) or known[part.element].length
                found.append(Witness(length, "the link that carries it is {} m long"))
        found.append(Witness(offset_of(joint), "it is {} m from the joint before it"))
        found = [witness for witness in found if witness.length > _SPECK]
    return sorted(found, reverse=True)


def _is_too_large(solid: Solid, own: list[Witness], nearby: list[Witness]) -> bool:
    length = solid.length
    local, around = (max((w.length for w in group), default=0.0) for group in (own, nearby))
    if any(witness.is_own and witness.length > _SPECK for witness in own):
        return length > _TIMES_OWN * local and length > _TIMES_NEARBY * around
    if max(local, around) <= _SPECK:
        return length > _ABSURD
    return length > _HUGE and length > _TIMES_ROBOT * max(local, around)


def _too_small(solid: Solid, longest_beside: float, witnesses: list[Witness]) -> WrongSize | None:
    """A screw among larger visuals is fine, and so is a stand-in that nobody scaled."""
    if not witnesses or witnesses[0].length < 2 * _TIMES_OWN * solid.length:
        return None
    wrong, is_scaled = _mended(solid, witnesses[0]), min(map(abs, solid.size)) < 1
    if is_scaled and solid.length < _SPECK / 2:
        return wrong
    fits = 0.5 < wrong.length / witnesses[0].length < 2
    is_alone = longest_beside <= solid.length
    is_backed = witnesses[0].is_own or solid.length < _SPECK
    return (
        wrong if fits and is_alone and is_backed and (is_scaled or solid.length < _SPECK) else None
    )


def _mended(solid: Solid, witness: Witness | None) -> WrongSize:
    def misfit(option: WrongSize) -> float:
        return abs(math.log(option.length / witness.length)) if witness else 0.0

    usual, *others = (WrongSize(solid, witness, *option) for option in _options(solid, witness))
    # A neighbour's length is too rough to outweigh the commonest mistake by a little.
    benefit = 0.2 if witness and witness.is_own else 1.0
    best = min(others, key=misfit)
    return best if misfit(best) + benefit < misfit(usual) else usual


def _options(solid: Solid, witness: Witness | None) -> Iterator[tuple[tuple[float, ...], float]]:
    """Each size that may have been meant, with the shape's length then. The commonest is first."""
    is_small = solid.length < _SMALL
    factors = [1 / factor if is_small else factor for factor in UNITS.values()]
    if solid.mesh is None:
        fine = min(_LARGE, 2 * witness.length) if witness else 0.0  # `radius="25" length="0.3"`
        for factor in factors:
            size = tuple(v * factor if v >= fine else v for v in solid.size)
            yield (
                size,
                Solid(solid.shape, solid.geometry, size, None, solid.axes, solid.offset).length,
            )
    elif all(abs(v) == UNITS["inches"] or math.log10(abs(v)).is_integer() for v in solid.size):
        raw = max(solid.mesh.extents)
        for scale in (1.0, *UNITS.values(), 1000.0) if is_small else (*UNITS.values(), 1.0):
            yield tuple(math.copysign(scale, v) for v in solid.size), raw * scale
    else:
        for factor in factors:
            yield tuple(v * factor for v in solid.size), solid.length * factor
