"""Journeys between cities on a stored timetable, with changes at stations that are in none of them."""

import datetime as dt
import random
from itertools import pairwise

import pytest

from support.feeds import hms, table, write_feed
from support.worlds import city, leg, place, write_pack
from triflow_graph import check, lookup_tools, plan, revise
from triflow_graph.tools.importers.gtfs import import_gtfs
from triflow_graph.tools.pack import open_pack

STOPS = {
    "a": ("Ash Central", 50, 6),
    "b": ("Birch Central", 50, 9),
    "bw": ("Birch West", 50, 8.9),
    "c": ("Cedar Central", 51, 9),
    "j": ("Mill (Vale) Hbf", 50, 7.5),
    "j2": ("Mill (Vale) Low Level", 50.001, 7.5),
    "k": ("Kiln Cross", 50.5, 8),
    "back": ("Border Halt", 50, 5.5),
}
CITIES = {"Ash": "a", "Birch": "b", "Cedar": "c"}
OUT = {"R1": "a 480 j 540", "R2": "j2 555 bw 610 b 620"}
BACK = {"R3": "b 1000 j 1060", "R4": "j 1080 a 1140"}
TRIP = {"origin": "Ash", "destinations": ["Birch"], "start": "2027-05-04", "days": 3}
MAY_4 = dt.date(2027, 5, 4)


@pytest.fixture
def pack_of(tmp_path):
    def build(runs, legs=(), **tables):
        """A trip is its stops, each with a minute of the day. One whose name begins with C is a coach."""
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.pack"
        spots = {name: {"lat": STOPS[stop][1], "lon": STOPS[stop][2]} for name, stop in CITIES.items()}
        cities = [city(name, zone="Europe/Berlin", region="Woods", **spot) for name, spot in spots.items()]
        kinds = ("lodging", "sight")
        places = [place(kind, f"{name} {kind}", name, 20, **spot) for name, spot in spots.items() for kind in kinds]
        write_pack(path, [*cities, city("Isle", zone="Europe/Berlin")], places, legs)
        calls = [
            (trip, stop, n, hms(int(minute)), hms(int(minute)))
            for trip, text in runs.items()
            for n, (stop, minute) in enumerate(zip(text.split()[::2], text.split()[1::2], strict=True))
        ]
        days = "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date"
        feed = {
            "agency": "agency_name,agency_timezone\nWood Lines,Europe/Berlin\n",
            "stops": table("stop_id,stop_name,stop_lat,stop_lon", [(key, *stop) for key, stop in STOPS.items()]),
            "routes": "route_id,route_type\nR,2\nC,200\n",
            "trips": table("route_id,service_id,trip_id,trip_short_name", [(t[0], "s", t, t) for t in runs]),
            "stop_times": table("trip_id,stop_id,stop_sequence,arrival_time,departure_time", calls),
            "calendar": f"{days}\ns,1,1,1,1,1,1,1,20270501,20270531\n",
        }
        import_gtfs(write_feed(tmp_path / "feed", **feed | tables), path)
        return path

    return build


def numbers(result):
    return [one.number for one in result.itinerary.items("leg")]


def test_a_change_is_made_at_a_station_outside_the_cities(pack_of):
    result = plan(TRIP, data=pack_of(OUT | BACK))
    first, second, *_ = result.itinerary.items("leg")
    assert result.ok and numbers(result) == ["R1", "R2", "R3", "R4"]
    assert (first.destination, second.change.place, second.change.minutes) == ("Mill (Vale) Hbf",) * 2 + (15,)
    assert "to Birch Central" in second.why and next(result.itinerary.items("transfer")).origin == "Birch Central"
    assert first.estimated and first.cost == second.cost > 0


def test_the_fares_of_the_feed_add_up(pack_of):
    fares = "fare_id,price,currency_type,payment_method,transfers\nf,12.50,EUR,1,0\n"
    result = plan(TRIP, data=pack_of(OUT | BACK, fare_attributes=fares))
    assert result.itinerary.cost_by_kind()["leg"] == 50 and not any(
        one.estimated for one in result.itinerary.items("leg")
    )


