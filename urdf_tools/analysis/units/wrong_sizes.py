"""Shapes whose size is in the wrong unit, judged against every other length around them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from urdf_tools.analysis.mechanics.tree import tree
from urdf_tools.analysis.shapes.solids import Solid, solids
from urdf_tools.analysis.shapes.specks import without_specks
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.analysis.units.lengths import (
    ABSURD,
    UNITS,
    giant_length,
    is_scenery,
    length_by_inertia,
    offset_of,
)
from urdf_tools.model.robot import Link

# Metres. Between the first two, a shape is never doubted.
_SMALL, _LARGE, _HUGE = 0.06, 1.0, 3.0
_SPECK, _LEAST_PART = 0.002, 0.015
_SEVERAL = 3
_TIMES_OWN, _TIMES_NEARBY, _TIMES_ROBOT = 6, 2, 12
_DENSITIES = 15.0, 20_000.0  # kg per cubic metre of bounding box
_OTHER = {"visual": "collision", "collision": "visual"}
_DWARFED = 5  # beside a shape so many times longer, a part is a detail of its link


class SizeEvidence(NamedTuple):
    """`says` completes "but ...": "its inertia suggests 0.3 m"."""

    length: float
    says: str
    is_own: bool = False  # it measures this very link


class WrongSize(NamedTuple):
    solid: Solid
    evidence: SizeEvidence | None
    size: tuple[float, ...]  # what to write: a mesh's scale, or a primitive's lengths
    length: float  # the shape's, once that is written

    @property
    def is_likely(self) -> bool:
        """Whether to write it. With nothing to compare it with, it may be a building."""
        if self.evidence is None:
            return False
        is_impossible = not _SPECK <= self.solid.length < ABSURD
        fits = self.evidence.is_own and 0.5 < self.length / self.evidence.length < 2
        return is_impossible or fits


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
            nearby = _nearby(link, found, subject)
            if any(_judge(link, parts, nearby, subject)):
                parts = [without_specks(part) if part.length >= _LARGE else part for part in parts]
            judged = _judge(link, parts, nearby, subject)
            if wrong := [w for w in judged if not is_scaled_as_usual(w.solid, subject)]:
                found[name] = wrong
    return found


def is_scaled_as_usual(solid: Solid, subject: Subject) -> bool:
    """A mesh of a believable size, with the scale that gives several other files theirs."""
    if solid.mesh is None or not _LEAST_PART <= solid.length < _LARGE:
        return False
    alike = (s for s in solids(subject).values() if s.mesh and s.size == solid.size)
    files = {s.geometry.filename for s in alike if _SMALL <= s.length < _HUGE}
    return len(files - {solid.geometry.filename}) >= _SEVERAL


def unjudged_scenery(subject: Subject) -> list[str]:
    """The links that are very large, and pass only because of their names."""
    large = {s.shape.element.parent for s in solids(subject).values() if s.length >= ABSURD}
    return [link.name for link in subject.robot.links if link.element in large and is_scenery(link)]


def _is_doubted(solid: Solid) -> bool:
    length = solid.length
    return length >= _LARGE or (length < _SMALL and solid.mesh is not None)


def _fits_mass(solid: Solid, link: Link) -> bool:
    """Whether the link's mass gives it an ordinary density: then a wrong inertia is no evidence."""
    volume = math.prod(max(side, solid.length / 100) for side in solid.sides)
    return _DENSITIES[0] * volume < (link.mass or 0) < _DENSITIES[1] * volume


def _judge(
    link: Link, parts: list[Solid], nearby: list[SizeEvidence], subject: Subject
) -> Iterator[WrongSize]:
    spacing = max(map(offset_of, tree(subject).child_joints[link.name]), default=0.0)
    common = [
        SizeEvidence(length_by_inertia(link), "its inertia suggests {} m", is_own=True),
        SizeEvidence(spacing, "its joints are {} m apart"),
    ]
    doubted = [part for part in parts if _is_doubted(part) and not _fits_mass(part, link)]
    # Two shapes that are wrong alike do not confirm each other.
    odd = {part for part in doubted if _verdict(part, common, nearby, is_alone=True)}
    longest = {tag: _longest(parts, tag) for tag in _OTHER}
    trusted = {tag: _longest([part for part in parts if part not in odd], tag) for tag in _OTHER}
    for part in doubted:
        tag = part.shape.role
        twin = SizeEvidence(trusted[_OTHER[tag]], f"its {_OTHER[tag]} is {{}} m long", is_own=True)
        if wrong := _verdict(part, [twin, *common], nearby, longest[tag] < _DWARFED * part.length):
            yield wrong


