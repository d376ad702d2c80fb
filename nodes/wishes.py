"""Before the steps, the chooser marks places against the wishes. A model may search for them first."""

from langchain_core.messages import AIMessage

from triflow_graph.agents.llm.rater import Consultation, consult
from triflow_graph.domain.dialogue import Ratings
from triflow_graph.runtime.run import Run, draft_of
from triflow_graph.runtime.wishes import wishes_to_weigh
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Failure, Guide
from triflow_graph.solver.steps.offers import to_rate, worth_rating
from triflow_graph.state import PlanningState, Update
from triflow_graph.text.lists import listed


def _onward(state: PlanningState, run: Run) -> str:
    """A revised plan skips the steps."""
    return "done" if state.halt or (run.earlier and run.earlier.itinerary) else "found"


def after_first_plan(state: PlanningState, run: Run) -> str:
    if state.halt is None and wishes_to_weigh(state, run) and (run.parts.chooser or run.rater()):
        return "wishes"
    return _onward(state, run)


def rate_wishes(state: PlanningState, run: Run) -> Update:
    """Either asks for searches, or gives the marks."""
    wishes, book, client = wishes_to_weigh(state, run), run.guidebook(state), run.rater()
    options = worth_rating(book.problem, book.draft)
    if client is None:
        return _marked(Ratings(marks=run.agents.chooser.rate(wishes, options) or {}), state, run)
    alike = (to_rate(book.problem, option.id) for wish in wishes for option in book.sharing_words_with(wish))
    shortlist = list({option.id: option for option in (*alike, *options)}.values())
    earlier = [wish for wish in book.problem.trip.request.wishes if wish not in wishes]
    answer = consult(client, Consultation(wishes, shortlist, book, book.kinds(), state.searches, earlier))
    if isinstance(answer, AIMessage):
        sought = (repr(call["args"].get("words")) for call in answer.tool_calls)
        return {"searches": [answer], "note": f"Searching for {listed(sought)}."}
    return _marked(answer or Ratings(), state, run)


def after_rating(state: PlanningState, run: Run) -> str:
    return "search" if state.searches and isinstance(state.searches[-1], AIMessage) else _onward(state, run)


def _marked(ratings: Ratings, state: PlanningState, run: Run) -> Update:
    """The marks enter the score, so the witness is found again. Marks that moved nothing are none."""
    places = run.world(state).places
    good = listed((places[one].name for one, mark in ratings.marks.items() if mark > 0 and one in places), 8)
    wishes = wishes_to_weigh(state, run)
    update: Update = {
        "ratings": ratings.marks or None,
        "ratings_by_wish": {wishes[0]: ratings.marks} if len(wishes) == 1 else ratings.by_wish,
        "note": f"Suiting the wishes: {good or 'nothing'}.",
    }
    if _onward(state, run) == "done" or not (ratings.marks or ratings.minutes):
        return update
    minutes = {
        one: n for one, n in ratings.minutes.items() if places[one].kind == "sight" and not places[one].visit_minutes
    }
    timed: Update = update | {"intent": state.intent.model_copy(update={"minutes": minutes})}
    if not run.settings.witness:
        return timed
    plan = complete(run.problem(state.model_copy(update=timed)), guide=Guide(routes=(draft_of(state).route,)))
    return update if isinstance(plan, Failure) else timed | {"draft": plan.draft}
