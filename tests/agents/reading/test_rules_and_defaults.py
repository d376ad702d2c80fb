"""Rules, shapes and loose dates from plain words, and the request that stands if every question takes its default."""

import datetime as dt

import pytest

from triflow_graph.domain.rules import Event, Table

TRIP = "Helsinki, 13 to 16 May 2027, two of us. "


def test_the_labelled_trips_are_read_right_or_reported(wording):
    verdicts = {text: wording.judge(text, labels) for text, labels in wording.cases("real_trips")}
    wrong = {text: verdict for text, verdict in verdicts.items() if verdict.faults}
    assert not {text: verdict.faults for text, verdict in wrong.items() if not verdict.told}
    assert len(wrong) <= 7, wrong


def test_the_judge_sees_a_wrong_rule(wording):
    faults = wording.judge(TRIP + "At most 3 km on foot a day", "Helsinki 05-13 4d 2p +walk_limit,4").faults
    assert faults == ["no +walk_limit,4", "unwanted +walk_limit,3"]


def test_each_rule_keeps_its_words_and_is_not_listed(read):
    reading = read(TRIP + "We have a table at Olo on Friday at 8, and a jazz concert on Saturday at 19:00.")
    friday, saturday = dt.date(2027, 5, 14), dt.date(2027, 5, 15)
    assert reading.request.rules == (
        Table(place="Olo", date=friday, time="20:00", booked=True, quote="We have a table at Olo on Friday at 8"),
        Event(title="Jazz concert", dates=[saturday], start="19:00", quote="a jazz concert on Saturday at 19:00"),
    )
    assert (reading.unhandled, reading.assumptions) == ((), ())


def test_a_rule_outside_the_trip_is_listed(read):
    reading = read(TRIP + "A concert on Tuesday at 7pm")
    assert (reading.request.rules, reading.unhandled) == ((), ("A concert on Tuesday at 7pm",))


def test_a_reply_gives_an_event_its_day(read):
    text = TRIP + "We have a concert at 7pm."
    assert read(text).questions == ('On which day is "We have a concert at 7pm"?',)
    request = read(text + "\nSaturday").request
    assert (request.start.day, request.rules[0].dates) == (13, (dt.date(2027, 5, 15),))


@pytest.mark.parametrize(
    ("text", "start", "days", "assumed"),
    [
        ("Two days in Aachen", "2027-02-12", 2, "No date was given"),
        ("Two days in Aachen, with a concert on Tuesday at 8pm", "2027-02-15", 2, "Monday 15 February"),
        ("Aachen from 4 May", "2027-05-04", 3, "No length was given"),
        ("Aachen from Monday 4 May 2027 for two days", "2027-05-04", 2, "taken to be Tuesday 4 May"),
        ("Aachen, 4 to 6 May, 5 days", "2027-05-04", 3, "The dates are taken to stand"),
    ],
)
def test_a_question_has_a_stated_default(read, text, start, days, assumed):
    reading = read(text)
    assert (reading.request, len(reading.questions), len(reading.default_assumptions)) == (None, 1, 1)
    assert (str(reading.default.start), reading.default.days) == (start, days)
    assert assumed in reading.default_assumptions[0]


@pytest.mark.parametrize("text", ["3 days from 4 May", "3 days in Springfield", "Aachen or Berlin, 4 to 6 May"])
def test_a_doubtful_destination_has_no_default(read, text):
    reading = read(text)
    assert (bool(reading.questions), reading.default) == (True, None)


def test_quotation_marks_keep_a_name_whole(read):
    (table,) = read(TRIP + 'Dinner at "Salt and the Sea" on Friday at 8').request.rules
    assert table.place.name == "Salt and the Sea"
