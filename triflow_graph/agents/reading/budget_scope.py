"""What a budget is said to leave out: "900 excluding flights", "not including the hotel"."""

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.domain.rules import OwnBed, Spend

_JOURNEY = r"(?:flight|air|train|plane|rail|bus|ferry) ?(?:tickets|fares?)|flights?|trains?|ferry|getting there|journey"
_LODGING = r"hotels?|accommodation|lodgings?|rooms?"
_NEVER_COSTED = r"shopping|souvenirs|presents|gifts|tips|insurance|visas?"
_COST = rf"(?:(?:the|our|my) )?(?:{_JOURNEY}|{_LODGING}|{_NEVER_COSTED})(?: costs?)?"
_COSTS = rf"{_COST}(?:(?:,| and| or) {_COST})*"
LEAVING_OUT = (
    r"excluding|exclusive of|not (?:including|counting)|(?:does|do) not (?:include|cover|count)|excludes|on top of"
    r"|(?<=\d )plus|(?<=\d, )plus|(?:apart|aside) from"
)
_LEFT_OUT = (
    rf"(?:{LEAVING_OUT}|(?P<after_a_sum>without|before|minus|plus)) {_COSTS}"
    rf"|{_COSTS} (?:(?:is|are) )?(?:not included|excluded|extra|on top)(?! \w)"
)
_STEMS = "exclu includ count cover top plus apart aside extra without before minus"


def read_what_the_budget_omits(notes: Notes) -> None:
    """Where the plan has such a cost, the budget becomes a limit on all the rest."""
    sheet = notes.sheet
    if "budget" not in notes.values or not sheet.mentions(_STEMS):
        return
    at, left_out = 0, dict[str, Span]()
    while said := sheet.within((at, len(sheet.low)), _LEFT_OUT):
        at = said.end()
        if not sheet.within((max(0, said.start() - 60), at + 30), r"budget|\d{3,}"):
            continue
        if said["after_a_sum"] and not _follows_the_budget(notes, said.start()):
            continue  # "a trip without flights" rules them out
        left_out |= dict.fromkeys(_costed(notes, said.span()), said.span())
        sheet.take(said)
        notes.act_on(said.span())
    if left_out:
        limit = {"on": f"all_but_{'_and_'.join(sorted(left_out))}", "most": notes.values.pop("budget")}
        notes.drafts.append(RuleDraft(Spend, min(left_out.values()), limit))
        del notes.quotes["budget"]


def _follows_the_budget(notes: Notes, at: int) -> bool:
    figure = notes.sheet.before(at, r"(\d{3,})(?: [a-z$€£]+)?(?: each| total| in total| per person)?(?: \()?")
    return bool(figure and notes.sheet.quote(figure.span(1)) in notes.quotes["budget"])


def _costed(notes: Notes, span: Span) -> list[str]:
    """Those of the things named that the plan will put a price on."""
    sheet, values = notes.sheet, notes.values
    has_a_journey = "origin" in values or len(values.get("destinations", ())) != 1
    has_a_free_bed = any(draft.kind is OwnBed and "price" not in draft.values for draft in notes.drafts)
    costs = {
        "journeys": has_a_journey and sheet.within(span, _JOURNEY),
        "lodging": values.get("days") != 1 and not has_a_free_bed and sheet.within(span, _LODGING),
    }
    return [name for name, is_costed in costs.items() if is_costed]
