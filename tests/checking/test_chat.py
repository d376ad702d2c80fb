"""A friend's message, in which several stops and their times run on in one line."""

import pytest

from support.checked_towns import stops, verdicts

TUESDAY = "Tuesday 2 March 2027, Lindau\n"
DOM, MUSEUM, PARK, ZOO = "Lindauer Dom", "Couven-Museum", "Elisengarten", "Hilltop Zoo"


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        (
            "Couven Museum at 1pm, then Elisengarten, coffee at Story, cathedral at 6pm",
            [f"13:00 {MUSEUM}", PARK, "Story", f"18:00 {DOM}"],
        ),
        (
            "get there, cathedral around 11, then the zoo next door. lunch at Story. dinner at Zum Löwen 7ish",
            [f"11:00 {DOM}", ZOO, "Story", "19:00 Zum Löwen"],
        ),
        (
            "start at the cathedral at 10. Elisengarten is right there, do that at 11:30. grab lunch around 1 at Story "
            "and then Couven Museum about 3. drinks at Zum Löwen from 9",
            [f"10:00 {DOM}", f"11:30 {PARK}", "13:00 Story", f"15:00 {MUSEUM}", "21:00 Zum Löwen"],
        ),
        (
            "I'd hit the cathedral first thing (10ish), wander over to Elisengarten for 12, lunch at Story, and be at "
            "Couven Museum by 3. dinner's at Zum Löwen, table booked for 7:30",
            [f"10:00 {DOM}", f"12:00 {PARK}", "Story", f"15:00 {MUSEUM}", "19:30 Zum Löwen"],
        ),
        (
            "You have to see the cathedral, go at 9 before the crowds. Around 2, head to the Couven Museum. "
            "Tickets were about 12, we walked for 2 hours.",
            [f"09:00 {DOM}", f"14:00 {MUSEUM}"],
        ),
        ("cathedral 10am / lunch Story 1pm / zoo at half 3", [f"10:00 {DOM}", "13:00 Story", f"15:30 {ZOO}"]),
        (
            "Elisengarten at 8 then cathedral... Couven Museum after that, maybe 11ish? Story at 1 but the zoo at 4 "
            "if you're not tired",
            [f"08:00 {PARK}", DOM, f"11:00 {MUSEUM}", "13:00 Story", f"16:00 {ZOO}"],
        ),
        (
            "Elisengarten and the cathedral at 10 i guess. lunch at Story at 1 ish. Couven Museum at three was the "
            "best bit, seats about 20. zoo 5ish & Zum Löwen at 7 x",
            [PARK, f"10:00 {DOM}", "13:00 Story", f"15:00 {MUSEUM}", f"17:00 {ZOO}", "19:00 Zum Löwen"],
        ),
        ("Couven Museum at 4 Mill Street. Elisengarten, where we looked at 2 old fountains", [MUSEUM, PARK]),
        ("lunch at Story near the cathedral, table for 2", ["Story"]),
    ],
)
def test_each_time_stays_with_its_own_stop(checked, message, meant):
    result = checked(TUESDAY + message)
    assert (stops(result), result.unhandled) == ([meant], ())


@pytest.mark.parametrize(
    ("message", "lost"),
    [
        ("Elisengarten, Couven Museum, that chocolate place at 8pm", "that chocolate place at 8pm"),
        ("Elisengarten first. meet the others at 6, then Couven Museum", "meet the others at 6"),
        ("breakfast at 8, then Elisengarten, then Couven Museum", "breakfast at 8"),
    ],
)
def test_a_time_with_no_stop_is_quoted_and_goes_to_no_other(checked, message, lost):
    result = checked(TUESDAY + message)
    assert (stops(result), result.unhandled) == ([[PARK, MUSEUM]], (lost,))
    assert lost in verdicts(result, "unverified")["unread_lines"]
