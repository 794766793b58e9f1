"""The files of an expansion, as stamped DOMs for xacro and as the elements that were written."""

from __future__ import annotations

import errno
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.dom import minidom
from xml.parsers.expat import ExpatError

import xacro

from urdf_tools.errors import UsageError
from urdf_tools.load import xml
from urdf_tools.load.packages import absolute
from urdf_tools.load.text import decode, display_name, read_bytes
from urdf_tools.load.xacro.expansion import Expansion, ExpansionRequest
from urdf_tools.load.xacro.stamps import Stamp
from urdf_tools.model.element import Element
from urdf_tools.model.problem import Problem
from urdf_tools.source import Source


class Stop(BaseException):
    """Ends the expansion, past xacro's own handlers. The argument names the limit, if any."""


class Documents:
    def __init__(self, request: ExpansionRequest, expansion: Expansion) -> None:
        self._expansion = expansion
        self.top = request.source.path or (request.folder or Path.cwd()) / "<stdin>"
        self._parsed = {self.top: (request.source, xml.parse(request.source))}

    def dom(self, filename: str | Path) -> Any:
        """A fresh DOM of the file. One that cannot be read fails as it does in xacro.parse."""
        path = absolute(Path(filename))
        if path not in self._parsed:
            self._read(path)
        source, document = self._parsed[path]
        if document.root is None:
            raise Stop
        try:
            dom: Any = minidom.parseString(document.wellformed.decode())
        except ExpatError as error:
            self._expansion.problems += _namespace_problems(source, document, error)
            raise Stop from None
        for node, written in zip(dom.getElementsByTagName("*"), document.root.walk(), strict=True):
            node.namespaceURI = Stamp(written)
            for name in written.attrib.keys() - node.attributes.keys():
                node.setAttribute(name, written.attrib[name])  # blanked to get past a fault
        return dom

    def elements(self, *tags: str) -> Iterator[Element]:
        """Everything with these tags, or any, that the files hold: expanded or not."""
        for _, document in self._parsed.values():
            for element in document.root.walk() if document.root else ():
                if not tags or element.tag in tags:
                    yield element

    def _read(self, path: Path) -> None:
        try:
            raw = read_bytes(path)
        except UsageError as error:
            xacro.filestack.pop()
            cause = error.__cause__
            reason = cause.strerror if isinstance(cause, OSError) else str(error).split(": ")[-1]
            raise xacro.XacroException(exc=OSError(0, reason, str(path))) from None
        source, problems = decode(raw, display_name(path), path)
        self._expansion.sources.append(source)
        self._expansion.problems += problems
        if any(problem.kind == "too-large" for problem in problems):
            raise Stop
        document = xml.parse(source)
        self._parsed[path] = source, document
        self._expansion.problems += document.problems


def refuse_special_file(path: Path) -> None:
    """Reading a pipe or a device might never end."""
    if os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path):
        raise OSError(errno.EINVAL, "it is not a regular file", str(path))


def _namespace_problems(
    source: Source, document: xml.ParsedXml, error: ExpatError
) -> list[Problem]:
    for element in document.root.walk() if document.root else ():
        declared = {name for above in element.lineage() for name in above.attrib}
        for name in (element.tag, *element.attrib):
            prefix = re.match(r"(?!xml)([^:]+):", name)
            if prefix and f"xmlns:{prefix[1]}" not in declared:
                return [Problem("malformed", "prefix", source, element.offset, name=prefix[1])]
            if re.search(r":\d", name):
                detail = f"in '{name}', the name after the colon may not start with a digit"
                return [Problem("malformed", "other", source, element.offset, detail=detail)]
    if document.problems:  # the declaration was blanked, with a fault that is already listed
        return []
    return [Problem("malformed", "other", source, detail=str(error))]
