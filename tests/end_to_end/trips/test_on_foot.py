"""Plans and checks along the streets."""

import pytest

from support.maps import node
from support.streets import river_town, spot
from triflow_graph import check, plan

TRIP = "Two days in Lisbon from 4 May 2027, we must see the Bank Museum"


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    far = node("Hill Fort", spot(100, -700), tourism="museum", opening_hours="09:00-20:00")
    return river_town(tmp_path_factory.mktemp("river"), far)


def hops_to(result, name):
    return [item for item in result.itinerary.items("transfer") if name in (item.origin, item.destination)]


def failed(result):
    return {one.rule: one.message for one in result.checks if one.verdict == "fail"}


@pytest.mark.parametrize(
    ("words", "takes_steps"),
    [
        ("", True),
        (". We are not bringing the buggy", True),
        (". One of us uses a wheelchair", False),
        (", with a baby in a pushchair", False),
        (". We have a stroller", False),
        (". No stairs", False),
    ],
)
def test_steps_are_avoided_for_those_who_cannot_take_them(pack, words, takes_steps):
    result = plan(TRIP + words, data=pack)
    walks = [hop.km for hop in hops_to(result, "Bank Museum") if hop.mode == "walk" and hop.path]
    assert result.ok and any(km < 0.6 for km in walks) == takes_steps


@pytest.mark.parametrize("words", ["We have a pushchair", "One of us uses a wheelchair", "No stairs"])
def test_a_check_finds_the_steps_in_a_plan_made_without_the_need(pack, words):
    checked = check(plan(TRIP, data=pack), request=f"{TRIP}. {words}", data=pack)
    assert any("Bank Museum" in message and "steps" in message for message in failed(checked).values())


def test_every_walk_in_the_bundled_city_has_its_path():
    walks = [
        hop for hop in plan("Two days in Helsinki from 4 May 2027").itinerary.items("transfer") if hop.mode == "walk"
    ]
    assert len(walks) > 10 and all(walk.path and walk.source == "streets" for walk in walks)


def test_a_walk_beyond_the_streets_says_that_it_is_an_estimate(pack):
    result = plan(f"{TRIP} and Hill Fort", data=pack)
    assert {(hop.source, hop.path) for hop in hops_to(result, "Hill Fort")} == {("estimate:travel-time", None)}
    assert any("Hill Fort" in line and "beyond the streets" in line for line in result.confirm)


def test_the_walk_from_the_travellers_own_address_follows_the_streets(pack):
    result = plan(f"{TRIP}. We are staying at my sister's flat at 50 South Road", data=pack)
    (bed,) = result.itinerary.items("stay")
    assert (bed.lat, bed.lon) == pytest.approx(spot(500, -12), abs=1e-5)
    assert any(hop.source == "streets" and hop.path for hop in hops_to(result, bed.name))


@pytest.mark.parametrize(("crossing", "words"), [("construction", "needs at least 6"), ("footway", "there is time")])
def test_a_check_knows_when_the_river_must_be_gone_round(tmp_path, crossing, words):
    pack = river_town(tmp_path, crossing={"highway": crossing})
    text = "Lisbon, 4 May 2027\n- 10:00-11:00 Bank Museum\n- 11:03-12:00 Lunch at Sardinha"
    assert words in next(one.message for one in check(text, data=pack).checks if one.rule == "timing")


@pytest.mark.parametrize("form", ["json", "md", "csv", "ics"])
def test_a_walk_limit_counts_the_real_length_in_the_plan_and_in_each_export(tmp_path, form):
    asked = "Two days in Helsinki from 4 May 2027, at most {} km of walking a day"
    result = plan(asked.format(2))
    days = [sum(hop.km for hop in day.of_kind("transfer") if hop.mode == "walk") for day in result.itinerary.days]
    assert 1 < max(days) <= 2.01
    result.save(tmp_path / f"trip.{form}")
    assert not failed(check(tmp_path / f"trip.{form}", request=asked.format(2)))
    assert "walk_limit" in failed(check(tmp_path / f"trip.{form}", request=asked.format(round(max(days) - 0.2, 1))))
