"""Undo, choices, reasons and changes to single stops, from the words to the solved plan."""

import datetime as dt

import pytest

from support.towns import TRIP
from triflow_graph import Result, check, plan, revise
from triflow_graph.limits import MAX_UNDO_STEPS

MONDAY, TUESDAY, WEDNESDAY = (dt.date(2027, 5, day) for day in (3, 4, 5))


@pytest.fixture(scope="module")
def saved(towns):
    return plan(TRIP, data=towns)


@pytest.fixture(scope="module")
def say(towns, saved):
    def say(*texts, to=saved):
        for text in texts:
            to = revise(to, text, data=towns)
        return to

    return say


@pytest.fixture(scope="module")
def offer(say):
    return say("show me three other hotels")


def names(result, kind, date=None):
    days = (day for day in result.itinerary.days if date in (None, day.date))
    return [item.name for day in days for item in day.of_kind(kind)]


def test_undo_goes_back_a_step_at_a_time_and_survives_a_file(say, saved, tmp_path):
    first = say("drop the castle")
    say("one more day", to=first).save(tmp_path / "trip.json")
    back = say("undo that", to=Result.load(tmp_path / "trip.json"))
    assert (back.itinerary, back.request, back.ok) == (first.itinerary, first.request, True)
    assert "one more day" in back.message and back.lineage.revision == 3
    start = say("undo", to=back)
    assert (start.itinerary, start.request) == (saved.itinerary, saved.request)
    assert "no earlier plan" in say("undo", to=start).message


@pytest.mark.parametrize(
    "text", ["undo the last two changes", "undo, and undo again", "No, go back to the original", "undo everything"]
)
def test_several_steps_are_undone_at_once(say, saved, text):
    assert say("drop the castle", "drop the zoo", text).itinerary == saved.itinerary


def test_earlier_versions_carry_no_map_and_get_it_back_on_undo():
    first = plan("One day in Helsinki on 4 May 2027")
    later = revise(first, "we are two now")
    assert first.maps and not later.history[0].maps
    assert revise(later, "undo").maps == first.maps


def test_a_question_or_a_failed_change_is_no_step_to_undo(say, saved):
    assert say("drop the castle", "why the zoo?", "show me other hotels", "undo").itinerary == saved.itinerary
    assert say("budget 5", "undo").itinerary == saved.itinerary


def test_a_change_may_follow_an_undo(say):
    assert say("drop the castle", "undo that and drop the zoo").request.avoid == ("Alderby Zoo",)


def test_only_so_many_steps_are_kept(say):
    result = say(*(f"budget {1400 + step}" for step in range(MAX_UNDO_STEPS + 1)))
    assert len(result.history) == MAX_UNDO_STEPS and not any(version.history for version in result.history)
    assert "No earlier plan is kept" in say("undo 20 changes", to=result).message


def test_other_hotels_are_whole_plans_and_the_plan_itself_stands(offer, saved, towns):
    beds = [next(one.itinerary.items("stay")).name for one in offer.alternatives]
    assert len({*beds, *names(saved, "stay")}) == 4
    assert (offer.itinerary, offer.ok, offer.changes) == (saved.itinerary, True, ())
    for one in offer.alternatives:
        assert [item.name for item in one.itinerary.items("visit")] == names(saved, "visit")
        assert check(saved.model_copy(update={"itinerary": one.itinerary, "request": one.request}), data=towns).ok


@pytest.mark.parametrize("text", ["take the second", "2", "Option two please", "the 2nd one looks good"])
def test_the_choice_that_is_taken_is_the_one_that_was_shown(say, offer, text):
    taken = say(text, to=offer)
    assert (taken.itinerary, taken.alternatives) == (offer.alternatives[1].itinerary, ())


def test_a_choice_is_taken_by_name_or_price_and_must_exist(say, offer):
    assert set(names(say("let's go with the Station Inn", to=offer), "stay")) == {"Alderby Station Inn"}
    assert set(names(say("the cheapest", to=offer), "stay")) == {"Alderby Hostel"}
    assert "3 choices" in say("take the fifth", to=offer).questions[0]
    assert "No choices are on offer" in say("take the second").questions[0]


def test_choices_are_found_for_a_booked_meal_too(say, saved):
    dinner = names(saved, "meal", TUESDAY)[-1]
    offered = say(f"we booked {dinner}", "give me two options for dinner on Tuesday").alternatives
    assert [one.change.startswith("Have dinner at") and dinner not in one.change for one in offered] == [True, True]


def test_an_alternative_to_a_failed_change_keeps_the_plan_and_can_be_taken(say, saved):
    refused = say("the castle is shut on Tuesday and Wednesday and Monday", "we must see the castle")
    assert refused.status == "infeasible"
    assert say("take the first", to=refused).itinerary == refused.alternatives[0].itinerary


