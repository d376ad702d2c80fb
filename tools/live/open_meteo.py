"""Weather from Open-Meteo: the forecast as far as it reaches, and beyond it what past years were like."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from triflow_graph.domain.clock import DAY, in_zone, wall_minute
from triflow_graph.domain.places import City, Dataset
from triflow_graph.domain.weather import DayWeather, sun_times
from triflow_graph.text.lists import counted, table
from triflow_graph.tools.live.enquiry import LiveEnquiry, Moment
from triflow_graph.tools.services.http import address_of

SOURCE = Dataset(
    id="open-meteo", attribution="Weather data by Open-Meteo.com", licence="CC BY 4.0", url="https://open-meteo.com/"
)

_HOSTS = {"forecast": "https://api.open-meteo.com", "archive": "https://archive-api.open-meteo.com"}
_ONE_DAY, _REACH = dt.timedelta(days=1), dt.timedelta(days=15)
_YEARS, _DAYS_AROUND = 10, 7
_WET_HOUR_MM, _WET_HOUR_CHANCE, _WET_DAY_MM = 0.2, 60, 1.0
_HOURLY = "precipitation,precipitation_probability"
_PAST = "temperature_2m_max,temperature_2m_min,precipitation_sum"
_DAILY = f"{_PAST},precipitation_probability_max,weather_code,sunrise,sunset"
_WMO_CODES = table(
    """clear: 0; mainly clear: 1; partly cloudy: 2; overcast: 3; fog: 45, 48; drizzle: 51, 53, 55; light rain: 61;
    rain: 63; heavy rain: 65; freezing rain: 56, 57, 66, 67; snow: 71, 73, 75, 77; showers: 80, 81, 82;
    snow showers: 85, 86; thunderstorms: 95, 96, 99"""
)

Figures = list[Annotated[float, Field(ge=-10_000, le=10_000)] | None]


class _Hours(BaseModel):
    time: list[Moment] = []
    precipitation: Figures = []
    precipitation_probability: Figures = []


class _Days(BaseModel):
    time: list[dt.date]
    temperature_2m_max: Figures = []
    temperature_2m_min: Figures = []
    precipitation_sum: Figures = []
    precipitation_probability_max: Figures = []
    weather_code: list[int | None] = []
    sunrise: list[Moment | None] = []
    sunset: list[Moment | None] = []


class _Reply(BaseModel):
    """Parallel arrays, in which any value may be null."""

    utc_offset_seconds: int = Field(0, gt=-86_400, lt=86_400)
    hourly: _Hours = _Hours()
    daily: _Days
    hourly_units: dict[str, str] = {}
    daily_units: dict[str, str] = {}

    def at(self, index: int, name: str) -> Any:
        """A variable's value, in degrees Celsius or millimetres where it has such a unit."""
        series, units = (
            (self.hourly, self.hourly_units) if name in _Hours.model_fields else (self.daily, self.daily_units)
        )
        value = next(iter(getattr(series, name)[index : index + 1]), None)
        if value is None or not isinstance(value, float):
            return value
        return round({"°F": (value - 32) / 1.8, "inch": value * 25.4}.get(units.get(name, ""), value), 1)

    def local(self, moment: dt.datetime, city: City) -> dt.datetime:
        """One offset serves the whole reply, so after a clock change its times are an hour out."""
        stated = moment.replace(tzinfo=dt.timezone(dt.timedelta(seconds=self.utc_offset_seconds)))
        return in_zone(stated, city.zone) if city.zone else moment


def weather(enquiry: LiveEnquiry) -> dict[str, Any]:
    query, today = enquiry.query, enquiry.today
    cities = query.visited
    dates = [query.scope.first + n * _ONE_DAY for n in range((query.last - query.scope.first).days + 1)]
    near = [date for date in dates if today - _ONE_DAY <= date <= today + _REACH]
    forecasts = enquiry.each(cities, lambda name: _forecast(enquiry, enquiry.placed(name), near)) if near else {}
    found = [day for days in forecasts.values() for day in days]
    covered = {(day.city, day.date) for day in found}
    # A forecast that failed is not made up for by the climate, so that an earlier one can stand.
    open_dates = {
        name: [date for date in dates if (name, date) not in covered and (name in forecasts or date not in near)]
        for name in cities
    }
    usual = enquiry.each(
        [name for name in cities if open_dates[name]],
        lambda name: _usual(enquiry, enquiry.placed(name), open_dates[name]),
    )
    found += [day for days in usual.values() for day in days]
    for name, days in usual.items():
        if lacking := len(open_dates[name]) - len(days):
            enquiry.remarks.append(f"Open-Meteo has no weather for {counted(lacking, 'day')} in {name}.")
    return {"source": SOURCE, "weather": tuple(found)}


