"""Words for spending little, for taxis, and for the ages of those who come."""

import pytest

TRIP = "Atlanta to Miami, 3 days from 4 May. "


@pytest.mark.parametrize(
    ("words", "is_thrifty"),
    [
        ("As cheap as possible.", True),
        ("Please keep costs down.", True),
        ("We want to save money.", True),
        ("It need not be as cheap as possible.", False),
        ("The hotel should be as cheap as possible.", False),
    ],
)
def test_thrift_is_of_the_whole_trip(read, words, is_thrifty):
    assert any(rule.kind == "thrift" for rule in read(TRIP + words).request.rules) == is_thrifty


def test_taxis_please_is_no_way_between_cities(read):
    request = read(TRIP + "Slow pace, taxis please.").request
    assert (request.modes, [rule.modes for rule in request.rules]) == ((), [("taxi",)])


def test_a_night_train_that_is_fine_is_no_length_and_no_mode(read):
    reading = read(TRIP + "As cheap as possible, a night train is fine.")
    assert (reading.request.days, reading.request.modes, reading.unhandled) == (3, (), ())


def test_ages_are_read_before_a_verb_of_travel(read):
    reading = read("Two adults and two kids aged 5 and 9 flying from Atlanta to Miami, 3 days from 4 May.")
    assert (reading.request.child_ages, reading.unhandled) == ((5, 9), ())


@pytest.mark.parametrize(("more", "pace"), [("", "relaxed"), (" A moderate pace.", "moderate")])
def test_old_age_relaxes_a_pace_that_is_not_given(read, more, pace):
    reading = read(TRIP + "With my parents, both over 70." + more)
    assert (reading.request.pace, reading.request.people, reading.unhandled) == (pace, 3, ())
