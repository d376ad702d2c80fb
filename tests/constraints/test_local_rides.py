import datetime as dt
import json

import pytest

from support.metro_town import WEEK, feed_tables, metro_pack, planned, rides, verdict
from support.worlds import city, write_pack
from triflow_graph import check
from triflow_graph.tools.pack.reader import open_pack


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return metro_pack(tmp_path_factory.mktemp("metro"))


@pytest.fixture(scope="module")
def result(pack):
    return planned(pack)


@pytest.fixture
def checked(pack, result, tmp_path):
    def run(tamper=None, data=pack, plan=result, **options):
        saved = json.loads(plan.model_dump_json())
        items = (item for day in saved["itinerary"]["days"] for item in day["items"] if item.get("steps"))
        if tamper:
            tamper(max(items, key=lambda item: sum(step["mode"] != "walk" for step in item["steps"])))
        (tmp_path / "plan.json").write_text(json.dumps(saved))
        return check(tmp_path / "plan.json", data=data, **options)

    return run


def move(timed, minutes, *ends):
    for end in ends or ("start", "end"):
        timed[end] = (dt.datetime.fromisoformat(timed[end]) + dt.timedelta(minutes=minutes)).isoformat()


def move_all(item, minutes):
    for timed in (item, *item["steps"]):
        move(timed, minutes)


def test_an_untouched_plan_passes_at_its_own_price(checked, result):
    again = checked()
    assert (again.status, verdict(again).verdict) == ("planned", "pass")
    assert again.itinerary.total == result.itinerary.total


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda item: item["steps"][1].update(line="9"), "the timetable has no"),
        (lambda item: item["steps"][1].update(direction="Nowhere"), "the timetable has no"),
        (lambda item: item["steps"][1].update(origin="Nowhere"), "the timetable has no"),
        (lambda item: item["steps"][1].update(mode="tram"), "the timetable has no"),
        (lambda item: move(item["steps"][1], 1, "start"), "the timetable has no"),
        (lambda item: move(item["steps"][1], -1, "end"), "the timetable has no"),
        (lambda item: move(item["steps"][1], 10), "the change to"),
        (lambda item: move(item["steps"][0], 5, "start"), "no time to walk"),
        (lambda item: item["steps"].pop(-2), "no time to walk"),
        (lambda item: move_all(item, 60), "arrives after"),
        (lambda item: move_all(item, -2 * 24 * 60), "the steps are not on"),
        (lambda item: item.update(steps=[]), "names no ride"),
    ],
)
def test_a_tampered_ride_fails(checked, tamper, fault):
    again = checked(tamper)
    assert (again.status, verdict(again).verdict) == ("violations", "fail") and fault in verdict(again).message


@pytest.mark.parametrize(("suffix", "expected"), [("md", "pass"), ("csv", "pass"), ("ics", "unverified")])
def test_our_text_exports_are_read_back_with_their_fares(pack, result, tmp_path, suffix, expected):
    result.save(tmp_path / f"plan.{suffix}")
    again = check(tmp_path / f"plan.{suffix}", data=pack)
    assert (again.status, again.itinerary.total, verdict(again).verdict) == (
        "planned",
        result.itinerary.total,
        expected,
    )


def test_a_tampered_fare_fails(checked):
    again = checked(lambda item: item.update(cost=0.5))
    assert any("costs 1.70 EUR, not 0.50 EUR" in one.message for one in again.checks if one.verdict == "fail")


def test_a_ride_that_no_longer_runs_fails_and_is_mended(checked, tmp_path):
    later = metro_pack(tmp_path, **feed_tables(first=6 * 60 + 3))
    assert verdict(checked(data=later)).verdict == "fail"
    mended = checked(data=later, fix=True)
    assert mended.status == "planned" and all(ride.start.minute % 10 in (3, 7) for ride in rides(mended))


def test_a_ride_on_a_day_with_no_service_fails(checked, tmp_path):
    other = metro_pack(tmp_path, calendar=WEEK + "all,1,0,0,1,1,1,1,20270501,20270531\n")
    assert "on Tuesday 11 May" in verdict(checked(data=other)).message


def test_steps_at_a_stop_fail_a_wheelchair_and_silence_is_a_doubt(checked, pack, tmp_path):
    rolling = planned(pack, ", wheelchair")
    assert verdict(rolling).verdict == "pass"
    barred = metro_pack(tmp_path, **feed_tables(barred=["East"]))
    assert "is not step-free" in verdict(checked(data=barred, plan=rolling)).message
    silent = metro_pack(tmp_path, stops=feed_tables()["stops"].replace("wheelchair_boarding", "other"))
    assert verdict(checked(data=silent, plan=rolling)).verdict == "unverified"


def test_without_a_timetable_the_rides_are_unverified(checked, pack, tmp_path):
    places = [place for kind in ("sight", "restaurant", "lodging") for place in open_pack(pack).places("Linton", kind)]
    again = checked(data=write_pack(tmp_path / "bare.pack", [city("Linton", zone="Europe/Berlin")], places))
    assert again.status == "planned"
    assert any("no timetable" in one.message for one in again.checks if one.verdict == "unverified")
