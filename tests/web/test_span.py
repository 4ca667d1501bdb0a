import pytest

from mindfray.web.span import Span


@pytest.mark.parametrize(
    "typed", ["12", "0", "1.5", "two", "1e0", "nan", "-", ".", "1,5", "9" * 400]
)
def test_what_a_field_cannot_take_is_refused_with_the_range(typed):
    assert Span(1, 9).read(typed) is None
    assert Span(1, 9).objection(typed) == "Type a whole number from 1 to 9."


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        (" 7 ", 7),
        ("+2", 2),
        ("\N{MINUS SIGN}3", -3),
        ("4.0", 4),
        (".5", 0.5),
        ("1,250.75", 1250.75),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, number):
    span = Span(whole=False)
    assert repr(span.read(typed)) == repr(number)
    assert span.objection(typed) is None


def test_a_blank_is_no_number_and_no_fault():
    assert Span(1, 9).read(" ") is None
    assert Span(1, 9).objection(" ") is None
