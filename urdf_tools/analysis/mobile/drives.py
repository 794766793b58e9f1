"""What the stock drive plugins and controllers are told about the wheels, in one form."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from urdf_tools.analysis.extensions.control import blocks
from urdf_tools.analysis.extensions.controllers import configuration
from urdf_tools.analysis.extensions.gazebo import plugins
from urdf_tools.analysis.mobile import stock_drives
from urdf_tools.analysis.mobile.stock_drives import Kind, StockDrive
from urdf_tools.analysis.subject import Subject, computed
from urdf_tools.frozen import frozen
from urdf_tools.model.element import Element
from urdf_tools.model.numbers import float_or_nan
from urdf_tools.source import Location


class Written(NamedTuple):
    text: str
    at: Element | Location


class Slot(NamedTuple):
    """A joint that a drive names. `side` is 1 for left and `end` 1 for front; 0 is unsaid."""

    joint: str
    side: int
    end: int
    at: Element | Location


class Dimension(NamedTuple):
    """`value` is as written, or the default if `at` is None. It is `factor` times the length."""

    setting: str
    value: float
    factor: float
    at: Element | Location | None

    @property
    def length(self) -> float:
        return self.value / self.factor


@frozen(eq=False)
class BaseDrive:
    """`dimensions` may hold radius, separation, wheelbase, reach and offset: see `StockDrive`.

    `odometry_child` is None unless it publishes a transform to a frame that is known.
    """

    label: str
    kind: Kind | None
    is_plugin: bool
    is_simulated: bool
    at: Element | Location
    wheels: list[Slot]
    steering: list[Slot]
    dimensions: Mapping[str, Dimension]
    odometry_child: Written | None
    stock: StockDrive
    read: Callable[[str], list[Written]]


@computed
def drives(subject: Subject) -> list[BaseDrive]:
    """Plugins first. One that only moves the base, or only reports on it, has no `kind`."""
    found = []
    for plugin in plugins(subject):
        read = partial(_of_plugin, plugin.element)
        if stock := _fitting(stock_drives.PLUGINS.get(plugin.library, ()), read):
            found.append(_drive(plugin.label, stock, read, plugin.element, is_simulated=True))
    for controller in configuration(subject).controllers:
        texts = {
            name: [Written(node.text, node.location) for node in controller.names_in(name)]
            for name in controller.parameters
        }
        read = partial(_of_controller, texts)
        # The type is often given in another file, or by the spawner.
        package = controller.type_name.partition("/")[0] or "diff_drive_controller"
        stock = _fitting(stock_drives.CONTROLLERS.get(package, ()), read)
        if stock and controller.section and any(map(read, stock.wheels)):
            label, at = f"controller '{controller.name}'", controller.section.key_location
            found.append(_drive(label, stock, read, at, is_simulated(subject)))
    return found


def is_simulated(subject: Subject) -> bool:
    """Whether Gazebo is the hardware of a <ros2_control> block."""
    return any(block.is_simulated for block in blocks(subject))


def _of_plugin(plugin: Element, name: str) -> list[Written]:
    return [Written(element.text.strip(), element) for element in plugin.findall(name)]


def _of_controller(texts: Mapping[str, list[Written]], name: str) -> list[Written]:
    return texts.get(name, [])


def _fitting(
    versions: tuple[StockDrive, ...], read: Callable[[str], list[Written]]
) -> StockDrive | None:
    """The version whose names are used; else the newest."""
    used = (stock for stock in versions if any(map(read, (stock.child[0], stock.publishes[0]))))
    fitting = (stock for stock in versions if any(map(read, stock.wheels)))
    return next(fitting, None) or next(used, None) or next(iter(versions), None)


def _drive(
    label: str,
    stock: StockDrive,
    read: Callable[[str], list[Written]],
    at: Element | Location,
    is_simulated: bool,
) -> BaseDrive:
    def slots(settings: Mapping[str, tuple[int | None, int]]) -> list[Slot]:
        found = []
        for setting, (side, end) in settings.items():
            names = read(setting)
            in_order = (-1, 1) if side is None and len(names) == 2 else [side or 0] * len(names)
            found += [Slot(n.text, s, end, n.at) for n, s in zip(names, in_order, strict=True)]
        return found

    dimensions = {}
    for meaning, (setting, default, factor) in stock.dimensions.items():
        written = next(iter(read(setting)), None)
        value = _number(written.text) if written else default
        multiplier = next((_number(w.text) for w in read(f"{setting}_multiplier")), None)
        if value is not None:
            place = written.at if written else None
            dimensions[meaning] = Dimension(setting, value, factor / (multiplier or 1), place)
    switch, is_on = stock.publishes
    is_on = next((w.text.lower() in ("true", "1", "yes", "on") for w in read(switch)), is_on)
    child = next(iter(read(stock.child[0])), Written(stock.child[1], at))
    return BaseDrive(
        label, stock.kind, isinstance(at, Element), is_simulated, at, slots(stock.wheels),
        slots(stock.steering), dimensions, child if is_on and child.text else None, stock, read,
    )  # fmt: skip


def _number(text: str) -> float | None:
    value = float_or_nan(text)
    return value if math.isfinite(value) else None
