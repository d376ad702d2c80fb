"""Kinds of two words, and the sights that a rule keeps out."""

import pytest

from support.worlds import city, place, write_pack
from triflow_graph import plan, revise
from triflow_graph.domain.names import has_theme, of_that_kind

TRIP = {"destinations": ["Helsinki"], "start": "2027-06-04", "days": 2}
ART = {"Ateneum", "Kiasma", "Amos Anderson taidemuseo"}


def visited(result):
    return {item.name for item in result.itinerary.items("visit")}


def sight(name, category, *tags):
    return place("sight", name, "Town", 5, category=category, tags=tags)


@pytest.mark.parametrize(
    ("theme", "row", "fits"),
    [
        ("art museums", sight("Aula", "museum", "culture", "art"), True),
        ("art museums", sight("Coin Room", "museum", "culture"), False),
        ("art museums", sight("Bronze Horse", "artwork", "art"), False),
        ("history museum", sight("Old Mill", "museum", "history and culture"), True),
        ("history museum", sight("Museum of Local History", "museum"), True),
        ("history museum", sight("Keep", "castle", "history"), False),
        ("botanical gardens", sight("Town Botanic Garden", "park"), True),
        ("botanical gardens", sight("Rose Garden", "garden"), False),
        ("botanical gardens", sight("Botanic Garden Bridge", "bridge"), False),
        ("Central Park", sight("Central Memorial Park", "park"), False),
        ("South American", place("restaurant", "Mix", "Town", 5, tags=("south indian", "american")), False),
    ],
)
def test_a_kind_of_two_words_fits_what_is_both(theme, row, fits):
    assert has_theme(row, theme) == fits


def test_a_kind_that_is_also_a_name_means_the_place_of_that_name():
    rows = [sight("Science Museum", "museum"), sight("Museum of Farm Science", "museum")]
    assert (of_that_kind("the Science Museum", rows), of_that_kind("science museums", rows)) == (rows[:1], rows)


def test_such_a_kind_is_avoided_liked_and_insisted_on():
    avoided = plan("Two days in Helsinki from 4 June 2027, no art museums")
    assert not ART & visited(avoided) and not any("is known as" in check.message for check in avoided.checks)
    liked = plan(TRIP | {"interests": ["art museums"], "must_see": ["botanical gardens"]})
    assert liked.unmet == () and set(liked.wishes[0].by) <= ART
    assert "Kaisaniemen kasvitieteellinen puutarha" in visited(liked)


def left_out(result):
    return [one for one in result.assumptions if one.startswith("Left out")]


NEEDS = [{"rules": [{"kind": "no_stairs"}]}, {"wheelchair": True}]
A_DAY = TRIP | {"destinations": ["Town"], "days": 1, "pace": "relaxed"}


@pytest.fixture
def hilly(tmp_path):
    """More sights than a relaxed day holds."""

    def sight(name, prominence, **features):
        facts = {"category": name.lower(), "prominence": prominence, "features": features, "visit_minutes": 60}
        return place("sight", name, "Town", 5, **facts)

    rows = [sight("Tower", 0.9), sight("Crypt", 0.9, wheelchair=False), sight("Church", 0.95), sight("Palace", 0.9)]
    rows += [sight("Garden", 0.8), sight("Museum", 0.75, wheelchair=True)]
    rows += [place("restaurant", f"Diner {n}", "Town", 10) for n in range(3)]
    return write_pack(tmp_path / "town.pack", [city("Town")], rows)


@pytest.mark.parametrize("need", NEEDS)
def test_known_and_leading_sights_come_before_a_lesser_one_of_unknown_access(hilly, need):
    result = plan(A_DAY | need, data=hilly)
    marked = {item.name: "access is unverified" in item.why for item in result.itinerary.items("visit")}
    assert marked == {"Church": True, "Palace": True, "Museum": False}


@pytest.mark.parametrize("need", NEEDS)
def test_a_sight_with_steps_and_a_likely_climb_are_left_out_and_named(hilly, need):
    result = plan(A_DAY | need, data=hilly)
    known, likely = left_out(result)
    assert known.endswith("does not allow it: Crypt.") and "mostly have steps: Tower." in likely
    assert likely in revise(result, "why not Tower?", data=hilly).message
    assert "Tower" in visited(revise(result, "add Tower", data=hilly))


def test_a_sight_that_is_avoided_anyway_is_not_laid_to_a_rule(hilly):
    assert not left_out(plan(A_DAY | NEEDS[0] | {"avoid": ["Tower", "Crypt"]}, data=hilly))
