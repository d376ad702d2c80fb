"""When it gets dark."""

import datetime as dt
from functools import lru_cache
from zoneinfo import ZoneInfo

from astral import Observer, sun

from triflow_graph.domain.clock import DAY, wall_minute
from triflow_graph.domain.places import City

_LIGHT_AFTER_SUNSET = 20


def sunset(city: City, date: dt.date) -> int:
    """Its clock minute. Late in the night if it is unknown, or the sun does not set."""
    return nightfall(city, date) - _LIGHT_AFTER_SUNSET


@lru_cache(maxsize=1024)
def nightfall(city: City, date: dt.date) -> int:
    """The clock minute at which the light is gone. The end of the day if it is unknown, or the sun does not set."""
    if city.lat is None or city.lon is None or city.zone is None:
        return DAY
    try:
        sets = sun.sunset(Observer(city.lat, city.lon), date, ZoneInfo(city.zone))
    except ValueError:  # the midnight sun, or a polar night in which no hour is better than another
        return DAY
    minute = wall_minute(sets, date)
    return DAY if minute < DAY // 2 else minute + _LIGHT_AFTER_SUNSET  # it may set just after midnight
