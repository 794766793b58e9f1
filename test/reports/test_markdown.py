import pytest

from urdf_tools.reports import markdown

PARSER = pytest.importorskip("markdown_it").MarkdownIt("js-default", {"html": True})
HOSTILE = [
    "<script>alert(1)</script>", "![x](y.png)", "a|b", "a\\|b", "*_finger_*", "__init__", "`x`",
    "``", "# title", "- item", "1. item", "---", "> quote", "&amp;", "~~gone~~", "end\\",
    "${prefix}joint_0", "[a]: b",
]  # fmt: skip


def shown(source):
    """The kinds and the contents of what a renderer makes of each run of text."""
    runs = [token.children for token in PARSER.parse(source) if token.type == "inline"]
    return [[(child.type, child.content) for child in run] for run in runs]


@pytest.mark.parametrize("words", HOSTILE)
def test_text_stays_text(words):
    assert shown(markdown.text(words)) == [[("text", words)]]
    assert shown(markdown.code(words)) == [[("code_inline", words)]]


@pytest.mark.parametrize("words", HOSTILE)
def test_text_stays_in_its_cell(words):
    table = markdown.table(["a", "b"], [[markdown.text(words), markdown.code(words)]])
    assert shown(table)[2:] == [[("text", words)], [("code_inline", words)]]


def test_ordinary_names_and_numbers_are_left_readable():
    assert markdown.text("base_link: 0.5 m (CAD)") == "base_link: 0.5 m (CAD)"


def test_line_ends_and_controls_cannot_start_a_block():
    assert markdown.text("a\n\n    b\x1b") == "a b\\\\x1b"
    assert markdown.code("a\nb") == "`a\\nb`"
