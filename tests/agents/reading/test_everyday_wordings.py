"""Wordings of people whose first language is not English."""

import pytest

from triflow_graph.domain.marks import DISHES
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules import NoStairs, WalkLimit

PLACES = [
    Place(id="a", kind="sight", city="Helsinki", name="Esplanadi"),
    Place(id="b", kind="sight", city="Helsinki", name="Q1", tags=("mountain",)),
    Place(id="c", kind="restaurant", city="Helsinki", name="Q2", extra={DISHES: ("salmon soup",)}),
]


@pytest.fixture
def reading(read):
    return lambda words: read(f"Two days in Helsinki from 4 May. {words}", places_in=lambda _: PLACES)


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [
        ("2 adults 1 child and 1 elderly.", "people", 4),
        ("Two adults and two elderly people.", "people", 4),
        ("3 adults, 2 elders and a child.", "people", 6),
        ("I am taking two old people.", "people", 3),
        ("Me and my two elderly aunts.", "people", 3),
        ("5 people, including 2 elderly and 1 child.", "people", 5),
        ("We two are going.", "people", 2),
        ("We three want to go.", "people", 3),
        ("Family of three, child is 8.", "child_ages", (8,)),
        ("Not too many attractions.", "pace", "relaxed"),
        ("We don't want to see too many sights.", "pace", "relaxed"),
        ("The cheaper the hotel the better.", "hotel_class", "economy"),
        ("The hotel should be as cheap as possible.", "hotel_class", "economy"),
        ("The other day just stroll on the Esplanadi.", "must_see", ("Esplanadi",)),
        ("Walk around Esplanadi.", "must_see", ("Esplanadi",)),
        ("We want to ride the Sky Wheel.", "must_see", ("Sky Wheel",)),
        ("We want to try salmon soup.", "cuisines", ("Salmon Soup",)),
        ("Don't like climbing mountains.", "avoid", ("mountains",)),
        ("We hate mountain climbing.", "avoid", ("mountain",)),
    ],
)
def test_it_is_read_with_nothing_left_over(reading, words, field, value):
    found = reading(words)
    assert (getattr(found.request, field), found.unhandled) == (value, ())


@pytest.mark.parametrize(
    ("words", "kinds"),
    [
        ("My legs are not very good.", [WalkLimit]),
        ("Dad has weak legs.", [WalkLimit]),
        ("Don't like climbing mountains.", []),
        ("I can't climb mountains.", [NoStairs]),
        ("We don't like climbing stairs.", [NoStairs]),
    ],
)
def test_a_weakness_makes_a_rule_and_a_taste_does_not(reading, words, kinds):
    assert [type(rule) for rule in reading(words).request.rules] == kinds


def test_the_old_people_are_those_named_before(reading):
    found = reading("I take my parents. The old people's legs are not good.")
    assert (found.request.people, found.unhandled) == (3, ())


@pytest.mark.parametrize("words", ["We want to ride a bike.", "We don't want to walk around Esplanadi."])
def test_a_way_of_moving_is_no_sight(reading, words):
    found = reading(words)
    assert (found.request.must_see, found.request.avoid) == ((), ())
    assert found.unhandled
