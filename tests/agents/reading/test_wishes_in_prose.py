"""Sights, dishes and beds that are asked for in passing, and remarks that only look like such wishes."""

import pytest

from triflow_graph.domain.marks import DISHES
from triflow_graph.domain.places import Place

TRIP, OUTLINE = "Helsinki 13-16 May, two of us. ", "Helsinki 05-13 4d 2p "
PLACES = [
    Place(id="made-up:1", dataset="made-up", kind="sight", city="Helsinki", name="Longjing Village"),
    Place(id="made-up:2", dataset="made-up", kind="sight", city="Helsinki", name="Great Wall"),
    Place(
        id="made-up:3",
        dataset="made-up",
        kind="restaurant",
        city="Helsinki",
        name="Q",
        extra={DISHES: ("dongpo pork",)},
    ),
]


@pytest.fixture(scope="module")
def bundled(wording):
    return wording.situation_for("bundled")


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("It would be a shame to skip Kiasma.", "must_see=Kiasma"),
        ("Sorry to skip Kiasma, but we have no time.", "avoid=Kiasma"),
        ("My heart is set on Oodi.", "must_see=Oodi"),
        ("I saw a video about Oodi and now I want to see it.", "must_see=Oodi"),
        ("My friend went to Oodi last year and hated it, and nobody wants to go there.", ""),
        ("My brother designed Oodi.", ""),
        ("I hear Kiasma is under renovation.", ""),
        ("We are interested in Cold War history.", "interests=history"),
        ("They have a guest room but we want a hotel.", ""),
        ("We have to stay with him.", ""),
        ("Our flat is only 40 square metres.", ""),
        ("He can walk about a kilometre and a half a day.", "+walk_limit,1.5"),
    ],
)
def test_only_a_wish_is_read_as_one(wording, bundled, text, labels):
    assert wording.judge(TRIP + text, OUTLINE + labels, bundled).faults == []


@pytest.mark.parametrize("words", ["Dongpo pork for dinner.", "One dinner of Dongpo pork."])
def test_a_dish_at_a_meal_is_a_table(read, words):
    (rule,) = read(TRIP + words, places_in=lambda _: PLACES).request.rules
    assert (rule.kind, rule.place.name, rule.meal) == ("table", "Dongpo pork", "dinner")


@pytest.mark.parametrize(
    ("words", "sight"),
    [
        ("A hotel by West Lake, Longjing village, a slow pace.", "Longjing village"),
        ("They want the Forbidden City, the Great Wall and Peking duck.", "Great Wall"),
    ],
)
def test_no_member_of_a_list_is_lost(read, words, sight):
    assert sight in read(TRIP + words, places_in=lambda _: PLACES).request.must_see
