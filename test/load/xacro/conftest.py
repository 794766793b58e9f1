import re

import pytest

from urdf_tools.load.description import load_path
from urdf_tools.settings import Settings

HEAD = '<robot name="demo" xmlns:xacro="http://www.ros.org/wiki/xacro">'


class Project:
    """Files in a fresh folder. `<!--@name-->` marks a line, so that tests need not count."""

    def __init__(self, write):
        self._write = write
        self.marks = {}

    def add(self, name, text):
        if name.endswith(".xacro") and "<robot" not in text:
            text = f"{HEAD}\n{text}\n</robot>\n"
        for number, line in enumerate(text.splitlines(), 1):
            self.marks |= dict.fromkeys(re.findall(r"@(\w+)", line), (name, number))
        return self._write(name, text)

    def load(self, text, **args):
        return load_path(self.add("robot.xacro", text), Settings(args=args))

    def names(self, places):
        """The mark on the line of each step or finding."""
        marked = {place: name for name, place in self.marks.items()}
        return [marked.get((each.file, each.line), f"{each.file}:{each.line}") for each in places]


@pytest.fixture
def project(write):
    return Project(write)
