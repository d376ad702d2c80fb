import asyncio
import datetime as dt
import json

import pytest
from langchain_core.tools import tool

from support.command import triflow
from support.live_services import ARCHIVE, FORECAST
from support.trips import FRIDAY, SATURDAY, named, verdict
from triflow_graph import Result, build_graph, check, plan, revise
from triflow_graph.constraints.live import is_outdoors
from triflow_graph.domain.clock import minute_of
from triflow_graph.domain.places import City
from triflow_graph.domain.request import Request
from triflow_graph.domain.weather import sun_times
from triflow_graph.tools.live.query import query_for
from triflow_graph.tools.live.services import ask_service
from triflow_graph.tools.pack import open_pack
from triflow_graph.tools.scope import scope_for

TRIP = {"destinations": ["Helsinki"], "start": FRIDAY, "days": 2}
SOON = {"live": ["weather"], "today": dt.date(2027, 5, 18)}


def outdoors(result):
    """The date, first minute and last minute of each stop in the open."""
    visits = (item for item in result.itinerary.items("visit") if is_outdoors(open_pack(None).place(item.source)))
    return [(str(item.start.date()), minute_of(item.start), minute_of(item.end)) for item in visits]


def weather_in(city, start, days, today):
    request, pack = Request(destinations=(city.name,), start=start, days=days), open_pack(None)
    query = query_for(scope_for(pack, request), request, {city.name: city})
    return ask_service("weather", query, pack, 5, today).weather


def test_nothing_is_asked_or_added_unless_it_is_asked_for(services):
    steps = build_graph().stream({"request": TRIP}, stream_mode="updates", subgraphs=True)
    updates = {name: update for _, step in steps for name, update in step.items()}
    assert "lodging" in updates
    assert not {"weather", "live_rooms", "live_flights", "live_transit"} & updates.keys()
    assert services.calls == []
    saved = updates["answer"]["result"].model_dump_json()
    assert '"weather"' not in saved and '"quoted"' not in saved


def test_outdoor_stops_keep_to_dry_daylight(services):
    assert any(date == FRIDAY or start < 13 * 60 or end > 16 * 60 for date, start, end in outdoors(plan(TRIP)))
    services.rain, services.sun = {FRIDAY: range(23), SATURDAY: range(8, 13)}, ("09:00", "16:00")
    result = plan(TRIP, **SOON)
    assert result.ok and verdict(result, "weather") == "pass"
    assert outdoors(result)
    assert all(date == SATURDAY and start >= 13 * 60 and end <= 16 * 60 for date, start, end in outdoors(result))
    assert result.itinerary.days[1].weather.wet == ((8 * 60, 13 * 60),)
    assert [call.path for call in services.calls] == [FORECAST]


def test_a_must_see_goes_to_the_dry_day_or_else_stays_with_a_warning(services):
    services.rain = {FRIDAY: range(23)}
    asked = TRIP | {"must_see": ["Esplanadinpuisto"]}
    assert str(named(plan(asked, **SOON), "Esplanadinpuisto").start.date()) == SATURDAY
    result = plan(asked | {"days": 1}, **SOON)
    assert result.ok and len(outdoors(result)) == 1
    assert any(
        "Esplanadinpuisto is outdoors on Friday 21 May, when the forecast is wet" in one for one in result.confirm
    )


def test_rain_never_costs_the_plan(services):
    @tool
    def attractions(cities: list[str]) -> list[dict]:
        """Parks only."""
        return [{"name": f"Park {n}", "category": "park", "lat": 60.167 + n / 900, "lon": 24.95} for n in range(8)]

    services.rain = {FRIDAY: range(23), SATURDAY: range(23)}
    result = plan(TRIP, tools=[attractions], **SOON)
    assert result.ok and all(day.of_kind("visit") for day in result.itinerary.days)
    assert verdict(result, "weather") == "unverified"


def test_the_weather_gives_way_where_it_leaves_no_plan(services):
    services.rain = {FRIDAY: [*range(12), *range(13, 23)]}
    result = plan(TRIP | {"days": 1, "must_see": ["Esplanadinpuisto", "Kauppatori", "Senaatintori"]}, **SOON)
    assert result.ok and any("the weather did not shape" in note for note in result.assumptions)


def test_days_beyond_the_forecast_have_the_usual_weather_and_say_so(services):
    result = plan(TRIP, live=["weather"], today=dt.date(2027, 5, 6))
    near, far = (day.weather for day in result.itinerary.days)
    assert (near.kind, far.kind, far.low, far.high, far.rain_chance, far.wet) == ("forecast", "usual", 5, 15, 50, ())
    assert services.asked(FORECAST)[0].params["end_date"] == FRIDAY
    assert "Usual weather in Helsinki at this time of year, not a forecast: 5 to 15 °C" in result.to_markdown()


def test_every_export_shows_each_days_weather_and_its_credit(services, tmp_path):
    services.rain = {SATURDAY: range(8, 13)}
    files = [tmp_path / f"trip.{kind}" for kind in ("json", "md", "html", "ics", "csv", "gpx", "kml")]
    outputs = [part for file in files for part in ("-o", file)]
    shown = triflow(
        "plan", f"Two days in Helsinki from {FRIDAY}", "--today", "2027-05-18", "--live", "weather", *outputs
    )
    for text in (" ".join(shown.out.split()), *(file.read_text().replace("\n ", "") for file in files[1:])):
        assert "mainly clear" in text and "wet 08:00-13:00" in text and "Open-Meteo.com" in text
    assert Result.load(files[0]).itinerary.days[1].weather.rain_chance == 90
    for file in (files[1], files[3], files[4]):
        assert check(file).ok, file.name


