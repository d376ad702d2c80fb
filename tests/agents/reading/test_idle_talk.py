"""Words that ask for nothing are not listed, and those that may ask for something still are."""

import pytest

from triflow_graph import plan, revise

TRIP = "Helsinki, 13 to 16 May 2027, four of us. "


@pytest.mark.parametrize(
    "remark",
    [
        "Company pays.",
        "Savotta rang.",
        "The restaurant called.",
        "We have no fixed plans.",
        "Stairs don't bother me at all.",
        "It's my 40th.",
        "Might look up an old colleague while we're there.",
        "Sorry for my English.",
        "The dog is staying at a kennel.",
        "My therapist says I need a holiday.",
    ],
)
def test_an_idle_remark_changes_nothing_and_is_not_listed(read, remark):
    told = read(TRIP + remark)
    assert (told.request, told.unhandled) == (read(TRIP).request, ())


def test_a_word_for_the_counted_party_is_not_listed(read):
    reading = read("Helsinki, 13 to 16 May 2027. Four of us, friends going.")
    assert (reading.request.people, reading.unhandled) == (4, ())


@pytest.mark.parametrize(
    ("remark", "word"),
    [
        ("I've always wanted to try ice swimming.", "swimming"),
        ("He asked for a football match.", "football"),
        ("We rented bikes.", "bikes"),
        ("I've given up alcohol.", "alcohol"),
        ("I'm on antibiotics.", "antibiotics"),
        ("I want the table confirmed.", "table"),
    ],
)
def test_a_wish_or_a_need_that_is_told_as_a_story_is_listed(read, remark, word):
    assert word in " ".join(read(TRIP + remark).unhandled)


def test_who_rang_is_not_listed_beside_a_change():
    first = plan("Two of us in Helsinki 4-6 May 2027. Dinner at Savotta on 5 May at 7.")
    changed = revise(first, "The restaurant called. Move dinner on 5 May to 8pm.")
    assert (changed.status, changed.unhandled) == ("planned", ())
    assert changed.request.rules != first.request.rules
