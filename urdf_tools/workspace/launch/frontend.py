"""XML and YAML launch files, as the calls that a Python one would make."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from urdf_tools.load import xml, yaml
from urdf_tools.model.element import Element
from urdf_tools.source import Source
from urdf_tools.workspace.launch import is_ros_1
from urdf_tools.workspace.launch.values import UNKNOWN, Call, Place, UnreadableLaunch

_SUBSTITUTIONS = {
    "var": "LaunchConfiguration", "env": "EnvironmentVariable", "command": "Command",
    "find-pkg-share": "FindPackageShare", "find-exec": "FindExecutable",
    "dirname": "ThisLaunchFileDir", "filename": "ThisLaunchFile", "eval": "PythonExpression",
    "file-content": "FileContent", "equals": "EqualsSubstitution", "if": "IfElseSubstitution",
    "not-equals": "NotEqualsSubstitution", "not": "NotSubstitution", "and": "AndSubstitution",
    "or": "OrSubstitution", "any": "AnySubstitution", "all": "AllSubstitution",
}  # fmt: skip
# A tag's action, and the keywords that its attributes stand for.
_ACTIONS = {
    "arg": ("DeclareLaunchArgument", {"name": "name", "default": "default_value"}),
    "let": ("SetLaunchConfiguration", {"name": "name", "value": "value"}),
    "set_env": ("SetEnvironmentVariable", {"name": "name", "value": "value"}),
    "append_env": ("AppendEnvironmentVariable", {"name": "name", "value": "value"}),
    "include": ("IncludeLaunchDescription", {"file": "launch_description_source"}),
    "group": ("GroupAction", {"scoped": "scoped", "forwarding": "forwarding"}),
    "timer": ("TimerAction", {}),
    "executable": ("ExecuteProcess", {"cmd": "cmd"}),
    "node": ("Node", {"pkg": "package", "exec": "executable", "args": "arguments", "name": "name",
                      "namespace": "namespace"}),
    **dict.fromkeys(("set_parameter", "set_parameters_from_file", "set_use_sim_time"),
                    ("SetParameter", {})),
    **dict.fromkeys(("push-ros-namespace", "push_ros_namespace"), ("PushRosNamespace", {})),
    "set_remap": ("SetRemap", {}),
    "composable_node": ("Node", {"pkg": "package", "plugin": "executable"}),
    "node_container": ("TimerAction", {}),
    "load_composable_node": ("TimerAction", {}),
    "gz_server": ("GzServer", {}),
    "ros_gz_bridge": ("RosGzBridge", {"config_file": "config_file"}),
}  # fmt: skip


class _Tag(NamedTuple):
    name: str
    attributes: dict[str, str]
    children: list[_Tag]
    at: Place

    def value(self, name: str) -> Any:
        return _Text(self.attributes[name], self.at).parts() if name in self.attributes else None

    def below(self, name: str) -> list[_Tag]:
        return [child for child in self.children if child.name == name]


def read(source: Source) -> list[Call]:
    if source.name.endswith((".yaml", ".yml")):
        launch = yaml.parse_yaml(source).get("launch")
        tags = list(_listed(launch)) if launch else None
    elif is_ros_1(source.data):
        raise UnreadableLaunch("it is a ROS 1 launch file")
    else:
        root = xml.parse(source).root
        tags = _of_element(root).children if root and root.tag == "launch" else None
    if tags is None:
        raise UnreadableLaunch(f"{source.name} is not a valid launch file")
    return list(map(_action, tags))


def _of_element(element: Element) -> _Tag:
    children = list(map(_of_element, element.children))
    return _Tag(element.tag, element.attrib, children, Place(element.source, element.line))


def _listed(node: yaml.Node) -> Iterator[_Tag]:
    return (_of_node(name, body) for item in node.items for name, body in item.entries.items())


def _of_node(name: str, node: yaml.Node) -> _Tag:
    tag = _Tag(name, {}, list(_listed(node)), Place(node.source, node.line))
    for key, value in node.entries.items():
        if key == "children":
            tag.children.extend(_listed(value))
        elif isinstance(value.value, list):
            tag.children.extend(_of_node(key, item) for item in value.items)
        else:
            tag.attributes[key] = value.text
    return tag


def _action(tag: _Tag) -> Call:
    kind, names = _ACTIONS.get(tag.name, ("LogInfo", {}))  # the rest tell nothing of a robot
    keywords = {new: tag.value(old) for old, new in names.items() if old in tag.attributes}
    for word, condition in (("if", "IfCondition"), ("unless", "UnlessCondition")):
        if word in tag.attributes:
            keywords["condition"] = Call(condition, [tag.value(word)], {}, tag.at)
    if kind in ("GroupAction", "TimerAction"):
        keywords["actions"] = list(map(_action, tag.children))
    elif kind == "IncludeLaunchDescription":
        passed = [*tag.below("arg"), *tag.below("let")]
        keywords["launch_arguments"] = [(arg.value("name"), arg.value("value")) for arg in passed]
    elif kind == "DeclareLaunchArgument":
        keywords["choices"] = [choice.value("value") for choice in tag.below("choice")]
    elif kind in ("Node", "ExecuteProcess"):
        keywords["parameters"] = list(map(_parameter, tag.below("param")))
        keywords["remappings"] = [(r.value("from"), r.value("to")) for r in tag.below("remap")]
        line = "arguments" if kind == "Node" else "cmd"
        keywords[line] = [Call("Words", [keywords.get(line, "")], {}, tag.at)]
    return Call(kind, [], keywords, tag.at)


def _parameter(tag: _Tag) -> Any:
    value = tag.value("value") or []
    is_quoted = len(value) > 2 and value[0] == value[-1] and value[0] in ("'", '"')
    if is_quoted or "type" in tag.attributes:
        value = Call("ParameterValue", [value[1:-1] if is_quoted else value], {}, tag.at)
    return tag.value("from") or {tag.attributes.get("name"): value}


class _Text:
    """Reads `a$(name one 'two words')b`. Quotes group only inside a substitution."""

    def __init__(self, text: str, at: Place) -> None:
        self._text, self._at, self._position = text, at, 0

    def parts(self, ends: str = "") -> list[Any]:
        parts: list[Any] = [""]
        while (character := self._peek()) and character not in ends:
            self._position += 1
            if character == "$" and self._peek() == "(":
                parts += [self._substitution(), ""]
            elif character == "\\":
                parts[-1] += self._peek()
                self._position += 1
            else:
                parts[-1] += character
        return [part for part in parts if part != ""] or [""]

    def _peek(self) -> str:
        return self._text[self._position : self._position + 1]

    def _substitution(self) -> Any:
        self._position += 1
        words = []
        while (character := self._peek()) != ")":
            if not character:
                return UNKNOWN
            if character.isspace():
                self._position += 1
            elif character in "'\"":
                self._position += 1
                words.append(self.parts(character))
                self._position += 1
            else:
                words.append(self.parts(" \t\n)"))
        self._position += 1
        kind = _SUBSTITUTIONS.get(str(words[0][0])) if words else None
        return Call(kind, words[1:], {}, self._at) if kind else UNKNOWN