@pytest.mark.parametrize(("leaves", "taken"), [(548, "R2"), (547, "R5")])
def test_a_change_of_train_needs_eight_minutes(pack_of, leaves, taken):
    pack = pack_of({"R1": OUT["R1"], "R2": f"j {leaves} b 620", "R5": "j 600 b 680"})
    assert numbers(plan(TRIP | {"one_way": True}, data=pack)) == ["R1", taken]


def test_nobody_rides_away_to_meet_a_train_that_comes_back_through_town(pack_of):
    pack = pack_of(OUT | {"R1": "back 450 a 480 j 540", "R9": "a 400 back 430"})
    assert numbers(plan(TRIP | {"one_way": True}, data=pack)) == ["R1", "R2"]


def test_a_refused_mode_hides_no_slower_journey(pack_of):
    pack = pack_of(OUT | {"C1": "a 490 k 520", "C2": "k 540 b 570"})
    assert numbers(plan(TRIP | {"one_way": True, "arrive_by": "10:00"}, data=pack)) == ["C1", "C2"]
    assert numbers(plan(TRIP | {"one_way": True, "banned_modes": ["coach"]}, data=pack)) == ["R1", "R2"]


def test_a_flight_of_a_table_meets_the_trains_of_a_feed(pack_of):
    pack = pack_of(OUT, [leg("F1", "Isle", "Ash", 5, 6, mode="flight")])
    assert numbers(plan(TRIP | {"origin": "Isle", "one_way": True}, data=pack)) == ["F1", "R1", "R2"]


def test_dates_outside_the_timetable_are_named(pack_of):
    result = plan(TRIP | {"start": "2027-08-04"}, data=pack_of(OUT | BACK))
    assert result.status == "missing_data" and "Its timetable runs from 2027-05-01 to 2027-05-31" in result.message


@pytest.mark.parametrize("suffix", ["json", "md", "csv", "ics"])
def test_an_export_checks_as_it_was_planned(pack_of, tmp_path, suffix):
    result = plan(TRIP, data=(pack := pack_of(OUT | BACK)))
    result.save(tmp_path / f"plan.{suffix}")
    checked = check(tmp_path / f"plan.{suffix}", data=pack)
    said = [[(one.source, one.change) for one in r.itinerary.items("leg")] for r in (result, checked)]
    assert checked.ok and said[0] == said[1] and checked.itinerary.total == result.itinerary.total


def test_a_written_plan_may_take_any_train_and_is_held_to_its_connection(pack_of):
    pack = pack_of(OUT | BACK | {"R6": "j 543 b 700", "R7": "j 700 b 900"})
    text = "Day 1, 4 May 2027\n08:00 Train R1 from Ash to Mill (Vale)\n{} from Mill (Vale) to Birch\nBirch sight"
    asked = TRIP | {"days": 1, "one_way": True}
    assert check(text.format("11:40 Train R7"), asked, data=pack).ok
    tight = check(text.format("09:03 Train R6"), asked, data=pack)
    assert any("the connection at Mill (Vale) Hbf is too tight" in one.message for one in tight.checks)
    assert numbers(check(text.format("09:03 Train R6"), asked, data=pack, fix=True)) == ["R1", "R2"]


def test_a_revision_keeps_the_trains_and_their_bookings(pack_of):
    pack = pack_of(OUT | BACK | {"R5": "a 600 j 660", "R6": "j 675 b 740"})
    result = plan(TRIP | {"pinned": ["R6"]}, data=pack)
    assert numbers(result) == numbers(revise(result, "one more day", data=pack)) == ["R5", "R6", "R3", "R4"]
    booked = revise(result, "I have booked the train home", data=pack)
    assert [one.number for one in booked.itinerary.items("leg") if one.pinned] == ["R6", "R3", "R4"]


