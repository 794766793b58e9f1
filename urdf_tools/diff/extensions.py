"""What changed in the XML that URDF itself does not define: <gazebo>, <ros2_control> and others."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from urdf_tools.model.element import Element
from urdf_tools.wording import clipped, series

_Path = tuple[str, ...]
_Value = tuple[float | str, ...]
_KEYS = ("name", "reference")


class _Outline:
    """Elements by their path of tags and names. Those of one path are pooled, so that neither
    order nor the splitting of a block counts."""

    def __init__(self, elements: Iterable[Element], rename: Callable[[str], str]) -> None:
        self.elements: dict[_Path, Element] = {}
        self.values: dict[_Path, dict[str, dict[_Value, str]]] = {}
        self._rename = rename
        pending: list[tuple[_Path, Element]] = [((), element) for element in elements]
        for above, element in pending:
            path = (*above, self._step(element))
            self.elements.setdefault(path, element)
            self._record(path, element)
            pending += [(path, child) for child in element.children]

    def _step(self, element: Element) -> str:
        name = next(filter(None, map(element.get, _KEYS)), None)
        return f"{element.tag} '{self._rename(name)}'" if name else element.tag

    def _record(self, path: _Path, element: Element) -> None:
        values = self.values.setdefault(path, {})
        for name, text in {**element.attrib, "": element.text}.items():
            if name not in _KEYS and not name.startswith("xmlns") and (words := text.split()):
                value = tuple(_canonical(self._rename(word)) for word in words)
                values.setdefault(name, {})[value] = " ".join(words)


def extension_changes(
    old: Iterable[Element], new: Iterable[Element], renames: Sequence[Callable[[str], str]]
) -> Iterator[tuple[_Path, str, Element]]:
    """The path, what happened there, and the element."""
    before, after = _Outline(old, renames[0]), _Outline(new, renames[1])
    for path, element in after.elements.items():
        if path in before.elements:
            for words in _value_changes(before.values[path], after.values[path]):
                yield path, words, element
        elif len(path) == 1 or path[:-1] in before.elements:
            yield path, "added", element
    for path, element in before.elements.items():
        if path not in after.elements and (len(path) == 1 or path[:-1] in after.elements):
            yield path, "removed", element


def _value_changes(
    old: Mapping[str, Mapping[_Value, str]], new: Mapping[str, Mapping[_Value, str]]
) -> Iterator[str]:
    for name in {**old, **new}:
        before, after = old.get(name, {}), new.get(name, {})
        if before.keys() != after.keys():
            sides = ((before, after), (after, before))
            texts = (
                series([clipped(t) for v, t in own.items() if v not in other]) or "none"
                for own, other in sides
            )
            yield f"{name} {' -> '.join(texts)}".lstrip()


def _canonical(word: str) -> float | str:
    try:
        value = float(word)
    except ValueError:
        return word.lower() if word.lower() in ("true", "false") else word
    return float(f"{value:.9g}") if math.isfinite(value) else word
