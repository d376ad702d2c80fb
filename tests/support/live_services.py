"""The live services on loopback. Each answers in the shape that its own documents give, with made-up facts."""

import datetime as dt
import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

FORECAST, ARCHIVE, RATES, PLAN, GEOCODE = (
    "/v1/forecast",
    "/v1/archive",
    "/v3.0/hotels/rates",
    "/api/v6/plan",
    "/api/v1/geocode",
)
SUGGESTIONS, SEARCH, OFFERS, EXCHANGE = "/places/suggestions", "/air/offer_requests", "/air/offers", "/v2/rates"
KEYS = {"TRIFLOW_LITEAPI_KEY": "sand_lite-secret-4711", "TRIFLOW_DUFFEL_KEY": "duffel_test_secret-0815"}

AIRPORTS = {
    code: dict(
        zip(("name", "city_name", "iata_country_code", "latitude", "longitude", "time_zone"), facts, strict=True)
    )
    | {"iata_code": code, "iata_city_code": code, "type": "airport"}
    for code, facts in {
        "HEL": ("Helsinki-Vantaa", "Helsinki", "FI", 60.317, 24.963, "Europe/Helsinki"),
        "LHR": ("Heathrow", "London", "GB", 51.47, -0.454, "Europe/London"),
        "JFK": ("John F. Kennedy", "New York", "US", 40.64, -73.778, "America/New_York"),
        "ARN": ("Arlanda", "Stockholm", "SE", 59.65, 17.918, "Europe/Stockholm"),
    }.items()
}
STOPS = {
    "Tampere": (61.498, 23.773),
    "Riihimäki": (60.736, 24.781),
    "Helsinki": (60.172, 24.941),
    "Kamppi": (60.169, 24.931),
}


def dates_in(params):
    first, last = (dt.date.fromisoformat(params[name]) for name in ("start_date", "end_date"))
    return [first + dt.timedelta(days=n) for n in range((last - first).days + 1)]


def hotel(name, total, desk=(), at=(60.168, 24.945), **facts):
    """`total` is for one room and all the nights. `desk` has the amounts and currencies that it leaves out."""
    return {"name": name, "total": total, "desk": desk, "latitude": at[0], "longitude": at[1], **facts}


def offer(total, *segments, currency="EUR", minutes_left=30):
    """A segment is a number, an airport, a local time, another airport and its local time."""
    expires = dt.datetime.now(dt.UTC) + dt.timedelta(minutes=minutes_left)
    flights = [
        {
            "marketing_carrier": {"iata_code": number[:2]},
            "marketing_carrier_flight_number": number[2:],
            "origin": AIRPORTS[origin],
            "departing_at": f"{leaves}:00",
            "destination": AIRPORTS[destination],
            "arriving_at": f"{arrives}:00",
        }
        for number, origin, leaves, destination, arrives in segments
    ]
    price = {"total_amount": total, "total_currency": currency, "live_mode": True}
    return price | {"expires_at": f"{expires:%Y-%m-%dT%H:%M:%S.%fZ}", "slices": [{"segments": flights}]}


def stage(mode, label, origin, leaves, destination, arrives):
    ends = {
        side: {"name": name, "lat": STOPS[name][0], "lon": STOPS[name][1]}
        for side, name in (("from", origin), ("to", destination))
    }
    return ends | {"mode": mode, "displayName": label, "startTime": f"{leaves}:00Z", "endTime": f"{arrives}:00Z"}


@dataclass
class Call:
    path: str
    params: dict
    body: object
    headers: object


