"""A model reads undo, choices, questions and news of the trip, in any language, as typed edits."""

import pytest

from triflow_graph import plan, revise


@pytest.fixture(scope="module")
def saved():
    return plan("Two days in Helsinki from 14 May 2027, two of us")


@pytest.fixture
def say(serve):
    """`steering` holds a quote, a kind and a value for each, or is a function of the question that gives those."""

    def say(result, text, steering, changes=(), **options):
        def script(asked):
            stated = steering(asked.question) if callable(steering) else steering
            return {"changes": list(changes), "steering": [dict(zip(FIELDS, one, strict=False)) for one in stated]}

        serve(script)
        return revise(result, text, model="scripted", **options)

    return say


FIELDS = ("quote", "kind", "value", "count")


def id_of(question, word):
    return next(line for day in question["plan"].values() for line in day if word in line).partition(":")[0]


def test_it_is_shown_the_earlier_changes_and_undoes_them(say, saved):
    def undo(question):
        return [("Mach beides rückgängig", "undo", len(question["earlier_changes"]))]

    changed = revise(revise(saved, "slower"), "one more day")
    result = say(changed, "Mach beides rückgängig", undo)
    assert (result.itinerary, result.request, result.unhandled) == (saved.itinerary, saved.request, ())


def test_it_asks_for_choices_and_takes_one(say, saved):
    offer = say(saved, "Dos hoteles más", lambda question: [("Dos hoteles", "others", id_of(question, "stay"), 2)])
    assert (len(offer.alternatives), offer.itinerary) == (2, saved.itinerary)
    taken = say(offer, "El último", lambda question: [("El último", "take", max(question["on_offer"]))])
    assert taken.itinerary == offer.alternatives[1].itinerary


def test_it_asks_why(say, saved):
    result = say(saved, "Miksi tuo hotelli?", lambda question: [("Miksi tuo", "why", id_of(question, "stay"))])
    assert "The lodging step chose it" in result.message


def test_it_tells_where_the_party_is_and_when(say, saved):
    news = [("14 h", "now", "2027-05-15T14:00"), ("au marché", "at", "Kauppatori"), ("pas déjeuné", "hungry", "lunch")]
    result = say(saved, "Samedi 14 h, on est au marché, pas déjeuné", news)
    progress = result.request.progress
    assert (result.ok, progress.now.hour, progress.position.name, progress.hungry_for) == (
        True,
        14,
        "Kauppatori",
        "lunch",
    )


def test_its_changes_keep_the_past_too(say, saved):
    vegan = [{"quote": "wir essen vegan", "field": "diets", "value": "vegan"}]
    result = say(saved, "wir essen vegan", [], vegan, now="2027-05-15T09:00")
    assert result.request.diets == ("vegan",)
    assert result.itinerary.days[0].of_kind("meal") == saved.itinerary.days[0].of_kind("meal")


@pytest.mark.parametrize("bad", [("nie gesagt", "rain", "yes"), ("Hm", "others", "nothing"), ("Hm", "now", "soon")])
def test_what_cannot_be_verified_is_handed_back_and_changes_nothing(say, saved, bad):
    result = say(saved, "Hm", [bad])
    assert result.status == "needs_input" and "steering" in result.trace.doubts[0]


@pytest.mark.parametrize("action", ["add", "set"])
@pytest.mark.parametrize(
    "old", [{"date": "2027-05-14", "time": "19:00"}, {"date": "2027-05-14"}, {"meal": "dinner", "time": "19:00"}]
)
def test_a_booked_table_takes_the_place_of_the_one_for_that_meal(say, old, action):
    rule = {"kind": "table", "place": {"name": "Savotta"}, "booked": True, **old}
    first = plan({"destinations": ["Helsinki"], "start": "2027-05-14", "days": 1, "rules": [rule]})
    sitting = next(item for item in first.itinerary.items("meal") if item.name == "Savotta")
    new = {"place": {"name": "Kappeli"}, "date": "2027-05-14", "meal": sitting.meal, "booked": True}
    result = say(
        first,
        "Doch lieber dort",
        [],
        [{"quote": "lieber dort", "field": "rules.table", "value": new, "action": action}],
    )
    assert [one.place.name for one in result.request.rules] == ["Kappeli"]
    assert [item.name for item in result.itinerary.items("meal") if item.meal == sitting.meal] == ["Kappeli"]
