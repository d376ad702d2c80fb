"""A show or a better dinner that names no place, from the words to the plan."""

import datetime as dt

import triflow_graph
from triflow_graph.export.understood import understood

TRIP = "Helsinki 13-16 May 2027, my wife and I. "


def test_a_show_with_no_day_keeps_an_evening_free_and_says_which():
    result = triflow_graph.plan(TRIP + "We want to catch a Broadway show one night.")
    (show,) = result.request.rules
    assert (result.status, show.title, show.dates) == ("planned", "Broadway show", (dt.date(2027, 5, 14),))
    assert any("Friday 14 May" in one and "kept free" in one for one in result.assumptions)


def test_a_fancy_dinner_is_said_back_as_a_kind_and_is_at_the_dearest_table_where_the_data_marks_none():
    met, unmarked = (
        triflow_graph.plan(f"{city} 13-15 May 2027, one fancy dinner") for city in ("Helsinki", "Amberport")
    )
    assert "Fixed times: dinner at a fine dining place" in understood(met)
    assert (met.status, met.unmet) == ("planned", ())
    assert (unmarked.status, unmarked.unmet) == ("planned", ())
    assert 41 in [meal.cost for meal in unmarked.itinerary.items("meal") if meal.meal == "dinner"]  # its dearest


def test_an_anniversary_alone_books_nothing_and_says_how_to_mark_it():
    result = triflow_graph.plan(TRIP + "It is our anniversary.")
    assert not result.request.rules and any("one special dinner" in one for one in result.assumptions)


def test_a_wish_that_nothing_weighed_is_not_said_back_as_understood():
    result = triflow_graph.plan(TRIP + "Somewhere quiet.")
    assert "Somewhere quiet" in result.unhandled and "quiet" not in " ".join(understood(result))


def test_the_alternative_to_a_doubt_does_not_repeat_the_dates_that_were_given():
    (alternative,) = triflow_graph.plan("Helsinki 13-15 May 2027, 3 people. 4 people").alternatives
    assert "4 people" in alternative.change and "May" not in alternative.change
