"""Visits a launch's actions in order, as launch does, and notes what would start."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from urdf_tools.errors import UsageError
from urdf_tools.load.packages import absolute, enclosing_package, package_name
from urdf_tools.load.text import display_name, read_source
from urdf_tools.workspace.launch import content, frontend, is_python, plain
from urdf_tools.workspace.launch.context import Context
from urdf_tools.workspace.launch.expressions import MISUSE, Raised
from urdf_tools.workspace.launch.processes import Processes
from urdf_tools.workspace.launch.python import Python
from urdf_tools.workspace.launch.values import (
    GAP,
    UNKNOWN,
    Call,
    Function,
    Object,
    Place,
    UnreadableLaunch,
    absent_package,
    known_path,
    text,
)

_DEEPEST_INCLUDE = 20
# What their launch files start is known by name, whether or not they are here.
_WELL_KNOWN = ("ros_gz_sim", "ros_ign_gazebo", "gazebo_ros", "ros_gz_bridge", "nav2_bringup",
               "urdf_launch")  # fmt: skip
_HARMLESS = re.compile("Log|Push|Pop|Unset|Emit|Shutdown|SetROS")
_SCOPED = re.compile("PushR[oO][sS]Namespace|SetParameter|SetRemap|SetUseSim")
_LATER = ("on_exit", "on_start", "on_completion", "entities", "composable_node_descriptions")


class Visitor:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._python = Python(context)
        self._substitutions = self._python.substitutions
        self._processes = Processes(self._substitutions)
        self._text = self._substitutions.text

    def launch(self, path: Path) -> None:
        """Raises UnreadableLaunch."""
        self.context.files.append(path)
        try:
            self._visit(self._description(path), Place(self.context.trees[path][0], 1))
        except Raised as error:
            raise UnreadableLaunch(f"{error} raises an exception") from error
        except RecursionError as error:
            raise UnreadableLaunch("it is nested too deeply") from error
        except UsageError as error:
            raise UnreadableLaunch(str(error)) from error
        except MISUSE as error:
            raise UnreadableLaunch(
                f"an action in {display_name(path)} has wrong arguments"
            ) from error
        finally:
            self.context.files.pop()

    def _description(self, path: Path) -> Any:
        if path.suffix == ".py" or (path.suffix == ".launch" and is_python(content(path))):
            self.context.modules.pop(path, None)  # launch loads it anew for each include
            generate = self._python.module(path).lookup("generate_launch_description")
            if not isinstance(generate, Function):
                raise UnreadableLaunch(f"{display_name(path)} has no generate_launch_description()")
            return self._python.call(generate, [], {}, Place(generate.scope.source, 1))
        if path not in self.context.trees:
            source = read_source(path)[0]
            self.context.trees[path] = source, frontend.read(source)
        return self.context.trees[path][1]

    def _visit(self, action: Any, at: Place) -> None:
        self.context.step()
        if isinstance(action, list | tuple):
            for each in action:
                self._visit(each, at)
        elif isinstance(action, Object) and action.lookup("execute") is UNKNOWN:
            self._visit(action.base or UNKNOWN, at)
        elif not isinstance(action, Call):
            if action is not None:
                self.context.skip(at, "an action could not be evaluated")
        elif _SCOPED.match(action.kind):
            self.context.has_scoped_settings = True
        elif not _HARMLESS.match(action.kind):
            holds = self._substitutions.holds(action.get("condition"))
            if holds is None or action.kind not in _HANDLERS:
                self._pass_over(action)
            elif holds:
                _HANDLERS[action.kind](self, action)
                self._visit([action.get(name) for name in _LATER], action.at)

    def _pass_over(self, action: Call) -> None:
        self.context.skip(action.at, f"{action.kind} could not be evaluated")
        if action.kind in ("SetLaunchConfiguration", "DeclareLaunchArgument"):
            self.context.configurations[self._text(action.get("name", 0))] = GAP

    def _declare(self, action: Call) -> None:
        name, default = self._text(action.get("name", 0)), action.get("default_value", 1)
        choices = [self._text(choice) for choice in plain.items(action.get("choices") or [])]
        choices = [choice for choice in choices if GAP not in choice]
        self.context.declared.add(name)
        if name in self.context.configurations:
            value = text(self.context.configurations[name])
            if self.context.choices.get(name) == (value, []):  # an includer only hands it on
                self.context.choices[name] = value, choices
            if choices and GAP not in value and value not in choices:
                raise UnreadableLaunch(
                    f"{action.at}: '{name}' is '{value}', but must be one of: {', '.join(choices)}"
                )
            return
        if default is None and not choices:
            self.context.lacking.append(f"'{name}' has no default")
        value = choices[0] if default is None and choices else default
        self.context.configurations[name] = self._substitutions.perform(value)
        self.context.choices.setdefault(name, (text(self.context.configurations[name]), choices))

    def _set(self, action: Call) -> None:
        value = self._substitutions.perform(action.get("value", 1))
        self.context.configurations[self._text(action.get("name", 0))] = value

    def _set_variable(self, action: Call) -> None:
        name = self._text(action.get("name", 0))
        is_whole = action.kind == "SetEnvironmentVariable"
        self.context.environment[name] = self._text(action.get("value", 1)) if is_whole else GAP
        self.context.variables_set.add(name)

    def _pairs(self, given: Any) -> None:
        for pair in given.items() if isinstance(given, dict) else plain.items(given or []):
            name, value = pair if isinstance(pair, tuple | list) and len(pair) == 2 else (GAP, GAP)
            self.context.configurations[self._text(name)] = self._substitutions.perform(value)

    def _group(self, action: Call) -> None:
        context = self.context
        saved = dict(context.configurations), dict(context.environment)
        is_scoped = self._text(action.get("scoped", default=True)).lower() != "false"
        self._pairs(own := action.get("launch_configurations"))
        if is_scoped and self._text(action.get("forwarding", default=True)).lower() == "false":
            kept = set(map(self._text, plain.items(own or [])))
            context.configurations = {k: v for k, v in context.configurations.items() if k in kept}
        self._visit(action.get("actions", 0), action.at)
        if is_scoped:
            context.configurations, context.environment = saved

    def _include(self, action: Call) -> None:
        name = self._text(action.get("launch_description_source", 0))
        self._pairs(action.get("launch_arguments"))
        path, absent = self.context.file(name) or known_path(name), absent_package(name)
        self.context.named.append((name, action.at))
        home = path and enclosing_package(path.parent)
        package = absent or (home and package_name(home))
        if package in _WELL_KNOWN:
            parameters = [dict(self.context.configurations)]
            self._processes.start(str(package), Path(name).name, [], parameters, action.at)
        elif not path or not os.path.isfile(path):
            why = f"package '{package}' is not here" if absent else "its file was not found"
            self.context.skip(action.at, f"an include was not read: {why}")
        elif len(self.context.files) > _DEEPEST_INCLUDE:
            raise UnreadableLaunch(f"{action.at}: the includes never end")
        else:
            self.context.included.add(absolute(path))
            self.launch(absolute(path))

    def _function(self, action: Call) -> None:
        args = [self.context, *plain.items(action.get("args") or [])]
        keywords = action.get("kwargs")
        keywords = keywords if isinstance(keywords, dict) else {}
        self._visit(
            self._python.call(action.get("function", 0), args, keywords, action.at), action.at
        )


_HANDLERS: dict[str, Callable[[Visitor, Call], None]] = {
    "DeclareLaunchArgument": Visitor._declare,
    "SetLaunchConfiguration": Visitor._set,
    "SetEnvironmentVariable": Visitor._set_variable,
    "AppendEnvironmentVariable": Visitor._set_variable,
    "GroupAction": Visitor._group,
    "IncludeLaunchDescription": Visitor._include,
    "OpaqueFunction": Visitor._function,
    "ExecuteProcess": lambda self, a: self._processes.command(a),
    "TimerAction": lambda self, a: self._visit(a.get("actions", 1), a.at),
    "RegisterEventHandler": lambda self, a: self._visit(a.get("event_handler", 0), a.at),
    **dict.fromkeys(("GzServer", "RosGzBridge"), lambda self, a: self._processes.of_gazebo(a)),
    **dict.fromkeys(("Node", "LifecycleNode", "ComposableNode"), lambda s, a: s._processes.node(a)),
    # These only hold actions for later.
    **dict.fromkeys(
        ("OnProcessExit", "OnProcessStart", "OnExecutionComplete", "OnStateTransition",
         "OnProcessIO", "OnShutdown", "ComposableNodeContainer", "LoadComposableNodes"),
        lambda self, action: None,
    ),
}  # fmt: skip