class LiveServices:
    """`script` has, by path, a function that answers in place of the usual one, with a body or a status and a body."""

    def __init__(self):
        self.calls, self.script = [], {}
        self.rain = {}  # by date, the clock hours in which it rains
        self.sun = ("04:30", "22:00")
        self.hotels = [hotel("Harbour Inn", 200.01, [(15, "EUR")], rating=8.6, stars=3), hotel("Grand Quay", 900)]
        self.offers, self.page = None, 200
        self.usual = {
            FORECAST: self.forecast,
            ARCHIVE: self.archive,
            RATES: self.rates,
            SUGGESTIONS: self.suggestions,
            SEARCH: self.search,
            OFFERS: self.listing,
            GEOCODE: self.geocode,
            PLAN: self.plan,
            EXCHANGE: self.exchange,
        }

    def asked(self, path):
        return [call for call in self.calls if call.path == path]

    def forecast(self, call):
        dates = dates_in(call.params)
        hours = [(str(date), hour) for date in dates for hour in range(24)]
        rain = [2.0 * (hour - 1 in self.rain.get(date, ())) for date, hour in hours]
        same = {"temperature_2m_max": 16.4, "temperature_2m_min": 7.1}
        daily = {name: [value] * len(dates) for name, value in same.items()} | {
            "time": [str(date) for date in dates],
            "precipitation_sum": [2.0 * len(self.rain.get(str(date), ())) for date in dates],
            "precipitation_probability_max": [90 if str(date) in self.rain else 5 for date in dates],
            "weather_code": [63 if str(date) in self.rain else 1 for date in dates],
            "sunrise": [f"{date}T{self.sun[0]}" for date in dates],
            "sunset": [f"{date}T{self.sun[1]}" for date in dates],
        }
        hourly = {"time": [f"{date}T{hour:02d}:00" for date, hour in hours], "precipitation": rain}
        return {"utc_offset_seconds": 10_800, "daily": daily, "hourly": hourly}

    def archive(self, call):
        dates = dates_in(call.params)
        daily = {"time": [str(date) for date in dates], "precipitation_sum": [5.0 * (d.year % 2) for d in dates]}
        daily |= {"temperature_2m_max": [date.month + 10.0 for date in dates]}
        return {"daily": daily | {"temperature_2m_min": [float(date.month) for date in dates]}}

    def rates(self, call):
        asked = call.body
        page = list(enumerate(self.hotels))[asked["offset"] :][: asked["limit"]]
        page = [(number, one) for number, one in page if one["total"]]
        if not page:
            return 204, b""

        def rate(one, room):
            fees = [{"included": False, "amount": amount, "currency": currency} for amount, currency in one["desk"]]
            fees.append({"included": True, "amount": 9.5, "currency": asked["currency"]})
            retail = {"total": [{"amount": one["total"], "currency": asked["currency"]}], "taxesAndFees": fees}
            return {"occupancyNumber": room + 1, "name": "Double", "retailRate": retail}

        rooms = range(len(asked["occupancies"]))
        data = [{"hotelId": f"h{n}", "roomTypes": [{"rates": [rate(one, room) for room in rooms]}]} for n, one in page]
        return {"data": data, "hotels": [{"id": f"h{n}", **one} for n, one in page], "sandbox": False}

    def suggestions(self, call):
        wanted = call.params.get("query")
        return {"data": [one for one in AIRPORTS.values() if wanted in (None, one["city_name"])]}

    def search(self, call):
        return 201, {"data": {"id": "_".join(call.body["data"]["slices"][0].values())}}

    def listing(self, call):
        origin, destination, date = call.params["offer_request_id"].split("_")
        leaves, arrives = ("18:00", "19:00") if origin == "HEL" else ("07:00", "12:00")
        usual = offer(
            "240.50",
            ("AY9" if origin == "HEL" else "AY8", origin, f"{date}T{leaves}", destination, f"{date}T{arrives}"),
        )
        found, start = (self.offers or {}).get(origin, [usual]), int(call.params.get("after", 0))
        end = start + self.page
        return {"data": found[start:end], "meta": {"after": str(end) if end < len(found) else None}}

    def geocode(self, call):
        named = ((name, spot) for name, spot in STOPS.items() if name == call.params["text"])
        return [{"name": name, "lat": lat, "lon": lon, "country": "FI"} for name, (lat, lon) in named]

    def plan(self, call):
        """Southward with a change, in the morning. Northward direct, in the evening. Times are UTC."""
        date = call.params["time"][:10]
        if float(call.params["fromPlace"].split(",")[0]) > 61:
            legs = [
                stage("LONG_DISTANCE", "IC 20", "Tampere", f"{date}T05:00", "Riihimäki", f"{date}T06:00"),
                stage("WALK", None, "Riihimäki", f"{date}T06:00", "Riihimäki", f"{date}T06:02"),
                stage("REGIONAL_RAIL", "R", "Riihimäki", f"{date}T06:15", "Helsinki", f"{date}T07:05"),
                stage("SUBWAY", "M1", "Helsinki", f"{date}T07:10", "Kamppi", f"{date}T07:12"),
            ]
        else:
            legs = [stage("COACH", "F3", "Kamppi", f"{date}T15:30", "Tampere", f"{date}T17:50")]
        return {"itineraries": [{"legs": legs}], "direct": [], "nextPageCursor": ""}

    def exchange(self, call):
        rate = {"GBP": 0.8, "USD": 1.25}.get(call.params["quotes"], 0.8)
        return [{"date": "2027-01-08", "base": call.params["base"], "quote": call.params["quotes"], "rate": rate}]


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        services, address = self.server.services, urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        call = Call(address.path, dict(parse_qsl(address.query)), json.loads(sent or "null"), self.headers)
        services.calls.append(call)
        reply = (services.usual | services.script)[call.path](call)
        status, body, *headers = reply if isinstance(reply, tuple) else (200, reply)
        self.send_response(status)
        for name, value in {"Retry-After": "0", **dict(*headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


@contextmanager
def live_services():
    """Yields the services, and the environment that points TriFlow at them."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.services = LiveServices()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        names = ("OPEN_METEO", "LITEAPI", "DUFFEL", "MOTIS", "FRANKFURTER")
        addresses = {f"TRIFLOW_{name}_URL": f"http://127.0.0.1:{server.server_port}" for name in names}
        try:
            yield server.services, addresses | KEYS | {"no_proxy": "127.0.0.1"}
        finally:
            server.shutdown()
