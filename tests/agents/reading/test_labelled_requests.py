import ast
import datetime as dt
import json

import pytest

from triflow_graph.domain.names import ideas
from triflow_graph.domain.places import City
from triflow_graph.tools.pack.reader import Pack


def test_no_tuning_request_is_misread_in_silence(wording):
    verdicts = {text: wording.judge(text, labels) for text, labels in wording.cases("tuning")}
    wrong = {text: verdict for text, verdict in verdicts.items() if verdict.faults}
    assert not {text: verdict.faults for text, verdict in wrong.items() if not verdict.told}
    assert len(wrong) <= 53, wrong


def test_the_judge_sees_a_wrong_field_and_a_missing_report(wording):
    text = "Helsinki 4-6 May, two people"
    assert wording.judge(text, "Helsinki 05-04 3d 2p").faults == []
    assert wording.judge(text, "Helsinki 05-04 3d") == wording.Verdict(["people is '2', not '1'"], told=False)
    assert wording.judge(text, "Helsinki 05-04 3d 2p flag=sauna").faults == ["sauna is not reported"]


def _label(value):
    return ast.literal_eval(value) if isinstance(value, str) else value


@pytest.mark.parametrize("part", ["train", "everyday_wording"])
def test_travelplanner_requests_match_their_labels(read, shared_data, travelplanner_pack, part):
    cities = Pack(travelplanner_pack).cities
    for line in (shared_data / "travelplanner" / f"{part}.jsonl").read_text().splitlines():
        row = json.loads(line)
        reading, asked = read(row["query"], today=dt.date(2022, 2, 1), cities=cities), _label(row["local_constraint"])
        request = reading.request
        banned = {None: (), "no flight": ("flight",), "no self-driving": ("drive",)}[asked["transportation"]]
        assert (request.origin, request.region or request.destinations[0]) == (row["org"], row["dest"])
        assert [str(date) for date in request.dates] == _label(row["date"])
        assert (request.stops, request.people) == (row["visiting_city_number"], row["people_number"])
        assert (request.budget, request.banned_modes) == (row["budget"], banned)
        assert list(request.house_rules) == (asked["house rule"] or "").split()[:1]
        assert set(request.cuisines) == set(asked["cuisine"] or ())
        assert request.room_type == (asked["room type"] and asked["room type"].removesuffix(" room").replace(" ", "_"))
        assert not (reading.unhandled or request.wishes or request.must_see or request.modes), row["query"]


def test_triptailor_requests_match_their_labels(read, shared_data):
    rows = json.loads((shared_data / "triptailor-standin" / "test.json").read_text())
    names = {row[end] for row in rows for end in ("departure_city", "destination_city")}
    cities = {name: City(name=name, currency="CNY") for name in names}
    for row in rows:
        reading, asked = read(row["query"], cities=cities), row["asked"]
        request, band = reading.request, reading.request.meal_price
        windows = [[f"{w.earliest:%H:%M}", f"{w.latest:%H:%M}"] for w in (request.leave_window, request.return_window)]
        assert (request.origin, *request.destinations) == (row["departure_city"], row["destination_city"])
        assert (request.days, request.budget, request.currency) == (row["day"], row["budget"], "CNY")
        assert [band.low or 0, band.high or 2**31 - 1] == row["meal_price_range"]
        assert (f"{request.start:%A}", *windows) == (asked["weekday"], asked["leave"], asked["back"])
        assert (request.hotel_class, request.pace) == (asked["hotel_class"].lower(), asked["pace"])
        assert (len(request.interests), len(request.cuisines), reading.unhandled) == (3, 2, ())
        assert all(ideas(theme) <= ideas(row["query"]) for theme in (*request.interests, *request.cuisines))
