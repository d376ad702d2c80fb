import datetime as dt
import io
import json
import sys
from decimal import Decimal

import pytest

from support.command import triflow
from support.towns import TRIP
from support.trips import names
from triflow_graph import InputError, Result, plan, revise
from triflow_graph.cli.main import main
from triflow_graph.domain.money import Rate


@pytest.fixture(scope="module")
def saved(towns):
    return plan(f"{TRIP}, from Birchley", data=towns)


@pytest.fixture
def file(saved, tmp_path):
    saved.save(tmp_path / "trip.json")
    return tmp_path / "trip.json"


def day_of(result, name):
    return next((day.date for day in result.itinerary.days if any(item.name == name for item in day.items)), None)


def test_cheaper_counts_from_the_total_and_the_changes_add_up(saved, towns):
    result = revise(saved, "make it 200 cheaper", data=towns)
    assert result.ok and result.itinerary.total <= saved.itinerary.total - 200
    assert sum(change.cost for change in result.changes) == result.itinerary.total - saved.itinerary.total
    assert names(result, "visit") == names(saved, "visit")


def test_a_closure_moves_that_sight_and_leaves_the_other_days(saved, towns):
    date = day_of(saved, "Alderby Zoo")
    result = revise(saved, f"the zoo is shut on {date:%A}", data=towns)
    assert result.ok and day_of(result, "Alderby Zoo") != date
    assert len(set(names(saved, "visit", "meal", "stay")) - set(names(result))) <= 1


def test_a_sight_that_is_shut_for_a_day_is_seen_on_another():
    first = plan("Three days in Helsinki from 3 May 2027, two of us, 1200 euros")
    date = day_of(first, "Ateneum")
    assert day_of(revise(first, f"Ateneum is shut on {date:%A}"), "Ateneum") not in (date, None)


def test_a_budget_that_a_larger_party_must_fit_is_named(saved, towns):
    tight = revise(saved, f"budget {saved.itinerary.total:.0f}", data=towns)
    assert any("budget is still" in note for note in revise(tight, "we are three now", data=towns).assumptions)


def test_one_citys_nights_and_turn_are_changed_within_the_trip(towns):
    first = plan("5 days in Alderby and Birchley from 3 May 2027", data=towns)
    last = [stay.city for stay in first.itinerary.items("stay")][-1]
    result = revise(first, f"do {last} first, 1 night in {last}", data=towns)
    assert [stay.city == last for stay in result.itinerary.items("stay")] == [True, False, False, False]


def test_all_that_is_booked_stays(saved, towns):
    result = revise(saved, "I have booked everything", data=towns)
    assert result.changes == () and all(item.pinned for item in result.itinerary.items("stay", "leg", "visit", "meal"))


def test_a_question_is_printed_once(towns):
    assert triflow("plan", "Two days in Alderby", "--data", towns).out.count("On what date") == 1


def test_a_model_of_the_wrong_type_is_refused(saved, towns):
    with pytest.raises(InputError, match="chat model, not int"):
        revise(saved, "one more day", data=towns, model=5)


def test_another_day_is_filled_and_the_first_days_stand(saved, towns):
    days = revise(saved, "one more day", data=towns).itinerary.days
    assert days[:2] == saved.itinerary.days[:2]
    assert days[3].of_kind("visit") and days[3].of_kind("leg")


def test_a_booked_hotel_outlasts_a_later_saving(saved, towns):
    booked = revise(saved, "I have booked this hotel", data=towns)
    assert booked.changes == () and all(item.pinned for item in booked.itinerary.items("stay"))
    result = revise(booked, "100 cheaper", data=towns)
    assert result.ok and names(result, "stay") == names(saved, "stay")


def test_an_item_pinned_by_hand_in_the_file_stays(saved, towns):
    document = saved.model_dump(mode="json")
    document["itinerary"]["days"][0]["items"][-1]["pinned"] = True
    assert names(revise(document, "100 cheaper", data=towns), "stay") == names(saved, "stay")


def test_a_booked_train_is_not_moved_unasked(saved, towns):
    booked = revise(saved, "we have booked the trains", data=towns)
    asked = revise(booked, "one more day", data=towns)
    assert asked.status == "needs_input"
    assert revise(booked, "one more day\n" + asked.message.split('"')[1], data=towns).request.days == 4


def test_a_sight_moves_to_the_day_asked_for_and_no_closure_is_saved(saved, towns):
    date = next(day.date for day in saved.itinerary.days if day.date != day_of(saved, "Alderby Castle"))
    result = revise(saved, f"move the castle to {date:%A}", data=towns)
    assert (day_of(result, "Alderby Castle"), result.request.closures) == (date, ())


