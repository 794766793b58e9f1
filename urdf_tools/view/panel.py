"""The controls beside the scene: findings, joint sliders and layers."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from urdf_tools.analysis.kinematics import mechanism
from urdf_tools.analysis.subject import Subject
from urdf_tools.engine import Result
from urdf_tools.finding import SEVERITIES, Finding
from urdf_tools.reports import text
from urdf_tools.view import cards
from urdf_tools.view.drawings import Layer, extent
from urdf_tools.wording import clipped, count, printable

_MOST_FINDINGS = 100
_MOST_BUTTONS = 8
_MOST_SLIDERS = 300


class Panel:
    """Calls `on_move` when a slider moves, `on_show` when a layer or the highlight changes."""

    def __init__(self, gui: Any, on_move: Callable[[], None], on_show: Callable[[], None]) -> None:
        self._gui, self._on_move, self._on_show = gui, on_move, on_show
        self.status = gui.add_html("")
        self.highlighted: str | None = None
        self.sliders: dict[str, Any] = {}
        self.buttons: list[tuple[str, Any]] = []
        self._starts: dict[str, float] = {}
        self._findings: list[Any] = []
        self._joints: Any = None
        with gui.add_folder("Show", order=1002):
            self.layers = {
                layer: gui.add_checkbox(layer.value, layer is Layer.VISUAL) for layer in Layer
            }
        for box in self.layers.values():
            box.on_update(lambda _: on_show())

    @property
    def shown(self) -> list[Layer]:
        return [layer for layer, box in self.layers.items() if box.value]

    @property
    def positions(self) -> dict[str, float]:
        """Of the sliders that were moved. A number can be typed too, so it is checked."""
        values = {name: slider.value for name, slider in self.sliders.items()}
        return {n: v for n, v in values.items() if v != self._starts[n] and math.isfinite(v)}

    def list_findings(self, result: Result | None) -> None:
        for folder in self._findings:
            folder.remove()
        self._findings, self.buttons = [], []
        if result is not None:
            ranked = sorted(result.findings, key=lambda f: SEVERITIES.index(f.severity))
            serious = [finding for finding in ranked if finding.severity != "info"]
            notes = [cards.not_checked(entry) for entry in result.not_checked]
            self._add_findings("Findings", serious, notes, result, order=1000)
            self._add_findings("Advice", ranked[len(serious) :], [], result, order=1001)
        self._mark(self.highlighted if self.highlighted in dict(self.buttons) else None)

    def list_joints(self, subject: Subject) -> None:
        """Sliders that were moved keep their places."""
        kept, model = self.positions, mechanism(subject)
        if self._joints is not None:
            self._joints.remove()
        self._joints = self._gui.add_folder("Joints", order=1003, visible=bool(model.variables))
        self.sliders, self._starts = (
            {},
            dict(zip(model.variables, model.start.tolist(), strict=True)),
        )
        turns = dict(zip(model.columns.tolist()[::-1], model.turns[::-1], strict=True))
        with self._joints:
            for column, name in enumerate(model.variables[:_MOST_SLIDERS]):
                reach = math.pi if turns[column] else extent(subject).size
                lower, upper = float(model.lower[column]), float(model.upper[column])
                self._add_slider(
                    name, *((lower, upper) if lower > -math.inf else (-reach, reach)), kept
                )
            if hidden := len(model.variables[_MOST_SLIDERS:]):
                self._gui.add_html(cards.remark(f"{count(hidden, 'more joint')} have no slider."))
            self._gui.add_button("Reset the pose").on_click(lambda _: self._reset())

    def _add_slider(self, name: str, lower: float, upper: float, kept: Mapping[str, float]) -> None:
        step = 10.0 ** math.floor(math.log10(max(upper - lower, 1e-3) / 300))
        lower, upper, start = (round(value, 4) for value in (lower, upper, self._starts[name]))
        self._starts[name] = start
        value = min(max(kept.get(name, start), lower), upper)
        slider = self._gui.add_slider(
            printable(name), lower, upper, step, value, marks=(), disabled=lower == upper
        )
        slider.on_update(lambda _: self._on_move())
        self.sliders[name] = slider

    def _reset(self) -> None:
        for name in self.positions:
            self.sliders[name].value = self._starts[name]

    def _add_findings(
        self, title: str, findings: list[Finding], notes: list[str], result: Result, order: int
    ) -> None:
        if not findings and not notes:
            return
        folder = self._gui.add_folder(title, order=order, expand_by_default=title == "Findings")
        self._findings.append(folder)
        groups = text.grouped(findings)
        with folder:
            for group in groups[:_MOST_FINDINGS]:
                self._gui.add_html(cards.finding(group))
                links = dict.fromkeys(filter(None, (_link_of(f, result) for f in group)))
                for link in list(links)[:_MOST_BUTTONS]:
                    button = self._gui.add_button(f"Highlight {clipped(printable(link), 40)}")
                    button.on_click(partial(self._toggle, link))
                    self.buttons.append((link, button))
            if hidden := len(groups[_MOST_FINDINGS:]):
                self._gui.add_html(cards.remark(f"`urdf-tools check` lists {hidden} more."))
            for note in notes:
                self._gui.add_html(note)

    def _toggle(self, link: str, _event: object) -> None:
        self._mark(None if link == self.highlighted else link)
        self._on_show()

    def _mark(self, link: str | None) -> None:
        self.highlighted = link
        for own, button in self.buttons:
            button.color = "pink" if own == link else "gray"


def _link_of(finding: Finding, result: Result) -> str | None:
    """A finding on a joint is shown on the link that the joint moves."""
    robot = result.subject.description.robot if result.subject else None
    if robot is None:
        return None
    joint = robot.joint_named.get(finding.joint or "")
    link = finding.link or (joint.child if joint else None)
    return link if link in robot.link_named else None
