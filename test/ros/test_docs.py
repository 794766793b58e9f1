import dataclasses

import pytest
from support import ROOT

from urdf_tools.live.tolerances import Tolerances


@pytest.mark.parametrize("field", dataclasses.fields(Tolerances), ids=lambda field: field.name)
def test_the_manual_gives_each_tolerance_s_default(field):
    assert f"| `{field.name}` | {field.default:g} |" in (ROOT / "docs/nodes.md").read_text("utf-8")
