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


@pytest.mark.parametrize(
    ("need", "words"), [({"rules": [{"kind": "no_stairs"}]}, "no stairs"), ({"wheelchair": True}, "wheelchair")]
)
def test_a_leading_sight_that_a_need_weighs_down_is_named(need, words):
    result = plan(TRIP | need)
    (line,) = left_out(result)
    assert "Helsinki Cathedral" in line and words in line
    assert line in revise(result, "why not Helsinki Cathedral?").message
    assert not left_out(revise(result, "add Helsinki Cathedral"))


def test_a_sight_that_is_avoided_anyway_is_not_laid_to_a_rule():
    assert not left_out(plan(TRIP | {"rules": [{"kind": "no_stairs"}], "avoid": ["churches"]}))


def test_a_leading_sight_that_a_rule_bars_is_named(tmp_path):
    rows = [place("sight", name, "Town", 5, category=name.lower(), prominence=0.9) for name in ("Tower", "Museum")]
    rows += [place("restaurant", f"Diner {n}", "Town", 10) for n in range(3)]
    pack = write_pack(tmp_path / "town.pack", [city("Town")], rows)
    result = plan(TRIP | {"destinations": ["Town"], "days": 1, "rules": [{"kind": "no_stairs"}]}, data=pack)
    assert left_out(result) == ['Left out, as "no stairs or climbs" does not allow it: Tower.']
