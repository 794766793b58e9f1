import pytest

from urdf_tools.wording import number


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [(150.3, 2, "150"), (-14612, 3, "-14600"), (1.25e6, 2, "1.2e+06"), (1e-5, 4, "1e-05")],
)
def test_numbers_of_everyday_size_have_no_exponent(value, digits, text):
    assert number(value, digits) == text
