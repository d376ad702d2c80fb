"""What is wrong, what the data cannot say, what is only a note, and what a repair leaves alone."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from support.checked_towns import stops, verdicts
from support.worlds import city, place, write_pack
from triflow_graph import check
from triflow_graph.checking.coverage import gap_in_cover
from triflow_graph.checking.gazetteer import PlaceNames
from triflow_graph.domain.world import World

TUESDAY = "Tuesday 2 March 2027, Lindau\n"
NAMES = {
    "Domschatzkammer": ("sight", "museum"),
    "Ulmer Tierpark Friedrichsau": ("sight", "zoo"),
    "Marienbrunnen": ("sight", "fountain"),
    "Burg Falkenstein": ("sight", "castle"),
    "Internationales Zeitungsmuseum": ("sight", "museum"),
    "Hotelli Torni": ("lodging", "hotel"),
    "Ragu (Italian kitchen)": ("restaurant", "restaurant"),
}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Cathedral Treasury", "Domschatzkammer"),
        ("Ulm Zoo", "Ulmer Tierpark Friedrichsau"),
        ("Marie Fountain", "Marienbrunnen"),
        ("Falkenstein Castle", "Burg Falkenstein"),
        ("Newspaper Museum", "Internationales Zeitungsmuseum"),
        ("Sokos Hotel Torni", "Hotelli Torni"),
        ("Ragu", "Ragu (Italian kitchen)"),
        ("Ulm Cathedral", None),
        ("Marien Tower", None),
        ("Falkenberg Castle", None),
        ("Royal Treasury", None),
        ("Sokos Hotel", None),
    ],
)
def test_a_name_may_be_translated_shortened_or_old_but_not_invented(written, meant):
    places = [place(kind, name, "Ulm", 0, category=category) for name, (kind, category) in NAMES.items()]
    found = PlaceNames.in_world(World.of([city("Ulm")], places), ["Ulm"]).find(written)
    assert (found and found.name) == meant


@pytest.mark.parametrize(
    ("spread", "is_partial"),
    [
        (lambda rng: rng.uniform(-0.008, 0.008), True),  # cut from the middle of a city
        (lambda rng: rng.gauss(0, 0.004), False),  # a small town, which thins out
        (lambda rng: rng.uniform(-0.06, 0.06), False),
    ],
)
def test_partial_cover_is_told_from_the_positions_alone(spread, is_partial):
    rng = random.Random(1)
    sights = [place("sight", f"S{n}", "Ulm", 0, lat=48 + spread(rng), lon=10 + spread(rng)) for n in range(300)]
    world = World.of([city("Ulm")], sights)
    assert bool(gap_in_cover(world, "Ulm", "sight")) == is_partial
    assert gap_in_cover(world, "Ulm", "restaurant") == "has no places to eat in Ulm"


def test_an_unknown_name_is_unverified_in_part_of_a_city_unless_the_policy_is_a_benchmarks():
    text = "Tuesday 4 May 2027, Helsinki\n- 10:00 Seurasaari Open-Air Museum\n- 15:00 Ateneum"
    result = check(text, fix=True)
    assert (result.status, result.changes) == ("planned", ())
    assert "only part of Helsinki" in verdicts(result, "unverified")["within_sandbox"]
    assert "within_sandbox" in verdicts(check(text, policy="travelplanner"))


def test_in_a_whole_city_it_fails_with_its_near_matches(checked):
    message = verdicts(checked(TUESDAY + "- Visit the Hilltop Aquarium Museum"))["within_sandbox"]
    assert "may still be real" in message and "write Hilltop Zoo" in message


@pytest.mark.parametrize("line", ["Explore Aeschach", "Train to Bregenz", "Lunch: Currywurst", "Beer Garden"])
def test_words_that_may_be_no_one_place_never_fail(checked, line):
    result = checked(f"{TUESDAY}- 10:00 Elisengarten\n- 13:00 {line}")
    assert result.ok and line in verdicts(result, "unverified")["within_sandbox"]


def test_a_finding_has_its_place_its_line_and_what_to_do(checked):
    result = checked("Day 1: Monday 1 March 2027\n- 9:00 Elisengarten\n- 11:00 Couven Museum\nDay 2\n- Story")
    (finding,) = next(one.findings for one in result.checks if one.rule == "opening_hours")
    assert (finding.day, finding.position, finding.line, finding.quote) == (0, 1, 3, "11:00 Couven Museum")
    assert finding.advice == "go on Tuesday 2 March, when it is open 10:00-18:00"
    again = checked(result.model_dump(mode="json"))
    assert verdicts(again) == verdicts(result)


def test_a_rule_that_names_only_rows_still_quotes_their_lines(checked):
    result = checked(TUESDAY + "- Landgrave Castle\n- Elisengarten")
    assert 'line 2: "Landgrave Castle"' in verdicts(result)["within_current_city"]


@pytest.mark.parametrize(("start", "is_a_rush"), [("10:25", True), ("10:26", False)])
def test_a_museum_needs_twenty_five_minutes_and_the_way(checked, start, is_a_rush):
    assert ("timing" in verdicts(checked(f"{TUESDAY}10:00 Couven-Museum\n{start} Lindauer Dom"))) == is_a_rush


def test_a_repeat_is_a_note_and_stays(checked):
    result = checked(TUESDAY + "- Lunch at Story\n- Dinner at Story", fix=True)
    assert (result.status, result.changes, stops(result)) == ("planned", (), [["Story", "Story"]])
    assert any("Story is repeated" in line for line in result.confirm)


def test_a_fix_gives_rushed_stops_a_fair_time_and_keeps_them_all(checked):
    fixed = checked(TUESDAY + "10:00 Couven-Museum\n10:10 Arts and Crafts Hall\n10:40 Lindauer Dom", fix=True)
    visits = list(fixed.itinerary.items())
    assert fixed.ok and {change.kind for change in fixed.changes} == {"moved"}
    assert all((b.start - a.start).seconds >= 75 * 60 for a, b in pairwise(visits))


def test_a_fix_moves_highlights_into_a_full_day_and_keeps_what_it_cannot_verify():
    text = """Day 1: Sunday 9 May 2027, Helsinki
    - 11:00 Seurasaari Island
    - 14:30 Temppeliaukio Church
    - 16:00 Sibelius Monument
    - 17:00 Hietaniemi Beach
    - 19:00 Dinner at Savotta (booked)
    Day 2
    - 10:00 Ateneum
    - 14:00 Amos Rex"""
    fixed = check(text, fix=True)
    sunday = list(fixed.itinerary.days[0].items)
    assert fixed.ok and {change.kind for change in fixed.changes} == {"moved"}
    museum, after = next(pair for pair in pairwise(sunday) if pair[0].name == "Ateneum")
    assert (after.start - museum.start).seconds >= 75 * 60
    assert stops(fixed)[0][-1] == "19:00 Savotta"


def test_no_fix_is_better_than_one_that_loses_an_unverified_place():
    text = "Day 1: 4 May 2027, Helsinki\n- 10:00 Seurasaari Island\n- 15:00 Ateneum"
    result = check(text, "Two days in Helsinki from 4 May 2027", fix=True)
    assert (result.status, result.changes) == ("violations", ())
    assert "would lose places" in result.message


def test_a_name_in_a_script_that_the_rows_lack_is_unverified_and_stays(tmp_path):
    eateries = [place("restaurant", f"老街{n}号饭馆", "Ulm", 9) for n in range(9)] + [
        place("restaurant", "Bo", "Ulm", 9)
    ]
    pack = write_pack(tmp_path / "ulm.pack", [city("Ulm")], [*eateries, place("sight", "Old Mill", "Ulm", 0)])
    day = "Tuesday 2 March 2027, Ulm\n"
    result = check(f"{day}12:30 Lunch at Quanjude", data=pack, fix=True)
    assert (result.changes, stops(result)) == ((), [["12:30 Quanjude?"]])
    assert "in another script" in verdicts(result, "unverified")["within_sandbox"]
    for line in ("12:30 Lunch at 全聚德", "10:00 Visit the Aurora Museum"):
        assert "within_sandbox" in verdicts(check(day + line, data=pack))


@pytest.mark.parametrize(
    ("name", "meant", "other"),
    [("Corn Square", ("square", 0.4), ("artwork", 0.5)), ("Big Anna", ("artwork", 0.9), ("artwork", 0.2))],
)
def test_of_namesakes_it_is_the_kind_that_the_name_says_or_the_best_known(tmp_path, name, meant, other):
    def sight(key, facts, lat):
        one = place("sight", name, "Ulm", 0, category=facts[0], prominence=facts[1], lat=lat, lon=10)
        return replace(one, id=key)

    mill = place("sight", "Old Mill", "Ulm", 0, lat=48, lon=10)
    pack = write_pack(tmp_path / "ulm.pack", [city("Ulm")], [mill, sight("a", other, 48), sight("b", meant, 48.01)])
    result = check(f"Tuesday 2 March 2027, Ulm\n- 10:00 Old Mill\n- 14:00 {name}", data=pack)
    assert [item.source for item in result.itinerary.items("visit")] == ["Old Mill", "b"]
