"""The reader learns kinds of sight, food and lodging from the tags of the destination's places."""

from dataclasses import replace

import pytest

from triflow_graph.domain.places import Place

TAGS = {
    "sight": ("lighthouse", "sculpture trail", "observatory"),
    "restaurant": ("local", "spicy", "dim sum", "smoked fish", "snacks"),
    "lodging": ("houseboat", "night view"),
}
PLACES = [
    Place(id=f"made-up:{tag}", dataset="made-up", kind=kind, city="Helsinki", name=f"Q{number}", tags=(tag,))
    for kind, tags in TAGS.items()
    for number, tag in enumerate(tags)
]


@pytest.fixture
def request_for(read):
    def ask(words, places=PLACES):
        return read(f"Two days in Helsinki from 4 May for two. {words}", places_in=lambda _: places).request

    return ask


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [
        ("We hope to admire the beautiful lighthouses.", "interests", ("lighthouse",)),
        ("We would enjoy quiet observatories.", "interests", ("observatory",)),
        ("We do not want any old lighthouses.", "avoid", ("lighthouse",)),
        ("My uncle keeps a lighthouse.", "interests", ()),
        ("We want to taste the local specialities.", "cuisines", ("Local",)),
        ("We'd like to try Helsinki's traditional dishes.", "cuisines", ("Local",)),
        ("We want to sample the local snacks.", "cuisines", ("Local", "Snacks")),
        ("We want to eat well and meet local people.", "cuisines", ()),
        ("We love spicy food.", "cuisines", ("Spicy",)),
        ("We can't eat spicy food.", "avoid_cuisines", ("Spicy",)),
        ("Smoked fish for breakfast, please.", "cuisines", ("Smoked Fish",)),
        ("We want to eat dim sum.", "cuisines", ("Dim Sum",)),
        ("Smoked fish is a must.", "cuisines", ("Smoked Fish",)),
        ("We want to have morning tea and see Kiasma.", "must_see", ("Kiasma",)),
    ],
)
def test_a_kind_that_the_data_has_is_read(request_for, words, field, value):
    assert getattr(request_for(words), field) == value


def test_a_feature_that_the_data_has_is_read(request_for):
    (rule,) = request_for("The hotel should be a houseboat with a night view.").rules
    assert rule.features == ("houseboat", "night view")


def test_without_such_data_the_word_lists_decide(request_for):
    request = request_for("We want to eat dim sum and local specialities, and admire lighthouses.", places=[])
    assert (request.cuisines, request.interests) == (("Chinese",), ())


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [
        ("Our per capita budget is 400 euros.", "budget", 800),
        ("We want to eat at Pier 39 Grill.", "budget", None),
        ("Not too tiring, please.", "pace", "relaxed"),
        ("Take taxis as much as possible.", "pace", None),
        ("We come from Aachen and must arrive before 12 noon.", "arrive_by", "12:00:00"),
        ("From Aachen. The transport is high-speed rail.", "modes", ("train",)),
    ],
)
def test_plain_wordings(request_for, words, field, value):
    found = getattr(request_for(words), field)
    assert value in (found, str(found))


def test_a_form_names_the_goal_and_another_town_in_the_prose_is_a_wish(read):
    form = "[Current position: Aachen, Destination: Helsinki, 2 people, 3 travel days]"
    request = read(f"{form} From 4 May, and we also want to visit Porvoo.").request
    assert (request.origin, request.destinations, request.days) == ("Aachen", ("Helsinki",), 3)
    assert request.must_see == ("Porvoo",)


def _restaurants(*tags):
    return [replace(PLACES[3], id=f"made-up:{tag}", tags=(tag,)) for tag in tags]


def test_a_dish_stays_that_dish_only_where_the_data_has_it(request_for):
    assert request_for("We'd love a burrito.", _restaurants("burrito")).cuisines == ("Burrito",)
    assert request_for("We'd love a burrito.").cuisines == ("Mexican",)


def test_a_morning_meal_is_had_at_breakfast(request_for):
    (extra,) = request_for("We want to try morning tea.", _restaurants("morning tea")).rules
    assert (extra.food, extra.what, extra.once) == ("morning tea", "breakfast", True)


def test_being_due_at_the_station_is_a_train_with_no_more_time_to_spare(request_for):
    departure = request_for("We have to be at the main station by 6pm.").departure
    assert (departure.time.hour, departure.mode, departure.buffer_minutes) == (18, "train", 0)


def test_a_limit_on_museums_is_said_to_hold_for_all_sights(read):
    reading = read("Helsinki 4-6 June, at most 40 euros on museums.")
    assert any("a limit on all sights" in note for note in reading.assumptions)


def _serving(*dishes):
    return [replace(PLACES[3], extra={"dishes": dishes}), *PLACES]


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [
        ("Kiasma and xiaomian.", "cuisines", ("Xiaomian",)),
        ("They want Kiasma and Dongpo pork.", "cuisines", ("Dongpo Pork",)),
        ("We are foodies.", "cuisines", ("Local",)),
        ("I want to eat my way through it.", "cuisines", ("Local",)),
        ("Nothing spicy.", "avoid_cuisines", ("Spicy",)),
        ("We can't take chilli.", "avoid_cuisines", ("Spicy",)),
        ("We want a break. Museums and lighthouses.", "interests", ("Museums", "lighthouse")),
    ],
)
def test_a_dish_or_a_taste_needs_no_word_for_eating(request_for, words, field, value):
    assert getattr(request_for(words, _serving("xiaomian", "dongpo pork")), field) == value


@pytest.mark.parametrize(("words", "once"), [("Dim sum every morning.", False), ("Dim sum for breakfast.", True)])
def test_a_dish_in_the_morning_is_a_breakfast_of_it(request_for, words, once):
    (extra,) = request_for(words).rules
    assert (extra.what, extra.food, extra.once) == ("breakfast", "dim sum", once)


def test_animals_in_a_part_of_the_day_are_a_visit_then(request_for):
    (visit,) = request_for("Pandas in the morning are a must.").rules
    assert (visit.place.name, visit.part) == ("Pandas", "morning")
