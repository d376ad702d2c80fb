"""What the graph may rely on, whichever implementation of an agent it is given."""

import datetime as dt

import pytest

from support.worlds import city
from triflow_graph.agents.interfaces import Agents, Situation
from triflow_graph.agents.llm.chooser import ModelChooser
from triflow_graph.agents.llm.client import ModelClient
from triflow_graph.agents.llm.critic import ModelCritic
from triflow_graph.agents.llm.interpreter import ModelInterpreter
from triflow_graph.agents.meter import Meter
from triflow_graph.agents.reading.interpreter import RuleInterpreter
from triflow_graph.agents.rules import RuleChooser, RuleCritic
from triflow_graph.domain.dialogue import Edit, Offer, Option, Question, Review, Spot
from triflow_graph.domain.request import Request
from triflow_graph.errors import InputError

SITUATION = Situation(dt.date(2027, 1, 15), {name: city(name) for name in ("Aachen", "Bonn")})
REQUEST = Request(destinations=("Aachen",), start=dt.date(2027, 5, 4), days=2)
INNS = Question("lodging", 1, (Option("inn:1", "Grand", 20000), Option("inn:2", "Plain", 5000)))
SIGHTS = Question("sights", 2, tuple(Option(f"sight:{n}", f"Garden {n}", 100 * n) for n in range(4)))
BETTER = Spot(0, "visit", Option("sight:1", "Dull"), (Option("sight:2", "Fine", 0, 1.0),))


@pytest.fixture(params=["rules", "model", "failing model"])
def agents(request, serve):
    if request.param == "rules":
        return Agents(RuleInterpreter(), RuleChooser(), RuleCritic())
    serve() if request.param == "model" else serve(lambda asked: "no")
    client = ModelClient("scripted", 0, Meter())
    return Agents(ModelInterpreter(client), ModelChooser(client), ModelCritic(client))


def proposals(agents, review):
    answer = agents.critic.propose(review)
    return getattr(answer, "proposals", answer)


def review(*spots, refused=()):
    return Review(REQUEST, "EUR", "None of 3 checks fails.", None, (), spots, refused)


def test_an_interpreter_reads_the_outline_and_quotes_the_request(agents):
    text = "3 days in Aachen from Bonn, leaving 4 May, 2 people, $800"
    request = agents.interpreter.read(text, SITUATION).request
    assert (request.origin, request.destinations, request.start) == ("Bonn", ("Aachen",), dt.date(2027, 5, 4))
    assert (request.days, request.people, request.budget, request.currency) == (3, 2, 800, "USD")
    assert all(request.quotes[field] in text for field in ("start", "days", "people", "budget"))


def test_an_interpreter_asks_when_there_is_no_destination(agents):
    reading = agents.interpreter.read("3 days from 4 May", SITUATION)
    assert reading.request is None and reading.questions


def test_an_interpreter_names_an_unknown_city(agents):
    assert agents.interpreter.read("3 days in Atlantis from 4 May", SITUATION).unknown_cities == ("Atlantis",)


def test_an_interpreter_refuses_an_impossible_date(agents):
    with pytest.raises(InputError, match="30"):
        agents.interpreter.read("3 days in Aachen from 30 February 2027", SITUATION)


def test_a_chooser_answers_each_question_with_offered_ids(agents):
    choice = agents.chooser.choose(Offer("lodging", REQUEST, "EUR", (INNS, SIGHTS)))
    assert choice.ids == ("inn:1", "sight:0", "sight:1")


def test_a_chooser_answers_an_objection(agents):
    assert agents.chooser.choose(Offer("lodging", REQUEST, "EUR", (INNS,), "Over the budget.")).ids == ("inn:2",)


def test_a_chooser_marks_only_offered_ids_or_declines(agents):
    marks = agents.chooser.rate(["gardens"], INNS.options + SIGHTS.options)
    assert marks in (None, {option.id: 1.0 for option in SIGHTS.options})


def test_a_critic_proposes_a_clear_gain_but_not_twice(agents):
    (proposal,) = proposals(agents, review(BETTER))
    assert proposal.edits == (Edit(action="replace", old="sight:1", new="sight:2"),)
    assert not proposals(agents, review(BETTER, refused=((proposal, "no clear gain"),)))


def test_a_critic_fills_a_gap_with_its_day_and_meal(agents):
    (proposal,) = proposals(agents, review(Spot(1, "lunch", None, (Option("cafe:1", "Cafe", 900, 1.0),))))
    assert proposal.edits == (Edit(action="add", new="cafe:1", day=1, meal="lunch"),)


def test_a_critic_leaves_a_pinned_part_alone(agents):
    assert not proposals(agents, review(Spot(0, "visit", BETTER.current, BETTER.spares, pinned=True)))
