"""Robots with a ledger beside them, for the tests."""

import shutil

from support import ARM, ROOT, run

from urdf_tools.rules import examples as ex
from urdf_tools.rules.rule import Example

# Version 1 of the format, with every key. Users' files look like this for good: never edit it.
FROZEN = ROOT / "test" / "load" / "ledger" / "version_1"
ARM_LEDGER = ARM.with_name("six_axis_arm.ledger.yaml")
SWING = ex.joint(ex.AXIS, ex.LIMIT)  # 'shoulder' turns 'arm' about +z of 'base'


def audit(model, ledger, version="version: 1\n", **options):
    files = {**model.files, "robot.ledger.yaml": version + ledger}
    return run(Example("", model.document, model.filename, files), **options)


def ledger_rules(result):
    return [finding.rule for finding in result.findings if finding.rule.startswith("ledger-")]


def copy_of_the_arm(folder):
    shutil.copy(ROOT / "package.xml", folder)
    for part in ("urdf", "meshes"):
        shutil.copytree(ROOT / part, folder / part)
    return folder / "urdf" / ARM.name
