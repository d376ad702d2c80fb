"""The direct rides of a pack's timetable, as legs between its cities."""

import datetime as dt
from collections.abc import Iterator, Mapping

from triflow_graph.domain.clock import minute_of, minutes_between, wall_minute
from triflow_graph.domain.places import Leg
from triflow_graph.tools.pack.reader import Pack
from triflow_graph.tools.pack.stations import Station, city_stations
from triflow_graph.travel.timetable.departures import Riding
from triflow_graph.travel.timetable.journeys import journeys_on

_OUTLYING_MINUTES = 30


def _from_town(stations: Mapping[int, Station]) -> dict[int, float]:
    best = min(station.rank for station in stations.values())
    return {stop: 0 if station.rank == best else _OUTLYING_MINUTES for stop, station in stations.items()}


def legs_between(pack: Pack, origin: str, destination: str, first: dt.date, last: dt.date) -> Iterator[Leg]:
    """Those that leave on the dates from `first` to `last`."""
    timetable, stations = pack.timetable, city_stations(pack)
    if timetable is None or origin == destination or origin not in stations or destination not in stations:
        return
    first = max(first, min(edition.first for edition in timetable.editions) - dt.timedelta(days=1))
    last = min(last, max(edition.last for edition in timetable.editions) + dt.timedelta(days=3))
    starts, ends = _from_town(stations[origin]), {destination: _from_town(stations[destination])}
    for day in range(first.toordinal(), last.toordinal() + 1):
        date, zone = dt.date.fromordinal(day), pack.cities[origin].zone or "UTC"
        for (ride,) in journeys_on(timetable, date, zone, starts, ends, Riding(changes=0))[destination]:
            yield Leg(
                id=ride.id,
                dataset=ride.dataset,
                mode=ride.line.mode or "train",
                origin=origin,
                destination=destination,
                number=ride.number,
                first_date=date,
                last_date=date,
                depart=minute_of(ride.departs),
                arrive=wall_minute(ride.arrives, date),
                minutes=minutes_between(ride.departs, ride.arrives),
                price=ride.fare,
                start=stations[origin][ride.stops[0]].point,
                end=stations[destination][ride.stops[-1]].point,
            )