def test_check_and_revise_ask_again_only_when_told_to(services):
    first = plan(TRIP, **SOON)
    date = outdoors(first)[0][0]
    services.rain, calls = {date: range(23)}, len(services.calls)
    assert verdict(check(first), "weather") == "pass"
    assert revise(first, "no museums").itinerary.days[0].weather == first.itinerary.days[0].weather
    assert len(services.calls) == calls
    assert verdict(check(first, **SOON), "weather") == "unverified"
    revised = revise(first, "check the weather again", **SOON)
    assert revised.changes and verdict(revised, "weather") == "pass" and not revised.unhandled
    assert date not in {day for day, *_ in outdoors(revised)}


def test_the_earlier_forecast_stands_while_the_service_is_down(services):
    first = plan(TRIP, **SOON)
    services.script[FORECAST] = lambda call: (503, b"")
    again = check(first, **SOON)
    assert again.itinerary.days[0].weather == first.itinerary.days[0].weather
    assert any("Open-Meteo" in note and "HTTP 503" in note for note in again.assumptions)
    del services.script[FORECAST]
    assert not any("HTTP 503" in note for note in check(again, **SOON).assumptions)


def test_a_pasted_plan_gets_weather_only_if_it_has_a_date(services):
    services.rain = {FRIDAY: range(23)}
    stops = "\n10:00-11:00 Esplanadinpuisto\n12:00-14:00 Ateneum"
    assert verdict(check(f"Helsinki\nFriday 21 May 2027{stops}", **SOON), "weather") == "unverified"
    undated = check(f"Helsinki\nDay 1{stops}", **SOON)
    assert undated.itinerary.days[0].weather is None
    assert "Nothing live is used, since the plan gives no date." in undated.assumptions


def test_times_after_a_clock_change_are_put_right(services):
    """The reply keeps to winter time throughout, and the clocks go forward on 28 March."""
    services.rain, services.sun = {"2027-03-27": [12], "2027-03-28": [12]}, ("06:00", "18:45")
    services.script[FORECAST] = lambda call: services.forecast(call) | {"utc_offset_seconds": 7200}
    before, after = weather_in(open_pack(None).cities["Helsinki"], "2027-03-27", 2, dt.date(2027, 3, 25))
    assert (before.wet, before.sunset) == (((720, 780),), 18 * 60 + 45)
    assert (after.wet, after.sunset) == (((780, 840),), 19 * 60 + 45)


def test_the_recorded_forecast_in_fahrenheit_across_a_clock_change(services, shared_data):
    recorded = (shared_data / "replies" / "open-meteo-forecast-toronto.json").read_bytes()
    services.script[FORECAST] = lambda call: recorded
    toronto = City(name="Toronto", zone="America/Toronto", lat=43.70455, lon=-79.404625)
    days = weather_in(toronto, "2026-03-05", 5, dt.date(2026, 3, 5))
    assert (days[0].high, days[0].rain_mm, days[0].summary, days[0].sunrise) == (4.1, 2.9, "snow", 6 * 60 + 46)
    assert 55 < days[3].sunset - days[2].sunset < 65
    for day in days:
        worked_out = sun_times(toronto, day.date)
        assert abs(worked_out["sunrise"] - day.sunrise) <= 3 and abs(worked_out["sunset"] - day.sunset) <= 3


def test_the_recorded_archive(services, shared_data):
    recorded = (shared_data / "replies" / "open-meteo-archive-paris.json").read_bytes()
    services.script[ARCHIVE] = lambda call: recorded
    (day,) = weather_in(
        City(name="Paris", zone="Europe/Paris", lat=48.86, lon=2.35), "2027-07-15", 1, dt.date(2027, 1, 5)
    )
    past = json.loads(recorded)["daily"]
    highs = [
        high
        for date, high in zip(past["time"], past["temperature_2m_max"], strict=True)
        if "07-08" <= date[5:] <= "07-22"
    ]
    assert day.kind == "usual" and day.high == pytest.approx(sum(highs) / len(highs), abs=0.2)


def test_the_polar_night_sets_no_hours():
    assert sun_times(City(name="Tromsø", zone="Europe/Oslo", lat=69.65, lon=18.96), dt.date(2027, 12, 21)) == {}


def test_a_tool_of_your_own_replaces_the_service(services):
    @tool
    async def weather(cities: list[str], start: str, end: str) -> list[dict]:
        """Ours."""
        return [
            {"city": "helsinki", "date": start, "rain_chance": 95, "high": 11, "wind": 4},
            {"date": end, "summary": "bright", "wet": "09:00-12:00"},
            {"date": end, "high": "warm"},
        ]

    for result in (
        plan(TRIP, tools=[weather], **SOON),
        asyncio.run(build_graph(tools=[weather]).ainvoke({"request": TRIP}))["result"],
    ):
        assert outdoors(result) and all(date == SATURDAY and start >= 720 for date, start, _ in outdoors(result))
        notes = " ".join(result.assumptions)
        assert "were not used: wind." in notes and "Row 3 from the tool `weather` was not used: high" in notes
    assert services.calls == []
