"""A gist or a loose cue for the party or the dates acts only where the rest of the text bears it out."""

import datetime as dt

import pytest


@pytest.mark.parametrize(
    ("remark", "people"),
    [
        ("My wife and I are going without the kids.", 2),
        ("My daughter, who isn't coming, told me about this site.", 1),
        ("We're a family of four, and the children are 6 and 9.", 4),
        ("It's the two of us and our son.", 3),
    ],
)
def test_those_who_stay_behind_or_are_counted_already_add_nobody(read, remark, people):
    assert read(f"Helsinki, 13 to 16 May 2027. {remark}").request.people == people


def test_a_refusal_of_something_else_bars_no_dates(read):
    request = read("Helsinki in winter, 15 to 17 February 2028, not too much time outside in the cold.").request
    assert (request.start, request.days) == (dt.date(2028, 2, 15), 3)


def test_days_that_are_ruled_out_shrink_the_month(read):
    window = read("Helsinki, 3 days in May. We're busy 1-10 May, so skip those days.").request.window
    assert (window.first.day, window.last.day) == (11, 31)


@pytest.mark.parametrize("remark", ["We're staying with friends and going kayaking.", "Quick question about kayaking."])
def test_a_request_beside_harmless_words_is_still_listed(read, remark):
    assert "kayaking" in " ".join(read(f"Helsinki, 13 to 16 May 2027. {remark}").unhandled)
