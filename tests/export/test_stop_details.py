import datetime as dt

import pytest
from rich.console import Console

from triflow_graph import Result
from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.export.terminal import print_result
from triflow_graph.export.wording import distance

DATE = dt.date(2027, 5, 4)


def item(kind, name, hour, **facts):
    start = dt.datetime.combine(DATE, dt.time(hour))
    return Item(
        kind=kind,
        name=name,
        start=start,
        end=start + dt.timedelta(minutes=30),
        lat=60,
        lon=24 + hour / 100,
        **{"cost": 0, **facts},
    )


DETAILS = {
    "title": "Old Fort",
    "description": "A fort of 1748",
    "address": "Ranta 5",
    "hours": "10:00-18:00",
    "url": "https://fort.example/visit",
}
ITEMS = (
    item("meal", "Kahvila", 9, cost=5),
    item("visit", "Linna", 10, cost=9, **DETAILS),
    item("event", "Board meeting", 14),
    item("stay", "My sister's flat", 21, address="Kuja 1"),
)
RESULT = Result(status="planned", message="A day.", itinerary=Itinerary.of([Day(date=DATE, items=ITEMS)], "EUR"))


@pytest.fixture(params=["md", "ics", "gpx", "kml", "csv", "terminal"])
def text(request, tmp_path):
    if request.param == "terminal":
        console = Console(width=100)
        with console.capture() as captured:
            print_result(RESULT, console)
        return captured.get()
    RESULT.save(tmp_path / f"trip.{request.param}")
    return (tmp_path / f"trip.{request.param}").read_text(encoding="utf-8").replace("\n ", "")


def test_a_stop_shows_both_names_and_every_detail(text):
    assert [fact for fact in ("Linna", *DETAILS.values()) if fact not in text] == []


def test_the_travellers_own_event_and_bed_are_shown_with_no_price(text):
    assert "Board meeting" in text and "Kuja 1" in text and "free" not in text


@pytest.mark.parametrize(("leaves", "is_shown"), [(13, True), (11, False)])
def test_a_long_gap_after_a_stop_is_shown_as_free_time(leaves, is_shown):
    day = Day(date=DATE, items=(item("visit", "Linna", 10), item("transfer", "Walk", leaves, mode="walk")))
    result, console = Result(status="planned", message="A day.", itinerary=Itinerary.of([day], "EUR")), Console()
    with console.capture() as captured:
        print_result(result, console)
    for text in (captured.get(), result.to_html()):
        assert ("Free time" in text, "Free time, 2 h 30" in text) == (is_shown, is_shown)


def test_a_few_steps_are_never_no_distance():
    assert [distance(km) for km in (0.003, 0.254, 1.26)] == ["10 m", "250 m", "1.3 km"]