def test_why_is_answered_from_the_trace_and_changes_nothing(say, saved):
    result = say("why this hotel?")
    decision = next(one for one in saved.trace.planning if one.step == "lodging")
    assert names(saved, "stay")[0] in result.message and decision.why in result.message
    assert (result.itinerary, result.request, result.ok) == (saved.itinerary, saved.request, True)
    assert decision.why in say("drop the zoo", "why this hotel?").message


def test_why_names_the_change_that_brought_a_place_in_or_took_it_out(say):
    result = say("swap the castle for Fern Park", "why Fern Park, and why isn't the castle in the plan?")
    assert result.message.count('with the change "swap the castle for Fern Park"') == 2


def test_a_question_about_an_unknown_place_is_never_taken_for_a_change(say):
    assert say("why isn't Narnia in the plan?").status == "needs_input"


def test_a_stop_that_is_put_on_a_day_is_saved_as_a_rule_and_stays_there(say, saved):
    date = next(day.date for day in saved.itinerary.days if "Alderby Zoo" not in names(saved, "visit", day.date))
    moved = say(f"add the zoo on {date:%A}")
    assert [(rule.kind, rule.date) for rule in moved.request.rules] == [("visit", date)]
    assert (moved.request.closures, moved.request.must_see) == ((), ())
    assert "Alderby Zoo" in names(say("slower", to=moved), "visit", date)


def test_a_cheaper_hotel_leaves_the_request_as_it_was(say, saved):
    result = say("a cheaper hotel")
    assert result.request == saved.request and result.itinerary.total < saved.itinerary.total


def test_a_swap_takes_the_same_spot(say, saved):
    sight = names(saved, "visit", TUESDAY)[0]
    assert "Alderby Fern Park" in names(say(f"swap {sight} for Fern Park"), "visit", TUESDAY)
    assert "Greek" in names(say("swap Tuesday's dinner for something Greek"), "meal", TUESDAY)[-1]


def test_two_days_change_places(say, saved):
    swapped = say("swap Monday and Wednesday")
    assert set(names(swapped, "visit", MONDAY)) == set(names(saved, "visit", WEDNESDAY))


def test_free_time_brings_in_no_lesser_sight_and_is_filled_again_once_dropped(say, saved):
    free = say("leave Tuesday afternoon free")
    assert set(names(free, "visit", TUESDAY)) < set(names(saved, "visit", TUESDAY))
    assert len(names(say("cancel the free afternoon", to=free), "visit")) > len(names(free, "visit"))


def test_fewer_museums_keeps_the_better_known(say, saved):
    museums = [name for name in names(say("fewer museums"), "visit") if "Museum" in name]
    assert "Alderby Clock Museum" in names(saved, "visit") and museums == ["Alderby Art Museum"]


def test_a_packed_day_loses_its_lesser_sights_and_the_others_stay(say, saved):
    lighter = say("Monday is too packed")
    assert {"Alderby Art Museum"} < set(names(lighter, "visit", MONDAY)) < set(names(saved, "visit", MONDAY))
    assert lighter.itinerary.days[1:] == saved.itinerary.days[1:]


def test_a_question_leans_on_the_remark_before_it(say, saved):
    result = say("Not keen on the hotel. What are my other options?")
    assert (len(result.alternatives), result.request, result.unhandled) == (3, saved.request, ())


def test_a_later_train_is_taken(towns):
    early = plan("2 days in Alderby from Birchley from 3 May 2027", data=towns)
    assert [leg.start.hour for leg in early.itinerary.items("leg")] == [8, 19]
    late = revise(early, "a later train there", data=towns)
    assert [leg.start.hour for leg in late.itinerary.items("leg")] == [19, 19]
    assert [one.change[:14] for one in revise(early, "other trains there", data=towns).alternatives] == [
        "Take the train"
    ]
    assert "Nothing in the data" in revise(early, "a later train home", data=towns).message


def test_what_is_added_pushes_out_the_least_worthwhile():
    before = plan("Two days in Helsinki from 14 May 2027, two of us")
    after = revise(before, "add Oodi, Amos Rex and the Design Museum")
    main = {item.name for item in before.itinerary.items("visit") if "main sights" in item.why}
    assert after.ok and main and main <= set(names(after, "visit"))


def test_on_a_thread_choices_and_undo_outlive_the_process(towns, tmp_path):
    def send(text):
        return plan(text, data=towns, thread="may", store=tmp_path / "threads.sqlite")

    first = send(TRIP)
    offered = send("any other hotels?").alternatives
    assert send("take the last one").itinerary == offered[-1].itinerary
    cheap = send("budget 5").alternatives[0]
    assert send("ok, take that").request.budget == cheap.request.budget
    assert send("go back two steps").itinerary == first.itinerary