def _longest(parts: list[Solid], tag: str) -> float:
    return max((part.length for part in parts if part.shape.role == tag), default=0.0)


def _verdict(
    solid: Solid, own: list[SizeEvidence], nearby: list[SizeEvidence], is_alone: bool
) -> WrongSize | None:
    own = [each for each in own if each.length > _SPECK]
    first = next(iter(own + nearby), None)
    if solid.length < _SMALL:
        return _too_small(solid, first, is_alone) if first else None
    return _corrected(solid, first) if _is_too_large(solid, own, nearby) else None


def _nearby(link: Link, wrong: dict[str, list[WrongSize]], subject: Subject) -> list[SizeEvidence]:
    """Lengths on the nearest links above it that state any, longest first."""
    shape, known = tree(subject), solids(subject)
    found: list[SizeEvidence] = []
    name = link.name
    for _ in range(4):
        if found or (joint := shape.parent_joint.get(name)) is None:
            break
        name = str(joint.parent)
        lengths = {w.solid.shape.element: w.length for w in wrong.get(name, ())}
        for part in subject.robot.link_named[name].shapes:
            if part.element in known:
                length = lengths.get(part.element) or known[part.element].length
                found.append(SizeEvidence(length, "the link that carries it is {} m long"))
        found.append(SizeEvidence(offset_of(joint), "it is {} m from the joint before it"))
        found = [each for each in found if each.length > _SPECK]
    return sorted(found, reverse=True)


def _is_too_large(solid: Solid, own: list[SizeEvidence], nearby: list[SizeEvidence]) -> bool:
    length = solid.length
    local, around = (max((w.length for w in group), default=0.0) for group in (own, nearby))
    if any(each.is_own for each in own):
        return length > _TIMES_OWN * local and length > _TIMES_NEARBY * around
    if max(local, around) <= _SPECK:
        return length > ABSURD
    return length > _HUGE and length > _TIMES_ROBOT * max(local, around)


def _too_small(solid: Solid, evidence: SizeEvidence, is_alone: bool) -> WrongSize | None:
    """A screw among larger shapes is fine, and so is a placeholder that nobody scaled."""
    if evidence.length < _TIMES_OWN * solid.length:
        return None
    wrong, is_scaled = _corrected(solid, evidence), min(map(abs, solid.size)) < 1
    if is_scaled and solid.length < _SPECK / 2:
        return wrong
    fits = is_alone and 0.5 < wrong.length / evidence.length < 2 and wrong.length < _HUGE
    return wrong if fits and (solid.length < _SPECK or (is_scaled and evidence.is_own)) else None


def _corrected(solid: Solid, evidence: SizeEvidence | None) -> WrongSize:
    def misfit(option: WrongSize) -> float:
        return abs(math.log(option.length / evidence.length)) if evidence else 0.0

    usual, *others = (WrongSize(solid, evidence, *option) for option in _options(solid, evidence))
    # A neighbour's length is too rough to outweigh the commonest mistake by a little.
    benefit = 0.2 if evidence and evidence.is_own else 1.0
    best = min(others, key=misfit)
    return best if misfit(best) + benefit < misfit(usual) else usual


def _options(
    solid: Solid, evidence: SizeEvidence | None
) -> Iterator[tuple[tuple[float, ...], float]]:
    """Each size that may have been meant, with the shape's length then. The commonest is first."""
    is_small = solid.length < _SMALL
    factors = [1 / factor if is_small else factor for factor in UNITS.values()]
    if solid.mesh is None:
        fine = min(_LARGE, 2 * evidence.length) if evidence else 0.0  # `radius="25" length="0.3"`
        for factor in factors:
            size = tuple(v * factor if v >= fine else v for v in solid.size)
            yield size, replace(solid, size=size).length
    elif all(abs(v) == UNITS["inches"] or math.log10(abs(v)).is_integer() for v in solid.size):
        raw = max(solid.mesh.extents)
        for scale in (1.0, *UNITS.values(), 1000.0) if is_small else (*UNITS.values(), 1.0):
            yield tuple(math.copysign(scale, v) for v in solid.size), raw * scale
    else:
        for factor in (*factors, 10 if is_small else 0.1):  # millimetres read as centimetres
            yield tuple(v * factor for v in solid.size), solid.length * factor
