"""What each target does with a robot, and what the real consumers did."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from urdf_tools.engine.run import Result
from urdf_tools.reports.styled import GUTTER, STYLES, Line
from urdf_tools.wording import series

if TYPE_CHECKING:
    from urdf_tools.targets.confirmation import Confirmation

_MOST_DETAILS = 3
_MOST_REASONS = 3


def in_a_phrase(result: Result) -> str:
    """For a robot that every selected target loads."""
    selected = [name for name, target in result.targets.items() if target.selected or target.used]
    others = _others_that_reject(result)
    return f"loads in {series(selected, most=len(selected))}" + (
        f", not in {series(others, most=len(others), last='or')}" if others else ""
    )


def selected_rows(result: Result) -> Iterator[Line]:
    said = {
        rule for target in result.targets.values() if target.selected for rule in target.because
    }
    selected = [
        name
        for name, target in result.targets.items()
        if target.selected
        or (target.used and (target.outcome == "rejects" or not said.issuperset(target.because)))
    ]
    width = max(map(len, selected), default=0)
    for name in selected:
        target = result.targets[name]
        outcome = f"{target.outcome:9}", STYLES[target.outcome]
        row: Line = [(f"  {name:{width}}  ", "bold"), outcome]
        why = f" (counted because {target.used})" if target.used else ""
        yield [*row, series(target.because, _MOST_REASONS), (why, "dim")]
    if others := _others_that_reject(result):
        listed = series(others, most=len(others))
        yield [(f"  not selected, and would reject it: {listed} (--verbose says why)", "dim")]


def _others_that_reject(result: Result) -> list[str]:
    # ros2_control is counted whenever a robot is meant for it, and rejects every other robot.
    return [
        name
        for name, target in result.targets.items()
        if target.outcome == "rejects"
        and not (target.selected or target.used)
        and name != "ros2_control"
    ]


def all_rows(result: Result) -> Iterator[Line]:
    width = max(map(len, result.targets))
    versions = max(
        len(text) for text in ("version", *(r.version for r in result.confirmed.values()))
    )
    if result.confirmed:
        yield [(f"    {'':{width}}  predicted  really   {'version':{versions}}  because", "dim")]
    for name, target in result.targets.items():
        real = result.confirmed.get(name)
        beside: Line = (
            ["  ", (f"{real.outcome:9}", STYLES[real.outcome]), f"{real.version:{versions}}  "]
            if real
            else []
        )
        yield [
            (
                f"  {'*' if target.selected else '+' if target.used else ' '} {name:{width}}  ",
                "bold" * target.selected,
            ),
            (f"{target.outcome:9}", STYLES[target.outcome]),
            *beside,
            series(target.because, _MOST_REASONS),
        ]
        if real and real.outcome != "absent":
            yield from _what_happened(real, target.outcome)
    yield [(f"  * selected; on {result.distro}", "dim")]
    for name, target in result.targets.items():
        if target.used:
            yield [(f"  + {name} is used: {target.used}", "dim")]
    yield from _absent(result)


def _what_happened(real: Confirmation, predicted: str) -> Iterator[Line]:
    if real.contradicts(predicted):
        yield ["      ", ("! this contradicts the prediction", "bold magenta")]
    for detail in real.details[:_MOST_DETAILS]:
        yield [("      | ", GUTTER), detail]
    if more := len(real.details[_MOST_DETAILS:]):
        yield [("      | ", GUTTER), (f"and {more} more (--format json has all)", "dim")]
    if (real.outcome, predicted) == ("loads", "alters"):
        yield [("      | ", GUTTER), ("no change in what can be compared", "dim")]


def _absent(result: Result) -> Iterator[Line]:
    by_reason: dict[str, list[str]] = {}
    for name, real in result.confirmed.items():
        if real.outcome == "absent":
            by_reason.setdefault("; ".join(real.details), []).append(name)
    for why, absent in by_reason.items():
        yield [("absent: ", "bold"), f"{series(absent)}: {why}"]
