"""What the exports say of a ride for which there is no timetable."""

import io

import pytest
from rich.console import Console

from support.worlds import city, place, write_pack
from triflow_graph import Result, check, plan
from triflow_graph.export.terminal import print_result

TRIP = {"destinations": ["Town"], "start": "2027-05-04", "days": 2, "must_see": ["Lighthouse"]}
EITHER = "y public transport or taxi (time estimated)"


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    rows = [
        place("sight", "Lighthouse", "Town", 5, lat=60.05, lon=25),
        place("lodging", "Inn", "Town", 50, lat=60, lon=25),
    ]
    rows += [place("restaurant", f"Diner {n}", "Town", 10, lat=60, lon=25 + n / 1000) for n in range(6)]
    return write_pack(tmp_path_factory.mktemp("rides") / "town.pack", [city("Town", lat=60, lon=25)], rows)


@pytest.fixture(scope="module")
def result(pack):
    return plan(TRIP, data=pack)


@pytest.mark.parametrize("kind", ["md", "html", "ics", "gpx", "kml", "csv"])
def test_every_file_for_people_says_how_a_ride_is_taken(result, tmp_path, kind):
    result.save(tmp_path / f"trip.{kind}")
    assert EITHER in (tmp_path / f"trip.{kind}").read_text(encoding="utf-8").replace("\n ", "")


def test_the_terminal_says_it_of_each_ride_and_of_no_walk(result):
    screen = io.StringIO()
    print_result(result, Console(file=screen, width=100))
    rides = [item for item in result.itinerary.items("transfer") if item.mode == "ride"]
    assert screen.getvalue().count("By public transport") == len(rides) < len(list(result.itinerary.items("transfer")))


@pytest.mark.parametrize(("mode", "words"), [("taxi", "By taxi (time"), ("transit", "By public transport (time")])
def test_a_way_that_was_ruled_out_is_not_suggested(pack, mode, words):
    text = plan(TRIP | {"rules": [{"kind": "getting_around", "modes": ["walk", mode]}]}, data=pack).to_markdown()
    assert words in text and EITHER not in text


def test_the_files_still_read_back(result, pack, tmp_path):
    result.save(tmp_path / "trip.json")
    assert Result.load(tmp_path / "trip.json").itinerary == result.itinerary
    again = check(result.to_markdown(), data=pack)
    assert again.status == "planned" and again.itinerary.total == result.itinerary.total


def test_a_ride_is_called_an_estimate_once(pack):
    saved = plan(TRIP, data=pack).model_dump(mode="json")
    ride = next(item for day in saved["itinerary"]["days"] for item in day["items"] if item.get("mode") == "ride")
    ride["why"] = "an estimate; the way on foot is 1.6 km"
    assert f"{EITHER}; the way on foot is 1.6 km" in Result.model_validate(saved).to_markdown()