def test_the_lookup_as_a_tool_gives_the_same_journeys(pack_of):
    pack = pack_of(OUT | BACK)
    flights = next(one for one in lookup_tools(pack) if one.name == "flights")
    ours, theirs = plan(TRIP, data=pack), plan(TRIP, data=pack, tools=[flights])
    assert numbers(theirs) == numbers(ours) and abs(theirs.itinerary.total - ours.itinerary.total) < 1


def test_a_route_over_many_days_finds_the_one_day_on_which_a_train_runs(pack_of):
    trips = "route_id,service_id,trip_id,trip_short_name\nR,s,R1,R1\nR,s,R2,R2\nR,once,R7,R7\nR,s,R8,R8\nR,s,R9,R9\n"
    onward = {"R7": "b 600 k 640", "R8": "k 660 c 700", "R9": "c 900 a 1100"}
    pack = pack_of(OUT | onward, trips=trips, calendar_dates="service_id,date,exception_type\nonce,20270505,1\n")
    asked = TRIP | {"destinations": ["Birch", "Cedar"], "days": 8, "ordered": True}
    result = plan(asked, data=pack)
    assert [(one.number, one.start.day) for one in result.itinerary.days[1].of_kind("leg")] == [("R7", 5), ("R8", 5)]
    assert plan(asked | {"budget": result.itinerary.total}, data=pack).ok


def every_journey(trips, here, ready, rides=()):
    """By brute force, within one day: each way to Birch Central as (leaves, arrives, rides)."""
    for text in trips.values():
        calls = list(zip(text.split()[::2], map(int, text.split()[1::2]), strict=True))
        for on, (stop, leaves) in enumerate(calls):
            for there, arrives in calls[on + 1 :] if stop == here and leaves >= ready else ():
                if there == "b":
                    yield (*rides, leaves)[0], arrives, len(rides) + 1
                elif len(rides) < 3:
                    yield from every_journey(trips, there, arrives + 8, (*rides, leaves))


def test_no_quick_journey_is_missed_and_each_one_found_can_be_made(pack_of):
    changes = 0
    for seed in range(25):
        rng, trips = random.Random(seed), {"R0": "a 1300 b 1430"}
        for n in range(1, 16):
            stops, minute = (
                rng.sample(["a", "b", "c", "j", "k", "back"], rng.choice([2, 2, 3])),
                rng.randrange(480, 660),
            )
            trips[f"R{n}"] = " ".join(f"{stop} {(minute := minute + rng.randint(10, 30))}" for stop in stops)
        ways = open_pack(pack_of(trips)).ways()
        found = [(one,) for one in ways.direct("Ash", "Birch", MAY_4)]
        found += [chain.legs for chain in ways.with_changes("Ash", "Birch", MAY_4)]
        offered = {(legs[0].depart, legs[-1].arrive, len(legs)) for legs in found}
        possible = set(every_journey(trips, "a", 0))
        quickest = min(arrives - leaves for leaves, arrives, _ in possible)
        assert offered <= possible, seed
        assert all(a.destination == b.origin for legs in found for a, b in pairwise(legs)), seed
        for leaves, arrives, rides in possible:
            is_matched = any(a >= leaves and b <= arrives and count <= rides for a, b, count in offered)
            assert is_matched or arrives - leaves > 1.4 * quickest + 60, seed
        changes += any(len(legs) > 1 for legs in found)
    assert changes >= 8


def test_german_trains_go_forwards(shared_data, tmp_path):
    spots = {"Aachen": (50.775, 6.084), "Dresden": (51.05, 13.738)}
    cities = [city(name, lat=lat, lon=lon, zone="Europe/Berlin") for name, (lat, lon) in spots.items()]
    pack = write_pack(tmp_path / "de.pack", cities)
    import_gtfs(shared_data / "world" / "gtfs" / "db-fernverkehr-2019.zip", pack)
    ways = open_pack(pack).ways()
    for day in range(10, 17):
        chains = ways.with_changes("Aachen", "Dresden", dt.date(2019, 6, day))
        assert len(chains) >= 4 and all(one.end.lon > 6.5 for chain in chains for one in chain.legs)
