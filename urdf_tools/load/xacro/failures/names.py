"""Failures on a name that is not defined, and why it is not."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import xacro
from xacro.substitution_args import ArgException

from urdf_tools.load.text import display_name
from urdf_tools.load.xacro.expansion import Failure
from urdf_tools.load.xacro.failures.context import FailureContext
from urdf_tools.load.xacro.lookups import all_lookups
from urdf_tools.load.xacro.origins import Scope, definition_in, holder_of, tables
from urdf_tools.load.xacro.stamps import stamp_of, step
from urdf_tools.model.element import Element
from urdf_tools.model.xacro_syntax import CONDITIONS
from urdf_tools.source import Step
from urdf_tools.wording import respelt

_DIRECTIVES = ("include", "property", "macro", "arg", "if", "unless", "insert_block", "call",
               "element", "attribute")  # fmt: skip
_MOST_FILES = 300
_LARGEST_FILE = 1 << 20


def undefined(context: FailureContext) -> Failure | None:
    cause, message = context.cause, context.message
    is_argument_key = isinstance(cause, KeyError) and _was_last_argument(cause, context)
    if isinstance(cause, ArgException) or is_argument_key:
        return _argument(str(cause.args[0]), context)
    patterns = {
        r"name '(\w+)' is not defined": _property,
        r"Undefined property to forward: (\S+)": _property,
        r"unknown macro name: xacro:(\S+)": _macro,
        r'Invalid parameter "(.*)"': _parameter,
        r'Undefined block "(.*)"': _block,
    }
    for pattern, explain in patterns.items():
        if match := re.match(pattern, message):
            return explain(match[1], context)
    return None


def _was_last_argument(cause: KeyError, context: FailureContext) -> bool:
    """xacro.arg() and $(eval) raise a bare KeyError."""
    arguments = context.tracer.arguments
    return any(name in cause.args and name not in arguments for name in arguments.read)


def _argument(name: str, context: FailureContext) -> Failure:
    state, declared = context.state, context.tracer.origins.arguments
    failure = state.failure("xacro-argument", "missing", name=name, choices=tuple(declared))
    if declaration := context.written("xacro:arg", name):
        is_root = state.element is not None and state.element.parent is None
        return _because("root" if is_root else _unreached(declaration), failure, declaration)
    # A property that takes its value from this very argument cannot stand in for it.
    definition = context.written("xacro:property", name)
    is_relay = definition is not None and f"arg {name})" in str(definition.attrib)
    if holder_of(name, state.symbols) is not None and not is_relay:
        return replace(failure, reason="property")
    return _with_guess(failure, {key: each.element for key, each in declared.items()}, context)


def _property(name: str, context: FailureContext) -> Failure:
    state = context.state
    known: dict[str, Element | None] = dict.fromkeys(("pi", "True", "False"))
    for table in reversed(list(tables(state.symbols))):
        for key in dict.keys(table):
            definition = definition_in(table, key)
            known[key] = definition.element if definition else None
    failure = state.failure("xacro-undefined", "property", name=name, choices=tuple(known))
    if (block := known.get(f"**{name}")) and block.tag == "xacro:property":
        return _because("no-value", failure, block)
    if f"*{name}" in known or f"**{name}" in known:
        return replace(failure, reason="block")
    if space := _namespace_with(name, state.symbols):
        return replace(failure, reason="namespace", guess=f"{space}.{name}")
    if written := context.written("xacro:property", name):
        return _because(_unreached(written), failure, written)
    if misuse := _misused(failure, context):
        return misuse
    failure = _not_included("property", failure, context) or _with_guess(failure, known, context)
    is_compared = re.search(rf"[=!]=\s*{name}\s*(?:[}})]|\b(?:and|or|else)\b)", state.expression)
    is_unexplained = not failure.reason and not failure.guess
    return replace(failure, reason="text") if is_compared and is_unexplained else failure


def _misused(failure: Failure, context: FailureContext) -> Failure | None:
    """The name is something else than a property."""
    name, expression, arguments = failure.name, failure.expression, context.tracer.arguments
    for argument in (each.name for each in all_lookups(expression) if each.kind == "argument"):
        if f"$(arg {argument})" in expression and name in re.findall(
            r"\w+", arguments.get(argument, "")
        ):
            return replace(failure, reason="pasted", guess=argument)
    if name in arguments or context.written("xacro:arg", name):
        return replace(failure, reason="argument")
    for space in ("python", "xacro"):
        if dict.__contains__(xacro._global_symbols[space], name) and f"{name}(" in expression:
            return replace(failure, reason="function", guess=f"{space}.{name}")
    return None


def _macro(name: str, context: FailureContext) -> Failure:
    state = context.state
    known: dict[str, Element | None] = dict.fromkeys(_DIRECTIVES)
    known.update(_macros_in(tables(state.macros)))
    failure = state.failure("xacro-undefined", "macro", name=name, choices=tuple(known))
    bare = name.rpartition(".")[2]
    if qualified := next((key for key in known if key.rpartition(".")[2] == bare), None):
        return replace(failure, reason="namespace", guess=qualified)
    if definition := context.written("xacro:macro", name):
        return _because(_unreached(definition), failure, definition)
    return _not_included("macro", failure, context) or _with_guess(failure, known, context)


def _macros_in(scopes: Iterable[Scope], prefix: str = "") -> Iterator[tuple[str, Element]]:
    for table in scopes:
        for key, value in dict.items(table):
            if isinstance(value, xacro.Macro):
                yield prefix + key, stamp_of(value.body).written
            else:
                yield from _macros_in([value], f"{prefix}{key}.")


def _parameter(name: str, context: FailureContext) -> Failure:
    state, macro = replace(context.state, attribute=name), context.state.macro
    params = list(getattr(context.local("handle_macro_call", "m"), "params", ()))
    given = state.element.attrib if state.element else {}
    open_params = {param: macro for param in params if param not in given}
    failure = state.failure(
        "xacro-undefined",
        "parameter",
        name=name,
        choices=tuple(params),
        holder=macro.attrib["name"] if macro else "",
    )
    if macro and any(name in re.split("[,;]", param) for param in params):
        return _because("commas", failure, macro)
    if name in (param.lstrip("*") for param in params):
        return replace(failure, reason="block")
    namesakes = (e for e in context.tracer.documents.elements("xacro:macro") if e is not macro)
    for other in (e for e in namesakes if macro and e.get("name") == macro.get("name")):
        if macro and name in re.findall(r"(?<!\S)\w+", other.get("params") or ""):
            return _because("redefined", failure, macro)
    if macro and name in _names_used(macro.walk()):
        return _because("undeclared", failure, macro)
    return _with_guess(failure, open_params, context)


def _block(name: str, context: FailureContext) -> Failure:
    state = context.state
    keys = [key for table in tables(state.symbols) for key in dict.keys(table)]
    blocks = dict.fromkeys(key.lstrip("*") for key in keys if key.startswith("*"))
    failure = state.failure("xacro-undefined", "block", name=name, choices=tuple(blocks))
    return (
        replace(failure, reason="value") if name in keys else _with_guess(failure, blocks, context)
    )


def _namespace_with(name: str, scope: Scope) -> str | None:
    spaces = ((k, v) for table in tables(scope) for k, v in dict.items(table))
    holders = (k for k, v in spaces if isinstance(v, xacro.NameSpace) and name in dict.keys(v))
    return next(holders, None)


def _unreached(definition: Element) -> str:
    """Why a definition that is written has not taken effect."""
    tags = {above.tag for above in definition.lineage()[:-1]}
    if "xacro:macro" in tags:
        return "local"
    return "conditional" if tags.intersection(CONDITIONS) else "later"


def _because(reason: str, failure: Failure, definition: Element) -> Failure:
    place = step("definition", definition.get("name") or "", definition)
    return replace(failure, reason=reason, via=(*failure.via, place))


def _with_guess(
    failure: Failure, known: dict[str, Element | None], context: FailureContext
) -> Failure:
    """If only the definition spells it so, and several uses do not, the typo is in that."""
    guess = respelt(failure.name, [name for name in known if name[0] != "*"], 0.7)
    if guess is None:
        return failure
    failure, definition = replace(failure, guess=guess), known[guess]
    uses = _names_used(context.tracer.documents.elements())
    if definition is None or uses[guess] or uses[failure.name] < 2:
        return failure
    place = step("definition", guess, definition)
    return replace(failure, reason="unused", via=(*failure.via, place))


def _names_used(elements: Iterable[Element]) -> Counter[str]:
    used: Counter[str] = Counter()
    for element in elements:
        if element.tag.startswith("xacro:"):
            used[element.tag.removeprefix("xacro:")] += 1
        for text in (element.text, *element.attrib.values()):
            used.update(lookup.name for lookup in all_lookups(text))
    return used


def _not_included(tag: str, failure: Failure, context: FailureContext) -> Failure | None:
    """Looks for the definition in the package's other xacro files."""
    pattern = re.compile(rf"""<xacro:{tag}\s+name\s*=\s*["']{re.escape(failure.name)}["']""")
    read = {source.path for source in context.tracer.expansion.sources}
    for path in islice(_xacro_files(context), _MOST_FILES):
        try:
            is_wanted = path not in read and path.is_file() and path.stat().st_size < _LARGEST_FILE
            text = path.read_text(errors="replace") if is_wanted else ""
        except OSError:
            continue
        if match := pattern.search(text):
            line, file = text.count("\n", 0, match.start()) + 1, display_name(path)
            column = match.start() - text.rfind("\n", 0, match.start())
            place = Step("definition", failure.name, file, line, column)
            return replace(failure, reason="not-included", detail=file, via=(*failure.via, place))
    return None


def _xacro_files(context: FailureContext) -> Iterator[Path]:
    request = context.tracer.request
    root = request.resources.packages.own or request.folder
    for folder in request.resources.folders_in(root) if root else ():
        names = request.resources.listing(folder)
        yield from (folder / name for name in names if name.endswith(".xacro"))