def _ask(enquiry: LiveEnquiry, what: str, city: City, **params: object) -> tuple[_Reply, dict[str, Any]]:
    """The reply, and the fields that every day from it has."""
    root = address_of("open_meteo", _HOSTS[what]).rstrip("/").removesuffix("/v1")
    params = {"latitude": city.lat, "longitude": city.lon, "timezone": city.zone or "auto", **params}
    reply = enquiry.send(f"{root}/v1/{what}", params={name: str(value) for name, value in params.items()})
    return enquiry.read(reply, _Reply), {"city": city.name, "source": SOURCE.id, "fetched": reply.fetched}


def _forecast(enquiry: LiveEnquiry, city: City, dates: list[dt.date]) -> list[DayWeather]:
    last = min(dates[-1] + _ONE_DAY, enquiry.today + _REACH)  # a day's last hour is stamped with the next day
    reply, common = _ask(enquiry, "forecast", city, start_date=dates[0], end_date=last, hourly=_HOURLY, daily=_DAILY)
    wet, days = list(_wet_hours(reply, city)), []
    for index, date in enumerate(reply.daily.time):
        figures = _figures(reply, index)
        if date not in dates or figures["high"] is None:
            continue
        chance, code = reply.at(index, "precipitation_probability_max"), reply.at(index, "weather_code")
        sun = {name: reply.at(index, name) for name in ("sunrise", "sunset")}
        sun = {name: wall_minute(reply.local(moment, city), date) for name, moment in sun.items() if moment}
        sun = {name: min(DAY, max(0, minute)) for name, minute in sun.items()} or sun_times(city, date)
        said = {"summary": _WMO_CODES.get(str(code)), "rain_chance": None if chance is None else round(chance)}
        with suppress(ValidationError):  # a day with impossible figures is as good as missing
            days.append(DayWeather(date=date, wet=_spells(wet, date), **common, **figures, **sun, **said))
    return days


def _figures(reply: _Reply, index: int) -> dict[str, Any]:
    return {
        ours: reply.at(index, name) for ours, name in zip(("high", "low", "rain_mm"), _PAST.split(","), strict=True)
    }


def _wet_hours(reply: _Reply, city: City) -> Iterator[tuple[dt.datetime, dt.datetime]]:
    """Each figure is for the hour that ends at its time."""
    for index, end in enumerate(reply.hourly.time):
        rain, chance = (reply.at(index, name) or 0 for name in _HOURLY.split(","))
        if rain >= _WET_HOUR_MM or chance >= _WET_HOUR_CHANCE:
            yield reply.local(end - dt.timedelta(hours=1), city), reply.local(end, city)


def _spells(hours: list[tuple[dt.datetime, dt.datetime]], date: dt.date) -> tuple[tuple[int, int], ...]:
    spells: list[tuple[int, int]] = []
    for start, end in sorted((max(0, wall_minute(a, date)), min(DAY, wall_minute(b, date))) for a, b in hours):
        if start >= end:
            continue
        if spells and start <= spells[-1][1]:
            start = spells.pop()[0]
        spells.append((start, end))
    return tuple(spells)


def _usual(enquiry: LiveEnquiry, city: City, dates: list[dt.date]) -> list[DayWeather]:
    """From the fortnight around each date in the last ten years. The archive has no chance of rain."""
    year = (min(enquiry.today, dt.date.today()) - 10 * _ONE_DAY).year  # the archive lags by some days
    first, last = dt.date(year - _YEARS, 1, 1), dt.date(year - 1, 12, 31)
    reply, common = _ask(enquiry, "archive", city, start_date=first, end_date=last, daily=_PAST)
    past = [(day.timetuple().tm_yday, _figures(reply, index)) for index, day in enumerate(reply.daily.time)]
    days = []
    for date in dates:
        number = date.timetuple().tm_yday
        near = (figures for other, figures in past if (other - number + _DAYS_AROUND) % 365 <= 2 * _DAYS_AROUND)
        if not (alike := [figures for figures in near if None not in figures.values()]):
            continue
        means = {name: round(fmean(one[name] for one in alike), 1) for name in ("low", "high")}
        share = round(100 * fmean(one["rain_mm"] >= _WET_DAY_MM for one in alike))
        with suppress(ValidationError):
            days.append(
                DayWeather(date=date, kind="usual", rain_chance=share, **common, **means, **sun_times(city, date))
            )
    return days
