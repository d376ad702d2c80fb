import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from triflow_graph.domain.hours import is_readable, open_windows
from triflow_graph.domain.places import City
from triflow_graph.tools.importers.hours.prose import read_days, read_hours


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("Daily 10AM-8PM", "10:00-20:00"),
        ("10 a.m. to 5 p.m. daily", "10:00-17:00"),
        ("Mon–Fri 9-5, Sat 1-6", "Mo-Fr 09:00-17:00; Sa 13:00-18:00"),
        ("M-F 11:30-2PM, 5-10PM; Sa noon-midnight", "Mo-Fr 11:30-14:00,17:00-22:00; Sa 12:00-24:00"),
        ("10am-5pm Tue-Fri, 11am-6pm weekends", "Tu-Fr 10:00-17:00; Sa-Su 11:00-18:00"),
        ("Daily 10AM-5PM, Th 10AM-9PM", "Mo-We,Fr-Su 10:00-17:00; Th 10:00-21:00"),
        ("Lunch M-F 11AM-2PM, dinner daily 5PM-9PM", "Mo-Fr 11:00-14:00,17:00-21:00; Sa-Su 17:00-21:00"),
        ("10:00-18:00, closed Mondays and Tuesdays", "10:00-18:00; Mo-Tu off"),
        ("Daily except Monday 9am-4pm", "09:00-16:00; Mo off"),
        ("Su closed, M 10-6", "Mo 10:00-18:00; Su off"),
        ("F-M 6PM-2AM", "Mo,Fr-Su 18:00-02:00"),
        ("Di-So 10-18 Uhr", "Tu-Su 10:00-18:00"),
        ("9h30-17h", "09:30-17:00"),
        ("Open 24 hours", "24/7"),
        ("April-September: 10AM-6PM. October-March: 10AM-5PM", "Apr-Sep 10:00-18:00; Oct-Mar 10:00-17:00"),
        ("9AM-5PM; closed Dec 25 and holidays", "09:00-17:00; PH off; Dec 25 off"),
        ("9AM-5PM; closed Mondays, January", None),
        ("9AM-5PM; closed Dec 25", "09:00-17:00; Dec 25 off"),
        ("6-10", None),
        ("9-2am", None),
        ("10:00-2:00", None),
        ("closed M, W-F 10-17", None),
        ("Su-Th 11AM-10PM, F-Su 11AM-11PM", None),
        ("Tu-Su noon-4PM, M by appointment", None),
        ("First Sunday of the month 10AM-4PM", None),
        ("04/05-06/07 10:00-17:00", None),
        ("25:00-26:00", None),
        ("Mo-Fr", None),
        ("", None),
    ],
)
def test_hours_have_one_clear_reading_or_none(text, expression):
    hours = read_hours(text)
    assert (hours and hours.expression) == expression


@pytest.mark.parametrize(
    ("text", "expression", "last_entry"),
    [
        ("Opens at 08:30-17:30(Admission ends at 17:00)", "08:30-17:30", 30),
        ("Opens at 8:00-11:00", "08:00-11:00", 0),
        ("Open year round, 24/7", "24/7", 0),
        ("Opens at 00:00-00:00", "24/7", 0),
        ("Opens at 18:00-02:00(Admission ends at 01:00)", "18:00-02:00", 60),
        ("09:00-17:00, last entry 45 minutes before closing", "09:00-17:00", 45),
        (
            "04/01-10/31 Opens at 08:30-17:00(Admission ends at 16:00);11/01-03/31 Opens at 08:30-16:30",
            "Apr 01-Oct 31 08:30-17:00; Nov 01-Mar 31 08:30-16:30",
            60,
        ),
        (
            "Open 07:30-18:00 from May 1 to Oct 7, 08:00-17:00 from Oct 8 to Apr 30",
            "May 01-Oct 07 07:30-18:00; Oct 08-Apr 30 08:00-17:00",
            0,
        ),
        ("Tuesday-Sunday 09:00-17:00 Open; Closed all day on Monday", "Tu-Su 09:00-17:00; Mo off", 0),
    ],
)
def test_formal_hours_with_seasons_and_last_admission(text, expression, last_entry):
    assert read_hours(text, formal=True)[:2] == (expression, last_entry)


def test_a_winter_season_spans_the_new_year():
    hours = read_hours("04/01-10/31 08:00-18:00; 11/01-03/31 09:00-16:00; closed Mondays", formal=True).expression
    days = (dt.date(2027, 1, 5), dt.date(2027, 7, 6), dt.date(2027, 7, 5))
    assert [open_windows(hours, day, City(name="A")) for day in days] == [((540, 960),), ((480, 1080),), ()]


def test_days_alone():
    assert read_days("Mon-Wed, Sun") == {0, 1, 2, 6}
    assert read_days("daily except Sat") == {0, 1, 2, 3, 4, 6}
    assert read_days("Mon 10-17") is None


WORDS = st.sampled_from(
    [
        *("M", "Tu-Su", "Sa", "daily", "weekends", "holidays", "closed", "except", "to", *"-,;.():"),
        *("noon", "midnight", "24/7", "Apr", "May-Sep", "Feb 29", "02/30", "11/01", "٣", "0", "9", "12", "24", "99"),
        *("9:30", "24:00", "5pm", "0am", "12AM", "13pm", "9h", "10-17", "9am-5pm", "18:00-02:00"),
        *("last entry", "last entry 16:00", "30 min before closing"),
    ]
)


@settings(max_examples=600)
@given(st.lists(WORDS, max_size=9).map(" ".join) | st.text(max_size=30), st.booleans())
def test_any_text_gives_usable_hours_or_none(text, formal):
    hours = read_hours(text, formal=formal)
    assert hours is None or (is_readable(hours.expression) and hours.last_entry_minutes >= 0)


@pytest.mark.parametrize("text", ["Temporarily closed", "Closed until further notice.", "Closed for renovation"])
def test_a_closure_with_no_end_is_closed_and_not_unknown(text):
    assert read_hours(text, formal=True).expression == "off"
