"""A Python launch file's functions, classes and modules. The user's code is never executed."""

from __future__ import annotations

import ast
import os
import warnings
from collections import ChainMap
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from urdf_tools.load.text import read_source
from urdf_tools.source import Source
from urdf_tools.workspace.launch import library, substitutions
from urdf_tools.workspace.launch.context import Context
from urdf_tools.workspace.launch.statements import Statements
from urdf_tools.workspace.launch.values import (
    UNKNOWN,
    Call,
    Function,
    Method,
    Name,
    Object,
    Place,
    Scope,
    UnreadableLaunch,
)

# Their source may be in the workspace, but the reader knows them by name.
_LIBRARIES = ("launch", "launch_ros", "xacro", "ament_index_python", "moveit_configs_utils",
              "nav2_common", "ros_gz_sim", "ros_gz_bridge", "os", "sys", "yaml", "pathlib",
              "typing", "urdf_tools")  # fmt: skip
_LOADS_MODULE = "load_python_launch_file_as_module"


def parse(source: Source, mode: str = "exec") -> Any:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # such as for an odd escape in a text
            return ast.parse(source.data.decode(), mode=mode)
    except (SyntaxError, ValueError, MemoryError) as error:
        place = Place(source, getattr(error, "lineno", None) or 1)
        raise UnreadableLaunch(f"{place} is not valid Python") from error


class Python(Statements):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.substitutions = substitutions.Substitutions(context, self)

    def module(self, path: Path) -> Object:
        if path not in self.context.modules:
            if path not in self.context.trees:
                source = read_source(path)[0]
                self.context.trees[path] = source, parse(source)
            source, tree = self.context.trees[path]
            module = self.context.modules[path] = Object({"__file__": str(path), "__name__": ""})
            self.run(tree.body, Scope(source, ChainMap(module.names)))
        return self.context.modules[path]

    def evaluate(self, expression: str, at: Place) -> Any:
        try:
            tree = parse(Source("", expression.strip().encode(errors="replace")), "eval")
        except UnreadableLaunch:
            return UNKNOWN
        ast.increment_lineno(tree, at.line - 1)
        return self.value(tree.body, Scope(at.source, ChainMap()))

    def imported(self, dotted: str, level: int, scope: Scope) -> Any:
        parts = list(filter(None, dotted.split(".")))
        if scope.source.path is None or not (level or parts[0] not in _LIBRARIES):
            return Name(dotted)
        folders = list(scope.source.path.parents[max(level - 1, 0) :][:1])
        if not level and (package := self.context.resources.packages.find(parts[0])):
            folders += [package, package / "src"]
        for stem in (folder.joinpath(*parts) for folder in folders):
            for path in (Path(f"{stem}.py"), stem / "__init__.py"):
                if os.path.isfile(path):
                    return self.module(path)
        return Name(dotted)

    def attribute(self, owner: Any, name: str, at: Place) -> Any:
        if isinstance(owner, Name):
            return library.CONSTANTS.get(f"{owner.dotted}.{name}", Name(f"{owner.dotted}.{name}"))
        if isinstance(owner, Context) and name in ("launch_configurations", "environment"):
            return owner.environment if name == "environment" else owner.configurations
        if isinstance(owner, PurePath) and name in ("parent", "name", "stem", "suffix", "parents"):
            return list(owner.parents) if name == "parents" else getattr(owner, name)
        if isinstance(owner, list) and name == "entities":
            return owner
        if isinstance(owner, Call) and name == "name":
            return owner.get("name", 0, UNKNOWN)
        if isinstance(owner, Object):
            return self._member(owner, name, at)
        return UNKNOWN if owner is UNKNOWN else Method(owner, name)

    def call(self, callee: Any, args: list[Any], keywords: dict[str, Any], at: Place) -> Any:
        if isinstance(callee, Function):
            return self._call_function(callee, [*callee.bound, *args], keywords)
        if isinstance(callee, Object) and callee.is_class:
            instance = Object(bases=(callee,))
            self.call(self.attribute(instance, "__init__", at), args, keywords, at)
            return instance
        if isinstance(callee, Method):
            return self._call_method(callee, Call(callee.name, args, keywords, at))
        if not isinstance(callee, Name):
            return UNKNOWN
        if callee.dotted == "super" and args[0] and args[0].bound:
            return Object(bases=args[0].bases, is_class=True, base=args[0].bound[0])
        if callee.last == _LOADS_MODULE:
            path = self.context.file(args[0])
            return self.module(path) if path else UNKNOWN
        if callee.dotted == "getattr" and isinstance(args[1], str):
            return self.attribute(args[0], args[1], at)
        return library.call(
            callee.dotted, Call(callee.last, args, keywords, at), self.substitutions
        )

    def _member(self, owner: Object, name: str, at: Place) -> Any:
        value = owner.lookup(name)
        instance = owner.base if owner.is_class else owner
        if isinstance(value, Function) and instance and (owner.is_class or name not in owner.names):
            if "staticmethod" not in value.decorators:
                value = replace(value, bound=(instance,))
            return self.call(value, [], {}, at) if "property" in value.decorators else value
        if value is not UNKNOWN or not instance:
            return value
        if name == "__init__":
            return Method(instance, name)
        return UNKNOWN if instance.base is None else self.attribute(instance.base, name, at)

    def _call_method(self, method: Method, call: Call) -> Any:
        owner = method.owner
        if isinstance(owner, Object) and method.name == "__init__":
            for base in owner.bases[0].bases[:1]:
                owner.base = self.call(base, call.args, call.keywords, call.at)
            return None
        if method.name in ("perform", "perform_substitution"):
            return self.substitutions.perform(call.args[0] if owner is self.context else owner)
        return library.method(owner, call, self.substitutions)

    def _call_function(self, function: Function, args: list[Any], keywords: dict[str, Any]) -> Any:
        spec = function.node.args
        ordered = [each.arg for each in (*spec.posonlyargs, *spec.args)]
        named = [*ordered, *(each.arg for each in spec.kwonlyargs)]
        given = {**function.defaults, **keywords, **dict(zip(ordered, args, strict=False))}
        names = {name: given.get(name, UNKNOWN) for name in named}
        if spec.vararg:
            names[spec.vararg.arg] = tuple(args[len(ordered) :])
        if spec.kwarg:
            names[spec.kwarg.arg] = {k: v for k, v in keywords.items() if k not in named}
        scope = Scope(function.scope.source, function.scope.names.new_child(names), function)
        if isinstance(function.node, ast.Lambda):
            return self.value(function.node.body, scope)
        jump = self.run(function.node.body, scope)
        return jump.value if jump else None
