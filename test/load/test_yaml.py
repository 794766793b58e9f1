import pickle

import pytest

from urdf_tools.errors import UsageError
from urdf_tools.load.yaml import YamlError, read_yaml

BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(9)
)
DEEP_BY_ALIAS = "a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_keys_and_items_know_their_place(write, encoding, newline):
    text = "# größe\narm:\n  joints: [é, elbow]\n".replace("\n", newline)
    joints = read_yaml(write("a.yaml", text.encode(encoding))).get("arm").get("joints")
    assert (joints.key_location.line, joints.key_location.column) == (3, 3)
    elbow = joints.items[1].location
    assert (elbow.file, elbow.line, elbow.column) == ("a.yaml", 3, 15)
    assert elbow.excerpt == "  joints: [é, elbow]"


def test_scalars_are_typed_as_in_yaml_1_2(write):
    root = read_yaml(write("a.yaml", "on: [no, 1e-3, 007, '7', true, ~, +z, 2024-01-01, !!str 1]"))
    assert root.plain() == {"on": ["no", 0.001, 7, "7", True, None, "+z", "2024-01-01", "1"]}
    assert root.get("on").items[2].text == "007"


def test_an_empty_file_is_none(write):
    assert read_yaml(write("a.yaml", "# nothing\n")).value is None


def test_aliases_and_merge_keys(write):
    root = read_yaml(write("a.yaml", "a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\nc: *a\n"))
    assert root.plain() == {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}, "c": {"x": 1, "y": 2}}
    assert root.get("c").key_location.line == 3


def test_repeats_can_be_merged(write):
    path = write("a.yaml", "a: {x: 1, y: 1}\na: {y: 2}\n")
    assert read_yaml(path, merge_repeats=True).plain() == {"a": {"x": 1, "y": 2}}


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("a: 1\nb: 2\na: 3\n", 3, "'a' is repeated from line 1"),
        ("a:\n\tb: 1\n", 2, "a tab"),
        ("a: [1, 2\nb: 3\n", 2, "starts on line 1"),
        ("a: 1\nb: \x00\n", 2, "U+0000"),
        ("a: 1\n---\nb: 2\n", 2, "second YAML document"),
        ("a: &a [*a]\n", 1, "no complete anchor"),
        ("a: 1\n[b]: 2\n", 2, "must be text"),
        ("a: {<<: 1}\n", 1, "takes a mapping"),
        pytest.param("[" * 5000, 1, "nested", id="deep"),
        pytest.param(DEEP_BY_ALIAS, 64, "nested", id="deep by alias"),
        pytest.param(BOMB, 6, "expands to more than", id="bomb"),
    ],
)
def test_a_fault_is_located(write, text, line, says):
    with pytest.raises(YamlError) as caught:
        read_yaml(write("a.yaml", text))
    assert says in caught.value.message
    assert str(pickle.loads(pickle.dumps(caught.value))).startswith(f"a.yaml:{line}:")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"nowhere\.yaml"):
        read_yaml(tmp_path / "nowhere.yaml")
