import io
from decimal import Decimal

import pytest
from rich.cells import cell_len
from rich.console import Console

from support.results import item, itinerary, no_plan, over_budget, result, saying_everywhere
from triflow_graph import Request
from triflow_graph.domain.changes import Change
from triflow_graph.domain.result import Alternative
from triflow_graph.domain.trace import StageUsage, Usage
from triflow_graph.export.terminal import print_result
from triflow_graph.export.understood import understood

ASKED = {
    "origin": ("Bonn", "from Bonn"),
    "destinations": (["Trier", "Mainz"], "Trier and Mainz"),
    "region": ("Hesse", "1 city in Hesse, with Aachen"),
    "unconverted_budget": ({"amount": 9000, "currency": "PHP"}, "not held to 9,000.00 PHP"),
    "progress": ({"now": "2027-05-04T14:00", "free_from": "2027-05-04T14:00"}, "Under way: 14:00 on Tuesday 4 May"),
    "one_way": (True, "one way"),
    "ends_in": ("Bonn", "ending in Bonn"),
    "home": ("Bonn", "from Bonn, by a journey that is neither planned nor costed"),
    "on_the_way": (2, "2 stops on the way"),
    "window": ({"first": "2027-03-01", "last": "2027-03-31"}, "between"),
    "rules": ([{"kind": "walk_limit", "km": 2}], "at most 2 km of walking a day"),
    "nights": ({"Aachen": 1}, "1 night in Aachen"),
    "start": ("2027-12-31", "31 December 2027 to 1 January 2028"),
    "days": (5, "5 days"),
    "arrive_by": ("11:00", "arrive by 11:00"),
    "home_by": ("18:00", "be home by 18:00"),
    "on_foot": (True, "long walks"),
    "people": (4, "4 people"),
    "children": (1, "2 adults and 1 child"),
    "budget": (0, "up to 0.00 EUR"),
    "house_rules": (["pets"], "allows pets"),
    "room_type": ("not_shared", "an unshared room"),
    "hotel_class": ("luxury", "luxury"),
    "cuisines": (["Thai"], "Food: Thai"),
    "avoid_cuisines": (["Thai", "Greek"], "no Thai or Greek"),
    "diets": (["gluten_free"], "gluten-free"),
    "meal_price": ({"high": 20}, "up to 20.00 EUR a head"),
    "banned_modes": (["flight"], "no flying"),
    "modes": (["train", "drive"], "only by train or car"),
    "must_see": (["Dom"], "must see Dom"),
    "avoid": (["zoo"], "avoid zoo"),
    "interests": (["art"], "keen on art"),
    "wishes": (["quiet"], "Wishes: quiet"),
    "pace": ("relaxed", "relaxed pace"),
    "wheelchair": (True, "wheelchair access"),
    "not_before": ("10:00", "nothing before 10:00"),
    "not_after": ("21:00", "nothing after 21:00"),
    "leave_window": ({"earliest": "08:00"}, "set out between 08:00 and 23:59"),
    "return_window": ({"latest": "18:00"}, "head home between 00:00 and 18:00"),
    "arrival": ({"time": "09:00", "mode": "train"}, "you arrive at 09:00 by train"),
    "departure": ({"time": "17:00", "minutes_away": 40}, "you leave at 17:00, 40 min from town"),
    "pinned": (["Inn"], "Booked: Inn"),
    "closures": ([{"place": "Dom", "date": "2027-03-28"}], "leave out Dom on 28 March"),
}


def shown(one, width=80):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    print_result(one, console)
    return console.file.getvalue()


def test_a_day_reads_as_a_timetable_with_costs_and_reasons():
    lines = shown(over_budget(), 60).splitlines()
    start = next(n for n, line in enumerate(lines) if line.startswith("Day 1"))
    assert lines[start : start + 4] == [
        "Day 1: Saturday 27 March 2027, Aachen            ~230.00 EUR",
        "  19:00-20:00  Dinner  Soba House                 ~30.00 EUR",
        "                       Near the hotel",
        "  21:00        Night   Hotel Sakura               200.00 EUR",
    ]


@pytest.mark.parametrize(
    "fact",
    [
        "30.00 EUR over the budget",
        "price unknown",
        "160 JPY on 2027-03-01",
        "fail  budget: over by 30.00 EUR",
        "Confirm before you go\n  - A room",
        "data of 2026-11-05",
        "rule agents; no model was used",
    ],
)
def test_tells_what_a_traveller_must_know(fact):
    assert fact in shown(over_budget())


def test_names_the_model_with_what_it_used_and_why_it_fell_back():
    usage = Usage(planning=StageUsage(calls=3, tokens=1200, fallbacks=1), fallbacks=("meals: no valid reply",))
    text = shown(result([item("Dom")], agents="scripted", usage=usage))
    assert "By the model scripted: 3 calls, 1,200 tokens, 1 fall-back to the rules." in text
    assert "meals: no valid reply" in text


def test_changes_show_their_cost_and_their_sum():
    changes = [Change(kind="added", text="Added Dom.", cost=12), Change(kind="removed", text="Cut Zoo.", cost=-30)]
    text = shown(result([item("Dom")], changes=changes))
    assert "Added Dom (+12.00 EUR)\n  - Cut Zoo (-30.00 EUR)\n  - In all: -18.00 EUR" in text


def test_a_no_comes_with_its_conflict_and_what_would_work():
    plan = itinerary([item("Dom", cost=Decimal(430))])
    other = Alternative(change="Raise the budget", itinerary=plan, request=over_budget().request)
    text = shown(no_plan(conflict=["a budget of 400 EUR", "pets"], alternatives=[other]))
    assert "These cannot all hold\n  - a budget of 400 EUR" in text
    assert "Raise the budget: 1 day for 430.00 EUR" in text


@pytest.mark.parametrize("width", [60, 80, 200])
def test_long_and_wide_names_wrap_within_the_window(width):
    lines = shown(saying_everywhere("東京国立博物館 " * 9 + "x" * 120), width).splitlines()
    assert max(map(cell_len, lines)) <= min(width, 100)
    assert [line for line in lines if line != line.rstrip()] == []


def test_text_carries_neither_markup_nor_escape_codes():
    text = shown(saying_everywhere("[red]:smile:\x1b[2J\x9b\x07\u202e"), 200)
    assert "[red]:smile: [2J" in text
    assert not set(text) & set("\x1b\x9b\x07\u202e")


@pytest.mark.parametrize("field", ASKED)
def test_each_requirement_is_said_back(field):
    value, words = ASKED[field]
    assert words in "\n".join(understood(result([], [], asked={"people": 3, field: value})))


def test_no_field_of_a_request_goes_unsaid():
    assert set(Request.model_fields) - set(ASKED) == {
        "ordered",
        "anywhere",
        "city_count",
        "child_ages",
        "currency",
        "quotes",
    }
