"""A day's weather in one city, and the hours of it that suit a stop out of doors."""

import datetime as dt
import math
from typing import Annotated, Literal

from pydantic import Field

from triflow_graph.domain.clock import DAY, clock_text, in_zone, wall_minute
from triflow_graph.domain.hours import Windows
from triflow_graph.domain.places import City
from triflow_graph.domain.record import Record
from triflow_graph.text.lists import joined

Minute = Annotated[int, Field(ge=0, le=DAY)]
Celsius = Annotated[float, Field(ge=-100, le=70)]

_HORIZON = math.radians(-0.833)  # the sun's rim, as the air bends its light


class DayWeather(Record):
    """Times are local clock minutes. What is not known is None."""

    city: str
    date: dt.date
    kind: Literal["forecast", "usual"] = Field("forecast", description='"usual" is what past years were like')
    summary: str | None = Field(None, max_length=200)
    low: Celsius | None = None
    high: Celsius | None = None
    rain_mm: float | None = Field(None, ge=0, le=2000)
    rain_chance: int | None = Field(None, ge=0, le=100, description="Per cent; if usual, the share of wet days")
    wet: tuple[tuple[Minute, Minute], ...] = Field((), description="When rain or snow is expected")
    sunrise: Minute | None = None
    sunset: Minute | None = None
    source: str = Field("", description="The id of its dataset")
    fetched: dt.datetime | None = None

    @property
    def daylight(self) -> tuple[int, int]:
        """The whole day where the sun does not rise or does not set, since no hour is then better than another."""
        if self.sunrise is None or self.sunset is None or self.sunrise >= self.sunset:
            return 0, DAY
        return self.sunrise, self.sunset

    @property
    def fair_hours(self) -> Windows:
        """Those that are both light and dry."""
        (start, dusk), spells = self.daylight, []
        for begins, ends in sorted(self.wet):
            spells.append((start, min(begins, dusk)))
            start = max(start, ends)
        return tuple((begins, ends) for begins, ends in (*spells, (start, dusk)) if begins < ends)

    @property
    def wet_hours(self) -> str:
        if self.wet == ((0, DAY),):
            return "all day"
        return joined(f"{clock_text(begins)}-{clock_text(ends)}" for begins, ends in self.wet)


def sun_times(city: City, date: dt.date) -> dict[str, int]:
    """`sunrise` and `sunset`, by the sunrise equation. Empty if the place is unknown, or the sun stays up or down."""
    if city.lat is None or city.lon is None or city.zone is None:
        return {}
    days = (date - dt.date(2000, 1, 1)).days - city.lon / 360
    anomaly = math.radians(357.5291 + 0.98560028 * days)
    longitude = anomaly + math.radians(1.9148 * math.sin(anomaly) + 0.02 * math.sin(2 * anomaly) + 283.4)
    tilt, latitude = math.asin(math.sin(longitude) * math.sin(math.radians(23.44))), math.radians(city.lat)
    cosine = (math.sin(_HORIZON) - math.sin(latitude) * math.sin(tilt)) / (math.cos(latitude) * math.cos(tilt))
    if abs(cosine) >= 1:
        return {}
    transit = days + 0.0053 * math.sin(anomaly) - 0.0069 * math.sin(2 * longitude)
    local = in_zone(dt.datetime(2000, 1, 1, 12, tzinfo=dt.UTC) + dt.timedelta(days=transit), city.zone)
    noon, half = wall_minute(local, date) % DAY, round(math.acos(cosine) / math.tau * DAY)
    return {"sunrise": max(0, noon - half), "sunset": min(DAY, noon + half)}
