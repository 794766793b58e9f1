"""A ros2_control parameter file: its controllers, and what each asks of the hardware."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from urdf_tools.frozen import frozen
from urdf_tools.load.parameters.stock_controllers import stock_parameters
from urdf_tools.load.parameters.syntax import TRUE_WORDS
from urdf_tools.load.yaml import Node
from urdf_tools.source import Location

_PARAMETERS = "ros__parameters"
_MANAGER = ("controller_manager", "*")
_POSITION, _VELOCITY, _EFFORT = ("position",), ("velocity",), ("effort",)
_WHEELS = (
    "left_wheel_names", "right_wheel_names", "wheel_names", "traction_joint_name",
    "traction_joints_names",
    "front_left_wheel_command_joint_name", "front_right_wheel_command_joint_name",
    "rear_left_wheel_command_joint_name", "rear_right_wheel_command_joint_name",
)  # fmt: skip
# The parameters that name joints -> the command interfaces, where the parameter implies them.
_JOINT_PARAMETERS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("joints", "joint", "command_joints", "dof_names"), ()),
    **dict.fromkeys(("front_wheels_names", "rear_wheels_names"), ()),
    **dict.fromkeys(_WHEELS, _VELOCITY),
    **dict.fromkeys(("steering_joint_name", "steering_joints_names"), _POSITION),
}
_COMMAND_PARAMETERS = (
    "command_interfaces",
    "command_interface",
    "interface_name",
    "interface_names",
)
_STATE_PARAMETERS = ("state_interfaces", "reference_and_state_interfaces")
_JOINT_STATE_BROADCASTER = "joint_state_broadcaster/JointStateBroadcaster"
_COMMANDS_OF_PACKAGE = {
    "position_controllers": _POSITION,
    "velocity_controllers": _VELOCITY,
    "effort_controllers": _EFFORT,
    "parallel_gripper_action_controller": _POSITION,
}


class InterfaceClaim(NamedTuple):
    """One interface that a controller asks for."""

    joint: str
    kind: str  # command or state
    interface: str
    at: Node


@frozen()
class Controller:
    """`section` is its own part of the file, which the manager's entry may replace."""

    name: str
    type: Node | None
    section: Node | None
    parameters: Mapping[str, Node]

    @property
    def type_name(self) -> str:
        return self.type.text if self.type else ""

    @property
    def place(self) -> Location:
        """Where its parameters start, or else its type."""
        node = self.section or self.type
        assert node
        return node.key_location

    def names_in(self, *parameters: str) -> list[Node]:
        """The names that these parameters hold, except those that launch has yet to fill in."""
        nodes = [self.parameters[name] for name in parameters if name in self.parameters]
        return [
            n
            for node in nodes
            for n in node.items or [node]
            if n.value is not None and n.text and not is_placeholder(n.text)
        ]

    def joints(self) -> list[Node]:
        """Without `interfaces` a broadcaster ignores its `joints`, and takes all that there are."""
        if self.type_name == _JOINT_STATE_BROADCASTER and not self.names_in("interfaces"):
            return []
        return self.names_in(*_JOINT_PARAMETERS)

    def claims(self, is_humble: bool) -> Iterator[InterfaceClaim]:
        for parameter in _JOINT_PARAMETERS:
            for joint in self.names_in(parameter):
                yield from self._commands(parameter, joint)
                yield from self._states(parameter, joint, is_humble)

    def _commands(self, parameter: str, joint: Node) -> Iterator[InterfaceClaim]:
        if parameter == "joints" and self.names_in("command_joints"):
            return
        if self.names_in("command_prefix"):  # it commands the controller of that name
            return
        implied = _JOINT_PARAMETERS[parameter] or _COMMANDS_OF_PACKAGE.get(
            self.type_name.partition("/")[0], ()
        )
        yield from (InterfaceClaim(joint.text, "command", name, joint) for name in implied)
        named = self._read_in(_COMMAND_PARAMETERS) or self.names_in(*_COMMAND_PARAMETERS)
        for node in () if implied else named:
            yield InterfaceClaim(joint.text, "command", node.text, node)

    def _states(self, parameter: str, joint: Node, is_humble: bool) -> Iterator[InterfaceClaim]:
        if parameter == "command_joints" or self.names_in("reference_and_state_dof_names"):
            return
        if self.is_set("use_external_measured_states"):
            return
        lists = ("interfaces",) if self.type_name == _JOINT_STATE_BROADCASTER else _STATE_PARAMETERS
        yield from (InterfaceClaim(joint.text, "state", n.text, n) for n in self._read_in(lists))
        is_wheel = parameter in ("left_wheel_names", "right_wheel_names")
        # Humble's differential drive claims its feedback even in open loop.
        if is_wheel and (is_humble or not self.is_set("open_loop")):
            feedback = "position" if self.is_set("position_feedback", True) else "velocity"
            yield InterfaceClaim(joint.text, "state", feedback, joint)

    def _read_in(self, parameters: tuple[str, ...]) -> list[Node]:
        """A stock controller ignores the parameters of other types."""
        stock = stock_parameters(self.type_name, "")
        return self.names_in(*(name for name in parameters if name in stock or not stock))

    def is_set(self, name: str, default: bool = False) -> bool:
        return self.parameters[name].text in TRUE_WORDS if name in self.parameters else default


@dataclass
class ControllersFile:
    """`strays` are the values that are not under `ros__parameters`.

    `manager` has the controller manager's parameters, and those that are for every node.
    """

    controllers: list[Controller] = field(default_factory=list)
    strays: list[Node] = field(default_factory=list)
    manager: dict[str, Node] = field(default_factory=dict)


def read_controllers(root: Node) -> ControllersFile:
    found = ControllersFile()
    sections: dict[str, Node] = {}
    _collect(root, "", sections, found.strays)
    for path, section in sections.items():
        if path.endswith(_MANAGER):
            found.manager |= _flattened(section.entries[_PARAMETERS])
    types = {
        key.removesuffix(".type"): node
        for key, node in found.manager.items()
        if key.endswith(".type") and key.count(".") == 1
    }
    for path, section in sections.items():
        name, parameters = path.rpartition("/")[2], dict(_flattened(section.entries[_PARAMETERS]))
        if not name.endswith(_MANAGER):
            kind = types.get(name) or parameters.get("type")
            found.controllers.append(Controller(name, kind, section, parameters))
    configured = {controller.name for controller in found.controllers}
    found.controllers += [
        Controller(n, t, None, {}) for n, t in types.items() if n not in configured
    ]
    return found


def is_placeholder(text: str) -> bool:
    """Whether launch has yet to fill it in, as $(var prefix) or <namespace>."""
    return "$" in text or "<" in text or "{" in text


def _collect(node: Node, path: str, sections: dict[str, Node], strays: list[Node]) -> None:
    """Keys above `ros__parameters` are the parts of a node's name."""
    if node.get(_PARAMETERS):
        sections[path] = node
    loose = [
        n for key, n in node.entries.items() if key != _PARAMETERS and not isinstance(n.value, dict)
    ]
    if loose or not isinstance(node.value, dict):
        strays.append(node)
        return
    for key, child in node.entries.items():
        if key != _PARAMETERS:
            _collect(child, f"{path}/{key}", sections, strays)


def _flattened(node: Node, prefix: str = "") -> Iterator[tuple[str, Node]]:
    for key, child in node.entries.items():
        if child.entries:
            yield from _flattened(child, f"{prefix}{key}.")
        else:
            yield prefix + key, child
