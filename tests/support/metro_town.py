"""A long thin town with two metro lines that cross, and a ferry."""

import datetime as dt

from support.feeds import hms, table, write_feed
from support.worlds import city, place, write_pack
from triflow_graph import plan
from triflow_graph.tools.importers.gtfs import import_gtfs

TUESDAY = dt.date(2027, 5, 11)
WEEK = "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n"
STOPS = {  # about 3.3 km apart
    "West": (50.0, 7.954),
    "Cross": (50.0, 8.0),
    "East": (50.0, 8.046),
    "North": (50.03, 8.0),
    "Quay": (50.0, 7.9545),
    "Isle": (49.97, 7.954),
}
LINES = {"1": (1, ["West", "Cross", "East"]), "2": (1, ["Cross", "North"]), "F": (4, ["Quay", "Isle"])}
MINUTES_A_STOP = 4


def near(stop):
    """Five minutes on foot from it."""
    lat, lon = STOPS[stop]
    return {"lat": lat + 0.0025, "lon": lon}


def feed_tables(every=10, first=6 * 60, last=23 * 60, barred=()):
    """Both ways on each line, on every day of May 2027. The stops in `barred` have steps."""
    trips, calls = [], []
    for line, (_, stops) in LINES.items():
        for way in (stops, stops[::-1]):
            for start in range(first, last, every):
                trip = f"{line}-{way[0]}-{start}"
                trips.append((line, "all", trip, way[-1], 1))
                times = (hms(start + order * MINUTES_A_STOP) for order in range(len(way)))
                calls += [(trip, stop, order, at, at) for order, (stop, at) in enumerate(zip(way, times, strict=True))]
    return {
        "agency": "agency_name,agency_timezone\nTown Lines,Europe/Berlin\n",
        "stops": table(
            "stop_id,stop_name,stop_lat,stop_lon,wheelchair_boarding",
            ((name, name, *spot, 2 if name in barred else 1) for name, spot in STOPS.items()),
        ),
        "routes": table("route_id,route_short_name,route_type", ((n, n, kind) for n, (kind, _) in LINES.items())),
        "trips": table("route_id,service_id,trip_id,trip_headsign,wheelchair_accessible", trips),
        "stop_times": table("trip_id,stop_id,stop_sequence,arrival_time,departure_time", calls),
        "calendar": WEEK + "all,1,1,1,1,1,1,1,20270501,20270531\n",
        "fare_attributes": "fare_id,price,currency_type,transfers\none,1.70,EUR,\n",
    }


def metro_pack(folder, hours=None, **tables):
    level = {"features": {"wheelchair": True}}
    places = [
        place("lodging", "West Inn", "Linton", 80, **near("West"), **level),
        place("sight", "North Tower", "Linton", 5, hours=hours, visit_minutes=60, **near("North"), **level),
        place("sight", "East Gallery", "Linton", 5, visit_minutes=60, **near("East"), **level),
        place("sight", "Isle Fort", "Linton", 5, visit_minutes=60, **near("Isle"), **level),
        *(place("restaurant", f"{stop} Bistro", "Linton", 15, **near(stop), **level) for stop in STOPS),
    ]
    pack = write_pack(folder / "metro.pack", [city("Linton", lat=50.0, lon=8.0, zone="Europe/Berlin")], places)
    import_gtfs(write_feed(folder / "feed", **feed_tables() | tables), pack)
    return pack


def planned(pack, wishes="", start=TUESDAY):
    text = f"Two days in Linton from {start}, must see North Tower and East Gallery and Isle Fort{wishes}"
    result = plan(text, data=pack, today=dt.date(2027, 1, 1))
    assert result.status == "planned", result.message
    return result


def transits(result):
    return [item for item in result.itinerary.items("transfer") if item.mode == "transit"]


def rides(result):
    return [step for item in transits(result) for step in item.steps if step.mode != "walk"]


def verdict(result):
    return next(check for check in result.checks if check.rule == "local_rides")
