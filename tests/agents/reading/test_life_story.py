"""Remarks that no pattern knows are set aside by their words as a whole."""

import pytest

from triflow_graph.agents.reading.life_story import LIKELY
from triflow_graph.agents.reading.relevance import chance_of_background
from triflow_graph.text.currencies import MEANINGS

TRIP = "Helsinki, 13 to 16 May 2027, four adults. "


@pytest.mark.parametrize(
    "remark",
    [
        "My brother ate there in 2022 and still talks about it.",
        "It took me 5 days to persuade my boss.",
        "Just spent 900 euros fixing the boiler.",
        "I used to drive a taxi for 12 years.",
    ],
)
def test_life_story_gives_no_fact_and_is_not_listed(read, remark):
    plain, told = read(TRIP), read(TRIP + remark)
    assert (told.request, told.unhandled) == (plain.request, ())


def test_a_guess_at_background_is_stated(read):
    assert read(TRIP + "It took me 5 days to persuade my boss.").assumptions == (
        '"It took me 5 days to persuade my boss" is taken as background, which asks for nothing.',
    )


def test_life_story_that_may_matter_is_listed(read):
    assert read(TRIP + "I had surgery on my knee 3 years ago.").unhandled == ("I had surgery on my knee 3 years ago",)


def test_a_need_is_read_however_much_it_sounds_like_life_story(read):
    remark = "i was diagnosed coeliac 3 years ago after months of tests"
    assert chance_of_background(remark) > LIKELY
    assert read(TRIP + remark).request.diets == ("gluten_free",)


def test_the_only_city_named_is_never_set_aside(read):
    text = "My mate Dave says you can do Helsinki for 200 quid. I've got 500 euros. 14-16 May."
    assert read(text).request.destinations == ("Helsinki",)


@pytest.mark.parametrize("mark", ["pesos", "philippine pesos", "R$", "NT$", "kronor", "baht"])
def test_a_currency_in_words_is_no_everyday_word(read, mark):
    request = read(f"{TRIP}25,000 {mark}").request
    assert (request.budget, request.currency) == (25000, MEANINGS[mark.lower()][0])


def test_another_language_is_listed_and_never_taken_for_background(read):
    reading = read(TRIP + "Mi madre tiene 80 años y camina muy poco.")
    assert (len(reading.unhandled), reading.assumptions) == (1, ())
