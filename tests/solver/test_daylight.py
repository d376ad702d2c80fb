"""The hour at which the light is gone."""

import datetime as dt

import pytest

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.daylight import nightfall
from triflow_graph.domain.places import City

HELSINKI = City(name="Helsinki", zone="Europe/Helsinki", lat=60.17, lon=24.94)
TROMSO = City(name="Tromsø", zone="Europe/Oslo", lat=69.65, lon=18.96)
REYKJAVIK = City(name="Reykjavík", zone="Atlantic/Reykjavik", lat=64.15, lon=-21.94)
MIDSUMMER, MIDWINTER = dt.date(2027, 6, 21), dt.date(2027, 12, 21)


def test_a_northern_winter_day_ends_in_the_afternoon():
    assert nightfall(HELSINKI, MIDWINTER) == pytest.approx(15 * 60 + 32, abs=5)


@pytest.mark.parametrize("city", [TROMSO, REYKJAVIK, City(name="Nowhere")])
def test_no_hour_is_dark_where_the_sun_stays_up_past_midnight_or_the_place_is_unknown(city):
    assert nightfall(city, MIDSUMMER) >= DAY
