"""Remarks that look like a limit, a bed or a sum for one expense, and must not be taken for one."""

import pytest

TRIP, OUTLINE = "Helsinki 13-16 May, two of us. ", "Helsinki 05-13 4d 2p "


@pytest.fixture(scope="module")
def bundled(wording):
    return wording.situation_for("bundled")


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("We haven't booked a hotel.", ""),
        ("No hotel booked yet, any ideas?", ""),
        ("My sister lives there but we won't be staying with her.", ""),
        ("It's our first trip since the baby, who's staying with my parents.", ""),
        ("We'd rather not pay too much for entry.", ""),
        ("We don't mind paying entry fees.", ""),
        ("Is Ateneum free?", ""),
        ("We took taxis everywhere last time.", ""),
        ("We don't mind being outside.", ""),
        ("Stay away from Kauppatori.", ""),
        ("Kiasma is nicer than Ateneum, or so I hear.", ""),
        ("We have 900 euros and we love good food.", "900EUR"),
        ("We have 900 euros for food and the hotel and everything else.", "900EUR"),
        ("Pick restaurants for us.", ""),
    ],
)
def test_a_likeness_makes_no_rule(wording, bundled, text, labels):
    assert wording.judge(TRIP + text, OUTLINE + labels, bundled).faults == []


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Kofuku-ji is a must.", "must_see=Kofuku-ji"),
        ("Cable cars are a must.", "interests=Cable_cars"),
        ("One hour at the cathedral treasury.", "+visit,cathedral_treasury,60"),
    ],
)
def test_a_name_is_kept_whole(wording, bundled, text, labels):
    verdict = wording.judge(TRIP + text, OUTLINE + labels, bundled)
    assert verdict.faults == [] and not verdict.told
