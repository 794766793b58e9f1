from support import only, run, serious

from urdf_tools.rules import examples as ex


def painted(*materials):
    return ex.link(*(ex.tag("visual", ex.BOX, material) for material in materials))


def colour(name, rgba):
    return f'<material name="{name}"><color rgba="{rgba}"/></material>'


def test_a_material_defined_in_an_earlier_visual_serves():
    assert serious(run(painted(colour("red", "1 0 0 1"), '<material name="red"/>'))) == []


def test_a_material_defined_in_a_later_visual_does_not():
    result = run(painted('<material name="red"/>', colour("red", "1 0 0 1")))
    assert "defined only later" in only(result, "material-undefined").message


def test_an_exporter_s_empty_names_do_not_clash():
    assert serious(run(painted(colour("", "1 0 0 1"), colour("", "0 1 0 1")))) == []


def test_an_undefined_material_is_one_finding_however_many_use_it():
    assert serious(run(painted(*['<material name="red"/>'] * 3))) == ["material-undefined"]


def test_bytes_are_told_their_shares_and_stay_a_warning():
    finding = only(run(painted(colour("red", "255 51 0 1"))), "material-color-range")
    assert (finding.severity, finding.help) == ("warning", "write 1 0.2 0 1")