def test_a_cheaper_hotel_changes_only_the_hotel(saved, towns):
    result = revise(saved, "a cheaper hotel", data=towns)
    assert result.itinerary.cost_by_kind()["stay"] < saved.itinerary.cost_by_kind()["stay"]
    assert names(result, "visit", "meal", "leg") == names(saved, "visit", "meal", "leg")


def test_a_requirement_can_be_withdrawn(saved, towns):
    vegan = revise(saved, "we are vegan", data=towns)
    assert (vegan.request.diets, revise(vegan, "we're no longer vegan", data=towns).request.diets) == (("vegan",), ())


def test_policy_and_rates_come_from_the_saved_result(towns):
    rate = Rate(base="EUR", quote="GBP", rate=Decimal("0.8"), date=dt.date(2027, 1, 1))
    first = plan("2 days in Alderby from 3 May 2027, 900 pounds", data=towns, policy="travelplanner", rates=[rate])
    result = revise(first, "50 euros cheaper", data=towns)
    assert (result.policy, result.rates, result.request.budget) == (first.policy, (rate,), first.itinerary.total - 40)


def test_the_wrong_pack_is_named_as_the_cause(saved):
    with pytest.raises(InputError, match="--data"):
        revise(saved, "one more day")


def test_the_command_shows_the_changes_and_writes_only_what_is_named(file, towns):
    before = file.read_bytes()
    outcome = triflow("revise", file, "drop the zoo", "--data", towns)
    assert (outcome.status, file.read_bytes()) == (0, before)
    assert "Alderby Zoo" in outcome.out
    assert triflow("revise", file, "drop the zoo", "--data", towns, "-o", file).status == 0
    assert "Alderby Zoo" not in names(Result.load(file))


@pytest.mark.parametrize(("text", "status"), [("make it 5000 cheaper", "infeasible"), ("hmm", "needs_input")])
def test_a_change_that_is_not_made_leaves_the_file(file, towns, text, status):
    before = file.read_bytes()
    outcome = triflow("revise", file, text, "--data", towns, "-o", file, "--json")
    assert (outcome.status, outcome.json["status"], outcome.json["changes"]) == (1, status, [])
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("content", "text", "cause"),
    [(None, " ", "empty"), (None, "99 more days", "60"), ("[]", "one more day", "not a saved result")],
)
def test_unusable_input_exits_2(file, towns, content, text, cause):
    if content:
        file.write_text(content)
    outcome = triflow("revise", file, text, "--data", towns)
    assert (outcome.status, cause in outcome.err) == (2, True)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("flags", "status"), [([], "planned"), (["--json"], "needs_input")])
def test_a_terminal_is_asked_unless_json_is_wanted(towns, tmp_path, monkeypatch, flags, status):
    out = tmp_path / "out.json"
    monkeypatch.setattr(sys, "stdin", Terminal("4 May 2027\n"))
    monkeypatch.setattr(sys, "argv", ["triflow", "plan", "1 day in Alderby", "--data", towns, "-o", str(out), *flags])
    with pytest.raises(SystemExit):
        main()
    assert json.loads(out.read_text())["status"] == status


@pytest.mark.parametrize("change", ["we're not going to Alderby Zoo", "Alderby Zoo has closed down"])
def test_other_words_for_losing_a_place(saved, towns, change):
    assert "Alderby Zoo" not in names(revise(saved, change, data=towns), "visit")


def test_a_saving_that_is_restated_in_the_trips_currency_is_still_a_saving(saved, towns):
    result = revise(saved, "make it $100 cheaper\n90 euros", data=towns)
    assert result.request.budget == saved.itinerary.total - 90


def test_a_way_home_is_not_imposed_on_the_whole_trip(saved, towns):
    result = revise(saved, "take the train home instead", data=towns)
    assert [rule.words("EUR") for rule in result.request.rules] == ["the journey home by train"]
    assert result.request.modes == () and list(result.itinerary.items("leg"))[-1].mode == "train"


def test_a_booked_visit_that_is_shut_moves_with_a_reminder(saved, towns):
    booked = revise(saved, "I have tickets for the zoo", data=towns)
    result = revise(booked, f"the zoo is shut on {day_of(booked, 'Alderby Zoo'):%A}", data=towns)
    assert any("the booking must be changed" in note for note in result.assumptions)


def test_a_nicer_dinner_leaves_the_lunch_alone():
    first = plan("3 days in Helsinki from 23 May 2027")
    result = revise(first, "a nicer dinner on Monday")
    assert result.ok and result.itinerary.total > first.itinerary.total
    assert len(set(names(first, "meal")) & set(names(result, "meal"))) == len(names(result, "meal")) - 1 == 5
